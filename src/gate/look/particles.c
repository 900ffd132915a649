// Checks that particles go: that none hangs still, outlasts its cause, or enters the next round.
#include "gate/look/checks.h"
#include "kiln/block.h"

enum { LONGEST_STILL = 6 * KILN_TICK_RATE, LONGEST_UNCAUSED = 10 * KILN_TICK_RATE };

#define MARK_MARGIN 0.3F // Metres.

// The node whose particle a command is, or NULL. Particles are what a frame sheds first.
static const KilnNode *emitter_of(const Watch *watch, uint32_t command) {
    uint32_t block = watch->frame.list.origins[command].block;
    const KilnNode *node = block ? &watch->map->nodes[block - 1] : NULL;
    return node && node->block->shedding == KILN_SHED_FIRST ? node : NULL;
}

// False for a command that is no shape, or is out of view.
static bool locate(const Watch *watch, uint32_t command, KilnPoint *at) {
    KilnRect bounds = kiln_command_bounds(&watch->frame.list.commands[command]);
    KilnRect view = frame_world(&watch->frame);
    *at = kiln_point_lerp(bounds.min, bounds.max, 0.5F);
    return at->x > view.min.x && at->x < view.max.x && at->y > view.min.y && at->y < view.max.y;
}

static LookFault fault_at(const Watch *watch, const char *code, const KilnNode *node,
                          KilnPoint at) {
    return watch_fault(watch, code, node,
                       (KilnRect){kiln_point_offset(at, -MARK_MARGIN, -MARK_MARGIN),
                                  kiln_point_offset(at, MARK_MARGIN, MARK_MARGIN)});
}

// An emitter has cause while a flag of its own is on, and when a count of its own rises.
void note_particle_causes(Watch *watch) {
    ParticleWatch *particles = &watch->particles;
    for (uint32_t slot = 0; slot < watch->map->signal_count; slot++) {
        const KilnSignal *signal = &watch->map->signals[slot];
        int16_t value = watch->seen.signals[slot];
        bool counts = signal->type == KILN_SIGNAL_COUNT;
        if (signal->node && (counts ? value > particles->signals[slot] : value != 0)) {
            particles->caused[signal->node->index] = watch->tick;
        }
        particles->signals[slot] = value;
    }
}

static bool is_still_there(const Watch *watch, StillParticle particle) {
    for (uint32_t i = 0; i < watch->frame.list.count; i++) {
        KilnPoint at;
        if (watch->frame.list.origins[i].block == particle.block && locate(watch, i, &at) &&
            kiln_point_length(kiln_point_sub(at, particle.at)) < 0.001F) {
            return true;
        }
    }
    return false;
}

// One batch of particles is followed until all have moved or gone, and then the next.
static void check_still(Watch *watch) {
    ParticleWatch *particles = &watch->particles;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < particles->still_count; i++) {
        if (is_still_there(watch, particles->still[i])) {
            particles->still[kept++] = particles->still[i];
        }
    }
    particles->still_count = kept;
    if (kept > 0 && watch->tick - particles->still_since >= LONGEST_STILL) {
        StillParticle first = particles->still[0];
        LookFault fault =
            fault_at(watch, "frozen-particles", &watch->map->nodes[first.block - 1], first.at);
        fault.message = "a particle has not moved for 6s";
        fault.hint = "Shorten its life, so that it goes within a few seconds of coming to rest.";
        watch_add(watch, fault);
    } else if (kept > 0) {
        return;
    }
    particles->still_count = 0;
    particles->still_since = watch->tick;
    for (uint32_t i = 0;
         i < watch->frame.list.count && particles->still_count < MOST_STILL_PARTICLES; i++) {
        KilnPoint at;
        if (emitter_of(watch, i) && locate(watch, i, &at)) {
            particles->still[particles->still_count++] =
                (StillParticle){at, watch->frame.list.origins[i].block};
        }
    }
}

static bool has_signals(const KilnNode *node) {
    const KilnDocument *map = node->document;
    return node->first_slot < map->signal_count && map->signals[node->first_slot].node == node;
}

void check_particles(Watch *watch) {
    check_still(watch);
    for (uint32_t i = 0; i < watch->frame.list.count; i++) {
        const KilnNode *node = emitter_of(watch, i);
        KilnPoint at;
        if (node && watch->tick - watch->particles.caused[node->index] > LONGEST_UNCAUSED &&
            has_signals(node) && locate(watch, i, &at)) {
            LookFault fault = fault_at(watch, "leftover-particles", node, at);
            fault.message = "particles are still in view 10s after the last was emitted";
            fault.hint = "Shorten their life to 10s or less.";
            watch_add(watch, fault);
        }
    }
}

// Nothing has been emitted before a round's first step, so only the game can have kept them.
void check_new_round(Watch *watch) {
    watch->particles.still_count = 0;
    for (uint32_t i = 0; i < watch->frame.list.count && watch->round_ticks == 0; i++) {
        KilnPoint at;
        if (emitter_of(watch, i) && locate(watch, i, &at)) {
            LookFault fault = fault_at(watch, "carried-particles", emitter_of(watch, i), at);
            fault.warning = true;
            fault.message = "particles of one round are still there as the next starts";
            fault.hint = "The game should call kiln_world_restart as each round starts.";
            watch_add(watch, fault);
        }
    }
}
