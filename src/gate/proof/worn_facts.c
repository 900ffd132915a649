// Compares what two cosmetics come to once their blocks have had their say.
#include "gate/proof/worn.h"
#include "kiln/wear.h"

#include <string.h>

enum { FACT_COUNT = 14 };

typedef struct Listing {
    struct {
        const char *name, *value;
    } facts[FACT_COUNT];
} Listing;

static const char *list_weapons(const Duet *duet, const KilnCosmetic *cosmetic) {
    const KilnEngine *engine = duet->sides[DOCUMENT].scene->engine;
    const char *list = "";
    for (uint32_t i = 0; kiln_engine_weapon(engine, i); i++) {
        const KilnNode *weapon = kiln_engine_weapon(engine, i);
        if (kiln_cosmetic_skins(cosmetic, weapon)) {
            list = kiln_arena_print(duet->arena, "%s%s%s", list, *list ? ", " : "", weapon->id);
        }
    }
    return list;
}

static Listing listing_of(const Duet *duet, const KilnCosmetic *cosmetic) {
    KilnColor showcase = cosmetic->showcase;
    return (Listing){{
        {"slot", KilnWearSlot_choices[cosmetic->slot].name},
        {"weapons", list_weapons(duet, cosmetic)},
        {"rarity", KilnRarity_choices[cosmetic->rarity].name},
        {"source", KilnOffering_choices[cosmetic->source].name},
        {"description", cosmetic->description},
        {"set", cosmetic->set},
        {"variantOf", cosmetic->variant_of},
        {"showcase", kiln_arena_print(duet->arena, "#%02x%02x%02x%02x", showcase.r, showcase.g,
                                      showcase.b, showcase.a)},
        {"hidden", cosmetic->hidden ? "true" : "false"},
        {"premium", cosmetic->premium ? "true" : "false"},
        {"film", cosmetic->film},
        {"rule.mode", KilnFilmMode_choices[cosmetic->rule.mode].name},
        {"rule.particles", kiln_arena_print(duet->arena, "%d", (int)cosmetic->rule.particles)},
        {"rule.gore", KilnGore_choices[cosmetic->rule.gore].name},
    }};
}

// The block whose `plan` would make that fact of the built-in's what the document has.
static const KilnNode *find_planner(const Duet *duet, size_t fact, const char *value) {
    const KilnScene *scene = duet->sides[DOCUMENT].scene;
    const KilnDocument *document = scene->document;
    for (const KilnNode *node = document->nodes; node < document->nodes + document->node_count;
         node++) {
        if (node->block->wear && node->block->wear->plan) {
            KilnCosmetic trial = *cosmetic_of(duet, BUILTIN);
            KilnCheck check = {duet->arena, node};
            node->block->wear->plan(&(KilnTailoring){&check, scene->engine, duet->arena, &trial},
                                    node->params);
            if (strcmp(listing_of(duet, &trial).facts[fact].value, value) == 0) {
                return node;
            }
        }
    }
    return NULL;
}

bool listings_differ(Duet *duet) {
    const Listing listings[SIDES] = {listing_of(duet, cosmetic_of(duet, DOCUMENT)),
                                     listing_of(duet, cosmetic_of(duet, BUILTIN))};
    for (size_t i = 0; i < FACT_COUNT; i++) {
        const char *own = listings[DOCUMENT].facts[i].value;
        const char *other = listings[BUILTIN].facts[i].value;
        if (strcmp(own, other) != 0) {
            return duet_differ(duet, (Mismatch){"plan",
                                                listings[DOCUMENT].facts[i].name,
                                                {kiln_arena_print(duet->arena, "\"%s\"", own),
                                                 kiln_arena_print(duet->arena, "\"%s\"", other)},
                                                find_planner(duet, i, own)});
        }
    }
    return false;
}
