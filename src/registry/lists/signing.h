// The signed files that the registry serves. All of these are for within a transaction.
#ifndef KILN_REGISTRY_LISTS_SIGNING_H
#define KILN_REGISTRY_LISTS_SIGNING_H

#include "registry/clerk.h"
#include "registry/keys.h"

#define CHANNEL_LIVE "live"

enum { CHANNEL_COUNT = 3 };
extern const char *const channel_names[CHANNEL_COUNT + 1]; // Ends with NULL.

// The root document that is being served. It needs no transaction.
bool signing_root(Clerk *clerk, SignedRoot *root);

// The list key, if that root names it. Wipe it after use.
bool signing_key(Clerk *clerk, const Root *root, KeyPair *key);

// Gives a channel a content list and a kill list of the next version, from how things now stand.
void signing_publish(Clerk *clerk, const char *channel);

// Takes up the keys folder's root document if that is newer, and renews each list that is due. It
// begins and commits its own transaction, and only if there is something to do.
void signing_keep_up(Clerk *clerk);

#endif
