// Puts a film on a map, for a game to play it there.
#ifndef KILN_GATE_REHEARSAL_H
#define KILN_GATE_REHEARSAL_H

#include "kiln/game.h"

// A map, whatever look it is loaded for.
typedef struct Arena {
    const char *name; // What --arena calls it.
    KilnStageDesc stage;
} Arena;

typedef struct Arenas {
    const Arena *items;
    size_t count;
} Arenas;

const Arena *arenas_named(Arenas arenas, const char *name); // NULL if there is none.

// `film` describes a film as if it were a map: its pack, its id, its libraries and its variant.
// This adds it to those of a stage. The memory is a tool's.
void rehearsal_add_film(KilnStageDesc *stage, const KilnStageDesc *film, KilnArena *memory);

// The stage on which every round is that film, in its variant.
KilnStageDesc rehearsal_stage(const KilnStageDesc *film, const Arena *arena, KilnArena *memory);

// Whether that stage's first round finds room, and where.
KilnFilmReport rehearsal_try(const KilnGame *game, const KilnStageDesc *film, const Arena *arena,
                             KilnArena *memory);

// The first arena in which it fits as itself, or else in its realm, or else NULL.
const Arena *rehearsal_home(const KilnGame *game, const KilnStageDesc *film, Arenas arenas,
                            KilnArena *memory);

// The round of a rehearsal in which the killer has the film's `turn`th weapon.
static inline uint32_t rehearsal_round(uint32_t turn, bool mirrored) {
    return 2 * turn + mirrored;
}

// The tick that shows a film best: a moment after its last blow or its "impact", or else its
// middle.
KilnTicks rehearsal_climax(const KilnFilm *film);

bool rehearsal_wanted(const KilnPack *pack); // Whether it has a film.

// The part of the game that a rehearsal needs and does not find, or NULL.
const char *rehearsal_lacks(const KilnGame *game);

#endif
