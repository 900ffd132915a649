// A client, made from a command's OPTIONS_SUBSCRIPTION.
#ifndef KILN_STUDIO_REMOTE_SUBSCRIPTION_H
#define KILN_STUDIO_REMOTE_SUBSCRIPTION_H

#include "kiln/client.h"
#include "studio/delivery/commands.h"

typedef struct Subscription {
    KilnClient *client;
    KilnTransport transport;
    const char *store;
    int lock; // The store's descriptor.
} Subscription;

// The folder that --store names, or else the usual one.
const char *subscription_store(const Call *call, const char *usual);

// Of `desc` it takes the platform, the capacity and whether the last run crashed. Reports a
// failure. Close it either way.
bool subscription_open(Subscription *subscription, Call *call, KilnClientDesc desc,
                       const char *store);
void subscription_close(Subscription *subscription);

// Why an update or a loan failed, as a diagnostic whose text is in the arena.
Diagnostic subscription_diagnostic(const KilnError *error, KilnArena *arena);

#endif
