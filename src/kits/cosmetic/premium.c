// All that a premium weapon skin carries beside its look.
#include "base/text.h"
#include "kits/cosmetic/cosmetic.h"

#include <string.h>

enum { MOST_ROUND_SHAPES = 8, MOST_ICON_SHAPES = 32 };

#define LARGEST_ROUND 0.2F // From its middle.

#define SPRAY(F, R) \
    F(R, 1, KilnMoteKind, kind, "What flies out.") \
    F(R, 2, Inks, colors, "Those that it takes in turn. The kind's own if left out.", \
      .lone = true, .most = 3) \
    F(R, 3, KilnFix, amount, "How much, of the most that there may be.", .min = "25%", \
      .def = "100%")
KILN_RECORD(Spray, SPRAY);
KILN_OPTIONAL(OptionalSpray, Spray);

#define AMMO(F, R) \
    F(R, 1, KilnInk, trail, "The colour of a bullet's streak.") \
    F(R, 2, KilnRef, round, "Art at its head, pointing right, and within 20cm of its origin.", \
      .to = "rig", .def = "")
KILN_RECORD(Ammo, AMMO);
KILN_OPTIONAL(OptionalAmmo, Ammo);

#define PREMIUM_PARAMS(F, R) \
    F(R, 1, KilnText, film, \
      "The id of a film that ends its wearer's rounds, or \"builtin:film/NAME\".", .most = 96, \
      .fixed = true, .def = "") \
    F(R, 2, OptionalAmmo, ammo, "How its bullets look. Flames and rockets stay as they are.", \
      .phrase = "bullets that trail {trail}[ behind the rig {round}]") \
    F(R, 3, OptionalSpray, impact, "Where a bullet hits the arena.", .phrase = "{kind}") \
    F(R, 4, OptionalSpray, sparks, "Where the weapon hits someone.", .phrase = "{kind}") \
    F(R, 5, OptionalSpray, burst, "Where it knocks someone out.", .phrase = "{kind}") \
    F(R, 6, KilnRef, icon, "What stands for it in the kill feed. It is made to fit.", .to = "rig", \
      .def = "")
KILN_RECORD(PremiumParams, PREMIUM_PARAMS);

static void check_shapes(KilnCheck *check, const KilnRef *rig, uint32_t most) {
    if (rig->node && rig->node->shapes > most) {
        kiln_check_report(
            check, (KilnProblem){
                       KILN_PLACE(*rig), "too-costly",
                       kiln_arena_print(check->arena, "it takes %u shapes, which is %u over its %u",
                                        (unsigned)rig->node->shapes,
                                        (unsigned)(rig->node->shapes - most), (unsigned)most),
                       "It is seen very small, so drop its details and outlines."});
    }
}

static void premium_check(KilnCheck *check, const void *params) {
    const PremiumParams *premium = params;
    const char *builtin = kiln_text_after(premium->film, "builtin:film/");
    const char *name = builtin ? builtin : premium->film;
    if (name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789.-_")] || (builtin && !*name)) {
        kiln_check_report(
            check,
            (KilnProblem){
                KILN_PLACE(premium->film), "bad-id", "film must be the id of a film's document",
                "Write its \"id\", such as \"eng.film.cold-snap\", and not its file or its name."});
    }
    check_shapes(check, &premium->icon, MOST_ICON_SHAPES);
    if (premium->ammo.given) {
        check_shapes(check, &premium->ammo.value.round, MOST_ROUND_SHAPES);
    }
}

static void premium_plan(KilnTailoring *tailoring, const void *params) {
    tailoring->cosmetic->premium = true;
    tailoring->cosmetic->film = ((const PremiumParams *)params)->film;
}

static void premium_fit(KilnTailoring *tailoring, const void *params) {
    const PremiumParams *premium = params;
    const KilnRef *round = &premium->ammo.value.round;
    kiln_fit_slots(tailoring, KILN_KIND(KILN_WEAR_WEAPON), (KilnPlace){0}, "a cos.premium");
    if (premium->ammo.given && round->node) {
        kiln_fit_within(
            tailoring, kiln_fit_bounds(tailoring, round->node),
            (KilnRect){{-LARGEST_ROUND, -LARGEST_ROUND}, {LARGEST_ROUND, LARGEST_ROUND}},
            KILN_PLACE(*round), "the bullet");
    }
}

static bool draw_spray(KilnCanvas *canvas, const OptionalSpray *given,
                       const KilnFlourish *flourish) {
    const Spray *spray = &given->value;
    if (given->given) {
        KilnSprayStyle style = {spray->kind, .color_count = spray->colors.count,
                                .amount = kiln_float(spray->amount)};
        for (uint32_t i = 0; i < spray->colors.count; i++) {
            style.colors[i] = spray->colors.items[i].color;
        }
        kiln_art_flourish_spray(canvas, &style, flourish);
    }
    return given->given;
}

static bool premium_flourish(KilnCanvas *canvas, const void *params, const KilnFlourish *flourish) {
    const PremiumParams *premium = params;
    const Ammo *ammo = &premium->ammo.value;
    switch (flourish->kind) {
    case KILN_FLOURISH_ROUND:
        if (premium->ammo.given) {
            kiln_art_themed_round(canvas->list, ammo->round.node ? ammo->round.node->picture : NULL,
                                  ammo->trail.color, flourish);
        }
        return premium->ammo.given;
    case KILN_FLOURISH_ICON:
        if (premium->icon.node) {
            kiln_art_feed_icon(canvas->list, premium->icon.node->picture, flourish);
        }
        return premium->icon.node != NULL;
    default:
        return draw_spray(canvas,
                          flourish->kind == KILN_FLOURISH_IMPACT   ? &premium->impact
                          : flourish->kind == KILN_FLOURISH_SPARKS ? &premium->sparks
                                                                   : &premium->burst,
                          flourish);
    }
}

const KilnBlock kiln_cos_premium = {
    .name = "cos.premium",
    .id = 3,
    .summary =
        "What a weapon skin carries: a film, ammo, hit sparks, a death burst and a feed icon.",
    .known_as = "premium skin, tracer, bullet, kill effect, kill feed, finisher",
    .details =
        "Each takes the place of the game's own, and what is left out stays as it is. Its ammo and "
        "sparks show in films too. The film "
        "is named and not included, so it is published, and can be pulled, on its own. While "
        "a match does not have it, or where it does not fit, the skin keeps its look and the "
        "game's usual films play. A bullet's streak keeps its size, a dark edge and a bright "
        "core, so that no colour hides it.",
    COSMETIC_BLOCK,
    .params = &PremiumParams_type,
    .most = 1,
    .cost_rule =
        "A round may have 8 shapes and an icon 32. An impact has up to 4 particles, sparks 8 "
        "and a burst 16, each with a flash of up to 3 shapes, in place of the game's own.",
    .tier_rule = "Low has half as many particles.",
    .sentence = "makes it premium[. It carries the film {film}][. It fires {ammo}]"
                "[. A miss throws {impact}][. A hit throws {sparks}]"
                "[. A knock-out bursts into {burst}][. Its feed icon is the rig {icon}]",
    .check = premium_check,
    WEAR_HOOKS(.plan = premium_plan, .fit = premium_fit, .flourish = premium_flourish),
};
