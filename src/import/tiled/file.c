// Opens a map and the files that it refers to, and reports problems at their place in them.
#include "import/tiled/file.h"

#include "base/text.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

enum { MEGABYTE = 1024 * 1024 };

const char TILED_DAMAGED[] = "Correct it, or save the file again from Tiled.";

static const char FILE_KINDS[] =
    "Tiled saves a map as .tmx or .tmj, a tileset as .tsx or .tsj, and "
    "a template as .tx or .tj. Any of them may be .json.";

// The JSON Pointer from `value` down to `target`, or NULL. Only a failure pays for the search.
static const char *find_pointer(json_t *value, const json_t *target, KilnArena *arena) {
    if (value == target) {
        return "";
    }
    const char *key = NULL;
    size_t index = 0;
    json_t *child = NULL;
    json_object_foreach(value, key, child) {
        const char *rest = find_pointer(child, target, arena);
        if (rest) {
            return kiln_arena_print(arena, "%s%s", pointer_to_key(arena, "", key), rest);
        }
    }
    json_array_foreach(value, index, child) {
        const char *rest = find_pointer(child, target, arena);
        if (rest) {
            return kiln_arena_print(arena, "/%zu%s", index, rest);
        }
    }
    return NULL;
}

bool tiled_report(TiledNode node, const char *key, Diagnostic diagnostic) {
    const TiledFile *file = node.file;
    Diagnostics *diagnostics = file->reader->diagnostics;
    if (file->reader->failed) {
        return false;
    }
    file->reader->failed = true;
    if (file->is_xml) {
        size_t offset = (size_t)json_integer_value(json_object_get(node.json, "@"));
        return source_report_at(&file->source, offset, diagnostic, diagnostics);
    }
    diagnostic.path = find_pointer(file->root, node.json, diagnostics->arena);
    if (diagnostic.path && key) {
        diagnostic.path = pointer_to_key(diagnostics->arena, diagnostic.path, key);
    }
    return source_report(&file->source, diagnostic, diagnostics);
}

bool tiled_fail(TiledNode node, const char *key, const char *code, const char *hint,
                const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message =
        kiln_arena_vprint(node.file->reader->diagnostics->arena, format, arguments);
    va_end(arguments);
    return tiled_report(node, key, (Diagnostic){.code = code, .message = message, .hint = hint});
}

bool tiled_count_bytes(TiledNode node, const char *key, uint64_t bytes) {
    TiledReader *reader = node.file->reader;
    if (bytes > (uint64_t)MAX_INFLATED_MEGABYTES * MEGABYTE - reader->bytes) {
        return tiled_fail(node, key, "too-large", "Crop the map, or remove layers from it.",
                          "the map is over the limit of %d MB once decompressed",
                          MAX_INFLATED_MEGABYTES);
    }
    reader->bytes += bytes;
    return true;
}

// Sees past the marks and zero bytes of UTF-16, so that the right parser gets to speak of it.
static char first_character(const Source *source) {
    size_t i = 0;
    while (i < source->size && strchr(" \t\r\n\xfe\xff", source->text[i])) {
        i++;
    }
    return source->text[i];
}

// A node costs some hundred times the bytes that spell it, so they are counted before parsing.
static void parse_json(TiledFile *file) {
    const Source *source = &file->source;
    size_t nodes = 0;
    for (size_t i = 0; i < source->size; i++) {
        nodes += source->text[i] == '{' || source->text[i] == '[';
    }
    if (nodes > TILED_MAX_NODES) {
        tiled_fail((TiledNode){file}, NULL, "too-large", "Split the map.",
                   "the file is over the limit of %d objects and arrays", TILED_MAX_NODES);
        return;
    }
    file->root = source_parse_json(source, file->reader->diagnostics);
    file->reader->failed = !file->root;
}

// Early versions of Tiled wrote no "type", so a field that the kind always has will do instead.
static void check_kind(TiledNode root) {
    const char *kind = root.file->kind;
    const char *type = json_string_value(json_object_get(root.json, "type"));
    const char *telltale = strcmp(kind, "map") == 0        ? "layers"
                           : strcmp(kind, "template") == 0 ? "object"
                                                           : "tilewidth";
    if (type ? strcmp(type, kind) == 0 : tiled_has(root, telltale)) {
        return;
    }
    if (type && kiln_words_contain("map tileset template world", type)) {
        tiled_fail(root, NULL, "not-tiled", FILE_KINDS, "the file is a Tiled %s, not a %s", type,
                   kind);
    } else {
        tiled_fail(root, NULL, "not-tiled", FILE_KINDS, "the file is not a Tiled %s", kind);
    }
}

