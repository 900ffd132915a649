// Decides which of the sounds that a mixer is given are new.
#include "audio/mixer.h"

#define LOUDEST 16
#define LOWEST_PITCH (1.0F / 16)
#define HIGHEST_PITCH 16
#define HIGHEST_HERTZ 100000
#define LONGEST_SECONDS 86400

// Unlike a clamp, it takes what is not a number for the least.
static float within(float value, float least, float most) {
    return value > least ? (value < most ? value : most) : least;
}

// One wild number would stay in the filters and the limiter, and spoil all that came after it.
static KilnSound tamed(KilnSound sound) {
    sound.volume = within(sound.volume, 0, LOUDEST);
    sound.pan = within(sound.pan, -1, 1);
    sound.pitch = sound.pitch > 0 ? within(sound.pitch, LOWEST_PITCH, HIGHEST_PITCH) : 1;
    sound.bus.given &= (uint32_t)sound.bus.value < KILN_BUS_COUNT;
    sound.low_pass = within(sound.low_pass, 0, HIGHEST_HERTZ);
    sound.high_pass = within(sound.high_pass, 0, HIGHEST_HERTZ);
    sound.offset = within(sound.offset, 0, LONGEST_SECONDS);
    sound.length = within(sound.length, 0, LONGEST_SECONDS);
    sound.fade_in = within(sound.fade_in, 0, LONGEST_SECONDS);
    sound.fade_out = within(sound.fade_out, 0, LONGEST_SECONDS);
    sound.duck = within(sound.duck, 0, 1);
    sound.hush = within(sound.hush, 0, 1);
    return sound;
}

static bool does_something(const KilnSound *sound) {
    return (sound->clip && (sound->volume > 0 || sound->loop)) || sound->duck > 0 ||
           sound->hush > 0;
}

static uint64_t identity_of(const KilnSound *sound, uint64_t round) {
    uint64_t hash = kiln_hash_number(KILN_HASH_START, round);
    hash = kiln_hash_number(hash, (uint32_t)sound->tick);
    return kiln_hash_number(kiln_hash_number(hash, sound->source), sound->ordinal);
}

// Remembers it too.
static bool is_new(KilnMixer *mixer, uint64_t identity) {
    for (uint32_t i = 0; i < mixer->heard_count && i < KILN_HEARD_SOUNDS; i++) {
        if (mixer->heard[i] == identity) {
            return false;
        }
    }
    mixer->heard[mixer->heard_count++ % KILN_HEARD_SOUNDS] = identity;
    return true;
}

// A loop that is listed without a break goes on, even into a new round. One that is fading out
// comes back only if it is the same playing.
static bool continues(const KilnChannel *channel, const KilnSound *sound) {
    const KilnSound *playing = &channel->sound;
    return playing->loop && sound->loop && playing->clip == sound->clip &&
           playing->source == sound->source && playing->ordinal == sound->ordinal &&
           (channel->listed || playing->tick == sound->tick);
}

void kiln_mixer_hear(KilnMixer *mixer, const KilnSoundList *list) {
    bool same_round = list->round == mixer->round;
    if (same_round && (int64_t)mixer->latest - list->tick > KILN_LONGEST_ROLLBACK) {
        mixer->heard_count = 0;
        same_round = false;
    }
    mixer->latest = same_round ? kiln_max(mixer->latest, list->tick) : list->tick;
    mixer->round = list->round;

    uint32_t count = list->count < KILN_MAX_SOUNDS ? list->count : KILN_MAX_SOUNDS;
    bool playing[KILN_MAX_SOUNDS] = {false};
    for (KilnChannel *channel = mixer->channels; channel < mixer->channels + mixer->channel_count;
         channel++) {
        uint32_t i = 0;
        while (i < count && (playing[i] || !continues(channel, &list->items[i]))) {
            i++;
        }
        channel->listed = i < count;
        if (channel->listed) {
            float fade_in = channel->sound.fade_in;
            channel->sound = tamed(list->items[i]);
            channel->sound.fade_in = fade_in;
            playing[i] = true;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        KilnSound sound = tamed(list->items[i]);
        uint64_t identity = identity_of(&sound, list->round);
        if (!playing[i] && does_something(&sound) && (sound.loop || is_new(mixer, identity))) {
            float late = sound.loop ? ((float)list->tick - (float)sound.tick) / KILN_TICK_RATE : 0;
            kiln_channel_start(mixer, &sound, KILN_HELD_GROUP, identity,
                               within(late, 0, LONGEST_SECONDS));
        }
    }
}

void kiln_mixer_play(KilnMixer *mixer, KilnSound sound) {
    sound = tamed(sound);
    sound.loop = false;
    if (does_something(&sound)) {
        kiln_channel_start(mixer, &sound, KILN_FREE_GROUP, kiln_random_next(&mixer->random), 0);
    }
}

void kiln_mixer_forget(KilnMixer *mixer) {
    for (uint32_t i = 0; i < mixer->channel_count; i++) {
        kiln_channel_cut(&mixer->channels[i]);
    }
    mixer->heard_count = 0;
}
