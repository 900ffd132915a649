// Points a film's cameras, from its tables.
#include "brawl/core/films/reel.h"

#include <math.h>

enum { BAR_PERCENT = 7, GUTTER_THOUSANDTHS = 6, BUMP_TICKS = 18, SLIDE_TICKS = 8, LAG_TICKS = 3 };

static KilnPoint chest_of(const KilnActor *actor) {
    return kiln_point_lerp(actor->joints[KILN_JOINT_NECK], actor->joints[KILN_JOINT_HIP], 0.3F);
}

KilnPoint killer_chest(const KilnInstant *now) {
    return chest_of(&now->actors[KILN_KILLER]);
}

KilnPoint killer_head(const KilnInstant *now) {
    return now->actors[KILN_KILLER].joints[KILN_JOINT_HEAD];
}

KilnPoint killer_hand(const KilnInstant *now) {
    return now->actors[KILN_KILLER].joints[KILN_JOINT_FRONT_HAND];
}

KilnPoint victim_chest(const KilnInstant *now) {
    return chest_of(&now->actors[KILN_VICTIM]);
}

KilnPoint victim_head(const KilnInstant *now) {
    return now->actors[KILN_VICTIM].joints[KILN_JOINT_HEAD];
}

KilnPoint victim_hand(const KilnInstant *now) {
    return now->actors[KILN_VICTIM].joints[KILN_JOINT_FRONT_HAND];
}

KilnPoint between_them(const KilnInstant *now) {
    return kiln_point_lerp(killer_chest(now), victim_chest(now), 0.5F);
}

KilnPoint latest_round(const KilnInstant *now) {
    return kiln_instant_round(now).origin;
}

// An operator lags a little: this is the mean of four places.
static KilnPoint track(const KilnInstant *now, Target *target) {
    KilnPoint mean = target(now);
    for (int i = 1; i < 4; i++) {
        KilnInstant then = kiln_instant_at(now, fmaxf(now->screen - (float)(i * LAG_TICKS), 0));
        mean = kiln_point_lerp(mean, target(&then), 1 / (float)(i + 1));
    }
    return mean;
}

// Every film's first set-up is at its start.
static const Setup *setup_now(const Reel *reel, const KilnInstant *now) {
    const Setup *setup = &reel->setups.items[reel->setups.count - 1];
    while (!kiln_instant_reached(now, moment(now, setup->at))) {
        setup--;
    }
    return setup;
}

static float travelled(const Setup *setup, const KilnInstant *now) {
    float age = kiln_screen_since(now, moment(now, setup->at));
    return setup->travel > 0 ? fminf(age / (float)setup->travel, 1) : 1;
}

static KilnLens lens_of(const Reel *reel, const Setup *setup, const KilnInstant *now) {
    bool last = setup == &reel->setups.items[reel->setups.count - 1];
    KilnMoment from = moment(now, setup->at);
    float crept = kiln_instant_share(now, from, moment(now, last ? "end" : setup[1].at));
    KilnInstant seen = setup->locked ? kiln_instant_at(now, (float)from.screen) : *now;
    KilnLens lens = setup->on ? (KilnLens){track(&seen, setup->on), metres(setup->width)}
                              : kiln_instant_two_shot(&seen);
    lens.centre = kiln_point_add(lens.centre, spot(setup->x, setup->y));
    lens.width *= 1 - percent(setup->push) * crept;
    lens.roll = turns(setup->roll);

    float share = travelled(setup, now);
    if (share >= 1) {
        return lens;
    }
    return kiln_lens_blend(lens_of(reel, setup - 1, now), lens,
                           kiln_float(kiln_smooth((KilnFix)(share * KILN_ONE))));
}

static void open_window(const KilnInstant *now, const Window *window, KilnFraming *framing) {
    float presence = kiln_instant_presence(now, moment(now, window->from),
                                           moment(now, window->until), SLIDE_TICKS);
    if (presence <= 0) {
        return;
    }
    KilnInstant then = kiln_instant_at(now, fmaxf(now->screen - (float)window->delay, 0));
    KilnLens lens = {kiln_point_add(track(&then, window->on), spot(window->x, window->y)),
                     metres(window->width)};
    kiln_framing_add(framing, (KilnPanel){lens, .delay = (float)window->delay}, window->kind,
                     window->left, presence);
}

void reel_frame(const KilnCanvas *canvas, const void *params, KilnFraming *framing) {
    (void)params;
    const KilnInstant *now = canvas->instant;
    const Reel *reel = reel_of(canvas->node);
    framing->lens = lens_of(reel, setup_now(reel, now), now);
    framing->bars = percent(BAR_PERCENT);
    framing->gutter = kiln_float(KILN_MILLI(GUTTER_THOUSANDTHS));
    for (uint32_t i = 0; i < reel->bumps.count; i++) {
        const Bump *bump = &reel->bumps.items[i];
        kiln_framing_jolt(framing, kiln_screen_since(now, moment(now, bump->at)), BUMP_TICKS,
                          percent(bump->shake), percent(bump->punch));
    }
    uint32_t most = canvas->tier == KILN_TIER_LOW ? reel->low_tier_windows : KILN_MAX_PANELS;
    for (uint32_t i = 0; i < reel->windows.count && framing->panel_count < most; i++) {
        open_window(now, &reel->windows.items[i], framing);
    }
}

void draw_whip(KilnCanvas *canvas) {
    const Setup *setup = setup_now(reel_of(canvas->node), canvas->instant);
    if (canvas->layer == KILN_LAYER_TOP && setup->whips) {
        float share = travelled(setup, canvas->instant);
        kiln_art_whip(canvas, 4 * share * (1 - share));
    }
}
