// Music as one line of text, with "|" between its bars. It is read afresh as it plays, which costs
// far less than one note's samples and needs no memory.
#ifndef KILN_KITS_AUDIO_SCORE_LINE_H
#define KILN_KITS_AUDIO_SCORE_LINE_H

#include "kits/audio/score/harmony.h"

enum { LONGEST_MARK = 96 }; // Steps: the fullest bar.

typedef enum LineKind {
    LINE_WORDS,   // Chords or notes between spaces, each perhaps with a length, as in "C4:3".
    LINE_PATTERN, // A character for each step, and a "_" for each more that it is held.
} LineKind;

// One chord, note, strike or rest.
typedef struct Mark {
    const char *text;
    size_t length; // Without its length in steps.
    int32_t steps; // 1 unless it says, and 0 when what it says is not a length.
    bool timed;    // It says.
} Mark;

typedef struct Bar {
    const char *start;
    int32_t marks, steps;
    bool timed; // One of its marks is.
} Bar;

// Reads a mark and moves past it. False at the end of the bar.
bool kiln_mark_read(LineKind kind, const char **text, Mark *mark);

// Reads a bar that has something in it, and moves past it. False at the end of the line.
bool kiln_bar_read(LineKind kind, const char **text, Bar *bar);

int32_t kiln_line_bars(LineKind kind, const char *line);

// The line must have a bar. It goes round as often as it needs to.
Bar kiln_line_bar(LineKind kind, const char *line, int32_t index);

// The mark that begins at a step of the bar, if one does.
bool kiln_bar_mark(LineKind kind, Bar bar, int32_t step, Mark *mark);

enum { OWN_PITCH = 0 }; // In place of a key: the sound is not moved.

// Notes that start together.
typedef struct Strike {
    int32_t keys[MOST_CHORD_TONES];
    int32_t count;  // 0 for a rest.
    float strength; // A gain.
    int32_t steps;  // That they are held for, or 0 for as long as the sound itself lasts.
} Strike;

#define USUAL_STRENGTH 0.7F
#define SOFT_STRENGTH 0.35F

// Both are false when the mark means nothing.

// Gives the strength and the steps, and a count of one unless it is a rest.
bool kiln_pattern_strike(Mark mark, Strike *strike);

// `floor` is as for kiln_degree_read.
bool kiln_notes_strike(Mark mark, Scale scale, int32_t floor, Strike *strike);

#endif
