// A score's parameters, and what its checks, its sequencer and its generators share.
#ifndef KILN_KITS_AUDIO_SCORE_SCORE_H
#define KILN_KITS_AUDIO_SCORE_SCORE_H

#include "kiln/block.h"
#include "kits/audio/score/line.h"

enum { MOST_SECTIONS = 8, MOST_STEMS = 32, MOST_BARS = 64, LONGEST_LINE = 1500 };

#define METERS(V) \
    V(METER_2_4, "2/4", "A march.") \
    V(METER_3_4, "3/4", "A waltz.") \
    V(METER_4_4, "4/4", "Common time.") \
    V(METER_5_4, "5/4", "Five quarter notes.") \
    V(METER_6_8, "6/8", "Two groups of three eighth notes.") \
    V(METER_7_8, "7/8", "Seven eighth notes.") \
    V(METER_9_8, "9/8", "Three groups of three.") \
    V(METER_12_8, "12/8", "Four groups of three.")
KILN_ENUM(Meter, METERS);

#define SECTION(F, R) \
    F(R, 1, KilnName, name, "What stems call it.") \
    F(R, 2, KilnText, chords, "Roman numerals, with \"|\" between bars: \"i | VI | iv V7\".", \
      .fewest = 1, .most = LONGEST_LINE) \
    F(R, 3, KilnOptionalInt, bars, "Its length, if its chords should go round more than once.", \
      .min = "1", .max = "64") \
    F(R, 4, KilnWire, when, "It plays while this holds, unless an earlier one's does.", \
      .def = "true") \
    F(R, 5, KilnInt, phrase, \
      "When it comes back, it goes on from the next group of this many bars. 0 starts it again.", \
      .min = "0", .max = "32", .def = "0")
KILN_RECORD(Section, SECTION);
KILN_LIST(Sections, Section);

#define SCORE_LAYER(F, R) \
    F(R, 1, KilnName, name, "What stems call it.") \
    F(R, 2, KilnValue, level, "How much of its stems is heard.", .def = "100%") \
    F(R, 3, KilnWire, when, "It is silent unless this holds.", .def = "true") \
    F(R, 4, KilnInt, ease, "The bars that it takes from silent to full, or back.", .min = "0", \
      .max = "16", .def = "1")
KILN_RECORD(ScoreLayer, SCORE_LAYER);
KILN_LIST(ScoreLayers, ScoreLayer);

#define STEM_KINDS(V) \
    V(STEM_NOTES, "notes", "What is written in `notes`.") \
    V(STEM_DRUM, "drum", "The sound at its own pitch, to a `pattern`.") \
    V(STEM_BASS, "bass", "The root of each chord.") \
    V(STEM_PAD, "pad", "Each whole chord, within one octave, so that its voices move little.") \
    V(STEM_ARPEGGIO, "arpeggio", "Each chord's notes in turn.") \
    V(STEM_MELODY, "melody", "A tune that the seed makes up, in phrases of four bars.") \
    V(STEM_RISER, "riser", "A roll that swells up to the bar line at which the section changes.") \
    V(STEM_HIT, "hit", "One strike as the section changes.")
KILN_ENUM(StemKind, STEM_KINDS);

#define BASS_FIGURES(V) \
    V(FIGURE_ROOTS, "roots", "The root alone.") \
    V(FIGURE_OCTAVES, "octaves", "The root, and then its octave.") \
    V(FIGURE_FIFTHS, "fifths", "The root, and then the fifth.")
KILN_ENUM(BassFigure, BASS_FIGURES);

#define ARPEGGIO_ORDERS(V) \
    V(ORDER_UP, "up", "From the lowest.") \
    V(ORDER_DOWN, "down", "From the highest.") \
    V(ORDER_UP_DOWN, "up-down", "There and back.") \
    V(ORDER_RANDOM, "random", "As the seed says, and never the same note twice running.")
KILN_ENUM(ArpeggioOrder, ARPEGGIO_ORDERS);

#define GENERATED_STEMS \
    (KILN_KIND(STEM_BASS) | KILN_KIND(STEM_PAD) | KILN_KIND(STEM_ARPEGGIO) | KILN_KIND(STEM_MELODY))
#define HELD_STEMS (GENERATED_STEMS | KILN_KIND(STEM_NOTES))
#define CHANGE_STEMS (KILN_KIND(STEM_RISER) | KILN_KIND(STEM_HIT))

