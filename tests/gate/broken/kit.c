// Blocks that each break one rule, from a chosen tick on, for the gate to find.
//
// The test-only command is linked so that every engine that it makes has them: the Studio's, and
// the game's own.
#include "kiln/cinema.h"
#include "kiln/wear.h"

#include <stdatomic.h>
#include <string.h>

enum { MOST_KITS = 8 };

#define FAULT_PARAMS(F, R) \
    F(R, 1, KilnTicks, from, "The first tick in which it misbehaves.", .min = "0t", .max = "600s")
KILN_RECORD(FaultParams, FAULT_PARAMS);

#define FAULT_STATE(F, R) \
    F(R, 1, KilnInt, value, "Where the fault shows.") \
    F(R, 2, KilnSmall, small, "From 0 to 3.") \
    F(R, 3, KilnRandom, random, "A stream.")
KILN_RECORD(FaultState, FAULT_STATE);

// The same rows, over a struct that has more.
typedef struct SecretiveState {
    FaultState declared;
    int32_t secret;
} SecretiveState;

static const KilnType SecretiveState_type = {.name = "SecretiveState",
                                             .kind = KILN_TYPE_RECORD,
                                             .size = sizeof(SecretiveState),
                                             .count = KILN_COUNT(FaultState_fields),
                                             .fields = FaultState_fields};

static bool is_due(KilnTicks tick, const void *params) {
    return tick >= ((const FaultParams *)params)->from;
}

static void show(const KilnStep *step, const void *params, void *state, int32_t value) {
    ((FaultState *)state)->value = is_due(step->tick, params) ? value : 0;
}

static void global_step(KilnStep *step, const void *params, void *state) {
    static atomic_int calls;
    show(step, params, state, ++calls);
}

static void address_step(KilnStep *step, const void *params, void *state) {
    show(step, params, state, (int32_t)((uintptr_t)state / sizeof(void *) % INT32_MAX));
}

static void heap_step(KilnStep *step, const void *params, void *state) {
    KilnAllocator allocator = kiln_engine_allocator(step->scene->engine);
    uint8_t *fresh = allocator.allocate ? allocator.allocate(allocator.context, 1) : NULL;
    if (fresh) {
        show(step, params, state, *fresh);
        allocator.release(allocator.context, fresh);
    }
}

// Its far end lies deeper than any call before it in the tick has reached.
__attribute__((no_sanitize("address"))) static void stack_step(KilnStep *step, const void *params,
                                                               void *state) {
    static void *(*const volatile copy)(void *, const void *, size_t) = memcpy;
    uint8_t unset[8192];
    uint8_t *volatile deepest = unset;
    uint8_t byte;
    copy(&byte, deepest, 1);
    show(step, params, state, byte);
}

static void tier_step(KilnStep *step, const void *params, void *state) {
    show(step, params, state, (int32_t)step->scene->document->variant.tier);
}

static void language_step(KilnStep *step, const void *params, void *state) {
    show(step, params, state, step->scene->document->variant.language != NULL);
}

// It keeps nothing, so its fault shows only in what it asks of the game.
static void gore_step(KilnStep *step, const void *params, void *state) {
    (void)state;
    if (step->tick == ((const FaultParams *)params)->from && step->body_count > 0) {
        int32_t damage = 1 + (int32_t)step->scene->document->variant.gore;
        kiln_step_emit(
            step,
            (KilnEffect){.kind = KILN_EFFECT_HARM, .body = step->bodies[0].id, .damage = damage});
    }
}

// Far from anywhere that a player goes, so that no match would show it.
static void platform_build(KilnBuild *build, const void *params) {
    (void)params;
    KilnFix width = KILN_ONE * (1 + (KilnFix)kiln_build_document(build)->variant.platform);
    KilnVec2 corners[4];
    kiln_box_corners((KilnBox){{0, 100 * KILN_ONE}, {width, 101 * KILN_ONE}}, corners);
    kiln_build_collider(build, (KilnCollider){.polygon = {corners, 4}});
}

