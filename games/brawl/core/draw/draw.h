// Draws a match. Everything here reads the state and changes nothing.
#ifndef BRAWL_DRAW_H
#define BRAWL_DRAW_H

#include "brawl/core/fight/fight.h"

enum { INK = 0x16122b, WHITE = 0xffffff, FLASH = 0xfff3b0, FIRE = 0xffa62b, EMBER = 0xf0532d };

KilnView draw_match(const KilnMatch *match, KilnShot shot, KilnDrawList *list);

// Room for a copy of a match as it was a moment ago.
typedef struct Between {
    KilnMatch match;
    Spectacle spectacle;
} Between;

// The match `lag` of a tick ago: itself, or else a copy in `room`.
const KilnMatch *match_between(const KilnMatch *match, float lag, Between *room);

KilnColor seat_color(Mode mode, int32_t player);
KilnColor player_color(const KilnMatch *match, int32_t player);
// Brawl's words for a key, in the language that the match was loaded for.
const char *match_words(const KilnMatch *match, const char *key);
const char *victory_key(int32_t team);

// In the world's metres.
void draw_shadow(const KilnMatch *match, KilnVec2 feet, float half_width, KilnDrawList *list);
void draw_fighter(const KilnMatch *match, int32_t player, const KilnView *view, KilnDrawList *list);
void draw_wake(const KilnMatch *match, int32_t player, const KilnView *view, KilnDrawList *list);
void draw_props(const KilnMatch *match, const KilnView *view, KilnDrawList *list);
void draw_shots(const KilnMatch *match, KilnDrawList *list);
void draw_moments(const KilnMatch *match, const KilnView *view, KilnDrawList *list);

// A fighter standing at the origin, for menus. It breathes in time with the match, and wears what a
// player does there, unless that is NOBODY.
void draw_portrait(const KilnMatch *match, int32_t player, KilnColor color, bool cheering,
                   KilnDrawList *list);

void draw_model(KilnMatch *match, const KilnModelDesc *desc, KilnDrawList *list);

enum { MODEL_POSE_COUNT = 10 };
extern const KilnModelPose model_poses[MODEL_POSE_COUNT];

// Text with a dark edge, to be read over anything.
void draw_caption(KilnDrawList *list, KilnLabel label, KilnColor color);

// In pixels.
void draw_feed(const KilnMatch *match, KilnPoint at,
               KilnDrawList *list); // Its first row ends there.
void draw_hud(const KilnMatch *match, KilnShot shot, KilnDrawList *list);

#endif
