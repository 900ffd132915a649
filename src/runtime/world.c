// Owns a scene's state, and takes it through a tick: signals, gates, steps, actions and poses.
#include "runtime/world.h"

#include "document/signals.h"
#include "document/value.h"

#include <string.h>

KilnStatus kiln_world_create(const KilnScene *scene, const KilnWorldDesc *desc, KilnWorld **world,
                             KilnError *error) {
    const KilnSceneData *data = kiln_scene_data(scene);
    *world = NULL;
    if (desc->rules.pace > KILN_PACE_CHAOS) {
        return kiln_fail(error, KILN_MISUSE, "the pace is out of range");
    }
    KilnArena arena = {.allocator = data->arena.allocator};
    KilnWorld *made = KILN_NEW(&arena, KilnWorld, 1);
    if (made) {
        made->state = KILN_NEW(&arena, uint8_t, data->state_size);
        made->signals = KILN_NEW(&arena, int16_t, scene->document->signal_count);
        made->anchors = KILN_NEW(&arena, KilnMotion, data->posers.count);
        made->movers = KILN_NEW(&arena, KilnMotion, scene->mover_count);
        made->zones = KILN_NEW(&arena, KilnZone, scene->zone_count);
        made->fired = KILN_NEW(&arena, const KilnAction *, scene->document->link_count);
    }
    if (!made || arena.exhausted) {
        kiln_arena_release(&arena);
        return kiln_fail(error, KILN_OUT_OF_MEMORY, "no memory for the world");
    }
    for (uint32_t i = 0; i < scene->zone_count; i++) {
        made->zones[i] = scene->zones[i];
    }
    made->step = (KilnStep){scene,     made,       .rules = desc->rules, .signals = made->signals,
                            .rate = 1, .passed = 1};
    made->arena = arena;
    made->data = data;
    made->shown = desc->shown;
    kiln_world_restart(made, desc->seed);
    *world = made;
    return KILN_OK;
}

const KilnScene *kiln_world_scene(const KilnWorld *world) {
    return world->step.scene;
}

void kiln_world_destroy(KilnWorld *world) {
    if (world) {
        kiln_arena_release(&world->arena);
    }
}

static void begin_tick(KilnWorld *world, const KilnTickDesc *tick) {
    KilnStep *step = &world->step;
    step->tick = kiln_world_tick(world);
    step->bodies = tick->bodies;
    step->body_count = tick->body_count;
    step->hits = tick->hits;
    step->hit_count = tick->hit_count;
    world->effect_count = 0;
    world->fired_count = 0;
    world->signals[KILN_SLOT_TIME] = (int16_t)kiln_min(step->tick, KILN_SIGNAL_MAX);
    for (uint32_t i = 0; i < world->data->game_signal_count; i++) {
        world->signals[KILN_FIRST_GAME_SLOT + i] = (int16_t)(tick->signals ? tick->signals[i] : 0);
    }
}

// An event is cleared as it is read, unless the state is only being looked at.
static void latch(KilnWorld *world, KilnLatches latches, bool consume) {
    for (const KilnLatch *row = latches.items; latches.count > 0; row++, latches.count--) {
        void *value = world->state + row->offset;
        if (row->number) {
            world->signals[row->slot] =
                (int16_t)kiln_clamp(*(int32_t *)value, -KILN_SIGNAL_MAX, KILN_SIGNAL_MAX);
        } else {
            world->signals[row->slot] = *(bool *)value;
            *(bool *)value &= !(row->event && consume);
        }
    }
}

static void run_node(KilnWorld *world, const KilnNode *node,
                     void (*run)(KilnStep *, const void *, void *)) {
    if (world->shown || !node->look) {
        world->step.node = node;
        world->ordinal = 0;
        run(&world->step, node->params, kiln_world_node_state(world, node));
    }
}

static void run_gates(int16_t *signals, const KilnGate *gates, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++) {
        KilnGate gate = gates[i];
        unsigned inputs = (unsigned)kiln_test_passes(gate.test_a, signals[gate.a]) +
                          2U * kiln_test_passes(gate.test_b, signals[gate.b]);
        signals[gate.out] = (int16_t)(gate.table >> inputs & 1);
    }
}

static void run_logic(KilnWorld *world, bool stepping) {
    const KilnSceneData *data = world->data;
    latch(world, data->latches, stepping);
    uint32_t first_gate = 0;
    for (const KilnWave *wave = data->waves;; wave++) {
        run_gates(world->signals, data->gates, first_gate, first_gate + wave->gate_count);
        first_gate += wave->gate_count;
        if (!wave->node) {
            return;
        }
        if (stepping) {
            run_node(world, wave->node, wave->node->block->step);
        }
        latch(world, wave->latches, stepping);
    }
}

static void apply_action(KilnWorld *world, const KilnAction *action) {
    void *state = kiln_world_node_state(world, action->node);
    if (action->verb->apply) {
        action->verb->apply(action->node->params, state, action->argument);
    } else {
        bool *flag = KILN_OFFSET(state, action->verb->flag);
        *flag = action->verb->flips ? !*flag : action->verb->to;
    }
    *kiln_world_told(world, action->node) = world->step.tick;
}

// Where two blocks act on one body the later wins, so their ids settle it and not their order.
static void sort_effects(KilnWorld *world) {
    const KilnSeat *seats = world->data->seats;
    for (uint32_t i = 1; i < world->effect_count; i++) {
        KilnEffect effect = world->effects[i];
        uint32_t to = i;
        for (;
             to > 0 && seats[world->effects[to - 1].source].id_hash > seats[effect.source].id_hash;
             to--) {
            world->effects[to] = world->effects[to - 1];
        }
        world->effects[to] = effect;
    }
}

