// The default art of things that are fitted into a map. They stretch to any size and take the
// theme's colours, which a rig cannot.
#ifndef KILN_KITS_MAP_ART_FIXTURES_H
#define KILN_KITS_MAP_ART_FIXTURES_H

#include "kits/map/style.h"

// Painted once.
void kiln_fixture_ladder(KilnCanvas *canvas, const Style *style, KilnRect rect);
void kiln_fixture_cart(KilnCanvas *canvas, KilnRect rect);
void kiln_fixture_sign(KilnCanvas *canvas, KilnColor wood, KilnPoint at, const char *text);

// Drawn each frame.
void kiln_fixture_pad(KilnCanvas *canvas, KilnRect rect, KilnPoint launch);
void kiln_fixture_field(KilnCanvas *canvas, KilnRect rect);
void kiln_fixture_cables(KilnCanvas *canvas, KilnPoint platform, float width, float top);

#endif
