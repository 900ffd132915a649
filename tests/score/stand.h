// Plays a score that is written in a test, and measures what comes out.
#ifndef KILN_TESTS_STAND_H
#define KILN_TESTS_STAND_H

#include "support/content.h"

enum { STAND_RATE = 24000 };

// Unless a test says otherwise, a beat is half a second and a bar is two.
#define IN_C "'key':'C','mode':'major','tempo':120"
#define ONE_SECTION(chords) ",'sections':[{'name':'a','chords':'" chords "'}]"
#define STEMS(stems) ",'stems':[" stems "]"

// The instruments are sine waves. "tone" starts and stops at once, "swell" takes 20 ms to start and
// a second to die, and "tick" is a blip of 1 kHz.
#define TONE(more) "{'sound':'tone'," more "}"

// Starts a mixer on a score with these parameters, and forgets what was heard before.
void stand_open(const char *params);
int stand_close(void **state);

const KilnNode *stand_score(void);

// Lists the sound, as the score's if it names no clip, and plays on until this time.
void stand_play(KilnSound sound, double until);

#define LOOP(...) ((KilnSound){.volume = 1, .loop = true, __VA_ARGS__})
#define ASKING(...) LOOP(.cue = {__VA_ARGS__})

// These are of the left channel, with times in seconds and the mixer's own delay taken off.

float stand_peak(double from, double to);

// The sharpest turn that the wave takes: its largest second difference.
float stand_bend(double from, double to);

// Of one tone, in semitones as MIDI counts them.
double stand_key(double from, double to);

// The amplitude of the sine wave at a key.
double stand_amplitude(int key, double from, double to);

// The time of the first sample that is not silent.
double stand_onset(double from);

uint64_t stand_hash(void); // Of both channels.

#endif
