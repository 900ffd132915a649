// Plans the runs that prove a cosmetic, and plays them: every player wears it, in a fight or in
// the game's own films.
#include "base/text.h"
#include "gate/builtin.h"
#include "gate/fitting.h"
#include "gate/play.h"
#include "gate/proof/worn.h"
#include "gate/rehearsal.h"
#include "kiln/cinema.h"

enum {
    FIGHT_TICKS = 20 * KILN_TICK_RATE,
    FAST_FIGHT_TICKS = 2 * KILN_TICK_RATE,
    FALLING_TICKS = KILN_TICK_RATE, // A fight goes on for this long after its first knock-out.
    LAGS = 4,                       // Frames are drawn at this many places between two ticks.
    MOST_HAPPENINGS = 96,
};

enum { KNOCKED_OUT, SEEN_IN_FIGHT, AWAITED }; // What a fight waits for.

typedef struct Outing {
    Duet *duet;
    const Proof *proof;
    const ProofRun *run;
    KilnLoadout loadouts[SIDES];
    KilnStage *stage;
} Outing;

static ProofRun outing_of(ProofRun usual, int gore, int tier, KilnTicks ticks, uint32_t films) {
    usual.variant.gore = (KilnGore)gore;
    usual.variant.tier = (KilnTier)tier;
    usual.ticks = ticks;
    usual.films = films;
    return usual;
}

// Each fight is another round.
uint32_t plan_outings(ProofRun usual, bool fast, ProofRun *runs) {
    usual.match.drawn = true;
    usual.worn = true;
    if (fast) {
        runs[0] = outing_of(usual, KILN_GORE_MEDIUM, KILN_TIER_HIGH, 0, 0);
        runs[1] = outing_of(usual, KILN_GORE_LOW, KILN_TIER_LOW, FAST_FIGHT_TICKS, 0);
        runs[2] = outing_of(usual, KILN_GORE_EXTREME, KILN_TIER_MEDIUM, 0, 1);
        return 3;
    }
    uint32_t count = 0;
    usual.thorough = true;
    for (int tier = KILN_TIER_HIGH; tier >= KILN_TIER_LOW; tier--) {
        for (int gore = KILN_GORE_EXTREME; gore >= KILN_GORE_LOW; gore--) {
            runs[count++] = outing_of(usual, gore, tier, FIGHT_TICKS, 0);
            runs[count++] = outing_of(usual, gore, tier, 0, UINT32_MAX);
            usual.match.first_round++;
        }
    }
    return count;
}

static void observe(Duet *duet) {
    for (Performer *side = duet->sides; side < duet->sides + SIDES; side++) {
        duet->game->observe(side->match, &side->seen);
    }
}

// Close it even if it fails.
static KilnStatus open_outing(Outing *outing, KilnStageDesc stage, const KilnMatchDesc *match,
                              KilnError *error) {
    Duet *duet = outing->duet;
    stage.variant = outing->run->variant;
    KilnStatus status = duet->game->stage_open(&stage, &outing->stage, error);
    for (int i = 0; i < SIDES && status == KILN_OK; i++) {
        status = duet->game->match_start(outing->stage, match, &duet->sides[i].match, error);
        if (status == KILN_OK) {
            status = fitting_dress(duet->game, duet->sides[i].match, match->players,
                                   &outing->loadouts[i], error);
        }
    }
    if (status == KILN_OK) {
        observe(duet);
    }
    return status;
}

static void close_outing(Outing *outing) {
    Duet *duet = outing->duet;
    for (Performer *side = duet->sides; side < duet->sides + SIDES; side++) {
        if (side->match) {
            duet->game->match_end(side->match);
        }
        side->match = NULL;
    }
    if (outing->stage) {
        duet->game->stage_close(outing->stage);
    }
    outing->stage = NULL;
}

// Compares this tick and, unless it differs, goes on to the next.
static bool tick_differs(Duet *duet, KilnTicks tick, uint32_t players, const char *setting) {
    duet->lag = (float)(tick % LAGS) / LAGS;
    duet->comfort.no_flashes = tick / KILN_TICK_RATE % 2;
    if (sounds_differ(duet) || frames_differ(duet)) {
        duet->result->mismatch.tick = tick;
        duet->result->setting = setting;
        return true;
    }
    duet->result->ticks++;
    for (Performer *side = duet->sides; side < duet->sides + SIDES; side++) {
        play_tick(duet->game, side->match, players);
    }
    observe(duet);
    return false;
}

static void fight(Duet *duet, const ProofRun *run) {
    ProofResult *result = duet->result;
    KilnTicks end = run->ticks;
    uint32_t deaths = 0;
    for (KilnTicks tick = 0; tick < PROOF_LONGEST && (tick < end || proof_unseen(run, result));
         tick++) {
        uint64_t before = result->worn_shapes;
        if (tick_differs(duet, tick, run->match.players, "a fight")) {
            return;
        }
        uint32_t now = duet->game->report(duet->sides[BUILTIN].match).death_count;
        if (now > deaths && result->happenings[KNOCKED_OUT].count++ == 0) {
            end = kiln_max(end, tick + FALLING_TICKS);
        }
        deaths = now;
        result->happenings[SEEN_IN_FIGHT].count += result->worn_shapes > before;
    }
}

