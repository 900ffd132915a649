// Orders a line that mixes left-to-right and right-to-left writing.
//
// This is the implicit part of the Unicode bidirectional algorithm, which is what a label needs and
// takes no memory. Embedding controls and the pairing of brackets are left out.
#ifndef KILN_MEDIA_BIDI_H
#define KILN_MEDIA_BIDI_H

#include "kiln/core.h"

#include <hb.h>

typedef enum BidiClass { BIDI_NEUTRAL, BIDI_LEFT, BIDI_RIGHT, BIDI_NUMBER } BidiClass;

typedef struct BidiCharacter {
    hb_codepoint_t code;
    BidiClass class;
    uint8_t level; // Odd levels run right to left.
} BidiCharacter;

// Fills in all but `code`. The first letter decides the direction of the line.
void bidi_resolve(BidiCharacter *characters, uint32_t count);

// Characters that are shaped together.
typedef struct BidiRun {
    uint32_t first, count;
    uint8_t level;
} BidiRun;

// Puts runs from reading order into the order in which they lie from left to right.
void bidi_reorder(BidiRun *runs, uint32_t count);

#endif
