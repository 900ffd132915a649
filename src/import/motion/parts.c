// Rigs agree on what hands, feet and heads are called, and on little else: "LeftShoulder" is a
// collar bone in one and an upper arm in another. So limbs are followed inward from their tips.
#include "import/motion/parts.h"

#include <glib.h>
#include <string.h>

enum { MOST_LISTED = 150, MOST_EXAMPLES = 5 };

#define SIDE_NAMES(side) \
    side "-shoulder", side "-elbow", side "-wrist", side "-hip", side "-knee", side "-ankle", \
        side "-toe"

const char *const part_names[NAMED_PARTS] = {SIDE_NAMES("left"), SIDE_NAMES("right"), "head"};

typedef struct Search {
    Skeleton skeleton;
    const char **words; // For each joint.
    int *joints;        // For each part.
    Notes *notes;
} Search;

// "mixamorig:LeftForeArm2" gives " left fore arm 2 ".
static const char *words_of(const char *name, KilnArena *arena) {
    name = strrchr(name, ':') ? strrchr(name, ':') + 1 : name;
    char *words = KILN_NEW(arena, char, 2 * strlen(name) + 3);
    char *end = words;
    *end++ = ' ';
    for (const char *at = name; *at; at++) {
        bool capital = g_ascii_isupper(*at) && at > name &&
                       (!g_ascii_isupper(at[-1]) || g_ascii_islower(at[1]));
        bool digits = at > name && g_ascii_isdigit(*at) != g_ascii_isdigit(at[-1]);
        if (end[-1] != ' ' && (capital || digits || !g_ascii_isalnum(*at))) {
            *end++ = ' ';
        }
        if (g_ascii_isalnum(*at)) {
            *end++ = g_ascii_tolower(*at);
        }
    }
    *end = ' ';
    return words;
}

// Whether one of the words is the prefix and then one of a list that ends with NULL.
static bool has_word(const char *words, const char *prefix, const char *const *list) {
    size_t skip = strlen(prefix);
    for (const char *word = words; word; word = strchr(word, ' ')) {
        word++;
        for (const char *const *stem = list; *stem && strncmp(word, prefix, skip) == 0; stem++) {
            size_t length = strlen(*stem);
            if (strncmp(word + skip, *stem, length) == 0 && word[skip + length] == ' ') {
                return true;
            }
        }
    }
    return false;
}

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

static bool is_control(const char *words) {
    return has_word(words, "",
                    WORDS("ik", "target", "pole", "ctrl", "control", "mch", "end", "top"));
}

// It only spreads a limb's twist along the skin, and lies within a bone. Blender's Rigify
// calls such a joint "DEF-forearm.L.001".
static bool is_within_bone(const char *words) {
    return has_word(words, "", WORDS("twist", "roll")) ||
           (has_word(words, "", WORDS("def")) && has_word(words, "", WORDS("001")));
}

static bool names_tip(const char *words, int side, const char *const *stems) {
    const char *const *sides = side == LEFT ? WORDS("l", "left") : WORDS("r", "right");
    return !is_control(words) && !has_word(words, "", WORDS("twist", "roll")) &&
           ((has_word(words, "", sides) && has_word(words, "", stems)) ||
            has_word(words, sides[0], stems) || has_word(words, sides[1], stems));
}

// The next joint inward at which a limb can bend.
static int hinge_above(const Search *search, int joint) {
    const Skeleton *skeleton = &search->skeleton;
    int above = joint;
    while (above != NO_JOINT && (above == joint || is_within_bone(search->words[above]) ||
                                 vec3_distance(skeleton->at[above], skeleton->at[joint]) <=
                                     1e-5 * vec3_length(skeleton->at[joint]))) {
        above = skeleton->capture->joints[above].parent;
    }
    return above;
}

// The first is the innermost, so a wrist comes before its hand, and that before its fingers.
static int find_tip(const Search *search, int side, const char *const *stems) {
    for (int joint = 0; joint < search->skeleton.capture->joint_count; joint++) {
        if (names_tip(search->words[joint], side, stems) &&
            hinge_above(search, hinge_above(search, joint)) > 0) {
            return joint;
        }
    }
    return NO_JOINT;
}

static void fill(int *joint, int found) {
    *joint = *joint == NO_JOINT ? found : *joint;
}

