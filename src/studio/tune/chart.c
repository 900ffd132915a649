// A sweep as small multiples: one panel for each metric, all on the same horizontal axis.
#include "studio/output.h"
#include "studio/preview/preview.h"
#include "studio/tune/tune.h"

#include <inttypes.h>
#include <math.h>

enum {
    WIDTH = 1280,
    HEADER = 92,
    MARGIN = 20,
    GAP = 12,
    PANEL_HEIGHT = 216,
    COLUMNS = 3,
    MOST_PANELS = 12,
    MOST_BLOCK_PANELS = 3,
    MOST_DOTS = 15,
    COMMANDS = 8192,
};

enum {
    PAPER = 0x17152a,
    CARD = 0x201d38,
    RULE = 0x353153,
    BRIGHT = 0xf2f0ff,
    QUIET = 0x9c98bd,
    PRESENT = 0xffc145,
    ROUNDS = 0x56b4e9,
    DEATHS = 0xff7f8e,
};

// Several series share a panel only when they are the wins of different spawns.
typedef struct Panel {
    const Series *series;
    size_t count;
} Panel;

typedef struct Chart {
    const Sweep *sweep;
    KilnArena *arena;
    KilnDrawList list;
    Panel panels[MOST_PANELS];
    size_t count;
} Chart;

typedef struct Axis {
    double low, high;
    double step;    // Between its marks.
    float from, to; // In pixels.
} Axis;

// The least of 1, 2 or 5 times a power of ten that covers the span in so many steps.
static double round_step(double span, int most) {
    double power = pow(10, floor(log10(span / most)));
    double needed = span / most / power - 1e-9;
    return power * (needed <= 1 ? 1 : needed <= 2 ? 2 : needed <= 5 ? 5 : 10);
}

static float place_on(const Axis *axis, double number) {
    return axis->from +
           (axis->to - axis->from) * (float)((number - axis->low) / (axis->high - axis->low));
}

static KilnPaint tint(uint32_t rgb, float opacity) {
    KilnColor color = kiln_rgb(rgb);
    color.a = (uint8_t)(opacity * UINT8_MAX);
    return kiln_flat(color);
}

static void write_label(Chart *chart, KilnLabel label, uint32_t rgb) {
    kiln_draw_label(&chart->list, label, tint(rgb, 1));
}

static void draw_rule(Chart *chart, KilnPoint from, KilnPoint to, uint32_t rgb) {
    KilnRect rect = {{floorf(from.x), floorf(from.y)}, {floorf(to.x) + 1, floorf(to.y) + 1}};
    kiln_draw_rect(&chart->list, rect, 0, tint(rgb, 1));
}

// Choosing the panels.

static bool is_shown(const Chart *chart, const Series *series) {
    for (size_t i = 0; i < chart->count; i++) {
        if (chart->panels[i].series == series) {
            return true;
        }
    }
    return false;
}

// Adds the commonest deaths by block, or else by cause, up to a number of panels in all.
static void add_deaths(Chart *chart, bool by_block, size_t most) {
    const Sweep *sweep = chart->sweep;
    while (chart->count < most) {
        const Series *best = NULL;
        for (const Series *next = sweep->series; next < sweep->series + sweep->series_count;
             next++) {
            bool wanted = by_block ? next->metric.block : next->metric.cause;
            best = wanted && !is_shown(chart, next) && (!best || next->total > best->total) ? next
                                                                                            : best;
        }
        if (!best) {
            return;
        }
        chart->panels[chart->count++] = (Panel){best, 1};
    }
}

static void choose_panels(Chart *chart) {
    const Sweep *sweep = chart->sweep;
    for (const Series *next = sweep->series; next < sweep->series + sweep->series_count; next++) {
        if (next > sweep->series && next->metric.kind == METRIC_WINS &&
            next[-1].metric.kind == METRIC_WINS) {
            chart->panels[chart->count - 1].count++;
        } else if (next->metric.kind != METRIC_DEATHS) {
            chart->panels[chart->count++] = (Panel){next, 1};
        }
    }
    add_deaths(chart, true, chart->count + MOST_BLOCK_PANELS);
    add_deaths(chart, false, MOST_PANELS);
}

// Axes.

