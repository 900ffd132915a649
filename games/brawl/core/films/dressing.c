#include "brawl/core/films/dressing.h"

#include "kiln/profile.h"

enum {
    FADE_TICKS = 10,
    MARK_TICKS = 480,
    BLOOD_TICKS = 150,
    SPLATS = 8,
    SOUL_TICKS = 72,
    SOUL_COLOR = 0xe6f6ff,
    VIGNETTE_COLOR = 0x0d0b18,
};

KilnTransform held_at(KilnTransform frame, KilnPoint offset, int32_t degrees) {
    return kiln_transform_compose(frame, kiln_transform(offset, turns(degrees), 1, false));
}

KilnTransform standing_at(KilnPoint place) {
    return kiln_translation(place);
}

KilnTransform upright_joint(const KilnActor *actor, KilnJoint joint) {
    return kiln_transform_compose(kiln_actor_joint(actor, joint),
                                  kiln_transform((KilnPoint){0, 0}, -0.25F, 1, actor->facing < 0));
}

KilnTransform thrown(const KilnInstant *now, Holder *from, Holder *to, Throw throw) {
    KilnMoment start = moment(now, throw.at);
    float share = kiln_take_since(now, start) / (float) throw.flight;
    if (!kiln_instant_reached(now, start)) {
        return from(now);
    }
    if (share >= 1) {
        return to(now);
    }
    KilnInstant then = kiln_instant_at(now, (float)start.screen);
    return kiln_art_flown(from(&then), to(now), metres(throw.arc), (float) throw.turns, share);
}

KilnTransform dropped(const KilnInstant *now, Holder *from, const KilnPicture *picture, Drop drop) {
    KilnMoment start = moment(now, drop.at);
    if (!kiln_instant_reached(now, start)) {
        return from(now);
    }
    KilnInstant then = kiln_instant_at(now, (float)start.screen);
    return kiln_art_dropped(now, picture, from(&then), spot(drop.x, drop.y), turns(drop.spin),
                            kiln_take_since(now, start));
}

const KilnPicture *weapon_picture(const KilnNode *weapon) {
    return ((const KilnItemParams *)weapon->params)->look.node->picture;
}

void draw_thing(KilnCanvas *canvas, const KilnPicture *picture, KilnTransform place,
                Appearance appearance) {
    const KilnInstant *now = canvas->instant;
    float share = kiln_instant_presence(now, moment(now, appearance.from),
                                        moment(now, appearance.until), appearance.ink);
    if (share > 0) {
        kiln_art_inked(canvas->list, picture, place, share,
                       kiln_instant_lingering(now, appearance.stays));
    }
}

void draw_mark(KilnCanvas *canvas, const char *rig, KilnPoint place, const char *at,
               KilnTicks grow) {
    const KilnInstant *now = canvas->instant;
    float age = kiln_screen_since(now, moment(now, at));
    if (canvas->layer == KILN_LAYER_TRIM && age >= 0) {
        kiln_art_decal(canvas->list, rig_picture(canvas->scene->engine, rig), place,
                       (age + 1) / (float)(grow + 1), kiln_instant_lingering(now, MARK_TICKS));
    }
}

int32_t tenths_shown(KilnTicks age, KilnTicks life) {
    return kiln_clamp(kiln_min(age + 1, life + FADE_TICKS - 1 - age), 0, FADE_TICKS);
}

void draw_shout_sized(KilnCanvas *canvas, const Shout *shout, const char *at, float size) {
    int32_t tenths = tenths_shown(ticks_since(canvas, at), shout->life);
    if (canvas->layer != KILN_LAYER_TOP || tenths == 0) {
        return;
    }
    KilnInscription word = {.text = shout->text,
                            .style = KILN_LETTERS_COMIC,
                            .size = size,
                            .angle = turns(shout->angle),
                            .fill = kiln_rgb(0xffffff),
                            .burst = {true, kiln_rgb(shout->burst)},
                            .grain = shout->name,
                            .backward = canvas->instant->showing->spot.mirrored};
    kiln_art_word(canvas->list, &word, kiln_translation(spot(shout->x, shout->y)),
                  kiln_div(tenths, FADE_TICKS));
}

void draw_shout(KilnCanvas *canvas, const Shout *shout, const char *at) {
    draw_shout_sized(canvas, shout, at, metres(shout->size));
}

void draw_blood(KilnCanvas *canvas, int32_t drops) {
    KilnColor color = canvas->instant->film->blood;
    kiln_art_blood(canvas, (KilnBleeding){color, kiln_color_shade(color, -0.3F), drops, SPLATS,
                                          kiln_instant_lingering(canvas->instant, BLOOD_TICKS)});
}

void draw_soul(KilnCanvas *canvas, const char *at) {
    const KilnInstant *now = canvas->instant;
    KilnMoment leaves = moment(now, at);
    if (canvas->layer == KILN_LAYER_OVER && kiln_instant_reached(now, leaves) && !is_over(now)) {
        KilnInstant then = kiln_instant_at(now, (float)leaves.screen);
        kiln_art_soul(canvas, &then.actors[KILN_VICTIM],
                      kiln_color_fade(kiln_rgb(SOUL_COLOR), percent(80)),
                      kiln_take_since(now, leaves), SOUL_TICKS);
    }
}

void draw_vignette(KilnCanvas *canvas, int32_t darkness) {
    if (canvas->layer == KILN_LAYER_OVER && !is_over(canvas->instant)) {
        kiln_art_vignette(canvas, kiln_color_fade(kiln_rgb(VIGNETTE_COLOR), percent(darkness)));
    }
}
