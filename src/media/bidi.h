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
    bool backwards;
} BidiLine;

// All zero is ready for use. FriBidi allocates each time, so its latest answers are kept, and a
// line that is drawn in every frame costs that only once.
typedef struct Bidi {
    BidiLine kept[BIDI_KEPT_LINES];
    uint32_t oldest;
    bool backwards; // The reader's language runs right to left.
    Scratch plain;
} Bidi;

// Takes a tag such as "ar-EG", or NULL for none.
void bidi_set_language(Bidi *bidi, const char *language);

// The line's characters from left to right, until the next call. In a language that runs right to
// left, so does every line with any such writing, even one that opens with a Latin name. In others
// the first letter decides. NULL when there is no memory.
const BidiPlace *bidi_order(Bidi *bidi, const uint32_t *codes, uint32_t count);

void bidi_release(Bidi *bidi);

#endif
