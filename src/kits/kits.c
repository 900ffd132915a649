#include "kits/kits.h"

#include "document/engine.h"

KilnStatus kiln_engine_create_bare(const KilnEngineDesc *desc, KilnEngine **engine,
                                   KilnError *error) {
    static const KilnKit *const kits[] = {&kiln_common_kit,  &kiln_logic_kit, &kiln_map_kit,
                                          &kiln_profile_kit, &kiln_audio_kit, &kiln_film_kit,
                                          &kiln_cosmetic_kit};
    return kiln_engine_assemble(desc, kits, KILN_COUNT(kits), engine, error);
}
