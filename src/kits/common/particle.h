// The kinds of particle: how each moves, and how it looks.
#ifndef KILN_KITS_COMMON_PARTICLE_H
#define KILN_KITS_COMMON_PARTICLE_H

#include "kiln/block.h"

#define PRESETS(V) \
    V(PRESET_DUST, "dust", "Low puffs that billow out and settle.") \
    V(PRESET_SPARKS, "sparks", "Hot streaks that fly and fall.") \
    V(PRESET_DEBRIS, "debris", "Tumbling lumps of rock.") \
    V(PRESET_COINS, "coins", "A fountain of spinning coins.") \
    V(PRESET_LEAVES, "leaves", "Leaves that rock as they sink.") \
    V(PRESET_CONFETTI, "confetti", "Paper of many colours, shot up to flutter down.") \
    V(PRESET_SNOW, "snow", "Soft snow that drifts down.") \
    V(PRESET_SHARDS, "shards", "Glinting splinters of glass or ice.") \
    V(PRESET_FLAKES, "flakes", "Scraps of ash or paint that drift.") \
    V(PRESET_SMOKE, "smoke", "Dark billows that rise and swell.") \
    V(PRESET_FIRE, "fire", "Tongues of flame.") \
    V(PRESET_GLOW, "glow", "Wandering motes of light.") \
    V(PRESET_STEAM, "steam", "A pale jet that thins out.") \
    V(PRESET_INK, "ink", "Heavy drops.")
KILN_ENUM(Preset, PRESETS);

enum { SHAPES_PER_PARTICLE = 3 }; // At most.

// A particle as it is now.
typedef struct Mote {
    KilnPoint at, velocity;
    float radius;
    float age;    // The share of its life that has gone.
    float flight; // The seconds that it has spent off the ground.
    bool resting;
    KilnColor color;
    KilnRandom random; // The same in every frame of its life.
} Mote;

typedef struct Habit {
    float speed, radius; // As it leaves, at most.
    float spread;        // Turns.
    float gravity;       // Negative for what rises.
    float drag;          // The share of its velocity that it loses a second.
    float sway;          // How fast the air rocks it from side to side, in metres a second.
    uint32_t color;      // Zero for one of many.
    void (*draw)(KilnDrawList *list, Mote mote);
} Habit;

const Habit *kiln_preset_habit(Preset preset);

// The preset's own colour for one particle.
KilnColor kiln_preset_color(Preset preset, uint32_t serial);

#endif
