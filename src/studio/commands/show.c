// kiln show: a document or one of its blocks, with the hash that an edit is made against.
#include "author/member.h"
#include "base/text.h"
#include "studio/changes/place.h"
#include "studio/changes/plain.h"
#include "studio/changes/version.h"
#include "studio/libraries.h"

#include <glib.h>
#include <string.h>

// Looks through a document's lists, and its groups' lists, for an id.
typedef struct Search {
    KilnArena *arena;
    KilnGuess guess;
    const char *found; // The pointer of the last match.
    const char *names; // Of all the matches.
    size_t count;
} Search;

// What is in a group is called GROUP/ID, and answers to its own id too.
static void search_lists(Search *search, json_t *holder, const char *group) {
    KilnArena *arena = search->arena;
    const char *within = group ? pointer_to_key(arena, "/groups", group) : "";
    for (void *next = json_object_iter(holder); next; next = json_object_iter_next(holder, next)) {
        const json_t *list = json_object_iter_value(next);
        for (size_t i = 0; i < json_array_size(list); i++) {
            const char *id = json_string_value(json_object_get(json_array_get(list, i), "id"));
            const char *name = id && group ? kiln_arena_print(arena, "%s/%s", group, id) : id;
            if (!id) {
                continue;
            }
            kiln_guess_offer(&search->guess, id);
            if (strcmp(id, search->guess.word) == 0 || strcmp(name, search->guess.word) == 0) {
                const char *list_name = pointer_to_key(arena, within, json_object_iter_key(next));
                search->found = pointer_to_key(arena, list_name, id);
                search->names =
                    search->count++ ? kiln_arena_print(arena, "%s, %s", search->names, name) : name;
            }
        }
    }
}

// The pointer of the block that an id such as "left.wall" is expanded from, or NULL.
static const char *follow_uses(json_t *document, const char *id, KilnArena *arena) {
    const char *list = "/blocks";
    for (;;) {
        Place place;
        size_t length = strcspn(id, ".");
        const char *pointer = pointer_to_key(arena, list, kiln_arena_copy(arena, id, length));
        bool found = place_find(&place, document, pointer, false, arena) && place.by_id;
        const char *group = member_text(place.value, "use");
        if (!found || !place.value || !id[length] || !group) {
            return found && place.value && !id[length] ? pointer : NULL;
        }
        list = pointer_to_key(arena, pointer_to_key(arena, "/groups", group), "blocks");
        id += length + 1;
    }
}

static const char *find_block(Call *call, json_t *document, const char *id) {
    KilnArena *arena = call->arena;
    Search search = {arena, {.word = id}};
    search_lists(&search, document, NULL);
    const char *own = search.found ? search.found : follow_uses(document, id, arena);
    if (own) {
        return own;
    }
    json_t *groups = json_object_get(document, "groups");
    for (void *next = json_object_iter(groups); next; next = json_object_iter_next(groups, next)) {
        search_lists(&search, json_object_iter_value(next), json_object_iter_key(next));
    }
    if (search.count == 1) {
        return search.found;
    }
    Diagnostic diagnostic = {
        .code = "unknown-id",
        .file = call->operands[0],
        .message = kiln_arena_print(arena, "no block has the id \"%s\"", id),
        .hint = search.guess.best
                    ? kiln_arena_print(arena, "Did you mean \"%s\"?", search.guess.best)
                    : "Leave out --block to see them all."};
    if (search.count > 1) {
        diagnostic.code = "ambiguous-id";
        diagnostic.message = kiln_arena_print(arena, "several groups have a block \"%s\"", id);
        diagnostic.hint = kiln_arena_print(arena, "Use one of: %s.", search.names);
    }
    diagnostics_add(call->diagnostics, diagnostic);
    return NULL;
}

// The block as it is written, or NULL.
static const char *show_block(Call *call, const Source *source, json_t *document) {
    const char *pointer = find_block(call, document, call_text(call, "block"));
    Place place;
    if (!pointer) {
        return NULL;
    }
    if (!place_find(&place, document, pointer, false, call->arena) || !place.value) {
        source_report(source, place.missing, call->diagnostics);
        return NULL;
    }
    Span span = source_find(source, place.plain, false, call->arena);
    call_set(call, "path", json_string(pointer));
    print_lines(call->text, "", pointer);
    return kiln_arena_copy(call->arena, source->text + span.start, span.end - span.start);
}

static void run(Call *call) {
    const char *file = call->operands[0];
    Version version;
    if (!version_read(call, file, true, &version)) {
        return;
    }
    Source source = version_source(version, file);
    if (source_is_pack(&source)) {
        call_fail(call, "usage", "`kiln explain` describes a pack.", "%s is not a document", file);
        return;
    }

    // Text that is not JSON is shown too, as it has to be read to be mended. A page is no
    // error, as an agent may have no other way to read AGENTS.md.
    bool is_page = g_str_has_suffix(file, ".md") && !call_given(call, "block");
    json_t *document = is_page ? NULL : source_parse_json(&source, call->diagnostics);
    const char *hash = version_hash(version, call->arena);
    call_set(call, "file", json_text(call->arena, file));
    call_set(call, "hash", json_string(hash));
    const char *text =
        document && call_given(call, "block") ? show_block(call, &source, document) : source.text;
    if (text) {
        call_set(call, "text", json_text(call->arena, text));
        print_lines(call->text, "", text);
        fprintf(call->text, "Hash: %s\n", hash);
    }
    json_decref(document);
}

static const Option options[] = {
    {"block", "ID", "Show only this block. One in a group may be named GROUP/ID."},
    {0},
};

const Command command_show = {
    "show", "DOC", 1, 1, "Give a document's text, or one block's, and its hash.", options, run};
