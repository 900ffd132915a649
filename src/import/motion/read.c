// Reads a file through assimp, in a process of its own.
#include "base/text.h"
#include "import/apart.h"
#include "import/motion/formats.h"

#include <errno.h>
#include <string.h>

enum { MOST_ANIMATIONS = 1000, LONGEST_QUOTE = 200 };

typedef struct Format {
    const char *name;
    const char *file; // For assimp, which goes by the extension.
    bool (*prepare)(Bundle *bundle, const Source *source, Notes *notes);
} Format;

static Format format_of(const Source *source) {
    const char *text = source->text + strspn(source->text, " \t\r\n");
    if (kiln_text_after(text, "HIERARCHY")) {
        return (Format){"BVH", "motion.bvh", bvh_prepare};
    }
    if (kiln_text_after(source->text, "glTF")) {
        return (Format){"glTF", "motion.glb"};
    }
    if (*text == '{') {
        return (Format){"glTF", "motion.gltf", gltf_prepare};
    }
    bool fbx = kiln_text_after(text, "Kaydara FBX") || strstr(text, "FBXHeaderExtension");
    return fbx ? (Format){"FBX", "motion.fbx"} : (Format){0};
}

static bool refuse_format(const Source *source, Notes *notes) {
    if (source->size == 0) {
        return note_error(notes, "unknown-format", "Export or copy it again.", "the file is empty");
    }
    if (kiln_text_after(source->text, "\xff\xfe") || kiln_text_after(source->text, "\xfe\xff")) {
        return note_error(notes, "unknown-format", "Save it as UTF-8.", "the file is in UTF-16");
    }
    return note_error(
        notes, "unknown-format",
        "Give a BVH file, which starts with HIERARCHY, an FBX, glTF or GLB file, or a "
        "replay whose name ends in .sbr.",
        "this is not a format of motion that Kiln knows");
}

static void write_scene(FILE *out, void *bundle) {
    scene_write(out, *(Bundle *)bundle);
}

// What the child sends is trusted no more than the file.
typedef struct Intake {
    FILE *in;
    KilnArena *arena;
    size_t allowance; // Bytes.
    bool broken, infinite;
} Intake;

// It is followed by a zero byte. Once the intake is broken, it is empty.
static void *take(Intake *intake, size_t *size) {
    intake->broken = intake->broken || fread(size, sizeof *size, 1, intake->in) != 1 ||
                     *size > intake->allowance;
    *size = intake->broken ? 0 : *size;
    intake->allowance -= *size;
    char *data = KILN_NEW(intake->arena, char, *size + 1);
    intake->broken |= fread(data, 1, *size, intake->in) != *size;
    return data;
}

static int take_number(Intake *intake, int least, int most) {
    size_t size = 0;
    const int *number = take(intake, &size);
    intake->broken |= size != sizeof *number || *number < least || *number > most;
    return intake->broken ? least : *number;
}

static const char *take_text(Intake *intake) {
    size_t size = 0;
    const char *raw = take(intake, &size);
    json_t *text =
        json_text(intake->arena, kiln_arena_print(intake->arena, "%.*s", LONGEST_QUOTE, raw));
    const char *copy = kiln_arena_print(intake->arena, "%s", json_string_value(text));
    json_decref(text);
    return copy;
}

static CaptureCurve take_curve(Intake *intake) {
    size_t size = 0;
    CaptureCurve curve = {take(intake, &size)};
    curve.count = size / sizeof *curve.keys;
    for (const CaptureKey *key = curve.keys; key < curve.keys + curve.count; key++) {
        const float *value = key->value;
        intake->infinite |= !isfinite(key->time + value[0] + value[1] + value[2] + value[3]);
    }
    return curve;
}

static void take_joints(Intake *intake, Capture *capture) {
    capture->joint_count = take_number(intake, 1, CAPTURE_MOST_JOINTS);
    capture->joints = KILN_NEW(intake->arena, CaptureJoint, (size_t)capture->joint_count);
    for (int i = 0; i < capture->joint_count; i++) {
        CaptureJoint *joint = &capture->joints[i];
        joint->name = take_text(intake);
        joint->parent = take_number(intake, NO_JOINT, i - 1);
        CaptureCurve rest = take_curve(intake);
        if (rest.count == PROPERTY_COUNT) {
            memcpy(joint->rest, rest.keys, sizeof joint->rest);
        }
    }
}

static void take_animation(Intake *intake, int joint_count, CaptureAnimation *animation) {
    animation->name = take_text(intake);
    animation->curves =
        kiln_arena_alloc(intake->arena, (size_t)joint_count, sizeof *animation->curves);
    double first = INFINITY;
    double last = -INFINITY;
    size_t densest = 1;
    for (int left = take_number(intake, 0, INT32_MAX); left > 0 && !intake->broken; left--) {
        int joint = take_number(intake, NO_JOINT, joint_count - 1);
        for (Property property = 0; property < PROPERTY_COUNT; property++) {
            CaptureCurve curve = take_curve(intake);
            if (joint == NO_JOINT) {
                continue;
            }
            animation->curves[joint][property] = curve;
            if (curve.count > 1) {
                first = fmin(first, curve.keys[0].time);
                last = fmax(last, curve.keys[curve.count - 1].time);
                densest = curve.count > densest ? curve.count : densest;
            }
        }
    }
    if (last > first) {
        animation->start = first;
        animation->length = last - first;
        animation->period = animation->length / (double)(densest - 1);
    }
}

// The child's complaint, or "".
static const char *take_capture(Intake *intake, Capture *capture) {
    const char *complaint = take_text(intake);
    if (*complaint) {
        return complaint;
    }
    take_joints(intake, capture);
    capture->animation_count = take_number(intake, 0, MOST_ANIMATIONS);
    capture->animations =
        KILN_NEW(intake->arena, CaptureAnimation, (size_t)capture->animation_count);
    for (int i = 0; i < capture->animation_count; i++) {
        take_animation(intake, capture->joint_count, &capture->animations[i]);
    }
    return intake->broken     ? "it is damaged, or holds too much"
           : intake->infinite ? "one of its numbers is infinite, or is not a number"
                              : "";
}

static const char *read_apart(Capture *capture, Bundle bundle, KilnArena *arena) {
    Apart apart = apart_begin(write_scene, &bundle);
    Intake intake = {apart.in, arena, (size_t)APART_MEGABYTES << 19};
    const char *complaint = intake.in ? take_capture(&intake, capture) : strerror(errno);
    apart_end(apart);
    return complaint;
}

bool capture_read(Capture *capture, const Source *source, Notes *notes) {
    Format format = format_of(source);
    if (!format.name) {
        return refuse_format(source, notes);
    }
    Bundle bundle = {kiln_arena_grow(notes->arena, NULL, 0, sizeof(Source)), 1};
    bundle.files[0] = (Source){format.file, source->text, source->size};
    if (format.prepare && !format.prepare(&bundle, source, notes)) {
        return false;
    }
    *capture = (Capture){format.name};
    const char *complaint = read_apart(capture, bundle, notes->arena);
    const char *detail = kiln_text_after(complaint, format.file);
    return !*complaint ||
           note_error(notes, "bad-motion",
                      "Export it again, as BVH, as FBX of 2011 or later, or as glTF 2.",
                      "the %s file cannot be read: %s", format.name,
                      detail ? detail + strspn(detail, ":0123456789 -") : complaint);
}
