#include "kits/audio/score/harmony.h"

#include <string.h>

enum { DEGREES = 7, MOST_OCTAVE_MARKS = 4 };

typedef struct Intervals {
    uint8_t above_tonic[DEGREES];
    uint8_t count;
} Intervals;

static const Intervals scales[] = {
    [MODE_MAJOR] = {{0, 2, 4, 5, 7, 9, 11}, 7},
    [MODE_MINOR] = {{0, 2, 3, 5, 7, 8, 10}, 7},
    [MODE_DORIAN] = {{0, 2, 3, 5, 7, 9, 10}, 7},
    [MODE_PHRYGIAN] = {{0, 1, 3, 5, 7, 8, 10}, 7},
    [MODE_LYDIAN] = {{0, 2, 4, 6, 7, 9, 11}, 7},
    [MODE_MIXOLYDIAN] = {{0, 2, 4, 5, 7, 9, 10}, 7},
    [MODE_LOCRIAN] = {{0, 1, 3, 5, 6, 8, 10}, 7},
    [MODE_HARMONIC_MINOR] = {{0, 2, 3, 5, 7, 8, 11}, 7},
    [MODE_PENTATONIC_MAJOR] = {{0, 2, 4, 7, 9}, 5},
    [MODE_PENTATONIC_MINOR] = {{0, 3, 5, 7, 10}, 5},
};

// In semitones above the root. Zero is none, and THIRD is major or minor as the numeral's case is.
enum { THIRD = -1 };

typedef struct Quality {
    const char *suffix;
    int8_t third, fifth, added;
} Quality;

static const Quality qualities[] = {
    {"", THIRD, 7},         {"6", THIRD, 7, 9}, {"7", THIRD, 7, 10}, {"maj7", THIRD, 7, 11},
    {"add9", THIRD, 7, 14}, {"sus2", 2, 7},     {"sus4", 5, 7},      {"5", 0, 7},
    {"dim", 3, 6},          {"dim7", 3, 6, 9},  {"m7b5", 3, 6, 10},  {"aug", 4, 8},
};

const char *kiln_chord_suffix(uint32_t index) {
    return index + 1 < KILN_COUNT(qualities) ? qualities[index + 1].suffix : NULL;
}

int32_t kiln_tones_next(Tones tones, int32_t key, int32_t way) {
    while (!kiln_tones_hold(tones, key)) {
        key += way;
    }
    return key;
}

static Tones above_tonic(Scale scale, int32_t semitones) {
    static const uint8_t above_c[] = {0, 1, 1, 2, 3, 3, 4, 5, 6, 6, 7, 8, 8, 9, 10, 10, 11};
    return 1U << (above_c[scale.tonic] + semitones + OCTAVE) % OCTAVE;
}

Tones kiln_scale_tonic(Scale scale) {
    return above_tonic(scale, 0);
}

Tones kiln_scale_tones(Scale scale) {
    Tones tones = 0;
    for (int32_t degree = 0; degree < scales[scale.mode].count; degree++) {
        tones |= above_tonic(scale, scales[scale.mode].above_tonic[degree]);
    }
    return tones;
}

// Semitones above the tonic, for a degree from 0. An accidental that the mode already has is not
// applied again, so that in a minor key "bVII" is "VII", as musicians mean it.
static int32_t interval_of(ScaleMode mode, int32_t degree, int32_t accidental) {
    const Intervals *intervals = &scales[mode];
    int32_t own = intervals->above_tonic[degree % intervals->count];
    int32_t major =
        intervals->count == DEGREES ? scales[MODE_MAJOR].above_tonic[degree % DEGREES] : own;
    int32_t moved = own == major + accidental ? own : own + accidental;
    return OCTAVE * (degree / intervals->count) + moved;
}

static int32_t read_accidental(const char **text) {
    int32_t accidental = (**text == '#') - (**text == 'b');
    *text += accidental != 0;
    return accidental;
}

static bool is_word(const char *text, const char *end, const char *word) {
    return strlen(word) == (size_t)(end - text) && strncmp(text, word, strlen(word)) == 0;
}

bool kiln_chord_read(Scale scale, const char *text, size_t length, Chord *chord) {
    static const char *const numerals[2 * DEGREES] = {"I", "II", "III", "IV", "V", "VI", "VII",
                                                      "i", "ii", "iii", "iv", "v", "vi", "vii"};
    const char *end = text + length;
    int32_t accidental = read_accidental(&text);
    const char *suffix = text + strspn(text, "IViv");
    int32_t numeral = 0;
    while (numeral < 2 * DEGREES && !is_word(text, suffix, numerals[numeral])) {
        numeral++;
    }
    const Quality *quality = qualities;
    while (quality < qualities + KILN_COUNT(qualities) && !is_word(suffix, end, quality->suffix)) {
        quality++;
    }
    if (numeral == 2 * DEGREES || quality == qualities + KILN_COUNT(qualities)) {
        return false;
    }

    ScaleMode mode = scale.mode == MODE_PENTATONIC_MAJOR   ? MODE_MAJOR
                     : scale.mode == MODE_PENTATONIC_MINOR ? MODE_MINOR
                                                           : scale.mode;
    int32_t root = interval_of(mode, numeral % DEGREES, accidental);
    int32_t third = quality->third != THIRD ? quality->third : numeral < DEGREES ? 4 : 3;
    chord->root = above_tonic(scale, root);
    chord->fifth = above_tonic(scale, root + quality->fifth);
    chord->tones = chord->root | chord->fifth | above_tonic(scale, root + third) |
                   above_tonic(scale, root + quality->added);
    return true;
}

size_t kiln_degree_read(Scale scale, int32_t floor, const char *text, int32_t *key) {
    const char *next = text;
    int32_t accidental = read_accidental(&next);
    if (*next < '1' || *next > '9') {
        return 0;
    }
    *key = kiln_tones_next(kiln_scale_tonic(scale), floor, 1) +
           interval_of(scale.mode, *next++ - '1', accidental);
    for (int marks = 0; marks < MOST_OCTAVE_MARKS && (*next == '\'' || *next == ','); marks++) {
        *key += *next++ == ',' ? -OCTAVE : OCTAVE;
    }
    return (size_t)(next - text);
}
