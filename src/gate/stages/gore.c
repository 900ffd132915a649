// The gore stage: blood never shows at low, nor cuts below extreme, and the match is the same at
// every level.
#include "document/gore.h"
#include "document/patch.h"
#include "document/signals.h"
#include "document/value.h"
#include "gate/census.h"
#include "gate/film/ladder.h"
#include "gate/play.h"
#include "gate/worn/worn.h"

#include <string.h>

enum {
    FIGHTERS = 4,
    FAST_TICKS = 10 * KILN_TICK_RATE,
    FULL_TICKS = 90 * KILN_TICK_RATE,
    FRAME_INTERVAL = 6,
};

// Items come in threes that differ only in their gore, from low.
typedef struct Result {
    const uint64_t *hashes; // After each tick.
    const bool *seen;       // For each node: it was drawn while it was marked.
} Result;

typedef struct Watch {
    GateWork *work;
    const GateRun *run;
    const KilnDocument *document;
    Census census;
    uint32_t *marks; // For each node.
    bool *seen;
    bool *reported; // By source.
    bool maimed;
} Watch;

static bool has_marks(GateWork *work, KilnVariant variant) {
    bool marked = false;
    for (variant.gore = 0; variant.gore < KILN_GORE_EXTREME; variant.gore++) {
        const KilnDocument *document = gate_document(work, variant);
        for (uint32_t i = 0; document && i < document->node_count; i++) {
            marked |= (kiln_node_gore(&document->nodes[i]) & kiln_gore_forbids(variant.gore)) != 0;
        }
    }
    return marked;
}

static const char *lacks(const Gate *gate) {
    const KilnGame *game = gate->game;
    return !game->draw ? "drawing" : !game->bot ? "bots" : !game->hash ? "hash" : NULL;
}

static KilnTicks length_of(const GateWork *work) {
    return gate_span(work, FAST_TICKS, FULL_TICKS);
}

static uint32_t bots_of(const GateRun *run) {
    return run->match.humans || run->arena ? 0 : run->match.players;
}

static void plan_ladder(GateWork *work, GateRun run) {
    run.match.drawn = true;
    for (run.variant.gore = 0; run.variant.gore < KilnGore_type.count; run.variant.gore++) {
        gate_plan(work, run, 0);
    }
}

// An empty round never ends, nor does one whose players stand still, so they come to what a fight
// is over too soon for.
static void plan(GateWork *work) {
    GateRun run = gate_usual_run(work, FIGHTERS);
    GateVariants variants = gate_variants(work);
    for (size_t i = 0; i < variants.count; i++) {
        run.variant = variants.items[i];
        if (run.variant.gore != KILN_USUAL_VARIANT.gore) {
            continue;
        }
        bool marked = has_marks(work, run.variant);
        if (i == 0 || marked || gate_film(work) || !work->gate->fast) {
            plan_ladder(work, run);
        }
        GateRun other = run;
        other.match.rules.no_formulas = true;
        if (marked || (gate_film(work) && i == 0)) {
            plan_ladder(work, other);
        }
        if (marked && !gate_film(work)) {
            plan_ladder(work, (GateRun){run.variant, {.seed = run.match.seed}, 1});
            other = run;
            other.match.humans = (1U << run.match.players) - 1;
            plan_ladder(work, other);
        }
    }
}

static const char *hint_for(uint32_t marks) {
    return marks & KILN_KIND(KILN_CONTENT_CUTS) ? "Show it only while \"game.gore == extreme\", in "
                                                  "a formula's \"else\" too, or give "
                                                  "the lower levels other art in \"variants\"."
                                                : "Show it only while \"game.gore != low\", in a "
                                                  "formula's \"else\" too, or give low "
                                                  "gore other art in \"variants\".";
}

static const char *name_of(uint32_t marks) {
    return marks & KILN_KIND(KILN_CONTENT_CUTS) ? "cuts" : "blood";
}

