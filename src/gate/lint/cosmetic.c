// The rules for a cosmetic: what would never be seen, or not on every device.
#include "gate/fitting.h"
#include "gate/lint/lint.h"
#include "gate/rows.h"
#include "kiln/wear.h"

#include <string.h>

static bool draws(const KilnNode *node, KilnTier tier) {
    const KilnWearHooks *hooks = node->block->wear;
    const KilnTier *least = node_row(node, "tier", KILN_TYPE_ENUM);
    const KilnWire *show = node_row(node, "show", KILN_TYPE_WIRE);
    return hooks && (hooks->draw || hooks->weapon || hooks->flourish) &&
           (!least || *least <= tier) && !(show && show->slot == 0 && show->inverted);
}

static const KilnNode *first_drawn(const KilnDocument *document, KilnTier tier) {
    for (uint32_t i = 0; i < document->node_count; i++) {
        if (draws(&document->nodes[i], tier)) {
            return &document->nodes[i];
        }
    }
    return NULL;
}

static void lint_blank(Lint *lint, const KilnDocument *document) {
    const KilnNode *best = first_drawn(document, KILN_TIER_HIGH);
    if (!best) {
        lint_warn(lint, document, NULL,
                  (KilnProblem){
                      {0},
                      "draws-nothing",
                      "nothing of this item is ever drawn",
                      "Give it a cos.art, a cos.emitter, a cos.ribbon or a cos.aura that shows."});
    } else if (!first_drawn(document, KILN_TIER_LOW)) {
        lint_warn(lint, document, best,
                  (KilnProblem){{0},
                                "stripped",
                                first_drawn(document, KILN_TIER_MEDIUM)
                                    ? "on the low tier nothing of this item is drawn"
                                    : "on the low and medium tiers nothing of this item is drawn",
                                "Leave `tier` out of its main block, and keep it for decoration."});
    }
}

static void lint_reaction(Lint *lint, const KilnNode *node) {
    const KilnDocument *document = node->document;
    KilnCost cost = node->block->cost ? node->block->cost(node->params) : (KilnCost){0};
    bool heeded = cost.sinks > 0 || cost.voices > 0;
    for (uint32_t i = 0; i < document->link_count; i++) {
        heeded |= document->links[i].from == node;
    }
    if (!heeded) {
        lint_warn(
            lint, document, node,
            (KilnProblem){{0},
                          "unused",
                          kiln_arena_print(lint->arena, "nothing happens when %s reacts", node->id),
                          "Give it a `do` or a `sound`, or wire a `show` to its `live`."});
    }
}

// Who refers to a material.
typedef struct Wearers {
    const KilnNode *material, *node;
    bool drawn, moved;
} Wearers;

static void note_wearer(void *context, const KilnField *field, const KilnType *type, void *value) {
    (void)field;
    Wearers *wearers = context;
    if (type->kind == KILN_TYPE_REF && ((const KilnRef *)value)->node == wearers->material) {
        *(wearers->node->block->wear ? &wearers->drawn : &wearers->moved) = true;
    }
}

// To lint_unused, an animation is a use of its material.
static void lint_material(Lint *lint, const KilnNode *material) {
    const KilnDocument *document = material->document;
    Wearers wearers = {material};
    for (uint32_t i = 0; i < document->node_count; i++) {
        wearers.node = &document->nodes[i];
        kiln_record_walk(wearers.node->block->params, wearers.node->params, note_wearer, &wearers);
    }
    if (wearers.moved && !wearers.drawn) {
        lint_warn(
            lint, document, material,
            (KilnProblem){{0},
                          "unused",
                          kiln_arena_print(lint->arena,
                                           "%s is animated, but nothing is finished with it",
                                           material->id),
                          "Name it in the `material` of a cos.art or a cos.ribbon, or remove it."});
    }
}

