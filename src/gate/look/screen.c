// Checks the picture as a whole: that there is one, and that it does not flash.
#include "gate/look/checks.h"
#include "kiln/cinema.h"

#include <math.h>
#include <stdlib.h>

#define BLANK_SHARE 0.99F
#define MOST_DRIFT 0.06F // Of the view's height.

enum {
    BLANK_TOLERANCE = 8, // Of a byte, either side of the mean.
    LONGEST_BLANK = KILN_TICK_RATE / 2,
    STARE = KILN_TICK_RATE + KILN_TICK_RATE / 4,
    PIXELS = FLASH_COLUMNS * FLASH_ROWS,
};

static bool is_blank(const Image *screen) {
    int sums[3] = {0};
    for (int i = 0; i < PIXELS; i++) {
        const uint8_t *pixel = image_at(screen, i % FLASH_COLUMNS, i / FLASH_COLUMNS);
        for (int channel = 0; channel < 3; channel++) {
            sums[channel] += pixel[channel];
        }
    }
    int plain = 0;
    for (int i = 0; i < PIXELS; i++) {
        const uint8_t *pixel = image_at(screen, i % FLASH_COLUMNS, i / FLASH_COLUMNS);
        int furthest = 0;
        for (int channel = 0; channel < 3; channel++) {
            furthest = kiln_max(furthest, abs(pixel[channel] - sums[channel] / PIXELS));
        }
        plain += furthest <= BLANK_TOLERANCE;
    }
    return (float)plain >= BLANK_SHARE * PIXELS;
}

static void report_blank(Watch *watch) {
    const Frame *frame = &watch->frame;
    KilnRect world = frame_world(frame);
    const KilnNode *node =
        lens_blame(&watch->lens, frame, watch->map, 0, frame->list.count, world, &watch->screen);
    LookFault fault = watch_fault(watch, "blank-frame", node, world);
    fault.message = "the map is one flat colour for half a second or more";
    fault.hint = "Shrink or remove the art that fills the view, or put it behind the solids. If "
                 "nothing does, keep the camera on the ground that players stand on.";
    if (watch->film) {
        fault.message = "the picture is one flat colour for half a second or more";
        fault.hint = "Shorten the fade or the flash, or leave something to see in it.";
    }
    watch_add(watch, fault);
}

// A film's camera is the author's, so its cuts and whips count as changes of the picture.
static KilnRect area_of(const Watch *watch, const Frame *frame) {
    return watch->film ? frame_world(frame) : watch->held;
}

// How much what one block draws differs between the last two frames, in the area that flashes.
static uint32_t change_in(Watch *watch, uint32_t block, KilnRect area) {
    Pick pick = {.map = true, .block = block, .film = watch->film};
    lens_draw(&watch->lens, &watch->frame, pick, area_of(watch, &watch->frame), &watch->screen);
    lens_draw(&watch->lens, &watch->earlier, pick, area_of(watch, &watch->earlier),
              &watch->earlier_screen);
    uint32_t change = 0;
    for (int i = 0; i < PIXELS; i++) {
        int x = i % FLASH_COLUMNS;
        int y = i / FLASH_COLUMNS;
        KilnPoint at = {((float)x + 0.5F) / FLASH_COLUMNS, 1 - ((float)y + 0.5F) / FLASH_ROWS};
        bool inside =
            at.x > area.min.x && at.x < area.max.x && at.y > area.min.y && at.y < area.max.y;
        for (int channel = 0; inside && channel < IMAGE_PIXEL_SIZE; channel++) {
            change += (uint32_t)abs(image_at(&watch->screen, x, y)[channel] -
                                    image_at(&watch->earlier_screen, x, y)[channel]);
        }
    }
    return change;
}

