// Sums the channels, and holds the volumes that a player sets.
#include "audio/mixer.h"

#include <math.h>

#define VOLUME_SECONDS 0.02F
#define PAUSE_SECONDS 0.03F
#define MUFFLE_SECONDS 0.2F
#define MUFFLE_HERTZ 500
#define MUFFLE_GAIN 0.5F
#define NEAR_ENOUGH 1e-5F

enum {
    USUAL_RATE = 48000,
    LOWEST_RATE = 8000,
    HIGHEST_RATE = 192000,
    USUAL_VOICES = 24,
    MOST_VOICES = 256,
};

KilnStatus kiln_mixer_create(const KilnMixerDesc *desc, KilnMixer **mixer, KilnError *error) {
    *mixer = NULL;
    uint32_t rate = desc->rate ? desc->rate : USUAL_RATE;
    uint32_t voices = desc->voices ? desc->voices : USUAL_VOICES;
    if (rate < LOWEST_RATE || rate > HIGHEST_RATE || voices > MOST_VOICES) {
        return kiln_fail(error, KILN_MISUSE,
                         "a mixer has %d to %d frames a second, and at most %d voices", LOWEST_RATE,
                         HIGHEST_RATE, MOST_VOICES);
    }
    KilnArena arena = {.allocator = desc->allocator};
    KilnMixer *made = KILN_NEW(&arena, KilnMixer, 1);
    KilnChannel *channels = KILN_NEW(&arena, KilnChannel, voices);
    KilnPlayer *notes = KILN_NEW(&arena, KilnPlayer, KILN_MAX_NOTES + KILN_SPARE_NOTES);
    if (!made || !channels || !notes) {
        kiln_arena_release(&arena);
        return kiln_fail(error, KILN_OUT_OF_MEMORY, "no memory for the mixer");
    }
    made->arena = arena;
    made->samples = desc->samples;
    made->rate = (float)rate;
    made->step = KILN_VOICE_FRAMES / made->rate;
    made->channels = channels;
    made->channel_count = voices;
    for (int i = 0; i < KILN_MAX_NOTES + KILN_SPARE_NOTES; i++) {
        notes[i].next = made->free_notes;
        made->free_notes = &notes[i];
    }
    for (int bus = 0; bus < KILN_BUS_COUNT; bus++) {
        made->wanted_volumes[bus] = made->volumes[bus] = 1;
    }
    made->wanted_master = made->master = made->running = 1;
    *mixer = made;
    return KILN_OK;
}

void kiln_mixer_destroy(KilnMixer *mixer) {
    if (mixer) {
        kiln_arena_release(&mixer->arena);
    }
}

void kiln_mixer_set_volume(KilnMixer *mixer, KilnBus bus, float volume) {
    if ((uint32_t)bus < KILN_BUS_COUNT) {
        mixer->wanted_volumes[bus] = volume > 0 ? fminf(volume, 1) : 0;
    }
}

void kiln_mixer_set_master(KilnMixer *mixer, float volume) {
    mixer->wanted_master = volume > 0 ? fminf(volume, 1) : 0;
}

void kiln_mixer_hold(KilnMixer *mixer, KilnHold hold) {
    mixer->hold = hold;
}

uint32_t kiln_mixer_voices(const KilnMixer *mixer) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < mixer->channel_count; i++) {
        count += mixer->channels[i].busy;
    }
    return count;
}

float kiln_mixer_ease(const KilnMixer *mixer, float value, float target, float seconds) {
    float gap = target - value;
    return fabsf(gap) < NEAR_ENOUGH ? target : value + gap * mixer->step / seconds;
}

static float slide(float value, bool up, float step) {
    return kiln_clampf(up ? value + step : value - step, 0, 1);
}

static void follow_settings(KilnMixer *mixer) {
    for (int bus = 0; bus < KILN_BUS_COUNT; bus++) {
        mixer->volumes[bus] =
            kiln_mixer_ease(mixer, mixer->volumes[bus], mixer->wanted_volumes[bus], VOLUME_SECONDS);
    }
    mixer->master = kiln_mixer_ease(mixer, mixer->master, mixer->wanted_master, VOLUME_SECONDS);
    mixer->running =
        slide(mixer->running, mixer->hold != KILN_HOLD_PAUSED, mixer->step / PAUSE_SECONDS);
    mixer->muffled =
        slide(mixer->muffled, mixer->hold == KILN_HOLD_MUFFLED, mixer->step / MUFFLE_SECONDS);

    mixer->duck = mixer->hush = 0;
    for (uint32_t i = 0; i < mixer->channel_count; i++) {
        const KilnChannel *channel = &mixer->channels[i];
        if (channel->busy) {
            mixer->duck = fmaxf(mixer->duck, channel->sound.duck * channel->fade);
            mixer->hush = fmaxf(mixer->hush, channel->sound.hush * channel->fade);
        }
    }
}

static void muffle(KilnMixer *mixer, KilnAudioBlock *block, float before) {
    KilnTuning tuning = kiln_filter_tune(MUFFLE_HERTZ / mixer->rate, KILN_FLAT_Q);
    for (int side = 0; side < 2; side++) {
        for (int i = 0; i < KILN_VOICE_FRAMES; i++) {
            float *sample = &block->sides[side][i];
            float dull = MUFFLE_GAIN * kiln_filter_step(&mixer->muffles[side], tuning, *sample).low;
            float share = before + (mixer->muffled - before) * (float)(i + 1) / KILN_VOICE_FRAMES;
            *sample += (dull - *sample) * share;
        }
        kiln_filter_flush(&mixer->muffles[side]);
    }
}

static void mix_block(KilnMixer *mixer) {
    float master = mixer->master;
    float muffled = mixer->muffled;
    bool was_running = mixer->running > 0;
    follow_settings(mixer);

    KilnAudioBlock groups[KILN_GROUP_COUNT];
    for (int group = 0; group < KILN_GROUP_COUNT; group++) {
        groups[group] = mixer->tails[group][mixer->tail_start];
        mixer->tails[group][mixer->tail_start] = (KilnAudioBlock){0};
    }
    mixer->tail_start = (mixer->tail_start + 1) % KILN_TAIL_BLOCKS;
    for (uint32_t i = 0; i < mixer->channel_count; i++) {
        KilnChannel *channel = &mixer->channels[i];
        if (channel->busy && (was_running || channel->group == KILN_FREE_GROUP)) {
            kiln_channel_render(channel, 1, &groups[channel->group]);
        }
    }
    if (muffled > 0 || mixer->muffled > 0) {
        muffle(mixer, &groups[KILN_HELD_GROUP], muffled);
    }

    mixer->output = (KilnAudioBlock){0};
    for (int group = 0; group < KILN_GROUP_COUNT; group++) {
        kiln_block_add(&mixer->output, &groups[group], (KilnPoint){master, master},
                       (KilnPoint){mixer->master, mixer->master});
    }
    kiln_limiter_run(&mixer->limiter, &mixer->output, mixer->step);
    mixer->unread = KILN_VOICE_FRAMES;
}

void kiln_mixer_render(KilnMixer *mixer, float *stereo, uint32_t frames) {
    for (; frames > 0; frames--) {
        if (mixer->unread == 0) {
            mix_block(mixer);
        }
        uint32_t frame = KILN_VOICE_FRAMES - mixer->unread--;
        *stereo++ = mixer->output.sides[0][frame];
        *stereo++ = mixer->output.sides[1][frame];
    }
}
