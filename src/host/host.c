// Opens and closes a host. Only the window is a must: the game goes on without any other part.
#include "host/state.h"

#include "author/disk.h"
#include "host/settings.h"
#include "studio/output.h"
#include "studio/preview/preview.h"
#include "studio/workspace/workspace.h"

#include <inttypes.h>
#include <signal.h>

enum { FRAME_COMMANDS = 1 << 17, USUAL_PLAYERS = 4 };

static const char *system_language(KilnArena *arena) {
    SDL_Locale *locales = SDL_GetPreferredLocales();
    const char *tag = "en";
    if (locales && locales->language) {
        tag = kiln_arena_print(arena, locales->country ? "%s-%s" : "%s", locales->language,
                               locales->country);
    }
    SDL_free(locales);
    return tag;
}

// A glyph takes memory when it is first drawn, so the usual ones are drawn before the game is.
static void warm_glyphs(Host *host) {
    enum { LAST_OF_LATIN = 0x17f };
    kiln_draw_list_clear(&host->list);
    for (KilnFont font = KILN_FONT_INTERFACE; font <= KILN_FONT_COMIC; font++) {
        char text[2 * LAST_OF_LATIN + 16] = "\u2013\u2019\u2026\u2039\u203a";
        char *next = text + strlen(text);
        for (unsigned code = '!'; code <= LAST_OF_LATIN; code += code == '~' ? 0xa1 - '~' : 1) {
            if (code > '~') {
                *next++ = (char)(0xc0 | code >> 6);
            }
            *next++ = (char)(code > '~' ? 0x80 | (code & 0x3f) : code);
        }
        kiln_draw_label(&host->list,
                        (KilnLabel){text, {0, 8}, 16, host->display.size.x, .font = font},
                        kiln_flat(kiln_rgb(0)));
    }
    display_render(&host->display, &host->list, &(KilnError){0});

    // Nobody sees these, so one that no font has is worth a warning only once a real text uses it.
    fonts_take_missing(host->fonts);
}

static bool open_window(Host *host) {
    Call *call = host->call;
    KilnError error = {KILN_OUT_OF_MEMORY, "no memory for text"};
    if (host->online.request.headless) {
        return SDL_Init(SDL_INIT_EVENTS) == 0 ||
               call_fail(call, "no-window", NULL, "%s", SDL_GetError());
    }
    host->fonts = fonts_open_leniently();
    host->request.display.fonts = host->fonts;
    if (!host->fonts || display_open(&host->display, &host->request.display, &error) != KILN_OK) {
        return call_fail(
            call, "no-window",
            "`kiln preview` and `kiln play` need none. SDL_VIDEODRIVER=dummy runs it unseen.", "%s",
            error.message);
    }
    if (host->display.no_gl.status != KILN_OK) {
        host_warn(host, "no-gl",
                  "The CPU draws instead. --renderer cpu asks for that, with no warning.", "%s",
                  host->display.no_gl.message);
    }
    host->face.size = host->display.size;
    kiln_draw_list_init(&host->list, call->arena, FRAME_COMMANDS);
    warm_glyphs(host);
    return true;
}

static void open_devices(Host *host) {
    host->devices = (Devices){.sense = host_sense, .context = host};
    if (host->online.request.headless) {
        return;
    }
    if (!devices_open()) {
        host_warn(host, "no-pads", "The keyboard still works.", "pads cannot be used: %s",
                  SDL_GetError());
    }
    KilnError error;
    if (!call_given(host->call, "no-sound") && speaker_open(&host->speaker, &error) != KILN_OK) {
        host_warn(host, "no-audio",
                  "Captions are in the options. --no-sound asks for silence, with no warning.",
                  "there is no sound, as no audio device would open: %s", error.message);
    }

    const Bundle *own = &host->shelf.own;
    if (own->job) {
        speaker_load_clips(&host->speaker, &own->job->call, &own->content);
        notices_report(&host->notices, &own->job->diagnostics);
        job_hand_up(own->job, host->call, true);
    }
}

// A game that is confined to a repository leaves the player's own settings and replays alone.
static const char *find_data_folder(const Call *call) {
    if (disk_root()) {
        return kiln_arena_print(call->arena, "%s/" WORKSPACE_PRIVATE "/game/", disk_root());
    }
    char *folder = SDL_GetPrefPath("Kiln", call->game->name);
    const char *copy = kiln_arena_print(call->arena, "%s", folder ? folder : "./");
    SDL_free(folder);
    return copy;
}

static void read_settings(Host *host) {
    Call *call = host->call;
    const char *file = call_given(call, "settings")
                           ? call_text(call, "settings")
                           : kiln_arena_print(call->arena, "%ssettings.json", host->data_folder);
    KilnSettings settings = host->app->settings(host->screens);
    Job *job = job_begin(call);
    host->settings_file =
        settings_read(&job->call, file, call_given(call, "settings"), settings) ? file : NULL;
    host->saved_settings = settings_to_json(settings);
    host_end_job(host, job);
}

// A replay, a tape and --quick begin with a match.
static bool open_match(Host *host) {
    const Request *request = &host->request;
    KilnError error = {KILN_OK};
    if (request->replay.leg_count > 0) {
        bout_watch(&host->bout, &request->replay, host->variant, &error);
        host_load_leg_clips(host);
    } else if (request->quick) {
        const KilnMapCard *map = &host->shelf.cards[host->face.map];
        KilnMatchDesc desc = host->face.plan;
        if (desc.players == 0) {
            desc.players = (uint32_t)kiln_clamp(USUAL_PLAYERS, (int32_t)map->min_players,
                                                (int32_t)map->max_players);
        }
        host_start(host, desc, &error);
    }
    host_show_state(host);
    host->face.watching = request->replay.leg_count > 0 || host->bout.tape.players > 0;
    return error.status == KILN_OK ||
           refuse_pack(host->call,
                       request->replay.leg_count > 0 ? host->call->operands[0]
                                                     : host_chosen_content(host)->file,
                       &error);
}

