// Makes up JSON for any parameter, from its row alone.
#ifndef KILN_TESTS_INVENT_H
#define KILN_TESTS_INVENT_H

#include "support/content.h"

#include "kiln/film.h"

#include <jansson.h>

typedef struct Inventor {
    KilnArena *arena;
    KilnRandom random;
    const KilnEngine *engine;
    const KilnDocument *document; // What wires, actions and references may name.
    int32_t wildness; // The chance, in hundredths, that a number is at an end of its range.

    // If there is a film, moments lie within it and come in order from `clock`, and references may
    // name its bodies' points.
    const KilnFilm *film;
    KilnTicks clock;
} Inventor;

// It is often valid, and need not be.
json_t *invent_value(Inventor *inventor, const KilnField *field, const KilnType *type);
json_t *invent_record(Inventor *inventor, const KilnType *type);

// The document's pack, or no bytes if it is not valid.
KilnBytes compile_json(const KilnEngine *engine, const json_t *document, KilnArena *arena);

#endif
