// A file's skeleton and animations, whatever its format.
#ifndef KILN_IMPORT_MOTION_CAPTURE_H
#define KILN_IMPORT_MOTION_CAPTURE_H

#include "author/source.h"
#include "import/motion/space.h"
#include "import/notes.h"

enum { CAPTURE_MEGABYTES = 64, CAPTURE_MOST_JOINTS = 2000, NO_JOINT = -1 };

typedef enum Property { PLACE, TURN, SIZE, PROPERTY_COUNT } Property;

typedef struct CaptureKey {
    double time;    // In seconds.
    float value[4]; // x, y, z and, for a turn, its quaternion's w.
} CaptureKey;

typedef struct CaptureJoint {
    const char *name;
    int parent; // It comes earlier, or is NO_JOINT.
    CaptureKey rest[PROPERTY_COUNT];
} CaptureJoint;

typedef struct CaptureCurve {
    const CaptureKey *keys;
    size_t count; // With none, the joint is as at rest.
} CaptureCurve;

typedef struct CaptureAnimation {
    const char *name;
    CaptureCurve (*curves)[PROPERTY_COUNT]; // For each joint.
    double start, length;                   // In seconds.
    double period;                          // The mean time between the keys of its densest curve.
} CaptureAnimation;

typedef struct Capture {
    const char *format;
    CaptureJoint *joints;
    CaptureAnimation *animations;
    int joint_count, animation_count;
} Capture;

// Tells BVH, FBX and glTF apart by their bytes. Reports a failure. All is in the notes' arena.
bool capture_read(Capture *capture, const Source *source, Notes *notes);

// The animation with a name or a number, or for NULL the longest. Reports that there is none.
const CaptureAnimation *capture_choose(const Capture *capture, const char *wanted, Notes *notes);

// Where a joint is, at a time from an animation's start. With no animation, it is at rest.
Vec3 capture_place(const Capture *capture, const CaptureAnimation *animation, int joint,
                   double time);

// Whether a joint is another, or hangs from it.
bool capture_is_under(const Capture *capture, int joint, int above);

// The lowest joint that both are under, or NO_JOINT.
int capture_fork(const Capture *capture, int first, int second);

#endif
