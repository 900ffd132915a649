// One frame: input, any reload, the ticks that are due, and a picture of the time between two.
#include "host/state.h"

#include <math.h>

// After a longer stall the game slips, instead of racing to catch up.
#define LONGEST_FRAME_SECONDS 0.25

// A limit just over the display's rate only matters where waiting for it does not work.
#define SYNCHRONISED_MARGIN 1.25

void host_sense(void *context, KilnSense sense) {
    Host *host = context;
    host->face.pads = host->devices.connected;
    if (sense.kind == KILN_SENSE_UNPLUG) {
        notices_say(&host->notices, NOTICE_WARNING, "Pad %u is unplugged.", sense.device);
    }
    host->app->sense(host->screens, sense);
}

static void take_input(Host *host) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        bool is_key = event.type == SDL_KEYDOWN || event.type == SDL_KEYUP;
        if (event.type == SDL_QUIT) {
            host->leaving = true;
        } else if (is_key && event.key.keysym.scancode == SDL_SCANCODE_F3) {
            host->shows_timings ^= event.type == SDL_KEYDOWN && !event.key.repeat;
        } else if (event.type == SDL_AUDIODEVICEREMOVED && host->speaker.device &&
                   !event.adevice.iscapture && event.adevice.which == host->speaker.device) {
            speaker_close(&host->speaker);
            host_warn(host, "no-audio", "Start the game again to have it back.",
                      "the audio device has gone, so there is no sound");
        } else {
            devices_handle(&host->devices, &event, host->display.window, host->face.size);
        }
    }
    if (host->display.window) {
        display_measure(&host->display);
    }
    host->face.size = host->display.size;
    host->face.pads = host->devices.connected;
}

static void draw_timings(Host *host) {
    char footnote[96];
    if (host->display.gl) {
        GlCounts counts = gl_counts(host->display.gl);
        snprintf(footnote, sizeof footnote, "GL \u00b7 %u draw calls \u00b7 %u quads",
                 counts.draw_calls, counts.instances);
    } else {
        snprintf(footnote, sizeof footnote, "CPU \u00b7 %u commands", host->list.count);
    }
    timings_draw(&host->timings, footnote, host->face.size, &host->list);
}

static void draw(Host *host) {
    kiln_draw_list_clear(&host->list);
    host->app->draw(host->screens, host->leaving ? 0 : (float)(1 - host->owed), &host->list);
    notices_draw(&host->notices, host->face.size, &host->list);
    if (host->shows_timings) {
        draw_timings(host);
    }
    if (host->list.dropped > 0 && !host->told_of_crowding) {
        host->told_of_crowding = true;
        host_warn(host, "crowded", "Lower the detail in the options.",
                  "a frame has too many shapes, and some are left out");
    }

    const char *title = host->app->title(host->screens);
    if (title != host->title) {
        char text[160];
        snprintf(text, sizeof text, "%s - %s", host->call->game->name, title);
        SDL_SetWindowTitle(host->display.window, text);
        host->title = title;
    }
}

static void render(Host *host) {
    KilnError error;
    if (display_render(&host->display, &host->list, &error) != KILN_OK) {
        call_fail(host->call, "render-failed", host->display.gl ? "Try --renderer cpu." : NULL,
                  "%s", error.message);
        host->leaving = true;
    }
    const KilnError *trouble = fonts_trouble(host->fonts);
    if (trouble && !host->told_of_fonts) {
        host->told_of_fonts = true;
        host_warn(host, "no-font", "Any other font that has the letters stands in for it.", "%s",
                  trouble->message);
    }
    uint32_t missing = fonts_take_missing(host->fonts);
    if (missing && !host->told_of_glyphs) {
        host->told_of_glyphs = true;
        host_warn(host, "missing-glyph", fonts_advice(missing), FONTS_MISSING_FORMAT, missing);
    }
}

bool host_frame(Host *host, double elapsed) {
    Timings *timings = &host->timings;
    timings_begin_frame(timings, elapsed);
    take_input(host);
    timings_end_phase(timings, PHASE_INPUT);

    elapsed = fmin(elapsed, LONGEST_FRAME_SECONDS);
    notices_age(&host->notices, elapsed);
    if (!host->online.room) {
        host_reload(host, elapsed); // An edit would make a map another pack than the room's.
    }
    feed_poll(host);
    timings_end_phase(timings, PHASE_RELOAD);

    host->owed += elapsed * KILN_TICK_RATE;
    while (host->owed >= 1 && !host->leaving) {
        wardrobe_follow(host);
        online_tick(host);
        host->app->tick(host->screens);
        host->owed--;
    }
    wardrobe_follow(host);
    feed_borrow_film(host, host_follow_film(host));
    timings_end_phase(timings, PHASE_SIMULATE);
    if (host->online.request.headless) {
        return !host->leaving;
    }

    draw(host);
    timings_end_phase(timings, PHASE_DRAW);
    render(host);
    timings_end_phase(timings, PHASE_RENDER);

    peephole_answer(host);

    // The last frame stays where a screenshot can read it.
    if (!host->leaving) {
        display_present(&host->display);
    }
    timings_end_phase(timings, PHASE_PRESENT);
    timings_add(timings, PHASE_SOUND, speaker_take_time(&host->speaker));
    return !host->leaving;
}

static double frame_seconds(const Host *host) {
    if (host->request.frame_rate > 0) {
        return 1.0 / host->request.frame_rate;
    }
    return 1 / (display_refresh_rate(&host->display) *
                (host->display.synchronised ? SYNCHRONISED_MARGIN : 1));
}

// Opens a host, gives it frames by the clock until the player leaves, and closes it.
static void run(Call *call) {
    const KilnApp *app = call->studio->app;
    Host *host = content_needs(call, app, "screens") ? host_open(call, app) : NULL;
    if (!host) {
        return;
    }
    double last = timings_now();
    double due = last;
    for (double elapsed = 0; host_frame(host, elapsed);) {
        due = fmax(due + frame_seconds(host), timings_now());
        timings_wait_until(due);
        double now = timings_now();
        elapsed = now - last;
        last = now;
    }
    host_close(host);
}

const KilnTools kiln_game_tools = {"game", (const Handler[]){{&command_game, run}, {0}}};