// It reaches out to the present value, unless that would squeeze the sweep into under two thirds.
static Axis value_axis(const Sweep *sweep) {
    const Knob *knob = &sweep->knob;
    Axis axis = {knob_number(knob, sweep->values[0]),
                 knob_number(knob, sweep->values[sweep->count - 1])};
    double present = knob_number(knob, knob->present);
    if (knob->settled &&
        fmax(axis.high, present) - fmin(axis.low, present) <= 1.5 * (axis.high - axis.low)) {
        axis = (Axis){fmin(axis.low, present), fmax(axis.high, present)};
    }
    axis.step = fmax(round_step(axis.high - axis.low, 6), knob->unit == KILN_UNIT_NONE);
    return axis;
}

// It starts at zero and has a least height, so that a small change looks small.
static Axis metric_axis(const Sweep *sweep, Panel panel) {
    static const double least[] = {
        [METRIC_LENGTH] = 1, [METRIC_DEATHS] = 0.5, [METRIC_STUCK] = 5,     [METRIC_TIMEOUTS] = 50,
        [METRIC_DRAWS] = 50, [METRIC_WINS] = 50,    [METRIC_COVERAGE] = 100};
    MetricKind kind = panel.series->metric.kind;
    double most = least[kind];
    for (const Series *series = panel.series; series < panel.series + panel.count; series++) {
        for (const Estimate *next = series->estimates; next < series->estimates + sweep->count;
             next++) {
            most = fmax(most, metric_number(kind, fmax(next->value, next->interval.high)));
        }
    }
    double step = round_step(most, 5);
    return (Axis){0, step * ceil(most / step - 1e-9), step};
}

static void draw_axes(Chart *chart, const Axis *across, const Axis *up, const char *suffix) {
    const Knob *knob = &chart->sweep->knob;
    for (int mark = 0; mark <= lround(up->high / up->step); mark++) {
        float y = place_on(up, mark * up->step);
        draw_rule(chart, (KilnPoint){across->from, y}, (KilnPoint){across->to, y},
                  mark ? RULE : QUIET);
        const char *text = kiln_arena_print(chart->arena, "%g%s", mark * up->step, suffix);
        write_label(
            chart,
            (KilnLabel){text, {across->from - 9, y - 4}, 11.5F, 44, .align = KILN_ALIGN_RIGHT},
            QUIET);
    }
    long last = lround(floor(across->high / across->step + 1e-9));
    for (long mark = lround(ceil(across->low / across->step - 1e-9)); mark <= last; mark++) {
        double number = (double)mark * across->step;
        float x = place_on(across, number);
        draw_rule(chart, (KilnPoint){x, up->from - 4}, (KilnPoint){x, up->from}, QUIET);
        const char *text = kiln_arena_print(chart->arena, "%g%s", number, knob_suffix(knob));
        write_label(chart,
                    (KilnLabel){text, {x, up->from - 18}, 11.5F, 52, .align = KILN_ALIGN_CENTRE},
                    QUIET);
    }
    write_label(chart,
                (KilnLabel){knob->name,
                            {(across->from + across->to) / 2, up->from - 34},
                            11.5F,
                            300,
                            .align = KILN_ALIGN_CENTRE},
                QUIET);
}

static void draw_dashes(Chart *chart, float x, float bottom, float top) {
    enum { PITCH = 7, DASH = 4 };
    for (int dash = 0; bottom + (float)(dash * PITCH) < top; dash++) {
        float y = bottom + (float)(dash * PITCH);
        kiln_draw_rect(&chart->list, (KilnRect){{x - 0.75F, y}, {x + 0.75F, fminf(y + DASH, top)}},
                       0, tint(PRESENT, 1));
    }
}

// One that is off the axis gets an arrow under the nearer end.
static void mark_present(Chart *chart, const Axis axes[2]) {
    const Knob *knob = &chart->sweep->knob;
    double present = knob_number(knob, knob->present);
    if (present >= axes[0].low && present <= axes[0].high) {
        draw_dashes(chart, place_on(&axes[0], present), axes[1].from, axes[1].to + 6);
        return;
    }
    bool beyond = present > axes[0].high;
    float way = beyond ? 1 : -1;
    KilnPoint tip = {(beyond ? axes[0].to : axes[0].from) + 12 * way, axes[1].from - 30};
    kiln_draw_triangle(&chart->list, tip, kiln_point_offset(tip, -7 * way, 4),
                       kiln_point_offset(tip, -7 * way, -4), tint(PRESENT, 1));
    write_label(chart,
                (KilnLabel){knob_print(knob, knob->present, chart->arena),
                            kiln_point_offset(tip, -11 * way, -4), 11.5F, 60,
                            .align = beyond ? KILN_ALIGN_RIGHT : KILN_ALIGN_LEFT},
                PRESENT);
}

// Series.

