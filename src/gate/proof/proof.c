// Plans a proof's runs, plays each, and sums them up.
#include "base/text.h"
#include "gate/builtin.h"
#include "gate/play.h"
#include "gate/proof/film.h"
#include "gate/proof/worn.h"
#include "gate/rehearsal.h"

enum {
    FIGHT_TICKS = 30 * KILN_TICK_RATE,
    FAST_FIGHT_TICKS = 10 * KILN_TICK_RATE,

    // With nobody in it a round never ends, so every cue comes, and comes round again.
    EMPTY_TICKS = 90 * KILN_TICK_RATE,
    FAST_EMPTY_TICKS = 30 * KILN_TICK_RATE,
};

const char *proof_lacks(const KilnGame *game) {
    return !game->bot                         ? "bots"
           : !game->report                    ? "reports"
           : !game->observe                   ? "observations"
           : !game->differs || !game->streams ? "comparison of states"
           : !game->draw                      ? "drawing"
           : !game->listen                    ? "sound"
                                              : NULL;
}

bool proof_suits(const KilnBuiltin *builtin, const KilnDocument *document) {
    return (kiln_text_after(builtin->name, "film/") != NULL) == document->kind->staged &&
           (kiln_text_after(builtin->name, "cosmetic/") != NULL) == document->kind->worn;
}

static uint32_t plan_looks(ProofRun usual, ProofRun *runs) {
    uint32_t count = 0;
    for (int off = 0; off < 2; off++) {
        for (int tier = KILN_TIER_HIGH; tier >= KILN_TIER_LOW; tier--) {
            for (int gore = KILN_GORE_LOW; gore <= KILN_GORE_EXTREME; gore++) {
                ProofRun *run = &runs[count++];
                *run = usual;
                run->variant.tier = (KilnTier)tier;
                run->variant.gore = (KilnGore)gore;
                run->match.rules.no_hazards = off;
                run->thorough = !off;
            }
        }
    }
    return count;
}

uint32_t proof_plan(const KilnScene *scene, ProofRun usual, bool fast,
                    ProofRun runs[PROOF_MOST_RUNS]) {
    const KilnFilm *film = kiln_document_film(scene->document);
    if (film) {
        return plan_screenings(film, scene->engine, usual, fast, runs);
    }
    if (scene->document->kind->worn) {
        return plan_outings(usual, fast, runs);
    }
    usual.ticks = fast ? FAST_FIGHT_TICKS : FIGHT_TICKS;
    usual.match.drawn = true;
    ProofRun empty = usual;
    empty.match.players = 0;
    empty.ticks = fast ? FAST_EMPTY_TICKS : EMPTY_TICKS;
    if (fast) {
        usual.thorough = true;
        empty.match.rules.no_hazards = true;
        empty.match.rules.no_formulas = true;
        empty.variant.tier = KILN_TIER_LOW;
        runs[0] = usual;
        runs[1] = empty;
        return 2;
    }
    uint32_t count = plan_looks(usual, runs);
    for (int pace = KILN_PACE_NORMAL; pace <= KILN_PACE_CHAOS; pace++) {
        runs[count] = empty;
        runs[count++].match.rules.pace = (KilnPace)pace;
    }
    runs[count] = empty;
    runs[count++].match.rules.no_hazards = true;
    runs[count] = empty;
    runs[count++].match.rules.no_formulas = true;
    runs[count] = usual;
    runs[count++].match.rules.no_formulas = true;
    runs[count] = usual;
    runs[count].match.players = (uint32_t)scene->frame.min_players;
    runs[count++].match.rules.pace = KILN_PACE_CALM;
    runs[count] = usual;
    runs[count].match.players = (uint32_t)(scene->frame.min_players + scene->frame.max_players) / 2;
    runs[count++].match.rules.pace = KILN_PACE_CHAOS;
    return count;
}

