// Has one limb hold on to something for a while, whatever the take does with it.
#include "kits/film/take/keyed.h"

#include <math.h>

#define POSEFIX_PARAMS(F, R) \
    F(R, 1, KilnRole, who, "Whose limb it is.", .def = "killer") \
    F(R, 2, Limb, limb, "What reaches.") \
    F(R, 3, KilnRef, to, "What it reaches for.", AN_ELEMENT) \
    F(R, 4, KilnVec2, offset, "From that.", NEAR_SET, .def = "0m 0m") \
    WINDOW_ROWS(F, R, 5) \
    F(R, 7, KilnTicks, ease, "The time that it takes to get there and to let go, on the screen.", \
      .min = "1t", .max = "2s", .def = "0.15s")
KILN_RECORD(PoseFixParams, POSEFIX_PARAMS);

static void posefix_act(KilnInstant *now, const void *params) {
    const PoseFixParams *fix = params;
    float share = kiln_instant_presence(now, fix->from, fix->until, fix->ease);
    if (share > 0) {
        KilnJoint tip = kiln_limb_tip(fix->limb);
        KilnPoint target = kiln_element_point(now, fix->to, fix->offset);
        target.y = fmaxf(target.y, kiln_float(kiln_joint_clearance(now->film->body, tip)));
        kiln_instant_reach(now, fix->who, tip, target, share);
    }
}

const KilnBlock kiln_film_posefix = {
    .name = "film.posefix",
    .id = 18,
    .summary = "Has a hand or a foot follow something for a while, such as the other's throat.",
    .known_as = "inverse kinematics, IK, grab, hold, reach",
    .details = "A key's `reach` touches at one moment, and this holds on. It moves only the limb, "
               "whose bones keep their length, and it changes nothing about the ending.",
    FILM_LOOK,
    .params = &PoseFixParams_type,
    .most = 8,
    .sentence = "has the {who}'s {limb} hold on to {to} from {from} until {until}",
    FILM_HOOKS(.act = posefix_act),
};
