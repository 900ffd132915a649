// The look stage for a cosmetic: it does not flash, even when its wearer fills a close shot.
#include "gate/look/flash.h"
#include "gate/worn/darkroom.h"

#include <math.h>

#define SHOT_HEIGHT 3.6F // Metres: twice a figure's.

enum {
    FIRST_TICK = 20, // What is worn has settled by then.
    WATCHED_TICKS = 75,
    LATE_TICK = 40 * KILN_TICK_RATE,
    SWEEP_GAP = 3,
    SWEPT = 20, // A change in opacity, of 255.
    FAST_POSES = 2,
    PHOTO_ROWS = (FLASH_ROWS + IMAGE_BLOCK - 1) / IMAGE_BLOCK * IMAGE_BLOCK,
};

// What flashes against neither of these does not against anything between.
static const uint8_t backdrops[] = {24, 230};

typedef struct Result {
    float share;
} Result;

typedef struct Watch {
    Darkroom room;
    Photo photo, softened, backed;
    FlashMeter meters[KILN_COUNT(backdrops)];
    bool swept[FLASH_ROWS * FLASH_COLUMNS]; // A bare figure's limbs come and go there.
} Watch;

typedef struct Flashing {
    FlashReading reading;
    KilnTicks tick;
} Flashing;

// The task is the tick from which it is watched.
static void plan_poses(GateWork *work, KilnVariant variant, uint32_t most) {
    const KilnGame *game = work->gate->game;
    const KilnCosmetic *cosmetic = gate_cosmetic(work);
    const KilnNode *weapon = fitting_weapon(work->gate->engine, cosmetic);
    GateRun run = worn_sittings(work, variant, EXTREME_NONE);
    run.sitting.weapon = weapon ? weapon->id : NULL;
    if (!work->gate->fast && most > 1 && work->document->link_count > 0) {
        gate_plan(work, run, LATE_TICK);
    }
    for (uint32_t pose = 0, planned = 0; pose < game->pose_count && planned < most; pose++) {
        if (kiln_cosmetic_shows(cosmetic, game->poses[pose].occasion, weapon)) {
            run.sitting.pose = game->poses[pose].name;
            run.sitting.extreme = EXTREME_NONE;
            gate_plan(work, run, FIRST_TICK);
            if (extremes_has_conditions(work->document)) {
                run.sitting.extreme = EXTREME_UNCONDITIONAL;
                gate_plan(work, run, FIRST_TICK);
            }
            planned++;
        }
    }
}

static void plan(GateWork *work) {
    GateVariants variants = worn_variants(work);
    plan_poses(work, variants.items[0], work->gate->fast ? FAST_POSES : UINT32_MAX);
    for (size_t i = 1; i < variants.count && !work->gate->fast; i++) {
        plan_poses(work, variants.items[i], 1);
    }
}

// Leaves it in `softened`, where what only moves a little is lost.
static void take_frame(Watch *watch, const GateItem *item, Dress dress, KilnTicks tick) {
    Darkroom *room = &watch->room;
    darkroom_model(room, dress, fitting_model(room->game, &item->run.sitting, tick));
    if (dress == DRESSED) {
        fitting_draw_plate(room->game, room->matches[DRESSED], 0, &room->list);
    }
    darkroom_shoot(room, (KilnPoint){0, SHOT_HEIGHT / 4}, &watch->photo);
    flash_soften(&watch->photo.image, &watch->softened.image);
}

// Legs that run would flash whatever they wore, and that is the game's own affair.
static void find_swept(Watch *watch, const GateItem *item) {
    uint8_t first[FLASH_ROWS * FLASH_COLUMNS];
    for (KilnTicks tick = 0; tick < WATCHED_TICKS; tick += SWEEP_GAP) {
        take_frame(watch, item, UNDRESSED, (KilnTicks)item->task + tick);
        for (int i = 0; i < FLASH_COLUMNS * FLASH_ROWS; i++) {
            uint8_t opacity =
                image_at(&watch->softened.image, i % FLASH_COLUMNS, i / FLASH_COLUMNS)[3];
            first[i] = tick == 0 ? opacity : first[i];
            watch->swept[i] |= kiln_abs(opacity - first[i]) > SWEPT;
        }
    }
}

