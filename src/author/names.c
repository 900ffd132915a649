// Keeps the names in a group's blocks meaning what they meant where they were written.
//
// The validator resolves an id from the inside out, so one that came in as an argument must not be
// one of the group's own. And it resolves a document or a library as the group's user would.
#include "author/arguments.h"
#include "author/draft.h"
#include "document/formula.h"
#include "document/value.h"

#include <ctype.h>
#include <string.h>

typedef struct Settler {
    Compiler *compiler;
    Draft *draft;
    const Entry *entry;
    const KilnNode *node;
} Settler;

static const char *path_of(const Settler *settler, KilnPlace place, const char *rest) {
    KilnArena *arena = settler->draft->reader.arena;
    const KilnNode *node = settler->node;
    return kiln_arena_print(arena, "%s%s%s%s", path_text(arena, settler->entry->path),
                            settler->entry->listed ? "" : "/p",
                            kiln_record_path(arena, node->block->params, node->params, place),
                            rest);
}

static bool is_id_letter(char letter) {
    return isalnum((unsigned char)letter) || letter == '_' || letter == '-';
}

// Whether a name within the text starts with the id. In a formula, a minus may come just before.
static bool mentions_id(const char *text, const char *id) {
    for (const char *next = text; next && (next = strstr(next, id)) != NULL; next++) {
        bool starts =
            next == text || next[-1] == '-' || (!is_id_letter(next[-1]) && next[-1] != '.');
        if (starts && !is_id_letter(next[strlen(id)])) {
            return true;
        }
    }
    return false;
}

static void report_capture(const Settler *settler, const Scope *scope, const char *given,
                           const char *id) {
    Reader *reader = &settler->draft->reader;
    Spot spot = scope_locate(scope->outer, given, reader->arena);
    Diagnostic diagnostic = {
        .code = "captured-id",
        .found = spot.json ? json_excerpt(reader->arena, spot.json) : NULL,
        .message = kiln_arena_print(reader->arena, "\"%s\" would name the group's own block", id),
        .hint = "Give one of the two blocks another id.",
    };
    scope_report(scope, spot, true, diagnostic, reader->diagnostics);
}

// Follows the text at a path back through each argument that brought the id into it.
static void trace_id(const Settler *settler, const Scope *scope, const char *path, const char *id) {
    KilnArena *arena = settler->draft->reader.arena;
    const char *text =
        json_string_value(scope_descend(scope, scope->home->root, &path, arena).json);
    const char *rest = text && mention_whole(arena, text) ? path : "";
    json_t *traced = json_object();
    for (Mention mention; scope->use && text && mention_find(arena, text, &mention);
         text = mention.end) {
        json_t *value = mention.name ? json_object_get(scope->given, mention.name) : NULL;
        const char *within = rest;
        if (!value || json_object_get(traced, mention.name) ||
            !mentions_id(json_string_value(scope_descend(scope, value, &within, arena).json), id)) {
            continue;
        }
        json_object_set_new(traced, mention.name, json_true());
        const char *given =
            kiln_arena_print(arena, "%s%s", scope_given_path(scope, mention.name, arena), rest);
        if (json_is_true(json_object_get(scope->ids, id))) {
            report_capture(settler, scope, given, id);
        } else {
            trace_id(settler, scope->outer, given, id);
        }
    }
    json_decref(traced);
}

// `name` starts with a block's id, or with that of a use.
static void check_capture(const Settler *settler, KilnPlace place, const char *rest,
                          const char *name) {
    size_t length = 0;
    while (is_id_letter(name[length])) {
        length++;
    }
    const char *id = kiln_arena_copy(settler->draft->reader.arena, name, length);
    for (const Scope *scope = settler->entry->scope; scope->use; scope = scope->outer) {
        if (json_is_true(json_object_get(scope->ids, id))) {
            trace_id(settler, settler->entry->scope, path_of(settler, place, rest), id);
            return;
        }
    }
}

