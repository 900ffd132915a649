// Where the JSON that is being compiled was written, so that a problem can point there.
#ifndef KILN_AUTHOR_SCOPE_H
#define KILN_AUTHOR_SCOPE_H

#include "author/source.h"
#include "kiln/pack.h"

// A JSON Pointer as a chain, so that its text is made only for a diagnostic.
typedef struct Path {
    const struct Path *parent; // NULL for a child of the root.
    const char *key;           // NULL for an array's item.
    size_t index;
} Path;

const char *path_text(KilnArena *arena, const Path *path);

// A link that outlives its caller's stack. Its parent and key must do so already.
const Path *path_keep(KilnArena *arena, Path path);

// A document that blocks or groups are written in.
typedef struct Home {
    json_t *root;
    const KilnDocument *document;
    const Source *source;       // NULL in a library, which keeps no text.
    const KilnLibrary *library; // NULL outside one.
} Home;

// A document's own blocks, or one use of a group.
typedef struct Scope {
    const Home *home;
    json_t *json;       // The object that holds its lists.
    const char *prefix; // Of its blocks' ids, such as "left.".
    json_t *ids;        // Of its blocks and uses: true for each that was written out.
    KilnVec2 offset;    // These two include those of the scopes around it.
    bool mirrored;

    // For a group.
    const Path *path;
    const char *name;  // As it was used.
    json_t *arguments; // Every one's value.
    json_t *given;     // Those that the use gave.
    const struct Scope *outer;
    const Path *use; // In `outer`. NULL for a group that is being tried with no user.
} Scope;

static inline bool scope_moves(const Scope *scope) {
    return scope->mirrored || scope->offset.x != 0 || scope->offset.y != 0;
}

// What a path stands for.
typedef struct Spot {
    const Scope *scope; // That wrote it. NULL if it rests on an argument that has no value.
    const char *path;
    json_t *json;        // NULL when nothing was written there.
    const char *spliced; // For a string with arguments within it, what it became.
    bool argument;       // It is an argument's value, or a part of one.
} Spot;

// Goes down a path as far as a string, and leaves in `path` what remains of it. The path may go
// through the one item of a list that was written with no brackets.
Spot scope_descend(const Scope *scope, json_t *json, const char **path, KilnArena *arena);

// The same from the scope's root, and on through any "$name" to where its value was written.
Spot scope_locate(const Scope *scope, const char *path, KilnArena *arena);

// The path, in the scope around, of what a use gave for an argument.
const char *scope_given_path(const Scope *scope, const char *argument, KilnArena *arena);

// Adds a diagnostic at a spot that was reached from `scope`, and names the use that it came of.
// In a group, or with `once`, one that has been given there already is left out. Returns false.
bool scope_report(const Scope *scope, Spot spot, bool once, Diagnostic diagnostic,
                  Diagnostics *diagnostics);

#endif
