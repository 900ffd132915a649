// The parts of an account that only a film has.
#ifndef KILN_AUTHOR_EXPLAIN_FILM_H
#define KILN_AUTHOR_EXPLAIN_FILM_H

#include "author/explain/words.h"
#include "kiln/film.h"

#include <jansson.h>

// Who it is for, how long it lasts, the room that it needs, and what it costs.
const char *explain_film_summary(const KilnScene *scene, const char *title, KilnArena *arena);

// The same as figures. The caller owns these two.
json_t *explain_film_figures(const KilnScene *scene);

// [{id, tick?, take?, text}] in order of time on the screen, and last the rules that wait for a
// signal. `texts` has what each node does, or NULL.
json_t *explain_film_timeline(const Speaker *speaker, const KilnFilm *film,
                              const char *const *texts);

#endif
