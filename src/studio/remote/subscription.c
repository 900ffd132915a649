#include "studio/remote/subscription.h"

#include "author/disk.h"
#include "author/source.h"
#include "studio/choices.h"
#include "studio/remote/files.h"
#include "studio/remote/remote.h"
#include "trust/keys.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <sys/file.h>
#include <unistd.h>

#define KEY_HINT "Give the key that `kiln registry` prints, or its keys/root.pub."

typedef struct Keys {
    const char **items;
    uint32_t count;
} Keys;

static bool add_key(Call *call, Keys *keys, const char *text) {
    keys->items = kiln_arena_grow(call->arena, keys->items, keys->count, sizeof *keys->items);
    keys->items[keys->count++] = kiln_arena_print(call->arena, "%s", text);
    return kiln_key_parse(text, &(PublicKey){0});
}

static bool add_keys_of_file(Call *call, Keys *keys, const char *file) {
    Source source;
    if (!source_read(&source, file, 1, call->diagnostics)) {
        return false;
    }
    bool valid = true;
    for (const char *const *word = file_words(source.text, call->arena); *word; word++) {
        valid &= add_key(call, keys, *word);
    }
    return valid || call_fail(call, "usage", KEY_HINT, "%s does not hold public keys", file);
}

static bool read_keys(Call *call, Keys *keys) {
    for (const char *const *value = call_values(call, "root-key"); *value; value++) {
        if (disk_exists(*value) ? !add_keys_of_file(call, keys, *value)
                                : !add_key(call, keys, *value)) {
            return call->diagnostics->errors == 0 &&
                   call_fail(call, "usage", KEY_HINT,
                             "--root-key is neither a file nor 64 hexadecimal digits");
        }
    }
    return keys->count > 0 || call_fail(call, "usage", KEY_HINT, "--root-key is needed");
}

// The client library leaves this to the app, as a phone runs only one of it.
static bool take_store(Subscription *subscription, Call *call) {
    const char *store = subscription->store;
    if (!disk_check(store, DISK_WRITE, call->diagnostics)) {
        return false;
    }
    g_mkdir_with_parents(store, 0777);
    subscription->lock = disk_open(store, O_RDONLY | O_DIRECTORY | O_CLOEXEC, 0);
    if (subscription->lock < 0) {
        return call_fail(call, "unwritable", "Name a folder with --store.", "cannot use %s: %s",
                         store, strerror(errno));
    }
    return flock(subscription->lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK ||
           call_fail(call, "store-busy", "Close the other, or name another folder with --store.",
                     "another program is using %s", store);
}

const char *subscription_store(const Call *call, const char *usual) {
    return call_given(call, "store") ? call_text(call, "store") : usual;
}

bool subscription_open(Subscription *subscription, Call *call, KilnClientDesc desc,
                       const char *store) {
    *subscription = (Subscription){.store = store, .lock = -1};
    const char *url = remote_url(call);
    Keys keys = {0};
    uint64_t app;
    if (!url || !read_keys(call, &keys) || !call_chosen(call, "channel", &(uint32_t){0}) ||
        !call_number(call, "app", 0, UINT32_MAX, &app) || !take_store(subscription, call)) {
        return false;
    }
    char *game = g_ascii_strdown(call->game->name, -1);
    desc.game = game;
    desc.channel = call_text(call, "channel");
    desc.root_keys = keys.items;
    desc.root_key_count = keys.count;
    desc.player = call_given(call, "player") ? call_text(call, "player") : g_get_user_name();
    desc.app = (uint32_t)app;
    desc.report_failures = call_given(call, "report-failures");
    desc.files = kiln_folder_files(subscription->store);
    desc.clock = kiln_system_clock();

    KilnError error;
    bool open = kiln_curl_open(url, &subscription->transport, &error) == KILN_OK;
    desc.transport = subscription->transport;
    open = open && kiln_client_open(&desc, &subscription->client, &error) == KILN_OK;
    g_free(game);
    call->failed |= !open;
    return open || diagnostics_add(call->diagnostics, subscription_diagnostic(&error, call->arena));
}

void subscription_close(Subscription *subscription) {
    kiln_client_close(subscription->client);
    kiln_curl_close(&subscription->transport);
    if (subscription->store && subscription->lock >= 0) {
        close(subscription->lock);
    }
    *subscription = (Subscription){0};
}

Diagnostic subscription_diagnostic(const KilnError *error, KilnArena *arena) {
    static const char *const remarks[][2] = {
        [KILN_OUT_OF_MEMORY] = {"out-of-memory", "Close something, and try again."},
        [KILN_CORRUPT] = {"corrupt", "Sync again."},
        [KILN_TOO_NEW] = {"too-new", "Update Kiln."},
        [KILN_TOO_LARGE] = {"too-large", "Tell the registry's operator."},
        [KILN_INVALID] = {"invalid", "It has been set aside. Tell the registry's operator."},
        [KILN_NOT_FOUND] = {"missing", "Check the address and the channel."},
        [KILN_MISUSE] = {"usage", "See --help."},
        [KILN_DISK_FAILED] = {"disk-failed", "Check the store's permissions and the free space."},
        [KILN_UNREACHABLE] = {"unreachable", "Check the address and the network."},
        [KILN_UNTRUSTED] = {"untrusted",
                            "Check the root key, the address and this machine's clock."},
        [KILN_CANCELLED] = {"cancelled", "Sync again."},
    };
    return (Diagnostic){.code = remarks[error->status][0],
                        .message = kiln_arena_print(arena, "%s", error->message),
                        .hint = remarks[error->status][1]};
}
