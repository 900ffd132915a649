#include "studio/changes/edits.h"

#include "author/disk.h"
#include "base/text.h"
#include "studio/workspace/workspace.h"

#include <sodium.h>
#include <string.h>

enum { LONGEST_PATH = 512, BASE64 = sodium_base64_VARIANT_ORIGINAL };

void edits_add(Edits *edits, Edit edit, KilnArena *arena) {
    edits->items = kiln_arena_grow(arena, edits->items, edits->count, sizeof edit);
    edits->items[edits->count++] = edit;
}

const Edit *edits_find(Edits edits, const char *file) {
    for (size_t i = edits.count; i-- > 0;) {
        if (strcmp(edits.items[i].file, file) == 0) {
            return &edits.items[i];
        }
    }
    return NULL;
}

// Paths.

bool path_is_plain(const char *path) {
    size_t length = strlen(path);
    return kiln_text_length(path) > 0 && length <= LONGEST_PATH && !strchr("./", *path) &&
           path[length - 1] != '/' && !strstr(path, "/.") && !strstr(path, "//") &&
           !strchr(path, '\\');
}

bool path_is_setting(const char *path) {
    return strcmp(path, WORKSPACE_MARKER) == 0 || strcmp(path, WORKSPACE_BRIEF) == 0;
}

bool path_is_asset(const char *path) {
    const char *name = strrchr(path, '/');
    size_t folder = sizeof "/assets" - 1;
    return name && (size_t)(name - path) >= folder && kiln_text_after(name - folder, "/assets/");
}

bool path_is_editable(const char *path) {
    const char *pack = kiln_text_after(path, WORKSPACE_PACKS "/");
    return path_is_setting(path) || (pack && strchr(pack, '/') && path_is_plain(path) &&
                                     (path_is_content(path) || path_is_asset(path)));
}

bool path_check_links(Call *call, const char *root, const char *file) {
    for (const char *path = file; strcmp(path, ".") != 0; path = path_folder(call->arena, path)) {
        struct stat status;
        if (disk_lstat(path_join(call->arena, root, path), &status) == 0 &&
            S_ISLNK(status.st_mode)) {
            const char *message =
                kiln_arena_print(call->arena, "%s is a link, which a change cannot follow", path);
            return diagnostics_add(call->diagnostics,
                                   (Diagnostic){.code = "linked",
                                                .file = file,
                                                .message = message,
                                                .hint = "Put what it leads to in its place."});
        }
    }
    return true;
}

// Storing.

static json_t *version_to_json(Version version, KilnArena *arena) {
    if (!version.data) {
        return json_null();
    }
    const char *hash = version_hash(version, arena);
    const char *bytes = (const char *)version.data;
    json_t *text = strlen(bytes) == version.size ? json_string(bytes) : NULL;
    if (text) {
        return json_pack("{ss so}", "hash", hash, "text", text);
    }
    size_t size = sodium_base64_encoded_len(version.size, BASE64);
    char *encoded = KILN_NEW(arena, char, size);
    sodium_bin2base64(encoded, size, version.data, version.size, BASE64);
    return json_pack("{ss ss}", "hash", hash, "base64", encoded);
}

static bool version_from_json(json_t *json, Version *version, KilnArena *arena) {
    const char *hash = NULL;
    const char *text = NULL;
    const char *encoded = NULL;
    *version = (Version){0};
    if (json_unpack(json, "{ss s?s s?s !}", "hash", &hash, "text", &text, "base64", &encoded) !=
            0 ||
        !text == !encoded) {
        return json_is_null(json);
    }
    size_t size = strlen(text ? text : encoded);
    uint8_t *bytes = KILN_NEW(arena, uint8_t, size + 1);
    if (text) {
        memcpy(bytes, text, size + 1);
    } else if (sodium_base642bin(bytes, size, encoded, size, NULL, &size, NULL, BASE64) != 0) {
        return false;
    }
    *version = (Version){bytes, size};
    return strcmp(version_hash(*version, arena), hash) == 0;
}

json_t *edits_to_json(Edits edits, KilnArena *arena) {
    json_t *list = json_array();
    for (const Edit *edit = edits.items; edit < edits.items + edits.count; edit++) {
        json_array_append_new(list, json_pack("{ss so so}", "file", edit->file, "before",
                                              version_to_json(edit->before, arena), "after",
                                              version_to_json(edit->after, arena)));
    }
    return list;
}

const char *edits_from_json(json_t *list, bool (*allowed)(const char *path), Edits *edits,
                            KilnArena *arena) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        Edit edit;
        json_t *before = NULL;
        json_t *after = NULL;
        if (json_unpack(json_array_get(list, i), "{ss so so !}", "file", &edit.file, "before",
                        &before, "after", &after) != 0) {
            return "an edit needs just a file, a before and an after";
        }
        edit.file = kiln_arena_print(arena, "%s", edit.file);
        if (!allowed(edit.file)) {
            return kiln_arena_print(arena, "no change may touch %s", edit.file);
        }
        if (edits_find(*edits, edit.file)) {
            return kiln_arena_print(arena, "it edits %s twice", edit.file);
        }
        if (!version_from_json(before, &edit.before, arena) ||
            !version_from_json(after, &edit.after, arena)) {
            return kiln_arena_print(arena, "what it holds of %s does not match its hash",
                                    edit.file);
        }
        if (version_equals(edit.before, edit.after) ||
            (!edit.after.data && strcmp(edit.file, WORKSPACE_MARKER) == 0)) {
            return kiln_arena_print(arena, "its edit of %s is not one that can be made", edit.file);
        }
        edits_add(edits, edit, arena);
    }
    return edits->count > 0 ? NULL : "it has no edits";
}
