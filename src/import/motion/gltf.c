// Fetches the .bin files beside a .gltf, which are the only others that a motion may name.
#include "author/disk.h"
#include "base/text.h"
#include "import/motion/formats.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

// The name, if it is only that of a .bin file, with no folder. Otherwise NULL.
static const char *plain_name(const char *uri, KilnArena *arena) {
    char *name = g_uri_unescape_string(uri, NULL);
    const char *bare = name && kiln_text_after(name, "./") ? name + 2 : name;
    const char *dot = bare ? strrchr(bare, '.') : NULL;
    bool plain = dot && g_ascii_strcasecmp(dot, ".bin") == 0 && !strpbrk(bare, "/\\:");
    const char *copy = plain ? kiln_arena_print(arena, "%s", bare) : NULL;
    g_free(name);
    return copy;
}

static bool read_sibling(Source *sibling, const Source *source, const char *uri, Notes *notes) {
    const char *name = plain_name(uri, notes->arena);
    if (!name) {
        return note_error(notes, "bad-motion",
                          "Put its data beside it and name it with no folder, or export a .glb.",
                          "the buffer \"%.80s\" is not a .bin file in the same folder", uri);
    }
    const char *slash = strrchr(source->file, '/');
    const char *file = kiln_arena_print(
        notes->arena, "%.*s%s", slash ? (int)(slash + 1 - source->file) : 0, source->file, name);
    struct stat status;
    if (disk_lstat(file, &status) == 0 && !S_ISREG(status.st_mode)) {
        return note_error(notes, "unreadable", "Put the data itself there, and not a link to it.",
                          "%s is not an ordinary file", file);
    }
    if (!source_read(sibling, file, CAPTURE_MEGABYTES, notes->diagnostics)) {
        return false;
    }
    if (sibling->marked) { // In binary data, those three bytes are a part of it.
        static const char mark[] = {'\xef', '\xbb', '\xbf'};
        char *whole = KILN_NEW(notes->arena, char, sibling->size + sizeof mark);
        memcpy(whole, mark, sizeof mark);
        memcpy(whole + sizeof mark, sibling->text, sibling->size);
        *sibling = (Source){file, whole, sibling->size + sizeof mark};
    }
    return true;
}

static bool gather_buffers(Bundle *bundle, const Source *source, json_t *buffers, Notes *notes) {
    size_t total = source->size;
    size_t index;
    json_t *buffer;
    json_array_foreach(buffers, index, buffer) {
        const char *uri = json_string_value(json_object_get(buffer, "uri"));
        Source sibling;
        if (!uri || kiln_text_after(uri, "data:")) {
            continue;
        }
        if (!read_sibling(&sibling, source, uri, notes)) {
            return false;
        }
        total += sibling.size;
        if (total > (size_t)CAPTURE_MEGABYTES << 20) {
            return note_error(notes, "too-large", "Export the skeleton without its meshes.",
                              "the file and its buffers are over the limit of %d MB",
                              CAPTURE_MEGABYTES);
        }
        sibling.file = kiln_arena_print(notes->arena, "buffer%zu.bin", index);
        json_object_set_new(buffer, "uri", json_string(sibling.file));
        bundle->files = kiln_arena_grow(notes->arena, bundle->files, bundle->count, sizeof sibling);
        bundle->files[bundle->count++] = sibling;
    }
    return true;
}

bool gltf_prepare(Bundle *bundle, const Source *source, Notes *notes) {
    json_t *root = source_parse_json(source, notes->diagnostics);
    bool prepared = root &&
                    (json_object_get(root, "asset") ||
                     note_error(notes, "unknown-format", "Give a BVH, FBX or glTF file.",
                                "this is JSON, but it is not glTF")) &&
                    gather_buffers(bundle, source, json_object_get(root, "buffers"), notes);
    if (prepared) {
        size_t size = json_dumpb(root, NULL, 0, JSON_COMPACT);
        char *text = KILN_NEW(notes->arena, char, size + 1);
        bundle->files[0].size = json_dumpb(root, text, size, JSON_COMPACT);
        bundle->files[0].text = text;
    }
    json_decref(root);
    return prepared;
}
