#include "host/timings.h"

#include <math.h>
#include <stdio.h>
#include <time.h>

#define SHOWN_SECONDS 0.5
#define LINE 20.0F
#define WIDTH 300.0F
#define BAR_LEFT 82.0F
#define BAR_WIDTH 110.0F // For one tick's time.

static const char *const names[PHASE_COUNT] = {"input",  "reload",  "simulate", "draw",
                                               "render", "present", "sound"};

double timings_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void timings_wait_until(double time) {
    struct timespec until = {(time_t)time, (long)((time - floor(time)) * 1e9)};
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL);
}

void timings_begin_frame(Timings *timings, double elapsed) {
    if (timings->gathered.elapsed >= SHOWN_SECONDS) {
        timings->shown = timings->gathered;
        timings->gathered = (PhaseTimes){0};
    }
    timings->whole.frames++;
    timings->gathered.frames++;
    timings->gathered.elapsed += elapsed;
    timings->mark = timings_now();
}

void timings_add(Timings *timings, Phase phase, double seconds) {
    PhaseTimes *spans[] = {&timings->whole, &timings->gathered};
    for (size_t i = 0; i < KILN_COUNT(spans); i++) {
        spans[i]->sums[phase] += seconds;
        spans[i]->worsts[phase] = fmax(spans[i]->worsts[phase], seconds);
    }
}

void timings_end_phase(Timings *timings, Phase phase) {
    double now = timings_now();
    timings_add(timings, phase, now - timings->mark);
    timings->mark = now;
}

static double mean(const PhaseTimes *times, Phase phase) {
    return times->frames > 0 ? times->sums[phase] / (double)times->frames : 0;
}

static void draw_text(KilnDrawList *list, const char *text, KilnPoint at, KilnAlign align,
                      uint32_t color) {
    kiln_draw_label(list, (KilnLabel){text, at, 13, WIDTH - 24, .align = align},
                    kiln_flat(kiln_rgb(color)));
}

static void draw_bar(KilnDrawList *list, float y, double seconds, KilnColor color) {
    float width = BAR_WIDTH * (float)fmin(seconds * KILN_TICK_RATE, 1);
    kiln_draw_rect(list, (KilnRect){{BAR_LEFT, y}, {BAR_LEFT + fmaxf(width, 1), y + 9}}, 2,
                   kiln_flat(color));
}

void timings_draw(const Timings *timings, const char *footnote, KilnPoint size,
                  KilnDrawList *list) {
    enum { BRIGHT = 0xffffff, QUIET = 0xa9a4c7, BAR = 0x4fe0a5 };
    const PhaseTimes *times = &timings->shown;
    float scale = fmaxf(size.y / 720, 0.75F);
    kiln_draw_begin(list, kiln_group(kiln_transform((KilnPoint){12 * scale, size.y - 116 * scale},
                                                    0, scale, false)));
    kiln_draw_rect(list, (KilnRect){{0, -LINE * (PHASE_COUNT + 2) - 16}, {WIDTH, 0}}, 8,
                   kiln_flat((KilnColor){14, 12, 28, 228}));

    char text[32];
    snprintf(text, sizeof text, "%.0f fps",
             times->elapsed > 0 ? (double)times->frames / times->elapsed : 0);
    draw_text(list, text, (KilnPoint){12, -LINE}, KILN_ALIGN_LEFT, BRIGHT);
    draw_text(list, "ms", (KilnPoint){WIDTH - 62, -LINE}, KILN_ALIGN_RIGHT, QUIET);
    draw_text(list, "worst", (KilnPoint){WIDTH - 12, -LINE}, KILN_ALIGN_RIGHT, QUIET);
    for (Phase phase = 0; phase < PHASE_COUNT; phase++) {
        float y = -LINE * (float)(phase + 2);
        draw_text(list, names[phase], (KilnPoint){12, y}, KILN_ALIGN_LEFT, QUIET);
        draw_bar(list, y, 1, kiln_color_fade(kiln_rgb(BRIGHT), 0.1F));
        draw_bar(list, y, times->worsts[phase], kiln_color_fade(kiln_rgb(BAR), 0.35F));
        draw_bar(list, y, mean(times, phase), kiln_rgb(BAR));
        snprintf(text, sizeof text, "%.2f", 1000 * mean(times, phase));
        draw_text(list, text, (KilnPoint){WIDTH - 62, y}, KILN_ALIGN_RIGHT, BRIGHT);
        snprintf(text, sizeof text, "%.2f", 1000 * times->worsts[phase]);
        draw_text(list, text, (KilnPoint){WIDTH - 12, y}, KILN_ALIGN_RIGHT, QUIET);
    }
    draw_text(list, footnote, (KilnPoint){12, -LINE * (PHASE_COUNT + 2) - 4}, KILN_ALIGN_LEFT,
              QUIET);
    kiln_draw_end(list);
}

json_t *timings_to_json(const Timings *timings) {
    json_t *phases = json_object();
    for (Phase phase = 0; phase < PHASE_COUNT; phase++) {
        json_object_set_new(phases, names[phase],
                            json_pack("{sfsf}", "mean",
                                      round(1e6 * mean(&timings->whole, phase)) / 1e3, "worst",
                                      round(1e6 * timings->whole.worsts[phase]) / 1e3));
    }
    return phases;
}
