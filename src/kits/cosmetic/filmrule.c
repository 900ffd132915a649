// How an item shows in films.
#include "kits/cosmetic/cosmetic.h"

enum {
    SHOWN =
        KILN_KIND(KILN_FILM_SHOWS) | KILN_KIND(KILN_FILM_KNOCKS_OFF) | KILN_KIND(KILN_FILM_STILLS),
};

#define RULE_PARAMS(F, R) \
    F(R, 1, KilnFilmMode, mode, "How it shows.", .def = "show") \
    F(R, 2, KilnInt, particles, "The most that each of its emitters keeps alive.", .min = "0", \
      .max = "24", .def = "24", .only = SHOWN & ~KILN_KIND(KILN_FILM_STILLS)) \
    F(R, 3, KilnGore, gore, "The highest level at which films show it.", .def = "extreme", \
      .only = SHOWN)
KILN_RECORD(RuleParams, RULE_PARAMS);

static void rule_plan(KilnTailoring *tailoring, const void *params) {
    const RuleParams *rule = params;
    tailoring->cosmetic->rule = (KilnFilmRule){rule->mode, rule->particles, rule->gore};
}

static void rule_fit(KilnTailoring *tailoring, const void *params) {
    const RuleParams *rule = params;
    if (rule->mode == KILN_FILM_KNOCKS_OFF) {
        kiln_fit_slots(tailoring,
                       KILN_KIND(KILN_WEAR_HAT) | KILN_KIND(KILN_WEAR_FACE) |
                           KILN_KIND(KILN_WEAR_HAIR),
                       KILN_PLACE(rule->mode), "anything to knock off");
    }
}

const KilnBlock kiln_cos_filmrule = {
    .name = "cos.filmrule",
    .id = 4,
    .summary = "How an item shows in films: as usual, knocked off, stilled, or not at all.",
    .known_as = "hat off, knock off, hide in kill film",
    .details =
        "With none, it shows as it does in a fight. What is knocked off leaves at the first "
        "cue that wounds its wearer's head or neck, or at their first fall, and lies on the "
        "floor for as long as their body does. What is still on a head goes with it if that is "
        "cut off.",
    COSMETIC_BLOCK,
    .params = &RuleParams_type,
    .most = 1,
    .gore_rule = "Above `gore`, films leave the item out.",
    .sentence = "[mode=show:shows it in films][mode=knock-off:lets films knock it off]"
                "[mode=still:shows only its art in films][mode=hide:keeps it out of films]"
                "[gore=low,medium:, and leaves it out of those above {gore} gore]",
    WEAR_HOOKS(.plan = rule_plan, .fit = rule_fit),
};