static void judge_frame(Watch *watch, KilnTicks tick) {
    KilnArena *arena = watch->work->arena;
    KilnGore gore = watch->run->variant.gore;
    for (uint32_t source = 0; source < watch->census.source_count; source++) {
        const KilnNode *node = source ? &watch->document->nodes[source - 1] : NULL;
        uint32_t shown = node && watch->census.shapes[source] ? watch->marks[node->index] : 0;
        if (shown) {
            watch->seen[node->index] = true;
        }
        shown &= kiln_gore_forbids(gore);
        if (watch->reported[source] || (!shown && !watch->census.stained[source])) {
            continue;
        }
        watch->reported[source] = true;
        GateFinding finding = {.node = node,
                               .run = watch->run,
                               .tick = tick,
                               .arguments = watch->run->match.humans ? "--idle" : NULL};
        if (shown) {
            finding.code = "gore-shown";
            finding.message = kiln_arena_print(arena, "%s shows %s at %s gore", node->id,
                                               name_of(shown), KilnGore_choices[gore].name);
            finding.hint = hint_for(shown);
        } else {
            finding.code = "blood-colour";
            finding.message = kiln_arena_print(arena, "%s draws in the colour of blood at low gore",
                                               node ? node->id : "the game");
            finding.hint = kiln_arena_print(
                arena,
                "If it is blood, mark it with \"depicts\"%s. If it is not, give it another red.",
                watch->run->arena ? "" : " and hide it at low gore");
        }
        gate_find(watch->work, finding);
    }
}

static Watch start_watch(GateWork *work, const GateRun *run) {
    const KilnDocument *document = gate_document(work, run->variant);
    const KilnDocument *profile = kiln_engine_profile(work->gate->engine);
    const KilnRatingParams *rating =
        profile ? kiln_document_single(profile, &kiln_profile_rating) : NULL;
    bool bloodless = rating && run->variant.gore == KILN_GORE_LOW;
    Watch watch = {work,
                   run,
                   document,
                   .marks = KILN_NEW(work->arena, uint32_t, document->node_count),
                   .seen = KILN_NEW(work->arena, bool, document->node_count),
                   .reported = KILN_NEW(work->arena, bool, document->node_count + 1)};
    watch.census.sought = bloodless ? rating->blood : (KilnColors){0};
    for (uint32_t i = 0; i < document->node_count; i++) {
        watch.marks[i] = kiln_node_gore(&document->nodes[i]);
    }
    return watch;
}

static void run(GateWork *work, const GateItem *item) {
    const KilnGame *game = work->gate->game;
    KilnMatch *match = gate_match(work, &item->run);
    if (!match) {
        return;
    }
    KilnArena scratch = tool_arena();
    Watch watch = start_watch(work, &item->run);
    bool watching = watch.census.sought.count > 0 || has_marks(work, item->run.variant);
    if (watching) {
        watch.census = census_create(watch.document, watch.census.sought, &scratch);
    }
    uint64_t *hashes = KILN_NEW(work->arena, uint64_t, (size_t)length_of(work));
    for (KilnTicks tick = 0; tick < length_of(work); tick++) {
        if (gate_film(work) && !watch.maimed) {
            watch.maimed = ladder_check_limbs(work, &item->run, match, tick);
        }
        if (watching && (gate_film(work) || tick % FRAME_INTERVAL == 0)) {
            census_take(&watch.census, game, match);
            judge_frame(&watch, tick);
        }
        play_tick(game, match, bots_of(&item->run));
        hashes[tick] = game->hash(match);
    }
    *(Result *)item->result = (Result){hashes, watch.seen};
    kiln_arena_release(&scratch);
    game->match_end(match);
}

static bool repeats(GateWork *work, const GateItem *item) {
    const KilnGame *game = work->gate->game;
    const uint64_t *hashes = ((const Result *)item->result)->hashes;
    KilnMatch *match = gate_match(work, &item->run);
    if (!match) {
        return false;
    }
    bool same = true;
    for (KilnTicks tick = 0; tick < length_of(work) && same; tick++) {
        play_tick(game, match, bots_of(&item->run));
        same = game->hash(match) == hashes[tick];
    }
    game->match_end(match);
    return same;
}

