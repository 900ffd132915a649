#include "kits/map/moving/track.h"

#include "kits/map/art/hardware.h"

#include <assert.h>

enum { FASTEST_AVERAGE = KILN_MILLI(12000), RAIL_SAMPLES = 8 };

static bool returns(const Track *track) {
    return !track->path.shape.closed && track->ends == ENDS_PING_PONG;
}

static KilnTicks dwell_at(const Track *track, int32_t node) {
    assert(track->path.shape.points.count > 0);
    int32_t point = node % (int32_t)track->path.shape.points.count;
    return track->dwells.count > 0 ? track->dwells.items[point % (int32_t)track->dwells.count] : 0;
}

static Ease ease_of(const Track *track, int32_t segment) {
    bool flows = track->path.shape.closed || track->path.shape.kind == PATH_SPLINE ||
                 track->ends == ENDS_RESTART;
    return track->eases.count > 0 ? track->eases.items[segment % (int32_t)track->eases.count]
           : flows                ? EASE_LINEAR
                                  : EASE_SMOOTH;
}

static int64_t length_before(const Track *track, int32_t segment) {
    int64_t length = 0;
    for (int32_t i = 0; i < segment; i++) {
        length += kiln_path_length(&track->path, i);
    }
    return length;
}

// What a period leaves for going the path's length once.
static KilnTicks moving_time(const Track *track) {
    int32_t segments = kiln_path_segments(&track->path);
    KilnTicks waiting = 0;
    for (int32_t i = 0; i < segments; i++) {
        waiting += dwell_at(track, i) + (returns(track) ? dwell_at(track, i + 1) : 0);
    }
    return (track->period - waiting) / (returns(track) ? 2 : 1);
}

void kiln_track_check(KilnCheck *check, const Track *track, KilnPlace period) {
    int32_t segments = kiln_path_segments(&track->path);
    int64_t needed = length_before(track, segments) * KILN_TICK_RATE / FASTEST_AVERAGE + segments;
    if (track->period > 0 && moving_time(track) < needed) {
        int64_t shortest =
            track->period + (needed - moving_time(track) + 1) * (returns(track) ? 2 : 1);
        kiln_check_report(
            check, (KilnProblem){
                       period, "too-fast",
                       "the period is too short for its waits and for travel at up to 12m/s",
                       kiln_arena_print(
                           check->arena,
                           "It needs %ds. Raise it, shorten `dwell`, or bring the points closer.",
                           (int)((shortest + KILN_TICK_RATE - 1) / KILN_TICK_RATE))});
    }
}

// With a period, segments share its ticks by their lengths, and no tick is lost to rounding.
static void enter(const Track *track, Travel *travel, int32_t segment) {
    KilnFix length = kiln_path_length(&track->path, segment);
    travel->segment = segment;
    travel->length = kiln_to_millimetres(length) * KILN_TICK_RATE;
    if (track->period > 0) {
        int64_t whole = length_before(track, kiln_path_segments(&track->path));
        int64_t before = length_before(track, segment);
        int64_t ticks = moving_time(track);
        assert(whole > 0);
        travel->length =
            kiln_max((int32_t)((before + length) * ticks / whole - before * ticks / whole), 1);
    }
    travel->progress = travel->backward ? travel->length : 0;
}

Travel kiln_track_start(const Track *track, KilnFix phase) {
    int32_t segments = kiln_path_segments(&track->path);
    int64_t whole = length_before(track, segments);
    int64_t gone = whole * (returns(track) ? 2 : 1) * (phase % KILN_ONE) / KILN_ONE;
    Travel travel = {.backward = gone >= whole};
    gone = travel.backward ? 2 * whole - gone : gone;

    int32_t segment = 0;
    for (; segment + 1 < segments && gone >= kiln_path_length(&track->path, segment); segment++) {
        gone -= kiln_path_length(&track->path, segment);
    }
    enter(track, &travel, segment);
    travel.progress = (int32_t)(travel.length * gone / kiln_path_length(&track->path, segment));
    int32_t stop = kiln_track_stop(track, &travel);
    travel.wait = stop > 0 ? dwell_at(track, stop - 1) : 0;
    return travel;
}

// Turns onto what comes after the end of a segment. False when nothing does.
static bool turn(const Track *track, Travel *travel) {
    int32_t segments = kiln_path_segments(&track->path);
    int32_t next = travel->segment + (travel->backward ? -1 : 1);
    assert(segments > 0);
    if ((next >= 0 && next < segments) || track->path.shape.closed || track->ends == ENDS_RESTART) {
        enter(track, travel, (next + segments) % segments);
        return true;
    }
    travel->backward ^= returns(track);
    return returns(track);
}

