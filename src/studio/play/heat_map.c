// A picture of the map, with where fighters spent their time and where they died.
#include "kiln/profile.h"
#include "studio/output.h"
#include "studio/play/play.h"
#include "studio/preview/preview.h"

#include <inttypes.h>
#include <math.h>

enum {
    WIDTH = 1280,
    MAP_HEIGHT = 720,
    FOOTER = 72,
    BLUR_PASSES = 3,
    MARK_PITCH = 44, // Deaths within a square this many pixels wide share one mark.
    MARK_COLUMNS = WIDTH / MARK_PITCH + 1,
    MARK_ROWS = MAP_HEIGHT / MARK_PITCH + 1,
    FAINTEST = 200, // A mark is left out when the largest has this many times its deaths.
    OWN_COMMANDS = 4096,
};

enum { PAPER = 0x17152a, BRIGHT = 0xf2f0ff, QUIET = 0x9c98bd, DEATH = 0xffffff, LOST = 0x4de3ff };

typedef struct Sheet {
    const Played *played;
    const Tally *tally;
    KilnArena *arena;
    KilnDrawList list;
    KilnView view;
    float lift; // From a fighter's feet to its middle, in metres.
} Sheet;

typedef struct Mark {
    KilnPoint sum; // Of the places of its deaths.
    float deaths;
} Mark;

static KilnPoint pixel_of(const Sheet *sheet, KilnPoint point) {
    return kiln_point_offset(kiln_transform_apply(kiln_view_transform(&sheet->view), point), 0,
                             FOOTER);
}

// Lighter all the way up, so that it reads without colour vision too.
static KilnColor heat_color(float heat) {
    static const uint32_t ramp[] = {0x3b1a8c, 0x9a2a9c, 0xe8485c, 0xfb9a1e, 0xfcf6a0};
    size_t steps = KILN_COUNT(ramp) - 1;
    float place = kiln_clampf(heat, 0, 0.999F) * (float)steps;
    int step = (int)place;
    return kiln_color_mix(kiln_rgb(ramp[step]), kiln_rgb(ramp[step + 1]), place - (float)step);
}

static float field_at(const Tally *tally, const float *field, int column, int row) {
    bool inside = column >= 0 && column < tally->columns && row >= 0 && row < tally->rows;
    return inside ? field[row * tally->columns + column] : 0;
}

static void blur(const Tally *tally, const float *from, float *to, int across, int up) {
    for (int row = 0; row < tally->rows; row++) {
        for (int column = 0; column < tally->columns; column++) {
            to[row * tally->columns + column] = (field_at(tally, from, column - across, row - up) +
                                                 2 * field_at(tally, from, column, row) +
                                                 field_at(tally, from, column + across, row + up)) /
                                                4;
        }
    }
}

// Each cell's heat, from 0 to 1. It is a square root, so that rare paths show beside busy floors.
static const float *heat_field(const Sheet *sheet) {
    const Tally *tally = sheet->tally;
    int count = tally->columns * tally->rows;
    float *field = KILN_NEW(sheet->arena, float, count);
    float *spare = KILN_NEW(sheet->arena, float, count);
    for (int i = 0; i < count; i++) {
        field[i] = (float)tally->cells[i].visits;
    }
    for (int pass = 0; pass < BLUR_PASSES; pass++) {
        blur(tally, field, spare, 1, 0);
        blur(tally, spare, field, 0, 1);
    }
    float most = 1e-6F;
    for (int i = 0; i < count; i++) {
        most = fmaxf(most, field[i]);
    }
    for (int i = 0; i < count; i++) {
        field[i] = sqrtf(field[i] / most);
    }
    return field;
}

static float heat_at(const Tally *tally, const float *field, KilnPoint feet) {
    KilnPoint from = kiln_point_sub(feet, kiln_point(tally->origin));
    float x = from.x / kiln_float(tally->cell_size) - 0.5F;
    float y = from.y / kiln_float(tally->cell_size) - 0.5F;
    int column = (int)floorf(x);
    int row = (int)floorf(y);
    float right = x - (float)column;
    float above = y - (float)row;
    return (1 - above) * ((1 - right) * field_at(tally, field, column, row) +
                          right * field_at(tally, field, column + 1, row)) +
           above * ((1 - right) * field_at(tally, field, column, row + 1) +
                    right * field_at(tally, field, column + 1, row + 1));
}

static void paint_heat(const Sheet *sheet, Image *image) {
    const float *field = heat_field(sheet);
    const KilnView *view = &sheet->view;
    for (int y = 0; y < MAP_HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            KilnPoint out = {(float)x - view->size.x / 2, view->size.y / 2 - (float)y};
            KilnPoint middle = kiln_point_along(view->centre, out, 1 / view->scale);
            float heat = heat_at(sheet->tally, field, kiln_point_offset(middle, 0, -sheet->lift));
            uint8_t *pixel = image_at(image, x, y);
            KilnColor color = kiln_color_mix((KilnColor){pixel[0], pixel[1], pixel[2], 255},
                                             heat_color(heat), kiln_clampf(3 * heat, 0, 0.9F));
            pixel[0] = color.r;
            pixel[1] = color.g;
            pixel[2] = color.b;
        }
    }
}

