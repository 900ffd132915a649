// Brawl as Kiln's tools see it.
#include "brawl/core/draw/draw.h"
#include "brawl/core/finale/finale.h"

#include <assert.h>
#include <string.h>

#define CAUSE_NAME(constant, name, doc) name,

static const char *const modes[] = {[MODE_FREE_FOR_ALL] = "free-for-all", [MODE_TEAMS] = "teams"};
static const char *const causes[] = {CAUSES(CAUSE_NAME)};

static const KilnControl controls[] = {
    {"left", {.axes[BRAWL_MOVE_X] = -INT16_MAX}},
    {"right", {.axes[BRAWL_MOVE_X] = INT16_MAX}},
    {"up", {.axes[BRAWL_MOVE_Y] = INT16_MAX}},
    {"down", {.axes[BRAWL_MOVE_Y] = -INT16_MAX}},
    {"jump", {BRAWL_JUMP}},
    {"attack", {BRAWL_ATTACK}},
    {"kick", {BRAWL_KICK}},
    {"throw", {BRAWL_THROW}},
    {"reload", {BRAWL_RELOAD}},
    {"aim-left", {.axes[BRAWL_AIM_X] = -INT16_MAX}},
    {"aim-right", {.axes[BRAWL_AIM_X] = INT16_MAX}},
    {"aim-up", {.axes[BRAWL_AIM_Y] = INT16_MAX}},
    {"aim-down", {.axes[BRAWL_AIM_Y] = -INT16_MAX}},
};

static void match_end(KilnMatch *match) {
    if (match) {
        wardrobe_close(match);
        show_close(match);
        kiln_scenery_destroy(match->scenery);
        kiln_world_destroy(match->spectacle ? match->spectacle->lagging_world : NULL);
        kiln_world_destroy(match->world);
        kiln_arena_release(&match->arena);
    }
}

static KilnStatus fill_match(KilnMatch *match, KilnError *error) {
    const KilnStage *stage = match->stage;
    match->spectacle = match->desc.drawn ? KILN_NEW(&match->arena, Spectacle, 1) : NULL;
    match->noises = match->desc.drawn ? KILN_NEW(&match->arena, Noises, 1) : NULL;
    match->screenings = KILN_NEW(&match->arena, KilnScreening *, stage->film_count);
    match->snapshot = KILN_NEW(&match->arena, uint8_t, kiln_snapshot_size(stage->scene));
    if (!terrain_copy(&match->terrain, &stage->terrain, &match->arena) || match->arena.exhausted) {
        return kiln_fail(error, KILN_OUT_OF_MEMORY, "no memory for the match");
    }
    KilnWorldDesc world = {match->desc.seed, match->desc.rules, match->desc.drawn};
    KilnStatus status = kiln_world_create(stage->scene, &world, &match->world, error);
    if (status == KILN_OK) {
        match->terrain.zones = kiln_world_zones(match->world);
    }
    if (status == KILN_OK && match->desc.drawn) {
        status = kiln_world_create(stage->scene, &world, &match->spectacle->lagging_world, error);
    }
    if (status == KILN_OK && match->desc.drawn) {
        status = kiln_scenery_create(stage->scene, 0, &match->scenery, error);
    }
    return status == KILN_OK ? show_open(match, error) : status;
}

static KilnStatus match_start(const KilnStage *stage, const KilnMatchDesc *desc, KilnMatch **match,
                              KilnError *error) {
    *match = NULL;
    if (desc->players > KILN_MAX_PLAYERS || desc->mode >= KILN_COUNT(modes) ||
        desc->first_round > INT32_MAX / 2) {
        return kiln_fail(error, KILN_MISUSE, "the players, mode or first round is out of range");
    }
    KilnArena arena = {.allocator = stage->arena.allocator};
    KilnMatch *made = KILN_NEW(&arena, KilnMatch, 1);
    if (!made) {
        return kiln_fail(error, KILN_OUT_OF_MEMORY, "no memory for the match");
    }
    made->arena = arena;
    made->stage = stage;
    made->desc = *desc;
    made->players = (int32_t)desc->players;
    KilnStatus status = fill_match(made, error);
    if (status != KILN_OK) {
        match_end(made);
        return status;
    }
    round_start(made, (int32_t)desc->first_round);
    *match = made;
    return KILN_OK;
}

