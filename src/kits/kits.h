// The kits that every engine has.
#ifndef KILN_KITS_KITS_H
#define KILN_KITS_KITS_H

#include "kiln/block.h"

extern const KilnKit kiln_common_kit, kiln_logic_kit, kiln_map_kit, kiln_profile_kit,
    kiln_audio_kit, kiln_film_kit, kiln_cosmetic_kit;

// For a kit's list of its blocks, in the order of their ids.
#define KILN_DECLARE_BLOCK(block) extern const KilnBlock block;
#define KILN_LIST_BLOCK(block) &(block),

// An engine with these kits and those of `desc`, and no content.
KilnStatus kiln_engine_create_bare(const KilnEngineDesc *desc, KilnEngine **engine,
                                   KilnError *error);

#endif
