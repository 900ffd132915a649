// What a block is given as a world steps, and what it can do about it.
#ifndef KILN_STEP_H
#define KILN_STEP_H

#include "kiln/world.h"

KILN_API_BEGIN

typedef struct KilnStep {
    const KilnScene *scene;
    const KilnWorld *world;
    const KilnNode *node;
    KilnTicks tick; // The first step is tick 1.
    KilnRules rules;
    const int16_t *signals; // Latched for the tick.
    const KilnBody *bodies;
    const KilnHit *hits;
    uint32_t body_count, hit_count;

    // In a film, which steps with the screen: that, how many of the take's ticks this one lasts,
    // and how many whole ones end in it. Otherwise NULL, 1 and 1.
    const struct KilnInstant *instant;
    float rate;
    KilnTicks passed;

    struct KilnRecollection *wearer; // In a cosmetic. Otherwise NULL.
} KilnStep;

static inline bool kiln_step_on(const KilnStep *step, const KilnWire *wire) {
    return kiln_wire_on(step->signals, wire);
}

// Whether a wire has just come on. `was` is a flag of the block's state.
static inline bool kiln_step_rose(const KilnStep *step, const KilnWire *wire, bool *was) {
    bool on = kiln_step_on(step, wire);
    bool rose = on && (wire->event || !*was);
    *was = on;
    return rose;
}

// Whether a wire differs from the tick before. An event counts once, and not as on and then off.
static inline bool kiln_step_changed(const KilnStep *step, const KilnWire *wire, bool *was) {
    bool before = *was;
    *was = kiln_step_on(step, wire);
    return wire->event ? *was : *was != before;
}

// For a flag that both a wire and actions set: it takes the wire's value when that changes.
static inline bool kiln_step_follow(const KilnStep *step, const KilnWire *wire, bool *was,
                                    bool *flag) {
    bool on = kiln_step_on(step, wire);
    *flag = on != *was ? on : *flag;
    *was = on;
    return *flag;
}

// As a field of its unit holds it. `instance` tells apart several things that are made at once.
int32_t kiln_world_value(const KilnWorld *world, const KilnValue *value, uint32_t instance);

static inline int32_t kiln_step_value(const KilnStep *step, const KilnValue *value) {
    return value->source == KILN_FROM_CONSTANT ? value->constant
                                               : kiln_world_value(step->world, value, 0);
}

// How long a wait lasts at the match's pace, in hundredths of normal.
static inline int32_t kiln_pace_percent(KilnPace pace) {
    return pace == KILN_PACE_CALM ? 150 : pace == KILN_PACE_CHAOS ? 65 : 100;
}

// A wait at the match's pace. Warnings are never paced.
static inline KilnTicks kiln_step_paced(const KilnStep *step, KilnTicks ticks) {
    return (ticks * kiln_pace_percent(step->rules.pace) + 50) / 100;
}

// A speed at the match's pace.
static inline KilnFix kiln_step_hastened(const KilnStep *step, KilnFix speed) {
    return kiln_scale(speed, 100, kiln_pace_percent(step->rules.pace));
}

// A seed that is new each round: the node's alone, or for NULL the document's.
uint64_t kiln_world_seed(const KilnWorld *world, const KilnNode *node);

// The same by name, for a block that keeps several streams. A node's is that of its id.
uint64_t kiln_world_seed_named(const KilnWorld *world, const char *name);

// Where a node's anchor was as the tick began.
KilnVec2 kiln_world_anchor(const KilnWorld *world, const KilnNode *node);

// What a node's positions are measured from: the origin, or its carrier's anchor. A carrier that
// turns takes the node round it, upright.
KilnVec2 kiln_world_origin(const KilnWorld *world, const KilnNode *node);

// The first body, from this index on, whose box overlaps this one. The count of them if none does.
uint32_t kiln_step_next_body(const KilnStep *step, KilnBox box, uint32_t from);

// The index among the stepping node's colliders of the one that a body stands on, or -1.
int32_t kiln_step_ground(const KilnStep *step, const KilnBody *body);

// The index among the scene's markers of the stepping node's first.
uint32_t kiln_step_first_marker(const KilnStep *step);

// One of the stepping node's zones, in the order built, as it was when the tick began.
const KilnZone *kiln_step_zone(const KilnStep *step, uint32_t index);

// Asks the game for something. A look block's requests are dropped.
void kiln_step_emit(KilnStep *step, KilnEffect effect);

// They apply once every block has stepped, so signals show them on the next tick. An instant block
// may fire none.
void kiln_step_fire(KilnStep *step, KilnActions actions);

// A block's moving parts, for it to place. It finds them as the scene has them.
typedef struct KilnPose {
    KilnTicks tick;
    KilnRules rules;
    KilnMotion *anchor;    // Carries its painted scenery, and what is attached to it.
    KilnMotion *colliders; // Those of its own that are not still, in the order built.
    uint32_t collider_count;
    KilnZone *zones; // Its own, in the order built.
} KilnPose;

// Moves the anchor and every collider as one.
void kiln_pose_whole(KilnPose *pose, KilnVec2 offset, KilnFix angle);

// What a curve or a driver is asked for a number with.
typedef struct KilnSampling {
    const KilnWorld *world;
    const KilnNode *node; // The curve or driver.
    KilnFix base;         // The parameter's own constant, in metres, seconds or turns.
    uint32_t instance;
} KilnSampling;

KILN_API_END

#endif
