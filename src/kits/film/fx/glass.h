// Drawing on the screen itself, which counts as 10 m tall about its centre.
#ifndef KILN_KITS_FILM_FX_GLASS_H
#define KILN_KITS_FILM_FX_GLASS_H

#include "kits/film/film.h"

enum { GLASS_INK = 0x16122b };

// Opens a group on the screen. Its x runs as the set's does, so a mirrored film is mirrored whole.
void kiln_glass_begin(KilnCanvas *canvas, float opacity);

// The next four are in that group's space.

// Where a point of the set is seen.
KilnPoint kiln_glass_point(const KilnInstant *now, KilnPoint point);

// Where an element is seen, held to the screen. With none, the screen's centre. The offset is in
// the set's metres.
KilnPoint kiln_glass_origin(const KilnInstant *now, KilnRef element, KilnVec2 offset);

// How far the furthest corner is from a point.
float kiln_glass_reach(const KilnInstant *now, KilnPoint from);

void kiln_glass_fill(KilnCanvas *canvas, KilnColor color);

// A stream that is the block's own, and differs from one showing to the next.
KilnRandom kiln_fx_random(const KilnCanvas *canvas);

// A blot of liquid with fingers and loose drops. Its body is never nearer than `radius`.
typedef struct Blot {
    KilnPoint at;
    float radius;
    KilnRandom random;
    bool hole; // The rest of the screen is painted instead.
} Blot;

enum { BLOT_SHAPES = 15 };

void kiln_glass_blot(KilnCanvas *canvas, Blot blot, KilnColor color);

// Whether a splash of it would be taken for blood.
bool kiln_color_is_bloody(KilnColor color);

// The same colour, or ink where the gore level has no blood.
KilnColor kiln_color_tempered(const KilnCanvas *canvas, KilnColor color);

#endif
