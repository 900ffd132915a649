#include "studio/diff/moments.h"

#include <string.h>

enum {
    MOST_CUES = DIFF_MOST_TIMES - 2,
    CUE_DELAY = 3, // Ticks, in which what a cue sets off comes into view.
};

static const KilnFilmCue *find_cue(const KilnFilm *film, const char *name) {
    for (const KilnFilmCue *cue = film->cues; cue < film->cues + film->cue_count; cue++) {
        if (strcmp(cue->name, name) == 0) {
            return cue;
        }
    }
    return NULL;
}

static bool is_before(DiffMoment first, DiffMoment second) {
    return first.old < second.old && first.new < second.new;
}

DiffMoments diff_match_moments(const KilnFilm *old, const KilnFilm *new) {
    const DiffMoment end = {"end", old->length - 1, new->length - 1};
    DiffMoment shared[KILN_MAX_CUES];
    size_t count = 0;
    for (const KilnFilmCue *cue = new->cues; cue < new->cues + new->cue_count; cue++) {
        const KilnFilmCue *was = find_cue(old, cue->name);
        DiffMoment moment = {cue->name, was ? was->moment.screen + CUE_DELAY : end.old,
                             cue->moment.screen + CUE_DELAY};
        if (is_before(moment, end) && (count == 0 || is_before(shared[count - 1], moment))) {
            shared[count++] = moment;
        }
    }
    if (count == 0) {
        shared[count++] = (DiffMoment){"middle", end.old / 2, end.new / 2};
    }

    DiffMoments moments = {{{"opening", shared[0].old / 2, shared[0].new / 2}}, 1};
    size_t kept = count < MOST_CUES ? count : MOST_CUES;
    for (size_t i = 0; i < kept; i++) {
        moments.items[moments.count++] = shared[kept > 1 ? i * (count - 1) / (kept - 1) : 0];
    }
    moments.items[moments.count++] = end;
    return moments;
}
