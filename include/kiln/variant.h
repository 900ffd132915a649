// Who a pack is loaded for. All of it but `mirror` is look: it may differ between the players of
// one match, so nothing that derives from it can reach the simulation.
#ifndef KILN_VARIANT_H
#define KILN_VARIANT_H

#include "kiln/type.h"

KILN_API_BEGIN

#define KILN_TIERS(V) \
    V(KILN_TIER_LOW, "low", "Every device.") \
    V(KILN_TIER_MEDIUM, "medium", "Mid-range devices and better.") \
    V(KILN_TIER_HIGH, "high", "The best devices only.")
KILN_ENUM(KilnTier, KILN_TIERS);

#define KILN_GORES(V) \
    V(KILN_GORE_LOW, "low", "No blood.") \
    V(KILN_GORE_MEDIUM, "medium", "Blood, but no limbs lost.") \
    V(KILN_GORE_EXTREME, "extreme", "Cuts too.")
KILN_ENUM(KilnGore, KILN_GORES);

#define KILN_PLATFORMS(V) \
    V(KILN_PLATFORM_DESKTOP, "desktop", "A computer.") \
    V(KILN_PLATFORM_MOBILE, "mobile", "A phone or a tablet.") \
    V(KILN_PLATFORM_WEB, "web", "A browser.") \
    V(KILN_PLATFORM_CONSOLE, "console", "A games console.")
KILN_ENUM(KilnPlatform, KILN_PLATFORMS);

typedef struct KilnVariant {
    KilnGore gore;
    KilnTier tier;
    KilnPlatform platform;
    const char *season;   // A name such as "winter". NULL is none.
    const char *language; // A tag such as "pt-BR". NULL is each document's own.
    bool mirror;          // Swaps left and right in the documents that allow it.
} KilnVariant;

#define KILN_USUAL_VARIANT \
    (KILN_MAKE(KilnVariant){KILN_GORE_MEDIUM, KILN_TIER_HIGH, KILN_PLATFORM_DESKTOP, NULL, NULL, \
                            false})

KILN_API_END

#endif
