// What the stages of the compiler share: documents on their way from JSON to a pack.
#ifndef KILN_AUTHOR_DRAFT_H
#define KILN_AUTHOR_DRAFT_H

#include "author/compile.h"
#include "author/reader.h"
#include "document/pack.h"

// A block as its author listed it, with its group's arguments in place.
typedef struct Entry {
    json_t *json;
    const Scope *scope;
    const Path *path;
    const KilnBlock *listed; // Its block, if a section lists it by its parameters alone.
    bool damaged;            // Some of it could not be read.
} Entry;

typedef struct Draft {
    Reader reader;
    Home home;
    Scope scope;
    KilnDocument *document;
    Entry *entries; // One for each node but the implied ones, which come last.
    uint32_t entry_count;
    bool grouped;    // Some entry is a group's.
    bool incomplete; // Some block could not be read at all.
    bool overflowed; // It is over a limit on its size, and has no entries.
    bool trial;      // It is one group alone, so that group's user may supply what is missing.
} Draft;

typedef struct Compiler {
    KilnPack pack;
    Draft *drafts; // One for each of the pack's documents.
    Diagnostics *diagnostics;
    const char **block_names, **kind_names; // Each ends with NULL.
    bool incomplete;                        // Some document could not be read at all.
    bool stranded;                          // Some library could not be built, so no pack can be.
    bool lint;
    Inspector inspector;

    json_t *kept;   // An array that owns all of its JSON.
    json_t *used;   // "DOCUMENT/GROUP" for each group of the pack that has been placed.
    Home **shelved; // The libraries' documents whose groups have been parsed.
    size_t shelved_count;
    size_t copied; // Values that placing groups has made.
} Compiler;

// Takes the JSON, and gives it back borrowed until compiling ends.
json_t *compiler_keep(Compiler *compiler, json_t *json);

// `first`, and then the key of each section. Both end with NULL.
const char *const *compiler_keys(const Compiler *compiler, const char *const *first);

// Reports a key that `object` lacks, unless one that it has is only a misspelling of that.
void draft_report_missing(Reader *reader, const Path *path, json_t *object, const char *owner,
                          const char *key, const char *hint);

// The stages, in order. The envelope is false when there is too little of a document to go on.
bool draft_read_envelope(Compiler *compiler, Draft *draft);
void draft_take_pins(Compiler *compiler, Draft *draft);
void draft_list_entries(Compiler *compiler, Draft *draft, Scope *scope);
void draft_read_nodes(Compiler *compiler, Draft *draft);
void draft_read_variants(Compiler *compiler, Draft *draft);
void compiler_validate(Compiler *compiler, KilnPack *pack, Draft *drafts);
void compiler_try_groups(Compiler *compiler);
void compiler_validate_variants(Compiler *compiler, KilnBytes bytes);

// Reports one of the validator's problems where it was written. `once` is as for scope_report.
void draft_report_problem(const Draft *draft, const char *path, const KilnProblem *problem,
                          bool once);

// The scope that an entry with "use" opens, or NULL when it has been reported.
Scope *draft_open_use(Compiler *compiler, Draft *draft, const Entry *entry);

// The scope of one of a home's groups, with its arguments at their defaults. NULL if it is
// malformed, which is reported.
Scope *draft_open_group(Compiler *compiler, Draft *draft, Scope scope, const char *name);

// Finds the group that a use names: gives its home, and in `name` its own name there.
const Home *draft_find_group(Compiler *compiler, Draft *draft, const Entry *entry,
                             const char **name);

// The library that a document calls by the first `length` bytes of a name, or NULL.
const KilnLibrary *compiler_library(const Compiler *compiler, const KilnDocument *document,
                                    const char *name, size_t length);

// Pins a library that the draft's setting knows. Gives its name, or NULL.
const char *draft_pin_further(Draft *draft, const char *hash);

// Makes the names in a group's node mean what they meant where they were written.
void draft_settle_names(Compiler *compiler, Draft *draft, const Entry *entry, KilnNode *node);

#endif
