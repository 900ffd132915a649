// Chooses the part of an animation that is worth keeping, and resamples it.
#include "import/motion/performance.h"
#include "import/motion/series.h"

enum { MARGIN = KILN_TICK_RATE / 4, SHORTEST = KILN_TICK_RATE / 2, MOST_REFERENCE_FRAMES = 30 };

#define LEAP 0.2        // Metres that a part moves in one frame, as a reference pose ends.
#define SPARSE 0.11     // Seconds. Keys that are further apart were set by hand, and may well leap.
#define HUMAN_SPEED 15  // Metres a second, of a fast hand or foot.
#define IDLE_SPEED 0.35 // Metres a second, of the fastest part.

typedef struct Sampler {
    const Capture *capture;
    const CaptureAnimation *animation;
    const Parts *parts;
    double scale;
} Sampler;

static Frame frame_at(const Sampler *sampler, double time) {
    Frame frame;
    for (int part = 0; part < PART_COUNT; part++) {
        Vec3 at =
            capture_place(sampler->capture, sampler->animation, sampler->parts->joints[part], time);
        frame.at[part] = vec3_scale(at, sampler->scale);
    }
    return frame;
}

static double limb_length(const Frame *frame, int root) {
    return vec3_distance(frame->at[root], frame->at[root + 1]) +
           vec3_distance(frame->at[root + 1], frame->at[root + 2]);
}

static double furthest_move(const Frame *from, const Frame *to) {
    double furthest = 0;
    for (int part = 0; part < PART_COUNT; part++) {
        furthest = fmax(furthest, vec3_distance(from->at[part], to->at[part]));
    }
    return furthest;
}

// In metres, from one of the file's own frames to the next.
static double step_after(const Sampler *sampler, int frame) {
    Frame from = frame_at(sampler, frame * sampler->animation->period);
    Frame to = frame_at(sampler, (frame + 1) * sampler->animation->period);
    return furthest_move(&from, &to);
}

// Converters put the skeleton's own pose first, and the recording starts with a leap from there.
// A filter may have smeared that over a few frames.
static int count_reference_frames(const Sampler *sampler) {
    double period = sampler->animation->period;
    int most = (int)fmin(MOST_REFERENCE_FRAMES, sampler->animation->length / period - 2);
    int held = 0;
    while (held < most && step_after(sampler, held) < LEAP / 100) {
        held++;
    }
    double leap = step_after(sampler, held);
    if (held >= most || period > SPARSE || leap < LEAP ||
        (leap < 4 * step_after(sampler, held + 1) && leap < 2 * HUMAN_SPEED * period)) {
        return 0;
    }
    int count = held + 1;
    while (count < most && step_after(sampler, count) > HUMAN_SPEED * period) {
        count++;
    }
    return count;
}

static bool is_sound(const Performance *performance) {
    for (const Frame *frame = performance->frames; frame < performance->frames + performance->count;
         frame++) {
        for (int part = 0; part < PART_COUNT; part++) {
            if (!(vec3_distance(frame->at[part], frame_between(frame, PART_HIP)) < 100)) {
                return false;
            }
        }
        if (frame > performance->frames &&
            furthest_move(frame - 1, frame) > FURTHEST_TRAVEL / 2.0) {
            return false;
        }
    }
    return true;
}

bool performance_sample(Performance *performance, const Capture *capture,
                        const CaptureAnimation *animation, const Parts *parts, Stretch stretch,
                        const KilnBodyFigures *body, Notes *notes) {
    Sampler sampler = {capture, animation, parts, 1};
    Frame first = frame_at(&sampler, 0);
    sampler.scale = 4.0 * body->leg / KILN_ONE /
                    (limb_length(&first, LEFT + PART_HIP) + limb_length(&first, RIGHT + PART_HIP));

    int reference = count_reference_frames(&sampler);
    double start = fmax(reference * animation->period, (double)stretch.from / KILN_TICK_RATE);
    double end =
        fmin(animation->length, stretch.to < 0 ? INFINITY : (double)stretch.to / KILN_TICK_RATE);
    int count = (int)floor((end - start) * KILN_TICK_RATE + 0.01) + 1;
    if (count < 2) {
        return note_error(notes, "no-motion", "A motion needs two ticks. Check --from and --to.",
                          "the animation lasts %.2fs, and that leaves nothing of it",
                          animation->length);
    }
    if (start <= reference * animation->period) {
        note_skipped(notes, "frames", (size_t)reference, "a T-pose or another reference pose");
    }
    note_choice(notes, "rate",
                kiln_arena_print(notes->arena, "the %s file has %.4g keys a second",
                                 capture->format, 1 / animation->period),
                "%d frames a second", KILN_TICK_RATE);

    *performance = (Performance){
        KILN_NEW(notes->arena, Frame, (size_t)count), count, .start = start,
        .has_toes = parts->joints[LEFT + PART_TOE] != parts->joints[LEFT + PART_ANKLE] &&
                    parts->joints[RIGHT + PART_TOE] != parts->joints[RIGHT + PART_ANKLE]};
    for (int i = 0; i < count; i++) {
        performance->frames[i] = frame_at(&sampler, start + (double)i / KILN_TICK_RATE);
    }
    sampler.animation = NULL;
    performance->rest = frame_at(&sampler, 0);
    return is_sound(performance) ||
           note_error(notes, "bad-motion", "Check its units, or take another part with --from.",
                      "the body flies apart, or leaps many times its height in one frame");
}

