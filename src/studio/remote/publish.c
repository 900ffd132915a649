// kiln publish: sends each library and then the pack, waits for each verdict, and releases the
// pack.
#include "studio/assets/store.h"
#include "studio/choices.h"
#include "studio/content.h"
#include "studio/remote/handlers.h"
#include "studio/remote/table.h"
#include "trust/digest.h"

#include <glib.h>
#include <unistd.h>

enum {
    MOST_WAIT_SECONDS = 86400,
    FIRST_POLL_MICROSECONDS = 50000,
    SLOWEST_POLL_MICROSECONDS = 1000000,
    SECONDS_BEFORE_ASKING_FOR_A_WORKER = 5,
};

typedef struct Parcel {
    const char *hash;
    KilnBytes bytes;
    const KilnPack *pack;
    uint32_t place; // Only the libraries before this can be among those that it needs.
} Parcel;

typedef struct Publisher {
    Remote *remote;
    Call *call;
    Content content;
    uint64_t wait; // In seconds.
} Publisher;

static bool pins(const KilnPack *pack, const char *hash) {
    return libraries_need(&(Libraries){&(KilnLibrary){hash}, .count = 1}, pack, 0);
}

static json_t *list_needs(const Publisher *publisher, const Parcel *parcel) {
    const KilnLibrary *libraries = publisher->content.libraries.loaded;
    const KilnPack **users = KILN_NEW(publisher->call->arena, const KilnPack *, parcel->place + 1);
    size_t count = 0;
    users[count++] = parcel->pack;
    json_t *hashes = json_array();
    for (uint32_t i = parcel->place; i-- > 0;) {
        bool needed = false;
        for (size_t user = 0; user < count; user++) {
            needed |= pins(users[user], libraries[i].hash);
        }
        if (needed) {
            users[count++] = libraries[i].pack;
            json_array_append_new(hashes, json_string(libraries[i].hash));
        }
    }
    return hashes;
}

static const json_t *submit(Publisher *publisher, const Parcel *parcel) {
    json_t *hashes = json_array();
    KilnAssets assets = kiln_pack_assets(parcel->pack);
    for (uint32_t i = 0; i < assets.count; i++) {
        if (!assets.items[i].repeat) {
            json_array_append_new(hashes, json_string(assets.items[i].file->hash));
        }
    }
    return remote_send(publisher->remote, "POST", "/api/packs",
                       json_pack("{ss so so}", "hash", parcel->hash, "libraries",
                                 list_needs(publisher, parcel), "assets", hashes));
}

static bool send_file(Publisher *publisher, const Parcel *parcel, const char *hash) {
    Remote *remote = publisher->remote;
    Call *call = publisher->call;
    KilnAssets assets = kiln_pack_assets(parcel->pack);
    for (const KilnAsset *asset = assets.items; asset < assets.items + assets.count; asset++) {
        if (g_strcmp0(asset->file->hash, hash) == 0) {
            const char *beside = content_file_of(&publisher->content, asset->node->document);
            AssetFile file = asset_read(asset, beside, call->arena);
            return file.problem.code
                       ? diagnostics_add(
                             call->diagnostics,
                             asset_diagnostic(asset, beside, &file.problem, call->arena))
                       : remote_upload(remote, remote_path(remote, "/api/files/assets/%s", hash),
                                       file.bytes);
        }
    }
    return remote_upload(remote, remote_path(remote, "/api/files/packs/%s", parcel->hash),
                         parcel->bytes);
}

// Only the files that the registry says it lacks are sent.
static const json_t *send_parcel(Publisher *publisher, const Parcel *parcel) {
    Remote *remote = publisher->remote;
    remote->expected = "missing-files";
    const json_t *answer = submit(publisher, parcel);
    remote->expected = NULL;
    if (answer || publisher->call->diagnostics->errors > 0) {
        return answer;
    }
    const json_t *missing = json_object_get(remote->refusal, "missing");
    for (size_t i = 0; i < json_array_size(missing); i++) {
        if (!send_file(publisher, parcel, json_string_value(json_array_get(missing, i)))) {
            return NULL;
        }
    }
    return submit(publisher, parcel);
}

static void show_waiting(const Publisher *publisher, const json_t *pack, gint64 waited) {
    bool unclaimed = member_is(json_object_get(pack, "job"), "state", "queued");
    const char *stage = !unclaimed ? "at the gate"
                        : waited < (gint64)SECONDS_BEFORE_ASKING_FOR_A_WORKER * G_USEC_PER_SEC
                            ? "in the queue"
                            : "in the queue; is `kiln worker` running?";
    if (publisher->call->progress) {
        publisher->call->progress(NULL, stage,
                                  (double)waited / G_USEC_PER_SEC / (double)publisher->wait);
    } else if (isatty(STDERR_FILENO)) {
        fprintf(stderr, "\r%.12s is %s (%d s)\033[K", member_or_empty(pack, "hash"), stage,
                (int)(waited / G_USEC_PER_SEC));
    }
}

