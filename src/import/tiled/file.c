// Opens a map and the files that it refers to, each of them once.
#include "import/tiled/file.h"

#include "author/member.h"
#include "base/text.h"

#include <string.h>

enum { MEGABYTE = 1024 * 1024 };

const char TILED_DAMAGED[] = "Correct it, or save the file again from Tiled.";

static const char FILE_KINDS[] =
    "Tiled saves a map as .tmx or .tmj, a tileset as .tsx or .tsj, and "
    "a template as .tx or .tj. Any of them may be .json.";

bool tiled_count_bytes(Node node, const char *key, uint64_t bytes) {
    TiledReader *reader = tiled_reader(node);
    if (bytes > (uint64_t)MAX_INFLATED_MEGABYTES * MEGABYTE - reader->bytes) {
        return node_fail(node, key, "too-large", "Crop the map, or remove layers from it.",
                         "the map is over the limit of %d MB once decompressed",
                         MAX_INFLATED_MEGABYTES);
    }
    reader->bytes += bytes;
    return true;
}

static Node root_of(TiledFile *file) {
    return (Node){&file->tree, file->tree.root};
}

// Early versions of Tiled wrote no "type", so a field that the kind always has will do instead.
static void check_kind(Node root, const char *kind) {
    const char *type = member_text(root.json, "type");
    const char *telltale = strcmp(kind, "map") == 0        ? "layers"
                           : strcmp(kind, "template") == 0 ? "object"
                                                           : "tilewidth";
    if (type ? strcmp(type, kind) == 0 : node_has(root, telltale)) {
        return;
    }
    if (type && kiln_words_contain("map tileset template world", type)) {
        node_fail(root, NULL, "not-tiled", FILE_KINDS, "the file is a Tiled %s, not a %s", type,
                  kind);
    } else {
        node_fail(root, NULL, "not-tiled", FILE_KINDS, "the file is not a Tiled %s", kind);
    }
}

static TiledFile *open_file(TiledReader *reader, const char *path, const char *kind) {
    KilnArena *arena = reader->trees.arena;
    TiledFile *file = KILN_NEW(arena, TiledFile, 1);
    *file = (TiledFile){.tree.reader = &reader->trees, .kind = kind};
    json_object_set_new_nocheck(reader->file_indices, path,
                                json_integer((json_int_t)reader->file_count));
    reader->files = kiln_arena_grow(arena, reader->files, reader->file_count, sizeof file);
    reader->files[reader->file_count++] = file;

    Tree *tree = &file->tree;
    char first = tree_read(tree, path);
    tree->is_xml = first != '{';
    if (first == '{') {
        tree_parse_json(tree, TILED_MAX_NODES, "Split the map.");
    } else if (first == '<') {
        tiled_parse_xml(tree, kind);
    } else {
        node_fail((Node){tree}, NULL, "not-tiled", FILE_KINDS, "the file %s",
                  first ? "starts with neither the < of XML nor the { of JSON" : "is empty");
    }
    check_kind(root_of(file), kind);
    return file;
}

Node tiled_open_map(TiledReader *reader, const char *path) {
    reader->file_indices = json_object();
    return root_of(open_file(reader, path, "map"));
}

void tiled_close_files(TiledReader *reader) {
    for (size_t i = 0; i < reader->file_count; i++) {
        json_decref(reader->files[i]->tree.root);
    }
    json_decref(reader->file_indices);
}

static bool may_open(Node node, const char *key, const char *kind, const char *path) {
    const TiledReader *reader = tiled_reader(node);
    const char *cause = path_fault(path);
    if (cause) {
        return node_fail(node, key, "missing-file",
                         "Put it there: the path is relative to the file that names it. Or embed "
                         "tilesets and detach templates in Tiled.",
                         "cannot read the %s %s, which %s refers to: %s", kind, path,
                         node.file->source.file, cause);
    }
    if (reader->depth == MAX_JSON_DEPTH) {
        return node_fail(node, key, "too-deep", TILED_DAMAGED,
                         "files refer to files deeper than the limit of %d levels", MAX_JSON_DEPTH);
    }
    if (reader->file_count == TILED_MAX_FILES) {
        return node_fail(node, key, "too-large", "Detach templates in Tiled.",
                         "the map is over the limit of %d files", TILED_MAX_FILES);
    }
    return true;
}

static const void *recall(Node node, const char *key, const char *kind, const TiledFile *file) {
    if (!file->model) {
        node_fail(node, key, "cyclic-reference", "Remove one of the references.",
                  "%s refers to itself, directly or through other files", file->tree.source.file);
    } else if (strcmp(file->kind, kind) != 0) {
        node_fail(node, key, "not-tiled", TILED_DAMAGED, "%s is a Tiled %s, not a %s",
                  file->tree.source.file, file->kind, kind);
    }
    return node_ok(node) ? file->model : NULL;
}

const void *tiled_follow(Node node, const char *key, const char *kind, TiledRead *read) {
    TiledReader *reader = tiled_reader(node);
    const char *path = node_path(node, key);
    const json_t *index = json_object_get(reader->file_indices, path);
    if (index) {
        return recall(node, key, kind, reader->files[json_integer_value(index)]);
    }
    if (!node_ok(node) || !may_open(node, key, kind, path)) {
        return NULL;
    }

    // Diagnostics name the file after the reader's arena has gone.
    path = kiln_arena_copy(reader->trees.diagnostics->arena, path, strlen(path));
    TiledFile *file = open_file(reader, path, kind);
    if (node_ok(node) && tiled_count_bytes(node, key, file->tree.source.size)) {
        reader->depth++;
        file->model = read(root_of(file));
        reader->depth--;
    }
    return node_ok(node) ? file->model : NULL;
}
