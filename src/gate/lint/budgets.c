// Warns of limits that a document has nearly used up.
#include "base/text.h"
#include "document/bounds.h"
#include "gate/lint/lint.h"
#include "kiln/cinema.h"
#include "runtime/world.h"

enum {
    METERED_TICKS = 30 * KILN_TICK_RATE,
    METER_INTERVAL = KILN_TICK_RATE / 4,
};

static bool is_tight(uint32_t used, uint32_t most) {
    return (uint64_t)used * 100 > (uint64_t)most * SAFE_PERCENT;
}

static KilnProblem tight_problem(KilnArena *arena, const char *subject, uint32_t used,
                                 uint32_t most, const char *things, const char *hint) {
    const char *message = kiln_arena_print(
        arena, "%s uses %s of %s %s, which is %s", subject, kiln_count_print(arena, used),
        kiln_count_print(arena, most), things, used > most ? "too many" : "over 80%");
    return (KilnProblem){.code = "near-limit", .message = message, .hint = hint};
}

// The warning goes to the last node that draws on the quota.
static void lint_quota(Lint *lint, const KilnDocument *document, const KilnNode *last) {
    const KilnQuota *quota = last->block->quota;
    uint32_t used = 0;
    for (const KilnNode *node = document->nodes + document->node_count; node-- > document->nodes;) {
        if (node->block->quota == quota && node > last) {
            return;
        }
        used += node->block->quota == quota ? node->block->cost(node->params).share : 0;
    }
    if (is_tight(used, quota->most)) {
        lint_warn(lint, document, last,
                  tight_problem(lint->arena, "the document", used, quota->most, quota->things,
                                "Remove some, to leave room for changes."));
    }
}

void lint_bounds(Lint *lint, const KilnDocument *document) {
    KilnUsage usage = kiln_document_usage(document);
    for (int i = 0; i < KILN_BOUND_COUNT; i++) {
        const KilnBound *bound = &kiln_bounds[i];
        if (is_tight(usage.used[i], bound->most)) {
            lint_warn(lint, document, NULL,
                      tight_problem(lint->arena, "the document", usage.used[i], bound->most,
                                    bound->things, bound->hint));
        }
    }

    // A cosmetic's quotas are so small that using all of one is ordinary.
    bool rationed = document->kind->playable || document->kind->staged;
    for (uint32_t i = 0; i < document->node_count && rationed; i++) {
        if (document->nodes[i].block->quota) {
            lint_quota(lint, document, &document->nodes[i]);
        }
    }
}

static uint32_t meter_round(const KilnScenery *scenery, KilnWorld *world) {
    uint32_t most = 0;
    for (KilnTicks tick = 0; tick < METERED_TICKS; tick++) {
        kiln_world_step(world, NULL);
        uint32_t wanted = tick % METER_INTERVAL ? 0 : kiln_scenery_meter(scenery, world).wanted;
        most = wanted > most ? wanted : most;
    }
    return most;
}

// It plays in its realm, so any world will do for its arena.
static KilnStatus meter_film(const KilnFilm *film, const KilnWorld *arena, uint32_t *most,
                             KilnError *error) {
    KilnScreening *screening = NULL;
    KilnScenery *scenery = NULL;
    KilnStatus status = kiln_screening_create(film, arena, &screening, error);
    if (status != KILN_OK) {
        return status;
    }
    const KilnWorld *world = kiln_screening_world(screening);
    status = kiln_scenery_create(world->step.scene, 0, &scenery, error);
    for (KilnTicks tick = 0; status == KILN_OK && tick < film->length; tick++) {
        kiln_screening_seek(screening, tick);
        uint32_t wanted = kiln_scenery_meter(scenery, world).wanted;
        *most = wanted > *most ? wanted : *most;
    }
    kiln_scenery_destroy(scenery);
    kiln_screening_destroy(screening);
    return status;
}

// The most shapes that a frame wants in a film, or early in an empty round.
static KilnStatus meter_shapes(const KilnEngine *engine, const KilnDocument *document,
                               uint32_t *most, KilnError *error) {
    const KilnFilm *film = kiln_document_film(document);
    KilnScene *scene = NULL;
    KilnScenery *scenery = NULL;
    KilnWorld *world = NULL;
    KilnStatus status = kiln_scene_create(engine, document, &scene, error);
    if (status == KILN_OK && !film) {
        status = kiln_scenery_create(scene, 0, &scenery, error);
    }
    if (status == KILN_OK) {
        status = kiln_world_create(scene, &(KilnWorldDesc){.shown = true}, &world, error);
    }
    if (status == KILN_OK && film) {
        status = meter_film(film, world, most, error);
    } else if (status == KILN_OK) {
        *most = meter_round(scenery, world);
    }
    kiln_world_destroy(world);
    kiln_scenery_destroy(scenery);
    kiln_scene_destroy(scene);
    return status;
}

const KilnNode *lint_heaviest(const KilnDocument *document, bool lasting) {
    const KilnNode *heaviest = NULL;
    for (uint32_t i = 0; i < document->node_count; i++) {
        const KilnNode *node = &document->nodes[i];
        if ((!lasting || node->block->shedding == KILN_NEVER_SHED) &&
            (!heaviest || node->shapes > heaviest->shapes)) {
            heaviest = node;
        }
    }
    return heaviest;
}

KilnStatus lint_tiers(Lint *lint, const KilnDocument *document, KilnPackDesc pack,
                      KilnError *error) {
    KilnArena *arena = lint->arena;
    KilnStatus status = KILN_OK;
    for (KilnTier tier = KILN_TIER_LOW; tier <= KILN_TIER_HIGH && status == KILN_OK; tier++) {
        KilnPack *varied = NULL;
        uint32_t shapes = 0;
        pack.variant.tier = tier;
        status = kiln_pack_load_with(lint->engine, &pack, &varied, error);
        if (status == KILN_OK) {
            status = meter_shapes(lint->engine, kiln_pack_find(varied, document->header.id),
                                  &shapes, error);
        }
        kiln_pack_destroy(varied);
        if (is_tight(shapes, kiln_tier_budget(tier))) {
            const char *subject =
                kiln_arena_print(arena, "on the %s tier a frame", KilnTier_choices[tier].name);
            lint_warn(lint, document, lint_heaviest(document, false),
                      tight_problem(arena, subject, shapes, kiln_tier_budget(tier), "shapes",
                                    "This block has the most. Simplify it, or give decoration a "
                                    "higher `tier`."));
        }
    }
    return status;
}
