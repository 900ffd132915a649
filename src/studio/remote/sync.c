// kiln sync: the client library, driven from the command line.
#include "studio/assets/store.h"
#include "studio/choices.h"
#include "studio/libraries.h"
#include "studio/output.h"
#include "studio/remote/handlers.h"
#include "studio/remote/subscription.h"
#include "studio/remote/table.h"
#include "trust/digest.h"

#include <glib.h>
#include <unistd.h>

enum { BAR_WIDTH = 30 };

static const double megabyte = 1024 * 1024;

typedef struct Sync {
    Call *call;
    KilnClient *client;
    KilnVariant variant;
    KilnProgress progress;
    bool showing;
} Sync;

static bool on_progress(void *context, KilnProgress progress) {
    Sync *sync = context;
    sync->progress = progress;
    if (sync->showing && progress.total > 0) {
        char bar[BAR_WIDTH + 1] = {0};
        for (uint64_t i = 0; i < BAR_WIDTH; i++) {
            bar[i] = i * progress.total < progress.done * BAR_WIDTH ? '#' : '.';
        }
        fprintf(stderr, "\r[%s] %.1f / %.1f MB\033[K", bar, (double)progress.done / megabyte,
                (double)progress.total / megabyte);
    }
    return true;
}

static bool report(Sync *sync, const KilnError *error) {
    return diagnostics_add(sync->call->diagnostics,
                           subscription_diagnostic(error, sync->call->arena));
}

static void warn(Call *call, const char *code, const char *hint, const char *message) {
    diagnostics_add(call->diagnostics,
                    (Diagnostic){SEVERITY_WARNING, code, .message = message, .hint = hint});
}

static void update(Sync *sync) {
    Call *call = sync->call;
    const char *const *owned = call_list(call, "owned");
    const char *const *wanted = call_list(call, "want");
    KilnUpdateDesc desc = {owned,       g_strv_length((char **)owned),
                           wanted,      g_strv_length((char **)wanted),
                           on_progress, sync};
    KilnError error;
    if (kiln_client_sync(sync->client, &desc, &error) != KILN_OK) {
        call->failed = true;
        report(sync, &error);
    }
    if (sync->showing) {
        fputs("\r\033[K", stderr);
    }
}

// Reading packs out.

// With no `file` it only reads them.
static bool copy_pack(Sync *sync, KilnLoan *loan, const KilnLibrary *pack, const char *file) {
    KilnArena scratch = tool_arena();
    KilnBytes bytes;
    KilnError error;
    bool copied = true;
    KilnAssets assets = kiln_pack_assets(pack->pack);
    for (uint32_t i = 0; copied && i < assets.count; i++) {
        const KilnAsset *asset = &assets.items[i];
        copied = (kiln_loan_read(loan, asset->file->hash, &scratch, &bytes, &error) == KILN_OK ||
                  report(sync, &error)) &&
                 (!file || asset_write(sync->call, file, asset->media, bytes));
    }
    if (copied && file) {
        copied = (kiln_loan_read(loan, pack->hash, &scratch, &bytes, &error) == KILN_OK ||
                  report(sync, &error)) &&
                 output_write(sync->call, file, bytes);
    }
    if (copied && file) {
        output_list(sync->call, file);
    }
    kiln_arena_release(&scratch);
    return copied;
}

static void borrow(Sync *sync, const char *hash, const char *file) {
    KilnLoan *loan;
    KilnError error;
    if (kiln_loan_begin(sync->client, sync->call->engine, hash, sync->variant, &loan, &error) !=
        KILN_OK) {
        report(sync, &error);
        return;
    }
    KilnLoaned loaned = kiln_loan_packs(loan);
    bool copied = true;
    for (uint32_t i = 0; copied && i < loaned.count; i++) {
        const KilnLibrary *pack = &loaned.packs[i];
        bool is_library = file && i + 1 < loaned.count;
        copied = copy_pack(sync, loan, pack,
                           is_library ? library_path(sync->call->arena, file, pack->hash) : file);
    }
    kiln_loan_end(loan);
}

