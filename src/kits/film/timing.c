#include "kits/film/timing.h"

extern const KilnBlock kiln_clock;

float kiln_film_screen_time(const KilnFilm *film, float take) {
    KilnTicks low = 0;
    KilnTicks high = film->length;
    if (take <= 0 || take > (float)film->take.length) {
        return (float)(take <= 0 ? low : high);
    }
    while (high - low > 1) {
        KilnTicks middle = (low + high) / 2;
        bool passed = kiln_float(film->clock[middle]) >= take;
        low = passed ? low : middle;
        high = passed ? middle : high;
    }
    float before = kiln_float(film->clock[low]);
    return (float)low + (take - before) / (kiln_float(film->clock[high]) - before);
}

KilnInstant kiln_instant_after(const KilnInstant *now, float ticks) {
    return kiln_instant_at(now, kiln_film_screen_time(now->film, now->take + ticks));
}

void kiln_check_after_clock(KilnCheck *check, const char *what) {
    const KilnDocument *document = check->node->document;
    for (const KilnNode *node = check->node; node < document->nodes + document->node_count;
         node++) {
        if (node->block == &kiln_clock) {
            const char *message = kiln_arena_print(
                check->arena, "%s is listed after it, and would undo %s", node->id, what);
            kiln_check_report(
                check, (KilnProblem){{0}, "unsorted", message, "List this block after the clock."});
        }
    }
}
