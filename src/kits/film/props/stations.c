#include "kits/film/props/stations.h"

#include "kits/film/point.h"

#include <math.h>

void kiln_itinerary_check(KilnPlanning *planning, Itinerary itinerary) {
    KilnCheck *check = planning->check;
    const Station *first = itinerary.stations->items;
    const Station *last = first + itinerary.stations->count - 1;
    if (first->kind != STATION_HELD) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(first->kind), "no-effect",
                                               "it has nowhere to start from",
                                               "Begin with a station that is \"held\"."});
    } else if (first->at.screen > 0) {
        kiln_check_report(check,
                          (KilnProblem){KILN_PLACE(first->at), "no-effect",
                                        "the first station holds from the start",
                                        "To have it appear later, give the block \"from\"."});
    }
    for (const Station *station = first + 1; station <= last; station++) {
        kiln_check_later(check, &station->at, &station[-1].at);
    }
    bool gone = itinerary.until.screen < planning->film->length;
    if (*itinerary.stays > 0 && (gone || (last->kind != STATION_DROPPED && last->on.node))) {
        kiln_check_report(
            check, (KilnProblem){KILN_PLACE(*itinerary.stays), "left-in-the-air",
                                 gone ? "it is gone before the film ends"
                                      : "it ends on a body, which the game takes back",
                                 gone ? "Remove \"until\", or \"stays\"."
                                      : "End with a station that is \"dropped\", or on the set."});
    } else if (*itinerary.stays > 0 && itinerary.layer == KILN_LAYER_TOP) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(*itinerary.stays), "no-effect",
                                               "the \"top\" layer goes with the film",
                                               "Give it another \"layer\"."});
    }
    if (*itinerary.ink > 0 && itinerary.from.screen == 0 && !gone) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(*itinerary.ink), "no-effect",
                                               "it is there for the whole film",
                                               "Give it a later \"from\", or an \"until\".",
                                               .warning = true});
    }
}

static KilnTransform place_at(const KilnInstant *now, const Station *first, const Station *station,
                              const KilnPicture *picture) {
    KilnTransform held = kiln_transform_compose(
        kiln_point_frame(now, station->on.node),
        kiln_transform(kiln_point(station->offset), kiln_float(station->angle), 1, false));
    float age = kiln_take_since(now, station->at);
    if (station == first || station->kind == STATION_HELD ||
        (station->kind == STATION_FLOWN && age >= (float)station->over)) {
        return held;
    }
    KilnInstant then = kiln_instant_at(now, (float)station->at.screen);
    KilnTransform left = place_at(&then, first, station - 1, picture);
    float spin = kiln_float(station->spin);
    if (station->kind == STATION_DROPPED) {
        return kiln_art_dropped(now, picture, left, kiln_point(station->velocity), spin, age);
    }
    return kiln_art_flown(left, held, kiln_float(station->arc),
                          roundf(spin * (float)station->over / KILN_TICK_RATE),
                          age / (float)station->over);
}

KilnTransform kiln_itinerary_place(const KilnInstant *now, Stations stations,
                                   const KilnPicture *picture) {
    const Station *station = stations.items + stations.count - 1;
    while (station > stations.items && !kiln_instant_reached(now, station->at)) {
        station--;
    }
    return place_at(now, stations.items, station, picture);
}

void kiln_itinerary_draw(KilnCanvas *canvas, Itinerary itinerary, const KilnPicture *picture) {
    const KilnInstant *now = canvas->instant;
    float share = kiln_instant_presence(now, itinerary.from, itinerary.until, *itinerary.ink);
    if (canvas->layer == itinerary.layer && share > 0) {
        kiln_art_inked(canvas->list, picture,
                       kiln_itinerary_place(now, *itinerary.stations, picture), share,
                       kiln_instant_lingering(now, *itinerary.stays));
    }
}
