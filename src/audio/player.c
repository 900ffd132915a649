// Runs sources through their voicings, and the notes that they start.
#include "audio/mixer.h"

#include <string.h>

#define YIELD_SECONDS 0.01F

static void begin(KilnPlayer *player, const KilnNode *clip, KilnVoice voice) {
    const KilnVoicing *voicing = clip ? clip->block->voicing : NULL;
    memset(player->state, 0, sizeof player->state);
    player->voice = voice;
    player->voice.clip = clip;
    player->voice.state = player->state;
    player->going = voicing && (!voicing->start || voicing->start(&player->voice, clip->params));
}

static void run(KilnPlayer *player, KilnAudioBlock *block, uint32_t first) {
    const KilnNode *clip = player->voice.clip;
    player->going = player->going && clip->block->voicing->render(
                                         &player->voice, clip->params, block->sides[0] + first,
                                         block->sides[1] + first, KILN_VOICE_FRAMES - first);
}

void kiln_player_start(KilnChannel *channel, KilnRandom seed, float offset) {
    const KilnSound *sound = &channel->sound;
    channel->player.channel = channel;
    channel->player.note = (KilnNote){.volume = 1};
    begin(&channel->player, sound->clip,
          (KilnVoice){.rate = channel->mixer->rate,
                      .random = seed,
                      .offset = offset,
                      .loop = sound->loop,
                      .pitch = sound->pitch,
                      .cue = &sound->cue});
}

bool kiln_voice_samples(const KilnVoice *voice, const char *hash, KilnSamples *samples) {
    KilnSampleHost host = ((const KilnPlayer *)voice)->channel->mixer->samples;
    return host.find && host.find(host.context, hash, samples) && samples->data &&
           samples->frames > 0 && samples->rate > 0 &&
           (samples->channels == 1 || samples->channels == 2);
}

static KilnPoint note_gains(const KilnPlayer *player) {
    const KilnNote *note = &player->note;
    float gain = note->volume * player->fade * (note->level ? *note->level : 1);
    return kiln_point_along((KilnPoint){0, 0}, kiln_pan_gains(note->pan), gain);
}

void kiln_voice_play(KilnVoice *voice, KilnNote note) {
    KilnPlayer *parent = (KilnPlayer *)voice;
    KilnChannel *channel = parent->channel;
    KilnMixer *mixer = channel->mixer;
    KilnPlayer *player = mixer->free_notes;
    if (!player) {
        return;
    }
    KilnPlayer *last = &channel->player;
    for (; last->next; last = last->next) {
        if (mixer->note_count >= KILN_MAX_NOTES && !last->next->yielding) {
            last->next->yielding = true;
            mixer->note_count--;
        }
    }
    mixer->free_notes = player->next;
    mixer->note_count++;
    last->next = player;

    note.volume *= parent->note.volume;
    note.pan += parent->note.pan;
    note.delay += parent->note.delay;
    note.level = note.level ? note.level : parent->note.level;
    player->channel = channel;
    player->next = NULL;
    player->note = note;
    player->fade = 1;
    player->yielding = false;
    player->gains = note_gains(player);
    begin(player, note.clip,
          (KilnVoice){.rate = voice->rate,
                      .random = kiln_random_next(&voice->random),
                      .pitch = voice->pitch,
                      .cue = voice->cue,
                      .note = note.note,
                      .length = note.length});
}

static void render_note(KilnPlayer *player, KilnAudioBlock *mix) {
    if (player->yielding) {
        player->fade -= player->channel->mixer->step / YIELD_SECONDS;
        player->fade = player->fade > 0 ? player->fade : 0;
    }
    KilnPoint gains = note_gains(player);
    if (player->note.delay >= KILN_VOICE_FRAMES) {
        player->note.delay -= KILN_VOICE_FRAMES;
    } else {
        KilnAudioBlock block = {0};
        player->voice.pitch = player->channel->player.voice.pitch;
        run(player, &block, player->note.delay);
        player->note.delay = 0;
        kiln_block_add(mix, &block, player->gains, gains);
    }
    player->gains = gains;
    player->going &= player->fade > 0;
}

static void free_note_after(KilnPlayer *before) {
    KilnMixer *mixer = before->channel->mixer;
    KilnPlayer *note = before->next;
    before->next = note->next;
    note->next = mixer->free_notes;
    mixer->free_notes = note;
    mixer->note_count -= !note->yielding;
}

bool kiln_player_render(KilnChannel *channel, KilnAudioBlock *block) {
    run(&channel->player, block, 0);
    for (KilnPlayer *before = &channel->player; before->next;) {
        render_note(before->next, block);
        if (before->next->going) {
            before = before->next;
        } else {
            free_note_after(before);
        }
    }
    return channel->player.going || channel->player.next;
}

void kiln_player_stop(KilnChannel *channel) {
    channel->player.going = false;
    while (channel->player.next) {
        free_note_after(&channel->player);
    }
}
