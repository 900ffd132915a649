// Stands a theme's decor on open, level ground.
#ifndef KILN_KITS_MAP_ART_SCATTER_H
#define KILN_KITS_MAP_ART_SCATTER_H

#include "kiln/block.h"

void kiln_scatter_decor(KilnCanvas *canvas);

#endif