static void drop(Performance *performance, int leading, int trailing, const char *why,
                 Notes *notes) {
    performance->frames += leading;
    performance->count -= leading + trailing;
    performance->start += (double)leading / KILN_TICK_RATE;
    note_skipped(notes, "ticks", (size_t)leading + (size_t)trailing, why);
}

// Of the fastest part in each tick, in metres a second.
static double *speeds_of(const Performance *performance, KilnArena *arena) {
    enum { SPAN = 3 }; // Ticks each way, over which a marker's jitter comes to nothing.
    int count = performance->count;
    double *speeds = KILN_NEW(arena, double, (size_t)count);
    for (int i = 0; i < count; i++) {
        int before = kiln_max(i - SPAN, 0);
        int after = kiln_min(i + SPAN, count - 1);
        speeds[i] = furthest_move(&performance->frames[before], &performance->frames[after]) *
                    KILN_TICK_RATE / (after - before);
    }
    return speeds;
}

static bool is_t_pose(const Frame *frame) {
    const Vec3 *at = frame->at;
    Vec3 across = vec3_toward(at[LEFT + PART_SHOULDER], at[RIGHT + PART_SHOULDER]);
    Vec3 left = vec3_sub(at[LEFT + PART_SHOULDER], at[LEFT + PART_WRIST]);
    Vec3 right = vec3_sub(at[RIGHT + PART_WRIST], at[RIGHT + PART_SHOULDER]);
    return vec3_dot(left, across) > 0.85 * limb_length(frame, LEFT + PART_SHOULDER) &&
           vec3_dot(right, across) > 0.85 * limb_length(frame, RIGHT + PART_SHOULDER);
}

// An actor stands with arms out while the cameras find them. Lowering the arms is a part of that.
static int count_calibration(const Performance *performance, KilnArena *arena) {
    const double *speeds = speeds_of(performance, arena);
    int last = performance->count - SHORTEST;
    int held = 0;
    while (held < last && is_t_pose(&performance->frames[held])) {
        held++;
    }
    if (held < MARGIN || held >= last || series_rank(speeds, held, 0.5, arena) > IDLE_SPEED) {
        return 0;
    }
    int end = held;
    while (end < last && end < held + SHORTEST && speeds[end] > IDLE_SPEED) {
        end++;
    }
    return end < last && speeds[end] <= IDLE_SPEED ? end : held;
}

static void trim_idle(Performance *performance, Stretch stretch, Notes *notes) {
    const double *speeds = speeds_of(performance, notes->arena);
    int count = performance->count;
    double idle = fmin(IDLE_SPEED, series_rank(speeds, count, 1, notes->arena) / 4);
    int first = 0;
    int last = count - 1;
    while (stretch.from < 0 && first < last && speeds[first] < idle) {
        first++;
    }
    while (stretch.to < 0 && last > first && speeds[last] < idle) {
        last--;
    }
    drop(performance, kiln_max(first - MARGIN, 0), 0, "idle, at the start", notes);
    drop(performance, 0, kiln_max(count - 1 - last - MARGIN, 0), "idle, at the end", notes);
}

static void trim_length(Performance *performance, Stretch stretch, Notes *notes) {
    int spare = performance->count - 1 - KILN_LONGEST_TAKE;
    const double *speeds = speeds_of(performance, notes->arena);
    int best = stretch.from < 0 && stretch.to >= 0 ? spare : 0;
    double gain = 0;
    double most = 0;
    for (int first = 1; first <= spare && stretch.from < 0 && stretch.to < 0; first++) {
        gain += speeds[first + KILN_LONGEST_TAKE] - speeds[first - 1];
        best = gain > most ? first : best;
        most = fmax(most, gain);
    }
    if (spare > 0) {
        drop(performance, best, spare - best,
             "a take lasts 12s at most, and --from chooses which part is kept", notes);
    }
    int kept = 2;
    Vec3 start = frame_between(performance->frames, PART_HIP);
    while (kept < performance->count &&
           vec3_distance(frame_between(&performance->frames[kept], PART_HIP), start) <
               FURTHEST_TRAVEL) {
        kept++;
    }
    drop(performance, 0, performance->count - kept, "the body has left the set by then", notes);
}

void performance_trim(Performance *performance, Stretch stretch, Notes *notes) {
    if (stretch.from < 0) {
        drop(performance, count_calibration(performance, notes->arena), 0,
             "a T-pose that is held at the start", notes);
    }
    trim_idle(performance, stretch, notes);
    trim_length(performance, stretch, notes);
    note_choice(notes, "stretch",
                stretch.from < 0 && stretch.to < 0 ? "the action is there" : "--from and --to",
                "%.2fs to %.2fs", performance->start,
                performance->start + (double)(performance->count - 1) / KILN_TICK_RATE);
}