static uint32_t color_of(const Series *series) {
    // These stay apart under the common kinds of colour blindness.
    static const uint32_t spawns[KILN_MAX_PLAYERS] = {0x56b4e9, 0xf08a3c, 0x2fc99a, 0xe58fc4,
                                                      0xf2f0ff, 0x6f7dff, 0xc9d94a, 0xa0785a};
    return series->metric.kind == METRIC_WINS ? spawns[series->metric.spawn % KILN_COUNT(spawns)]
           : series->metric.kind == METRIC_DEATHS ? DEATHS
                                                  : ROUNDS;
}

static KilnPoint point_at(const Sweep *sweep, const Axis axes[2], const Series *series,
                          uint32_t step, double value) {
    return (KilnPoint){place_on(&axes[0], knob_number(&sweep->knob, sweep->values[step])),
                       place_on(&axes[1], metric_number(series->metric.kind, value))};
}

static void draw_band(Chart *chart, const Axis axes[2], const Series *series, float opacity) {
    const Sweep *sweep = chart->sweep;
    KilnPoint outline[2 * SWEEP_MOST_STEPS];
    for (uint32_t i = 0; i < sweep->count; i++) {
        const Estimate *estimate = &series->estimates[i];
        if (!estimate->bounded) {
            return;
        }
        outline[i] = point_at(sweep, axes, series, i, estimate->interval.low);
        outline[2 * sweep->count - 1 - i] =
            point_at(sweep, axes, series, i, estimate->interval.high);
    }
    kiln_draw_path(&chart->list, (KilnPath){outline, .count = 2 * sweep->count},
                   tint(color_of(series), opacity));
}

static void draw_line(Chart *chart, const Axis axes[2], const Series *series, float dot) {
    const Sweep *sweep = chart->sweep;
    KilnPoint points[SWEEP_MOST_STEPS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < sweep->count; i++) {
        points[count] = point_at(sweep, axes, series, i, series->estimates[i].value);
        count += series->estimates[i].known;
    }
    kiln_draw_stroke(&chart->list, (KilnStroke){points, count, 2}, tint(color_of(series), 1));
    for (uint32_t i = 0; i < count && count <= MOST_DOTS; i++) {
        kiln_draw_circle(&chart->list, points[i], dot, tint(color_of(series), 1));
    }
}

static void draw_titles(Chart *chart, Panel panel, KilnRect card) {
    static const char *const titles[][2] = {
        [METRIC_LENGTH] = {"round length", "mean"},
        [METRIC_DEATHS] = {NULL, "each round"},
        [METRIC_STUCK] = {"bots stuck", "of their time"},
        [METRIC_TIMEOUTS] = {"timeouts", "of rounds"},
        [METRIC_DRAWS] = {"draws", "of rounds"},
        [METRIC_WINS] = {"wins by spawn", NULL},
        [METRIC_COVERAGE] = {"coverage", "of the ground in reach"},
    };
    enum { KEY_PITCH = 28 };
    const char *const *title = titles[panel.series->metric.kind];
    KilnPoint end = {card.max.x - 20, card.max.y - 25};
    write_label(
        chart,
        (KilnLabel){title[0] ? title[0] : panel.series->name, {card.min.x + 16, end.y}, 15, 270},
        BRIGHT);
    if (title[1]) {
        write_label(chart, (KilnLabel){title[1], end, 12, .align = KILN_ALIGN_RIGHT}, QUIET);
        return;
    }
    float pitch = fminf(KEY_PITCH, (float)(KEY_PITCH * KILN_MAX_PLAYERS) / (float)panel.count);
    for (size_t i = 0; i < panel.count; i++) {
        const Series *series = &panel.series[i];
        KilnPoint at = kiln_point_offset(end, -8 - pitch * (float)(panel.count - 1 - i), 0);
        kiln_draw_circle(&chart->list, kiln_point_offset(at, -7, 4), 3.5F,
                         tint(color_of(series), 1));
        write_label(chart,
                    (KilnLabel){kiln_arena_print(chart->arena, "%u", series->metric.spawn), at, 12},
                    QUIET);
    }
}