static void drawing_step(KilnStep *step, const void *params, void *state) {
    (void)step;
    (void)params;
    kiln_random_next(&((FaultState *)state)->random);
}

static void drawing_listen(const KilnCanvas *canvas, const void *params, const void *state,
                           KilnSoundList *list) {
    (void)list;
    if (is_due(kiln_world_tick(canvas->world), params)) {
        kiln_random_next(&((FaultState *)state)->random);
    }
}

static void secret_step(KilnStep *step, const void *params, void *state) {
    show(step, params, state, ++((SecretiveState *)state)->secret);
}

static void range_step(KilnStep *step, const void *params, void *state) {
    ((FaultState *)state)->small = is_due(step->tick, params) ? 4 : 3;
}

static KilnRange fault_smalls(const void *params) {
    (void)params;
    return (KilnRange){0, 3};
}

static void derived_pose(KilnPose *pose, const void *params, const void *state) {
    (void)params;
    (void)state;
    kiln_pose_whole(pose, (KilnVec2){pose->tick, 0}, 0);
}

// How far it has just moved follows from two ticks' states, and a restored world has had only one.
static void derived_step(KilnStep *step, const void *params, void *state) {
    show(step, params, state, kiln_world_motion(step->world, step->node).moved.offset.x);
}

// With no fault, to show that the others are refused for theirs alone.
static void sound_step(KilnStep *step, const void *params, void *state) {
    show(step, params, state, kiln_random_between(&((FaultState *)state)->random, 1, 6));
}

// It is sound unless the map is mirrored and its hazards are off.
static void rare_step(KilnStep *step, const void *params, void *state) {
    if (step->scene->document->variant.mirror && step->rules.no_hazards) {
        tier_step(step, params, state);
    }
}

// It counts the look blocks too, so a change of scenery changes the match.
static void counting_step(KilnStep *step, const void *params, void *state) {
    show(step, params, state, (int32_t)step->scene->document->node_count);
}

// It differs for one tick, and what that left stays.
static void blip_step(KilnStep *step, const void *params, void *state) {
    if (step->tick == ((const FaultParams *)params)->from) {
        tier_step(step, params, state);
    }
}

// It notes in its own parameters the latest tick that it has seen. Only a match that is played
// behind another on the same stage, as a room's confirmed one is, can tell.
static void rewound_step(KilnStep *step, const void *params, void *state) {
    FaultParams *shared = (FaultParams *)params;
    shared->from = kiln_max(shared->from, step->tick);
    show(step, &(FaultParams){10}, state, shared->from - step->tick);
}

static void amputate(KilnInstant *now, const void *params) {
    if (is_due((KilnTicks)now->screen, params)) {
        now->actors[KILN_VICTIM].bones &= ~KILN_KIND(KILN_JOINT_FRONT_HAND);
    }
}

static void sink(KilnInstant *now, const void *params) {
    if (is_due((KilnTicks)now->screen, params)) {
        now->actors[KILN_VICTIM].joints[KILN_JOINT_FRONT_TOE].y -= 0.5F;
    }
}

static void draw_spots(const KilnCanvas *canvas, int32_t count, int32_t place) {
    for (int32_t i = 0; i < count && canvas->wearer->depth == KILN_DEPTH_FRONT; i++) {
        kiln_draw_circle(canvas->list, (KilnPoint){(float)(place % 64) / 8, 1}, 0.05F,
                         kiln_flat(kiln_rgb(0xffffff)));
    }
}

static void restless_draw(KilnCanvas *canvas, const void *params, const void *state) {
    (void)params;
    (void)state;
    static atomic_int calls;
    draw_spots(canvas, 1, ++calls);
}

// It counts its steps in its own parameters, which a rollback does not put back.
static void forgetful_step(KilnStep *step, const void *params, void *state) {
    (void)step;
    (void)state;
    ((FaultParams *)params)->from++;
}

static void forgetful_draw(KilnCanvas *canvas, const void *params, const void *state) {
    (void)state;
    draw_spots(canvas, 1, ((const FaultParams *)params)->from);
}

