// What content may hold that bears on an age rating.
#ifndef KILN_RATING_H
#define KILN_RATING_H

#include "kiln/type.h"

KILN_API_BEGIN

#define KILN_CONTENT_FLAGS(V) \
    V(KILN_CONTENT_BLOOD, "blood", "Blood. It never shows at low gore.") \
    V(KILN_CONTENT_CUTS, "cuts", "Cuts and lost limbs. They show only at extreme gore.") \
    V(KILN_CONTENT_BURNING, "burning", "Bodies on fire.") \
    V(KILN_CONTENT_HORROR, "horror", "Scenes that are meant to frighten.") \
    V(KILN_CONTENT_RUDE, "rude-gesture", "A rude gesture.") \
    V(KILN_CONTENT_TEXT, "text", "Words of its own on the screen.")
KILN_ENUM(KilnContentFlag, KILN_CONTENT_FLAGS);
KILN_LIST(KilnContentFlags, KilnContentFlag);

// The row with which an author marks a piece of art. Its block's `implies` gives these flags.
#define KILN_DEPICTS_ROW(F, R, id) \
    F(R, id, KilnContentFlags, depicts, \
      "What it shows that bears on a rating. The gate holds blood and cuts to their gore levels.", \
      .lone = true, .most = 6)

// A mask of KILN_KIND(flag).
static inline uint32_t kiln_content_mask(KilnContentFlags flags) {
    uint32_t mask = 0;
    for (uint32_t i = 0; i < flags.count; i++) {
        mask |= KILN_KIND(flags.items[i]);
    }
    return mask;
}

KILN_API_END

#endif
