// The moving parts that more than one map has: alarms, things that break, and hazards' timing.
#ifndef BRAWL_MAPS_FITTINGS_H
#define BRAWL_MAPS_FITTINGS_H

#include "brawl/core/maps/level.h"

enum { AMBER_LIGHT = 0xffc83d, RED_LIGHT = 0xff4438 };

// An event rests in phase 0 and warns in phase 1. The phases after those are its own.
enum { EVENT_AT_REST, EVENT_WARNING };

typedef struct Event {
    const char *banner, *sound;
    TABLE_OF(KilnVec2) beacons;
    TABLE_OF(KilnTicks) lengths; // Of each phase from the warning on.
} Event;

// Takes an event through one tick, and returns whether it has entered another phase. `phase` is an
// enum of the map's. A call is ignored unless it is at rest.
bool event_step(const Event *event, bool called, void *phase, KilnTicks *time);

void event_draw(KilnCanvas *canvas, const Event *event, int32_t phase, KilnTicks time);
void event_listen(const KilnCanvas *canvas, const Event *event, int32_t phase, KilnTicks time,
                  KilnSoundList *list);

// Whether a cue of a schedule that repeats was given in the tick before this one.
bool cue_given(const KilnStep *step, KilnTicks cue, KilnTicks loop);

// An event's one random number, which depends on its name and on the tick.
int32_t event_roll(const KilnStep *step, const char *name, int32_t most);

typedef struct Breakable {
    const char *name;
    KilnVec2 foot, size;
    KilnMaterial material;
    bool one_way;
    int32_t strength; // The blows that break it.
    int32_t chunks;
    KilnTicks mending; // It comes back by itself after this long, if at all.
} Breakable;

#define CONDITIONS(V) \
    V(WHOLE, "whole", "It is there.") \
    V(BROKEN, "broken", "It has been smashed.")
KILN_ENUM(Condition, CONDITIONS);

#define WEAR(F, R) \
    F(R, 1, KilnInt, blows, "That it has taken since it was built.") \
    F(R, 2, KilnTicks, changed, "The tick at which it last broke or was rebuilt, or 0.")
KILN_RECORD(Wear, WEAR);

void breakable_build(KilnBuild *build, const Breakable *breakable);
void breakable_step(const KilnStep *step, const Breakable *breakable, Condition *condition,
                    Wear *wear);

// Breaks it, or makes it as good as new.
void breakable_set(const KilnStep *step, Condition wanted, Condition *condition, Wear *wear);

void breakable_draw(KilnCanvas *canvas, const Breakable *breakable, const KilnSlab *slab,
                    Condition condition, Wear wear);
void breakable_listen(const KilnCanvas *canvas, const Breakable *breakable, Condition condition,
                      Wear wear, KilnSoundList *list);

#define THREATS(V) \
    V(HARMLESS, "harmless", "It does nothing.") \
    V(THREATENING, "threatening", "It is about to harm.") \
    V(HARMFUL, "harmful", "It harms what it touches.")
KILN_ENUM(Threat, THREATS);

KilnLight threat_light(Threat threat, KilnTicks time);

// The sound of a threat that has been in its state for `time`.
void threat_listen(const KilnCanvas *canvas, Threat threat, KilnTicks time, KilnVec2 at,
                   KilnSoundList *list);

#define BRUISE(F, R) \
    F(R, 1, KilnInt, body, "Its id.") \
    F(R, 2, KilnTicks, until, "The tick from which it can be hurt again.")
KILN_RECORD(Bruise, BRUISE);
KILN_ARRAY(Bruises, Bruise, 8);

// Deals the harm, unless this hazard has hurt the body within the last half second.
void hurt(KilnStep *step, Bruises bruises, const KilnBody *body, KilnEffect harm);

#endif
