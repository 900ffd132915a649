// Draws a match. Everything here reads the state and changes nothing.
#ifndef BRAWL_DRAW_H
#define BRAWL_DRAW_H

#include "brawl/core/match.h"

enum { INK = 0x16122b, WHITE = 0xffffff, FLASH = 0xfff3b0, FIRE = 0xffa62b, EMBER = 0xf0532d };

KilnView draw_match(const KilnMatch *match, KilnShot shot, KilnDrawList *list);

KilnColor player_color(const KilnMatch *match, int32_t player);
const char *team_name(int32_t team);

// In the world's metres.
void draw_shadow(const KilnMatch *match, KilnVec2 feet, float half_width, KilnDrawList *list);
void draw_fighter(const KilnMatch *match, int32_t player, KilnDrawList *list);
void draw_shots(const KilnMatch *match, KilnDrawList *list);
void draw_moments(const KilnMatch *match, KilnDrawList *list);

// Text with a dark edge, to be read over anything.
void draw_caption(KilnDrawList *list, KilnLabel label, KilnColor color);

// In pixels.
void draw_hud(const KilnMatch *match, KilnPoint size, KilnDrawList *list);

#endif
