#include "author/explain/cosmetic.h"

#include "author/explain/words.h"

#include <string.h>

static const char *kind_words(const KilnCosmetic *cosmetic, KilnArena *arena) {
    if (cosmetic->slot != KILN_WEAR_WEAPON) {
        return kiln_arena_print(arena, "item for the %s slot",
                                KilnWearSlot_choices[cosmetic->slot].name);
    }
    Phrases weapons = {0};
    for (uint32_t i = 0; i < cosmetic->weapons.count; i++) {
        phrases_add(arena, &weapons, cosmetic->weapons.items[i].node->id);
    }
    return kiln_arena_print(arena, "%sskin for %s%s", cosmetic->premium ? "premium " : "",
                            weapons.count > 0 ? "the " : "every weapon",
                            weapons.count > 0 ? phrases_join(arena, weapons, "and") : "");
}

const char *explain_cosmetic_summary(const KilnCosmetic *cosmetic, const char *title,
                                     KilnArena *arena) {
    static const char *const occasions[KILN_WEAR_SLOT_COUNT] = {
        [KILN_WEAR_WIN_DANCE] = " It shows only while its wearer celebrates a win.",
        [KILN_WEAR_EMOTE] = " It shows only during an emote.",
        [KILN_WEAR_POSE] = " It shows only in a portrait.",
    };
    const char *rarity = KilnRarity_choices[cosmetic->rarity].name;
    const char *film =
        *cosmetic->film ? kiln_arena_print(arena, " It carries the film %s.", cosmetic->film) : "";
    return kiln_arena_print(arena, "%s is %s %s %s. %s%s%s It changes nothing in play.", title,
                            strchr("aeiou", *rarity) ? "an" : "a", rarity,
                            kind_words(cosmetic, arena), KilnOffering_choices[cosmetic->source].doc,
                            occasions[cosmetic->slot] ? occasions[cosmetic->slot] : "", film);
}
