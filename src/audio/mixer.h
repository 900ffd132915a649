// The inside of a mixer. It works in blocks of KILN_VOICE_FRAMES, whatever its host asks for.
#ifndef KILN_AUDIO_MIXER_H
#define KILN_AUDIO_MIXER_H

#include "audio/limiter.h"
#include "base/dsp.h"
#include "kiln/block.h"

enum {
    KILN_TAIL_BLOCKS = 30, // The fade of a sound that is cut short: 20 ms at 48 kHz.
    KILN_SPARE_NOTES = 16, // For those that start while others are giving way.
    KILN_HEARD_SOUNDS = 1024,
};

// Sounds are summed in two groups, so that one can be muffled.
typedef enum KilnGroupKind { KILN_HELD_GROUP, KILN_FREE_GROUP, KILN_GROUP_COUNT } KilnGroupKind;

// A source that is playing: a sound's own, or one of its notes.
typedef struct KilnPlayer {
    KilnVoice voice; // First, as a source is given only this.
    bool going;
    struct KilnChannel *channel;
    struct KilnPlayer *next; // The channel's next note, or the next that is free.
    KilnNote note;
    KilnPoint gains; // As the last block left them.
    float fade;      // Falls from 1 once it is giving way.
    bool yielding;
    _Alignas(max_align_t) uint8_t state[KILN_VOICE_BYTES];
} KilnPlayer;

// A sound that is playing.
typedef struct KilnChannel {
    KilnMixer *mixer;
    bool busy;
    bool listed; // A loop that was in the last list.
    KilnSound sound;
    KilnBus bus;
    KilnGroupKind group;
    uint64_t blocks; // Played so far.

    // Each of these eases toward what is wanted.
    float volume, pan, fade, ducked;
    KilnPoint gains; // As the last block left them.

    float loudness; // Its recent peak, as heard.
    KilnFilter lows[2], highs[2];
    KilnPlayer player; // Its `next` is the oldest note.
} KilnChannel;

struct KilnMixer {
    KilnArena arena;
    KilnSampleHost samples;
    float rate;
    float step; // Seconds a block.

    KilnChannel *channels;
    uint32_t channel_count;
    KilnPlayer *free_notes;
    uint32_t note_count; // Those that are not giving way.

    uint64_t heard[KILN_HEARD_SOUNDS]; // A ring of identities.
    uint32_t heard_count;
    uint64_t round;
    KilnTicks latest;  // Tick of that round.
    KilnRandom random; // Varies the sounds that are not listed.

    float wanted_volumes[KILN_BUS_COUNT], volumes[KILN_BUS_COUNT];
    float wanted_master, master;
    KilnHold hold;
    float running, muffled; // From 0 to 1, as the hold comes and goes.
    KilnFilter muffles[2];
    float duck, hush; // The most that any sound asks for.

    // What is still to come of the sounds that were cut short: a ring that starts at `tail_start`.
    KilnAudioBlock tails[KILN_GROUP_COUNT][KILN_TAIL_BLOCKS];
    uint32_t tail_start;

    KilnLimiter limiter;
    KilnAudioBlock output;
    uint32_t unread; // Frames at the end of the output.
};

// Moves a value one block on toward its target, by about two thirds of the way in `seconds`.
float kiln_mixer_ease(const KilnMixer *mixer, float value, float target, float seconds);

// Takes a channel for the sound, unless every one is better used. `late` is the seconds of a loop
// that have already gone by.
void kiln_channel_start(KilnMixer *mixer, const KilnSound *sound, KilnGroupKind group,
                        KilnRandom seed, float late);

// Adds its next block, times a gain that the block ends at.
void kiln_channel_render(KilnChannel *channel, float gain, KilnAudioBlock *mix);

// Frees it, and leaves a short fade in the mixer's tail.
void kiln_channel_cut(KilnChannel *channel);

// Starts the channel's source.
void kiln_player_start(KilnChannel *channel, KilnRandom seed, float offset);

// Adds the next block of the channel's source and notes. False once they have all ended.
bool kiln_player_render(KilnChannel *channel, KilnAudioBlock *block);

// Ends them all at once.
void kiln_player_stop(KilnChannel *channel);

#endif