// A match that differs even from itself is for the determinism stage, which can name the block.
static void compare_hashes(GateWork *work, const GateItem *low, const GateItem *other) {
    const uint64_t *expected = ((const Result *)low->result)->hashes;
    const uint64_t *found = ((const Result *)other->result)->hashes;
    for (KilnTicks tick = 0; tick < length_of(work); tick++) {
        if (found[tick] != expected[tick]) {
            if (!repeats(work, low) || !repeats(work, other)) {
                return;
            }
            const char *message =
                kiln_arena_print(work->arena, "the match at %s gore parts from the one at low",
                                 KilnGore_choices[other->run.variant.gore].name);
            gate_find(work, (GateFinding){"gore-changes-match", message,
                                          "A block or the game reads the gore level as it "
                                          "simulates. Only drawing and sound may.",
                                          .run = &other->run, .tick = tick + 1});
            return;
        }
    }
}

static void note_gore(void *found, const KilnField *field, const KilnType *type, void *value) {
    (void)field;
    (void)value;
    *(bool *)found |= type->kind == KILN_TYPE_ENUM && strcmp(type->name, KilnGore_type.name) == 0;
}

// For each node, whether the gore level bears on it. A patch guards only its own level.
static const bool *find_guarded(const KilnDocument *document, KilnGore gore, KilnArena *arena) {
    bool *guarded = KILN_NEW(arena, bool, document->node_count);
    for (uint32_t i = 0; i < document->node_count; i++) {
        const KilnNode *node = &document->nodes[i];
        kiln_record_walk(node->block->params, node->params, note_gore, &guarded[i]);
    }
    for (uint32_t i = 0; i < document->patch_count; i++) {
        const KilnPatch *patch = &document->patches[i];
        guarded[patch->node->index] |= patch->axis == KILN_BY_GORE && patch->level == gore;
    }
    for (bool spread = true; spread;) {
        spread = false;
        for (uint32_t i = 0; i < document->link_count; i++) {
            const KilnLink *link = &document->links[i];
            bool fed = link->from ? link->from->document == document && guarded[link->from->index]
                                  : link->slot == KILN_SLOT_GORE;
            spread |= fed && !guarded[link->to->index];
            guarded[link->to->index] |= fed;
        }
    }
    return guarded;
}

// Play cannot vouch for what it never brought into view, so that is judged by its wiring.
static void check_unseen(GateWork *work, KilnVariant variant, const bool *seen) {
    const KilnDocument *document = gate_document(work, variant);
    const bool *guarded = find_guarded(document, variant.gore, work->arena);
    for (uint32_t i = 0; i < document->node_count; i++) {
        const KilnNode *node = &document->nodes[i];
        const KilnBlock *block = node->block;
        uint32_t marks = kiln_node_gore(node) & kiln_gore_forbids(variant.gore);
        if (seen[i] || !marks || (block->passive && block->passive(node->params))) {
            continue;
        }
        GateFinding finding = {.warning = guarded[i], .node = node};
        if (guarded[i]) {
            finding.code = "gore-untested";
            finding.message = kiln_arena_print(
                work->arena, "%s did not show its %s at any level in these runs, so it is untested",
                node->id, name_of(marks));
            finding.hint =
                "Bring it on with a tape, and look at it with `kiln preview --gore` at each level.";
        } else {
            finding.code = "gore-unguarded";
            finding.message =
                kiln_arena_print(work->arena, "%s has %s, and nothing hides it at %s gore",
                                 node->id, name_of(marks), KilnGore_choices[variant.gore].name);
            finding.hint = hint_for(marks);
        }
        gate_find(work, finding);
    }
}

static void conclude(GateWork *work, const GateItem *items, size_t count) {
    bool *seen = KILN_NEW(work->arena, bool, work->document->node_count);
    for (size_t i = 0; i < count; i++) {
        compare_hashes(work, &items[i - items[i].run.variant.gore], &items[i]);
        for (uint32_t node = 0; node < work->document->node_count; node++) {
            seen[node] |= ((const Result *)items[i].result)->seen[node];
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (gate_film(work)) {
            ladder_check_inks(work, items[i].run.variant);
        } else {
            check_unseen(work, items[i].run.variant, seen);
        }
    }
    gate_metric(work, "runs", json_integer((json_int_t)count));
}

const GateStage gate_gore = {"gore", gate_is_shown,  lacks,    plan,
                             run,    sizeof(Result), conclude, .worn = &worn_gore};
