// Steps a scene's blocks, and owns their state.
#include "runtime/scene.h"

#include <string.h>

struct KilnWorld {
    KilnStep step; // First, as kiln_step_emit is given only this.
    KilnArena arena;
    const KilnSceneData *data;
    uint8_t *state; // The tick, then each block's state.
    KilnMotion *motions;

    uint32_t source, ordinal; // Of the next effect.
    KilnEffect effects[KILN_MAX_EFFECTS];
    uint32_t effect_count;
};

static void *state_of(const KilnWorld *world, const KilnNode *node) {
    return node->block->state ? world->state + world->data->seats[node->index].state_offset : NULL;
}

const void *kiln_world_node_state(const KilnWorld *world, const KilnNode *node) {
    return state_of(world, node);
}

KilnTicks kiln_world_tick(const KilnWorld *world) {
    KilnTicks tick;
    memcpy(&tick, world->state, sizeof tick);
    return tick;
}

// After a jump in time nothing has moved: it is simply elsewhere.
static void pose_actors(KilnWorld *world, bool stepped) {
    KilnTicks tick = kiln_world_tick(world);
    for (uint32_t i = 0; i < world->data->actor_count; i++) {
        const KilnNode *node = world->data->actors[i];
        if (node->block->pose) {
            KilnMotion *motion = &world->motions[i];
            KilnVec2 offset = node->block->pose(node->params, state_of(world, node), tick);
            motion->delta = kiln_vec2_sub(offset, stepped ? motion->offset : offset);
            motion->offset = offset;
        }
    }
}

KilnStatus kiln_world_create(const KilnScene *scene, uint64_t seed, KilnWorld **world,
                             KilnError *error) {
    const KilnSceneData *data = kiln_scene_data(scene);
    KilnArena arena = {.allocator = data->arena.allocator};
    KilnWorld *made = KILN_NEW(&arena, KilnWorld, 1);
    uint8_t *state = KILN_NEW(&arena, uint8_t, data->state_size);
    KilnMotion *motions = KILN_NEW(&arena, KilnMotion, data->actor_count);
    *world = NULL;
    if (arena.exhausted) {
        kiln_arena_release(&arena);
        return kiln_fail(error, KILN_OUT_OF_MEMORY, "no memory for the world");
    }
    *made = (KilnWorld){.arena = arena, .data = data, .state = state, .motions = motions};
    kiln_world_restart(made, seed);
    *world = made;
    return KILN_OK;
}

void kiln_world_destroy(KilnWorld *world) {
    if (world) {
        kiln_arena_release(&world->arena);
    }
}

void kiln_world_restart(KilnWorld *world, uint64_t seed) {
    const KilnSceneData *data = world->data;
    memset(world->state, 0, data->state_size);
    seed = kiln_hash_text(kiln_hash_number(KILN_HASH_START, seed), data->scene.document->header.id);
    for (uint32_t i = 0; i < data->actor_count; i++) {
        const KilnNode *node = data->actors[i];
        if (node->block->start) {
            node->block->start(node->params, state_of(world, node), kiln_hash_text(seed, node->id));
        }
    }
    pose_actors(world, false);
}

void kiln_step_emit(KilnStep *step, KilnEffect effect) {
    KilnWorld *world = (KilnWorld *)step;
    effect.tick = step->tick;
    effect.source = world->source;
    effect.ordinal = world->ordinal++;
    if (world->effect_count < KILN_MAX_EFFECTS) {
        world->effects[world->effect_count++] = effect;
    }
}

KilnEffects kiln_world_step(KilnWorld *world, const KilnBody *bodies, uint32_t body_count) {
    const KilnSceneData *data = world->data;
    KilnTicks tick = kiln_saturate((int64_t)kiln_world_tick(world) + 1);
    memcpy(world->state, &tick, sizeof tick);
    world->step = (KilnStep){&data->scene, tick, bodies, body_count};
    world->effect_count = 0;

    for (uint32_t i = 0; i < data->actor_count; i++) {
        const KilnNode *node = data->actors[i];
        if (node->block->step) {
            world->source = node->index;
            world->ordinal = 0;
            node->block->step(&world->step, node->params, state_of(world, node));
        }
    }
    pose_actors(world, true);
    return (KilnEffects){world->effects, world->effect_count};
}

KilnMotion kiln_world_motion(const KilnWorld *world, const KilnNode *node) {
    return node->block->pose ? world->motions[world->data->seats[node->index].actor]
                             : (KilnMotion){0};
}

KilnBytes kiln_world_state(const KilnWorld *world) {
    return (KilnBytes){world->state, world->data->state_size};
}

void kiln_world_restore(KilnWorld *world, const void *state) {
    memcpy(world->state, state, world->data->state_size);
    pose_actors(world, false);
}

uint64_t kiln_world_hash(const KilnWorld *world) {
    uint64_t hash = kiln_hash_number(KILN_HASH_START, (uint64_t)kiln_world_tick(world));
    for (uint32_t i = 0; i < world->data->actor_count; i++) {
        const KilnNode *node = world->data->actors[i];
        if (node->block->state) {
            hash = kiln_hash_state(hash, node->block->state, state_of(world, node));
        }
    }
    return hash;
}
