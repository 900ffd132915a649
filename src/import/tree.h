// An editor's files as trees of JSON, and the fields in them.
//
// The first problem is reported and sets `failed`; after it, fields give their fallbacks, so a
// reader checks once for each loop and not once for each field.
#ifndef KILN_IMPORT_TREE_H
#define KILN_IMPORT_TREE_H

#include "author/source.h"
#include "import/level.h"

enum { NODE_MAX_NUMBER = 1000 * 1000 * 1000 };

// What the files of one import share.
typedef struct TreeReader {
    Diagnostics *diagnostics;
    KilnArena *arena;    // For the model, which is dropped once the level is built.
    const char *damaged; // The hint for what the editor itself would never have written.
    bool failed;
} TreeReader;

typedef struct Tree {
    TreeReader *reader;
    Source source;
    bool is_xml;  // Then each element's byte offset is kept under the key "@".
    json_t *root; // Whoever made the tree releases it.
} Tree;

// A value in a file. `json` is NULL for one that is absent, all of whose fields are absent too.
typedef struct Node {
    Tree *file;
    json_t *json;
} Node;

// Reads the file's text, and gives the first character that is not white space: zero if it has
// none, or on failure.
char tree_read(Tree *tree, const char *path);

// Sets `root`, or reports why not. `advice` is for a file with too many objects and arrays.
void tree_parse_json(Tree *tree, int most_nodes, const char *advice);

// The path of a file that a field names. It is relative to the file that holds the field.
const char *node_path(Node node, const char *key);

// Why a path is not to be opened, or NULL. Only a plain file is, as a pipe might never end.
const char *path_fault(const char *path);

// Report a problem at a node, or at its field if `key` is not NULL. They return false.
bool node_report(Node node, const char *key, Diagnostic diagnostic);
bool node_fail(Node node, const char *key, const char *code, const char *hint, const char *format,
               ...) KILN_PRINTF(5);

static inline bool node_ok(Node node) {
    return !node.file->reader->failed;
}

static inline KilnArena *node_arena(Node node) {
    return node.file->reader->arena;
}

bool node_has(Node node, const char *key);
bool node_require(Node node, const char *key);
const char *node_text(Node node, const char *key, const char *fallback);
bool node_flag(Node node, const char *key);

// Within NODE_MAX_NUMBER of zero.
double node_number(Node node, const char *key, double fallback);
int64_t node_integer(Node node, const char *key, int64_t least, int64_t most, int64_t fallback);

// A field that is an object, a field that is an array, and the object at an index of such an array.
Node node_member(Node node, const char *key);
Node node_list(Node node, const char *key);
Node node_item(Node list, size_t index);

// Whether a loop over a list goes on: the index is in it, and nothing has failed.
static inline bool node_within(Node list, size_t index) {
    return index < json_array_size(list.json) && node_ok(list);
}

#endif
