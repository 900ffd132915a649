#include "gate/worn/worn.h"

#include "document/patch.h"
#include "document/signals.h"
#include "gate/builtin.h"
#include "gate/play.h"
#include "gate/reach.h"
#include "kiln/cinema.h"

#include <string.h>

enum {
    FAST_FIGHT = 8 * KILN_TICK_RATE,
    FULL_FIGHT = 40 * KILN_TICK_RATE,
    FRAME_INTERVAL = 6,
    SITTERS = 2,

    // By then a ribbon is paid out, and the particles of the third deed are in the air.
    FIRST_MOMENT = 68,
    MOMENT_GAP = 7,
    FULL_MOMENTS = 3,

    // Slow orbits and changes of hue take a minute at most.
    LATE_SPAN = 57 * KILN_TICK_RATE + 17,
    LATE_MOMENTS = 7,
    SLOW_MOMENTS = 31, // For what has a time of its own that is longer than the next.
    BRISK = 4 * KILN_TICK_RATE,
};

bool worn_applies(const Gate *gate, const KilnDocument *document) {
    return gate_is_worn(gate, document) && !worn_lacks(gate);
}

const char *worn_lacks(const Gate *gate) {
    const KilnGame *game = gate->game;
    if (!gate->pack || !fitting_wanted(gate->pack)) {
        return NULL;
    }
    return fitting_lacks(game)           ? fitting_lacks(game)
           : gate->arenas.count == 0     ? "arenas"
           : !game->observe              ? "observation"
           : !game->bot || !game->survey ? "bots"
                                         : NULL;
}

// So may any rig or palette that it refers to.
static bool tells_gore(const GateWork *work) {
    Reach reach = reach_from(work->document, work->arena);
    bool patched = false;
    for (size_t node = 0; node < reach.count; node++) {
        const KilnDocument *document = reach.nodes[node]->document;
        for (uint32_t i = 0; i < document->patch_count; i++) {
            patched |= document->patches[i].axis == KILN_BY_GORE;
        }
    }
    return patched || gate_reads(work, KILN_SLOT_GORE);
}

GateVariants worn_variants(GateWork *work) {
    const KilnVariant usual = KILN_USUAL_VARIANT;
    GateVariants singles = gate_variants(work);
    uint32_t tiers = KilnTier_type.count;
    uint32_t gores = tells_gore(work) ? KilnGore_type.count : 1;
    uint32_t platforms = gate_reads(work, KILN_SLOT_PLATFORM) ? KilnPlatform_type.count : 1;
    uint32_t looks = tiers * gores * platforms;

    KilnVariant *items = KILN_NEW(work->arena, KilnVariant, (singles.count * looks));
    size_t count = 0;
    for (size_t single = 0; single < singles.count; single++) {
        const char *season = singles.items[single].season;
        for (uint32_t i = 0; i < looks && (single == 0 || season); i++) {
            items[count++] = (KilnVariant){
                (usual.gore + i / tiers % gores) % KilnGore_type.count, (usual.tier + i) % tiers,
                (usual.platform + i / tiers / gores) % KilnPlatform_type.count, season};
        }
    }
    return (GateVariants){items, count};
}

GateRun worn_fight(GateWork *work, KilnVariant variant, uint32_t players) {
    GateRun run = gate_usual_run(work, players);
    run.variant = variant;
    run.match.drawn = true;
    return run;
}

GateRun worn_sittings(GateWork *work, KilnVariant variant, uint32_t extreme) {
    const KilnGame *game = work->gate->game;
    GateRun run = worn_fight(work, variant, SITTERS);
    run.sitting = (Sitting){game->poses[fitting_pose(game, gate_cosmetic(work))].name,
                            .provoked = true, extreme};
    return run;
}

static bool plan_film(GateWork *work, KilnVariant variant, const KilnBuiltin *builtin,
                      uint32_t task) {
    const Gate *gate = work->gate;
    if (strncmp(builtin->name, "film/", strlen("film/")) != 0 || rehearsal_lacks(gate->game)) {
        return false;
    }
    const char *id = builtin_id(builtin, work->arena);
    KilnStageDesc film = {builtin_pack(gate->engine, builtin, id, work->arena), id, variant};
    const Arena *home = rehearsal_home(gate->game, &film, gate->arenas, work->arena);
    if (home) {
        GateRun run = worn_fight(work, variant, KILN_ROLE_COUNT);
        run.arena = home->name;
        run.film = kiln_arena_print(work->arena, BUILTIN_PREFIX "%s", builtin->name);
        gate_plan(work, run, task);
    }
    return home != NULL;
}

void worn_plan_films(GateWork *work, KilnVariant variant, uint32_t most, uint32_t task) {
    const KilnGame *game = work->gate->game;
    const KilnBuiltin *carried = builtin_find(game, gate_cosmetic(work)->film);
    uint32_t first = carried ? (uint32_t)(carried - game->builtins) : 0;
    for (uint32_t i = 0, planned = 0; i < game->builtin_count && planned < most; i++) {
        planned +=
            plan_film(work, variant, &game->builtins[(first + i) % game->builtin_count], task);
    }
}

static void add_sample(GateWork *work, Samples *samples, const GateRun *run, uint32_t pose,
                       const KilnNode *weapon, KilnTicks tick) {
    const KilnModelPose *shown = &work->gate->game->poses[pose];
    if (!kiln_cosmetic_shows(gate_cosmetic(work), shown->occasion, weapon)) {
        return;
    }
    samples->items = kiln_arena_grow(work->arena, samples->items, samples->count, sizeof(Sample));
    Sample *sample = &samples->items[samples->count++];
    *sample = (Sample){*run, tick};
    sample->run.sitting.pose = shown->name;
    sample->run.sitting.weapon = weapon ? weapon->id : NULL;
}

