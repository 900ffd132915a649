// The parts that a victim can lose.
#ifndef KILN_KITS_FILM_GORE_CUT_H
#define KILN_KITS_FILM_GORE_CUT_H

#include "kits/film/film.h"

#define BODY_PARTS(V) \
    V(PART_HEAD, "head", "At the neck.") \
    V(PART_FRONT_ARM, "front-arm", "At the shoulder.") \
    V(PART_FRONT_FOREARM, "front-forearm", "At the elbow.") \
    V(PART_BACK_ARM, "back-arm", "At the shoulder.") \
    V(PART_BACK_FOREARM, "back-forearm", "At the elbow.") \
    V(PART_FRONT_LEG, "front-leg", "At the hip.") \
    V(PART_FRONT_SHIN, "front-shin", "At the knee.") \
    V(PART_BACK_LEG, "back-leg", "At the hip.") \
    V(PART_BACK_SHIN, "back-shin", "At the knee.")
KILN_ENUM(BodyPart, BODY_PARTS);
KILN_OPTIONAL(OptionalBodyPart, BodyPart);

// The first joint that goes with a part.
static inline KilnJoint kiln_part_joint(BodyPart part) {
    static const KilnJoint joints[] = {
        KILN_JOINT_HEAD,       KILN_JOINT_FRONT_ELBOW, KILN_JOINT_FRONT_HAND,
        KILN_JOINT_BACK_ELBOW, KILN_JOINT_BACK_HAND,   KILN_JOINT_FRONT_KNEE,
        KILN_JOINT_FRONT_HEEL, KILN_JOINT_BACK_KNEE,   KILN_JOINT_BACK_HEEL};
    return joints[part];
}

#endif
