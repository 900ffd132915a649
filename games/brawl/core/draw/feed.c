// The kill feed: who has just knocked out whom, and with what. Its unit is the HUD's pixel.
#include "brawl/core/draw/figure.h"
#include "brawl/core/finale/finale.h"
#include "kiln/wear_art.h"

#include <math.h>

#define ROW_PITCH 42.0F
#define ROW_RADIUS 18.0F
#define MEANS_WIDTH 60.0F
#define ICON_SIZE 30.0F    // Of a skin's own, which may be as tall as it is wide.
#define WEAPON_SIZE 50.0F  // The most that a weapon's length comes to.
#define WEAPON_SCALE 66.0F // The most pixels to a metre, so that a pistol is not a rifle's size.
#define HEAD_SCALE 60.0F

enum { SHOWN_TICKS = 4 * KILN_TICK_RATE, FADE_TICKS = 20, ENTRY_TICKS = 8, WINDOW = 0xe9e6f5 };

static void draw_head(const KilnMatch *match, int32_t player, KilnFace face, float x,
                      KilnDrawList *list) {
    KilnActor head = {.joints[JOINT_NECK] = {0, -1},
                      .bones = KILN_KIND(JOINT_HEAD),
                      .facing = face == KILN_FACE_OUT ? -1 : 1,
                      .face = face};
    Figure figure = figure_of(match, player, head, KILN_FIGHTING, list);
    figure.outfit = NULL;
    kiln_draw_begin(list, kiln_group(kiln_transform((KilnPoint){x, 0}, 0, HEAD_SCALE, false)));
    draw_figure(&figure, KILN_DEPTH_HEAD, KILN_DEPTH_FRONT);
    kiln_draw_end(list);
}

// False when the weapon's skin has none.
static bool draw_icon(const KilnMatch *match, const Moment *knock_out, KilnPoint at,
                      KilnDrawList *list) {
    KilnFlourish icon = {KILN_FLOURISH_ICON, profile_node(match, knock_out->weapon)};
    kiln_draw_begin(list, kiln_group(kiln_transform(at, 0, ICON_SIZE, false)));
    bool drawn = kiln_outfit_flourish(outfit_of(match, knock_out->attacker), &icon, list);
    kiln_draw_end(list);
    return drawn;
}

// A skin's own icon, the weapon, or a star for anything else.
static void draw_means(const KilnMatch *match, const Moment *knock_out, KilnPoint at,
                       KilnDrawList *list) {
    const KilnNode *weapon = profile_node(match, knock_out->weapon);
    if (!weapon) {
        kiln_draw_star(list, (KilnStar){at, 14, 8.5F, 0, 8}, kiln_flat(kiln_rgb(INK)));
        kiln_draw_star(list, (KilnStar){at, 10.5F, 6, 0, 8}, kiln_flat(kiln_rgb(FIRE)));
    } else if (!draw_icon(match, knock_out, at, list)) {
        const KilnPicture *look = ((const KilnItemParams *)weapon->params)->look.node->picture;
        float size = fminf(WEAPON_SIZE, WEAPON_SCALE * (look->bounds.max.x - look->bounds.min.x));
        kiln_draw_begin(list, kiln_group(kiln_transform(at, 0, size, false)));
        kiln_art_feed_icon(list, look, &(KilnFlourish){KILN_FLOURISH_ICON});
        kiln_draw_end(list);
    }
}

// Its right end is at the origin.
static void draw_row(const KilnMatch *match, const Moment *knock_out, KilnDrawList *list) {
    const float inner = ROW_RADIUS - 3;
    KilnRect window = {{-2 * ROW_RADIUS - MEANS_WIDTH, -inner}, {-2 * ROW_RADIUS, inner}};
    bool dealt = knock_out->attacker != NOBODY;
    float left = window.min.x - (dealt ? 2 * ROW_RADIUS : 3);
    kiln_draw_rect(list, (KilnRect){{left, -ROW_RADIUS}, {0, ROW_RADIUS}}, ROW_RADIUS,
                   kiln_flat(kiln_color_fade(kiln_rgb(INK), 0.78F)));
    kiln_draw_rect(list, window, inner, kiln_flat(kiln_rgb(WINDOW)));
    draw_means(match, knock_out, kiln_point_lerp(window.min, window.max, 0.5F), list);
    if (dealt) {
        draw_head(match, knock_out->attacker, KILN_FACE_FIERCE, left + ROW_RADIUS, list);
    }
    draw_head(match, knock_out->player, KILN_FACE_OUT, -ROW_RADIUS, list);
}

// The latest is at the top. It fades in as it pushes the others down.
void draw_feed(const KilnMatch *match, KilnPoint at, KilnDrawList *list) {
    const Spectacle *spectacle = match->spectacle;
    for (uint32_t row = 0; row < FEED_ROWS && row < spectacle->feed_count; row++) {
        const Moment *knock_out = &spectacle->feed[(spectacle->feed_count - 1 - row) % FEED_ROWS];
        float age = (float)(match->now.round.tick - knock_out->tick);
        if (age >= SHOWN_TICKS) {
            return;
        }
        float entry = kiln_clampf((age + 1 - spectacle->lag) / ENTRY_TICKS, 0, 1);
        KilnGroup group = kiln_group(kiln_translation(at));
        group.opacity = fminf((SHOWN_TICKS - age) / FADE_TICKS, entry);
        kiln_draw_begin(list, group);
        draw_row(match, knock_out, list);
        kiln_draw_end(list);
        at.y -= ROW_PITCH * entry;
    }
}
