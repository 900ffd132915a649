// What other blocks may know of a rig.
#ifndef KILN_KITS_COMMON_RIG_H
#define KILN_KITS_COMMON_RIG_H

#include "kits/common/figure.h"

KILN_LIST(Figures, Figure);

extern const KilnBlock kiln_rig;

// From back to front. Art of any other block has none.
Figures kiln_rig_parts(const KilnNode *node);

#endif
