// Refuses a block that asks for more gore than a level allows.
#include "document/gore.h"
#include "kits/film/film.h"

void kiln_check_ladder(KilnCheck *check, KilnPlace place, KilnContentFlag shown, KilnGore gore,
                       KilnMoment moment) {
    if (!(kiln_gore_forbids(gore) & KILN_KIND(shown))) {
        return;
    }
    bool cuts = shown == KILN_CONTENT_CUTS;
    const char *message =
        kiln_arena_print(check->arena, "%s would show %s at %s gore, at tick %d", check->node->id,
                         cuts ? "a cut" : "blood", KilnGore_choices[gore].name, (int)moment.screen);
    kiln_check_report(check, (KilnProblem){place, "gore-ladder", message,
                                           cuts ? "Only extreme gore has cuts."
                                                : "Low gore has no blood. Use medium or extreme."});
}
