// The rules of `kiln lint` that no one block can apply: what is valid, but probably not meant.
#ifndef KILN_GATE_LINT_H
#define KILN_GATE_LINT_H

#include "author/compile.h"
#include "kiln/game.h"

enum { SAFE_PERCENT = 80 }; // Of a limit or a budget. More is worth a warning.

// Set the first three members. The arena is a tool's.
typedef struct Lint {
    KilnArena *arena;
    const KilnEngine *engine;
    const KilnPack *pack;
    Remark *remarks;
    size_t count;
} Lint;

// Adds a warning at the problem's place in a node's parameters, or with no node, in the header.
void lint_warn(Lint *lint, const KilnDocument *document, const KilnNode *node, KilnProblem problem);

// The parameter of its node that put a marker where it is, if there is one.
KilnPlace lint_marker_place(const KilnMarker *marker);

// For any document of the pack.
void lint_bounds(Lint *lint, const KilnDocument *document);
void lint_colors(Lint *lint, const KilnDocument *document);
void lint_words(Lint *lint, const KilnDocument *document);

// For the whole pack, which was loaded from `desc`. `languages` are those that the game ships in,
// the one that documents are written in first. There may be none.
void lint_translations(Lint *lint, const KilnPackDesc *desc, KilnNames languages);

// For one that follows a game and is not playable, and so does nothing unless a map names it.
void lint_forgotten(Lint *lint, const KilnDocument *document);

// For a film: its own rules, and lint_unused and lint_logic.
void lint_film(Lint *lint, const KilnScene *scene);

// For a cosmetic, likewise. `item` describes it as fitting_add takes it.
KilnStatus lint_cosmetic(Lint *lint, const KilnScene *scene, const KilnStageDesc *item,
                         KilnError *error);

// For a skin that names a film, which is NULL if it cannot be found.
void lint_carried_film(Lint *lint, const KilnCosmetic *skin, const KilnFilm *film);

// What a loadout costs on its dearest occasion, with its dearest weapon.
KilnStatus lint_weigh_loadout(const KilnEngine *engine, const KilnLoadout *loadout,
                              KilnVariant variant, KilnOutfitMeter *most, KilnError *error);

// For a playable one.
void lint_unused(Lint *lint, const KilnDocument *document);
void lint_ground(Lint *lint, const KilnScene *scene, KilnSurvey survey);

// These run the scene empty, and fail only when there is no memory for that.
KilnStatus lint_logic(Lint *lint, const KilnScene *scene, KilnError *error);
KilnStatus lint_spawns(Lint *lint, const KilnScene *scene, KilnError *error);

// The block with the most shapes, or with `lasting`, of those that are never shed.
const KilnNode *lint_heaviest(const KilnDocument *document, bool lasting);

// Each tier's budget of shapes, for a map or a film. `pack` is what the document was loaded from.
KilnStatus lint_tiers(Lint *lint, const KilnDocument *document, KilnPackDesc pack,
                      KilnError *error);

#endif