static void find_limbs(Search *search) {
    Parts guess;
    memset(&guess, NO_JOINT, sizeof guess);
    parts_guess_tips(&guess, search->skeleton, search->notes->arena);
    bool guessed = false;
    for (int side = LEFT; side <= RIGHT; side += SIDE_PARTS) {
        int *joints = search->joints + side;
        fill(&joints[PART_WRIST], find_tip(search, side, WORDS("hand", "wrist")));
        fill(&joints[PART_ANKLE], find_tip(search, side, WORDS("foot", "ankle")));
        for (int tip = PART_WRIST; tip <= PART_ANKLE; tip += PART_ANKLE - PART_WRIST) {
            guessed |= joints[tip] == NO_JOINT;
            fill(&joints[tip], guess.joints[side + tip]);
            fill(&joints[tip - 1], hinge_above(search, joints[tip]));
            fill(&joints[tip - 2], hinge_above(search, joints[tip - 1]));
        }
        if (joints[PART_ANKLE] != NO_JOINT) {
            fill(&joints[PART_TOE], skeleton_end(search->skeleton, joints[PART_ANKLE]));
        }
    }
    note_choice(search->notes, "joints",
                guessed ? "their names do not say which are hands and feet"
                        : "each limb is followed inward from its hand or foot",
                guessed ? "by the skeleton's shape" : "by name");
}

// With no name for it, the head is the furthest joint from the chest that is on no limb.
static int find_head(const Search *search) {
    const Capture *capture = search->skeleton.capture;
    const Vec3 *at = search->skeleton.at;
    const int *joints = search->joints;
    int chest = capture_fork(capture, joints[LEFT + PART_SHOULDER], joints[RIGHT + PART_SHOULDER]);
    int furthest = NO_JOINT;
    for (int joint = chest + 1; chest != NO_JOINT && joint < capture->joint_count; joint++) {
        bool apart = capture_is_under(capture, joint, chest);
        for (int part = 0; part < PART_HEAD; part++) {
            apart &= capture_fork(capture, joint, joints[part]) <= chest;
        }
        if (apart && has_word(search->words[joint], "", WORDS("head")) &&
            !is_control(search->words[joint])) {
            return joint;
        }
        if (apart && (furthest == NO_JOINT || vec3_distance(at[joint], at[chest]) >
                                                  vec3_distance(at[furthest], at[chest]))) {
            furthest = joint;
        }
    }
    return furthest;
}

// Eyes and a jaw hang from a head too, and are not in line with the neck.
static int find_crown(const Search *search) {
    const Vec3 *at = search->skeleton.at;
    const int *joints = search->joints;
    int head = joints[PART_HEAD];
    int end = skeleton_end(search->skeleton, head);
    Vec3 neck = vec3_middle(at[joints[LEFT + PART_SHOULDER]], at[joints[RIGHT + PART_SHOULDER]]);
    bool eye = has_word(search->words[end], "", WORDS("eye", "jaw"));
    return !eye && vec3_dot(vec3_toward(neck, at[head]), vec3_toward(at[head], at[end])) > 0.6
               ? end
               : head;
}

static bool is_plausible(const Search *search, int root) {
    const int *joints = search->joints + root;
    const Vec3 *at = search->skeleton.at;
    if (joints[0] == NO_JOINT || joints[1] == NO_JOINT || joints[2] == NO_JOINT) {
        return false;
    }
    for (int part = 0; part < PART_HEAD; part++) {
        int joint = search->joints[part];
        if ((part < root || part > root + 2) && part % SIDE_PARTS != PART_TOE &&
            (joint == joints[1] || joint == joints[2])) {
            return false;
        }
    }
    double upper = vec3_distance(at[joints[0]], at[joints[1]]);
    double lower = vec3_distance(at[joints[1]], at[joints[2]]);
    return upper < 4 * lower && lower < 4 * upper;
}

// assimp makes these names up, for a scene's root and for the ends of BVH branches.
static bool is_own(const char *name) {
    return strncmp(name, "EndSite_", 8) != 0 && strcmp(name, "RootNode") != 0;
}

