// What differs between two compiled documents. Layout, key order and units' spelling are gone by
// then.
#ifndef KILN_AUTHOR_COMPARE_H
#define KILN_AUTHOR_COMPARE_H

#include "kiln/block.h"

#include <jansson.h>

// Each of these adds lists to `changes`, which are empty where nothing differs.

// For documents that have been decoded but not varied, so that their patches can be told apart.
//   header:         [{key, old, new}]
//   added, removed: [{id, block, params}]
//   changed:        [{id, block, param, variant?, old, new}], with null for what is left out
//   moved:          [id], those that have changed places with others
void compare_blocks(const KilnDocument *old, const KilnDocument *new, json_t *changes,
                    KilnArena *arena);

// For documents that have been loaded.
//   cost:   {key: {old, new}}
//   wiring: {added, removed}, each [{kind, from, to}]
void compare_wiring(const KilnDocument *old, const KilnDocument *new, json_t *changes,
                    KilnArena *arena);

// Whether anything that these have added differs.
bool compare_differs(json_t *changes);

#endif