const char *proof_unseen(const ProofRun *run, const ProofResult *result) {
    for (uint32_t i = 0; i < result->happening_count; i++) {
        const Happening *happening = &result->happenings[i];
        if (happening->count == 0 && (run->thorough || happening->essential)) {
            return happening->name;
        }
    }
    return NULL;
}

static void observe(Duet *duet) {
    for (Performer *side = duet->sides; side < duet->sides + SIDES; side++) {
        duet->game->observe(side->match, &side->seen);
    }
}

// Each side has bots of its own, which see only that side.
static void step(Duet *duet, const ProofRun *run) {
    for (Performer *side = duet->sides; side < duet->sides + SIDES; side++) {
        play_tick(duet->game, side->match, run->match.players);
    }
    observe(duet);
}

// Signals show a change a tick after it is first seen or heard, and they can name its block.
static void name_cause(Duet *duet, const ProofRun *run) {
    Mismatch first = duet->result->mismatch;
    step(duet, run);
    first.node = phases_differ(duet) ? duet->result->mismatch.node : NULL;
    duet->result->mismatch = first;
}

// Causes come before their consequences, so that the first mismatch is the most telling.
static bool tick_differs(Duet *duet) {
    return phases_differ(duet) || streams_differ(duet) || states_differ(duet) ||
           sounds_differ(duet) || frames_differ(duet);
}

static void perform(Duet *duet, const ProofRun *run) {
    ProofResult *result = duet->result;
    Happening *decided = &result->happenings[result->happening_count - 1];
    bool was_over = false;
    observe(duet);
    for (KilnTicks tick = 0;; tick++) {
        if (tick_differs(duet)) {
            result->mismatch.tick = tick;
            if (!result->mismatch.node) {
                name_cause(duet, run);
            }
            return;
        }
        bool over = duet->game->report(duet->sides[BUILTIN].match).over;
        decided->count += over && !was_over;
        was_over = over;
        result->ticks++;
        if (tick >= PROOF_LONGEST || (tick >= run->ticks && !proof_unseen(run, result))) {
            return;
        }
        step(duet, run);
    }
}

static KilnStatus play_both(Duet *duet, const KilnStageDesc stages[SIDES], const ProofRun *run,
                            KilnError *error) {
    const KilnGame *game = duet->game;
    KilnStatus status = KILN_OK;
    for (int i = 0; i < SIDES && status == KILN_OK; i++) {
        Performer *side = &duet->sides[i];
        status = game->stage_open(&stages[i], &side->stage, error);
        if (status == KILN_OK) {
            status = game->match_start(side->stage, &run->match, &side->match, error);
        }
    }
    if (status == KILN_OK && duet_is_of_films(duet)) {
        status = perform_film(duet, run, error);
    } else if (status == KILN_OK) {
        perform(duet, run);
    }
    for (Performer *side = duet->sides; side < duet->sides + SIDES; side++) {
        if (side->match) {
            game->match_end(side->match);
        }
        if (side->stage) {
            game->stage_close(side->stage);
        }
    }
    return status;
}

// A film's built-in is rehearsed in the same arena as its document.
static KilnStageDesc stage_of(const Proof *proof, const KilnStageDesc *builtin, KilnArena *arena) {
    if (!proof->stage.rehearsed) {
        return *builtin;
    }
    KilnStageDesc stage = proof->stage;
    stage.film_count = 0;
    rehearsal_add_film(&stage, builtin, arena);
    return stage;
}

