// Decides what each kind of thing in a level becomes, and above all which are solid.
#ifndef KILN_IMPORT_LDTK_PLAN_H
#define KILN_IMPORT_LDTK_PLAN_H

#include "import/ldtk/layers.h"

// Sets each kind's role. Fails, as `node_ok` tells, if the options name something that is absent,
// or if there are none and the level does not say what its ground is.
void ldtk_plan(const LdtkLevel *level, const LevelOptions *options);

// Fails with the advice to name what is solid.
void ldtk_fail_for_solids(const LdtkLevel *level, const LevelOptions *options);

bool ldtk_is_one_way(const LdtkLayer *layer, const LdtkKind *kind);

// Why the tiles of auto-layer rules are left out.
extern const char LDTK_DRAWN_BY_RULES[];

// What the parts of that job share.

// Makes solid what --solid names: LAYER, or LAYER:VALUE.
void ldtk_plan_as_told(const LdtkLevel *level, const LevelOptions *options);

// Makes solid whatever in the layer does not say that it is something else.
void ldtk_take_layer(const LdtkLayer *layer, const char *why);

static inline void ldtk_take_kind(LdtkKind *kind, const char *why) {
    kind->role = ROLE_SOLID;
    kind->is_unclear = false;
    kind->why = why;
}

#endif
