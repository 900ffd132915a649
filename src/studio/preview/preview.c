// kiln preview: reads what is wanted, starts a match, and films it.
#include "studio/preview/preview.h"

#include "gate/play.h"
#include "kiln/block.h"
#include "studio/output.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum {
    MOST_STILLS = 64,
    SMALLEST_SIDE = 16,
    FRAME_COMMANDS = 4096,
    COMMANDS_PER_BLOCK = 24,
    COMMANDS_PER_COPY = 4,
};

#define LONGEST "600s"

typedef struct Times {
    KilnTicks items[MOST_STILLS];
    size_t count;
    KilnTicks until;
} Times;

bool preview_rasterise(Preview *preview, const KilnDrawList *list, Image *image) {
    return raster_draw(preview->raster, list, image) ||
           call_fail(preview->call, "render-failed", NULL, "%s",
                     raster_error(preview->raster)->message);
}

bool preview_shoot(Preview *preview, KilnTicks tick) {
    const KilnGame *game = preview->call->game;
    for (; preview->tick < tick; preview->tick++) {
        play_tick(game, preview->match, preview->desc.players);
    }
    kiln_draw_list_clear(&preview->list);
    KilnView view = game->draw(preview->match, preview->shot, &preview->list);
    preview_draw_overlays(preview, &view);
    if (preview->list.dropped > 0 && preview->call->diagnostics->warnings == 0) {
        diagnostics_add(
            preview->call->diagnostics,
            (Diagnostic){SEVERITY_WARNING, "crowded",
                         .message = "a frame has too many shapes, and some are left out",
                         .hint = "Use fewer overlays, or a closer camera."});
    }
    return preview_rasterise(preview, &preview->list, &preview->image);
}

static bool add_time(Call *call, Times *times, KilnTicks tick) {
    size_t place = 0;
    while (place < times->count && times->items[place] < tick) {
        place++;
    }
    if (place < times->count && times->items[place] == tick) {
        return true;
    }
    if (times->count == MOST_STILLS) {
        return call_fail(call, "usage", "Ask for fewer, or for --video.",
                         "that is over the limit of %d stills", MOST_STILLS);
    }
    memmove(&times->items[place + 1], &times->items[place], (times->count++ - place) * sizeof tick);
    times->items[place] = tick;
    return true;
}

static bool read_times(Call *call, Times *times) {
    bool repeating = call_given(call, "every") || call_given(call, "video");
    if (call_given(call, "at") + call_given(call, "every") + call_given(call, "video") > 1) {
        return call_fail(call, "usage", "Give one of them.",
                         "--at, --every and --video do not go together");
    }
    if (call_given(call, "until") && !repeating) {
        return call_fail(call, "usage", "For one still, use --at.",
                         "--until needs --every or --video");
    }
    KilnTicks step = 0;
    bool valid =
        call_quantity(call, "until", call_text(call, "until"), KILN_UNIT_TIME, "1t", LONGEST,
                      &times->until) &&
        (!call_given(call, "every") || call_quantity(call, "every", call_text(call, "every"),
                                                     KILN_UNIT_TIME, "1t", LONGEST, &step));
    for (KilnTicks tick = 0; valid && step > 0 && tick <= times->until; tick += step) {
        valid = add_time(call, times, tick);
    }
    const char *const *texts = call_given(call, "at")
                                   ? call_list(call, "at")
                                   : (const char *[]){call_text(call, "at"), NULL};
    for (KilnTicks tick = 0; valid && !repeating && *texts; texts++) {
        valid = call_quantity(call, "at", *texts, KILN_UNIT_TIME, "0s", LONGEST, &tick) &&
                add_time(call, times, tick);
    }
    return valid;
}