static void draw_panel(Chart *chart, Panel panel, KilnRect card) {
    const Sweep *sweep = chart->sweep;
    Axis axes[2] = {value_axis(sweep), metric_axis(sweep, panel)};
    axes[0].from = card.min.x + 58;
    axes[0].to = card.max.x - 30;
    axes[1].from = card.min.y + 46;
    axes[1].to = card.max.y - 46;
    kiln_draw_rect(&chart->list, card, 8, tint(CARD, 1));
    draw_titles(chart, panel, card);
    draw_axes(chart, &axes[0], &axes[1],
              kiln_unit_info(metric_unit(panel.series->metric.kind))->suffixes->text);
    for (size_t i = 0; i < panel.count; i++) {
        draw_band(chart, axes, &panel.series[i], panel.count > 1 ? 0.08F : 0.2F);
    }
    if (sweep->knob.settled) {
        mark_present(chart, axes);
    }
    for (size_t i = 0; i < panel.count; i++) {
        draw_line(chart, axes, &panel.series[i], panel.count > 1 ? 2.4F : 3.2F);
    }
}

static void draw_header(Chart *chart, float top) {
    const Sweep *sweep = chart->sweep;
    const Knob *knob = &sweep->knob;
    KilnArena *arena = chart->arena;
    const KilnHeader *header = &sweep->content.scene->document->header;
    const char *title = kiln_arena_print(arena, "%s from %s to %s", knob->name,
                                         knob_print(knob, sweep->values[0], arena),
                                         knob_print(knob, sweep->values[sweep->count - 1], arena));
    const char *facts = kiln_arena_print(
        arena, "%s  \u00b7  %u rounds of %u bots at each of %u values  \u00b7  seed %" PRIu64,
        *header->name ? header->name : header->id, sweep->scenario.runs,
        sweep->scenario.match.players, sweep->count, sweep->scenario.match.seed);
    write_label(chart, (KilnLabel){title, {MARGIN + 4, top - 44}, 25, 900}, BRIGHT);
    write_label(chart, (KilnLabel){facts, {MARGIN + 4, top - 70}, 14, 900}, QUIET);

    float key = WIDTH - 250;
    const char *now = knob->settled ? kiln_arena_print(arena, "in the document: %s",
                                                       knob_print(knob, knob->present, arena))
                                    : "no constant in the document";
    kiln_draw_rect(&chart->list, (KilnRect){{key, top - 73}, {key + 28, top - 57}}, 2,
                   tint(ROUNDS, 0.25F));
    kiln_draw_capsule(&chart->list, (KilnPoint){key + 1, top - 65}, (KilnPoint){key + 27, top - 65},
                      1, tint(ROUNDS, 1));
    write_label(chart, (KilnLabel){"measured, with 95% interval", {key + 38, top - 70}, 13, 190},
                QUIET);
    write_label(chart, (KilnLabel){now, {key + 38, top - 43}, 13, 190},
                knob->settled ? PRESENT : QUIET);
    if (knob->settled) {
        draw_dashes(chart, key + 14, top - 47, top - 29);
    }
}

static void write_picture(Call *call, const KilnDrawList *list, int height, const char *file) {
    KilnError error = {KILN_OUT_OF_MEMORY, "no memory for the chart"};
    Preview preview = {call, .fonts = fonts_open(&error)};
    preview.raster = preview.fonts ? raster_create(preview.fonts) : NULL;
    if (!preview.raster || !image_create(&preview.image, WIDTH, height)) {
        call_fail(call, "render-failed", NULL, "%s", error.message);
    } else if (preview_rasterise(&preview, list, &preview.image) &&
               preview_write_png(call, &preview.image, file)) {
        output_list(call, file);
    }
    preview_finish(&preview);
}

void sweep_write_chart(const Sweep *sweep, const char *file) {
    Call *call = sweep->call;
    Chart chart = {sweep, call->arena};
    kiln_draw_list_init(&chart.list, call->arena, COMMANDS);
    choose_panels(&chart);
    int rows = ((int)chart.count + COLUMNS - 1) / COLUMNS;
    int height = HEADER + rows * (PANEL_HEIGHT + GAP) - GAP + MARGIN;
    int width = (WIDTH - 2 * MARGIN + GAP) / COLUMNS - GAP;
    kiln_draw_rect(&chart.list, (KilnRect){{-1, -1}, {WIDTH + 1, (float)height + 1}}, 0,
                   tint(PAPER, 1));
    draw_header(&chart, (float)height);
    for (int i = 0; i < (int)chart.count; i++) {
        int left = MARGIN + i % COLUMNS * (width + GAP);
        int top = height - HEADER - i / COLUMNS * (PANEL_HEIGHT + GAP);
        draw_panel(&chart, chart.panels[i],
                   (KilnRect){{(float)left, (float)(top - PANEL_HEIGHT)},
                              {(float)(left + width), (float)top}});
    }
    write_picture(call, &chart.list, height, file);
}