static void check_value(const Settler *settler, const KilnValue *value) {
    if (value->source == KILN_FROM_CURVE) {
        check_capture(settler, KILN_PLACE(value->sampled), "", value->sampled.name);
    }
    KilnPlace place = {&value->formula, sizeof(KilnFormula *)};
    for (uint32_t i = 0; value->formula && i < value->formula->term_count; i++) {
        const KilnTerm *term = &value->formula->terms[i];
        if (term->other || (term->name && strchr(term->name, '.'))) {
            check_capture(settler, place, "", term->name);
        }
        if (term->other) {
            check_capture(settler, place, "", term->other);
        }
    }
}

// The library that a reference leads to from its home, or NULL. `inner` is its name within that.
static const KilnLibrary *library_of(const Settler *settler, const Home *home, const char *name,
                                     const char **inner) {
    const char *colon = strchr(name, ':');
    *inner = colon ? colon + 1 : name;
    if (colon) {
        return compiler_library(settler->compiler, home->document, name, (size_t)(colon - name));
    }
    const char *id = kiln_arena_copy(settler->draft->reader.arena, name, strcspn(name, "/"));
    return home->library && kiln_pack_find(home->library->pack, id) ? home->library : NULL;
}

static void rename_library(const Settler *settler, KilnRef *ref) {
    Reader *reader = &settler->draft->reader;
    const Scope *scope = settler->entry->scope;
    Spot spot = scope_locate(scope, path_of(settler, KILN_PLACE(*ref), ""), reader->arena);
    const char *inner = NULL;
    const KilnLibrary *library =
        spot.scope ? library_of(settler, spot.scope->home, ref->name, &inner) : NULL;
    if (!library) {
        return;
    }
    const KilnUses *uses = &settler->draft->document->header.uses;
    for (const KilnUse *use = uses->items; use < uses->items + uses->count; use++) {
        if (strcmp(use->hash, library->hash) == 0) {
            ref->name = kiln_arena_print(reader->arena, "%s:%s", use->name, inner);
            return;
        }
    }
    const char *pinned =
        settler->draft->trial ? NULL : draft_pin_further(settler->draft, library->hash);
    if (pinned) {
        ref->name = kiln_arena_print(reader->arena, "%s:%s", pinned, inner);
        return;
    }
    reader_mark_unread(reader, KILN_PLACE(*ref));
    reader->errors++;
    if (!settler->draft->trial) {
        Diagnostic diagnostic = {
            .code = "missing-library",
            .message = kiln_arena_print(reader->arena, "%s is in a library that %s does not use",
                                        inner, settler->draft->document->header.id),
            .hint = kiln_arena_print(reader->arena, "Add \"%s\" to that document's \"uses\".",
                                     library->hash),
        };
        scope_report(scope, spot, true, diagnostic, reader->diagnostics);
    }
}

static void settle(void *context, const KilnField *field, const KilnType *type, void *value) {
    (void)field;
    const Settler *settler = context;
    KilnPlace place = {value, type->size};
    if (type->kind == KILN_TYPE_VALUE) {
        check_value(settler, value);
    } else if (type->kind == KILN_TYPE_WIRE) {
        const char *text = ((const KilnWire *)value)->text;
        check_capture(settler, place, "", strchr(text, '.') ? text + strspn(text, " !") : "");
    } else if (type->kind == KILN_TYPE_ACTION) {
        check_capture(settler, place, "/do", ((const KilnAction *)value)->text);
    } else if (type->kind == KILN_TYPE_TARGET) {
        check_capture(settler, place, "", ((const KilnTarget *)value)->text);
    } else if (type->kind == KILN_TYPE_REF && *((const KilnRef *)value)->name) {
        KilnRef *ref = value;
        check_capture(settler, place, "", strpbrk(ref->name, ":/") ? "" : ref->name);
        if (settler->compiler->pack.library_count > 0) {
            rename_library(settler, ref);
        }
    }
}

void draft_settle_names(Compiler *compiler, Draft *draft, const Entry *entry, KilnNode *node) {
    Settler settler = {compiler, draft, entry, node};
    kiln_record_walk(node->block->params, node->params, settle, &settler);
}
