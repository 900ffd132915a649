// The kits that every engine has.
#ifndef KILN_KITS_KITS_H
#define KILN_KITS_KITS_H

#include "kiln/block.h"

extern const KilnKit kiln_common_kit, kiln_map_kit, kiln_profile_kit;

// An engine with these kits and those of `desc`, and no content.
KilnStatus kiln_engine_create_bare(const KilnEngineDesc *desc, KilnEngine **engine,
                                   KilnError *error);

#endif
