// What the parts of the compiler share: a document on its way from JSON to a pack.
#ifndef KILN_AUTHOR_DRAFT_H
#define KILN_AUTHOR_DRAFT_H

#include "author/reader.h"
#include "document/pack.h"

// A block as its author listed it.
typedef struct Entry {
    json_t *json;
    const Scope *scope;
    const Path *path;
    const KilnBlock *listed; // Its block, if a section lists it by its parameters alone.
    bool damaged;            // Some of it could not be read.
} Entry;

typedef struct Draft {
    Reader reader;
    Scope scope;
    KilnDocument *document;
    Entry *entries; // One for each node but the implied ones, which come last.
    uint32_t entry_count;
    bool incomplete; // Some block could not be read at all.
} Draft;

typedef struct Compiler {
    KilnPack pack;
    Draft *drafts;
    const char **block_names, **kind_names; // Each ends with NULL.
} Compiler;

// Reads all but the blocks. False when there is too little of a document to go on.
bool draft_read_envelope(const Compiler *compiler, Draft *draft);

// Lists the entries of "blocks" and of the sections. False when there are too many.
bool draft_list_entries(const Compiler *compiler, Draft *draft);

// Makes a node of each entry, and adds the implied ones.
void draft_read_nodes(const Compiler *compiler, Draft *draft);

// Reports a key that `object` lacks, unless one that it has is only a misspelling of that.
void draft_report_missing(Reader *reader, const Path *path, json_t *object, const char *owner,
                          const char *key, const char *hint);

// Validates the drafts as one pack, and reports each problem where it was written. With
// `incomplete`, some document could not be read.
void compiler_validate(Compiler *compiler, bool incomplete, Diagnostics *diagnostics);

#endif
