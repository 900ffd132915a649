// Where a prop goes in the course of a film: held, flying and dropped by turns.
#ifndef KILN_KITS_FILM_PROPS_STATIONS_H
#define KILN_KITS_FILM_PROPS_STATIONS_H

#include "kits/film/film.h"

#define STATION_KINDS(V) \
    V(STATION_HELD, "held", "It is on a point, or stands on the set.") \
    V(STATION_FLOWN, "flown", "It flies there from where it was, and is then held.") \
    V(STATION_DROPPED, "dropped", "It falls from where it was, bounces and comes to rest.")
KILN_ENUM(StationKind, STATION_KINDS);

enum {
    BOUND = KILN_KIND(STATION_HELD) | KILN_KIND(STATION_FLOWN),
    LOOSE = KILN_KIND(STATION_FLOWN) | KILN_KIND(STATION_DROPPED),
};

#define STATION(F, R) \
    F(R, 1, StationKind, kind, "What it does.", .def = "held") \
    F(R, 2, KilnMoment, at, "From when.", KILN_MOMENT, .def = "start") \
    F(R, 3, KilnRef, on, "The point that it turns and moves with. With none, the set's origin.", \
      .to = "point", .names = true, .def = "", .only = BOUND) \
    F(R, 4, KilnVec2, offset, "Its origin, from that.", NEAR_SET, .def = "0m 0m", .only = BOUND) \
    F(R, 5, KilnFix, angle, "Turns it anticlockwise.", .unit = KILN_UNIT_ANGLE, .min = "-180deg", \
      .max = "180deg", .def = "0deg", .only = BOUND) \
    F(R, 6, KilnTicks, over, "How long it flies.", .min = "1t", .max = "5s", .def = "0.4s", \
      .only = KILN_KIND(STATION_FLOWN)) \
    F(R, 7, KilnFix, arc, "How high it goes above the straight way.", .unit = KILN_UNIT_LENGTH, \
      .min = "0m", .max = "10m", .def = "0.5m", .only = KILN_KIND(STATION_FLOWN)) \
    F(R, 8, KilnFix, spin, "Anticlockwise. In a flight, it is rounded to whole turns.", \
      .unit = KILN_UNIT_SPIN, .min = "-3600deg/s", .max = "3600deg/s", .def = "0deg/s", \
      .only = LOOSE) \
    F(R, 9, KilnVec2, velocity, "As it leaves.", .unit = KILN_UNIT_SPEED, .min = "-15m/s", \
      .max = "15m/s", .def = "0m/s 0m/s", .only = KILN_KIND(STATION_DROPPED))
KILN_RECORD(Station, STATION);
KILN_LIST(Stations, Station);

#define STATIONS .lone = true, .fewest = 1, .most = 8, .phrase = "{kind}[ on {on}] at {at}"

#define INK_DOC "How long it takes to be cast from ink, and to melt away. With 0s it is just there."
#define STAYS_ROW(F, R, id, usual) \
    F(R, id, KilnTicks, stays, "How long it stays after the film, unless another film plays.", \
      .max = "30s", .def = usual)

// All that a prop and a weapon prop share.
typedef struct Itinerary {
    const Stations *stations;
    KilnMoment from, until;
    const KilnTicks *ink, *stays;
    KilnLayer layer;
} Itinerary;

void kiln_itinerary_check(KilnPlanning *planning, Itinerary itinerary);

KilnTransform kiln_itinerary_place(const KilnInstant *now, Stations stations,
                                   const KilnPicture *picture);

void kiln_itinerary_draw(KilnCanvas *canvas, Itinerary itinerary, const KilnPicture *picture);

#endif
