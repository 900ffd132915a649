// Marbles as Kiln's tools see it. Its physics is in floats, so it offers no saving or comparing of
// matches, and the gate reports the stages that need those as skipped.
#include "marbles.h"

extern const KilnBytes marbles_content; // The build makes it from profile.json.

static KilnEngineDesc describe(void) {
    static const KilnBlock *const blocks[] = {&marbles_bell};
    static const KilnKit kit = {"marbles", 1, blocks, KILN_COUNT(blocks)};
    static const KilnKit *const kits[] = {&kit};
    return (KilnEngineDesc){
        .kits = kits, .kit_count = KILN_COUNT(kits), .content = marbles_content};
}

// Stages.

static void stage_close(KilnStage *stage) {
    kiln_scene_destroy(stage->scene);
    while (stage->pack_count > 0) {
        kiln_pack_destroy((KilnPack *)stage->packs[--stage->pack_count].pack);
    }
    kiln_engine_destroy(stage->engine);
    kiln_arena_release(&stage->arena);
}

static KilnStatus load(KilnStage *stage, const KilnStageDesc *desc, KilnError *error) {
    KilnEngineDesc engine = describe();
    KilnStatus status = kiln_engine_create(&engine, &stage->engine, error);
    KilnPack *pack = NULL;
    for (uint32_t i = 0; status == KILN_OK && i <= desc->library_count; i++) {
        KilnPackFile file =
            i < desc->library_count ? desc->libraries[i] : (KilnPackFile){desc->pack};
        KilnPackDesc next = {file.bytes, desc->variant, stage->packs, i};
        status = kiln_pack_load_with(stage->engine, &next, &pack, error);
        stage->packs[stage->pack_count++] = (KilnLibrary){file.hash, pack};
    }
    if (status != KILN_OK) {
        return status;
    }
    const KilnDocument *map = kiln_pack_find(pack, desc->id);
    return map ? kiln_scene_create(stage->engine, map, &stage->scene, error)
               : kiln_fail(error, KILN_NOT_FOUND, "the pack has no map called %s", desc->id);
}

static KilnStatus stage_open(const KilnStageDesc *desc, KilnStage **stage, KilnError *error) {
    KilnArena arena = {0};
    KilnStage *made = KILN_NEW(&arena, KilnStage, 1);
    KilnLibrary *packs = KILN_NEW(&arena, KilnLibrary, desc->library_count + 1);
    if (!made || !packs) {
        kiln_arena_release(&arena);
        return kiln_fail(error, KILN_OUT_OF_MEMORY, "no memory for the stage");
    }
    *made = (KilnStage){.arena = arena, .packs = packs};
    KilnStatus status = load(made, desc, error);
    if (status != KILN_OK) {
        stage_close(made);
        return status;
    }
    made->figures = kiln_document_single(kiln_engine_profile(made->engine), &kiln_profile_player);
    for (uint32_t i = 0; i < made->scene->marker_count && made->spawn_count < KILN_MAX_PLAYERS;
         i++) {
        if (made->scene->markers[i].kind == KILN_MARKER_PLAYER) {
            made->spawns[made->spawn_count++] = made->scene->markers[i].at;
        }
    }
    *stage = made;
    return KILN_OK;
}

// Matches.

static void match_end(KilnMatch *match) {
    physics_close(match);
    kiln_scenery_destroy(match->scenery);
    kiln_world_destroy(match->world);
    kiln_arena_release(&match->arena);
}

static KilnStatus match_start(const KilnStage *stage, const KilnMatchDesc *desc, KilnMatch **match,
                              KilnError *error) {
    KilnArena arena = {0};
    KilnMatch *made = KILN_NEW(&arena, KilnMatch, 1);
    cpBody **movers = KILN_NEW(&arena, cpBody *, stage->scene->mover_count);
    if (!made || !movers) {
        kiln_arena_release(&arena);
        return kiln_fail(error, KILN_OUT_OF_MEMORY, "no memory for the match");
    }
    *made = (KilnMatch){.arena = arena, .stage = stage, .desc = *desc, .movers = movers};
    KilnWorldDesc world = {desc->seed, desc->rules, desc->drawn};
    KilnStatus status = kiln_world_create(stage->scene, &world, &made->world, error);
    if (status == KILN_OK && desc->drawn) {
        status = kiln_scenery_create(stage->scene, 0, &made->scenery, error);
    }
    if (status != KILN_OK) {
        match_end(made);
        return status;
    }
    round_start(made, desc->first_round);
    *match = made;
    return KILN_OK;
}

static KilnRoundReport report(const KilnMatch *match) {
    return match->report;
}

static void observe(const KilnMatch *match, KilnObservation *seen) {
    *seen = (KilnObservation){.zones = kiln_world_zones(match->world),
                              .movers = kiln_world_movers(match->world),
                              .signals = kiln_world_signals(match->world),
                              .effects = match->effects};
    for (uint32_t player = 0; player < match->desc.players; player++) {
        if (!match->marbles[player].out) {
            seen->players[seen->player_count++] = physics_describe(match, player);
        }
    }
}

// It tells matches apart on one machine. Another may round the physics differently.
static uint64_t hash(const KilnMatch *match) {
    uint64_t sum = kiln_world_hash(match->world);
    for (uint32_t player = 0; player < match->desc.players; player++) {
        KilnVec2 at = fixed(cpBodyGetPosition(match->marbles[player].body));
        sum = kiln_hash_state(sum, &KilnVec2_type, &at);
    }
    return sum;
}

static const char *const modes[] = {"last-marble"};
static const char *const causes[] = {[CAUSE_FALL] = "fall", [CAUSE_HAZARD] = "hazard"};
static const KilnControl controls[] = {
    {"left", {.axes = {-INT16_MAX}}}, {"right", {.axes = {INT16_MAX}}}, {"hop", {.buttons = HOP}}};

const KilnGame marbles_game = {
    .name = "Marbles",
    .build = "1",
    .describe = describe,
    .modes = modes,
    .mode_count = KILN_COUNT(modes),
    .causes = causes,
    .cause_count = KILN_COUNT(causes),
    .controls = controls,
    .control_count = KILN_COUNT(controls),
    .stage_open = stage_open,
    .stage_close = stage_close,
    .match_start = match_start,
    .match_end = match_end,
    .step = round_step,
    .bot = round_bot,
    .report = report,
    .observe = observe,
    .hash = hash,
    .draw = draw_match,
};