static int32_t remaining(const Travel *travel) {
    return travel->backward ? travel->progress : travel->length - travel->progress;
}

static void advance(Travel *travel, int32_t amount) {
    amount = kiln_min(amount, remaining(travel));
    travel->progress += travel->backward ? -amount : amount;
}

bool kiln_track_step(const KilnStep *step, const Track *track, Travel *travel) {
    if (travel->wait > 0) {
        travel->wait--;
        return false;
    }
    // It has been reversed at a point, or has stopped at the end.
    if (remaining(travel) <= 0 && !turn(track, travel)) {
        return false;
    }
    int32_t rate = track->period > 0 ? 1 : kiln_to_millimetres(kiln_step_value(step, track->speed));
    int32_t spare = rate - remaining(travel);
    advance(travel, rate);
    if (spare < 0) {
        return false;
    }
    bool goes_on = turn(track, travel);
    travel->wait = goes_on ? dwell_at(track, kiln_track_stop(track, travel) - 1) : 0;
    advance(travel, travel->wait == 0 ? spare : 0);
    return true;
}

int32_t kiln_track_stop(const Track *track, const Travel *travel) {
    int32_t count = (int32_t)track->path.shape.points.count;
    return travel->progress == 0                ? travel->segment + 1
           : travel->progress == travel->length ? (travel->segment + 1) % count + 1
                                                : 0;
}

// On the way back an ease is retraced, so that turning round never makes it jump.
KilnVec2 kiln_track_offset(const Track *track, const Travel *travel) {
    int32_t segment = kiln_clamp(travel->segment, 0, kiln_path_segments(&track->path) - 1);
    KilnFix share = kiln_ease(ease_of(track, segment), kiln_div(travel->progress, travel->length));
    return kiln_vec2_sub(kiln_path_point(&track->path, segment, share),
                         kiln_path_node(&track->path, 0));
}

KilnBox kiln_track_offsets(const Track *track) {
    bool overshoots = false;
    for (uint32_t i = 0; i < track->eases.count; i++) {
        overshoots |= kiln_ease_overshoots(track->eases.items[i]);
    }
    KilnBox bounds = kiln_path_bounds(&track->path, overshoots ? EASE_MOST : KILN_ONE);
    return kiln_box_move(bounds, kiln_vec2_sub((KilnVec2){0}, kiln_path_node(&track->path, 0)));
}

uint32_t kiln_track_stops(const Track *track, KilnStop stops[TRACK_MOST_STOPS]) {
    int32_t points = (int32_t)track->path.shape.points.count;
    int32_t count = kiln_min(points, TRACK_MOST_STOPS);
    for (int32_t i = 0; i < count; i++) {
        KilnVec2 point = kiln_path_node(&track->path, i * (points - 1) / (count - 1));
        stops[i] = (KilnStop){kiln_vec2_sub(point, kiln_path_node(&track->path, 0))};
    }
    return (uint32_t)count;
}

void kiln_track_paint(KilnCanvas *canvas, const Track *track, KilnFix lift) {
    const Path *path = &track->path;
    KilnPoint points[PATH_MOST_POINTS * RAIL_SAMPLES + 1];
    int32_t samples = path->shape.kind == PATH_LINE ? 1 : RAIL_SAMPLES;
    int32_t count = kiln_path_segments(path) * samples + 1;
    for (int32_t i = 0; i < count; i++) {
        KilnVec2 point =
            i % samples ? kiln_path_point(path, i / samples, KILN_ONE * (i % samples) / samples)
                        : kiln_path_node(path, i / samples);
        points[i] = kiln_point_offset(kiln_point(point), 0, kiln_float(lift));
    }
    kiln_draw_stroke(canvas->list, (KilnStroke){points, (uint32_t)count, 0.15F},
                     kiln_flat(kiln_color_fade(kiln_rgb(INK), 0.45F)));
    kiln_draw_stroke(canvas->list, (KilnStroke){points, (uint32_t)count, 0.05F},
                     kiln_flat(kiln_color_fade(kiln_rgb(CHROME), 0.55F)));
    for (int32_t i = 0; i < count; i += samples) {
        bool end = !path->shape.closed && (i == 0 || i == count - 1);
        if (end || dwell_at(track, i / samples) > 0) {
            kiln_hardware_bar(canvas->list, points[i], points[i], 0.1F, kiln_rgb(STEEL));
        }
    }
}
