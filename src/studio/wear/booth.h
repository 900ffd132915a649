// A photo booth: a game's players alone in what the content wears, posed and framed.
#ifndef KILN_STUDIO_WEAR_BOOTH_H
#define KILN_STUDIO_WEAR_BOOTH_H

#include "render/cpu/raster.h"
#include "studio/content.h"

#include <math.h>

// A second lets trails and particles build up. A game's model acts twice a second.
enum { BOOTH_IN_ACTION = KILN_TICK_RATE + 2, BOOTH_AFTER_DEED = KILN_TICK_RATE + 11 };

typedef struct Booth {
    Call *call;
    const Content *content;
    KilnStage *stage;
    KilnMatch *match;
    KilnMatch *armoury; // Its players wear only the weapon skins.
    uint32_t players;
    KilnOutfit *outfit; // Its own copy of what they wear, to ask about.
    Raster *raster;     // It draws no text.
    KilnDrawList list;
    Image probes[2];
} Booth;

// What a picture is of.
typedef struct Tableau {
    KilnModelDesc model;
    const KilnCosmetic *cosmetic;
    bool flourished; // It is of `flourish`, and not of the model.
    KilnFlourishKind flourish;
} Tableau;

// The content is a cosmetic's, with its arena chosen. Reports a failure. Close it either way.
bool booth_open(Booth *booth, Call *call, const Content *content, KilnTier tier, uint64_t seed);
void booth_close(Booth *booth);

// The pose, weapon and deeds that show an item best.
Tableau booth_choose(Booth *booth, const KilnCosmetic *cosmetic);

// Changes a tableau to a pose and a weapon, each by its name or NULL. Reports a bad name.
bool booth_direct(Booth *booth, const char *pose, const char *weapon, Tableau *tableau);

Choices pose_choices(const Call *call);

// The weapon that a model holds, or NULL.
const KilnNode *booth_weapon(const Booth *booth, const KilnModelDesc *model);

// When to look at a model that does a deed, to see what is worn react. Zero if nothing does.
KilnTicks booth_reaction_time(const Booth *booth, KilnDeed deed);

// Has the model do all that is reacted to, and moves its time to when that shows.
void booth_provoke(const Booth *booth, Tableau *tableau);

// How much of a close-up differs between two booths, in pixels of a small picture.
uint32_t booth_difference(Booth *first, Booth *second, const Tableau *tableau);

// Whether the item's skin has a flourish of that kind.
bool booth_has_flourish(Booth *booth, const KilnCosmetic *cosmetic, KilnFlourishKind kind);

// Appends it, in metres.
void booth_draw(const Booth *booth, const Tableau *tableau, KilnDrawList *list);

// What holds all that can be seen of it, in metres. Its min is
// above its max if that is nothing.
KilnRect booth_measure(Booth *booth, const Tableau *tableau);

// What holds the item, and enough of its wearer to tell where it is. A weapon at rest loses
// its wearer, whose hand would hide it.
KilnRect booth_close_up(Booth *booth, Tableau *tableau);

// Whether an item makes sense without its wearer.
bool booth_stands_alone(const KilnCosmetic *cosmetic);

// Appends it so that an area of it just fits in a cell, to which it is clipped.
void booth_frame(const Booth *booth, const Tableau *tableau, KilnRect area, KilnRect cell,
                 KilnDrawList *list);

// A backdrop of a colour, lit from behind its middle.
void booth_draw_backdrop(KilnRect cell, KilnColor color, KilnDrawList *list);

static inline KilnPoint rect_size(KilnRect rect) {
    return kiln_point_sub(rect.max, rect.min);
}

static inline KilnPoint rect_middle(KilnRect rect) {
    return kiln_point_lerp(rect.min, rect.max, 0.5F);
}

static inline KilnRect rect_about(KilnPoint middle, KilnPoint size) {
    return (KilnRect){kiln_point_along(middle, size, -0.5F), kiln_point_along(middle, size, 0.5F)};
}

static inline KilnRect rect_scaled(KilnRect rect, float scale) {
    return rect_about(rect_middle(rect), kiln_point_along((KilnPoint){0}, rect_size(rect), scale));
}

static inline bool rect_is_empty(KilnRect rect) {
    return rect.min.x >= rect.max.x || rect.min.y >= rect.max.y;
}

static inline KilnRect rect_union(KilnRect first, KilnRect second) {
    return (KilnRect){{fminf(first.min.x, second.min.x), fminf(first.min.y, second.min.y)},
                      {fmaxf(first.max.x, second.max.x), fmaxf(first.max.y, second.max.y)}};
}

// Begins a group in which an area just fits in a cell, and which is clipped to the cell.
void booth_begin_fitted(KilnDrawList *list, KilnRect area, KilnRect cell);

#endif
