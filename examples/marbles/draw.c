// A frame: Kiln's layers, with the marbles between them.
#include "marbles.h"

#define INK 0x16122b

static void draw_marble(const KilnMatch *match, uint32_t player, KilnDrawList *list) {
    static const uint32_t colors[KILN_MAX_PLAYERS] = {0xe8303f, 0x2a5cf0, 0xffc22e, 0x9a3df0,
                                                      0xff7a1a, 0x14b8c4, 0xf04fb0, 0x6cc422};
    const cpBody *body = match->marbles[player].body;
    KilnPoint at = kiln_point(fixed(cpBodyGetPosition(body)));
    KilnPoint light = kiln_point_offset(at, -0.15F, 0.18F);
    KilnColor color = kiln_rgb(colors[player]);
    float radius = (float)marble_radius(match);
    float turns = (float)(cpBodyGetAngle(body) / (2 * CP_PI));
    uint32_t first = list->count;

    kiln_draw_circle(list, at, radius + 0.03F, kiln_flat(kiln_rgb(INK)));
    kiln_draw_circle(list, at, radius - 0.04F,
                     kiln_radial(light, color, 1.4F * radius, kiln_color_shade(color, -0.35F)));
    kiln_draw_arc(list, (KilnArc){at, 0.5F * radius, 0.22F * radius, turns, 0.35F},
                  kiln_flat(kiln_color_shade(color, 0.6F)));
    kiln_draw_glow(list, light, 0.4F * radius, kiln_flat(kiln_rgb(0xffffff)));

    // The gate finds each player in the frame by this, to see that it stands out.
    kiln_draw_credit(list, first, (KilnOrigin){.player = (uint8_t)(player + 1)});
}

KilnView draw_match(const KilnMatch *match, KilnShot shot, KilnDrawList *list) {
    KilnView view = kiln_view_fit(shot.size, kiln_rect(match->stage->scene->frame.view));
    if (!match->scenery) {
        return view;
    }
    view.time = (float)kiln_world_tick(match->world) / KILN_TICK_RATE;
    view.no_flashes = shot.comfort.no_flashes;
    kiln_scenery_draw(match->scenery, match->world, &view, KILN_LAYER_SKY, KILN_LAYER_FIGHTERS,
                      list);
    kiln_draw_begin(list, kiln_group(kiln_view_transform(&view)));
    for (uint32_t player = 0; player < match->desc.players; player++) {
        if (!match->marbles[player].out) {
            draw_marble(match, player, list);
        }
    }
    kiln_draw_end(list);
    kiln_scenery_draw(match->scenery, match->world, &view, KILN_LAYER_OVER, KILN_LAYER_TOP, list);
    return view;
}
