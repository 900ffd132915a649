// What stages plan with.
#include "document/patch.h"
#include "document/signals.h"
#include "gate/frame/frame.h"
#include "gate/reach.h"

#include <string.h>

enum { AFTERMATH = KILN_TICK_RATE / 2 };

typedef struct Variants {
    KilnArena *arena;
    KilnVariant *items;
    size_t count;
} Variants;

bool gate_is_playable(const Gate *gate, const KilnDocument *document) {
    (void)gate;
    return document->kind->playable;
}

bool gate_is_rehearsed(const Gate *gate, const KilnDocument *document) {
    return kiln_document_film(document) && !rehearsal_lacks(gate->game) && gate->arenas.count > 0;
}

bool gate_is_shown(const Gate *gate, const KilnDocument *document) {
    return gate_is_playable(gate, document) || gate_is_rehearsed(gate, document);
}

bool gate_is_worn(const Gate *gate, const KilnDocument *document) {
    return kiln_document_cosmetic(document) && !fitting_lacks(gate->game) && gate->arenas.count > 0;
}

KilnTicks gate_span(const GateWork *work, KilnTicks fast, KilnTicks full) {
    return gate_film(work) ? gate_film(work)->length + AFTERMATH : work->gate->fast ? fast : full;
}

GateRun gate_usual_run(GateWork *work, uint32_t players) {
    GateRun run = {KILN_USUAL_VARIANT, {players, .seed = work->gate->seed}, .rounds = 1};
    const Arena *home = subject_home(work);
    if (home) {
        run.match.players = gate_film(work) ? KILN_ROLE_COUNT : players;
        run.arena = home->name;
    }
    const KilnScene *scene = work->document->kind->playable ? gate_scene(work, run.variant) : NULL;
    if (scene && players > 0) {
        run.match.players = (uint32_t)kiln_clamp((int32_t)players, scene->frame.min_players,
                                                 scene->frame.max_players);
    }
    return run;
}

void *gate_plan(GateWork *work, GateRun run, uint32_t task) {
    GateJob *job = work->job;
    job->items = kiln_arena_grow(&job->arena, job->items, job->count, sizeof *job->items);
    job->items[job->count++] =
        (GateItem){run, task, kiln_arena_alloc(&job->arena, 1, job->stage->result_size)};
    return job->items[job->count - 1].result;
}

static void add(Variants *variants, KilnVariant variant) {
    variants->items =
        kiln_arena_grow(variants->arena, variants->items, variants->count, sizeof variant);
    variants->items[variants->count++] = variant;
}

static bool has_name(const Variants *variants, const char *season, const char *language) {
    for (const KilnVariant *next = variants->items; next < variants->items + variants->count;
         next++) {
        const char *name = season ? next->season : next->language;
        if (name && strcmp(name, season ? season : language) == 0) {
            return true;
        }
    }
    return false;
}

static void add_named(Variants *variants, const KilnNode *node) {
    KilnVariant variant = KILN_USUAL_VARIANT;
    for (uint32_t i = 0; node->block->edition && node->block->edition(node, i, &variant); i++) {
        if (!has_name(variants, variant.season, variant.language)) {
            add(variants, variant);
        }
    }
}

bool gate_reads(const GateWork *work, uint32_t slot) {
    for (uint32_t i = 0; i < work->document->link_count; i++) {
        if (work->document->links[i].slot == slot) {
            return true;
        }
    }
    return false;
}

// Every map can tell gore and tier, as the game and its blocks draw by them.
GateVariants gate_variants(GateWork *work) {
    const KilnVariant usual = KILN_USUAL_VARIANT;
    Variants variants = {work->arena};
    add(&variants, usual);
    if (work->document->mirrorable && !gate_cosmetic(work)) {
        add(&variants, (KilnVariant){usual.gore, usual.tier, .mirror = true});
    }
    for (KilnGore gore = 0; gore < KilnGore_type.count; gore++) {
        if (gore != usual.gore) {
            add(&variants, (KilnVariant){gore, usual.tier});
        }
    }
    for (KilnTier tier = 0; tier < KilnTier_type.count; tier++) {
        if (tier != usual.tier) {
            add(&variants, (KilnVariant){usual.gore, tier});
        }
    }
    bool by_platform = gate_reads(work, KILN_SLOT_PLATFORM);
    for (KilnPlatform platform = 0; by_platform && platform < KilnPlatform_type.count; platform++) {
        if (platform != usual.platform) {
            add(&variants, (KilnVariant){usual.gore, usual.tier, platform});
        }
    }
    Reach reach = reach_from(work->document, work->arena);
    for (size_t i = 0; i < reach.count; i++) {
        add_named(&variants, reach.nodes[i]);
    }
    return (GateVariants){variants.items, variants.count};
}
