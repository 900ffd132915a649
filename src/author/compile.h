// Turns JSON documents into a pack.
#ifndef KILN_AUTHOR_COMPILE_H
#define KILN_AUTHOR_COMPILE_H

#include "author/source.h"
#include "kiln/block.h"

typedef struct Compiled {
    KilnBytes pack;      // In the diagnostics' arena. No bytes when there were errors.
    const char *subject; // The id of the first document that runs, or else of the first.
    const char **ids;    // Of each source's document.
} Compiled;

// A problem with one of the documents that was found after an earlier compiling of them.
typedef struct Remark {
    const char *document; // Its id.
    const char *path;     // As the validator's are: "/blocks/N" is the node with that index.
    KilnProblem problem;
} Remark;

// Checks the file of an asset that a document declares, and reports through `check`.
typedef struct Inspector {
    void (*inspect)(void *context, KilnCheck *check, const KilnAsset *asset, const Source *source);
    void *context;
} Inspector;

// What a document's surroundings add to its text.
typedef struct Setting {
    KilnUses pins;         // Libraries that it names. One with no hash could not be built.
    const KilnUses *known; // Those that it is to pin if a group that it uses names them.

    // May reword a diagnostic in the document, and add others.
    void (*advise)(const Source *source, Diagnostic *diagnostic, Diagnostics *diagnostics);
} Setting;

typedef struct CompileDesc {
    const KilnEngine *engine;
    const Source *sources; // They may refer to one another.
    size_t count;
    const KilnLibrary *libraries; // Those that the documents use, and those that these use.
    uint32_t library_count;
    bool builtin;          // The documents refer to one another as built-ins.
    bool lint;             // If they are valid, each block's lint rules run too.
    const Remark *remarks; // Each is reported where it was written.
    size_t remark_count;
    Inspector inspector; // Optional.
} CompileDesc;

Compiled compile_sources(const CompileDesc *desc, Diagnostics *diagnostics);

// The source with the repairs in its diagnostics made, and nothing else touched. Adds their number
// to `repairs`.
Source repair_source(const Source *source, const Diagnostics *diagnostics, size_t *repairs);

#endif
