// The options that say which rules content runs under, and which variant of it is loaded.
#ifndef KILN_STUDIO_SWITCHES_H
#define KILN_STUDIO_SWITCHES_H

#include "studio/command.h"

Choices pace_choices(const Call *call);
Choices gore_choices(const Call *call);
Choices tier_choices(const Call *call);
Choices platform_choices(const Call *call);

// clang-format off

// For every command that runs content.
#define OPTIONS_RULES \
    {"formulas", "on|off", "With off, every formula gives its \"else\".", "on"}, \
    {"hazards", "on|off", "With off, no block harms. Barrels still explode.", "on"}, \
    {"pace", "PACE", "How soon events come.", "normal", .choices = pace_choices}, \
    {"mirror", NULL, "Swap left and right, in a film or a map whose variants allow it."}

// For those that draw it too.
#define OPTIONS_LOOK \
    {"gore", "LEVEL", "Draw as for this much gore.", "medium", .choices = gore_choices}, \
    {"tier", "TIER", "Draw as a device of this power would.", "high", .choices = tier_choices}, \
    {"platform", "NAME", "Draw as on a platform.", "desktop", .choices = platform_choices}, \
    {"season", "NAME", "Draw as in a season, such as winter."}, \
    {"language", "TAG", "Show text in a language, such as pt-BR, where the map has it."}

// clang-format on

// Reads whichever of those two sets the command has, and notes them in the result. The rest are as
// usual. Reports a bad value and returns false.
bool switches_read(Call *call, KilnRules *rules, KilnVariant *variant);

#define OPTION_THREADS \
    { "threads", "N", "One for each core if left out. The result does not depend on it." }

// Reports a bad --threads and returns false.
bool call_threads(Call *call, uint32_t *threads);

#endif
