// A named stance, for takes to use.
#include "kits/film/take/stance.h"

#define POSE_PARAMS(F, R) \
    F(R, 1, KilnRef, like, "A pose to start from. With none, it starts at ease.", .to = "pose", \
      .def = "") \
    STANCE_ROWS(F, R)
KILN_RECORD(PoseParams, POSE_PARAMS);

Stance kiln_stance_of_pose(const KilnNode *pose, const KilnBodyFigures *body) {
    if (!pose) {
        return kiln_stance_rest(body);
    }
    const PoseParams *params = pose->params;
    return kiln_stance_change(kiln_stance_of_pose(params->like.node, body),
                              STANCE_CHANGES_OF(params));
}

const KilnBlock kiln_pose = {
    .name = "pose",
    .id = 1,
    .summary = "A named stance: where the hip, the hands and the feet are.",
    .known_as = "posture, key pose, stick figure, animation frame",
    .details = "It faces right. Elbows and knees follow from the rest, a limb that cannot reach "
               "points that way, and nothing goes into the floor. A film.take's keys name it. The "
               "game has a library of them, such as \"builtin:pose/guard\", which `kiln docs game` "
               "lists.",
    .determinism = KILN_SIM,
    .params = &PoseParams_type,
    .kinds = "film motion",
    .noun = "pose",
};
