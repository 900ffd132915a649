// Live reload. An edit replaces what is running only once all of it has loaded.
#include "host/state.h"

#include "studio/cli.h"
#include "studio/recording.h"

#include <math.h>
#include <unistd.h>

// An editor may empty a file before it writes it, so a fault must last this long to be shown.
#define SETTLING_SECONDS 0.06

enum { MOST_LOGGED = 50 };

// Standard input can be read only once.
static bool read_piped(Host *host) {
    const Call *call = host->call;
    for (size_t i = 0; i < call->operand_count && !host->reloads.piped.text; i++) {
        if (strcmp(call->operands[i], "-") == 0) {
            return source_read(&host->reloads.piped, "-", MAX_DOCUMENT_MEGABYTES,
                               call->diagnostics);
        }
    }
    return true;
}

static uint64_t hash_content(uint64_t hash, const Content *content) {
    hash = kiln_hash_bytes(hash, content->bytes.data, content->bytes.size);
    for (uint32_t i = 0; i < content->libraries.count; i++) {
        KilnBytes library = content->libraries.files[i].bytes;
        hash = kiln_hash_bytes(hash, library.data, library.size);
    }
    return hash;
}

// Finding the sources looks at folders and files that are not used, so the watch alone cannot tell
// an edit. A source that is saved unchanged counts as one, as that is how to load its assets again.
static uint64_t fingerprint_of(const Bundle *bundle, bool loaded, Sources sources) {
    uint64_t hash = loaded ? hash_content(KILN_HASH_START, &bundle->content) : KILN_HASH_START;
    for (size_t i = 0; i < sources.count; i++) {
        hash = watch_hash_save(hash, sources.items[i].file);
    }
    const Diagnostics *diagnostics = &bundle->job->diagnostics;
    for (size_t i = 0; i < diagnostics->count; i++) {
        const Diagnostic *item = &diagnostics->items[i];
        hash = kiln_hash_text(kiln_hash_text(hash, item->file ? item->file : ""), item->message);
    }
    return hash;
}

static bool load_watched(const Host *host, Reloads *reloads, Bundle *bundle) {
    Job *job = job_begin(host->call);
    *bundle = (Bundle){job};
    double started = watch_now();
    Checkout checkout = {&job->call, .piped = reloads->piped};
    Sources sources = {0};
    bool loaded = content_gather(&job->call, &checkout, reloads->operands, &sources) &&
                  bundle_load(bundle, job, sources.items, sources.count);
    watch_follow(&reloads->watch, checkout_seen(&checkout), started);
    reloads->fingerprint = fingerprint_of(bundle, loaded, sources);
    return loaded;
}

bool host_load_operands(Host *host, Bundle *bundle) {
    *bundle = (Bundle){0};
    host->reloads.operands = operands_of(host->call);
    return read_piped(host) && load_watched(host, &host->reloads, bundle);
}

bool host_load_worn(Host *host, Reloads *reloads, Bundle *bundle) {
    bool loaded = load_watched(host, reloads, bundle);
    bundle->map_count = 0;
    return loaded && (bundle->cosmetic_count > 0 ||
                      call_fail(&bundle->job->call, "usage", "Give a map or a film without --wear.",
                                "%s has no cosmetic to wear", reloads->operands.items[0]));
}

bool host_load_leg(const Host *host, Job *job, Content *content) {
    const Playback *playback = &host->bout.playback;
    return recording_load_leg(&job->call, &playback->replay->legs[playback->leg], content);
}

void host_load_leg_clips(Host *host) {
    Job *job = job_begin(host->call);
    Content content = {0};
    if (host->bout.playback.match && host_load_leg(host, job, &content)) {
        speaker_load_clips(&host->speaker, &job->call, &content);
    }
    content_release(&job->call, &content);
    host_end_job(host, job);
}

// Whether the match in play has anything of the user's, before an edit or after it.
static bool is_touched(const Host *host, const Bundle *edited) {
    const Bundle *before = &host->shelf.own;
    return host->face.match &&
           (host->face.map < before->map_count || before->film_count + edited->film_count > 0);
}

// Moves the fight to the new version of its map and its films. With no such fight, a stage is
// opened all the same, to learn whether the game would refuse it.
static bool try_edited(Host *host, Bundle *bundle) {
    const Bundle *before = &host->shelf.own;
    if (before->map_count > 0 && !content_find_map(&bundle->job->call, &bundle->content, NULL)) {
        return false;
    }
    Slot slot = host->shelf.slots[host->face.map];
    if (slot.bundle == before) {
        slot = (Slot){bundle, bundle_find(bundle, before->ids[slot.index], 0)};
    } else if (!is_touched(host, bundle) && bundle->map_count > 0) {
        slot = (Slot){bundle};
    }
    Programme programme = host_programme_with(host, bundle, slot);
    KilnStageDesc desc = programme_stage(&programme, host->variant);
    KilnError error;
    KilnStatus status = KILN_OK;
    host_forget(host);
    if (is_touched(host, bundle)) {
        status = bout_swap(&host->bout, &desc, &error);
    } else {
        Scene trial;
        status = scene_open(&trial, host->call->game, &desc, &(KilnMatchDesc){0}, &error);
        scene_close(&trial, host->call->game);
    }
    return status == KILN_OK || refuse_pack(&bundle->job->call, bundle->content.file, &error);
}

