// Finds the parts of a human body among a skeleton's joints.
#ifndef KILN_IMPORT_MOTION_PARTS_H
#define KILN_IMPORT_MOTION_PARTS_H

#include "import/motion/capture.h"

// A limb's root, middle and tip follow one another.
typedef enum Part {
    PART_SHOULDER,
    PART_ELBOW,
    PART_WRIST,
    PART_HIP,
    PART_KNEE,
    PART_ANKLE,
    PART_TOE,
    SIDE_PARTS, // Those were the left side's, and the right's come next.
    PART_HEAD = 2 * SIDE_PARTS,
    NAMED_PARTS,
    PART_CROWN = NAMED_PARTS, // The top of the head.
    PART_COUNT,
} Part;

enum { LEFT = 0, RIGHT = SIDE_PARTS }; // To add to a part.

extern const char *const part_names[NAMED_PARTS];

// A toe with no joint of its own has its ankle's, and the crown likewise the head's.
typedef struct Parts {
    int joints[PART_COUNT];
} Parts;

// `given` has the name of a joint, or NULL, for each named part. Reports a failure, with the
// skeleton's joints.
bool parts_find(Parts *parts, const Capture *capture, const CaptureAnimation *animation,
                const char *const *given, Notes *notes);

// A skeleton in one pose.
typedef struct Skeleton {
    const Capture *capture;
    const Vec3 *at;
} Skeleton;

// The wrists and the ankles, from the lengths of the skeleton's branches alone. If it has no two
// arms, two legs and a head, they are left as they were.
void parts_guess_tips(Parts *parts, Skeleton skeleton, KilnArena *arena);

// The joint furthest from this one among those that hang from it, or else itself.
int skeleton_end(Skeleton skeleton, int joint);

#endif
