// Codes a track as a motion block.
#include "import/motion/script.h"

enum { STEPS_IN_A_TURN = 4096, STEP = KILN_ONE / STEPS_IN_A_TURN, MOST_TURNS = 128 };

// Each change is taken from the sum of those before it, so rounding never adds up.
typedef struct Changes {
    json_t *list;
    int32_t sum;
} Changes;

static void add_length(Changes *changes, KilnFix length) {
    int32_t change = kiln_to_millimetres(length) - changes->sum;
    json_array_append_new(changes->list, json_integer(change));
    changes->sum += change;
}

static void add_angle(Changes *changes, KilnFix angle) {
    KilnFix way = kiln_angle_wrap(angle - changes->sum * STEP);
    int32_t change = (way + (way < 0 ? -STEP : STEP) / 2) / STEP;
    json_array_append_new(changes->list, json_integer(change));
    changes->sum = (changes->sum + change) % STEPS_IN_A_TURN;
}

static json_t *bone_json(const KilnPosture *track, KilnTicks length, KilnJoint joint) {
    Changes angles = {json_array()};
    for (const KilnPosture *posture = track; posture <= track + length; posture++) {
        add_angle(&angles, kiln_vec2_angle(kiln_vec2_sub(
                               posture->joints[joint], posture->joints[kiln_joint_parent(joint)])));
    }
    return json_pack("{ss so}", "joint", KilnJoint_choices[joint].name, "angle", angles.list);
}

json_t *motion_block(const char *id, const KilnPosture *track, KilnTicks length, bool aimed) {
    Changes x = {json_array()};
    Changes y = {json_array()};
    Changes aim = {json_array()};
    json_t *turns = json_array();
    for (KilnTicks tick = 0; tick <= length; tick++) {
        const KilnVec2 *hip = &track[tick].joints[KILN_JOINT_HIP];
        add_length(&x, hip->x - track->joints[KILN_JOINT_HIP].x);
        add_length(&y, hip->y);
        add_angle(&aim, track[tick].aim);
        if (track[tick].facing != (tick > 0 ? track[tick - 1].facing : 1) &&
            json_array_size(turns) < MOST_TURNS) {
            json_array_append_new(turns, json_sprintf("%dt", (int)tick));
        }
    }
    json_t *bones = json_array();
    for (KilnJoint joint = 0; joint < (KilnJoint)KILN_JOINT_COUNT; joint++) {
        if (joint != KILN_JOINT_HIP) {
            json_array_append_new(bones, bone_json(track, length, joint));
        }
    }
    json_t *block = json_pack("{ss ss s{so so so sO* sO*}}", "b", "motion", "id", id, "p", "x",
                              x.list, "y", y.list, "bones", bones, "aim", aimed ? aim.list : NULL,
                              "turns", json_array_size(turns) > 0 ? turns : NULL);
    json_decref(aim.list);
    json_decref(turns);
    return block;
}
