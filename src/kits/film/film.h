// What the film kit's blocks share.
#ifndef KILN_KITS_FILM_FILM_H
#define KILN_KITS_FILM_FILM_H

#include "kiln/film_art.h"
#include "kits/common/checks.h"
#include "kits/common/ease.h"

#define FILM_LOOK .determinism = KILN_LOOK, .kinds = "film"
#define FILM_HOOKS(...) \
    .film = &(const KilnFilmHooks) { \
        __VA_ARGS__ \
    }

// Two rows: the window in which a block acts.
#define WINDOW_ROWS(F, R, id) \
    F(R, id, KilnMoment, from, "When it starts.", KILN_MOMENT, .def = "start") \
    F(R, (id) + 1, KilnMoment, until, "When it ends.", KILN_MOMENT, .def = "end")

#define WHEN_ROW(F, R, id) \
    F(R, id, KilnWire, when, "It does nothing while this is off.", .def = "true")

// Attributes for a row that points out an element, and for a place near one.
#define AN_ELEMENT .to = "element", .names = true
#define NEAR_SET .unit = KILN_UNIT_LENGTH, .min = "-30m", .max = "30m"

KILN_LIST(FilmGores, KilnGore);
KILN_OPTIONAL(OptionalRole, KilnRole);

// Whether a list of gore levels has this one. An empty list has them all.
static inline bool kiln_gores_have(FilmGores gores, KilnGore gore) {
    bool found = gores.count == 0;
    for (uint32_t i = 0; i < gores.count; i++) {
        found |= gores.items[i] == gore;
    }
    return found;
}

static inline float kiln_easef(Ease ease, float share) {
    return kiln_float(kiln_ease(ease, (KilnFix)(kiln_clampf(share, 0, 1) * KILN_ONE)));
}

// Where an element is, and an offset from that along the set's own axes.
static inline KilnPoint kiln_element_point(const KilnInstant *now, KilnRef element,
                                           KilnVec2 offset) {
    return kiln_point_add(kiln_instant_place(now, element.node).origin, kiln_point(offset));
}

// The same as it was at a moment.
static inline KilnPoint kiln_element_point_at(const KilnInstant *now, KilnMoment moment,
                                              KilnRef element, KilnVec2 offset) {
    KilnInstant then = kiln_instant_at(now, (float)moment.screen);
    return kiln_element_point(&then, element, offset);
}

// Reports that a block would show blood or a cut below the level that allows it.
void kiln_check_ladder(KilnCheck *check, KilnPlace place, KilnContentFlag shown, KilnGore gore,
                       KilnMoment moment);

#endif
