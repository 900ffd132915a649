// What the hand-written films are made with: tables of shots and sounds, and the code that reads
// them. Nothing in this folder uses a block of Kiln's kits. docs/proof.md says why that matters.
#ifndef BRAWL_FILMS_REEL_H
#define BRAWL_FILMS_REEL_H

#include "brawl/core/maps/level.h"
#include "kiln/film_art.h"

// Tables are in millimetres, degrees, hundredths and ticks, and name their moments.

static inline float metres(int32_t millimetres) {
    return kiln_float(KILN_MILLI(millimetres));
}

static inline KilnPoint spot(int32_t x, int32_t y) {
    return (KilnPoint){metres(x), metres(y)};
}

static inline float turns(int32_t degrees) {
    return kiln_float((degrees * KILN_ONE + (degrees < 0 ? -180 : 180)) / 360);
}

static inline float percent(int32_t hundredths) {
    return kiln_float(KILN_MILLI(10 * hundredths));
}

static inline KilnMoment moment(const KilnInstant *now, const char *name) {
    return kiln_film_moment(now->film, name);
}

static inline bool is_during(const KilnInstant *now, const char *from, const char *until) {
    return kiln_instant_within(now, moment(now, from), moment(now, until));
}

// A film's `draw` is called after its end too, for what it leaves behind.
static inline bool is_over(const KilnInstant *now) {
    return now->screen >= (float)now->film->length;
}

// Ticks of the screen since a moment, and negative before it.
static inline KilnTicks ticks_since(const KilnCanvas *canvas, const char *name) {
    return kiln_world_tick(canvas->world) - moment(canvas->instant, name).screen;
}

// Things to point a camera at.
typedef KilnPoint Target(const KilnInstant *now);
Target killer_chest, killer_head, killer_hand, victim_chest, victim_head, victim_hand, between_them,
    latest_round;

// The take's speed ramps from each of these to the next.
typedef struct Tempo {
    const char *at;
    int32_t speed;
} Tempo;

typedef struct Freeze {
    const char *at;
    KilnTicks length;
} Freeze;

typedef struct Setup {
    const char *at;
    Target *on; // With none, it holds both bodies and has no width of its own.
    int32_t x, y, width;
    int32_t push, roll;
    KilnTicks travel; // From the set-up before. With none it is a cut.
    bool whips;
    bool locked; // It stays where its target was.
} Setup;

typedef struct Bump {
    const char *at;
    int32_t shake, punch;
} Bump;

typedef struct Window {
    KilnPanelKind kind;
    const char *from, *until;
    Target *on;
    int32_t x, y, width;
    bool left;
    KilnTicks delay;
} Window;

typedef struct Mood {
    KilnGradePreset preset;
    const char *from, *until;
    KilnTicks ease;
} Mood;

typedef struct Voice {
    const char *clip, *at;
    int32_t volume, pitch;
    const char *until; // For a loop.
    int32_t duck;
} Voice;

typedef struct Reel {
    KilnBlock block; // First, as a hook is given only this.
    TABLE_OF(Tempo) tempos;
    TABLE_OF(Freeze) freezes;
    TABLE_OF(Setup) setups;
    TABLE_OF(Bump) bumps;
    TABLE_OF(Window) windows;
    uint32_t low_tier_windows; // The most that show at once there.
    TABLE_OF(Mood) moods;
    TABLE_OF(Voice) voices;
} Reel;

static inline const Reel *reel_of(const KilnNode *node) {
    return (const Reel *)node->block;
}

// The film plays the take of games/brawl/content/takes that has its kind's name.
#define REEL_BLOCK(kind) \
    .name = "brawl." kind, .kinds = (kind), .determinism = KILN_LOOK, .params = &no_parameters, \
    .presence = KILN_REQUIRED_BLOCK, .most = 1, .tempers_gore = true, .cost = reel_cost, \
    .listen = reel_listen

#define REEL_HOOKS(...) \
    .film = &(const KilnFilmHooks) { \
        .stage = reel_stage, .pace = reel_pace, .frame = reel_frame, .grade = reel_grade, \
        .mix = reel_mix, .lingers = true, __VA_ARGS__ \
    }

// reel.c

// It leaves the film as a round-end film for any weapon, which `plan` may then change.
void reel_stage(KilnPlanning *planning, const void *params);

void reel_pace(KilnPlanning *planning, const void *params);
void reel_grade(const KilnCanvas *canvas, const void *params, KilnGrade *grade);
void reel_listen(const KilnCanvas *canvas, const void *params, const void *state,
                 KilnSoundList *list);
void reel_mix(const KilnCanvas *canvas, const void *params, KilnSoundList *list);
KilnCost reel_cost(const void *params);

// A weapon of the profile.
const KilnNode *gear_named(const KilnEngine *engine, const char *id);

void cast_for_weapon(KilnPlanning *planning, const char *id);

// Its piece lands flat. The velocity is in millimetres a second, and the spin in degrees a second.
KilnCut severed(const KilnFilm *film, KilnJoint joint, const char *at, KilnPoint velocity,
                int32_t spin);

// lens.c

void reel_frame(const KilnCanvas *canvas, const void *params, KilnFraming *framing);
void draw_whip(KilnCanvas *canvas);

#endif
