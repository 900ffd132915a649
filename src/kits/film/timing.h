// What the blocks that work with a film's clock share.
#ifndef KILN_KITS_FILM_TIMING_H
#define KILN_KITS_FILM_TIMING_H

#include "kits/film/film.h"

// For kiln_check_needs: what is lacking when nothing can come after a window.
#define AN_EARLIER_UNTIL "an \"until\" before the film's end"

// The first time on the screen by which this many ticks of the take have passed, within the film.
float kiln_film_screen_time(const KilnFilm *film, float take);

// The film as it is this many ticks of the take later, or earlier.
KilnInstant kiln_instant_after(const KilnInstant *now, float ticks);

// Reports a block that is listed before the clock, which would then undo `what`.
void kiln_check_after_clock(KilnCheck *check, const char *what);

#endif
