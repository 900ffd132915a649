#include "gate/play.h"

#include "author/diagnostics.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>

typedef struct Worker {
    const KilnGame *game;
    const KilnStage *stage;
    const PlayPlan *plan;
    atomic_uint *next_round;
    PlayReport report;
    Tally *tally;
    KilnError error;
    pthread_t thread;
} Worker;

void play_tick(const KilnGame *game, KilnMatch *match, uint32_t bots) {
    KilnInput inputs[KILN_MAX_PLAYERS] = {0};
    for (uint32_t player = 0; player < bots; player++) {
        inputs[player] = game->bot(match, player);
    }
    game->step(match, inputs);
}

static void add_counts(FilmCounts *total, const FilmCounts *part) {
    total->realms += part->realms;
    for (int refusal = 0; refusal < KILN_REFUSAL_COUNT; refusal++) {
        total->refusals[refusal] += part->refusals[refusal];
    }
}

// Everything is a sum or a least, the hash too, so the order in which rounds finish cannot matter.
void play_add_report(PlayReport *total, const PlayReport *part) {
    total->hash += part->hash;
    total->ticks += part->ticks;
    if (part->timeouts > 0 &&
        (total->timeouts == 0 || part->first_timeout < total->first_timeout)) {
        total->first_timeout = part->first_timeout;
    }
    total->timeouts += part->timeouts;
    total->draws += part->draws;
    total->spawn_count =
        part->spawn_count > total->spawn_count ? part->spawn_count : total->spawn_count;
    total->deaths_after_hit += part->deaths_after_hit;
    total->bot_ticks += part->bot_ticks;
    total->stuck_ticks += part->stuck_ticks;
    add_counts(&total->films, &part->films);
    add_counts(&total->if_drawn, &part->if_drawn);
    for (int spawn = 0; spawn < PLAY_MAX_SPAWNS; spawn++) {
        total->starts[spawn] += part->starts[spawn];
        total->wins[spawn] += part->wins[spawn];
        total->armed_first[spawn] += part->armed_first[spawn];
        total->out_first[spawn] += part->out_first[spawn];
        total->out_by_block[spawn] += part->out_by_block[spawn];
    }
    for (int cause = 0; cause < KILN_MAX_CAUSES; cause++) {
        total->deaths[cause] += part->deaths[cause];
    }
}

static FilmCounts count_film(KilnFilmReport film) {
    FilmCounts counts = {.realms = film.refusal == KILN_FITS && film.spot.realm};
    counts.refusals[film.refusal] = 1;
    return counts;
}

// The round has only just ended, so the arena is as the game saw it when it chose.
static KilnFilmReport redraw(const Worker *worker, const KilnMatch *match, KilnFilmReport film) {
    if (worker->plan->mythic && film.refusal == KILN_NOT_DRAWN) {
        KilnObservation seen = {0};
        worker->game->observe(match, &seen);
        film.refusal = kiln_film_fit(worker->plan->mythic, seen.world, &film.kill, &film.spot);
    }
    return film;
}

static PlayReport play_round(const Worker *worker, KilnMatch *match, const KilnMatchDesc *desc) {
    const KilnGame *game = worker->game;
    Tally *tally = worker->tally;
    KilnRoundReport round = {0};
    while (!round.over) {
        play_tick(game, match, desc->players);
        round = game->report(match);
        if (tally) {
            tally_tick(tally, game, match, round.ticks);
        }
    }
    PlayReport report = {
        .hash = kiln_hash_number(game->hash(match), desc->first_round),
        .ticks = (uint64_t)round.ticks,
        .timeouts = round.timed_out,
        .first_timeout = desc->first_round,
        .draws = !round.timed_out && round.winning_spawns == 0,
        .spawn_count = round.spawn_count,
        .deaths_after_hit = round.deaths_after_hit,
        .bot_ticks = round.bot_ticks,
        .stuck_ticks = round.stuck_ticks,
        .films = count_film(round.film),
        .if_drawn = count_film(redraw(worker, match, round.film)),
    };
    for (int spawn = 0; spawn < PLAY_MAX_SPAWNS; spawn++) {
        report.starts[spawn] = round.used_spawns >> spawn & 1;
        report.wins[spawn] = round.winning_spawns >> spawn & 1;
        report.armed_first[spawn] = round.first_armed_spawn >> spawn & 1;
    }
    for (uint32_t i = 0; i < round.death_count; i++) {
        const KilnDeath *death = &round.deaths[i];
        report.deaths[death->cause]++;
        if (death->spawn < PLAY_MAX_SPAWNS) {
            report.out_first[death->spawn] |= i == 0;
            report.out_by_block[death->spawn] |= death->source > 0;
        }
    }
    if (tally) {
        play_tick(game, match, desc->players);
        tally_finish(tally, game, match, &round);
    }
    return report;
}

static void *work(void *context) {
    Worker *worker = context;
    KilnMatchDesc desc = worker->plan->match;
    while ((desc.first_round = atomic_fetch_add(worker->next_round, 1)) < worker->plan->rounds) {
        KilnMatch *match = NULL;
        if (worker->game->match_start(worker->stage, &desc, &match, &worker->error) != KILN_OK) {
            break;
        }
        PlayReport report = play_round(worker, match, &desc);
        if (worker->plan->lengths) {
            worker->plan->lengths[desc.first_round] = (KilnTicks)report.ticks;
        }
        play_add_report(&worker->report, &report);
        worker->game->match_end(match);
    }
    return NULL;
}

KilnStatus play_rounds(const KilnGame *game, const KilnStage *stage, PlayPlan plan,
                       PlayReport *report, KilnError *error) {
    atomic_uint next_round = 0;
    Worker workers[PLAY_MAX_THREADS];
    KilnArena arena = tool_arena();
    workers[0] = (Worker){game, stage, &plan, &next_round, .tally = plan.tally};

    // A thread that cannot start only leaves more rounds for the others.
    uint32_t count = 1;
    for (; count < plan.threads && count < plan.rounds && count < PLAY_MAX_THREADS; count++) {
        workers[count] = workers[0];
        workers[count].tally = plan.tally ? tally_create(plan.tally->scene, &arena) : NULL;
        if (pthread_create(&workers[count].thread, NULL, work, &workers[count]) != 0) {
            break;
        }
    }
    work(&workers[0]);

    KilnStatus status = KILN_OK;
    *report = (PlayReport){0};
    for (uint32_t i = 0; i < count; i++) {
        if (i > 0) {
            pthread_join(workers[i].thread, NULL);
        }
        if (i > 0 && plan.tally) {
            tally_add(plan.tally, workers[i].tally);
        }
        play_add_report(report, &workers[i].report);
        if (workers[i].error.status != KILN_OK) {
            status = kiln_fail(error, workers[i].error.status, "%s", workers[i].error.message);
        }
    }
    kiln_arena_release(&arena);
    return status;
}

Interval play_interval(uint64_t wins, uint64_t tries) {
    static const double z = 1.959964; // Leaves 2.5% of a normal distribution on either side.
    if (tries == 0) {
        return (Interval){0, 1};
    }
    double won = (double)wins;
    double all = (double)tries;
    double centre = (won + z * z / 2) / (all + z * z);
    double spread = z * sqrt(won * (all - won) / all + z * z / 4) / (all + z * z);
    return (Interval){fmax(centre - spread, 0), fmin(centre + spread, 1)};
}
