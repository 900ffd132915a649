// A stage of Brawl with films that are written in the test.
#ifndef KILN_TESTS_REELS_H
#define KILN_TESTS_REELS_H

#include "support/ring.h"

// The blocks of a film that plays the stock uppercut, which lasts 2.6 s, and has these as well.
#define UPPERCUT(more) "{'b':'film.take','id':'take','p':{'like':'builtin:take/uppercut'}}" more
#define CAST(params) BLOCK("film.cast", "cast", params)
#define FILMS(...) MAP(__VA_ARGS__)

enum { UPPERCUT_TICKS = 156 };

// In an arena 80 m wide. The films may be NULL. The caller closes the stage.
KilnStage *reels_open(Blocks map, Blocks films, KilnGore gore);

// What a Gear calls a weapon.
uint8_t reels_number(const KilnStage *stage, const char *id);

#endif