// The terminal gets every diagnostic as it comes, and the result keeps the latest reloads.
static void log_reload(Host *host, const Job *job, json_t *entry) {
    json_t *log = host->reload_log;
    json_object_set_new(entry, "diagnostics", diagnostics_to_json(&job->diagnostics));
    json_array_append_new(log, entry);
    if (json_array_size(log) > MOST_LOGGED) {
        json_array_remove(log, 0);
    }
    const char *no_color = getenv("NO_COLOR");
    print_diagnostics(stderr, &job->diagnostics,
                      isatty(STDERR_FILENO) && (!no_color || !*no_color));
}

static void play_cue(Host *host, const char *id) {
    speaker_play(&host->speaker, (KilnSound){kiln_engine_sound(host->face.engine, id), 1});
}

static void take_own(Host *host, Bundle bundle) {
    bool touched = is_touched(host, &bundle);
    host->face.map = shelf_replace(&host->shelf, bundle, host->face.map);
    host_show_state(host);
    if (touched) {
        host_check_map(host);
    }
}

static void take_worn(Host *host, size_t index, Bundle bundle) {
    bool has_films = host->shelf.worn[index].film_count + bundle.film_count > 0;
    host_forget(host);
    shelf_replace_worn(&host->shelf, index, bundle);
    host_show_state(host);
    if (has_films && host->face.match) {
        host_recast(host);
    }
}

static void take(Host *host, const Reloads *reloads, Bundle bundle) {
    Job *job = bundle.job;
    if (reloads == &host->reloads) {
        take_own(host, bundle);
    } else {
        take_worn(host, (size_t)(reloads - host->worn_reloads), bundle);
    }
    host_load_clips(host, &job->call);
    wardrobe_follow(host);

    double milliseconds = round(1e4 * watch_age(&reloads->watch)) / 10;
    log_reload(host, job,
               json_pack("{sbsfsi}", "ok", true, "ms", milliseconds, "tick", host->bout.ticks));
    fprintf(stderr, "Reloaded in %.0f ms.\n", milliseconds);
    notices_set_problem(&host->notices, NULL);
    notices_report(&host->notices, &job->diagnostics);
    notices_say(&host->notices, NOTICE_GOOD, "Reloaded in %.0f ms", milliseconds);
    play_cue(host, "ui-reload");
}

static void report_broken(Host *host, const Job *job) {
    log_reload(host, job, json_pack("{sbsi}", "ok", false, "tick", host->bout.ticks));
    fputs("The last good version is still running.\n", stderr);
    notices_set_problem(&host->notices, &job->diagnostics);
    play_cue(host, "ui-error");
}

// Gives whether there was an edit, good or not.
static bool try_edit(Host *host, Reloads *reloads) {
    bool own = reloads == &host->reloads;
    uint64_t before = reloads->fingerprint;
    Bundle bundle;
    bool loaded = own ? host_load_operands(host, &bundle) : host_load_worn(host, reloads, &bundle);
    if (reloads->fingerprint == before) {
        bundle_release(&bundle);
        return false;
    }
    bundle_release(&reloads->broken);
    if (loaded && (!own || try_edited(host, &bundle))) {
        take(host, reloads, bundle);
    } else {
        reloads->broken = bundle;
        reloads->broken_for = 0;
    }
    return true;
}

static void poll_files(Host *host, Reloads *reloads, double elapsed) {
    bool edited = reloads->watch.files && watch_poll(&reloads->watch) && try_edit(host, reloads);
    if (!edited && reloads->broken.job) {
        reloads->broken_for += elapsed;
        if (reloads->broken_for >= SETTLING_SECONDS) {
            report_broken(host, reloads->broken.job);
            bundle_release(&reloads->broken);
        }
    }
}

void host_reload(Host *host, double elapsed) {
    poll_files(host, &host->reloads, elapsed);
    for (size_t i = 0; i < host->shelf.worn_count; i++) {
        poll_files(host, &host->worn_reloads[i], elapsed);
    }
}

void host_end_reloads(Host *host) {
    for (size_t i = 0; i <= host->shelf.worn_count; i++) {
        Reloads *reloads = i == 0 ? &host->reloads : &host->worn_reloads[i - 1];
        bundle_release(&reloads->broken);
        watch_release(&reloads->watch);
    }
    json_decref(host->reload_log);
}
