// What the routes about packs and channels share.
#ifndef KILN_REGISTRY_API_PACKS_H
#define KILN_REGISTRY_API_PACKS_H

#include "registry/api/route.h"
#include "registry/lists/signing.h"

enum { NOTE_MOST_CHARACTERS = 500, FAILURE_DAYS_KEPT = 90 };

// A column that says what a row's `subject` holds, if that is a pack.
#define SUBJECT_NAME "coalesce((SELECT min(id) FROM items WHERE pack = subject), '') AS item"

#define FIELD_PACK \
    { "hash", FIELD_HASH, "The pack's SHA-256.", true }
#define FIELD_CHANNEL \
    { "channel", FIELD_CHOICE, "The channel.", true, .choices = channel_names }
#define FIELD_NOTE \
    { "note", FIELD_TEXT, "Why, for the audit trail.", .most = NOTE_MOST_CHARACTERS }

extern const char *const platform_names[]; // By KilnPlatform, and then NULL.

// The row in `states` of the pack that the request names. Refuses one that is unknown.
const json_t *pack_asked(Request *request);

// A pack as lists show it, with its items and its releases. It lasts as rows do.
json_t *pack_summary(Request *request, const char *hash);

// Puts that, and all else that is known of it, in the result as "pack".
void pack_give(Request *request, const char *hash);

// The devices that the policy names, and that have not passed a pack that can be played.
json_t *pack_missing_devices(Request *request, const char *hash);

// Turns the rollout and the platforms of a row of `releases` into a percentage and names.
void release_present(json_t *release);

#endif
