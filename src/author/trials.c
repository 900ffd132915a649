// Checks each group that nothing uses, as a document of its own with its arguments' defaults.
#include "author/draft.h"
#include "document/engine.h"

// Shared groups are for playing with, whatever the kind of the document that holds them.
static const KilnKind *likely_user(const KilnEngine *engine, const KilnKind *kind) {
    for (uint32_t i = 0; kind->groups && i < engine->kind_count; i++) {
        if (engine->kinds[i]->playable) {
            return engine->kinds[i];
        }
    }
    return kind;
}

// False when it is over a limit, as those after it may well be.
static bool try_group(Compiler *compiler, const Draft *owner, const char *name) {
    KilnDocument document = {.kind = likely_user(compiler->pack.engine, owner->document->kind),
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