static bool open_room(Host *host) {
    Call *call = host->call;
    KilnError error;
    host->face.online = (KilnOnline){NULL, call_given(call, "relay"), host->online.invitation};
    return !(call_given(call, "host") || call_given(call, "join")) ||
           online_enter(host, call_text(call, "join"), &error) == KILN_OK ||
           call_fail(call, error.status == KILN_MISUSE ? "usage" : "unreachable",
                     "Check the address or the code.", "%s", error.message);
}

static void release(Host *host) {
    online_leave(host);
    json_decref(host->online.desyncs);
    json_decref(host->online.summary);
    peephole_close(&host->peephole);
    feed_close(&host->feed);
    speaker_close(&host->speaker);
    if (host->screens) {
        host->app->destroy(host->screens);
    }
    bout_release(&host->bout);
    host_end_reloads(host);
    closet_close(&host->closet);
    shelf_close(&host->shelf);
    devices_close(&host->devices);
    display_close(&host->display);
    fonts_close(host->fonts);
    json_decref(host->saved_settings);
    SDL_Quit();
}

Host *host_open(Call *call, const KilnApp *app) {
    Host *host = KILN_NEW(call->arena, Host, 1);
    *host = (Host){host_services,
                   call,
                   app,
                   .bout.game = call->game,
                   .reload_log = json_array(),
                   .shows_timings = call_given(call, "timings")};
    host->face.engine = call->engine;
    host->data_folder = find_data_folder(call);

    // SDL turns these into a request to leave, but only where nothing else handles them.
    signal(SIGINT, SIG_DFL);
    signal(SIGTERM, SIG_DFL);
    if (!host_read_request(host) || !open_window(host)) {
        release(host);
        return NULL;
    }
    host->system_language = system_language(call->arena);
    host->face.language = host->variant.language = host->system_language;
    host_set_language(host);
    open_devices(host);
    wardrobe_follow(host); // It shelves the films that skins carry.
    if (!open_match(host) || !open_room(host)) {
        release(host);
        return NULL;
    }
    host->screens = app->create(&host->face);
    if (!host->screens) {
        exit_out_of_memory();
    }
    read_settings(host);
    if (!host->online.request.headless) {
        peephole_open(host);
    }
    app->begin(host->screens);
    wardrobe_follow(host);
    return host;
}

static void save_files(Host *host) {
    Call *call = host->call;
    bool rendered = !call->failed;
    host->face.save_settings(&host->face);
    if (call_given(call, "record") && host->bout.recorder) {
        host_save_recording(host, call, call_text(call, "record"));
    } else if (call_given(call, "record")) {
        host_warn(host, "no-match", NULL, "no match was played, so there is nothing to record");
    }
    if (call_given(call, "screenshot") && rendered) {
        Image image;
        if (!display_capture(&host->display, &image)) {
            call_fail(call, "render-failed", NULL, "the last frame could not be read back");
        } else if (preview_write_png(call, &image, call_text(call, "screenshot"))) {
            output_list(call, call_text(call, "screenshot"));
        }
        image_release(&image);
    }
}

static void describe(Host *host) {
    Call *call = host->call;
    const Bout *bout = &host->bout;
    const char *hash = kiln_arena_print(call->arena, "%016" PRIx64, bout->hash);
    if (bout->recorder) {
        call_set(call, "seed", json_integer((json_int_t)bout->desc.seed));
        call_set(call, "mode", json_string(call->game->modes[bout->desc.mode]));
        call_set(call, "players", json_integer(bout->desc.players));
        call_set(call, "formulas", json_boolean(!bout->desc.rules.no_formulas));
        call_set(call, "hazards", json_boolean(!bout->desc.rules.no_hazards));
        call_set(call, "pace", json_string(KilnPace_choices[bout->desc.rules.pace].name));
    }
    if (bout->recorder || bout->playback.replay) {
        call_set(call, "ticks", json_integer(bout->ticks));
        call_set(call, "hash", json_string(hash));
        call_set(call, "film",
                 *host->last_film ? json_text(call->arena, host->last_film) : json_null());
        fprintf(call->text, "The last match ran for %d ticks, and its hash is %s.\n", bout->ticks,
                hash);
    }
    if (host->online.summary) {
        call_set(call, "room", json_incref(host->online.summary));
    }
    if (host->online.request.headless) {
        return;
    }
    call_set(call, "renderer", json_string(host->display.gl ? "gl" : "cpu"));
    call_set(call, "frames", json_integer((json_int_t)host->timings.whole.frames));
    call_set(call, "phases", timings_to_json(&host->timings));
    call_set(call, "sound",
             host->speaker.frames == 0
                 ? json_null()
                 : json_pack("{sIsf}", "frames", (json_int_t)host->speaker.frames, "peak",
                             round(1e3 * host->speaker.peak) / 1e3));
    call_set(call, "reloads", json_incref(host->reload_log));
}

void host_close(Host *host) {
    speaker_close(&host->speaker);
    save_files(host);
    online_leave(host);
    describe(host);
    release(host);
}
