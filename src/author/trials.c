// Checks each group that nothing uses, as a document of its own with its arguments' defaults.
#include "author/draft.h"
#include "document/engine.h"

#include <ctype.h>

enum { MOST_VISITS = 256 }; // Groups that are looked into for one. Loops are reported later.

// What a group's own words say of the documents that can use it.
typedef struct Clues {
    const KilnEngine *engine;
    const KilnKind *playable, *staged, *worn;
    const json_t *groups;
    uint32_t visits;
    bool needs_playable, needs_staged, needs_worn;
} Clues;

static const char *text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static void gather_clues(Clues *clues, const char *name) {
    const json_t *group = json_object_get(clues->groups, name);
    if (!group || ++clues->visits > MOST_VISITS) {
        return;
    }
    const json_t *blocks = json_object_get(group, "blocks");
    for (size_t i = 0; i < json_array_size(blocks); i++) {
        const json_t *entry = json_array_get(blocks, i);
        const KilnBlock *block = kiln_engine_block(clues->engine, text_at(entry, "b"));
        clues->needs_worn |= block && clues->worn && kiln_block_allowed(block, clues->worn) &&
                             !kiln_block_allowed(block, clues->playable) &&
                             !kiln_block_allowed(block, clues->staged);
        clues->needs_playable |= block && !kiln_block_allowed(block, clues->staged);
        clues->needs_staged |= block && !kiln_block_allowed(block, clues->playable);
        gather_clues(clues, text_at(entry, "use"));
    }

    // Only a film's timeline is timed by names.
    const json_t *rules = json_object_get(group, "timeline");
    for (size_t i = 0; i < json_array_size(rules); i++) {
        clues->needs_staged |=
            isalpha((unsigned char)*text_at(json_array_get(rules, i), "at")) != 0;
    }
}

// Shared groups are for playing with, whatever the kind of the document that holds them.
static const KilnKind *likely_user(const KilnEngine *engine, const Draft *owner, const char *name) {
    const KilnKind *own = owner->document->kind;
    Clues clues = {engine, .groups = json_object_get(owner->home.root, "groups")};
    for (uint32_t i = engine->kind_count; own->groups && i-- > 0;) {
        const KilnKind *kind = engine->kinds[i];
        clues.playable = kind->playable ? kind : clues.playable;
        clues.staged = kind->staged ? kind : clues.staged;
        clues.worn = kind->worn ? kind : clues.worn;
    }
    if (clues.playable && clues.staged) {
        gather_clues(&clues, name);
        return clues.needs_worn                              ? clues.worn
               : clues.needs_staged && !clues.needs_playable ? clues.staged
                                                             : clues.playable;
    }
    return clues.playable ? clues.playable : clues.staged ? clues.staged : own;
}

// False when it is over a limit, as those after it may well be.
static bool try_group(Compiler *compiler, const Draft *owner, const char *name) {
    KilnDocument document = {.kind = likely_user(compiler->pack.engine, owner, name),
                             .header = owner->document->header};
    Draft draft = {.scope = owner->scope, .document = &document, .incomplete = true, .trial = true};
    draft.reader = (Reader){&draft.scope, compiler->diagnostics, compiler->diagnostics->arena};
    Scope *scope = draft_open_group(
        compiler, &draft,
        (Scope){.home = &owner->home, .prefix = "", .name = name, .outer = &draft.scope}, name);
    if (!scope) {
        return true;
    }
    draft_list_entries(compiler, &draft, scope);
    draft_read_nodes(compiler, &draft);

    KilnPack pack = compiler->pack;
    pack.arena = tool_arena();
    pack.documents = &document;
    pack.count = 1;
    compiler_validate(compiler, &pack, &draft);
    kiln_arena_release(&pack.arena);
    return !draft.overflowed;
}

void compiler_try_groups(Compiler *compiler) {
    for (const Draft *draft = compiler->drafts; draft < compiler->drafts + compiler->pack.count;
         draft++) {
        json_t *groups = draft->overflowed ? NULL : json_object_get(draft->home.root, "groups");
        for (void *next = json_object_iter(groups); next;
             next = json_object_iter_next(groups, next)) {
            const char *name = json_object_iter_key(next);
            const char *key = kiln_arena_print(compiler->diagnostics->arena, "%s/%s",
                                               draft->document->header.id, name);
            if (!json_object_get(compiler->used, key) && !try_group(compiler, draft, name)) {
                return;
            }
        }
    }
}
