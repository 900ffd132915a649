#include "studio/changes/version.h"

#include "author/disk.h"
#include "author/format.h"
#include "base/text.h"
#include "studio/playtest/trial.h"
#include "trust/digest.h"

#include <errno.h>
#include <string.h>
#include <strings.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum { SHORTEST_HASH = 8, WHOLE_HASH = 64, MARK_SIZE = sizeof BYTE_ORDER_MARK - 1 };

const char *version_hash(Version version, KilnArena *arena) {
    return version.data ? kiln_arena_print(arena, "%s", kiln_digest_of(version).hex) : NULL;
}

bool version_equals(Version first, Version second) {
    if (!first.data || !second.data) {
        return first.data == second.data;
    }
    return first.size == second.size && memcmp(first.data, second.data, first.size) == 0;
}

bool is_hash(const char *text) {
    size_t digits = strspn(text, "0123456789abcdefABCDEF");
    return !text[digits] && digits >= SHORTEST_HASH && digits <= WHOLE_HASH;
}

bool version_has_hash(Version version, const char *hash, KilnArena *arena) {
    return version.data && strncasecmp(version_hash(version, arena), hash, strlen(hash)) == 0;
}

Source version_source(Version version, const char *file) {
    const char *text = (const char *)version.data;
    size_t mark = kiln_text_after(text, BYTE_ORDER_MARK) ? MARK_SIZE : 0;
    return (Source){file, text + mark, version.size - mark, mark > 0};
}

bool version_read(Call *call, const char *file, bool needed, Version *version) {
    *version = (Version){0};
    struct stat status;
    if (!needed && disk_lstat(file, &status) != 0 && errno == ENOENT) {
        return true;
    }
    Source source;
    if (!source_read(&source, file, MAX_DOCUMENT_MEGABYTES, call->diagnostics)) {
        return false;
    }
    size_t mark = source.marked ? MARK_SIZE : 0;
    uint8_t *bytes = KILN_NEW(call->arena, uint8_t, mark + source.size + 1);
    memcpy(bytes, BYTE_ORDER_MARK, mark);
    memcpy(bytes + mark, source.text, source.size);
    *version = (Version){bytes, mark + source.size};
    return true;
}

json_t *option_json(Call *call, const char *name, Source *source) {
    const char *value = call_text(call, name);
    const char *text = version_source((Version){(const uint8_t *)value, strlen(value)}, "").text;
    char first = text[strspn(text, " \t\r\n")];
    if (first == '[' || first == '{') {
        *source = (Source){kiln_arena_print(call->arena, "--%s", name), text, strlen(text)};
    } else if (!source_read(source, value, MAX_DOCUMENT_MEGABYTES, call->diagnostics)) {
        return NULL;
    }
    return source_parse_json(source, call->diagnostics);
}

bool version_of_json(Call *call, json_t *document, const char *file, Version *version) {
    if (!json_is_object(document)) {
        return diagnostics_add(call->diagnostics,
                               (Diagnostic){.code = "not-a-document",
                                            .file = file,
                                            .message = "the document would not be a JSON object",
                                            .hint = "A list of operations is a patch."});
    }
    const char *text = format_json(document, call->arena);
    text = source_sort_testing(&(Source){file, text, strlen(text)}) == SORT_PLAYTEST
               ? playtest_format(document, call->arena)
               : format_document(call->engine, document, call->arena);
    *version = (Version){(const uint8_t *)text, strlen(text)};
    return version->size <= (size_t)MAX_DOCUMENT_MEGABYTES << 20 ||
           diagnostics_add(call->diagnostics,
                           (Diagnostic){.code = "too-large",
                                        .file = file,
                                        .message = "the file would be over the limit of 16 MB",
                                        .hint = "Split it, or remove what is not needed."});
}

bool version_patch(Call *call, Version old, const char *file, Patch patch, Version *new) {
    Source source = version_source(old, file);
    json_t *document = source_parse_json(&source, call->diagnostics);
    json_t *patched = document ? patch_apply(patch, document, call->diagnostics) : NULL;
    bool made = patched && version_of_json(call, patched, file, new);
    json_decref(document);
    json_decref(patched);
    return made;
}
