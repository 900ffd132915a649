#include "host/bout.h"

#include <stdlib.h>

static void replace_scene(Bout *bout, Scene scene) {
    scene_close(&bout->scene, bout->game);
    bout->scene = scene;
    bout->hash = bout->game->hash(scene.match);
}

KilnStatus bout_start(Bout *bout, const KilnStageDesc *stage, KilnMatchDesc desc,
                      KilnError *error) {
    desc.drawn = true;
    Recorder *recorder = recorder_create(bout->game);
    Scene scene;
    KilnStatus status = recorder
                            ? scene_open(&scene, bout->game, stage, &desc, error)
                            : kiln_fail(error, KILN_OUT_OF_MEMORY, "no memory for the recording");
    if (!recorder || status != KILN_OK) {
        recorder_destroy(recorder);
        return status;
    }
    replace_scene(bout, scene);
    recorder_destroy(bout->recorder);
    bout->recorder = recorder;
    bout->desc = desc;
    bout->head = (TapeHead){0};
    bout->ticks = 0;
    recorder_add_leg(recorder, stage, &desc, scene.match);
    return KILN_OK;
}

KilnStatus bout_swap(Bout *bout, const KilnStageDesc *stage, KilnError *error) {
    if (!bout->game->inherit) {
        return bout_start(bout, stage, bout->desc, error);
    }
    Scene scene;
    KilnStatus status = scene_open(&scene, bout->game, stage, &bout->desc, error);
    if (status == KILN_OK) {
        bout->game->inherit(scene.match, bout->scene.match);
        replace_scene(bout, scene);
        recorder_add_leg(bout->recorder, stage, &bout->desc, scene.match);
    }
    return status;
}

KilnStatus bout_dress(Bout *bout, const KilnStageDesc *stage, KilnError *error) {
    const KilnGame *game = bout->game;
    void *state = malloc(game->state_size(bout->scene.match));
    if (!state) {
        return kiln_fail(error, KILN_OUT_OF_MEMORY, "no memory for the match");
    }
    Scene scene;
    KilnStatus status = scene_open(&scene, game, stage, &bout->desc, error);
    if (status == KILN_OK) {
        game->save(bout->scene.match, state);
        game->restore(scene.match, state);
        replace_scene(bout, scene);
    }
    free(state);
    return status;
}

KilnStatus bout_watch(Bout *bout, const Replay *replay, KilnVariant look, KilnError *error) {
    Playback playback = {bout->game, replay, look, .drawn = true};
    if (!playback_start(&playback)) {
        *error = playback.error;
        playback_finish(&playback);
        return error->status;
    }
    while (playback.tick < bout->ticks && playback_step(&playback)) {
    }
    playback_finish(&bout->playback);
    bout->playback = playback;
    bout->hash = bout->game->hash(playback.match);
    return KILN_OK;
}

bool bout_will_swap(const Bout *bout) {
    const Playback *playback = &bout->playback;
    return playback->replay && playback->leg + 1 < playback->replay->leg_count &&
           playback->leg_tick == playback->replay->legs[playback->leg].ticks;
}

static void step_live(Bout *bout, const KilnInput *humans) {
    KilnMatch *match = bout->scene.match;
    KilnInput inputs[KILN_MAX_PLAYERS] = {0};
    for (uint32_t player = 0; player < bout->desc.players; player++) {
        inputs[player] =
            bout->desc.humans >> player & 1 ? humans[player] : bout->game->bot(match, player);
    }
    tape_inputs(&bout->tape, &bout->head, bout->game, inputs);
    bout->game->step(match, inputs);
    recorder_tick(bout->recorder, inputs, match);
}

bool bout_step(Bout *bout, const KilnInput *humans) {
    if (!bout->playback.replay) {
        step_live(bout, humans);
    } else if (!playback_step(&bout->playback)) {
        return false;
    }
    bout->ticks++;
    bout->hash = bout->game->hash(bout_match(bout));
    return true;
}

void bout_stop(Bout *bout) {
    scene_close(&bout->scene, bout->game);
    playback_finish(&bout->playback);
}

void bout_release(Bout *bout) {
    bout_stop(bout);
    recorder_destroy(bout->recorder);
}
