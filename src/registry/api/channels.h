// What the routes that read and change channels share.
#ifndef KILN_REGISTRY_API_CHANNELS_H
#define KILN_REGISTRY_API_CHANNELS_H

#include "registry/api/packs.h"

// Puts the request's channel in the result as "channel".
void channel_give(Request *request);

#endif
