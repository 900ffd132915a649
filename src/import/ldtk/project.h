// Opens an LDtk project, and finds the level to import in it or in a file beside it.
#ifndef KILN_IMPORT_LDTK_PROJECT_H
#define KILN_IMPORT_LDTK_PROJECT_H

#include "import/report.h"
#include "import/tree.h"

enum {
    LDTK_MAX_LISTED = 4096, // Levels, layers of a level, and definitions of one sort.
    LDTK_LONGEST_NAME = 1024,

    // A tile takes four, in some 70 bytes, so what LDtk writes meets the limit on bytes first.
    LDTK_MAX_NODES = 4 * 1000 * 1000,
};

typedef struct LdtkProject {
    TreeReader reader;
    Tree file, level_file;
    Node definitions;
    Node level;             // With its layers, in whichever file holds them.
    const char *level_name; // "World/Level" in a project with several worlds.
} LdtkProject;

// The hint for what LDtk itself would never have written.
extern const char LDTK_DAMAGED[];

// Takes a project whose `reader` is set. `wanted` is a level's name, or NULL to choose one. Reports
// the choice. Whether or not it fails, the project is closed afterwards, and its strings go with
// it.
bool ldtk_open(LdtkProject *project, const char *path, const char *wanted, Report *report);
void ldtk_close(LdtkProject *project);

// An array of no more than LDTK_MAX_LISTED items, and text of no more than LDTK_LONGEST_NAME bytes
// that is empty when absent.
Node ldtk_list(Node node, const char *key);
const char *ldtk_name(Node node, const char *key);

// Of the project's "layers" or "tilesets", the one whose uid is in a field of `user`. It is absent
// if the field is.
Node ldtk_definition(const LdtkProject *project, const char *sort, Node user, const char *key);

#endif