// A pack that fails leaves the catalogue, and what its items fall back to is then checked too.
static void check_all(Sync *sync) {
    json_t *checked = json_object();
    for (uint32_t i = 0; i < kiln_client_catalogue(sync->client).count;) {
        const char *hash = kiln_client_catalogue(sync->client).items[i++].pack;
        if (!json_object_get(checked, hash)) {
            json_object_set_new(checked, hash, json_true());
            size_t errors = sync->call->diagnostics->errors;
            borrow(sync, hash, NULL);
            i = sync->call->diagnostics->errors > errors ? 0 : i;
        }
    }
    json_decref(checked);
}

static void write_item(Sync *sync) {
    Call *call = sync->call;
    const KilnItem *item = kiln_client_item(sync->client, call_text(call, "item"));
    if (item) {
        borrow(sync, item->pack, call_text(call, "output"));
    } else {
        diagnostics_add(
            call->diagnostics,
            (Diagnostic){.code = "no-item",
                         .message = kiln_arena_print(call->arena, "the store has no \"%s\"",
                                                     call_text(call, "item")),
                         .hint = "The result lists those that it has."});
    }
}

// The result.

static void describe(const Sync *sync) {
    Call *call = sync->call;
    KilnCatalogue catalogue = kiln_client_catalogue(sync->client);
    json_t *items = json_array();
    for (const KilnItem *item = catalogue.items; item < catalogue.items + catalogue.count; item++) {
        json_array_append_new(items, json_pack("{so so sI ss sb sb}", "id",
                                               json_text(call->arena, item->id), "kind",
                                               json_text(call->arena, item->kind), "rev",
                                               (json_int_t)item->rev, "pack", item->pack, "offered",
                                               item->offered, "fallback", item->fallback));
    }
    json_t *hidden = json_array();
    for (const char *const *id = call_list(call, "owned"); *id; id++) {
        if (!kiln_client_item(sync->client, *id)) {
            json_array_append_new(hidden, json_text(call->arena, *id));
        }
    }
    for (const char *const *hash = call_list(call, "want"); *hash; hash++) {
        if (!kiln_client_has(sync->client, *hash)) {
            warn(call, "not-available", "Only an approved pack that is not pulled can be had.",
                 kiln_arena_print(call->arena, "the store does not have %s", *hash));
        }
    }
    json_object_update_new(
        call->result,
        json_pack("{sI sb sI sI so so}", "version", (json_int_t)catalogue.version, "formulas",
                  catalogue.formulas, "waiting", (json_int_t)catalogue.waiting, "fetchedBytes",
                  (json_int_t)sync->progress.done, "items", items, "hidden", hidden));
    if (json_array_size(items) > 0) {
        table_print(call->text, items, "id kind rev offered fallback pack");
    } else {
        fprintf(call->text,
                "The %s channel has no items for this player. --channel picks another.\n",
                call_text(call, "channel"));
    }
    table_print_one(call->text, call->result, "version formulas fetchedBytes waiting hidden");
}

static bool read_options(Call *call, KilnClientDesc *desc) {
    uint32_t platform;
    uint64_t capacity = 0;
    if (call_given(call, "item") != call_given(call, "output")) {
        return call_fail(call, "usage", "Give both, or neither.",
                         "--item and --output go together");
    }
    bool valid = call_chosen(call, "platform", &platform) &&
                 (!call_given(call, "capacity") ||
                  call_number(call, "capacity", 1, UINT32_MAX, &capacity)) &&
                 (!call_given(call, "output") || output_check(call, "output"));
    *desc = (KilnClientDesc){.platform = valid ? platform : 0, .capacity = (uint32_t)capacity};
    return valid;
}

void run_sync(Call *call) {
    KilnClientDesc desc = {0};
    Subscription subscription = {0};
    if (read_options(call, &desc) &&
        subscription_open(&subscription, call, desc, subscription_store(call, "store"))) {
        Sync sync = {call, subscription.client, KILN_USUAL_VARIANT,
                     .showing = isatty(STDERR_FILENO)};
        sync.variant.platform = desc.platform;
        if (!call_given(call, "offline")) {
            update(&sync);
        }
        if (call_given(call, "check")) {
            check_all(&sync);
        }

        // What the check found is then fetched again, and reported.
        if (!call_given(call, "offline") && !call->failed && kiln_client_due(sync.client)) {
            update(&sync);
        }
        if (call_given(call, "item")) {
            write_item(&sync);
        }
        describe(&sync);
    }
    subscription_close(&subscription);
}
