// Plays a replay's inputs, and holds each tick to its recorded hash.
#include "gate/replay/inputs.h"

static const ReplayLeg *current_leg(const Playback *playback) {
    return &playback->replay->legs[playback->leg];
}

void playback_finish(Playback *playback) {
    if (playback->match) {
        playback->game->match_end(playback->match);
    }
    if (playback->stage) {
        playback->game->stage_close(playback->stage);
    }
    playback->match = NULL;
    playback->stage = NULL;
}

static void check(Playback *playback) {
    const ReplayLeg *leg = current_leg(playback);
    uint64_t hash = playback->game->hash(playback->match);
    KilnTicks played = playback->leg_tick;
    if ((played > 0 && (uint8_t)hash != leg->checks[played - 1]) ||
        (played == leg->ticks && hash != leg->hash)) {
        playback->state = PLAYBACK_DIVERGED;
    }
}

// A rehearsed round is over from its start, so only its film going back tells it from the last.
static void count_round(Playback *playback) {
    const KilnGame *game = playback->game;
    KilnRoundReport report = game->report ? game->report(playback->match) : (KilnRoundReport){0};
    bool decided = report.over && (!playback->round_over || report.film.tick < playback->film_tick);
    playback->rounds += decided;
    playback->films += decided && game->shows_films && report.film.refusal == KILN_FITS;
    playback->round_over = report.over;
    playback->film_tick = report.film.tick;
}

static const char *part_lacked(const Playback *playback, const ReplayLeg *leg) {
    const KilnGame *game = playback->game;
    if (!game->hash) {
        return "hash";
    }
    if (leg->snapshot.size > 0) {
        return game->resume ? NULL : "resume";
    }
    return playback->match && !game->inherit ? "inherit" : NULL;
}

static KilnStatus start_match(Playback *playback, const ReplayLeg *leg, KilnStage **stage,
                              KilnMatch **match) {
    const KilnGame *game = playback->game;
    if (part_lacked(playback, leg)) {
        return kiln_fail(&playback->error, KILN_MISUSE, "%s has no `%s`, which this replay needs",
                         game->name, part_lacked(playback, leg));
    }
    KilnStageDesc stage_desc = leg->stage;
    stage_desc.variant = playback->look;
    stage_desc.variant.mirror = leg->stage.variant.mirror;
    KilnStatus status = game->stage_open(&stage_desc, stage, &playback->error);
    if (status != KILN_OK) {
        return status;
    }
    KilnMatchDesc match_desc = leg->match;
    match_desc.drawn = playback->drawn;
    status = game->match_start(*stage, &match_desc, match, &playback->error);
    if (status == KILN_OK && leg->snapshot.size > 0) {
        status = game->resume(*match, leg->snapshot, &playback->error);
        if (status != KILN_OK) {
            game->match_end(*match);
        }
    }
    if (status != KILN_OK) {
        game->stage_close(*stage);
    }
    return status;
}

bool playback_will_dress(const Playback *playback) {
    const ReplayLeg *leg = current_leg(playback);
    return playback->drawn && playback->game->dress && playback->dressed < leg->dressing_count &&
           leg->dressings[playback->dressed].tick <= playback->leg_tick;
}

static void dress(Playback *playback) {
    while (playback->state == PLAYBACK_PLAYING && playback_will_dress(playback)) {
        const ReplayDressing *next = &current_leg(playback)->dressings[playback->dressed++];
        if (playback->game->dress(playback->match, next->player, &next->loadout,
                                  &playback->error) != KILN_OK) {
            playback->state = PLAYBACK_FAILED;
        }
    }
}

static void open_leg(Playback *playback, uint32_t index) {
    const ReplayLeg *leg = &playback->replay->legs[index];
    KilnStage *stage = NULL;
    KilnMatch *match = NULL;
    if (start_match(playback, leg, &stage, &match) != KILN_OK) {
        playback->state = PLAYBACK_FAILED;
        return;
    }
    if (playback->match && leg->snapshot.size == 0) {
        playback->game->inherit(match, playback->match);
    }
    playback_finish(playback);
    playback->leg = index;
    playback->stage = stage;
    playback->match = match;
    playback->leg_tick = 0;
    playback->dressed = 0;
    playback->head = (InputHead){leg->inputs};
    count_round(playback);
    check(playback);
}

bool playback_start(Playback *playback) {
    open_leg(playback, 0);
    dress(playback);
    return playback->state != PLAYBACK_FAILED;
}

bool playback_step(Playback *playback) {
    while (playback->state == PLAYBACK_PLAYING &&
           playback->leg_tick == current_leg(playback)->ticks) {
        if (playback->leg + 1 == playback->replay->leg_count) {
            playback->state = PLAYBACK_ENDED;
        } else {
            open_leg(playback, playback->leg + 1);
        }
    }
    dress(playback);
    if (playback->state != PLAYBACK_PLAYING) {
        return false;
    }
    inputs_read(&playback->head, current_leg(playback)->match.players);
    playback->game->step(playback->match, playback->head.inputs);
    playback->tick++;
    playback->leg_tick++;
    count_round(playback);
    check(playback);
    return true;
}
