// What the blocks that edit a film's sound share.
#ifndef KILN_KITS_FILM_SOUND_SND_H
#define KILN_KITS_FILM_SOUND_SND_H

#include "kits/film/timing.h"

// The tick in which what starts at a moment is heard. A game may not listen to a film's first.
static inline KilnTicks kiln_heard_tick(KilnMoment moment) {
    return kiln_max(moment.screen, 1);
}

// Whether the canvas's own block listed it.
static inline bool kiln_sound_is_own(const KilnCanvas *canvas, const KilnSound *sound) {
    return sound->source == KILN_FILM_SOURCE + canvas->node->index;
}

// Whether any of the film's blocks did.
static inline bool kiln_sound_is_films(const KilnSound *sound) {
    return sound->source >= KILN_FILM_SOURCE && sound->source < KILN_GAME_SOURCE;
}

// Whether it is the sound of the take's cue with this index.
static inline bool kiln_sound_is_cue(const KilnSound *sound, uint32_t cue) {
    return sound->source == KILN_FILM_SOURCE - 1 && sound->ordinal == cue;
}

KilnBus kiln_sound_bus(const KilnSound *sound);

// Keeps the order of the rest.
void kiln_sounds_remove(KilnSoundList *list, uint32_t index);

// What one of the take's cues sounds like. Its clip is NULL if it is silent.
KilnSound kiln_cue_sound(const KilnCanvas *canvas, uint32_t cue);

// The tick in which that is heard, once any snd.beat has moved it.
KilnTicks kiln_cue_heard_tick(const KilnFilm *film, uint32_t cue);

#define MUSIC_GRIDS(V) \
    V(GRID_BEAT, "beat", "Each beat.") \
    V(GRID_BAR, "bar", "The first beat of each bar.") \
    V(GRID_HALF, "half", "Each beat, and halfway between.")
KILN_ENUM(MusicGrid, MUSIC_GRIDS);

// The tick nearest to this one in which a snd.layers block's score is on a line of the grid.
KilnTicks kiln_layers_nearest(const KilnNode *layers, MusicGrid grid, KilnTicks tick);

#endif
