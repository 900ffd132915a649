#include "host/state.h"

#include <glib.h>

_Static_assert((int)KILN_WORN_HASH_DIGITS == KILN_SHORT_HASH_DIGITS, "a client knows what is worn");

static Hanger *hang(Host *host, const char *pack) {
    Hanger *hanger = g_new0(Hanger, 1);
    if (!feed_load_bundle(host, pack, &hanger->bundle)) {
        // One that was damaged will be fetched again. Any other would only fail again.
        if (!kiln_client_has(host->feed.subscription.client, pack)) {
            g_free(hanger);
            return NULL;
        }
        g_strlcpy(hanger->bundle.delivered.hex, pack, sizeof hanger->bundle.delivered.hex);
    }
    hanger->next = host->closet.first;
    host->closet.first = hanger;
    return hanger;
}

const Bundle *closet_find(Host *host, const char *pack) {
    const KilnClient *client = host->feed.subscription.client;
    if (!client || !kiln_client_has(client, pack)) {
        return NULL;
    }
    Hanger *hanger = host->closet.first;
    while (hanger && !g_str_has_prefix(hanger->bundle.delivered.hex, pack)) {
        hanger = hanger->next;
    }
    hanger = hanger ? hanger : hang(host, pack);
    if (hanger) {
        hanger->used = true;
    }
    return hanger && hanger->bundle.cosmetic_count > 0 ? &hanger->bundle : NULL;
}

// A pack that fails to load leaves the catalogue, which then has the revision before it.
const Bundle *closet_find_item(Host *host, const char *id) {
    const KilnClient *client = host->feed.subscription.client;
    for (const KilnItem *item; client && (item = kiln_client_item(client, id));) {
        const char *pack = item->pack;
        const Bundle *bundle = closet_find(host, pack);
        item = kiln_client_item(client, id);
        if (bundle || !item || strcmp(item->pack, pack) == 0) {
            return bundle;
        }
    }
    return NULL;
}

void closet_tidy(Closet *closet) {
    for (Hanger **link = &closet->first; *link;) {
        Hanger *hanger = *link;
        if (hanger->used) {
            hanger->used = false;
            link = &hanger->next;
        } else {
            *link = hanger->next;
            bundle_release(&hanger->bundle);
            g_free(hanger);
        }
    }
}

void closet_close(Closet *closet) {
    while (closet->first) {
        closet_tidy(closet);
    }
}
