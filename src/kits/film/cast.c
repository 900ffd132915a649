// Which knock-outs a film is for, and how often it is picked.
#include "document/wiring.h"
#include "kiln/profile.h"
#include "kits/film/take/take.h"

#define CAST_PARAMS(F, R) \
    F(R, 1, KilnFilmSlot, slot, "Which films it competes with.", .def = "round-end") \
    F(R, 2, KilnRefs, weapons, "Weapons that it is for.", .to = "weapon", .lone = true, \
      .most = 16) \
    F(R, 3, KilnNames, classes, "Whole classes of weapon that it is for, or \"unarmed\".", \
      .lone = true, .most = 8) \
    F(R, 5, KilnInt, weight, \
      "How likely it is against the others. A mythic takes this many knock-outs in a thousand.", \
      .min = "1", .max = "1000", .def = "100") \
    F(R, 6, KilnRarity, rarity, \
      "Of its weight, a rare film keeps half, an epic 30% and a legendary 10%.", .def = "common")
KILN_RECORD(CastParams, CAST_PARAMS);

void kiln_check_classes(const KilnPlanning *planning, KilnNames classes) {
    const KilnDocument *profile = kiln_engine_profile(planning->engine);
    KilnArena *arena = planning->check->arena;
    for (const KilnName *name = classes.items; name < classes.items + classes.count; name++) {
        KilnOffers offers = {.guess.word = *name, .arena = arena};
        const char *known = KILN_UNARMED;
        kiln_offer(&offers, KILN_UNARMED);
        for (const KilnNode *node = profile->nodes; node < profile->nodes + profile->node_count;
             node++) {
            const KilnItemParams *weapon =
                node->block == &kiln_profile_weapon ? node->params : NULL;
            if (weapon && !kiln_words_contain(known, weapon->type)) {
                known = kiln_arena_print(arena, "%s %s", known, weapon->type);
                kiln_offer(&offers, weapon->type);
            }
        }
        if (!kiln_words_contain(known, *name)) {
            KilnProblem problem = {
                KILN_PLACE(*name), "unknown-value",
                kiln_arena_print(arena, "no weapon is of the class \"%s\"", *name)};
            kiln_offers_explain(&offers, *name, &problem);
            kiln_check_report(planning->check, problem);
        }
    }
}

static void cast_plan(KilnPlanning *planning, const void *params) {
    static const int32_t tenths[] = {10, 5, 3, 1};
    const CastParams *cast = params;
    kiln_check_classes(planning, cast->classes);
    planning->film->casting = (KilnCasting){cast->slot, cast->weapons, cast->classes,
                                            cast->weight * tenths[cast->rarity]};
}

const KilnBlock kiln_film_cast = {
    .name = "film.cast",
    .id = 9,
    .summary = "Which weapons a film is for, and how often it is picked.",
    .known_as = "weapon binding, rotation, rarity, skin film, mythic",
    .details = "With no weapons and no classes, it is for any weapon and for none. At the last "
               "knock-out, each mythic has its chance first. Then comes the film that the killer's "
               "skin carries, and then the round-end films, each drawn by weight until one fits.",
    .determinism = KILN_SIM,
    .kinds = "film",
    .params = &CastParams_type,
    .most = 1,
    .presence = KILN_IMPLIED_BLOCK,
    .sentence = "makes it a {rarity} {slot} film of weight {weight}, for [!weapons,classes:any "
                "weapon][{weapons|or}][?weapons:[?classes: or ]][{classes|or} weapons]",
    FILM_HOOKS(.plan = cast_plan),
};
