// Opens a Tiled map and the files that it refers to.
//
// XML is rewritten in the shape of Tiled's JSON as it is parsed, so one reader serves both.
#ifndef KILN_IMPORT_TILED_FILE_H
#define KILN_IMPORT_TILED_FILE_H

#include "import/tree.h"

enum { TILED_MAX_FILES = 4096, TILED_MAX_NODES = 1000 * 1000 };

typedef struct TiledReader {
    TreeReader trees; // First, so that any node leads back here.
    struct TiledFile **files;
    size_t file_count;
    json_t *file_indices; // By path.
    int depth;            // Of files that refer to files.
    size_t bytes, cells;  // Read so far, in all files.
} TiledReader;

typedef struct TiledFile {
    Tree tree;
    const char *kind;  // "map", "tileset" or "template".
    const void *model; // What was read from it. NULL while that is under way.
} TiledFile;

static inline TiledReader *tiled_reader(Node node) {
    return (TiledReader *)node.file->reader;
}

// The root of a map. Trees, and the strings that come from them, last until `tiled_close_files`.
Node tiled_open_map(TiledReader *reader, const char *path);
void tiled_close_files(TiledReader *reader);

// What `read` makes of the file that a field names. Each file is read once. NULL on failure.
typedef const void *TiledRead(Node root);
const void *tiled_follow(Node node, const char *key, const char *kind, TiledRead *read);

// Sets the tree's root, or reports why not.
void tiled_parse_xml(Tree *file, const char *kind);

// The hint for what Tiled itself would never have written.
extern const char TILED_DAMAGED[];

// Counts towards MAX_INFLATED_MEGABYTES, and fails past it.
bool tiled_count_bytes(Node node, const char *key, uint64_t bytes);

#endif
