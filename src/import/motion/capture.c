// Chooses one of a file's animations, and poses its skeleton.
#include "import/motion/capture.h"

#include <string.h>

enum { MOST_LISTED = 40, LONGEST_MINUTES = 20 };

static const char *list_animations(const Capture *capture, const CaptureAnimation *but,
                                   KilnArena *arena) {
    const char *text = "";
    for (int i = 0; i < capture->animation_count && i < MOST_LISTED; i++) {
        const CaptureAnimation *animation = &capture->animations[i];
        if (animation != but) {
            text = kiln_arena_print(arena, "%s%s%d \"%s\" (%.1fs)", text, *text ? ", " : "", i + 1,
                                    animation->name, animation->length);
        }
    }
    return capture->animation_count > MOST_LISTED ? kiln_arena_print(arena, "%s and more", text)
                                                  : text;
}

static const CaptureAnimation *find(const Capture *capture, const char *wanted, KilnArena *arena) {
    const CaptureAnimation *found = NULL;
    for (int i = 0; i < capture->animation_count; i++) {
        const CaptureAnimation *animation = &capture->animations[i];
        if (wanted && strcmp(animation->name, wanted) == 0) {
            return animation;
        }
        if (wanted ? strcmp(kiln_arena_print(arena, "%d", i + 1), wanted) == 0
                   : !found || animation->length > found->length) {
            found = animation;
        }
    }
    return found;
}

const CaptureAnimation *capture_choose(const Capture *capture, const char *wanted, Notes *notes) {
    KilnArena *arena = notes->arena;
    const CaptureAnimation *chosen = find(capture, wanted, arena);
    if (!chosen && capture->animation_count > 0) {
        const char *hint = kiln_arena_print(arena, "Give the name or the number of one of: %s.",
                                            list_animations(capture, NULL, arena));
        note_error(notes, "unknown-value", hint, "there is no animation \"%s\"", wanted);
        return NULL;
    }
    if (!chosen || chosen->length <= 0) {
        note_error(notes, "no-motion", "Export it again with its animation baked to keys.",
                   "there is no animation of more than one frame");
        return NULL;
    }
    if (chosen->length > LONGEST_MINUTES * 60) {
        note_error(notes, "too-large", "Check its frame rate, or export a part of it.",
                   "the animation lasts %.0fs, and the limit is %d minutes", chosen->length,
                   LONGEST_MINUTES);
        return NULL;
    }
    if (capture->animation_count > 1) {
        note_choice(notes, "animation", wanted ? "--animation" : "it is the longest", "%s",
                    chosen->name);
        note_skipped(notes, "animations", (size_t)capture->animation_count - 1,
                     kiln_arena_print(arena, "--animation takes another: %s",
                                      list_animations(capture, chosen, arena)));
    }
    return chosen;
}

typedef struct Value {
    Vec3 xyz;
    double w;
} Value;

static Value value_of(const CaptureKey *key) {
    return (Value){{key->value[0], key->value[1], key->value[2]}, key->value[3]};
}

// A turn goes the short way, at an even pace.
static Value between(Value from, Value to, double share, Property property) {
    double first = 1 - share;
    double second = share;
    if (property == TURN) {
        double cosine = vec3_dot(from.xyz, to.xyz) + from.w * to.w;
        double angle = acos(fmin(fabs(cosine), 1));
        first = angle > 1e-3 ? sin(first * angle) / sin(angle) : first;
        second = copysign(angle > 1e-3 ? sin(second * angle) / sin(angle) : second, cosine);
    }
    return (Value){vec3_add(vec3_scale(from.xyz, first), vec3_scale(to.xyz, second)),
                   from.w * first + to.w * second};
}

static Value sample(CaptureCurve curve, double time, Property property) {
    size_t low = 0;
    size_t high = curve.count - 1;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(curve.keys[middle].time <= time ? &low : &high) = middle;
    }
    double span = curve.keys[high].time - curve.keys[low].time;
    double share = span > 0 ? limited((time - curve.keys[low].time) / span, 0, 1) : 0;
    return between(value_of(&curve.keys[low]), value_of(&curve.keys[high]), share, property);
}

static Vec3 turned(Vec3 point, Value turn) {
    double norm = vec3_dot(turn.xyz, turn.xyz) + turn.w * turn.w;
    Vec3 twist = vec3_scale(vec3_cross(turn.xyz, point), norm > 0 ? 2 / norm : 0);
    return vec3_add(point, vec3_add(vec3_scale(twist, turn.w), vec3_cross(turn.xyz, twist)));
}

Vec3 capture_place(const Capture *capture, const CaptureAnimation *animation, int joint,
                   double time) {
    Vec3 point = {0};
    for (; joint != NO_JOINT; joint = capture->joints[joint].parent) {
        Value values[PROPERTY_COUNT];
        for (Property property = 0; property < PROPERTY_COUNT; property++) {
            values[property] =
                animation && animation->curves[joint][property].count > 0
                    ? sample(animation->curves[joint][property], animation->start + time, property)
                    : value_of(&capture->joints[joint].rest[property]);
        }
        Vec3 size = values[SIZE].xyz;
        point = (Vec3){point.x * size.x, point.y * size.y, point.z * size.z};
        point = vec3_add(turned(point, values[TURN]), values[PLACE].xyz);
    }
    return point;
}

bool capture_is_under(const Capture *capture, int joint, int above) {
    while (joint > above) {
        joint = capture->joints[joint].parent;
    }
    return joint == above;
}

int capture_fork(const Capture *capture, int first, int second) {
    while (first != second) {
        int *later = first > second ? &first : &second;
        *later = capture->joints[*later].parent;
    }
    return first;
}