#define STEM(F, R) \
    F(R, 1, StemKind, kind, "What it plays.", .def = "notes") \
    F(R, 2, KilnRef, sound, "Its instrument, such as \"builtin:sound/pluck\".", .to = "sound") \
    F(R, 3, KilnNames, in, \
      "The sections that it plays in, or that a riser or a hit leads into. None means all.", \
      .most = MOST_SECTIONS, .lone = true) \
    F(R, 4, KilnOptionalName, layer, "The layer that turns it up and down.") \
    F(R, 5, KilnFix, level, "How loud it is.", .unit = KILN_UNIT_LEVEL, .max = "12dB", \
      .def = "0dB") \
    F(R, 6, KilnFix, pan, "-100% is left.", .min = "-100%", .def = "0%") \
    F(R, 7, KilnFix, loose, "Each strike is softer by up to this, as the seed says.", .def = "0%") \
    F(R, 8, KilnText, floor, \
      "The bottom of its register, such as \"G3\". A riser or a hit with none has no tune.", \
      .most = 8, .def = "", .only = HELD_STEMS | CHANGE_STEMS) \
    F(R, 9, KilnInt, steps, "How many a beat has: 1, 2, 3, 4, 6 or 8.", .min = "1", .max = "8", \
      .def = "2", .only = HELD_STEMS | KILN_KIND(STEM_DRUM) | KILN_KIND(STEM_RISER)) \
    F(R, 10, KilnFix, gate, "The share of its steps that a note is held for.", .min = "5%", \
      .max = "200%", .def = "90%", .only = HELD_STEMS) \
    F(R, 11, KilnText, notes, "Notes or degrees, and their steps: \"A4:3 5 -:2 1+3+5:2 | 1:8\".", \
      .fewest = 1, .most = LONGEST_LINE, .only = KILN_KIND(STEM_NOTES)) \
    F(R, 12, KilnText, pattern, \
      "Its rhythm, a sign for each step: X hard, x, o soft, _ held and . silent.", \
      .most = LONGEST_LINE, .def = "", .only = GENERATED_STEMS | KILN_KIND(STEM_DRUM)) \
    F(R, 13, BassFigure, figure, "Which notes it takes.", .def = "roots", \
      .only = KILN_KIND(STEM_BASS)) \
    F(R, 14, ArpeggioOrder, order, "Which note comes next.", .def = "up", \
      .only = KILN_KIND(STEM_ARPEGGIO)) \
    F(R, 15, KilnInt, octaves, "How many it spans.", .min = "1", .max = "3", .def = "1", \
      .only = KILN_KIND(STEM_ARPEGGIO))
KILN_RECORD(Stem, STEM);
KILN_LIST(Stems, Stem);

#define SCORE_PARAMS(F, R) \
    F(R, 1, Tonic, key, "The note that degree 1 and chord I stand on.") \
    F(R, 2, ScaleMode, mode, "The scale.") \
    F(R, 3, KilnInt, tempo, "Beats a minute. A beat is the meter's lower number.", .min = "30", \
      .max = "400") \
    F(R, 4, Meter, meter, "The beats in a bar.", .def = "4/4") \
    F(R, 5, KilnInt, seed, "Varies melodies, random arpeggios and `loose`.", .min = "0", \
      .max = "1000000", .def = "0") \
    F(R, 6, Sections, sections, "Its parts. The last plays when no other's `when` holds.", \
      .fewest = 1, .most = MOST_SECTIONS) \
    F(R, 7, ScoreLayers, layers, "Volumes that follow the game.", .most = KILN_CUE_LEVELS) \
    F(R, 8, Stems, stems, "What plays together.", .fewest = 1, .most = MOST_STEMS)
KILN_RECORD(ScoreParams, SCORE_PARAMS);

// Every stem's steps fall on pulses.
enum { PULSES_PER_BEAT = 24 };

static inline Scale kiln_score_scale(const ScoreParams *score) {
    return (Scale){score->key, score->mode};
}

int32_t kiln_score_beats(const ScoreParams *score); // In a bar.
int32_t kiln_section_bars(const Section *section);
bool kiln_stem_is_in(const Stem *stem, const Section *section);
int32_t kiln_stem_floor(const Stem *stem); // A key, or OWN_PITCH when it has no tune.

// The index of its layer, or the number of layers when it names none of them.
uint32_t kiln_stem_layer(const ScoreParams *score, const Stem *stem);

// Where the music has got to.
typedef struct Moment {
    uint32_t section;
    uint32_t coming; // The section that the game now asks for.
    bool changed;    // This bar follows one of another section.
    int32_t bar, bars;
    int32_t pulse; // Of the bar.
    Chord chord;
    int32_t chord_from, chord_until; // In pulses of the bar.
} Moment;

// What a generator remembers. A bar needs nothing of the one before it, so music can start at any.
typedef struct StemPlay {
    int32_t strikes; // Since the chord began.
    int32_t last;    // A melody's key, or an arpeggio's place.
} StemPlay;

// What a stem plays at a moment that is on one of its steps.
Strike kiln_stem_strike(const ScoreParams *score, const Stem *stem, const Moment *now,
                        StemPlay *play);

// `text` is a stem's notes or pattern or, with no stem, a section's chords. Gives its bars.
int32_t kiln_check_line(KilnCheck *check, const ScoreParams *score, const Stem *stem,
                        const KilnText *text);

void kiln_score_check(KilnCheck *check, const void *params);
void kiln_score_lint(KilnCheck *check, const void *params);

// A cue's section is one more than an index. With zero, the score plays as if there were no game.
extern const KilnVoicing kiln_score_voicing;

#endif