// A document's id seeds its random streams, so the built-in is played under that.
KilnStatus proof_play(const Proof *proof, const ProofRun *run, KilnArena *arena,
                      ProofResult *result, KilnError *error) {
    const KilnEngine *engine = proof->scene->engine;
    const char *id = proof->scene->document->header.id;
    KilnStageDesc builtin = {builtin_pack(engine, proof->builtin, id, arena), id};
    KilnStageDesc stages[SIDES] = {proof->stage, stage_of(proof, &builtin, arena)};
    stages[DOCUMENT].variant = stages[BUILTIN].variant = run->variant;
    *result = (ProofResult){0};

    KilnPack *pack = NULL;
    KilnScene *scene = NULL;
    KilnStatus status = kiln_pack_load(engine, builtin.pack, &pack, error);
    if (status == KILN_OK) {
        status = kiln_scene_create(engine, kiln_pack_document(pack, 0), &scene, error);
    }
    Duet duet = {proof->game, arena, {{proof->scene}, {scene}}, result};
    if (status == KILN_OK && duet_is_of_cosmetics(&duet)) {
        status = perform_worn(&duet, proof, &builtin, run, error);
    } else if (status == KILN_OK && (duet_is_of_films(&duet) || !scenes_differ(&duet)) &&
               !phases_pair(&duet)) {
        status = play_both(&duet, stages, run, error);
    }
    kiln_scene_destroy(scene);
    kiln_pack_destroy(pack);
    return status;
}

const char *proof_describe(const ProofResult *result, KilnArena *arena) {
    const Mismatch *mismatch = &result->mismatch;
    return kiln_arena_print(
        arena, "at tick %d%s%s, %s differs: %s in the document, and %s in the built-in",
        (int)mismatch->tick, result->setting ? " of " : "", result->setting ? result->setting : "",
        mismatch->what, mismatch->values[DOCUMENT], mismatch->values[BUILTIN]);
}

const char *proof_describe_unseen(const ProofResult *result, const char *unseen, KilnArena *arena) {
    return result->ticks == 0
               ? "the film fits nowhere in the arena"
               : kiln_arena_print(arena, "ten minutes of play never led to \"%s\"", unseen);
}

static void add_to(json_t *object, const char *key, uint64_t amount) {
    json_int_t before = json_integer_value(json_object_get(object, key));
    json_object_set_new(object, key, json_integer(before + (json_int_t)amount));
}

// A map's happenings are counted by whether hazards were on, and any other's by gore level.
static void count_happening(json_t *seen, const ProofRun *run, const Happening *happening) {
    bool by_gore = run->rounds > 0 || run->worn;
    if (!json_object_get(seen, happening->name)) {
        json_object_set_new(seen, happening->name,
                            by_gore ? json_pack("{si si si}", "low", 0, "medium", 0, "extreme", 0)
                                    : json_pack("{si si}", "hazardsOn", 0, "hazardsOff", 0));
    }
    const char *column = by_gore                       ? KilnGore_choices[run->variant.gore].name
                         : run->match.rules.no_hazards ? "hazardsOff"
                                                       : "hazardsOn";
    add_to(json_object_get(seen, happening->name), column, happening->count);
}

json_t *proof_summary(const KilnGame *game, const ProofRun *runs, const ProofResult *results,
                      size_t count) {
    json_t *compared = json_object();
    json_t *seen = json_object();
    for (size_t i = 0; i < count; i++) {
        const ProofResult *result = &results[i];
        add_to(compared, "runs", 1);
        add_to(compared, "ticks", result->ticks);
        add_to(compared, "shapes", result->shapes);
        if (runs[i].worn) {
            add_to(compared, "wornShapes", result->worn_shapes);
        }
        add_to(compared, "sounds", result->sounds);
        add_to(compared, "effects", result->effects);
        add_to(compared, "draws", result->draws);
        for (uint32_t j = 0; j < result->happening_count; j++) {
            count_happening(seen, &runs[i], &result->happenings[j]);
        }
    }
    json_t *basis = json_sprintf(
        "This is a proof against %s's own hand-written built-in, and not against "
        "another game. The two sides share the runtime, the game, the built-in "
        "themes, rigs, takes and sounds, and the drawing primitives, and no block's code.",
        game->name);
    return json_pack("{so so so}", "basis", basis, "compared", compared, "seen", seen);
}
