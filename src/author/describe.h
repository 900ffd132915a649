// What is generated from the descriptors: the JSON Schema, and each block's reference.
#ifndef KILN_AUTHOR_DESCRIBE_H
#define KILN_AUTHOR_DESCRIBE_H

#include "kiln/block.h"

#include <jansson.h>

// Draft 2020-12. It states structure, and the ranges of bare numbers. The ranges of values with
// units, and references, are beyond it, so `kiln validate` has the last word.
json_t *describe_schema(const KilnEngine *engine, const KilnKind *kind, KilnArena *arena);

// {id, kit, summary, details?, class, kinds, section?, quota?, rules, params, signals, actions}.
// Each parameter is {id, name, type, doc, required, formula, unit?, grid?, min?, max?, default?,
// only?, values?, fields?}. Its `formula` is "none", or the class of a formula there.
json_t *describe_block(const KilnEngine *engine, const KilnBlock *block, KilnArena *arena);

// Lists of {name, type, doc, states?}, of {name, value?, doc} and of {name, type, doc}.
json_t *describe_signals(const KilnBlock *block);
json_t *describe_actions(const KilnBlock *block);
json_t *describe_formula_inputs(void);

// What every document may draw on: {id, signals, inputs, functions, limits}.
json_t *describe_game(const KilnEngine *engine, KilnArena *arena);

// The Markdown page for a block's description that has had its "examples" added. `pictures` is
// NULL, or has the name of a file or NULL for each example.
const char *describe_page(json_t *description, const char *const *pictures, KilnArena *arena);
const char *describe_game_page(json_t *description, KilnArena *arena);

// A field's default as JSON, or NULL when it has none to show.
json_t *describe_default(const KilnField *field);

#endif
