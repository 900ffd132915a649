// One sound's way from its source to the mix: finding it a channel, and its fades, filters and pan.
#include "audio/mixer.h"

#include <math.h>

#define FOLLOW_SECONDS 0.03F // For a loop's volume, pan and pitch, which change once a tick.
#define SHORTEST_FADE 0.01F
#define SHORTEST_LOOP_FADE 0.05F
#define DUCK_SECONDS 0.03F
#define UNDUCK_SECONDS 0.25F
#define LOUDNESS_SECONDS 0.1F
#define FAVOUR 8 // How much louder a sound counts for being more than an effect or ambience.

static float favour(KilnBus bus) {
    return bus == KILN_BUS_EFFECTS || bus == KILN_BUS_AMBIENCE ? 1 : FAVOUR;
}

// A free channel, or else that of the sound that would be missed least, unless the newcomer would
// be missed less. A listed loop is never taken, as it would only come back.
static KilnChannel *find_channel(KilnMixer *mixer, float worth) {
    KilnChannel *found = NULL;
    for (KilnChannel *channel = mixer->channels; channel < mixer->channels + mixer->channel_count;
         channel++) {
        if (!channel->busy) {
            return channel;
        }
        if (!channel->listed && channel->loudness * favour(channel->bus) <= worth) {
            worth = channel->loudness * favour(channel->bus);
            found = channel;
        }
    }
    return found;
}

// The gain that other sounds leave it. One that ducks or hushes is spared its own kind of cut.
static float left_by_ducks(const KilnChannel *channel) {
    const KilnMixer *mixer = channel->mixer;
    bool background = channel->bus == KILN_BUS_MUSIC || channel->bus == KILN_BUS_AMBIENCE;
    bool spared = channel->bus == KILN_BUS_INTERFACE || channel->sound.hush > 0;
    float duck = background && channel->sound.duck == 0 ? mixer->duck : 0;
    return (1 - duck) * (spared ? 1 : 1 - mixer->hush);
}

void kiln_channel_start(KilnMixer *mixer, const KilnSound *sound, KilnGroupKind group,
                        KilnRandom seed, float late) {
    const KilnVoicing *voicing = sound->clip ? sound->clip->block->voicing : NULL;
    KilnBus bus = voicing ? voicing->describe(sound->clip->params).bus : KILN_BUS_EFFECTS;
    bus = sound->bus.given ? sound->bus.value : bus;
    KilnChannel *channel =
        find_channel(mixer, sound->loop ? INFINITY : sound->volume * favour(bus));
    if (!channel) {
        return;
    }
    kiln_channel_cut(channel);
    float offset = sound->offset + late * sound->pitch;
    *channel = (KilnChannel){.mixer = mixer,
                             .busy = true,
                             .listed = sound->loop,
                             .sound = *sound,
                             .bus = bus,
                             .group = bus == KILN_BUS_INTERFACE ? KILN_FREE_GROUP : group,
                             .volume = sound->volume,
                             .pan = sound->pan,
                             .fade = offset > 0 || sound->fade_in > 0 ? 0 : 1,
                             .loudness = sound->volume};
    channel->sound.fade_in = fmaxf(sound->fade_in - late, SHORTEST_FADE);
    channel->ducked = left_by_ducks(channel);
    kiln_player_start(channel, seed, offset);
}

static void move_fade(KilnChannel *channel) {
    const KilnSound *sound = &channel->sound;
    float step = channel->mixer->step;
    if (sound->loop && !channel->listed) {
        channel->fade = fmaxf(channel->fade - step / fmaxf(sound->fade_out, SHORTEST_LOOP_FADE), 0);
        return;
    }
    channel->fade = fminf(channel->fade + step / fmaxf(sound->fade_in, SHORTEST_FADE), 1);
    if (!sound->loop && sound->length > 0) {
        float left = sound->length - (float)channel->blocks * step;
        channel->fade = kiln_clampf(left / fmaxf(sound->fade_out, SHORTEST_FADE), 0, channel->fade);
    }
}

static void follow(KilnChannel *channel) {
    const KilnMixer *mixer = channel->mixer;
    const KilnSound *sound = &channel->sound;
    float *pitch = &channel->player.voice.pitch;
    float left = left_by_ducks(channel);
    channel->blocks++;
    channel->volume = kiln_mixer_ease(mixer, channel->volume, sound->volume, FOLLOW_SECONDS);
    channel->pan = kiln_mixer_ease(mixer, channel->pan, sound->pan, FOLLOW_SECONDS);
    *pitch = kiln_mixer_ease(mixer, *pitch, sound->pitch, FOLLOW_SECONDS);
    channel->ducked = kiln_mixer_ease(mixer, channel->ducked, left,
                                      left < channel->ducked ? DUCK_SECONDS : UNDUCK_SECONDS);
    move_fade(channel);
}

static void filter(KilnFilter filters[2], float cutoff, bool high, KilnAudioBlock *block) {
    KilnTuning tuning = kiln_filter_tune(cutoff, KILN_FLAT_Q);
    for (int side = 0; side < 2; side++) {
        for (int i = 0; i < KILN_VOICE_FRAMES; i++) {
            KilnBands bands = kiln_filter_step(&filters[side], tuning, block->sides[side][i]);
            block->sides[side][i] = high ? bands.high : bands.low;
        }
        kiln_filter_flush(&filters[side]);
    }
}

static void release(KilnChannel *channel) {
    kiln_player_stop(channel);
    channel->busy = false;
    channel->listed = false;
    channel->sound = (KilnSound){0};
}

void kiln_channel_render(KilnChannel *channel, float gain, KilnAudioBlock *mix) {
    const KilnMixer *mixer = channel->mixer;
    const KilnSound *sound = &channel->sound;
    KilnAudioBlock block = {0};
    follow(channel);
    bool had_source = channel->player.going || channel->player.next;
    bool going = kiln_player_render(channel, &block);
    if (sound->low_pass > 0) {
        filter(channel->lows, sound->low_pass / mixer->rate, false, &block);
    }
    if (sound->high_pass > 0) {
        filter(channel->highs, sound->high_pass / mixer->rate, true, &block);
    }

    float own = channel->volume * channel->fade * channel->ducked;
    gain *= own * mixer->volumes[channel->bus];
    gain *= channel->group == KILN_HELD_GROUP ? mixer->running : 1;
    KilnPoint gains = kiln_point_along((KilnPoint){0, 0}, kiln_pan_gains(channel->pan), gain);
    kiln_block_add(mix, &block, channel->gains, gains);
    channel->gains = gains;
    channel->loudness = fmaxf(own * kiln_block_peak(&block),
                              kiln_mixer_ease(mixer, channel->loudness, 0, LOUDNESS_SECONDS));

    if (!going && had_source && sound->loop) {
        kiln_player_start(channel, channel->player.voice.random, 0);
    }
    bool waits = sound->loop || (!sound->clip && sound->length > 0);
    if (channel->fade == 0 || (!going && !waits)) {
        release(channel);
    }
}

void kiln_channel_cut(KilnChannel *channel) {
    for (uint32_t i = 0; i < KILN_TAIL_BLOCKS && channel->busy && channel->blocks > 0; i++) {
        KilnMixer *mixer = channel->mixer;
        KilnAudioBlock *tail = mixer->tails[channel->group];
        kiln_channel_render(channel, 1 - (float)(i + 1) / KILN_TAIL_BLOCKS,
                            &tail[(mixer->tail_start + i) % KILN_TAIL_BLOCKS]);
    }
    release(channel);
}