KilnEffects kiln_world_step(KilnWorld *world, const KilnTickDesc *tick) {
    const KilnSceneData *data = world->data;
    KilnClock *clock = kiln_world_clock(world);
    clock->tick += clock->tick < INT32_MAX;
    begin_tick(world, tick ? tick : &(KilnTickDesc){0});
    run_logic(world, true);
    for (uint32_t i = 0; i < data->steppers.count; i++) {
        run_node(world, data->steppers.items[i], data->steppers.items[i]->block->step);
    }
    for (uint32_t i = 0; i < world->fired_count; i++) {
        apply_action(world, world->fired[i]);
    }
    kiln_world_pose(world, true);
    sort_effects(world);
    return (KilnEffects){world->effects, world->effect_count};
}

void kiln_world_set_rules(KilnWorld *world, KilnRules rules) {
    world->step.rules = rules;
    world->signals[KILN_SLOT_PACE] = (int16_t)rules.pace;
    world->signals[KILN_SLOT_HAZARDS] = (int16_t)!rules.no_hazards;
}

void kiln_world_restart_look(KilnWorld *world) {
    const KilnSceneData *data = world->data;
    const KilnDocument *document = data->scene.document;
    memset(world->state + data->sim_size, 0, data->state_size - data->sim_size);
    begin_tick(world, &(KilnTickDesc){0});
    for (const KilnNode *node = document->nodes; node < document->nodes + document->node_count;
         node++) {
        if (node->look && node->block->start) {
            run_node(world, node, node->block->start);
        }
    }
}

void kiln_world_restart(KilnWorld *world, uint64_t seed) {
    const KilnDocument *document = world->data->scene.document;
    memset(world->state, 0, world->data->state_size);
    kiln_world_clock(world)->seed =
        kiln_hash_text(kiln_hash_number(KILN_HASH_START, seed), document->header.id);

    memset(world->signals, 0, document->signal_count * sizeof *world->signals);
    kiln_world_set_rules(world, world->step.rules);
    world->signals[KILN_SLOT_GORE] = (int16_t)document->variant.gore;
    world->signals[KILN_SLOT_TIER] = (int16_t)document->variant.tier;
    world->signals[KILN_SLOT_PLATFORM] = (int16_t)document->variant.platform;
    begin_tick(world, &(KilnTickDesc){0});

    // A block may measure from another as it starts, and must not find it where the last round left
    // it.
    memset(world->anchors, 0, world->data->posers.count * sizeof *world->anchors);
    memset(world->movers, 0, world->data->scene.mover_count * sizeof *world->movers);
    for (const KilnNode *node = document->nodes; node < document->nodes + document->node_count;
         node++) {
        if (node->block->start) {
            run_node(world, node, node->block->start);
        }
    }
    kiln_world_settle(world);
}

void kiln_world_settle(KilnWorld *world) {
    world->signals[KILN_SLOT_TIME] = (int16_t)kiln_min(kiln_world_tick(world), KILN_SIGNAL_MAX);
    run_logic(world, false);
    kiln_world_pose(world, false);
}

void kiln_step_emit(KilnStep *step, KilnEffect effect) {
    KilnWorld *world = (KilnWorld *)step;
    effect.tick = step->tick;
    effect.source = step->node->index;
    effect.ordinal = world->ordinal++;
    if (world->effect_count < KILN_MAX_EFFECTS && !step->node->look) {
        world->effects[world->effect_count++] = effect;
    }
}

// Each action is one of the document's links, so there is room for each to fire once.
void kiln_step_fire(KilnStep *step, KilnActions actions) {
    KilnWorld *world = (KilnWorld *)step;
    for (uint32_t i = 0;
         i < actions.count && world->fired_count < step->scene->document->link_count; i++) {
        world->fired[world->fired_count++] = &actions.items[i];
    }
}

uint32_t kiln_step_next_body(const KilnStep *step, KilnBox box, uint32_t from) {
    while (from < step->body_count && !kiln_box_overlaps(box, kiln_body_box(&step->bodies[from]))) {
        from++;
    }
    return from;
}

int32_t kiln_step_ground(const KilnStep *step, const KilnBody *body) {
    const KilnSeat *seat = kiln_seat(step->scene, step->node);
    uint32_t index = body->ground - 1 - seat->first_collider;
    return index < seat->collider_count ? (int32_t)index : -1;
}

uint32_t kiln_step_first_marker(const KilnStep *step) {
    return kiln_seat(step->scene, step->node)->first_marker;
}

const KilnZone *kiln_step_zone(const KilnStep *step, uint32_t index) {
    return &step->world->zones[kiln_seat(step->scene, step->node)->first_zone + index];
}

uint64_t kiln_world_seed(const KilnWorld *world, const KilnNode *node) {
    return kiln_hash_number(kiln_world_clock(world)->seed,
                            node ? world->data->seats[node->index].id_hash : 0);
}

uint64_t kiln_world_seed_named(const KilnWorld *world, const char *name) {
    return kiln_hash_number(kiln_world_clock(world)->seed, kiln_hash_text(KILN_HASH_START, name));
}

KilnTicks kiln_world_tick(const KilnWorld *world) {
    return kiln_world_clock(world)->tick;
}

KilnRules kiln_world_rules(const KilnWorld *world) {
    return world->step.rules;
}

const int16_t *kiln_world_signals(const KilnWorld *world) {
    return world->signals;
}