// A skin has each of its weapons in turn. Anything else is unarmed in every second turn.
static const KilnNode *weapon_for(const GateWork *work, uint32_t turn) {
    const KilnCosmetic *cosmetic = gate_cosmetic(work);
    bool skin = cosmetic->slot == KILN_WEAR_WEAPON;
    const KilnNode *weapons[KILN_MAX_WEAPONS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < KILN_MAX_WEAPONS && kiln_engine_weapon(work->gate->engine, i); i++) {
        weapons[count] = kiln_engine_weapon(work->gate->engine, i);
        count += !skin || kiln_cosmetic_skins(cosmetic, weapons[count]);
    }
    if (count == 0 || (!skin && turn % 2 == 0)) {
        return NULL;
    }
    return weapons[(skin ? turn : turn / 2) % count];
}

static void note_slow(void *slow, const KilnField *field, const KilnType *type, void *value) {
    (void)field;
    *(bool *)slow |= type == &KilnTicks_type && *(const KilnTicks *)value > BRISK;
}

static bool is_slow(const KilnDocument *document) {
    bool slow = false;
    for (uint32_t i = 0; i < document->node_count; i++) {
        reach_walk(&document->nodes[i], note_slow, &slow);
    }
    return slow;
}

Samples worn_samples(GateWork *work, const GateRun *run) {
    const KilnGame *game = work->gate->game;
    const KilnCosmetic *cosmetic = gate_cosmetic(work);
    uint32_t rest = fitting_pose(game, cosmetic);
    bool thorough = !work->gate->fast && run->sitting.extreme <= EXTREME_MOST;
    Samples samples = {0};
    for (uint32_t moment = 0; moment < (thorough ? FULL_MOMENTS : 1); moment++) {
        for (uint32_t pose = 0; pose < game->pose_count; pose++) {
            add_sample(work, &samples, run, pose, weapon_for(work, pose + moment),
                       FIRST_MOMENT + MOMENT_GAP * (KilnTicks)(pose % 2 + 2 * moment));
        }
    }
    for (uint32_t i = 0; kiln_engine_weapon(work->gate->engine, i); i++) {
        if (thorough || cosmetic->slot == KILN_WEAR_WEAPON || (i == 0 && samples.count == 1)) {
            add_sample(work, &samples, run, rest, kiln_engine_weapon(work->gate->engine, i),
                       FIRST_MOMENT);
        }
    }
    GateRun idle = *run;
    idle.sitting.provoked = false;
    KilnTicks late = !thorough ? 0 : is_slow(work->document) ? SLOW_MOMENTS : LATE_MOMENTS;
    for (KilnTicks i = 1; i <= late; i++) {
        add_sample(work, &samples, &idle, rest, weapon_for(work, 2 * (uint32_t)i),
                   i * LATE_SPAN / late);
    }
    return samples;
}

bool worn_goes_on(const GateWork *work, const GateRun *run, const KilnMatch *match,
                  KilnTicks tick) {
    if (!run->film) {
        return tick < (work->gate->fast ? FAST_FIGHT : FULL_FIGHT);
    }
    KilnObservation seen = {0};
    work->gate->game->observe(match, &seen);
    return seen.screening &&
           tick < kiln_screening_instant(seen.screening)->film->length + KILN_TICK_RATE / 2;
}

KilnDrawList worn_list(KilnArena *arena) {
    KilnDrawList list;
    kiln_draw_list_init(&list, arena, WORN_COMMANDS);
    list.origins = KILN_NEW(arena, KilnOrigin, list.capacity);
    return list;
}

const KilnNode *worn_origin(const GateWork *work, const KilnDrawList *list, uint32_t index) {
    return list->origins[index].worn ? &work->document->nodes[list->origins[index].block - 1]
                                     : NULL;
}

static void watch_sittings(GateWork *work, const GateRun *run, KilnMatch *match, KilnDrawList *list,
                           WornSee *see, void *context) {
    const KilnGame *game = work->gate->game;
    Samples samples = worn_samples(work, run);
    extremes_hold(game, match, 0, run->sitting.extreme);
    for (const Sample *sample = samples.items; sample < samples.items + samples.count; sample++) {
        KilnModelDesc model = fitting_model(game, &sample->run.sitting, sample->tick);
        kiln_draw_list_clear(list);
        game->model(match, &model, list);
        fitting_draw_plate(game, match, 0, list);
        for (int kind = KILN_FLOURISH_ROUND; kind <= KILN_FLOURISH_ICON; kind++) {
            fitting_draw_flourish(game, match, 0, (KilnFlourishKind)kind, list);
        }
        see(context, sample, match, list);
    }
}

void worn_watch(GateWork *work, const GateRun *run, WornSee *see, void *context) {
    const KilnGame *game = work->gate->game;
    KilnMatch *match = gate_match(work, run);
    if (!match) {
        return;
    }
    KilnArena scratch = tool_arena();
    KilnDrawList list = worn_list(&scratch);
    if (run->sitting.pose) {
        watch_sittings(work, run, match, &list, see, context);
    }
    for (KilnTicks tick = 0; !run->sitting.pose && worn_goes_on(work, run, match, tick); tick++) {
        if (tick % FRAME_INTERVAL == 0) {
            kiln_draw_list_clear(&list);
            game->draw(match, (KilnShot){{1280, 720}, .hud = true}, &list);
            see(context, &(Sample){*run, tick}, match, &list);
        }
        play_tick(game, match, run->film ? 0 : run->match.players);
    }
    kiln_arena_release(&scratch);
    game->match_end(match);
}
