// Reads the options that say which pictures are wanted, and makes them.
#include "author/disk.h"
#include "studio/choices.h"
#include "studio/output.h"
#include "studio/preview/preview.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { SMALLEST_SIDE = 16, USUAL_STILL = 2 * KILN_TICK_RATE };

static bool add_time(Call *call, Times *times, KilnTicks tick) {
    size_t place = 0;
    while (place < times->count && times->items[place] < tick) {
        place++;
    }
    if (place < times->count && times->items[place] == tick) {
        return true;
    }
    if (times->count == PREVIEW_MOST_STILLS) {
        return call_fail(call, "usage", "Ask for fewer, or for --video.",
                         "that is over the limit of %d stills", PREVIEW_MOST_STILLS);
    }
    memmove(&times->items[place + 1], &times->items[place], (times->count++ - place) * sizeof tick);
    times->items[place] = tick;
    return true;
}

static bool read_time(Call *call, const char *name, const char *text, const char *least,
                      const Times *times, KilnTicks *ticks) {
    const char *longest = kiln_unit_print(call->arena, KILN_UNIT_TIME, times->longest);
    return !text || call_quantity(call, name, text, KILN_UNIT_TIME, least, longest, ticks);
}

static bool read_times(Call *call, Times *times) {
    bool lasting = call_given(call, "video") || preview_wants_wav(call);
    bool repeating = call_given(call, "every") || lasting;
    if (call_given(call, "at") + call_given(call, "every") + call_given(call, "video") > 1) {
        return call_fail(call, "usage", "Give one of them.",
                         "--at, --every and --video do not go together");
    }
    if (call_given(call, "until") && !repeating) {
        return call_fail(call, "usage", "For one still, use --at.",
                         "--until needs --every, --video or a WAV file");
    }
    KilnTicks step = 0;
    times->until = times->longest;
    bool valid = read_time(call, "until", call_text(call, "until"), "1t", times, &times->until) &&
                 read_time(call, "every", call_text(call, "every"), "1t", times, &step);
    for (KilnTicks tick = 0; valid && step > 0 && tick <= times->until; tick += step) {
        valid = add_time(call, times, tick);
    }
    KilnTicks tick = kiln_min(USUAL_STILL, times->longest);
    for (const char *const *text = call_list(call, "at"); valid && *text; text++) {
        valid = read_time(call, "at", *text, "0s", times, &tick) && add_time(call, times, tick);
    }
    if (lasting && (times->until == 0 || times->until > PREVIEW_LONGEST)) {
        return call_fail(call, "usage", "Say where it stops with --until, or take stills.",
                         "a video or a WAV file lasts from a tick to the limit of 10 minutes");
    }
    return valid && (times->count > 0 || add_time(call, times, tick));
}

bool preview_read_size(Call *call, KilnPoint *size) {
    const char *text = call_text(call, "size");
    char *end = NULL;
    long width = strtol(text, &end, 10);
    long height = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : 0;
    *size = (KilnPoint){(float)width, (float)height};
    bool valid = !*end && width >= SMALLEST_SIDE && height >= SMALLEST_SIDE &&
                 width <= IMAGE_MAX_SIDE && height <= IMAGE_MAX_SIDE;
    return valid ||
           call_fail(
               call, "usage",
               "Give WIDTHxHEIGHT, such as 1280x720, from 16 to the limit of 8192 pixels a side.",
               "--size cannot be \"%s\"", text);
}

static bool check_sound_options(Call *call) {
    static const char *const pictorial[] = {"at",     "every",    "video", "size",
                                            "no-hud", "no-sound", "sees"};
    for (size_t i = 0; i < KILN_COUNT(pictorial) && preview_wants_wav(call); i++) {
        if (call_given(call, pictorial[i])) {
            return call_fail(call, "usage", "Leave it out, or name a PNG or an MP4 file.",
                             "--%s does nothing for a WAV file", pictorial[i]);
        }
    }
    return !call_given(call, "no-sound") || call_given(call, "video") ||
           call_fail(call, "usage", "Stills have no sound.", "--no-sound needs --video");
}

static bool check_extension(Call *call) {
    const char *file = call_text(call, "output");
    const char *dot = strrchr(file, '.');
    struct stat target;
    if ((*file && file[strlen(file) - 1] == '/') ||
        (disk_stat(file, &target) == 0 && S_ISDIR(target.st_mode))) {
        return call_fail(call, "usage", "Name a file in it.", "%s is a folder", file);
    }
    if (dot && strcasecmp(dot, ".mp4") == 0 && !call_given(call, "video")) {
        return call_fail(call, "usage", "Add it, or name a PNG file for stills.",
                         "an MP4 needs --video");
    }
    const char *wanted = call_given(call, "video") ? ".mp4" : ".png";
    return !dot || strchr(dot, '/') || strcasecmp(dot, wanted) == 0 || preview_wants_wav(call) ||
           call_fail(call, "usage",
                     "Stills are PNG files, --video makes an MP4, and sound alone is a WAV file.",
                     "the output's name should end in %s", wanted);
}

Choices sight_choices(const Call *call) {
    (void)call;
    return (Choices){sight_names, SIGHT_COUNT};
}

bool preview_read_request(Preview *preview, Times *times) {
    Call *call = preview->call;
    uint32_t camera = 0;
    uint32_t sight = 0;
    bool valid = check_sound_options(call) && read_times(call, times) &&
                 preview_read_size(call, &preview->shot.size) &&
                 call_chosen(call, "cam", &camera) && call_chosen(call, "sees", &sight);
    preview->sight = (Sight)sight;
    preview->shot.whole_map = camera == 1;
    preview->shot.hud = !call_given(call, "no-hud");
    return valid && check_extension(call) && output_check(call, "output") &&
           content_needs(call, call->game->draw, "drawing");
}

void preview_write_request(Preview *preview, const Times *times) {
    const char *file = call_text(preview->call, "output");
    if (call_given(preview->call, "video")) {
        preview_write_video(preview, times->until, file);
    } else if (preview_wants_wav(preview->call)) {
        preview_write_wav(preview, times->until, file);
    } else {
        preview_write_stills(preview, times->items, times->count, file);
    }
}
