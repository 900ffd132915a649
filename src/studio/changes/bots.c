// How the pictured maps and films play before a change and after, since a change of balance or of
// fit shows in no still.
#include "author/member.h"
#include "studio/changes/errand.h"
#include "studio/changes/review.h"

extern const Command command_play;

// The figures of one copy's map, or NULL if it has none that can be played.
static json_t *play_map(Review *review, const char *copy, const char *file, const char *id) {
    Call *call = review->call;
    const char *options[] = {"id", id, "rounds", "24", "seed", "1", NULL};
    Call played = review_run(review, &command_play, path_join(call->arena, copy, file), options);
    json_t *figures = NULL;
    if (played.diagnostics->errors == 0) {
        figures = json_pack("{sO}", "meanLength",
                            json_object_get(json_object_get(played.result, "length"), "mean"));
        static const char *const keys[] = {"rounds", "timeouts",      "stuck",
                                           "deaths", "deathsByBlock", "hash"};
        for (size_t i = 0; i < KILN_COUNT(keys); i++) {
            json_object_set(figures, keys[i], json_object_get(played.result, keys[i]));
        }
    }
    aside_end(call, &played, false);
    return figures;
}

// Likewise for a film, over all of the stock arenas.
static json_t *play_film(Review *review, const char *copy, const char *file, const char *id) {
    static const char *const keys[] = {"rounds", "kills", "played", "inRealm", "refusals"};
    Call *call = review->call;
    const char *options[] = {"id", id, "rounds", "6", "seed", "1", NULL};
    Call played = review_run(review, &command_play, path_join(call->arena, copy, file), options);
    json_t *figures = played.diagnostics->errors == 0 ? json_object() : NULL;
    for (size_t i = 0; figures && i < KILN_COUNT(keys); i++) {
        json_object_set(figures, keys[i], json_object_get(played.result, keys[i]));
    }
    aside_end(call, &played, false);
    return figures;
}

json_t *review_play(Review *review, const char *file, bool film, const char *old_id,
                    const char *new_id) {
    const Scratch *scratch = &review->scratch;
    json_t *(*play)(Review *, const char *, const char *, const char *) =
        film ? play_film : play_map;
    return json_pack("{ss so? so?}", "id", new_id ? new_id : old_id, "before",
                     old_id ? play(review, scratch->before, file, old_id) : NULL, "after",
                     new_id ? play(review, scratch->after, file, new_id) : NULL);
}
