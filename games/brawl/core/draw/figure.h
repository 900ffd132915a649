// A body as it is drawn, whether it fights, acts in a film or poses.
#ifndef BRAWL_FIGURE_H
#define BRAWL_FIGURE_H

#include "brawl/core/draw/draw.h"

typedef struct Figure {
    KilnDrawList *list;
    const KilnOutfit *outfit;
    KilnWearing wearing;
    float look_up;  // Of its eyes, from -1 to 1.
    uint8_t credit; // As a KilnOrigin's player.
    bool bodiless;
} Figure;

// In a player's colour and outfit. NOBODY has the first player's colour, and wears nothing.
Figure figure_of(const KilnMatch *match, int32_t player, KilnActor actor, KilnOccasion occasion,
                 KilnDrawList *list);

void draw_figure(const Figure *figure, KilnDepth first, KilnDepth last);

// fighters.c

// A fighter need not be one of the match's own.
KilnActor fighter_actor(const KilnMatch *match, const Fighter *fighter);
KilnOccasion fighter_occasion(const KilnMatch *match, int32_t player);
Figure fighter_figure(const KilnMatch *match, int32_t player, bool no_flashes, KilnDrawList *list);

#endif
