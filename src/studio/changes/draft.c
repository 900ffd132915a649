#include "studio/changes/draft.h"

#include "author/member.h"
#include "base/text.h"
#include "studio/workspace/workspace.h"

#include <string.h>

#define EXAMPLE \
    "Give a list such as [{\"file\": \"packs/main/yard.json\", \"patch\": [...]}]. In place of " \
    "\"patch\", an edit may have \"content\", \"from\" or \"delete\"."

static const char *const keys[] = {"file", "base", "patch", "content", "from", "delete"};
enum { FIRST_ACTION = 2 };

// One edit that is being read.
typedef struct Entry {
    const ChangeDraft *draft;
    KilnArena *arena;
    json_t *json;
    const char *at;
    Edit edit;
} Entry;

static bool refuse(const Entry *entry, const char *key, const char *code, const char *message,
                   const char *hint) {
    Diagnostic diagnostic = {.code = code,
                             .path = key ? pointer_to_key(entry->arena, entry->at, key) : entry->at,
                             .message = message,
                             .hint = hint};
    return source_report(&entry->draft->source, diagnostic, entry->draft->call->diagnostics);
}

static const char *text_of(const Entry *entry, const char *key) {
    const char *text = member_text(entry->json, key);
    return text ? kiln_arena_print(entry->arena, "%s", text) : NULL;
}

static bool check_keys(const Entry *entry) {
    size_t actions = 0;
    for (void *next = json_object_iter(entry->json); next;
         next = json_object_iter_next(entry->json, next)) {
        const char *key = json_object_iter_key(next);
        KilnGuess guess = {.word = key};
        size_t index = 0;
        for (; index < KILN_COUNT(keys) && strcmp(keys[index], key) != 0; index++) {
            kiln_guess_offer(&guess, keys[index]);
        }
        if (index == KILN_COUNT(keys)) {
            return refuse(entry, key, "unknown-key",
                          kiln_arena_print(entry->arena, "an edit has no \"%s\"", key),
                          guess.best
                              ? kiln_arena_print(entry->arena, "Did you mean \"%s\"?", guess.best)
                              : EXAMPLE);
        }
        actions += index >= FIRST_ACTION;
    }
    return (text_of(entry, "file") && actions == 1) ||
           refuse(entry, NULL, "bad-edit", "an edit needs a \"file\", and one thing to do to it",
                  EXAMPLE);
}

static bool read_file(Entry *entry, Edits others) {
    const ChangeDraft *draft = entry->draft;
    const char *file = path_join(entry->arena, ".", text_of(entry, "file"));
    entry->edit.file = file;
    if (!path_is_editable(file)) {
        return refuse(
            entry, "file", "bad-path",
            kiln_arena_print(entry->arena, "a change cannot touch %s", file),
            "From the repository's root, name a JSON file, a built pack or an asset under "
            "packs/PACK/, or kiln.json or brief.json.");
    }
    if (edits_find(others, file)) {
        return refuse(entry, "file", "bad-edit",
                      kiln_arena_print(entry->arena, "%s is edited twice", file),
                      "Join the two edits.");
    }
    const Edit *lower = edits_find(draft->beneath, file);
    entry->edit.before = lower ? lower->after : (Version){0};
    return path_check_links(draft->call, draft->root, file) &&
           (lower || version_read(draft->call, path_join(entry->arena, draft->root, file), false,
                                  &entry->edit.before));
}

// Only a patch keeps what its author has not seen, so the rest must say what they replace.
static bool check_base(const Entry *entry) {
    const char *file = entry->edit.file;
    const char *base = text_of(entry, "base");
    const json_t *given = json_object_get(entry->json, "base");
    bool patching = json_object_get(entry->json, "patch");
    bool exists = entry->edit.before.data;
    if (given && (!base || !is_hash(base))) {
        return refuse(entry, "base", "bad-edit", "this is not a hash",
                      "Give the hash from `kiln show`, or at least its first 8 digits.");
    }
    if (!exists && (base || patching || json_object_get(entry->json, "delete"))) {
        return refuse(
            entry, "file", "missing-file",
            kiln_arena_print(entry->arena, "there is no file %s", file),
            "Paths start at the repository's root. To create one, give \"content\" and no "
            "\"base\".");
    }
    if (base && !version_has_hash(entry->edit.before, base, entry->arena)) {
        return refuse(
            entry, "base", "stale",
            kiln_arena_print(entry->arena, "%s does not have that hash", file),
            edits_find(entry->draft->beneath, file)
                ? "Give the hash that `kiln changes show` has for it in the change beneath."
                : "It has changed. Read it again with `kiln show`.");
    }
    return base || patching || !exists ||
           refuse(entry, NULL, "exists",
                  kiln_arena_print(entry->arena, "%s exists, and this edit has no \"base\"", file),
                  "Give the hash from `kiln show`, so that no other edit is lost.");
}

static bool make_version(Entry *entry) {
    const ChangeDraft *draft = entry->draft;
    Edit *edit = &entry->edit;
    json_t *patch = json_object_get(entry->json, "patch");
    json_t *content = json_object_get(entry->json, "content");
    const char *from = text_of(entry, "from");
    if (patch) {
        Patch written = {patch, &draft->source, pointer_to_key(entry->arena, entry->at, "patch")};
        return version_patch(draft->call, edit->before, edit->file, written, &edit->after);
    }
    if (content) {
        return version_of_json(draft->call, content, edit->file, &edit->after);
    }
    if (from) {
        const char *path = path_join(entry->arena, draft->root, from);
        return version_read(draft->call, strcmp(path, "-") == 0 ? "./-" : path, true, &edit->after);
    }
    if (!json_is_true(json_object_get(entry->json, "delete"))) {
        return refuse(entry, NULL, "bad-edit",
                      "\"from\" must be a path, and \"delete\" must be true", EXAMPLE);
    }
    return strcmp(edit->file, WORKSPACE_MARKER) != 0 ||
           refuse(entry, "file", "bad-path", "a change cannot delete " WORKSPACE_MARKER,
                  "It is what makes this a repository.");
}

static bool check_effect(const Entry *entry) {
    return !version_equals(entry->edit.before, entry->edit.after) ||
           refuse(entry, NULL, "no-effect",
                  kiln_arena_print(entry->arena, "this leaves %s as it is", entry->edit.file),
                  "Leave the edit out.");
}

bool change_draft_read(const ChangeDraft *draft, Edits *edits) {
    KilnArena *arena = draft->call->arena;
    bool listed = json_is_array(draft->list);
    size_t count = listed ? json_array_size(draft->list) : 1;
    if (count == 0 || count > MOST_EDITS) {
        return refuse(&(Entry){draft, arena, .at = ""}, NULL, "bad-edit",
                      "a change has from 1 to 256 edits", EXAMPLE);
    }
    for (size_t i = 0; i < count; i++) {
        Entry entry = {draft, arena, listed ? json_array_get(draft->list, i) : draft->list,
                       listed ? kiln_arena_print(arena, "/%zu", i) : ""};
        if (check_keys(&entry) && read_file(&entry, *edits) && check_base(&entry) &&
            make_version(&entry) && check_effect(&entry)) {
            edits_add(edits, entry.edit, arena);
        }
    }
    return edits->count == count;
}