static void put_against(Watch *watch, uint8_t grey) {
    static const uint8_t clear[IMAGE_PIXEL_SIZE] = {0};
    for (int i = 0; i < FLASH_COLUMNS * FLASH_ROWS; i++) {
        const uint8_t *pixel = watch->swept[i] ? clear
                                               : image_at(&watch->softened.image, i % FLASH_COLUMNS,
                                                          i / FLASH_COLUMNS);
        uint8_t *result = image_at(&watch->backed.image, i % FLASH_COLUMNS, i / FLASH_COLUMNS);
        for (int channel = 0; channel < 3; channel++) {
            result[channel] = (uint8_t)kiln_min(
                pixel[channel] + grey * (UINT8_MAX - pixel[3]) / UINT8_MAX, UINT8_MAX);
        }
        result[3] = UINT8_MAX;
    }
}

static Flashing watch_sitting(Watch *watch, const GateItem *item) {
    Darkroom *room = &watch->room;
    Flashing worst = {0};
    for (size_t i = 0; i < KILN_COUNT(backdrops); i++) {
        watch->meters[i] = (FlashMeter){0};
    }
    for (KilnTicks tick = (KilnTicks)item->task; tick < (KilnTicks)item->task + WATCHED_TICKS;
         tick++) {
        take_frame(watch, item, DRESSED, tick);
        for (size_t i = 0; i < KILN_COUNT(backdrops); i++) {
            put_against(watch, backdrops[i]);
            FlashReading reading =
                flash_measure(&watch->meters[i], &room->gamma, &watch->backed.image, tick);
            worst = reading.share > worst.reading.share ? (Flashing){reading, tick} : worst;
        }
    }
    return worst;
}

// The block without which least flashes.
static const KilnNode *blame(Watch *watch, const GateItem *item) {
    const KilnDocument *document = watch->room.work->document;
    const KilnNode *culprit = NULL;
    float least = INFINITY;
    for (const KilnNode *node = document->nodes; node < document->nodes + document->node_count;
         node++) {
        if (node->block->wear && node->block->wear->draw) {
            watch->room.omitted = node;
            float share = watch_sitting(watch, item).reading.share;
            culprit = share < least ? node : culprit;
            least = fminf(share, least);
        }
    }
    return culprit;
}

static void report(Watch *watch, const GateItem *item, Flashing worst) {
    GateWork *work = watch->room.work;
    const KilnNode *node = blame(watch, item);
    const char *message = kiln_arena_print(
        work->arena,
        "in a close shot %s flashes%s more than three times a second over %.0f%% of a field of "
        "view, and over %.0f%% can cause seizures",
        node ? node->id : "it", worst.reading.kind == FLASH_RED ? " a saturated red" : "",
        100 * (double)worst.reading.share, 100 * (double)FLASH_AREA_LIMIT);
    gate_find(work, (GateFinding){"flashing", message,
                                  "Slow it to three flashes a second or fewer, make it smaller, or "
                                  "keep its change in luminance under 10%.",
                                  .node = node, .run = &item->run, .tick = worst.tick});
}

static void run(GateWork *work, const GateItem *item) {
    KilnArena scratch = tool_arena();
    Watch *watch = KILN_NEW(&scratch, Watch, 1);
    if (darkroom_open(&watch->room, work, &item->run)) {
        watch->photo =
            darkroom_photo(&watch->room, FLASH_COLUMNS, PHOTO_ROWS, FLASH_ROWS / SHOT_HEIGHT);
        watch->softened = darkroom_photo(&watch->room, FLASH_COLUMNS, PHOTO_ROWS, 1);
        watch->backed = darkroom_photo(&watch->room, FLASH_COLUMNS, PHOTO_ROWS, 1);
        find_swept(watch, item);
        Flashing worst = watch_sitting(watch, item);
        ((Result *)item->result)->share = worst.reading.share;
        if (worst.reading.share > FLASH_AREA_LIMIT) {
            report(watch, item, worst);
        }
    }
    darkroom_close(&watch->room);
    kiln_arena_release(&scratch);
}

static void conclude(GateWork *work, const GateItem *items, size_t count) {
    float worst = 0;
    for (size_t i = 0; i < count; i++) {
        worst = fmaxf(worst, ((const Result *)items[i].result)->share);
    }
    gate_metric(work, "frames", json_integer((json_int_t)count * WATCHED_TICKS));
    gate_metric(work, "flashing", json_real(round((double)worst * 1000) / 1000));
}

const GateStage worn_look = {"look", worn_applies, .plan = plan, run, sizeof(Result), conclude};
