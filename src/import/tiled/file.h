// Tiled's files as trees, and the fields in them.
//
// XML is rewritten in the shape of Tiled's JSON as it is parsed, so one reader serves both. The
// first problem is reported and sets `failed`; after it, fields give their fallbacks, so a reader
// checks once for each loop and not once for each field.
#ifndef KILN_IMPORT_TILED_FILE_H
#define KILN_IMPORT_TILED_FILE_H

#include "author/source.h"
#include "import/level.h"

enum {
    TILED_MAX_FILES = 4096,
    TILED_MAX_NODES = 1000 * 1000,
    TILED_MAX_NUMBER = 1000 * 1000 * 1000
};

typedef struct TiledReader {
    Diagnostics *diagnostics;
    KilnArena *arena; // For the model, which is dropped once the level is built.
    bool failed;

    struct TiledFile **files;
    size_t file_count;
    json_t *file_indices; // By path.
    int depth;            // Of files that refer to files.
    size_t bytes, cells;  // Read so far, in all files.
} TiledReader;

typedef struct TiledFile {
    TiledReader *reader;
    Source source;
    const char *kind; // "map", "tileset" or "template".
    bool is_xml;
    json_t *root;
    const void *model; // What was read from it. NULL while that is under way.
} TiledFile;

// A value in a file. `json` is NULL for one that is absent, all of whose fields are absent too.
typedef struct TiledNode {
    TiledFile *file;
    json_t *json;
} TiledNode;

// The root of a map. Trees, and the strings that come from them, last until `tiled_close_files`.
TiledNode tiled_open_map(TiledReader *reader, const char *path);
void tiled_close_files(TiledReader *reader);

// What `read` makes of the file that a field names. Each file is read once. NULL on failure.
typedef const void *TiledRead(TiledNode root);
const void *tiled_follow(TiledNode node, const char *key, const char *kind, TiledRead *read);

// Sets `root`, or reports why not. An element's byte offset is kept under the key "@".
void tiled_parse_xml(TiledFile *file);

// Report a problem at a node, or at its field if `key` is not NULL. They return false.
bool tiled_report(TiledNode node, const char *key, Diagnostic diagnostic);
bool tiled_fail(TiledNode node, const char *key, const char *code, const char *hint,
                const char *format, ...) KILN_PRINTF(5);

// The hint for what Tiled itself would never have written.
extern const char TILED_DAMAGED[];

static inline bool tiled_ok(TiledNode node) {
    return !node.file->reader->failed;
}

static inline KilnArena *tiled_arena(TiledNode node) {
    return node.file->reader->arena;
}

// Counts towards MAX_INFLATED_MEGABYTES, and fails past it.
bool tiled_count_bytes(TiledNode node, const char *key, uint64_t bytes);

bool tiled_has(TiledNode node, const char *key);
bool tiled_require(TiledNode node, const char *key);
const char *tiled_text(TiledNode node, const char *key, const char *fallback);
bool tiled_flag(TiledNode node, const char *key);

// Within TILED_MAX_NUMBER of zero.
double tiled_number(TiledNode node, const char *key, double fallback);
int64_t tiled_integer(TiledNode node, const char *key, int64_t least, int64_t most,
                      int64_t fallback);

// A field that is an object, a field that is an array, and the object at an index of such an array.
TiledNode tiled_member(TiledNode node, const char *key);
TiledNode tiled_list(TiledNode node, const char *key);
TiledNode tiled_item(TiledNode list, size_t index);

// Whether a loop over a list goes on: the index is in it, and nothing has failed.
static inline bool tiled_within(TiledNode list, size_t index) {
    return index < json_array_size(list.json) && tiled_ok(list);
}

#endif
