// The film that may end a round. While it plays, the round and its map stand still, so nothing can
// harm anyone. All that the match keeps of it is the Finale's few whole numbers.
#ifndef BRAWL_FINALE_H
#define BRAWL_FINALE_H

#include "brawl/core/fight/fight.h"

// The film that has ended this round, or NULL.
static inline const KilnFilm *finale_film(const KilnMatch *match) {
    int32_t film = match->now.round.finale.film;
    return film > 0 ? match->stage->films[film - 1] : NULL;
}

static inline bool finale_is_playing(const KilnMatch *match) {
    const KilnFilm *film = finale_film(match);
    return film && match->now.round.finale.time < film->length;
}

// The profile's block for an item's type, or NULL for NOTHING.
static inline const KilnNode *profile_node(const KilnMatch *match, int32_t number) {
    return number ? &kiln_engine_profile(match->stage->engine)->nodes[number - 1] : NULL;
}

// finale.c

// As a round is decided.
void finale_choose(KilnMatch *match);

// As a round starts on a stage that is rehearsed: decides it at once.
void finale_rehearse(KilnMatch *match);

// One tick of a film that is playing.
void finale_step(KilnMatch *match);

KilnFilmReport finale_report(const KilnMatch *match);

// show.c. These do nothing in a match that is not drawn.

KilnStatus show_open(KilnMatch *match, KilnError *error);
void show_close(KilnMatch *match);

// Brings the screening to where the match is. Marks that an earlier round left grow a tick older.
void show_follow(KilnMatch *match);

// Clears those away, as the match is now at another time.
void show_forget(KilnMatch *match);

void show_copy(KilnMatch *match, const KilnMatch *from);

// The screening of the film that is playing, or whose marks are still there. Otherwise NULL.
KilnScreening *show_screening(const KilnMatch *match);

KilnView show_draw(const KilnMatch *match, KilnShot shot, KilnDrawList *list);

// Whether this is a fighter that a film has left lying, and so goes on drawing.
bool show_has_victim(const KilnMatch *match, int32_t player);
void show_draw_victim(const KilnMatch *match, int32_t player, const KilnView *view,
                      KilnDrawList *list);

#endif
