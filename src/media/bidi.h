// Orders a line that mixes left-to-right and right-to-left writing, by FriBidi.
#ifndef KILN_MEDIA_BIDI_H
#define KILN_MEDIA_BIDI_H

#include "media/scratch.h"

enum { BIDI_KEPT_LINES = 64 };

typedef struct BidiPlace {
    uint32_t index; // Of a character in the line.
    uint8_t level;  // Odd levels run right to left.
} BidiPlace;

typedef struct BidiLine {
    Scratch codes, places;
    uint32_t count;
} BidiLine;

// All zero is ready for use. FriBidi allocates each time, so its latest answers are kept, and a
// line that is drawn in every frame costs that only once.
typedef struct Bidi {
    BidiLine kept[BIDI_KEPT_LINES];
    uint32_t oldest;
    Scratch plain;
} Bidi;

// The line's characters from left to right, until the next call. The first letter decides the
// direction of the line. NULL when there is no memory.
const BidiPlace *bidi_order(Bidi *bidi, const uint32_t *codes, uint32_t count);

void bidi_release(Bidi *bidi);

#endif