static const json_t *await_verdict(Publisher *publisher, const Parcel *parcel, const json_t *pack) {
    Remote *remote = publisher->remote;
    gint64 started = g_get_monotonic_time();
    gint64 waited = 0;
    for (gulong pause = FIRST_POLL_MICROSECONDS;
         member_is(pack, "status", "draft") && waited < (gint64)publisher->wait * G_USEC_PER_SEC;
         pause = MIN(pause + pause / 4, SLOWEST_POLL_MICROSECONDS)) {
        show_waiting(publisher, pack, waited);
        g_usleep(pause);
        pack = json_object_get(
            remote_get(remote, remote_path(remote, "/api/packs/%s", parcel->hash)), "pack");
        waited = g_get_monotonic_time() - started;
    }
    if (waited > 0 && !publisher->call->progress && isatty(STDERR_FILENO)) {
        fputs("\r\033[K", stderr);
    }
    return pack;
}

// The worker had only the pack, so its findings have no lines in any source.
static void report_findings(Publisher *publisher, const Parcel *parcel) {
    Remote *remote = publisher->remote;
    json_t *report = remote_get(remote, remote_path(remote, "/api/packs/%s/report", parcel->hash));
    size_t index;
    const json_t *stage;
    json_array_foreach(json_object_get(report, "stages"), index, stage) {
        json_t *findings = json_object_get(stage, "findings");
        for (size_t i = 0; i < json_array_size(findings); i++) {
            json_t *finding = json_array_get(findings, i);
            json_t *document = json_object_get(finding, "document");
            json_object_set(finding, "file", document ? document : json_null());
        }
        diagnostics_add_json(publisher->call->diagnostics, findings);
    }
}

static bool judge(Publisher *publisher, const Parcel *parcel, const json_t *pack) {
    Call *call = publisher->call;
    const json_t *job = json_object_get(pack, "job");
    if (member_is(pack, "status", "draft")) {
        return call_fail(call, "no-verdict",
                         member_is(job, "state", "queued")
                             ? "Check that `kiln worker` is running, and publish again."
                             : "Publish again to go on waiting.",
                         "%s has been sent, and is still waiting for the gate", parcel->hash);
    }
    if (member_is(pack, "status", "failed")) {
        return call_fail(call, "gate-failed", "See the workers' logs, and publish again.",
                         "no worker could gate %s: %s", parcel->hash,
                         member_or_empty(job, "problem"));
    }
    bool refused = member_is(pack, "status", "refused");
    if (refused || member_is(pack, "status", "pulled")) {
        diagnostics_add(
            call->diagnostics,
            (Diagnostic){.code = refused ? "refused" : "pulled",
                         .message = kiln_arena_print(call->arena, "%s %s", parcel->hash,
                                                     refused ? "was refused by the registry's gate"
                                                             : "has been pulled"),
                         .hint = refused ? "`kiln gate` on the documents gives each finding's line."
                                         : "Publish a revision that mends it."});
    }
    if (refused) {
        report_findings(publisher, parcel);
    }
    return pack && call->diagnostics->errors == 0;
}

static bool deliver(Publisher *publisher, const Parcel *parcel) {
    const json_t *sent = json_object_get(send_parcel(publisher, parcel), "pack");
    const json_t *pack = await_verdict(publisher, parcel, sent);
    if (pack && parcel->pack == publisher->content.pack) {
        call_set(publisher->call, "pack", json_deep_copy(pack));
    }
    return judge(publisher, parcel, pack);
}

static void deliver_all(Publisher *publisher) {
    Call *call = publisher->call;
    Remote *remote = publisher->remote;
    const Content *content = &publisher->content;
    const Libraries *libraries = &content->libraries;
    Digest hash = kiln_digest_of(content->bytes);
    call_set(call, "hash", json_string(hash.hex));
    for (uint32_t i = 0; i < libraries->count; i++) {
        const KilnLibrary *library = &libraries->loaded[i];
        if (!deliver(publisher,
                     &(Parcel){library->hash, libraries->files[i].bytes, library->pack, i})) {
            return;
        }
    }
    if (!deliver(publisher, &(Parcel){hash.hex, content->bytes, content->pack, libraries->count})) {
        return;
    }
    const char *channel = call_text(call, "channel");
    if (strcmp(channel, "none") != 0) {
        json_t *answer =
            remote_send(remote, "POST", remote_path(remote, "/api/channels/%s/release", channel),
                        json_pack("{ss}", "hash", hash.hex));
        warn_outranked(call, remote_adopt(remote, answer));
    }
    const json_t *pack = json_object_get(call->result, "pack");
    table_print_one(call->text, pack, PACK_COLUMNS " warnings");
    if (member_is(pack, "status", "gated")) {
        fprintf(call->text, "A person can approve it at %s/#/packs/%s\n", remote->url, hash.hex);
    }
}

void publish(Remote *remote) {
    Call *call = remote->call;
    Publisher publisher = {remote, call, {.check_assets = true}};
    if (strcmp(call_text(call, "channel"), "live") == 0) {
        call_fail(call, "usage", "A person uses `kiln packs approve` and `kiln channels release`.",
                  "nothing is published straight to live");
        return;
    }
    if (call_chosen(call, "channel", &(uint32_t){0}) &&
        call_number(call, "wait", 0, MOST_WAIT_SECONDS, &publisher.wait) &&
        content_open(call, &publisher.content)) {
        deliver_all(&publisher);
    }
    content_release(call, &publisher.content);
}