KilnStatus lint_weigh_loadout(const KilnEngine *engine, const KilnLoadout *loadout,
                              KilnVariant variant, KilnOutfitMeter *most, KilnError *error) {
    KilnOutfit *outfit = NULL;
    KilnStatus status = kiln_outfit_create(engine, loadout, variant, &outfit, error);
    *most = (KilnOutfitMeter){kiln_outfit_budget(variant.tier)};
    for (KilnOccasion occasion = KILN_FIGHTING; occasion <= KILN_ACTING && outfit; occasion++) {
        uint32_t index = 0;
        for (bool armed = true; armed; index++) {
            const KilnNode *weapon = kiln_engine_weapon(engine, index);
            KilnOutfitMeter meter = kiln_outfit_meter(outfit, occasion, weapon);
            *most = meter.wanted > most->wanted ? meter : *most;
            armed = weapon != NULL;
        }
    }
    kiln_outfit_destroy(outfit);
    return status;
}

static const KilnNode *first_shed(const KilnDocument *document) {
    for (uint32_t i = 0; i < document->node_count; i++) {
        const KilnNode *node = &document->nodes[i];
        if (node->block->wear && node->block->shedding != KILN_NEVER_SHED) {
            return node;
        }
    }
    return NULL;
}

static KilnStatus lint_weight(Lint *lint, const KilnDocument *document, const KilnStageDesc *item,
                              KilnError *error) {
    KilnLoadout loadout = {0};
    KilnVariant variant = item->variant;
    fitting_add(&loadout, item, lint->arena);
    for (variant.tier = KILN_TIER_LOW; variant.tier <= KILN_TIER_HIGH; variant.tier++) {
        KilnOutfitMeter meter;
        KilnStatus status = lint_weigh_loadout(lint->engine, &loadout, variant, &meter, error);
        if (status != KILN_OK) {
            return status;
        }
        if (2 * meter.wanted > meter.budget) {
            const char *message = kiln_arena_print(
                lint->arena,
                "on the %s tier it takes %u shapes, which is over half of a whole outfit's %u",
                KilnTier_choices[variant.tier].name, meter.wanted, meter.budget);
            lint_warn(lint, document, first_shed(document),
                      (KilnProblem){{0},
                                    "stripped",
                                    message,
                                    "Worn with others, it will lose its particles, then its "
                                    "ribbons and then its aura. Use fewer, or "
                                    "give decoration a higher `tier`."});
        }
    }
    return KILN_OK;
}

KilnStatus lint_cosmetic(Lint *lint, const KilnScene *scene, const KilnStageDesc *item,
                         KilnError *error) {
    const KilnDocument *document = scene->document;
    lint_unused(lint, document);
    lint_blank(lint, document);
    for (const KilnNode *node = document->nodes; node < document->nodes + document->node_count;
         node++) {
        if (node_deed(node)) {
            lint_reaction(lint, node);
        } else if (node->block->noun && strcmp(node->block->noun, "material") == 0) {
            lint_material(lint, node);
        }
    }
    KilnStatus status = lint_logic(lint, scene, error);
    return status == KILN_OK ? lint_weight(lint, document, item, error) : status;
}

void lint_carried_film(Lint *lint, const KilnCosmetic *skin, const KilnFilm *film) {
    const KilnDocument *document = skin->document;
    const KilnNode *carrier = document->nodes;
    while (!node_row(carrier, "film", KILN_TYPE_TEXT)) {
        carrier++;
    }
    KilnPlace place = KILN_PLACE(*(const KilnText *)node_row(carrier, "film", KILN_TYPE_TEXT));
    if (!film) {
        lint_warn(lint, document, carrier,
                  (KilnProblem){place, "no-film",
                                kiln_arena_print(lint->arena,
                                                 "there is no film %s here, and none is built in",
                                                 skin->film),
                                "Check its id, and keep it beside the skin. Until a match has it, "
                                "the game's usual films play."});
        return;
    }
    bool shared = false;
    for (uint32_t turn = 0; turn < kiln_film_weapon_count(film, lint->engine); turn++) {
        shared |= kiln_cosmetic_skins(skin, kiln_film_weapon(film, lint->engine, turn));
    }
    if (!shared) {
        lint_warn(
            lint, document, carrier,
            (KilnProblem){place, "miscast",
                          kiln_arena_print(lint->arena,
                                           "%s takes none of the weapons that this is a skin for",
                                           skin->film),
                          "It can never play. Change `weapons` in cos.item, or the film's."});
    }
}