static TiledNode open_file(TiledReader *reader, const char *path, const char *kind) {
    TiledFile *file = KILN_NEW(reader->arena, TiledFile, 1);
    *file = (TiledFile){.reader = reader, .kind = kind};
    json_object_set_new_nocheck(reader->file_indices, path,
                                json_integer((json_int_t)reader->file_count));
    reader->files = kiln_arena_grow(reader->arena, reader->files, reader->file_count, sizeof file);
    reader->files[reader->file_count++] = file;

    if (!source_read(&file->source, path, MAX_IMPORT_MEGABYTES, reader->diagnostics)) {
        reader->failed = true;
        return (TiledNode){file};
    }
    char first = first_character(&file->source);
    file->is_xml = first != '{';
    if (first == '{') {
        parse_json(file);
    } else if (first == '<') {
        tiled_parse_xml(file);
    } else {
        tiled_fail((TiledNode){file}, NULL, "not-tiled", FILE_KINDS, "the file %s",
                   first ? "starts with neither the < of XML nor the { of JSON" : "is empty");
    }
    TiledNode root = {file, file->root};
    check_kind(root);
    return root;
}

TiledNode tiled_open_map(TiledReader *reader, const char *path) {
    reader->file_indices = json_object();
    return open_file(reader, path, "map");
}

void tiled_close_files(TiledReader *reader) {
    for (size_t i = 0; i < reader->file_count; i++) {
        json_decref(reader->files[i]->root);
    }
    json_decref(reader->file_indices);
}

// A name is relative to the file that holds it, and may have been typed on Windows.
static const char *resolve(TiledNode node, const char *name) {
    const char *referrer = node.file->source.file;
    const char *slash = strrchr(referrer, '/');
    size_t folder = slash && *name != '/' ? (size_t)(slash - referrer) + 1 : 0;
    size_t length = strlen(name);
    char *path = KILN_NEW(tiled_arena(node), char, folder + length + 1);
    memcpy(path, referrer, folder);
    for (size_t i = 0; i < length; i++) {
        path[folder + i] = (char)(name[i] == '\\' ? '/' : name[i]);
    }
    return strcmp(path, "-") == 0 ? "./-" : path;
}

// Only a plain file is opened, as a pipe or a device might never end.
static bool may_open(TiledNode node, const char *key, const char *kind, const char *path) {
    const TiledReader *reader = node.file->reader;
    struct stat status;
    bool found = stat(path, &status) == 0;
    if (!found || !S_ISREG(status.st_mode)) {
        const char *cause = found ? "not a plain file" : strerror(errno);
        return tiled_fail(node, key, "missing-file",
                          "Put it there: the path is relative to the file that names it. Or embed "
                          "tilesets and detach templates in Tiled.",
                          "cannot read the %s %s, which %s refers to: %s", kind, path,
                          node.file->source.file, cause);
    }
    if (reader->depth == MAX_JSON_DEPTH) {
        return tiled_fail(node, key, "too-deep", TILED_DAMAGED,
                          "files refer to files deeper than the limit of %d levels",
                          MAX_JSON_DEPTH);
    }
    if (reader->file_count == TILED_MAX_FILES) {
        return tiled_fail(node, key, "too-large", "Detach templates in Tiled.",
                          "the map is over the limit of %d files", TILED_MAX_FILES);
    }
    return true;
}

static const void *recall(TiledNode node, const char *key, const char *kind,
                          const TiledFile *file) {
    if (!file->model) {
        tiled_fail(node, key, "cyclic-reference", "Remove one of the references.",
                   "%s refers to itself, directly or through other files", file->source.file);
    } else if (strcmp(file->kind, kind) != 0) {
        tiled_fail(node, key, "not-tiled", TILED_DAMAGED, "%s is a Tiled %s, not a %s",
                   file->source.file, file->kind, kind);
    }
    return tiled_ok(node) ? file->model : NULL;
}

const void *tiled_follow(TiledNode node, const char *key, const char *kind, TiledRead *read) {
    TiledReader *reader = node.file->reader;
    const char *path = resolve(node, tiled_text(node, key, ""));
    const json_t *index = json_object_get(reader->file_indices, path);
    if (index) {
        return recall(node, key, kind, reader->files[json_integer_value(index)]);
    }
    if (reader->failed || !may_open(node, key, kind, path)) {
        return NULL;
    }

    // Diagnostics name the file after the reader's arena has gone.
    path = kiln_arena_copy(reader->diagnostics->arena, path, strlen(path));
    TiledNode root = open_file(reader, path, kind);
    if (!reader->failed && tiled_count_bytes(node, key, root.file->source.size)) {
        reader->depth++;
        root.file->model = read(root);
        reader->depth--;
    }
    return reader->failed ? NULL : root.file->model;
}
