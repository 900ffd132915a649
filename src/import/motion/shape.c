// Recognises a body in a skeleton whose names say nothing.
#include "import/motion/parts.h"

enum { EXTREMITIES = 5, SPARE = 2 }; // A tail or a plait may be longer than the head.

typedef struct Survey {
    Skeleton skeleton;
    double *depths; // Along the bones, from the root.
    int tips[EXTREMITIES + SPARE];
    int tip_count;
} Survey;

static int parent_of(const Survey *survey, int joint) {
    return survey->skeleton.capture->joints[joint].parent;
}

static double bone_length(const Survey *survey, int joint) {
    int parent = parent_of(survey, joint);
    return parent == NO_JOINT ? 0 : survey->depths[joint] - survey->depths[parent];
}

static int fork_of(const Survey *survey, int first, int second) {
    return capture_fork(survey->skeleton.capture, first, second);
}

// Each is the joint that adds the most length to the branches of those before it.
static void find_tips(Survey *survey) {
    while (survey->tip_count < EXTREMITIES + SPARE) {
        int best = NO_JOINT;
        double most = 0;
        for (int joint = 0; joint < survey->skeleton.capture->joint_count; joint++) {
            double added = survey->depths[joint];
            for (int i = 0; i < survey->tip_count; i++) {
                int fork = fork_of(survey, joint, survey->tips[i]);
                added = fmin(added,
                             survey->depths[joint] - (fork == NO_JOINT ? 0 : survey->depths[fork]));
            }
            if (added > most) {
                best = joint;
                most = added;
            }
        }
        if (best == NO_JOINT) {
            return;
        }
        survey->tips[survey->tip_count++] = best;
    }
}

// The far end of the longest two bones in a row, between a fork and a tip.
static int limb_tip(const Survey *survey, int fork, int tip) {
    int best = NO_JOINT;
    double longest = 0;
    for (int joint = tip; joint != fork && parent_of(survey, joint) != fork;
         joint = parent_of(survey, joint)) {
        int middle = parent_of(survey, joint);
        double length = bone_length(survey, joint) * bone_length(survey, middle);
        if (length > longest && parent_of(survey, middle) != fork) {
            best = joint;
            longest = length;
        }
    }
    return best;
}

typedef struct Pair {
    int fork, tips[2];
    double length;
} Pair;

// The longest two branches that are alike and that fork somewhere other than `taken`.
static Pair find_pair(const Survey *survey, int taken) {
    Pair best = {NO_JOINT};
    for (int i = 0; i < survey->tip_count; i++) {
        for (int j = 0; j < i; j++) {
            int fork = fork_of(survey, survey->tips[i], survey->tips[j]);
            if (fork == NO_JOINT || fork == taken) {
                continue;
            }
            double first = survey->depths[survey->tips[i]] - survey->depths[fork];
            double second = survey->depths[survey->tips[j]] - survey->depths[fork];
            Pair pair = {
                fork,
                {limb_tip(survey, fork, survey->tips[i]), limb_tip(survey, fork, survey->tips[j])},
                first + second};
            if (pair.tips[0] == NO_JOINT || pair.tips[1] == NO_JOINT) {
                continue;
            }
            double unlike =
                fabs(first - second) +
                fabs(survey->depths[pair.tips[0]] - survey->depths[pair.tips[1]]) +
                fabs(bone_length(survey, pair.tips[0]) - bone_length(survey, pair.tips[1]));
            best = unlike < 0.1 * first && pair.length > best.length ? pair : best;
        }
    }
    return best;
}

int skeleton_end(Skeleton skeleton, int joint) {
    int end = joint;
    for (int other = joint + 1; other < skeleton.capture->joint_count; other++) {
        if (capture_is_under(skeleton.capture, other, joint) &&
            vec3_distance(skeleton.at[other], skeleton.at[joint]) >
                vec3_distance(skeleton.at[end], skeleton.at[joint])) {
            end = other;
        }
    }
    return end;
}

// Toes point forward, and so does a bent knee.
static Vec3 forward_of(const Survey *survey, Pair legs) {
    const Vec3 *at = survey->skeleton.at;
    Vec3 forward = {0};
    for (int i = 0; i < 2; i++) {
        int ankle = legs.tips[i];
        int knee = parent_of(survey, ankle);
        Vec3 straight = vec3_middle(at[ankle], at[parent_of(survey, knee)]);
        forward = vec3_add(forward, vec3_sub(at[knee], straight));
        forward = vec3_add(forward, vec3_sub(at[skeleton_end(survey->skeleton, ankle)], at[ankle]));
    }
    return forward;
}

static void assign(Parts *parts, const Survey *survey, Pair pair, Part tip, Vec3 leftward) {
    const Vec3 *at = survey->skeleton.at;
    Vec3 across = vec3_sub(at[parent_of(survey, parent_of(survey, pair.tips[1]))],
                           at[parent_of(survey, parent_of(survey, pair.tips[0]))]);
    int left = vec3_dot(across, leftward) > 0;
    parts->joints[LEFT + tip] = pair.tips[left];
    parts->joints[RIGHT + tip] = pair.tips[!left];
}

void parts_guess_tips(Parts *parts, Skeleton skeleton, KilnArena *arena) {
    Survey survey = {skeleton, KILN_NEW(arena, double, (size_t)skeleton.capture->joint_count)};
    for (int joint = 0; joint < skeleton.capture->joint_count; joint++) {
        int parent = parent_of(&survey, joint);
        survey.depths[joint] =
            parent == NO_JOINT
                ? 0
                : survey.depths[parent] + vec3_distance(skeleton.at[joint], skeleton.at[parent]);
    }
    find_tips(&survey);
    Pair first = find_pair(&survey, NO_JOINT);
    Pair second = find_pair(&survey, first.fork);
    if (first.fork == NO_JOINT || second.fork == NO_JOINT) {
        return;
    }
    bool legs_first = survey.depths[first.fork] <= survey.depths[second.fork];
    Pair legs = legs_first ? first : second;
    Pair arms = legs_first ? second : first;
    Vec3 up = vec3_sub(skeleton.at[arms.fork], skeleton.at[legs.fork]);
    Vec3 leftward = vec3_cross(up, forward_of(&survey, legs));
    assign(parts, &survey, legs, PART_ANKLE, leftward);
    assign(parts, &survey, arms, PART_WRIST, leftward);
}