// What the light on the scenery makes of a middling orange. The first group is the furthest layer.
static KilnColor light_in(const Frame *frame) {
    KilnColor color = kiln_rgb(0xc08040);
    const KilnCommand *first = frame->list.commands;
    return frame->list.count > 0 && first->kind == KILN_DRAW_BEGIN_GROUP
               ? kiln_tone_apply(&first->group->tone, color)
               : color;
}

static bool light_changed(const Watch *watch) {
    KilnColor now = light_in(&watch->frame);
    KilnColor before = light_in(&watch->earlier);
    return abs(now.r - before.r) + abs(now.g - before.g) + abs(now.b - before.b) > BLANK_TOLERANCE;
}

// A change of light changes what every block draws, so then only a block that tones is blamed.
static const KilnNode *blame_flash(Watch *watch, KilnRect area) {
    const KilnDocument *map = watch->map;
    bool relit = light_changed(watch);
    const KilnNode *culprit = NULL;
    uint32_t most = 0;
    for (const KilnNode *node = map->nodes; node < map->nodes + map->node_count; node++) {
        if (relit && (node->block->tone || (node->block->film && node->block->film->grade))) {
            culprit = most++ == 0 ? node : NULL;
        } else if (!relit && (node->block->paint || node->block->draw)) {
            uint32_t change = change_in(watch, node->index + 1, area);
            culprit = change > most ? node : culprit;
            most = change > most ? change : most;
        }
    }
    return culprit;
}

static void report_flashing(Watch *watch, FlashReading reading) {
    bool red = reading.kind == FLASH_RED;
    const char *hint = red ? "Slow it to three flashes a second or fewer, keep it under 2.7% of "
                             "the screen, or use a less pure red."
                           : "Slow it to three flashes a second or fewer, keep it under 2.7% of "
                             "the screen, or keep its change in luminance under 10%.";
    if (watch->film) {
        hint =
            kiln_arena_print(watch->desc.arena,
                             "%s Cuts and fast camera moves in the second before count too.", hint);
    }
    watch_add(watch,
              (LookFault){"flashing",
                          kiln_arena_print(watch->desc.arena,
                                           "%s more than three times a second, which can cause "
                                           "seizures",
                                           red ? "a large area flashes a saturated red"
                                               : "a large area flashes"),
                          hint, .node = blame_flash(watch, reading.area), .tick = watch->tick,
                          .mark = reading.area});
}

// Scenery that the camera sweeps past is not flashing. So the screen holds still in the world, and
// catches up in steps that the meter does not count.
static void follow_camera(Watch *watch) {
    KilnRect view = frame_world(&watch->frame);
    float drift = fmaxf(kiln_point_length(kiln_point_sub(view.min, watch->held.min)),
                        kiln_point_length(kiln_point_sub(view.max, watch->held.max)));
    if (drift > MOST_DRIFT * (view.max.y - view.min.y)) {
        watch->held = view;
        flash_cut(&watch->flashes);
    }
}

void check_screen(Watch *watch) {
    if (!watch->film) {
        follow_camera(watch);
    }
    lens_draw(&watch->lens, &watch->frame, (Pick){.map = true, .all = watch->film},
              area_of(watch, &watch->frame), &watch->screen);
    const Image *measured = watch->film ? &watch->earlier_screen : &watch->screen;
    if (watch->film) {
        flash_soften(&watch->screen, &watch->earlier_screen);
    }
    FlashReading reading = flash_measure(&watch->flashes, &watch->gamma, measured, watch->tick);
    bool blank = is_blank(&watch->screen);

    watch->report.flash_share = fmaxf(watch->report.flash_share, reading.share);
    if (!watch_has(watch, "flashing")) {
        watch->stare_until = reading.jolted ? watch->tick + STARE : watch->stare_until;
        if (reading.share > FLASH_AREA_LIMIT) {
            report_flashing(watch, reading);
        }
    }
    if (spell_follow(&watch->blank, blank, watch->tick) >= LONGEST_BLANK &&
        !watch_has(watch, "blank-frame")) {
        report_blank(watch);
    }
}
