// Whom a sensor or a switch answers to.
#ifndef KILN_KITS_MAP_SENSORS_WHO_H
#define KILN_KITS_MAP_SENSORS_WHO_H

#include "kiln/block.h"

#define WHOS(V) \
    V(WHO_FIGHTERS, "fighters", "People and bots.") \
    V(WHO_BOTS, "bots", "Only bots.") \
    V(WHO_PEOPLE, "people", "Only people.") \
    V(WHO_PROPS, "props", "Crates and barrels.") \
    V(WHO_ITEMS, "items", "Weapons and pickups that nobody holds.")
KILN_ENUM(Who, WHOS);
KILN_LIST(Whos, Who);

// Rows 60 and 61.
#define WHO_ROWS(F, R, usually) \
    F(R, 60, Whos, who, "Whom it answers to. " usually " if left out.", .lone = true, .most = 5) \
    F(R, 61, KilnOptionalInt, team, "Of fighters, only this team or player, from 1.", .min = "1", \
      .max = "8")

enum { WHO_ANY_FIGHTER = KILN_KIND(WHO_BOTS) | KILN_KIND(WHO_PEOPLE) };

typedef struct Filter {
    uint32_t whos; // A mask of KILN_KIND(Who).
    int32_t team;  // From 1, or zero for any.
} Filter;

static inline Filter kiln_filter(Whos who, KilnOptionalInt team, uint32_t usual) {
    Filter filter = {who.count > 0 ? 0 : usual, team.value};
    for (uint32_t i = 0; i < who.count; i++) {
        filter.whos |= who.items[i] == WHO_FIGHTERS ? WHO_ANY_FIGHTER : KILN_KIND(who.items[i]);
    }
    return filter;
}

static inline bool kiln_filter_admits_fighter(Filter filter, uint8_t team, bool bot) {
    return filter.whos & KILN_KIND(bot ? WHO_BOTS : WHO_PEOPLE) &&
           (filter.team == 0 || filter.team == team + 1);
}

static inline bool kiln_filter_admits(Filter filter, const KilnBody *body) {
    return body->kind == KILN_BODY_PLAYER
               ? kiln_filter_admits_fighter(filter, body->team, body->bot)
               : filter.whos & KILN_KIND(body->kind == KILN_BODY_PROP ? WHO_PROPS : WHO_ITEMS);
}

// What a zone should be for bots, which go only where they would count.
static inline KilnZoneKind kiln_filter_zone(Filter filter, KilnZoneKind if_bots_count) {
    return filter.whos & KILN_KIND(WHO_BOTS) ? if_bots_count : KILN_ZONE_SENSOR;
}

#endif