static void write_text(Sheet *sheet, KilnLabel label, uint32_t color) {
    KilnLabel edge = label;
    edge.grow = 2;
    kiln_draw_label(&sheet->list, edge, kiln_flat(kiln_rgb(PAPER)));
    kiln_draw_label(&sheet->list, label, kiln_flat(kiln_rgb(color)));
}

static void draw_cross(Sheet *sheet, KilnPoint at, float reach) {
    for (int inner = 0; inner < 2; inner++) {
        for (int way = -1; way <= 1; way += 2) {
            KilnPoint arm = {reach, reach * (float)way};
            kiln_draw_capsule(&sheet->list, kiln_point_sub(at, arm), kiln_point_add(at, arm),
                              0.7F + reach * 0.16F + (inner ? 0 : 1.4F),
                              kiln_flat(kiln_rgb(inner ? DEATH : PAPER)));
        }
    }
}

static float cross_reach(float deaths, float most) {
    return 2 + 7 * sqrtf(deaths / fmaxf(most, 4));
}

// Returns the deaths of the largest mark. Those out of the picture are drawn at its edge.
static float draw_deaths(Sheet *sheet) {
    const Tally *tally = sheet->tally;
    Mark *marks = KILN_NEW(sheet->arena, Mark, MARK_COLUMNS * MARK_ROWS);
    float most = 0;
    for (int i = 0; i < tally->columns * tally->rows; i++) {
        int row = i / tally->columns;
        KilnPoint cell = {(float)(i % tally->columns) + 0.5F, (float)row + 0.5F};
        KilnPoint feet =
            kiln_point_along(kiln_point(tally->origin), cell, kiln_float(tally->cell_size));
        KilnPoint at = pixel_of(sheet, kiln_point_offset(feet, 0, sheet->lift));
        at = (KilnPoint){kiln_clampf(at.x, 14, WIDTH - 14),
                         kiln_clampf(at.y, FOOTER + 14, FOOTER + MAP_HEIGHT - 14)};
        Mark *mark =
            &marks[((int)at.y - FOOTER) / MARK_PITCH * MARK_COLUMNS + (int)at.x / MARK_PITCH];
        mark->sum = kiln_point_along(mark->sum, at, (float)tally->cells[i].deaths);
        mark->deaths += (float)tally->cells[i].deaths;
        most = fmaxf(most, mark->deaths);
    }
    for (const Mark *mark = marks; mark < marks + MARK_COLUMNS * MARK_ROWS; mark++) {
        if (mark->deaths > 0 && mark->deaths >= most / FAINTEST) {
            draw_cross(sheet, (KilnPoint){mark->sum.x / mark->deaths, mark->sum.y / mark->deaths},
                       cross_reach(mark->deaths, most));
        }
    }
    return most;
}

static void draw_stretch(Sheet *sheet, KilnPoint from, KilnPoint to) {
    kiln_draw_capsule(&sheet->list, from, to, 4, kiln_flat(kiln_rgb(PAPER)));
    kiln_draw_capsule(&sheet->list, from, to, 2.5F, kiln_flat(kiln_rgb(LOST)));
}

static void draw_spawn(Sheet *sheet, KilnPoint at, const char *number) {
    kiln_draw_circle(&sheet->list, at, 10.5F, kiln_flat(kiln_rgb(BRIGHT)));
    kiln_draw_circle(&sheet->list, at, 9, kiln_flat(kiln_rgb(PAPER)));
    KilnLabel label = {number, kiln_point_offset(at, 0, -4.3F), 12, .align = KILN_ALIGN_CENTRE};
    kiln_draw_label(&sheet->list, label, kiln_flat(kiln_rgb(BRIGHT)));
}

static void draw_places(Sheet *sheet) {
    const Played *played = sheet->played;
    const KilnScene *scene = played->content.scene;
    for (size_t i = 0; i < played->unreachable.count; i++) {
        const Stretch *stretch = &played->unreachable.items[i];
        draw_stretch(sheet, pixel_of(sheet, kiln_point(stretch->from)),
                     pixel_of(sheet, kiln_point(stretch->to)));
    }
    for (uint32_t spawn = 0; spawn < played->report.spawn_count; spawn++) {
        KilnPoint feet = pixel_of(sheet, kiln_point(played_spawn(scene, spawn)));
        draw_spawn(sheet, kiln_point_offset(feet, 0, -13),
                   kiln_arena_print(sheet->arena, "%u", spawn));
    }
}

