// An actor's parts in each tick, on their way from a file to the game's figure.
#ifndef KILN_IMPORT_MOTION_PERFORMANCE_H
#define KILN_IMPORT_MOTION_PERFORMANCE_H

#include "import/motion/parts.h"
#include "kiln/film.h"

enum { FURTHEST_TRAVEL = 20 }; // Metres, within which a take's keys can place a body.

// Its unit is the metre of an actor whose legs are as long as the figure's.
typedef struct Frame {
    Vec3 at[PART_COUNT];
} Frame;

typedef struct Performance {
    Frame *frames;
    int count;
    Frame rest;
    double start; // Of the first frame, in seconds from the animation's.
    bool has_toes;
} Performance;

// Times from the start of an animation or a replay. Either is negative if it is not given.
typedef struct Stretch {
    KilnTicks from, to;
} Stretch;

static inline Vec3 frame_between(const Frame *frame, Part part) {
    return vec3_middle(frame->at[LEFT + part], frame->at[RIGHT + part]);
}

// stretch.c. These report a failure.

// Takes a frame for each tick, from after any reference pose that the animation starts with.
bool performance_sample(Performance *performance, const Capture *capture,
                        const CaptureAnimation *animation, const Parts *parts, Stretch stretch,
                        const KilnBodyFigures *body, Notes *notes);

// Drops what is idle at an end that the stretch leaves open, and what a take has no room for.
void performance_trim(Performance *performance, Stretch stretch, Notes *notes);

// view.c

typedef enum Axis { UP_Y, UP_Z, UP_X, DOWN_Y, DOWN_Z, DOWN_X, AXIS_COUNT } Axis;
extern const char *const axis_names[AXIS_COUNT];

// Turns it so that y is up, and puts planted ankles at 0. With AXIS_COUNT, it finds which is up.
void performance_stand(Performance *performance, Axis up, Notes *notes);

// Turns it about y, to be seen from along z. `view` is in degrees round the actor as they start,
// from their right side toward their front. With NULL, it finds the best.
void performance_face(Performance *performance, const double *view, Notes *notes);

// retarget.c

// A posture for each frame, with the figure's bones and its floor at 0.
KilnPosture *performance_retarget(const Performance *performance, const KilnBodyFigures *body,
                                  Notes *notes);

// feet.c

#define LEAST_LIFT 0.012 // Metres, of a foot that is not planted.

typedef struct Heel {
    double x, y; // y is 0 on the floor.
    bool planted;
} Heel;

// Gives an actor who runs on the spot the travel that their feet imply.
void feet_add_travel(Performance *performance, Notes *notes);

// For each frame. A heel is either planted, and still, or clear of the floor.
Heel *feet_plant(const Performance *performance, int side, int *steps, KilnArena *arena);

#endif
