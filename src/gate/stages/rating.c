// The rating stage: the game allows each content flag that a document declares or its blocks imply.
#include "gate/gate.h"
#include "gate/reach.h"
#include "kiln/profile.h"

enum { FLAG_COUNT = KILN_COUNT(KilnContentFlag_choices) };

typedef struct Uses {
    uint32_t mask;
    const KilnNode *users[FLAG_COUNT]; // The first of the document's blocks that needs each.
} Uses;

static bool applies(const Gate *gate, const KilnDocument *document) {
    (void)gate;
    return !document->kind->profile;
}

static void add_uses(GateWork *work, const KilnDocument *document, Uses *uses) {
    Reach reach = reach_from(document, work->arena);
    for (size_t i = 0; i < reach.count; i++) {
        const KilnNode *node = reach.nodes[i];
        uint32_t mask = node->block->implies ? node->block->implies(node->params) : 0;
        mask |= node->document != document ? kiln_content_mask(node->document->header.content) : 0;
        for (int flag = 0; flag < FLAG_COUNT; flag++) {
            if (mask & ~uses->mask & KILN_KIND(flag)) {
                uses->users[flag] = reach.users[i];
            }
        }
        uses->mask |= mask;
    }
}

// Variants can change what a block implies, and the gore and tier ones overlap.
static Uses find_uses(GateWork *work) {
    Uses uses = {0};
    for (int mirror = 0; mirror <= work->document->mirrorable; mirror++) {
        for (KilnTier tier = 0; tier < KilnTier_type.count; tier++) {
            for (KilnGore gore = 0; gore < KilnGore_type.count; gore++) {
                const KilnDocument *varied =
                    gate_document(work, (KilnVariant){gore, tier, .mirror = mirror});
                if (varied) {
                    add_uses(work, varied, &uses);
                }
            }
        }
    }
    return uses;
}

static const char *list_flags(KilnArena *arena, uint32_t mask) {
    const char *list = "";
    for (int flag = 0; flag < FLAG_COUNT; flag++) {
        if (mask & KILN_KIND(flag)) {
            list = kiln_arena_print(arena, "%s%s\"%s\"", list, *list ? ", " : "",
                                    KilnContentFlag_choices[flag].name);
        }
    }
    return kiln_arena_print(arena, "[%s]", list);
}

static void refuse_flag(GateWork *work, const char *name, const KilnNode *user, uint32_t allowed) {
    KilnArena *arena = work->arena;
    const char *message =
        kiln_arena_print(arena, "%s has the content flag \"%s\", which is over %s's rating",
                         user ? user->id : "the document", name, work->gate->game->name);
    const char *hint = kiln_arena_print(arena, "Take that content out. The rating allows %s.",
                                        list_flags(arena, allowed));
    gate_find(work, (GateFinding){"over-rating", message, hint, .node = user,
                                  .place = KILN_PLACE(work->document->header.content)});
}

static void run(GateWork *work, const GateItem *item) {
    (void)item;
    const KilnDocument *profile = kiln_engine_profile(work->gate->engine);
    const KilnRatingParams *rating =
        profile ? kiln_document_single(profile, &kiln_profile_rating) : NULL;
    uint32_t allowed = rating ? kiln_content_mask(rating->allows) : UINT32_MAX;
    uint32_t declared = kiln_content_mask(work->document->header.content);
    Uses uses = find_uses(work);

    json_t *flags = json_array();
    for (int flag = 0; flag < FLAG_COUNT; flag++) {
        const char *name = KilnContentFlag_choices[flag].name;
        if (!((declared | uses.mask) & KILN_KIND(flag))) {
            continue;
        }
        json_array_append_new(flags, json_string(name));
        if (!(allowed & KILN_KIND(flag))) {
            refuse_flag(work, name, uses.users[flag], allowed);
        }
    }
    gate_metric(work, "flags", flags);
}

const GateStage gate_rating = {"rating", applies, .run = run};
