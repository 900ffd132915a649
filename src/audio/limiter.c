#include "audio/limiter.h"

#include "base/dsp.h"

#include <math.h>

#define CEILING 0.89F      // A decibel under full scale, for the peaks that lie between samples.
#define HOLD_SECONDS 0.02F // A cycle of the deepest bass, which the gain must not follow.
#define RELEASE_SECONDS 0.12F

float kiln_block_peak(const KilnAudioBlock *block) {
    float peak = 0;
    for (int side = 0; side < 2; side++) {
        for (int i = 0; i < KILN_VOICE_FRAMES; i++) {
            float size = fabsf(block->sides[side][i]);
            peak = size > peak ? size : peak;
        }
    }
    return peak;
}

void kiln_block_add(KilnAudioBlock *to, const KilnAudioBlock *block, KilnPoint from_gains,
                    KilnPoint to_gains) {
    KilnPoint change = kiln_point_sub(to_gains, from_gains);
    for (int i = 0; i < KILN_VOICE_FRAMES; i++) {
        float share = (float)(i + 1) / KILN_VOICE_FRAMES;
        to->sides[0][i] += block->sides[0][i] * (from_gains.x + change.x * share);
        to->sides[1][i] += block->sides[1][i] * (from_gains.y + change.y * share);
    }
}

void kiln_limiter_run(KilnLimiter *limiter, KilnAudioBlock *block, float seconds) {
    KilnAudioBlock oldest = limiter->delayed[limiter->next];
    float least = limiter->needs[limiter->next];
    float peak = kiln_block_peak(block);
    limiter->delayed[limiter->next] = *block;
    limiter->needs[limiter->next] = peak > CEILING ? 1 - CEILING / peak : 0;
    limiter->next = (limiter->next + 1) % KILN_LOOK_AHEAD;

    // The cut rises evenly, so as to meet the need of each block as that block begins.
    float before = limiter->cut;
    for (uint32_t ahead = 0; ahead < KILN_LOOK_AHEAD; ahead++) {
        float need = limiter->needs[(limiter->next + ahead) % KILN_LOOK_AHEAD];
        least = fmaxf(least, need > before ? before + (need - before) / (float)(ahead + 1) : need);
    }
    limiter->holding = least >= before ? HOLD_SECONDS : fmaxf(limiter->holding - seconds, 0);
    float eased = limiter->holding > 0 ? before : before * (1 - seconds / RELEASE_SECONDS);
    limiter->cut = fmaxf(least, kiln_flush(eased));

    *block = (KilnAudioBlock){0};
    kiln_block_add(block, &oldest, (KilnPoint){1 - before, 1 - before},
                   (KilnPoint){1 - limiter->cut, 1 - limiter->cut});
}