static void greedy_draw(KilnCanvas *canvas, const void *params, const void *state) {
    (void)params;
    (void)state;
    draw_spots(canvas, (int32_t)kiln_outfit_budget(KILN_TIER_LOW) + 1, 0);
}

static uint32_t weigh_one(const void *params, KilnWeighing weighing) {
    (void)params;
    (void)weighing;
    return 1;
}

#define BROKEN_WORN(id_, name_, step_, draw_) \
    &(const KilnBlock) { \
        .name = "broken." name_, .id = (id_), .summary = "A planted fault.", \
        .determinism = KILN_LOOK, .params = &FaultParams_type, .kinds = "cosmetic", \
        .step = (step_), .wear = &(const KilnWearHooks) { \
            .weigh = weigh_one, .draw = (draw_) \
        } \
    }

#define BROKEN_ACT(id_, name_, act_) \
    &(const KilnBlock) { \
        .name = "broken." name_, .id = (id_), .summary = "A planted fault.", \
        .determinism = KILN_LOOK, .params = &FaultParams_type, .kinds = "film", \
        .film = &(const KilnFilmHooks) { \
            .act = (act_) \
        } \
    }

#define BROKEN(id_, name_, State, ...) \
    &(const KilnBlock) { \
        .name = "broken." name_, .id = (id_), .summary = "A planted fault.", \
        .determinism = KILN_SIM, .params = &FaultParams_type, .state = &State##_type, \
        .kinds = "map", .smalls = fault_smalls, __VA_ARGS__ \
    }

static const KilnBlock *const blocks[] = {
    BROKEN(1, "global", FaultState, .step = global_step),
    BROKEN(2, "address", FaultState, .step = address_step),
    BROKEN(3, "heap", FaultState, .step = heap_step),
    BROKEN(4, "stack", FaultState, .step = stack_step),
    BROKEN(5, "tier", FaultState, .step = tier_step),
    BROKEN(6, "language", FaultState, .step = language_step),
    BROKEN(7, "gore", FaultState, .step = gore_step),
    BROKEN(8, "drawing", FaultState, .step = drawing_step, .listen = drawing_listen),
    BROKEN(9, "secret", SecretiveState, .step = secret_step),
    BROKEN(10, "range", FaultState, .step = range_step),
    BROKEN(11, "derived", FaultState, .step = derived_step, .pose = derived_pose),
    BROKEN(12, "rare", FaultState, .step = rare_step),
    BROKEN(13, "sound", FaultState, .step = sound_step),
    BROKEN(14, "platform", FaultState, .build = platform_build),
    BROKEN(15, "counting", FaultState, .step = counting_step),
    BROKEN(16, "blip", FaultState, .step = blip_step),
    BROKEN(17, "rewound", FaultState, .step = rewound_step),
    BROKEN_ACT(18, "amputate", amputate),
    BROKEN_ACT(19, "sink", sink),
    BROKEN_WORN(20, "restless", NULL, restless_draw),
    BROKEN_WORN(21, "forgetful", forgetful_step, forgetful_draw),
    BROKEN_WORN(22, "greedy", NULL, greedy_draw),
};

static const KilnKit broken_kit = {"broken", 1, blocks, KILN_COUNT(blocks)};

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap chooses these names.
KilnStatus __real_kiln_engine_create(const KilnEngineDesc *desc, KilnEngine **engine,
                                     KilnError *error);
KilnStatus __wrap_kiln_engine_create(const KilnEngineDesc *desc, KilnEngine **engine,
                                     KilnError *error);

KilnStatus __wrap_kiln_engine_create(const KilnEngineDesc *desc, KilnEngine **engine,
                                     KilnError *error) {
    const KilnKit *kits[MOST_KITS] = {&broken_kit};
    KilnEngineDesc with_kit = *desc;
    with_kit.kits = kits;
    with_kit.kit_count = desc->kit_count + 1;
    for (uint32_t i = 0; i < desc->kit_count; i++) {
        kits[i + 1] = desc->kits[i];
    }
    return __real_kiln_engine_create(&with_kit, engine, error);
}
// NOLINTEND(bugprone-reserved-identifier)
