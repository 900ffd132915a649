// What the checks of a watch share.
#ifndef KILN_GATE_LOOK_CHECKS_H
#define KILN_GATE_LOOK_CHECKS_H

#include "gate/look/flash.h"
#include "gate/look/lens.h"
#include "gate/look/watch.h"

enum {
    STUDY_GAP = KILN_TICK_RATE / 3, // Ticks between close looks at players and particles.
    PATCH_SIDE = 40,                // Pixels, of a close look.
    MOST_STILL_PARTICLES = 256,
};

// An unbroken run of looks in which something has been so.
typedef struct Spell {
    bool on;
    KilnTicks since;
} Spell;

// Returns how long it has lasted.
static inline KilnTicks spell_follow(Spell *spell, bool on, KilnTicks tick) {
    spell->since = on && spell->on ? spell->since : tick;
    spell->on = on;
    return tick - spell->since;
}

// How far a player's colour was from the scenery's in one look.
typedef struct Contrast {
    float distances[SIGHT_COUNT];
} Contrast;

typedef struct PlayerWatch {
    Spell buried, floating, out_of_view, hidden;
    Contrast *contrasts;
    size_t contrast_count;
    LookFault blends[SIGHT_COUNT]; // The first look in which each was too low, if it has a code.
} PlayerWatch;

typedef struct StillParticle {
    KilnPoint at;
    uint32_t block;
} StillParticle;

typedef struct ParticleWatch {
    KilnTicks *caused; // For each node: when it last had cause to emit.
    int16_t *signals;  // As they were a tick ago.
    StillParticle still[MOST_STILL_PARTICLES];
    uint32_t still_count;
    KilnTicks still_since;
} ParticleWatch;

typedef struct ActorWatch {
    Spell buried, hanging;
    KilnPoint hung_at; // Its hip, as that began.
} ActorWatch;

struct Watch {
    WatchDesc desc;
    const KilnDocument *map; // Or film.
    const KilnFilm *film;
    Gamma gamma;
    Fonts *fonts;
    Lens lens;
    Image screen, earlier_screen; // Whole frames, of the flash meter's size.
    Image patch, figure;          // Close looks.

    const KilnMatch *match;
    KilnTicks tick;
    KilnTicks round_ticks;
    KilnObservation seen;
    Frame frame, earlier; // This tick's, if it is drawn, and the last that was.

    KilnRect held; // The world that `screen` shows.
    FlashMeter flashes;
    KilnTicks next_glance, stare_until;
    KilnRandom random;
    Spell blank;
    PlayerWatch players[KILN_MAX_PLAYERS];
    ParticleWatch particles;
    ActorWatch actors[KILN_ROLE_COUNT];
    Spell unseen; // Neither actor is in any camera's picture.

    LookFault *faults;
    LookReport report;
};

bool watch_has(const Watch *watch, const char *code);

// Adds a fault, unless there is one with its code and node.
void watch_add(Watch *watch, LookFault fault);

// A fault in this tick's frame, at an area of the world.
LookFault watch_fault(const Watch *watch, const char *code, const KilnNode *node, KilnRect area);

// The frame as the game's camera has it, or with `whole_map`, as it would with no camera rules.
void watch_draw(const Watch *watch, bool whole_map, Frame *frame);

// The square that a close look at a body shows.
KilnRect body_patch(const KilnBody *body);

// These look at this tick's frame.
void check_screen(Watch *watch);
void check_footing(Watch *watch, const KilnBody *body);
bool check_in_view(Watch *watch, const KilnBody *body); // Returns whether all of it is.
void check_figure(Watch *watch, const KilnBody *body);
void check_particles(Watch *watch);
void check_new_round(Watch *watch);

void check_film(Watch *watch);       // Every tick of it.
void check_after_film(Watch *watch); // Once, in a frame a moment after it.

void note_particle_causes(Watch *watch); // Every tick.
void check_props(Watch *watch);          // At the start.
void judge_contrast(Watch *watch);       // At the end.

#endif
