// What the hand-written films put on the set: props, marks, words, blood and particles.
#ifndef BRAWL_FILMS_DRESSING_H
#define BRAWL_FILMS_DRESSING_H

#include "brawl/core/films/reel.h"

// dressing.c

// Where a thing is at an instant.
typedef KilnTransform Holder(const KilnInstant *now);

KilnTransform held_at(KilnTransform frame, KilnPoint offset, int32_t degrees);
KilnTransform standing_at(KilnPoint place);

// The head or the hip, with its y axis up the body.
KilnTransform upright_joint(const KilnActor *actor, KilnJoint joint);

typedef struct Throw {
    const char *at;
    KilnTicks flight;
    int32_t arc, turns;
} Throw;

// Before the throw it is with the first, and after it with the second.
KilnTransform thrown(const KilnInstant *now, Holder *from, Holder *to, Throw throw);

typedef struct Drop {
    const char *at;
    int32_t x, y, spin; // Each a second.
} Drop;

KilnTransform dropped(const KilnInstant *now, Holder *from, const KilnPicture *picture, Drop drop);

const KilnPicture *weapon_picture(const KilnNode *weapon);

typedef struct Appearance {
    const char *from, *until;
    KilnTicks ink;   // How long it takes to be cast from ink, and to melt.
    KilnTicks stays; // After the film.
} Appearance;

void draw_thing(KilnCanvas *canvas, const KilnPicture *picture, KilnTransform place,
                Appearance appearance);

// It is drawn from left to right over `grow`, and stays for some seconds after the film.
void draw_mark(KilnCanvas *canvas, const char *rig, KilnPoint place, const char *at,
               KilnTicks grow);

// How far something that shows for `life` ticks from a moment has come into view, in tenths.
int32_t tenths_shown(KilnTicks age, KilnTicks life);

// A comic word in a burst. Its name seeds the burst.
typedef struct Shout {
    const char *name, *text;
    int32_t x, y, size, angle;
    uint32_t burst;
    KilnTicks life;
} Shout;

// `size` takes the place of its own.
void draw_shout_sized(KilnCanvas *canvas, const Shout *shout, const char *at, float size);
void draw_shout(KilnCanvas *canvas, const Shout *shout, const char *at);

void draw_blood(KilnCanvas *canvas, int32_t drops);
void draw_soul(KilnCanvas *canvas, const char *at);
void draw_vignette(KilnCanvas *canvas, int32_t darkness);

// specks.c

typedef struct Emitter {
    const char *name; // Seeds its specks.
    KilnMoteKind kind;
    Target *on; // With none, the set's origin.
    int32_t x, y, width, height;
    int32_t count, angle, speed, size;
    KilnTicks life;
    uint32_t color;
    int32_t bounce; // With none, they fall through the floor.
} Emitter;

#define SPECK(F, R) \
    F(R, 1, KilnInt, emitter, "Its index among the film's.") \
    F(R, 2, KilnInt, serial, "How many that one made before it.") \
    F(R, 3, KilnVec2, at, "Where it is.") \
    F(R, 4, KilnVec2, velocity, "Metres a second.") \
    F(R, 5, KilnFix, radius, "Its size.") \
    F(R, 6, KilnTicks, age, "In the take's time.") \
    F(R, 7, KilnTicks, life, "How long it lasts.") \
    F(R, 8, KilnTicks, flight, "The part of its age that it has spent in the air.") \
    F(R, 9, KilnBool, resting, "It lies on the ground.")
KILN_RECORD(Speck, SPECK);

enum { MOST_SPECKS = 64 };
KILN_ARRAY(SpeckArray, Speck, MOST_SPECKS);

#define SPECKS(F, R) \
    F(R, 1, KilnInt, count, "How many a film has made. None is ever taken back.") \
    F(R, 2, SpeckArray, items, "The oldest first.")
KILN_RECORD(Specks, SPECKS);

// Does nothing but in the tick of the moment.
void specks_burst(const KilnStep *step, Specks *specks, const Emitter *emitters, int32_t index,
                  const char *at);

void specks_fly(const KilnStep *step, Specks *specks, const Emitter *emitters);
void specks_draw(KilnCanvas *canvas, const Specks *specks, const Emitter *emitters, int32_t count);

#endif
