// Has bots fight in what the content wears, to see that it changes nothing, and what it costs.
#ifndef KILN_STUDIO_WEAR_AIRING_H
#define KILN_STUDIO_WEAR_AIRING_H

#include "studio/content.h"

typedef struct Airing {
    uint64_t hash; // Of the last state.
    KilnTicks ticks;
    uint32_t drawn; // The most figures that cosmetics added to one frame, of those looked at.
} Airing;

// Plays a round on the content's open stage, or only its first `longest` ticks. A match that is
// drawn is dressed. Reports a failure.
bool airing_play(Call *call, const Content *content, const KilnMatchDesc *desc, KilnTicks longest,
                 Airing *airing);

// Reports that a dressed match was not as the bare one was. Returns false.
bool airing_refuse(Call *call, const Content *content);

#endif