static KilnRoundReport match_report(const KilnMatch *match) {
    const Round *round = &match->now.round;
    KilnRoundReport report = {
        .over = round->decided > 0,
        .timed_out = round->timed_out,
        .ticks = round->decided ? round->decided : round->tick,
        .spawn_count = (uint32_t)round_spawn_count(match),
        .deaths_after_hit = (uint32_t)round->deaths_after_hit,
        .film = finale_report(match),
    };
    if (round->first_armed != NOBODY) {
        report.first_armed_spawn = UINT64_C(1) << round->fighters[round->first_armed].spawn;
    }
    for (const Death *death = round->deaths; death < round->deaths + round->death_count; death++) {
        report.deaths[report.death_count++] =
            (KilnDeath){death->at, death->cause, match->stage->culprits[death->source],
                        (uint32_t)round->fighters[death->player].spawn};
    }
    for (int32_t player = 0; player < match->players; player++) {
        report.used_spawns |= UINT64_C(1) << round->fighters[player].spawn;
        report.winning_spawns |= (uint64_t)(team_of(match, player) == round->winner)
                                 << round->fighters[player].spawn;
        report.bot_ticks += (uint32_t)match->now.bots[player].ticks;
        report.stuck_ticks += (uint32_t)match->now.bots[player].stuck_ticks;
    }
    return report;
}

static void match_observe(const KilnMatch *match, KilnObservation *observation) {
    observation->player_count = 0;
    for (int32_t player = 0; player < match->players; player++) {
        if (match->now.round.fighters[player].health > 0) {
            observation->players[observation->player_count++] = arena_player(match, player);
        }
    }
    observation->zones = kiln_world_zones(match->world);
    observation->movers = kiln_world_movers(match->world);
    observation->signals = kiln_world_signals(match->world);
    observation->effects = match->effects;
    observation->world = match->world;
    for (int32_t player = 0; player < KILN_MAX_PLAYERS; player++) {
        observation->outfits[player] = match->outfits[player];
    }
    observation->screening = show_screening(match);
    observation->props = 0;
    for (int32_t i = 0; i < match->stage->prop_count; i++) {
        observation->props |= (uint64_t)match->now.round.props[i].present << i;
    }
}

static uint64_t match_hash(const KilnMatch *match) {
    uint64_t hash = kiln_hash_state(kiln_world_hash(match->world), &Round_type, &match->now.round);
    return kiln_hash_state(hash, &Scores_type, match->now.scores);
}

// Forgets which of the map's blocks did what.
static void forget_sources(Round *round) {
    for (int32_t player = 0; player < KILN_MAX_PLAYERS; player++) {
        round->fighters[player].burnt_by = 0;
        round->deaths[player].source = 0;
    }
    for (int32_t i = 0; i < MOST_ITEMS; i++) {
        round->items[i].source = 0;
    }
}

static bool rounds_differ(Round first, Round second, KilnDifference *difference) {
    forget_sources(&first);
    forget_sources(&second);
    return kiln_state_differs(&Round_type, "round", &first, &second, difference);
}

static bool match_differs(const KilnMatch *first, const KilnMatch *second, KilnScope scope,
                          KilnDifference *difference) {
    const Saved *one = &first->now;
    const Saved *other = &second->now;
    bool differs =
        scope == KILN_GAME_ONLY
            ? rounds_differ(one->round, other->round, difference)
            : kiln_world_differs(first->world, second->world, difference) ||
                  kiln_state_differs(&Round_type, "round", &one->round, &other->round, difference);
    return differs ||
           kiln_state_differs(&Scores_type, "scores", one->scores, other->scores, difference);
}

static void match_streams(const KilnMatch *match, KilnStreams *streams) {
    kiln_world_streams(match->world, streams);
    kiln_state_streams(&Round_type, "round", &match->now.round, streams);
}

static size_t match_state_size(const KilnMatch *match) {
    return sizeof match->now + kiln_world_state(match->world).size;
}

static void match_save(const KilnMatch *match, void *state) {
    KilnBytes world = kiln_world_state(match->world);
    memcpy(state, &match->now, sizeof match->now);
    memcpy((uint8_t *)state + sizeof match->now, world.data, world.size);
}

// Brings all that follows from the state into line, after the state has been replaced.
static void match_settle(KilnMatch *match) {
    arena_place_movers(match);
    spectacle_reset(match);
    wardrobe_restart(match);
    noise_clear(match);
    show_forget(match);
    show_follow(match);
}

static void match_restore(KilnMatch *match, const void *state) {
    memcpy(&match->now, state, sizeof match->now);
    kiln_world_restore(match->world, (const uint8_t *)state + sizeof match->now);
    match_settle(match);
}