static bool read_size(Call *call, KilnPoint *size) {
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

static bool read_overlays(Preview *preview) {
    static const char *const names[OVERLAY_COUNT] = {"grid", "colliders", "nav", "ids"};
    Call *call = preview->call;
    for (const char *const *name = call_list(call, "overlay"); *name; name++) {
        size_t index = 0;
        while (index < OVERLAY_COUNT && strcmp(names[index], *name) != 0) {
            index++;
        }
        if (index == OVERLAY_COUNT) {
            return call_fail_unknown(call, "overlay", *name, names, OVERLAY_COUNT);
        }
        preview->overlays[index] = true;
    }
    return !preview->overlays[OVERLAY_NAV] || content_needs(call, call->game->survey, "survey");
}

static bool read_look(Preview *preview) {
    static const char *const cameras[] = {"game", "fit"};
    Call *call = preview->call;
    uint32_t camera = 0;
    uint64_t round = 0;
    bool valid = read_size(call, &preview->shot.size) && read_overlays(preview) &&
                 call_number(call, "round", 0, PLAY_MAX_ROUNDS, &round) &&
                 call_choice(call, "cam", cameras, KILN_COUNT(cameras), &camera);
    preview->shot.whole_map = camera == 1;
    preview->shot.hud = !call_given(call, "no-hud");
    preview->desc.first_round = (uint32_t)round;
    preview->desc.drawn = true;
    return valid;
}

// Scenery that is recorded takes one command however large it is. The rest takes one for each
// shape.
static uint32_t frame_capacity(const KilnDocument *map) {
    uint32_t capacity = FRAME_COMMANDS;
    for (const KilnNode *node = map->nodes; node < map->nodes + map->node_count; node++) {
        uint32_t per_shape = node->block->dress ? COMMANDS_PER_COPY : node->block->draw != NULL;
        capacity += COMMANDS_PER_BLOCK + per_shape * node->shapes;
    }
    return capacity;
}

static bool check_extension(Call *call) {
    const char *file = call_text(call, "output");
    const char *dot = strrchr(file, '.');
    struct stat target;
    if ((*file && file[strlen(file) - 1] == '/') ||
        (stat(file, &target) == 0 && S_ISDIR(target.st_mode))) {
        return call_fail(call, "usage", "Name a file in it.", "%s is a folder", file);
    }
    const char *wanted = call_given(call, "video") ? ".mp4" : ".png";
    return !dot || strchr(dot, '/') || strcasecmp(dot, wanted) == 0 ||
           call_fail(call, "usage", "Stills are PNG files, and --video makes an MP4.",
                     "the output's name should end in %s", wanted);
}

bool preview_start(Preview *preview) {
    Call *call = preview->call;
    KilnError error = {KILN_OUT_OF_MEMORY, "no memory for the picture"};
    uint32_t capacity = frame_capacity(preview->content.scene->document);
    capacity += preview->overlays[OVERLAY_NAV] ? 4 * FRAME_COMMANDS : 0;
    kiln_draw_list_init(&preview->list, call->arena, capacity);
    preview->fonts = fonts_open(&error);
    preview->raster = preview->fonts ? raster_create(preview->fonts) : NULL;
    bool ready =
        preview->raster &&
        image_create(&preview->image, (int)preview->shot.size.x, (int)preview->shot.size.y) &&
        call->game->match_start(preview->content.stage, &preview->desc, &preview->match, &error) ==
            KILN_OK;
    return ready || call_fail(call, "render-failed", NULL, "%s", error.message);
}

void preview_finish(Preview *preview) {
    if (preview->match) {
        preview->call->game->match_end(preview->match);
    }
    image_release(&preview->image);
    raster_destroy(preview->raster);
    fonts_close(preview->fonts);
    content_release(preview->call, &preview->content);
}

static void run(Call *call) {
    Preview preview = {.call = call};
    Times times = {0};
    if (read_times(call, &times) && read_look(&preview) && check_extension(call) &&
        output_check(call, false) && content_needs(call, call->game->draw, "drawing") &&
        content_open_map(call, &preview.content) &&
        content_plan_match(call, &preview.content, true, &preview.desc) &&
        content_open_stage(call, &preview.content) && preview_start(&preview)) {
        if (call_given(call, "video")) {
            preview_write_video(&preview, times.until, call_text(call, "output"));
        } else {
            preview_write_stills(&preview, times.items, times.count, call_text(call, "output"));
        }
    }
    preview_finish(&preview);
}

static const Option options[] = {
    {"output", "FILE", "The still, the contact sheet of several, or the video.", .letter = 'o',
     .required = true},
    {"at", "TIME,...", "When to take stills.", "2s", .repeats = true},
    {"every", "TIME", "Take a still this often, from the start."},
    {"video", NULL, "Make an MP4 instead. Needs ffmpeg."},
    {"until", "TIME", "When --every and --video stop.", "8s"},
    {"size", "WxH", "Of each picture.", "1280x720"},
    {"overlay", "NAME,...", "Any of grid, colliders, nav and ids.", .repeats = true},
    {"cam", "game|fit", "The game's own camera, or all that the map's frame lets it see.", "game"},
    {"no-hud", NULL, "Leave out the score and the clock."},
    OPTIONS_LOOK,
    {"bots", "N", "How many fight: 4 if left out, or 0 for an empty map."},
    {"round", "N", "Start at this round of what `kiln play` plays.", "0"},
    OPTION_SEED,
    OPTION_MODE,
    OPTIONS_RULES,
    OPTION_ID,
    {0},
};

const Command command_preview = {
    "preview", "DOC...|PACK", 1, ANY_NUMBER, "Show a map in play, as stills or a video.", options,
    run};