static const char *list_joints(const Search *search, const bool *but, int most, size_t *count) {
    const Capture *capture = search->skeleton.capture;
    const char *text = "";
    *count = 0;
    for (int joint = 0; joint < capture->joint_count; joint++) {
        const char *name = capture->joints[joint].name;
        if (is_own(name) && !(but && but[joint]) && ++*count <= (size_t)most + 1) {
            text = kiln_arena_print(search->notes->arena, "%s%s%s", text, *text ? ", " : "",
                                    *count > (size_t)most ? "and more" : name);
        }
    }
    return text;
}

static bool refuse(const Search *search, const char *message, const char *example) {
    size_t count = 0;
    const char *hint = kiln_arena_print(
        search->notes->arena,
        "Name joints with --joint, as in --joint %s=NAME. A limb's other joints follow from its "
        "wrist or ankle, and can be named too. The skeleton has: %s.",
        example, list_joints(search, NULL, MOST_LISTED, &count));
    return note_error(search->notes, "unmapped-skeleton", hint, "%s", message);
}

static bool check_limbs(const Search *search) {
    static const int roots[] = {LEFT + PART_SHOULDER, RIGHT + PART_SHOULDER, LEFT + PART_HIP,
                                RIGHT + PART_HIP};
    KilnArena *arena = search->notes->arena;
    const char *missing = "";
    const char *example = NULL;
    for (size_t i = 0; i < KILN_COUNT(roots); i++) {
        if (!is_plausible(search, roots[i])) {
            const char *tip = part_names[roots[i] + 2];
            missing = kiln_arena_print(arena, "%s%s%s", missing, example ? ", " : "", tip);
            example = example ? example : tip;
        }
    }
    return !example ||
           refuse(search,
                  kiln_arena_print(arena, "no limb of two bones was found for: %s", missing),
                  example);
}

static bool take_given(Search *search, const char *const *given) {
    const Capture *capture = search->skeleton.capture;
    for (int part = 0; part < NAMED_PARTS; part++) {
        for (int joint = 0; given[part] && joint < capture->joint_count; joint++) {
            if (strcmp(capture->joints[joint].name, given[part]) == 0) {
                fill(&search->joints[part], joint);
            }
        }
        if (given[part] && search->joints[part] == NO_JOINT) {
            return refuse(
                search,
                kiln_arena_print(search->notes->arena, "there is no joint \"%s\"", given[part]),
                part_names[part]);
        }
    }
    return true;
}

// Joints between those that are used still move them, so only the ends beyond are lost.
static void report(const Search *search) {
    const Capture *capture = search->skeleton.capture;
    bool *used = KILN_NEW(search->notes->arena, bool, (size_t)capture->joint_count);
    for (int part = 0; part < PART_COUNT; part++) {
        int joint = search->joints[part];
        if (part < NAMED_PARTS &&
            (part % SIDE_PARTS != PART_TOE || joint != search->joints[part - 1])) {
            note_mapped(search->notes, capture->joints[joint].name, part_names[part]);
        }
        for (; joint != NO_JOINT; joint = capture->joints[joint].parent) {
            used[joint] = true;
        }
    }
    size_t count = 0;
    const char *names = list_joints(search, used, MOST_EXAMPLES, &count);
    note_skipped(
        search->notes, "joints", count,
        kiln_arena_print(search->notes->arena, "the figure has none like them (%s)", names));
}

bool parts_find(Parts *parts, const Capture *capture, const CaptureAnimation *animation,
                const char *const *given, Notes *notes) {
    size_t count = (size_t)capture->joint_count;
    Vec3 *at = KILN_NEW(notes->arena, Vec3, count);
    Search search = {
        {capture, at}, KILN_NEW(notes->arena, const char *, count), parts->joints, notes};
    for (int joint = 0; joint < capture->joint_count; joint++) {
        at[joint] = capture_place(capture, animation, joint, 0);
        search.words[joint] = words_of(capture->joints[joint].name, notes->arena);
    }
    memset(parts, NO_JOINT, sizeof *parts);
    if (!take_given(&search, given)) {
        return false;
    }
    find_limbs(&search);
    if (!check_limbs(&search)) {
        return false;
    }
    fill(&parts->joints[PART_HEAD], find_head(&search));
    if (parts->joints[PART_HEAD] == NO_JOINT) {
        return refuse(&search, "no head was found", "head");
    }
    parts->joints[PART_CROWN] = find_crown(&search);
    report(&search);
    return true;
}
