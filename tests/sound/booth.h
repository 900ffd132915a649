// A mixer with recipes that are written in the test, a tape that records it, and ways to measure
// the tape. Times are seconds along it, with the mixer's look-ahead taken out.
#ifndef KILN_TESTS_BOOTH_H
#define KILN_TESTS_BOOTH_H

#include "support/gallery.h"

#define SYNTH(id, params) BLOCK("synth", id, params)

// One layer that peaks at a tenth of full scale, which is -20 dB.
#define TONE(id, layer) SYNTH(id, "'level':'-20dB','layers':{" layer "}")
#define STEADY(id, pitch) TONE(id, "'pitch':'" pitch "','sustain':1,'attack':'10ms'")

enum { LEFT, RIGHT, BOOTH_SECONDS = 30 };

// Opens a map of these blocks in the gallery, makes a new mixer, and starts the tape again.
KilnMixer *booth_open(Blocks blocks, KilnMixerDesc desc);
KilnMixer *booth_restart(KilnMixerDesc desc); // With the same map.
int booth_close(void **state);

// A block of the map, at full volume. Each has a source of its own.
KilnSound booth_sound(const char *id);
KilnSound booth_loop(const char *id);

void booth_record(double seconds);
void booth_record_frames(uint32_t frames);

// Lists these sounds once, for a new tick, and then records.
#define booth_hear(seconds, ...) \
    booth_hear_all(seconds, (KilnSound[]){__VA_ARGS__}, KILN_COUNT(((KilnSound[]){__VA_ARGS__})))
void booth_hear_all(double seconds, const KilnSound *sounds, size_t count);

// Plays the map, and records what it lists.
void booth_run_to(KilnTicks tick);

const float *tape_samples(uint32_t *frames); // Interleaved.
uint64_t tape_hash(void);

// These are of the left channel, unless they take a side.
double tape_peak(double from, double to);            // Of both.
double tape_level(int side, double from, double to); // Decibels, of the root mean square.
double tape_mean(double from, double to);
double tape_end(void); // When it was last louder than -80 dB.

// How much there is at one frequency: the amplitude of that sine, in decibels.
double tape_tone(double hertz, double from, double to);

// How far its pitch is above another, in hundredths of a semitone, going by its zero crossings.
double tape_cents(double hertz, double from, double to);

// The sharpest bend from one frame to the next, as a share of the tape's peak. A sine of 200 Hz
// bends by 0.0007, and a jump bends by its own height.
double tape_sharpest(void);

#define SMOOTH 0.004 // The most that a tone of 200 Hz may bend by with no click.

// The power between two frequencies, over the whole tape, in decibels.
double tape_band(double low, double high);

#endif
