// Health, ammunition, the score and the clock.
#include "brawl/core/draw/figure.h"

#include <math.h>
#include <stdio.h>

// The HUD is laid out for a 1280x720 screen, and scaled to fit any other.
#define DESIGN_WIDTH 1280.0F
#define DESIGN_HEIGHT 720.0F
#define CARD_WIDTH 132.0F
#define CARD_PITCH 142.0F
#define CLOCK_ROOM 52.0F

static void draw_meter(KilnDrawList *list, KilnRect rect, float share, KilnColor color) {
    float corner = (rect.max.y - rect.min.y) / 2;
    kiln_draw_rect(list, rect, corner, kiln_flat(kiln_color_fade(kiln_rgb(WHITE), 0.16F)));
    rect.max.x = rect.min.x + fmaxf((rect.max.x - rect.min.x) * share, 2 * corner);
    if (share > 0) {
        kiln_draw_rect(list, rect, corner, kiln_flat(color));
    }
}

static float left_of_card(const KilnMatch *match, int32_t player) {
    int32_t on_left = (match->players + 1) / 2;
    float gap = player < on_left ? CARD_PITCH - CARD_WIDTH - CLOCK_ROOM : CLOCK_ROOM;
    return (float)(player - on_left) * CARD_PITCH + gap;
}

// The ground of a card, and any plate that its player has on that.
static void draw_plate(const KilnMatch *match, int32_t player, bool no_flashes,
                       KilnDrawList *list) {
    float left = left_of_card(match, player);
    kiln_draw_rect(list, (KilnRect){{left, -18}, {left + CARD_WIDTH, 18}}, 18,
                   kiln_flat(kiln_color_fade(kiln_rgb(INK), 0.78F)));
    if (outfit_of(match, player)) {
        Figure figure = fighter_figure(match, player, no_flashes, list);
        kiln_draw_begin(list, kiln_group(kiln_transform((KilnPoint){left + CARD_WIDTH / 2, 0}, 0,
                                                        CARD_WIDTH, false)));
        kiln_outfit_draw_plate(figure.outfit, &figure.wearing, list);
        kiln_draw_end(list);
    }
}

static bool has_plate(const KilnMatch *match, int32_t player) {
    const KilnOutfit *outfit = outfit_of(match, player);
    bool plated = false;
    for (uint32_t i = 0; kiln_outfit_world(outfit, i); i++) {
        const KilnDocument *item = kiln_world_scene(kiln_outfit_world(outfit, i))->document;
        plated |= kiln_document_cosmetic(item)->slot == KILN_WEAR_PLATE;
    }
    return plated;
}

static void draw_card(const KilnMatch *match, int32_t player, KilnDrawList *list) {
    float left = left_of_card(match, player);
    const Fighter *fighter = &match->now.round.fighters[player];
    const Weapon *weapon = weapon_of(match, fighter->gear.type);
    KilnColor color = player_color(match, player);
    color = fighter->health > 0 ? color : kiln_color_mix(color, kiln_rgb(0x55526b), 0.7F);
    KilnPoint badge = {left + 18, 0};
    bool armed = weapon && weapon->magazine > 0;
    if (has_plate(match, player)) { // It may be of any colour, so all that is read has a dark edge.
        float half = armed ? 12 : 7.5F;
        kiln_draw_circle(list, badge, 15.5F, kiln_flat(kiln_rgb(INK)));
        kiln_draw_rect(list, (KilnRect){{left + 37, -half}, {left + CARD_WIDTH - 11, half}}, 7.5F,
                       kiln_flat(kiln_rgb(INK)));
    }
    kiln_draw_circle(list, badge, 13.5F, kiln_flat(color));

    char score[16];
    snprintf(score, sizeof score, "%d", (int)match->now.scores[team_of(match, player)]);
    kiln_draw_label(
        list,
        (KilnLabel){score, kiln_point_offset(badge, 0, -6), 17, 21, .align = KILN_ALIGN_CENTRE},
        kiln_flat(kiln_rgb(INK)));

    float low = armed ? -1 : -5.5F;
    draw_meter(list, (KilnRect){{left + 39, low}, {left + CARD_WIDTH - 13, low + 11}},
               (float)fighter->health / FULL_HEALTH, color);
    if (armed) {
        draw_meter(list, (KilnRect){{left + 39, -10}, {left + CARD_WIDTH - 13, -6}},
                   (float)fighter->gear.loaded / (float)weapon->magazine, kiln_rgb(FLASH));
    }
}

static void draw_clock(const Round *round, KilnDrawList *list) {
    KilnTicks left = kiln_max(ROUND_LIMIT - (round->decided ? round->decided : round->tick), 0);
    int seconds = (int)(left + KILN_TICK_RATE - 1) / KILN_TICK_RATE;
    char text[32];
    snprintf(text, sizeof text, "%d:%02d", seconds / 60, seconds % 60);
    draw_caption(list, (KilnLabel){text, {0, -10}, 28, .align = KILN_ALIGN_CENTRE},
                 kiln_rgb(WHITE));
}

static void draw_verdict(const KilnMatch *match, float y, float width, KilnDrawList *list) {
    const Round *round = &match->now.round;
    const char *text = match_words(match, round->winner != NOBODY ? victory_key(round->winner)
                                          : round->timed_out      ? "time-up"
                                                                  : "draw");
    float size = 64 * kiln_clampf((float)(round->tick - round->decided - 20) / 6, 0, 1);
    if (size > 0) {
        draw_caption(list,
                     (KilnLabel){text,
                                 {0, y},
                                 size,
                                 width,
                                 .grow = 1.5F,
                                 .font = KILN_FONT_COMIC,
                                 .align = KILN_ALIGN_CENTRE},
                     round->winner == NOBODY ? kiln_rgb(WHITE)
                                             : player_color(match, round->winner));
    }
}

void draw_hud(const KilnMatch *match, KilnShot shot, KilnDrawList *list) {
    KilnPoint size = shot.size;
    int32_t on_left = (match->players + 1) / 2;
    float scale = fminf(size.x / DESIGN_WIDTH, size.y / DESIGN_HEIGHT);

    // It grows with the text, for as long as the cards fit across the screen.
    float across = 2 * ((float)on_left * CARD_PITCH + CLOCK_ROOM);
    scale = fminf(scale * (1 + shot.comfort.text_growth), size.x / across);
    kiln_draw_begin(list, kiln_group(kiln_transform((KilnPoint){size.x / 2, size.y - 34 * scale}, 0,
                                                    scale, false)));

    // Plates come first, so that none hides a neighbour's health.
    for (int32_t player = 0; player < match->players; player++) {
        draw_plate(match, player, shot.comfort.no_flashes, list);
    }
    for (int32_t player = 0; player < match->players; player++) {
        draw_card(match, player, list);
    }
    draw_feed(match, (KilnPoint){size.x / scale / 2 - 30, -52}, list);
    draw_clock(&match->now.round, list);
    if (match->now.round.decided) {
        draw_verdict(match, -130, 0.9F * size.x / scale, list);
    }
    kiln_draw_end(list);
}
