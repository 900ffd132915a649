// Works out a channel's content list from its releases.
#ifndef KILN_REGISTRY_LISTS_LISTING_H
#define KILN_REGISTRY_LISTS_LISTING_H

#include "registry/clerk.h"
#include "trust/list.h"

// Queries for the packs of the channel $1.
#define RELEASED "SELECT pack FROM releases WHERE channel = $1 AND until = 0"
#define RELEASED_OR_NEEDED RELEASED " UNION SELECT library FROM needs WHERE pack IN (" RELEASED ")"

// Refuses a channel whose list would be too long with every release in it. So however a pull
// changes which of them are listed, it cannot fail for want of room.
bool listing_check_room(Clerk *clerk, const char *channel);

// Fills in the list's packs and items, and gives the row of each of those packs, in the same order.
// A pulled pack stays in it only if the kill list names it, so that clients keep its files in case
// it is restored.
json_t *listing_compose(Clerk *clerk, const char *channel, ContentList *list);

#endif
