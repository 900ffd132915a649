// What a cosmetic is to a shop, and what its other blocks may know of its wearer.
#include "kiln/profile.h"
#include "kits/cosmetic/cosmetic.h"

#define ITEM_PARAMS(F, R) \
    F(R, 1, KilnWearSlot, slot, "Where it is worn. A player has one item in each.") \
    F(R, 2, KilnRefs, weapons, "Those that it is a skin for. All of them if left out.", \
      .to = "weapon", .lone = true, .most = KILN_MAX_WEAPONS, .only = KILN_KIND(KILN_WEAR_WEAPON)) \
    F(R, 3, KilnRarity, rarity, "How a shop grades it.", .def = "common") \
    F(R, 4, KilnOffering, source, "How a player comes by it.", .def = "shop") \
    F(R, 5, KilnText, description, "What a shop says of it, under the document's name.", \
      .most = 160, .translated = true, .def = "") \
    F(R, 6, KilnInk, showcase, "The colour that a shop shows it against.", .def = "#3b3763") \
    F(R, 7, KilnOptionalName, set, "A name that it shares with the items that go with it.") \
    F(R, 8, KilnBool, hidden, "A shop does not offer it, though those who own it can wear it.", \
      .def = "false") \
    F(R, 9, KilnText, variantOf, "The id of an item that a shop shows it along with.", .most = 96, \
      .def = "")
KILN_RECORD(ItemParams, ITEM_PARAMS);

#define ITEM_STATE(F, R) \
    F(R, 1, KilnInt, health, "Its wearer's, from 0 to 100.", .signal = true, \
      .phrase = "its wearer's health is {value}") \
    F(R, 2, KilnInt, speed, "Its wearer's, in hundredths of a full run.", .signal = true, \
      .phrase = "its wearer's speed is {value}") \
    F(R, 3, KilnBool, airborne, "Its wearer is off the ground.", .signal = true, \
      .phrase = "its wearer is in the air") \
    F(R, 4, KilnBool, armed, "Its wearer holds a weapon.", .signal = true, \
      .phrase = "its wearer is armed") \
    F(R, 5, KilnTicks, still, "How long its wearer has stood still.", .signal = true, \
      .phrase = "its wearer has stood still for {value}")
KILN_RECORD(ItemState, ITEM_STATE);

enum { FULL_HEALTH = 100 };

static void item_plan(KilnTailoring *tailoring, const void *params) {
    const ItemParams *item = params;
    KilnCosmetic *cosmetic = tailoring->cosmetic;
    cosmetic->slot = item->slot;
    cosmetic->weapons = item->weapons;
    cosmetic->rarity = item->rarity;
    cosmetic->source = item->source;
    cosmetic->description = item->description;
    cosmetic->showcase = item->showcase.color;
    cosmetic->set = item->set.given ? item->set.value : "";
    cosmetic->hidden = item->hidden;
    cosmetic->variant_of = item->variantOf;
}

// A portrait is drawn without a step.
static void item_start(KilnStep *step, const void *params, void *state) {
    (void)step;
    (void)params;
    ((ItemState *)state)->health = FULL_HEALTH;
}

static void item_step(KilnStep *step, const void *params, void *state) {
    (void)params;
    const KilnConduct *now = kiln_step_conduct(step);
    const KilnPlayerFigures *player =
        kiln_document_single(kiln_engine_profile(step->scene->engine), &kiln_profile_player);
    if (now) {
        *(ItemState *)state = (ItemState){
            now->health, (int32_t)(100 * step->wearer->speed / kiln_float(player->run) + 0.5F),
            now->airborne, now->actor.weapon != NULL, step->wearer->still};
    }
}

const KilnBlock kiln_cos_item = {
    .name = "cos.item",
    .id = 1,
    .summary = "A cosmetic's slot, what a shop says of it, and signals about its wearer.",
    .known_as = "skin, cosmetic, slot, rarity, shop listing, wearer",
    .details =
        "Every cosmetic has one. Its signals are all that wires and formulas may know of the "
        "match: they can read no signal of the game but time, tier, gore and platform, so "
        "nothing that is worn can tell anyone about another player. What players see it "
        "called is the document's `name`.",
    COSMETIC_BLOCK,
    .params = &ItemParams_type,
    .state = &ItemState_type,
    .most = 1,
    .presence = KILN_REQUIRED_BLOCK,
    .instant = true,
    .sentence = "puts it in the {slot} slot[, on the {weapons}], graded {rarity}"
                "[, in the set {set}][, as a variant of {variantOf}]"
                "[, and hides it from shops{hidden}]",
    .start = item_start,
    .step = item_step,
    WEAR_HOOKS(.plan = item_plan),
};
