// The places on a film's bodies that other blocks ride on.
#ifndef KILN_KITS_FILM_POINT_H
#define KILN_KITS_FILM_POINT_H

#include "kiln/cinema.h"

extern const KilnBlock kiln_film_point;

// Whether the node is a point on this role's body.
bool kiln_point_is_on(const KilnNode *node, KilnRole role);

// Where a point is, turned as its bone is whatever its own `turns` says. NULL is the origin.
KilnTransform kiln_point_frame(const KilnInstant *now, const KilnNode *point);

#endif