static void draw_legend(Sheet *sheet, float most_deaths) {
    enum { RAMP_LEFT = 470, RAMP_WIDTH = 240, RAMP_STEPS = 4, UPPER = 42, LOWER = 17 };
    const Played *played = sheet->played;
    const KilnHeader *header = &played->content.scene->document->header;
    kiln_draw_rect(&sheet->list, (KilnRect){{-1, -1}, {WIDTH + 1, FOOTER}}, 0,
                   kiln_flat(kiln_rgb(PAPER)));
    write_text(sheet, (KilnLabel){*header->name ? header->name : header->id, {16, 40}, 20, 420},
               BRIGHT);
    const char *facts =
        kiln_arena_print(sheet->arena, "%u rounds  \u00b7  %u bots  \u00b7  seed %" PRIu64,
                         played->plan.rounds, played->plan.match.players, played->plan.match.seed);
    write_text(sheet, (KilnLabel){facts, {16, LOWER}, 13, 420}, QUIET);

    for (int step = 0; step < RAMP_STEPS; step++) {
        float low = (float)step / RAMP_STEPS;
        float high = (float)(step + 1) / RAMP_STEPS;
        KilnRect part = {{RAMP_LEFT + RAMP_WIDTH * low, 36}, {RAMP_LEFT + RAMP_WIDTH * high, 52}};
        kiln_draw_rect(&sheet->list, part, 0,
                       kiln_linear(part.min, heat_color(low), (KilnPoint){part.max.x, part.min.y},
                                   heat_color(high)));
    }
    write_text(sheet, (KilnLabel){"rarely", {RAMP_LEFT, LOWER}, 13}, QUIET);
    write_text(
        sheet,
        (KilnLabel){
            "time spent", {RAMP_LEFT + RAMP_WIDTH / 2.0F, LOWER}, 13, .align = KILN_ALIGN_CENTRE},
        BRIGHT);
    write_text(sheet,
               (KilnLabel){"most", {RAMP_LEFT + RAMP_WIDTH, LOWER}, 13, .align = KILN_ALIGN_RIGHT},
               QUIET);

    const char *captions[] = {kiln_arena_print(sheet->arena, "deaths, up to %.0f", most_deaths),
                              "spawn", "out of reach"};
    const float places[] = {860, 1020, 1170};
    for (size_t i = 0; i < KILN_COUNT(captions); i++) {
        write_text(sheet,
                   (KilnLabel){captions[i], {places[i], LOWER}, 13, .align = KILN_ALIGN_CENTRE},
                   BRIGHT);
    }
    draw_cross(sheet, (KilnPoint){places[0] - 16, UPPER + 2}, 3);
    draw_cross(sheet, (KilnPoint){places[0] + 10, UPPER + 2},
               cross_reach(most_deaths, most_deaths));
    draw_spawn(sheet, (KilnPoint){places[1], UPPER + 2}, "0");
    draw_stretch(sheet, (KilnPoint){places[2] - 24, UPPER + 2},
                 (KilnPoint){places[2] + 24, UPPER + 2});
}

// The map is drawn grey and dim, so that the only colour is the heat.
static bool draw_map(Sheet *sheet, Preview *preview, Image *image) {
    sheet->view = preview->call->game->draw(preview->match, preview->shot, &preview->list);
    KilnPicture frame = {preview->list.commands, preview->list.count, {{0, 0}, preview->shot.size}};
    KilnGroup group = kiln_group(kiln_translation((KilnPoint){0, FOOTER}));
    group.tone =
        kiln_tone_compose(kiln_tone_wash(kiln_rgb(PAPER), 0.52F), kiln_tone_saturate(0.2F));
    kiln_draw_begin(&sheet->list, group);
    kiln_draw_picture(&sheet->list, &frame, kiln_translation((KilnPoint){0, 0}));
    kiln_draw_end(&sheet->list);
    return preview_rasterise(preview, &sheet->list, image);
}

static bool draw_findings(Sheet *sheet, Preview *preview, Image *image) {
    paint_heat(sheet, image);
    kiln_draw_list_clear(&sheet->list);
    float most_deaths = draw_deaths(sheet);
    draw_places(sheet);
    draw_legend(sheet, most_deaths);
    return preview_rasterise(preview, &sheet->list, image);
}

bool played_draw_heat_map(const Played *played, Image *image) {
    Call *call = played->call;
    const KilnDocument *profile = kiln_engine_profile(call->engine);
    const KilnPlayerFigures *player =
        profile ? kiln_document_single(profile, &kiln_profile_player) : NULL;
    Sheet sheet = {played, played->plan.tally, call->arena,
                   .lift = player ? kiln_float(player->size.y) / 2 : 0};
    kiln_draw_list_init(&sheet.list, call->arena,
                        OWN_COMMANDS + 2 * (uint32_t)played->unreachable.count);

    Preview preview = {call, played->content, played->plan.match,
                       .shot = {{WIDTH, MAP_HEIGHT}, .whole_map = true}};
    preview.desc.players = 0;
    preview.desc.drawn = true;
    bool drawn = preview_start(&preview) &&
                 (image_create(image, WIDTH, MAP_HEIGHT + FOOTER) ||
                  call_fail(call, "out-of-memory", NULL, "no memory for the heat map")) &&
                 draw_map(&sheet, &preview, image) && draw_findings(&sheet, &preview, image);
    preview.content = (Content){0}; // It was only lent.
    preview_finish(&preview);
    return drawn;
}

void played_write_heat_map(const Played *played, const char *file) {
    Image image = {0};
    if (played_draw_heat_map(played, &image) && preview_write_png(played->call, &image, file)) {
        output_list(played->call, file);
    }
    image_release(&image);
}
