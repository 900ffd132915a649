#include "kits/audio/jingle.h"

#include <string.h>

size_t kiln_key_read(const char *text, int32_t *key) {
    static const int32_t above_c[] = {9, 11, 0, 2, 4, 5, 7};
    if (text[0] < 'A' || text[0] > 'G') {
        return 0;
    }
    int32_t accidental = (text[1] == '#') - (text[1] == 'b');
    const char *octave = text + (accidental ? 2 : 1);
    if (*octave < '0' || *octave > '8') {
        return 0;
    }
    *key = 12 * (*octave - '0' + 1) + above_c[text[0] - 'A'] + accidental;
    return (size_t)(octave + 1 - text);
}

// Gives what follows it, or NULL.
static const char *read_chord(const char *text, JingleBeat *beat) {
    while (beat->key_count < JINGLE_CHORD) {
        size_t length = kiln_key_read(text, &beat->keys[beat->key_count++]);
        if (length == 0 || text[length] != '+') {
            return length ? text + length : NULL;
        }
        text += length + 1;
    }
    return NULL;
}

size_t kiln_jingle_read(const char *text, JingleBeat *beat) {
    *beat = (JingleBeat){.steps = 1};
    const char *next = text + strspn(text, " ");
    next = *next == '-' ? next + 1 : read_chord(next, beat);
    if (next && *next == ':') {
        beat->steps = 0;
        for (next++; *next >= '0' && *next <= '9' && beat->steps <= JINGLE_LONGEST; next++) {
            beat->steps = beat->steps * 10 + (*next - '0');
        }
    }
    bool whole =
        next && (!*next || *next == ' ') && beat->steps > 0 && beat->steps <= JINGLE_LONGEST;
    return whole ? (size_t)(next - text) + strspn(next, " ") : 0;
}
