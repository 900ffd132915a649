// All that a player, a game or a tool could notice of a map in play, boiled down to numbers.
#ifndef KILN_TESTS_IMPRESSION_H
#define KILN_TESTS_IMPRESSION_H

#include "support/content.h"

enum { IMPRESSION_FRAMES = 72, IMPRESSION_TICKS_EACH = 10 };

typedef struct Impression {
    uint64_t frames[IMPRESSION_FRAMES];
} Impression;

typedef struct Setting {
    KilnVariant variant;
    KilnMatchDesc match;
} Setting;

// Plays a map of the pack with bots, rehearses a film, or parades a cosmetic. State that nothing
// shows plays no part. With `other`, it stops at the first frame that differs from that one's.
// Returns whether one did.
bool impression_take(const KilnEngine *engine, KilnBytes pack, const KilnDocument *document,
                     Setting setting, const Impression *other, Impression *impression);

#endif
