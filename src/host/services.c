// What an app may ask of the host.
#include "host/state.h"

#include "author/disk.h"
#include "base/text.h"
#include "host/settings.h"
#include "studio/output.h"

#include <time.h>

void host_show_state(Host *host) {
    shelf_name_maps(&host->shelf, host->variant.language);
    host->face.maps = host->shelf.cards;
    host->face.map_count = host->shelf.count;
    host->face.match = bout_match(&host->bout);
}

void host_forget(Host *host) {
    display_forget(&host->display);
    speaker_forget(&host->speaker);
}

void host_end_job(Host *host, Job *job) {
    notices_report(&host->notices, &job->diagnostics);
    job_hand_up(job, host->call, true);
    const json_t *files = json_object_get(job->call.result, "files");
    for (size_t i = 0; i < json_array_size(files); i++) {
        output_list(host->call, json_string_value(json_array_get(files, i)));
    }
    job_end(job);
}

void host_warn(Host *host, const char *code, const char *hint, const char *format, ...) {
    Job *job = job_begin(host->call);
    va_list arguments;
    va_start(arguments, format);
    const char *message = kiln_arena_vprint(&job->arena, format, arguments);
    va_end(arguments);
    diagnostics_add(&job->diagnostics,
                    (Diagnostic){SEVERITY_WARNING, code, .message = message, .hint = hint});
    host_end_job(host, job);
}

static const KilnMatch *showcase(KilnHost *face, uint32_t map) {
    Host *host = (Host *)face;
    return shelf_showcase(&host->shelf, map, host->variant);
}

static void step_showcase(KilnHost *face, uint32_t map) {
    Host *host = (Host *)face;
    shelf_step_showcase(&host->shelf, map, host->variant);
}

static const char *chosen_id(const Host *host) {
    const Slot *slot = &host->shelf.slots[host->face.map];
    return slot->bundle->ids[slot->index];
}

void host_check_map(Host *host) {
    const char *id = chosen_id(host);
    uint32_t most = host->shelf.cards[host->face.map].max_players;
    bool asked = host->online.room ? host->online.stage_desc.variant.mirror : host->variant.mirror;
    bool mirrored = asked && kiln_pack_find(host_chosen_content(host)->pack, id)->mirrorable;
    call_set(host->call, "id", json_string(id));
    call_set(host->call, "mirror", json_boolean(mirrored));
    if (asked && !mirrored) {
        host_warn(host, "not-mirrored", "Add \"variants\": {\"mirror\": true} to it.",
                  "%s cannot be mirrored, so it is played as it is", id);
    }
    if (host->bout.desc.players > most) {
        host_warn(host, "too-many-players", "They play on until you choose a map again.",
                  "%s is for at most %u players, and there are %u", id, most,
                  host->bout.desc.players);
    }
    host_check_films(host);
}

void host_enter_match(Host *host) {
    const Bundle *bundle = host->shelf.slots[host->face.map].bundle;
    host_show_state(host);
    host_check_map(host);
    closet_tidy(&host->closet);
    host_load_clips(host, &bundle->job->call);
    host->last_film[0] = '\0';
}

KilnStatus host_start(Host *host, KilnMatchDesc desc, KilnError *error) {
    Programme programme = host_chosen_programme(host);
    KilnStageDesc stage = programme_stage(&programme, host->variant);
    desc.seed = host->next_seed;
    desc.rules.no_formulas |= !programme_has_formulas(&programme);
    wardrobe_fill_finishers(host, &programme, &desc);
    host_forget(host);
    KilnStatus status = host->online.room ? online_start(host, desc, error)
                                          : bout_start(&host->bout, &stage, desc, error);
    if (status == KILN_OK) {
        host->next_seed = (host->next_seed + 1) & LARGEST_SEED;
    }
    if (status == KILN_OK && !host->online.room) {
        host_enter_match(host);
    }
    return status;
}

static bool start(KilnHost *face, KilnMatchDesc desc) {
    Host *host = (Host *)face;
    KilnError error;
    bool started = host_start(host, desc, &error) == KILN_OK;
    if (!started) {
        host_warn(host, "unplayable", NULL, "%s", error.message);
    }
    return started;
}

static bool step(KilnHost *face, const KilnInput *inputs) {
    Host *host = (Host *)face;
    Bout *bout = &host->bout;
    bool swapping = bout_will_swap(bout);
    if (swapping || (bout->playback.replay && playback_will_dress(&bout->playback))) {
        host_forget(host);
    }
    bool stepped = bout_step(bout, inputs);
    if (swapping) {
        host_load_leg_clips(host);
    }
    host_show_state(host);
    host->leaving |= host->request.until > 0 && (!stepped || bout->ticks >= host->request.until);
    if (!stepped && bout->playback.state == PLAYBACK_DIVERGED) {
        host_warn(host, "diverged", "`kiln replay` says more.",
                  "the match differs from its recording at tick %d", bout->playback.tick);
    } else if (!stepped && bout->playback.state == PLAYBACK_FAILED) {
        host_warn(host, "unplayable", NULL, "%s", bout->playback.error.message);
    }
    return stepped;
}

