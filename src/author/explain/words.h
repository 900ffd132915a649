// Wires, actions and values, in plain words. All that is given must be resolved.
#ifndef KILN_AUTHOR_WORDS_H
#define KILN_AUTHOR_WORDS_H

#include "kiln/block.h"

typedef struct Speaker {
    KilnArena *arena;
    const KilnDocument *document;
} Speaker;

// Things to be named together. All zero is none.
typedef struct Phrases {
    const char **items;
    size_t count;
} Phrases;

void phrases_add(KilnArena *arena, Phrases *phrases, const char *phrase);

// As in "a, b and c". A long list ends with a count of the rest.
const char *phrases_join(KilnArena *arena, Phrases phrases, const char *conjunction);

// A clause, such as "left is pressed". A wire that counts is named instead.
const char *words_for_wire(const Speaker *speaker, const KilnWire *wire);
const char *words_for_signal(const Speaker *speaker, uint32_t slot);

// An order, such as "open gate".
const char *words_for_action(const Speaker *speaker, const KilnAction *action);

// For a field, or for one of its items.
const char *words_for_value(const Speaker *speaker, const KilnField *field, const KilnType *type,
                            const void *value, const char *conjunction);

// Fills in a sentence, as kiln/block.h describes. Sets a bit of `said` for each row that it uses.
const char *sentence_fill(const Speaker *speaker, const char *sentence, const KilnType *type,
                          const void *record, uint64_t *said);

// NULL when a sentence and its rows' phrases are well formed and name only what the record has.
// Otherwise what is wrong.
const char *sentence_fault(KilnArena *arena, const char *sentence, const KilnType *type);

#endif
