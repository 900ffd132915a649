// Notes written as text, such as "C5 E5 - G5+C6:2".
#ifndef KILN_KITS_AUDIO_JINGLE_H
#define KILN_KITS_AUDIO_JINGLE_H

#include "kiln/core.h"

enum { JINGLE_CHORD = 4, JINGLE_LONGEST = 64 };

// What lies between two spaces: a rest, a note or a chord.
typedef struct JingleBeat {
    int32_t keys[JINGLE_CHORD]; // As kiln_key_pitch takes them.
    int32_t key_count;
    int32_t steps;
} JingleBeat;

// Reads a letter from A to G, perhaps "#" or "b", and an octave from 0 to 8. Gives the characters
// that it read, or zero.
size_t kiln_key_read(const char *text, int32_t *key);

// Reads a beat and the spaces round it. Gives the characters that it read: zero at the end of the
// text, or when what comes next is not a beat.
size_t kiln_jingle_read(const char *text, JingleBeat *beat);

#endif