static void stop(KilnHost *face) {
    Host *host = (Host *)face;
    host_forget(host);
    if (host->online.room) {
        kiln_room_stop(host->online.room);
    }
    bout_stop(&host->bout);
    host->rehearsing = false;
    host_show_state(host);
}

static bool enter_room(KilnHost *face, const char *invitation) {
    Host *host = (Host *)face;
    KilnError error;
    online_leave(host);
    stop(face);
    bool entered = online_enter(host, invitation, &error) == KILN_OK;
    if (!entered) {
        notices_say(&host->notices, NOTICE_WARNING, "%s", error.message);
    }
    return entered;
}

static void leave_room(KilnHost *face) {
    online_leave((Host *)face);
}

static void propose(KilnHost *face, KilnMatchDesc desc) {
    if (face->online.room) {
        online_propose((Host *)face, desc);
    }
}

static void type(KilnHost *face, bool typing) {
    (void)face;
    (typing ? SDL_StartTextInput : SDL_StopTextInput)();
}

// Named for its map and the time, and never as a file that is there already.
static const char *replay_file(const Host *host, KilnArena *arena) {
    char when[32];
    struct tm local;
    strftime(when, sizeof when, "%Y-%m-%d-%H%M%S", localtime_r(&(time_t){time(NULL)}, &local));
    const char *stem =
        kiln_arena_print(arena, "%sreplays/%s-%s", host->data_folder, when, chosen_id(host));
    const char *file = kiln_arena_print(arena, "%s.sbr", stem);
    for (int copy = 2; disk_exists(file); copy++) {
        file = kiln_arena_print(arena, "%s-%d.sbr", stem, copy);
    }
    return file;
}

static void save_replay(KilnHost *face) {
    Host *host = (Host *)face;
    Job *job = job_begin(host->call);
    const char *file = replay_file(host, &job->arena);
    if (host->bout.recorder && host_save_recording(host, &job->call, file)) {
        notices_say(&host->notices, NOTICE_GOOD, "Saved %s", file);
    }
    host_end_job(host, job);
}

static void save_settings(KilnHost *face) {
    Host *host = (Host *)face;
    json_t *settings = settings_to_json(host->app->settings(host->screens));
    if (host->settings_file && !json_equal(settings, host->saved_settings)) {
        Job *job = job_begin(host->call);
        settings_write(&job->call, host->settings_file, settings);
        host_end_job(host, job);
    }
    json_decref(host->saved_settings);
    host->saved_settings = settings;
}

void host_set_language(Host *host) {
    if (host->fonts) {
        fonts_set_language(host->fonts, host->variant.language);
    }
}

static void change_look(Host *host, KilnVariant variant) {
    host->variant = variant;
    host->face.language = variant.language;
    shelf_name_maps(&host->shelf, variant.language);
    host_set_language(host);
    host_forget(host);
    shelf_close_showcases(&host->shelf);
    if (!host->face.match || host->online.room) { // A room's next match has the new look.
        return;
    }
    Programme programme = host_chosen_programme(host);
    KilnStageDesc stage = programme_stage(&programme, variant);
    const Replay *replay = host->bout.playback.replay;
    KilnError error;
    if ((replay ? bout_watch(&host->bout, replay, variant, &error)
                : bout_dress(&host->bout, &stage, &error)) != KILN_OK) {
        host_warn(host, "unplayable", "The match keeps the look that it had.", "%s", error.message);
    }
    host_show_state(host);
}

static void prefer(KilnHost *face, const KilnPreferences *preferences) {
    Host *host = (Host *)face;
    speaker_set_volumes(&host->speaker, preferences);
    SDL_SetWindowFullscreen(host->display.window,
                            preferences->full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);

    KilnVariant variant = host->variant;
    variant.gore = preferences->gore;
    variant.tier = preferences->tier;
    variant.language = preferences->language ? preferences->language : host->system_language;
    if (variant.gore != host->variant.gore || variant.tier != host->variant.tier ||
        strcmp(variant.language, host->variant.language) != 0) {
        change_look(host, variant);
    }
}

static void hear(KilnHost *face, const KilnSoundList *list) {
    speaker_hear(&((Host *)face)->speaker, list);
}

static void play(KilnHost *face, KilnSound sound) {
    speaker_play(&((Host *)face)->speaker, sound);
}

static void hold(KilnHost *face, KilnHold held) {
    speaker_hold(&((Host *)face)->speaker, held);
}

static const char *key_label(KilnHost *face, const char *input) {
    return devices_key_label(&((Host *)face)->devices, input);
}

static void quit(KilnHost *face) {
    ((Host *)face)->leaving = true;
}

const KilnHost host_services = {
    .showcase = showcase,
    .step_showcase = step_showcase,
    .start = start,
    .step = step,
    .stop = stop,
    .enter_room = enter_room,
    .leave_room = leave_room,
    .propose = propose,
    .type = type,
    .hear = hear,
    .play = play,
    .hold = hold,
    .save_replay = save_replay,
    .save_settings = save_settings,
    .prefer = prefer,
    .key_label = key_label,
    .quit = quit,
};
