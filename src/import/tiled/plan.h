// Decides what each layer of a map is for, and so what each thing in it becomes.
#ifndef KILN_IMPORT_TILED_PLAN_H
#define KILN_IMPORT_TILED_PLAN_H

#include "import/tiled/shapes.h"

// Which of a layer's things are solid. Each takes in those before it.
typedef enum Solidity {
    SOLID_NOTHING,
    SOLID_STATED, // By a property, or a class such as "solid".
    SOLID_NAMED,  // Named or classed as ground, such as "wall" or "platform".
    SOLID_SHAPED, // Tiles with collision shapes.
    SOLID_EVERYTHING,
} Solidity;

typedef struct LayerPlan {
    Role role; // Of the things in it that do not say what they are.
    Solidity solidity;
    bool for_collision;   // It is there to be collided with, whatever its things look like.
    const char *chosen;   // Why it is a solid layer, or NULL.
    const char *left_out; // Why the rest of it is not solid.
} LayerPlan;

// One plan for each layer. Fails, as `node_ok` tells, if the options name a layer that is absent.
LayerPlan *tiled_plan_layers(const TiledMap *map, const LevelOptions *options);

// Fails with the advice to name the solid layers.
void tiled_fail_for_solids(const TiledMap *map, const LevelOptions *options);

typedef struct Verdict {
    Role role;       // One that a level can hold, or ROLE_NONE.
    const char *why; // For ROLE_NONE.
} Verdict;

Verdict tiled_judge(const LayerPlan *plan, TiledThing thing);

// A thing's own marks, and those of its tile.
Marks tiled_thing_marks(TiledThing thing);

// The width of a cell in millimetres. Reports the choice.
double tiled_choose_scale(const TiledMap *map, const LayerPlan *plans, const LevelOptions *options,
                          Report *report);

#endif