// One round, from the blow to the end of the gloat. False when the film does not fit the arena.
static bool act(Duet *duet, const KilnBuiltin *film) {
    const Performer *side = &duet->sides[BUILTIN];
    const char *name = kiln_arena_print(duet->arena, BUILTIN_PREFIX "%s", film->name);
    if (!side->seen.screening) {
        return false;
    }
    duet_note(duet, name);
    for (KilnTicks tick = 0; tick < PROOF_LONGEST; tick++) {
        if (tick_differs(duet, tick, KILN_ROLE_COUNT, name) || !side->seen.screening ||
            kiln_screening_instant(side->seen.screening)->screen == 0) {
            break;
        }
    }
    return true;
}

// The first of a film's turns in which the killer holds what the cosmetic shows with. False when
// there is none.
static bool find_turn(const Duet *duet, const KilnStageDesc *desc, uint32_t *turn) {
    const KilnEngine *engine = duet->sides[BUILTIN].scene->engine;
    const KilnCosmetic *cosmetic = cosmetic_of(duet, BUILTIN);
    KilnPack *pack = NULL;
    if (kiln_pack_load(engine, desc->pack, &pack, NULL) != KILN_OK) {
        return false;
    }
    const KilnFilm *film = kiln_document_film(kiln_pack_document(pack, 0));
    uint32_t turns = kiln_film_weapon_count(film, engine);
    *turn = 0;
    while (*turn < turns && cosmetic->slot == KILN_WEAR_WEAPON &&
           !kiln_cosmetic_skins(cosmetic, kiln_film_weapon(film, engine, *turn))) {
        ++*turn;
    }
    kiln_pack_destroy(pack);
    return *turn < turns;
}

// Films face each way in turn. Those that do not fit are passed over, but one must.
static KilnStatus screen_films(Outing *outing, KilnError *error) {
    Duet *duet = outing->duet;
    const KilnGame *game = duet->game;
    const Arena arena = {.stage = outing->proof->stage};
    KilnStatus status = KILN_OK;
    uint32_t shown = 0;
    bool tried = false;
    for (const KilnBuiltin *film = game->builtins;
         film < game->builtins + game->builtin_count && shown < outing->run->films &&
         status == KILN_OK && !duet->result->mismatch.aspect;
         film++) {
        if (!game->shows_films || !kiln_text_after(film->name, "film/")) {
            continue;
        }
        const char *id = builtin_id(film, duet->arena);
        KilnStageDesc desc = {builtin_pack(outing->proof->scene->engine, film, id, duet->arena),
                              id};
        KilnMatchDesc match = outing->run->match;
        uint32_t turn = 0;
        if (find_turn(duet, &desc, &turn)) {
            tried = true;
            match.players = KILN_ROLE_COUNT;
            match.first_round = rehearsal_round(turn, (match.first_round + shown) % 2);
            status =
                open_outing(outing, rehearsal_stage(&desc, &arena, duet->arena), &match, error);
            if (status == KILN_OK) {
                shown += act(duet, film);
            }
            close_outing(outing);
        }
    }
    if (tried) {
        ProofResult *result = duet->result;
        result->happenings[result->happening_count++] =
            (Happening){"its wearers act in a film", shown, .essential = true};
    }
    return status;
}

static void expect(Duet *duet, const ProofRun *run) {
    ProofResult *result = duet->result;
    result->happenings = KILN_NEW(duet->arena, Happening, AWAITED + MOST_HAPPENINGS + 1);
    duet->spare_happenings = MOST_HAPPENINGS;
    if (run->ticks > 0) {
        // What is worn only on some occasion may never be seen in a fight.
        const KilnCosmetic *cosmetic = cosmetic_of(duet, BUILTIN);
        bool fights = kiln_cosmetic_shows(
            cosmetic, KILN_FIGHTING, fitting_weapon(duet->sides[BUILTIN].scene->engine, cosmetic));
        result->happenings[KNOCKED_OUT] = (Happening){"a wearer is knocked out", .essential = true};
        result->happenings[SEEN_IN_FIGHT] = (Happening){"a frame of a fight shows it"};
        result->happening_count = fights ? AWAITED : SEEN_IN_FIGHT;
    }
}

KilnStatus perform_worn(Duet *duet, const Proof *proof, const KilnStageDesc *builtin,
                        const ProofRun *run, KilnError *error) {
    Outing outing = {duet, proof, run};
    fitting_add(&outing.loadouts[DOCUMENT], &proof->item, duet->arena);
    fitting_add(&outing.loadouts[BUILTIN], builtin, duet->arena);
    expect(duet, run);
    if (listings_differ(duet)) {
        return KILN_OK;
    }

    // Posing restarts an outfit, so the fight has matches of its own.
    KilnMatchDesc alone = run->match;
    alone.players = 1;
    KilnStatus status = open_outing(&outing, proof->stage, &alone, error);
    bool differs = status == KILN_OK && sittings_differ(duet);
    close_outing(&outing);
    if (status == KILN_OK && !differs && run->ticks > 0) {
        status = open_outing(&outing, proof->stage, &run->match, error);
        if (status == KILN_OK) {
            fight(duet, run);
        }
        close_outing(&outing);
    }
    return status == KILN_OK ? screen_films(&outing, error) : status;
}
