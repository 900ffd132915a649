// Scales, and the notes and chords that are named within them. A key is a pitch as kiln_key_pitch
// takes it, and a tone is a key in any octave.
#ifndef KILN_KITS_AUDIO_SCORE_HARMONY_H
#define KILN_KITS_AUDIO_SCORE_HARMONY_H

#include "kiln/type.h"

enum { OCTAVE = 12, MOST_CHORD_TONES = 4 };

#define TONICS(V) \
    V(TONIC_C, "C", "C.") \
    V(TONIC_C_SHARP, "C#", "C sharp.") \
    V(TONIC_D_FLAT, "Db", "D flat.") \
    V(TONIC_D, "D", "D.") \
    V(TONIC_D_SHARP, "D#", "D sharp.") \
    V(TONIC_E_FLAT, "Eb", "E flat.") \
    V(TONIC_E, "E", "E.") \
    V(TONIC_F, "F", "F.") \
    V(TONIC_F_SHARP, "F#", "F sharp.") \
    V(TONIC_G_FLAT, "Gb", "G flat.") \
    V(TONIC_G, "G", "G.") \
    V(TONIC_G_SHARP, "G#", "G sharp.") \
    V(TONIC_A_FLAT, "Ab", "A flat.") \
    V(TONIC_A, "A", "A.") \
    V(TONIC_A_SHARP, "A#", "A sharp.") \
    V(TONIC_B_FLAT, "Bb", "B flat.") \
    V(TONIC_B, "B", "B.")
KILN_ENUM(Tonic, TONICS);

#define MODES(V) \
    V(MODE_MAJOR, "major", "Bright and plain: I ii iii IV V vi viidim.") \
    V(MODE_MINOR, "minor", "The natural minor: i iidim III iv v VI VII.") \
    V(MODE_DORIAN, "dorian", "Minor with a raised sixth: i ii III IV v vidim VII.") \
    V(MODE_PHRYGIAN, "phrygian", "Minor with a lowered second: i II III iv vdim VI vii.") \
    V(MODE_LYDIAN, "lydian", "Major with a raised fourth: I II iii ivdim V vi vii.") \
    V(MODE_MIXOLYDIAN, "mixolydian", "Major with a lowered seventh: I ii iiidim IV v vi VII.") \
    V(MODE_LOCRIAN, "locrian", "Never at rest: idim II iii iv V VI vii.") \
    V(MODE_HARMONIC_MINOR, "harmonic-minor", \
      "Minor with a raised seventh: i iidim IIIaug iv V VI viidim.") \
    V(MODE_PENTATONIC_MAJOR, "pentatonic-major", "Five notes of major, with major's chords.") \
    V(MODE_PENTATONIC_MINOR, "pentatonic-minor", "Five notes of minor, with minor's chords.")
KILN_ENUM(ScaleMode, MODES);

typedef struct Scale {
    Tonic tonic;
    ScaleMode mode;
} Scale;

// A set of tones: bit 0 is C, and bit 11 is B.
typedef uint32_t Tones;

static inline bool kiln_tones_hold(Tones tones, int32_t key) {
    return tones >> (key % OCTAVE + OCTAVE) % OCTAVE & 1;
}

// The first key with one of the tones, looking from `key` itself up (1) or down (-1).
int32_t kiln_tones_next(Tones tones, int32_t key, int32_t way);

Tones kiln_scale_tones(Scale scale);
Tones kiln_scale_tonic(Scale scale);

typedef struct Chord {
    Tones tones, root, fifth;
} Chord;

// Reads a Roman numeral, such as "bVII" or "iv7". False when those characters are not one.
bool kiln_chord_read(Scale scale, const char *text, size_t length, Chord *chord);

// What may follow a numeral, from index 0, and then NULL.
const char *kiln_chord_suffix(uint32_t index);

// Reads a degree of the scale, such as "5", "b3" or "1'", whose first is the tonic at or above
// `floor`. Gives the characters that it read, or zero.
size_t kiln_degree_read(Scale scale, int32_t floor, const char *text, int32_t *key);

#endif
