// Finds when each foot is down, and holds it still there.
#include "import/motion/performance.h"
#include "import/motion/series.h"

enum { SHORTEST_STAND = 3, EASE_TICKS = 8 };

#define LOW 0.09  // Metres. An ankle is about this much higher on tiptoe.
#define SLOW 0.55 // Metres a second.
#define CREEP 0.2 // Metres that a foot may wander before it has to take a step.

static Vec3 velocity_of(const Performance *performance, int part, int tick) {
    int before = kiln_max(tick - 2, 0);
    int after = kiln_min(tick + 2, performance->count - 1);
    Vec3 move = vec3_sub(performance->frames[after].at[part], performance->frames[before].at[part]);
    return vec3_scale(move, (double)KILN_TICK_RATE / (after - before));
}

void feet_add_travel(Performance *performance, Notes *notes) {
    int count = performance->count;
    double *xs = KILN_NEW(notes->arena, double, (size_t)count);
    double *zs = KILN_NEW(notes->arena, double, (size_t)count);
    int down = 0;
    double wander = 0;
    for (int i = 0; i < count; i++) {
        const Frame *frame = &performance->frames[i];
        int lower =
            PART_ANKLE +
            (frame->at[LEFT + PART_ANKLE].y < frame->at[RIGHT + PART_ANKLE].y ? LEFT : RIGHT);
        Vec3 velocity = velocity_of(performance, lower, i);
        Vec3 hip = frame_between(frame, PART_HIP);
        wander = fmax(wander, hypot(hip.x, hip.z));
        xs[down] = velocity.x;
        zs[down] = velocity.z;
        down += frame->at[lower].y < LOW / 2;
    }
    if (down < SHORTEST_STAND || wander > CREEP) {
        return;
    }
    Vec3 belt = {series_rank(xs, down, 0.5, notes->arena), 0,
                 series_rank(zs, down, 0.5, notes->arena)};
    if (vec3_length(belt) < SLOW / 2) {
        return;
    }
    for (int i = 0; i < count; i++) {
        for (Vec3 *at = performance->frames[i].at; at < performance->frames[i].at + PART_COUNT;
             at++) {
            *at = vec3_sub(*at, vec3_scale(belt, (double)i / KILN_TICK_RATE));
        }
    }
    note_choice(notes, "travel", "the actor moves on the spot, and the feet would slide", "%.1fm/s",
                vec3_length(belt));
}

// The lower foot bears the weight, so it is given the benefit of the doubt: it may be on tiptoe, or
// pivot, or skid a little.
static bool is_down(const Performance *performance, int ankle, int tick) {
    const Vec3 *at = performance->frames[tick].at;
    bool bearing = at[ankle].y <= fmin(at[LEFT + PART_ANKLE].y, at[RIGHT + PART_ANKLE].y);
    Vec3 heel = velocity_of(performance, ankle, tick);
    Vec3 toe = velocity_of(performance, ankle + 1, tick);
    double speed = bearing ? fmin(hypot(heel.x, heel.z), vec3_length(toe)) / 2 : vec3_length(heel);
    return at[ankle].y < (bearing ? 1.4 * LOW : LOW) && speed < SLOW;
}

// The tick after the last of a stand that starts at `first`.
static int stand_end(const Performance *performance, int ankle, int first) {
    const Frame *frames = performance->frames;
    int end = first;
    while (end < performance->count && is_down(performance, ankle, end) &&
           fabs(frames[end].at[ankle].x - frames[first].at[ankle].x) < CREEP) {
        end++;
    }
    return end;
}

// Between two stands, a foot eases from where the first held it to where the second will. With
// no stand at one end, `left` is -1 or `landed` is the count.
static void swing(Heel *heels, const Performance *performance, int ankle, int left, int landed) {
    const Frame *frames = performance->frames;
    double ease = fmin(EASE_TICKS, landed - left);
    for (int i = left + 1; i < landed; i++) {
        Vec3 at = frames[i].at[ankle];
        int nearest = 3;
        const int ends[] = {left, landed};
        for (const int *end = ends; end < ends + KILN_COUNT(ends); end++) {
            if (*end >= 0 && *end < performance->count) {
                int ticks = kiln_abs(i - *end);
                double hold = fmax(1 - ticks / ease, 0);
                hold *= hold * (3 - 2 * hold);
                at.x += (heels[*end].x - frames[*end].at[ankle].x) * hold;
                at.y -= frames[*end].at[ankle].y * hold;
                nearest = kiln_min(nearest, ticks);
            }
        }
        heels[i] = (Heel){at.x, fmax(at.y, LEAST_LIFT * nearest)};
    }
}

Heel *feet_plant(const Performance *performance, int side, int *steps, KilnArena *arena) {
    int ankle = side + PART_ANKLE;
    Heel *heels = KILN_NEW(arena, Heel, (size_t)performance->count);
    int left = -1;
    for (int first = 0; first < performance->count; first++) {
        int end = stand_end(performance, ankle, first);
        if (end - first < kiln_min(SHORTEST_STAND, performance->count)) {
            continue;
        }
        double x = 0;
        for (int i = first; i < end; i++) {
            x += performance->frames[i].at[ankle].x / (end - first);
        }
        for (int i = first; i < end; i++) {
            heels[i] = (Heel){x, 0, true};
        }
        swing(heels, performance, ankle, left, first);
        left = end - 1;
        first = left + SHORTEST_STAND; // A step takes time.
        ++*steps;
    }
    swing(heels, performance, ankle, left, performance->count);
    return heels;
}
