// Puts a frame together: Kiln's layers, with Brawl's own things between them.
#include "brawl/core/draw/draw.h"
#include "brawl/core/finale/finale.h"
#include "kiln/words.h"

#define SHADOW_DEPTH 4.0F

static const struct {
    const char *key; // Of the words that say it has won.
    uint32_t color;
} colors[KILN_MAX_PLAYERS] = {
    {"red-wins", 0xff4252},    {"blue-wins", 0x2f8bff},   {"yellow-wins", 0xffd12b},
    {"purple-wins", 0xb45cff}, {"orange-wins", 0xff8a1f}, {"cyan-wins", 0x22e3d6},
    {"pink-wins", 0xff7ac6},   {"lime-wins", 0xa5f03a},
};

// Team-mates share a colour, each a little paler than the last.
KilnColor seat_color(Mode mode, int32_t player) {
    int32_t rank = mode == MODE_TEAMS ? player / 2 : 0;
    return kiln_color_shade(kiln_rgb(colors[seat_team(mode, player)].color), 0.14F * (float)rank);
}

KilnColor player_color(const KilnMatch *match, int32_t player) {
    return seat_color(match->desc.mode, player);
}

const char *match_words(const KilnMatch *match, const char *key) {
    const KilnStage *stage = match->stage;
    return kiln_strings_find(stage->words, stage->scene->document->variant.language, key);
}

const char *victory_key(int32_t team) {
    return colors[team].key;
}

void draw_caption(KilnDrawList *list, KilnLabel label, KilnColor color) {
    KilnLabel edge = label;
    edge.grow = label.grow + label.size * 0.09F;
    kiln_draw_label(list, edge, kiln_flat(kiln_color_fade(kiln_rgb(INK), (float)color.a / 255)));
    kiln_draw_label(list, label, kiln_flat(color));
}

void draw_shadow(const KilnMatch *match, KilnVec2 feet, float half_width, KilnDrawList *list) {
    KilnVec2 ground = feet;
    KilnVec2 above = {feet.x, feet.y + KILN_MILLI(100)};
    if (terrain_ground(&match->terrain, above, (KilnFix)SHADOW_DEPTH * KILN_ONE, &ground.y)) {
        float nearness = 1 - kiln_float(feet.y - ground.y) / SHADOW_DEPTH;
        KilnPoint radii = {half_width * (0.5F + 0.5F * nearness), 0.1F};
        kiln_draw_ellipse(
            list, (KilnEllipse){kiln_point_offset(kiln_point(ground), 0, -0.04F), radii, 0, 0.5F},
            kiln_flat(kiln_color_fade(kiln_rgb(INK), 0.42F * nearness)));
    }
}

void draw_props(const KilnMatch *match, const KilnView *view, KilnDrawList *list) {
    for (int32_t i = 0; i < match->stage->prop_count; i++) {
        const Prop *prop = &match->now.round.props[i];
        const KilnMarker *marker = match->stage->props[i];
        if (prop->present) {
            draw_shadow(match, prop->body.at, kiln_float(marker->size.x) * 0.72F, list);
            kiln_scenery_draw_prop(match->scenery, match->world, view, marker,
                                   kiln_point(prop->body.at), list);
        }
    }
}

// An item spins in flight. At rest it hovers in a glow, unless it is only an empty gun.
static void draw_item(const KilnMatch *match, const Item *item, KilnDrawList *list) {
    const KilnItemParams *params = match->stage->item_types[item->gear.type].params;
    const Weapon *weapon = weapon_of(match, item->gear.type);
    bool useful = !weapon || weapon->magazine == 0 || item->gear.loaded + item->gear.magazines > 0;
    float age = (float)item->age / KILN_TICK_RATE;
    KilnPoint at = kiln_point_offset(kiln_point(item->body.at), 0, 0.12F);
    float angle =
        item->body.ground == IN_AIR ? -age * 1.6F * (float)kiln_sign(item->body.velocity.x) : 0;
    if (useful && item->thrower == NOBODY) {
        at.y += 0.33F + 0.05F * kiln_direction(age * 0.7F).y;
        angle += weapon ? 0.035F : 0;
        kiln_draw_glow(list, at, 0.85F, kiln_flat(kiln_color_fade(kiln_rgb(FLASH), 0.7F)));
    }
    const KilnPicture *picture = params->look.node->picture;
    KilnPoint middle = kiln_point_lerp(picture->bounds.min, picture->bounds.max, 0.5F);
    KilnTransform centred = kiln_translation((KilnPoint){-middle.x, -middle.y});
    draw_shadow(match, item->body.at, 0.4F, list);
    kiln_draw_picture(list, picture,
                      kiln_transform_compose(kiln_transform(at, angle, 1, false), centred));
}

static void draw_fighters(const KilnMatch *match, bool standing, const KilnView *view,
                          KilnDrawList *list) {
    for (int32_t player = 0; player < match->players; player++) {
        if ((match->now.round.fighters[player].health > 0) == standing) {
            (show_has_victim(match, player) ? show_draw_victim : draw_fighter)(match, player, view,
                                                                               list);
        }
    }
}

KilnView draw_match(const KilnMatch *match, KilnShot shot, KilnDrawList *list) {
    if (!match->scenery) {
        return (KilnView){.size = shot.size, .scale = 1};
    }
    if (finale_is_playing(match)) {
        return show_draw(match, shot, list);
    }
    Between room;
    match = match_between(match, shot.lag, &room);
    KilnView view = spectacle_view(match, shot);
    kiln_scenery_draw(match->scenery, match->world, &view, KILN_LAYER_SKY, KILN_LAYER_FIGHTERS,
                      list);

    kiln_draw_begin(list, kiln_group(kiln_view_transform(&view)));
    if (show_screening(match)) {
        kiln_screening_draw_marks(show_screening(match), &view, list);
    }
    for (int32_t player = 0; player < match->players; player++) {
        if (!show_has_victim(match, player)) {
            draw_wake(match, player, &view, list);
        }
    }
    draw_props(match, &view, list);
    draw_fighters(match, false, &view, list);
    for (int32_t i = 0; i < MOST_ITEMS; i++) {
        if (match->now.round.items[i].gear.type != NOTHING) {
            draw_item(match, &match->now.round.items[i], list);
        }
    }
    draw_fighters(match, true, &view, list);
    draw_shots(match, list);
    draw_moments(match, &view, list);
    kiln_draw_end(list);

    kiln_scenery_draw(match->scenery, match->world, &view, KILN_LAYER_OVER, KILN_LAYER_TOP, list);
    if (shot.hud && match->players > 0) {
        draw_hud(match, shot, list);
    }
    return view;
}