// A round is made from its rows, so it has no member that is not declared. Bots stay behind.
static bool match_transfer(KilnMatch *match, const KilnMatch *from, KilnDifference *overflow) {
    if (kiln_world_overflows(from->world, overflow)) {
        return false;
    }
    KilnBytes snapshot = {match->snapshot, kiln_snapshot_size(match->stage->scene)};
    kiln_snapshot_write(from->world, match->snapshot);
    KilnStatus status = kiln_snapshot_read(match->world, snapshot, NULL);
    assert(status == KILN_OK && "the two matches are on one map");
    (void)status;
    match->now.round = from->now.round;
    memcpy(match->now.scores, from->now.scores, sizeof match->now.scores);
    match_settle(match);
    return true;
}

static void match_copy(KilnMatch *match, const KilnMatch *from) {
    match->now = from->now;
    match->effects = (KilnEffects){0};
    kiln_world_copy(match->world, from->world);
    arena_place_movers(match);
    if (match->spectacle) {
        KilnWorld *own = match->spectacle->lagging_world;
        *match->spectacle = *from->spectacle;
        match->spectacle->lagging_world = own;
        *match->noises = *from->noises;
        show_copy(match, from);
        wardrobe_copy(match, from);
    }
}

static bool match_snapshot(const KilnMatch *match, KilnWriter *writer) {
    kiln_write_state(writer, &Round_type, &match->now.round);
    kiln_write_state(writer, &Scores_type, match->now.scores);
    return kiln_write_snapshot(writer, match->world);
}

static KilnStatus match_resume(KilnMatch *match, KilnBytes snapshot, KilnError *error) {
    KilnReader reader = {snapshot};
    Saved saved = match->now;
    kiln_read_state(&reader, &Round_type, &saved.round);
    kiln_read_state(&reader, &Scores_type, saved.scores);
    KilnBytes world = kiln_read_block(&reader);
    if (!kiln_reader_done(&reader) || !saved_is_sound(match, &saved)) {
        return kiln_fail(error, KILN_CORRUPT, "the snapshot is not one of this match");
    }
    KilnStatus status = kiln_snapshot_read(match->world, world, error);
    if (status == KILN_OK) {
        match->now = saved;
        match->effects = (KilnEffects){0};
        match_settle(match);
    }
    return status;
}

static KilnSurvey stage_survey(const KilnStage *stage) {
    return stage->nav.survey;
}

static const KilnBuiltin builtins[] = {
    {"map/backyard", "BACKYARD", "backyard"},
    {"map/belt-line", "BELT LINE", "belt-line"},
    {"map/wrecking-yard", "WRECKING YARD", "wrecking-yard"},
    {"film/six-shooter", "SIX-SHOOTER", "six-shooter"},
    {"film/the-x", "THE X", "the-x"},
    {"film/drip", "DRIP", "drip"},
    {"film/high-noon", "HIGH NOON", "high-noon"},
    {"film/cold-blooded", "COLD-BLOODED", "cold-blooded"},
    {"film/offered-hand", "THE OFFERED HAND", "offered-hand"},
    {"cosmetic/ice-pistol", "ICE PISTOL", "ice-pistol"},
    {"cosmetic/plain-shotgun", "SPEARMINT", "plain-shotgun"},
    {"cosmetic/hoodie", "HOODIE", "hoodie"},
    {"cosmetic/crown", "CROWN", "crown"},
    {"cosmetic/fire-aura", "FIRE", "fire-aura"},
    {"cosmetic/rainbow-trail", "RAINBOW", "rainbow-trail"},
};

const KilnGame brawl_game = {
    .name = "Brawl",
    .build = KILN_VERSION,
    .describe = brawl_describe,
    .modes = modes,
    .mode_count = KILN_COUNT(modes),
    .causes = causes,
    .cause_count = KILN_COUNT(causes),
    .controls = controls,
    .control_count = KILN_COUNT(controls),
    .builtins = builtins,
    .builtin_count = KILN_COUNT(builtins),
    .poses = model_poses,
    .pose_count = MODEL_POSE_COUNT,
    .shows_films = true,
    .stage_open = stage_open,
    .stage_close = stage_close,
    .match_start = match_start,
    .match_end = match_end,
    .inherit = round_inherit,
    .step = round_step,
    .bot = bot_think,
    .report = match_report,
    .observe = match_observe,
    .hash = match_hash,
    .differs = match_differs,
    .streams = match_streams,
    .state_size = match_state_size,
    .save = match_save,
    .restore = match_restore,
    .transfer = match_transfer,
    .copy = match_copy,
    .snapshot = match_snapshot,
    .resume = match_resume,
    .draw = draw_match,
    .listen = noise_listen,
    .survey = stage_survey,
    .posture = match_posture,
    .dress = wardrobe_dress,
    .model = draw_model,
};
