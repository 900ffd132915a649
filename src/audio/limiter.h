// Keeps a mix from clipping. It looks a little ahead, so that its gain is already down when a peak
// arrives, and it leaves a mix that stays under its ceiling exactly as it is.
#ifndef KILN_AUDIO_LIMITER_H
#define KILN_AUDIO_LIMITER_H

#include "kiln/sound.h"

typedef struct KilnAudioBlock {
    float sides[2][KILN_VOICE_FRAMES]; // Left, then right.
} KilnAudioBlock;

enum { KILN_LOOK_AHEAD = 4 }; // Blocks.

// All zero is a limiter at rest.
typedef struct KilnLimiter {
    KilnAudioBlock delayed[KILN_LOOK_AHEAD]; // A ring that starts at `next`.
    float needs[KILN_LOOK_AHEAD];            // The share that must be taken off each.
    uint32_t next;
    float cut;     // The share being taken off.
    float holding; // Seconds until that may lessen.
} KilnLimiter;

// Takes a block that lasts `seconds`, and leaves in its place the one from KILN_LOOK_AHEAD before.
void kiln_limiter_run(KilnLimiter *limiter, KilnAudioBlock *block, float seconds);

float kiln_block_peak(const KilnAudioBlock *block);

// Adds one block to another, with gains for its two sides that slide from one pair to another.
void kiln_block_add(KilnAudioBlock *to, const KilnAudioBlock *block, KilnPoint from_gains,
                    KilnPoint to_gains);

#endif
