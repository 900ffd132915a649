// The art that the film kit draws with, for a game's own films to match it. Each function takes
// geometry, colours and a time, and knows nothing of any block's parameters or state.
#ifndef KILN_FILM_ART_H
#define KILN_FILM_ART_H

#include "kiln/cinema.h"

KILN_API_BEGIN

// These draw in the set.

typedef struct KilnBleeding {
    KilnColor color, dark;
    int32_t drops;  // From each wound. An open cut sheds twice as many.
    int32_t splats; // The most of those that leave a mark where they land.
    float opacity;
} KilnBleeding;

// The canvas's layer of what every wound and open cut has shed. It draws nothing at low gore.
void kiln_art_blood(KilnCanvas *canvas, KilnBleeding bleeding);

// A ghost of a body that has risen for `age` ticks, of `life`.
void kiln_art_soul(KilnCanvas *canvas, const KilnActor *body, KilnColor color, float age,
                   float life);

// A picture that is being cast from ink, from 0, not there, to 1, whole.
void kiln_art_inked(KilnDrawList *list, const KilnPicture *picture, KilnTransform place,
                    float share, float opacity);

// One that is being drawn from left to right.
void kiln_art_decal(KilnDrawList *list, const KilnPicture *picture, KilnPoint at, float share,
                    float opacity);

// The point of the floor nearest to `x` at which none of a picture is beyond an edge.
KilnPoint kiln_art_floored(const KilnInstant *now, const KilnPicture *picture, float x);

// Where a thing is that flies from one place to another, and makes whole `turns` on the way.
KilnTransform kiln_art_flown(KilnTransform from, KilnTransform to, float arc, float turns,
                             float share);

// Where a picture is that was let go `age` ticks of the take ago, to land flat.
KilnTransform kiln_art_dropped(const KilnInstant *now, const KilnPicture *picture,
                               KilnTransform from, KilnPoint velocity, float spin, float age);

// A void in place of the arena, with a floor at zero.
void kiln_art_realm(KilnCanvas *canvas, KilnColor color, float opacity);

// A slanted beam from above that meets the floor at `x`. Its colour's alpha is its strength.
typedef struct KilnShaft {
    float x, width;
    float slant; // In turns, anticlockwise from upright.
    KilnColor color;
} KilnShaft;

void kiln_art_shaft(KilnCanvas *canvas, KilnShaft shaft);
void kiln_art_cast_shadow(KilnCanvas *canvas, KilnShaft shaft, const KilnActor *actor);

// These draw on the screen.

void kiln_art_key_light(KilnCanvas *canvas, KilnColor color);
void kiln_art_vignette(KilnCanvas *canvas, KilnColor color);
void kiln_art_grain(KilnCanvas *canvas, float strength);

// The level streaks of a fast pan.
void kiln_art_whip(KilnCanvas *canvas, float strength);

#define KILN_GRADES(V) \
    V(KILN_GRADE_PLAIN, "plain", "No change.") \
    V(KILN_GRADE_CINEMA, "cinema", "More contrast, warm lights and cool shadows.") \
    V(KILN_GRADE_COLD, "slowmo-cold", "Drained and blue.") \
    V(KILN_GRADE_NIGHT, "night", "A dark, blue arena behind bright bodies.") \
    V(KILN_GRADE_SPLIT, "impact-split", "A grey, hard arena behind vivid bodies.")
KILN_ENUM(KilnGradePreset, KILN_GRADES);

KilnGrade kiln_art_grade(KilnGradePreset preset);

// Puts one grade over another, by `share`.
void kiln_grade_apply(KilnGrade *grade, const KilnGrade *over, float share);

// 1 changes nothing, and 0 is flat grey.
KilnTone kiln_tone_contrast(float contrast);

// Lowers and dulls sounds as the take slows. At a `drag` of 0 it does nothing.
void kiln_sounds_drag(KilnSoundList *list, float speed, float drag);

// For an `act` hook: takes a hand or a heel this share of the way to a point.
void kiln_instant_reach(KilnInstant *now, KilnRole role, KilnJoint tip, KilnPoint target,
                        float share);

// Shakes the camera and punches it in, `age` ticks into a jolt that lasts for `life`.
void kiln_framing_jolt(KilnFraming *framing, float age, float life, float shake, float punch);

#define KILN_PANEL_KINDS(V) \
    V(KILN_PANEL_INSET, "inset", "A small picture in an upper corner.") \
    V(KILN_PANEL_STRIP, "panel", "A tall strip down one side.") \
    V(KILN_PANEL_SPLIT, "split", "Half of the screen. The main picture moves to the other half.")
KILN_ENUM(KilnPanelKind, KILN_PANEL_KINDS);

// Adds a panel that has slid in by `presence`, unless the framing has all that it may have.
void kiln_framing_add(KilnFraming *framing, KilnPanel panel, KilnPanelKind kind, bool left,
                      float presence);

KILN_API_END

#endif
