// Finds which way is up, and the side from which a performance is best seen.
#include "import/motion/performance.h"
#include "import/motion/series.h"

enum { VIEW_STEP = 5 }; // Degrees.

#define RADIANS (M_PI / 180)
#define NEAR_FLOOR 0.12

const char *const axis_names[AXIS_COUNT] = {"y", "z", "x", "-y", "-z", "-x"};

static const Vec3 axes[AXIS_COUNT] = {{0, 1, 0},  {0, 0, 1},  {1, 0, 0},
                                      {0, -1, 0}, {0, 0, -1}, {-1, 0, 0}};

static void turn(Performance *performance, Vec3 x, Vec3 y) {
    Vec3 z = vec3_cross(x, y);
    for (int i = 0; i < performance->count; i++) {
        for (Vec3 *at = performance->frames[i].at; at < performance->frames[i].at + PART_COUNT;
             at++) {
            *at = (Vec3){vec3_dot(*at, x), vec3_dot(*at, y), vec3_dot(*at, z)};
        }
    }
}

static double uprightness(const Frame *frame, Vec3 up) {
    return vec3_dot(vec3_toward(frame_between(frame, PART_ANKLE), frame->at[PART_HEAD]), up);
}

// People mostly stand, and even one who lies or tumbles keeps something on a level floor. What is
// left in doubt goes to the skeleton's own pose, and then to the commoner axis.
static double rate_axis(const Performance *performance, Axis axis, KilnArena *arena) {
    static const double custom[AXIS_COUNT] = {[UP_Y] = 0.2, [UP_Z] = 0.1};
    int count = performance->count;
    double *upright = KILN_NEW(arena, double, (size_t)count);
    double *lowest = KILN_NEW(arena, double, (size_t)count);
    for (int i = 0; i < count; i++) {
        upright[i] = uprightness(&performance->frames[i], axes[axis]);
        lowest[i] = INFINITY;
        for (int part = 0; part < PART_COUNT; part++) {
            lowest[i] = fmin(lowest[i], vec3_dot(performance->frames[i].at[part], axes[axis]));
        }
    }
    double floor = series_rank(lowest, count, 0.05, arena);
    double grounded = 0;
    for (int i = 0; i < count; i++) {
        grounded += lowest[i] < floor + NEAR_FLOOR;
    }
    double standing =
        series_rank(upright, count, 0.5, arena) + series_rank(upright, count, 0.95, arena);
    return standing / 2 + grounded / count + 0.75 * uprightness(&performance->rest, axes[axis]) +
           custom[axis];
}

void performance_stand(Performance *performance, Axis up, Notes *notes) {
    bool given = up != AXIS_COUNT;
    double best = -INFINITY;
    for (Axis axis = 0; axis < AXIS_COUNT && !given; axis++) {
        double rating = rate_axis(performance, axis, notes->arena);
        if (axis == 0 || rating > best) {
            up = axis;
            best = rating;
        }
    }
    note_choice(notes, "up", given ? "--up" : "the actor stands on a floor that way up", "%s",
                axis_names[up]);
    turn(performance, axes[up == UP_X || up == DOWN_X ? UP_Z : UP_X], axes[up]);

    int count = performance->count;
    double *ankles = KILN_NEW(notes->arena, double, (size_t)count);
    for (int i = 0; i < count; i++) {
        const Vec3 *at = performance->frames[i].at;
        ankles[i] = fmin(at[LEFT + PART_ANKLE].y, at[RIGHT + PART_ANKLE].y);
    }
    Vec3 origin = frame_between(performance->frames, PART_HIP);
    origin.y = series_rank(ankles, count, 0.1, notes->arena);
    for (int i = 0; i < count; i++) {
        for (int part = 0; part < PART_COUNT; part++) {
            performance->frames[i].at[part] = vec3_sub(performance->frames[i].at[part], origin);
        }
    }
}

static Vec3 rightward(const Frame *frame) {
    const Vec3 *at = frame->at;
    return vec3_middle(vec3_toward(at[LEFT + PART_HIP], at[RIGHT + PART_HIP]),
                       vec3_toward(at[LEFT + PART_SHOULDER], at[RIGHT + PART_SHOULDER]));
}

typedef struct Rating {
    double action;  // The share of the level movement that goes across the picture.
    double spread;  // Likewise, of how far the busy limbs stand out from the body.
    double profile; // How far the actor is side on, from 0 to 1.
    double heading; // Above 0 if they face right while they are busiest.
} Rating;

static Rating rate_view(const Performance *performance, Vec3 eye) {
    static const Part tips[] = {LEFT + PART_WRIST, RIGHT + PART_WRIST, LEFT + PART_ANKLE,
                                RIGHT + PART_ANKLE};
    Vec3 across = vec3_cross(axes[UP_Y], eye);
    Rating rating = {0};
    double total = 1e-9;
    double reach = 1e-9;
    for (const Frame *frame = performance->frames + 1;
         frame < performance->frames + performance->count; frame++) {
        double busy = 1e-9;
        for (size_t i = 0; i < KILN_COUNT(tips); i++) {
            Vec3 move = vec3_sub(frame->at[tips[i]], frame[-1].at[tips[i]]);
            Vec3 out = vec3_sub(frame->at[tips[i]], frame->at[tips[i] - 2]);
            rating.spread += pow(vec3_dot(out, across), 2) * vec3_dot(move, move);
            reach += (out.x * out.x + out.z * out.z) * vec3_dot(move, move);
            rating.action += pow(vec3_dot(move, across), 2);
            busy += move.x * move.x + move.z * move.z;
        }
        double side = vec3_dot(rightward(frame), eye);
        total += busy;
        rating.profile += fabs(side) / (performance->count - 1);
        rating.heading += side * busy;
    }
    rating.action /= total;
    rating.spread /= reach;
    return rating;
}

static Vec3 eye_at(const Performance *performance, double view) {
    Vec3 right = rightward(performance->frames);
    double angle = atan2(right.x, right.z) + view * RADIANS;
    return (Vec3){sin(angle), 0, cos(angle)};
}

// The figure is drawn in profile, so that counts for something beside the action.
static double best_view(const Performance *performance) {
    double best = 0;
    double highest = -1;
    for (int view = -90; view < 90; view += VIEW_STEP) {
        Rating rating = rate_view(performance, eye_at(performance, view));
        double score = rating.action + rating.spread + rating.profile;
        if (score > highest) {
            highest = score;
            best = rating.heading >= 0 ? view : remainder(view + 180, 360);
        }
    }
    return best;
}

void performance_face(Performance *performance, const double *view, Notes *notes) {
    double chosen = view ? *view : best_view(performance);
    Vec3 eye = eye_at(performance, chosen);
    const char *why =
        kiln_arena_print(notes->arena, "%s%.0f%% of the level movement is across it",
                         view ? "--view; " : "", 100 * rate_view(performance, eye).action);
    note_choice(notes, "view", why, "%.0fdeg", chosen);
    turn(performance, vec3_cross(axes[UP_Y], eye), axes[UP_Y]);
}
