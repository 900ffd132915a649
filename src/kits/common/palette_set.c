// A palette whose colours change with the season.
#include "base/text.h"
#include "kits/common/palette.h"

#include <string.h>

#define SEASON(F, R) \
    F(R, 1, KilnName, name, "What the game calls it.") \
    F(R, 2, NamedColors, slots, "The colours that differ.", .fewest = 1, .most = 256)
KILN_RECORD(Season, SEASON);
KILN_TABLE(Seasons, Season);

#define SET_PARAMS(F, R) \
    F(R, 1, NamedColors, slots, "A colour for each name, out of season.", .most = 256) \
    F(R, 2, Seasons, seasons, "For each season's name, the slots that it changes.", .fewest = 1, \
      .most = 16) \
    F(R, 3, KilnRef, base, "A palette that supplies the slots that this one lacks.", \
      .to = "palette", .def = "")
KILN_RECORD(SetParams, SET_PARAMS);

// A slot that only one season had would make a document valid for only part of the year.
static void check_slot(KilnCheck *check, const SetParams *set, const NamedColor *color) {
    KilnGuess guess = {.word = color->name};
    KilnSlot slot;
    for (uint32_t i = 0; kiln_palette_slot(set->slots, set->base.node, i, &slot); i++) {
        if (strcmp(slot.name, color->name) == 0) {
            return;
        }
    }
    for (uint32_t i = 0; kiln_palette_slot(set->slots, set->base.node, i, &slot); i++) {
        kiln_guess_offer(&guess, slot.name);
    }
    kiln_check_report(
        check,
        (KilnProblem){
            KILN_PLACE(color->color), "unknown-slot",
            kiln_arena_print(check->arena, "\"%s\" has no colour out of season", color->name),
            guess.best ? kiln_arena_print(check->arena, "Did you mean \"%s\"?", guess.best)
                       : "Add it to \"slots\", or give the set a base that has it."});
}

static void set_check(KilnCheck *check, const void *params) {
    const SetParams *set = params;
    for (uint32_t season = 0; season < set->seasons.count; season++) {
        NamedColors colors = set->seasons.items[season].slots;
        for (uint32_t i = 0; i < colors.count; i++) {
            check_slot(check, set, &colors.items[i]);
        }
    }
}

static NamedColors colors_in_season(const SetParams *set, const char *season) {
    for (uint32_t i = 0; season && i < set->seasons.count; i++) {
        if (strcmp(set->seasons.items[i].name, season) == 0) {
            return set->seasons.items[i].slots;
        }
    }
    return (NamedColors){0};
}

static bool set_slot(const KilnNode *node, uint32_t index, KilnSlot *slot) {
    const SetParams *set = node->params;
    NamedColors seasonal = colors_in_season(set, node->document->variant.season);
    return kiln_palette_slot(seasonal, NULL, index, slot) ||
           kiln_palette_slot(set->slots, set->base.node, index - seasonal.count, slot);
}

static bool set_edition(const KilnNode *node, uint32_t index, KilnVariant *variant) {
    const Seasons *seasons = &((const SetParams *)node->params)->seasons;
    variant->season = index < seasons->count ? seasons->items[index].name : NULL;
    return variant->season != NULL;
}

const KilnBlock kiln_palette_set = {
    .name = "palette.set",
    .id = 13,
    .summary = "A palette whose colours change with the season.",
    .known_as = "seasonal colors, winter, holiday",
    .details =
        "It goes wherever a palette does. The game names the season as it loads a pack; with "
        "none, or one that is not listed, `slots` and `base` give every colour. See a season "
        "with `kiln preview --season NAME`.",
    .determinism = KILN_LOOK,
    .params = &SetParams_type,
    .noun = "palette",
    .most = 8,
    .cost_rule = "Only its bytes.",
    .sentence = "names colours that change with the season[, over those of {base}]",
    .check = set_check,
    .slot = set_slot,
    .edition = set_edition,
};
