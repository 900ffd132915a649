// The take that plays imported motion, and enough of a film round it to be watched at once.
#include "import/motion/script.h"

enum {
    SHORTEST_TAKE = KILN_TICK_RATE / 2,
    CLEARANCE = KILN_MILLI(850),     // From the killer's furthest joint to where the victim stands.
    WIDEST_STILL = KILN_MILLI(6500), // Of a camera that holds all the action and does not move.
    FALL_TICKS = 30,
    SETTLE_TICKS = 12,
    FALL_WAY = KILN_MILLI(1100),
    LYING = KILN_MILLI(500), // The trunk of a body that has fallen is below this.
    FLINCH_TICKS = 12,
};

static json_t *time_json(KilnTicks ticks) {
    return json_sprintf("%dt", (int)ticks);
}

static json_t *length_json(KilnFix length) {
    return json_sprintf("%gm", kiln_to_millimetres(length) / 1000.0);
}

// For what is only a matter of taste.
static json_t *rough_json(KilnFix length) {
    return length_json(KILN_MILLI(kiln_to_millimetres(length) / 100 * 100));
}

static void add_block(json_t *blocks, const char *block, const char *id, json_t *params) {
    json_array_append_new(blocks, json_pack("{ss ss so}", "b", block, "id", id, "p", params));
}

static KilnBox extent_of(const Script *script, KilnRole role) {
    const KilnPosture *track = script->tracks[role];
    KilnBox box = {track->joints[0], track->joints[0]};
    for (const KilnPosture *posture = track; posture <= track + script->length; posture++) {
        for (KilnJoint joint = 0; joint < (KilnJoint)KILN_JOINT_COUNT; joint++) {
            KilnBox at = {posture->joints[joint], posture->joints[joint]};
            box = kiln_box_union(box, kiln_box_grow(at, kiln_joint_clearance(script->body, joint)));
        }
    }
    return box;
}

// A key's facing would mirror its motion, which has turns of its own.
static json_t *playing_key(const Script *script, KilnRole role, const char *at, KilnTicks skip) {
    return json_pack("{ss so ss ss so*}", "at", at, "x",
                     length_json(script->tracks[role][skip].joints[KILN_JOINT_HIP].x), "facing",
                     "right", "motion", role == KILN_KILLER ? "killer-motion" : "victim-motion",
                     "skip", skip > 0 ? time_json(skip) : NULL);
}

// When a hand or a foot is furthest out toward the victim.
static KilnTicks find_peak(const Script *script) {
    KilnTicks peak = 0;
    KilnFix furthest = INT32_MIN;
    for (KilnTicks tick = 0; tick <= script->length; tick++) {
        const KilnVec2 *joints = script->tracks[KILN_KILLER][tick].joints;
        for (int joint = KILN_JOINT_FRONT_ELBOW; joint < KILN_JOINT_COUNT; joint++) {
            KilnFix out = joints[joint].x - joints[KILN_JOINT_HIP].x / 2;
            peak = out > furthest ? tick : peak;
            furthest = kiln_max(furthest, out);
        }
    }
    return peak;
}

static json_t *solo_take(Script *script, Notes *notes) {
    KilnFix shift = -extent_of(script, KILN_KILLER).max.x - CLEARANCE;
    for (KilnTicks tick = 0; tick <= script->length; tick++) {
        for (int joint = 0; joint < KILN_JOINT_COUNT; joint++) {
            script->tracks[KILN_KILLER][tick].joints[joint].x += shift;
        }
    }
    KilnTicks peak = find_peak(script);
    note_choice(notes, "cue", "a hand or a foot is furthest out then", "\"peak\" at %.2fs",
                (double)peak / KILN_TICK_RATE);
    json_t *victim = json_pack("[{ss ss}]", "at", "start", "pose", "builtin:pose/guard");
    if (peak > FLINCH_TICKS) {
        json_array_append_new(victim, json_pack("{ss}", "at", "peak-12t"));
        json_array_append_new(
            victim, json_pack("{ss ss ss}", "at", "peak", "lean", "-14deg", "face", "scared"));
    }
    if (peak > FLINCH_TICKS && peak + KILN_TICK_RATE <= script->length) {
        json_array_append_new(victim,
                              json_pack("{ss ss}", "at", "peak+1s", "pose", "builtin:pose/guard"));
    }
    return json_pack("{so s[{ss so}] s[o] so}", "length",
                     time_json(kiln_max(script->length, SHORTEST_TAKE)), "cues", "name", "peak",
                     "at", time_json(peak), "killer", playing_key(script, KILN_KILLER, "start", 0),
                     "victim", victim);
}

// The first tick at which the victim is lying, or with a `step` of -1 the last, or NO_TICK.
static KilnTicks find_lying(const Script *script, int32_t step) {
    for (KilnTicks tick = step > 0 ? script->impact + 1 : script->length;
         tick > script->impact && tick <= script->length; tick += step) {
        const KilnVec2 *joints = script->tracks[KILN_VICTIM][tick].joints;
        if (joints[KILN_JOINT_NECK].y < LYING && joints[KILN_JOINT_HIP].y < LYING) {
            return tick;
        }
    }
    return NO_TICK;
}

// The joint of the victim's trunk that is most nearly level with what struck it.
static const char *wound_of(const Script *script) {
    const KilnVec2 *killer = script->tracks[KILN_KILLER][script->impact].joints;
    const KilnVec2 *victim = script->tracks[KILN_VICTIM][script->impact].joints;
    KilnVec2 strike = killer[KILN_JOINT_FRONT_HAND];
    for (int joint = KILN_JOINT_FRONT_ELBOW; joint < KILN_JOINT_COUNT && !script->weapon; joint++) {
        strike = killer[joint].x > strike.x ? killer[joint] : strike;
    }
    KilnJoint wound = KILN_JOINT_HEAD;
    for (KilnJoint joint = KILN_JOINT_NECK; joint <= KILN_JOINT_HIP; joint++) {
        bool nearer = kiln_abs(victim[joint].y - strike.y) < kiln_abs(victim[wound].y - strike.y);
        wound = nearer ? joint : wound;
    }
    return KilnJoint_choices[wound].name;
}

// Stops the victim's recording at a tick, and keys the way from there to the floor. Gives the tick
// at which that is reached.
static KilnTicks key_fall(const Script *script, json_t *victim, KilnTicks last, bool thrown) {
    const KilnVec2 *joints = script->tracks[KILN_VICTIM][last].joints;
    KilnTicks down = last + (thrown ? FALL_TICKS : SETTLE_TICKS);
    if (last < script->length) {
        json_object_set_new(json_array_get(victim, json_array_size(victim) - 1), "for",
                            time_json(last - script->impact));
    }
    bool backward = thrown || joints[KILN_JOINT_HEAD].x > joints[KILN_JOINT_HIP].x;
    json_array_append_new(
        victim, json_pack("{so ss so ss ss ss*}", "at",
                          json_sprintf("impact+%dt", (int)(down - script->impact)), "pose",
                          backward ? "builtin:pose/down-back" : "builtin:pose/down-front", "x",
                          length_json(joints[KILN_JOINT_HIP].x + (thrown ? FALL_WAY : 0)), "facing",
                          "left", "ease", "linear", "arc", thrown ? "0.4m" : NULL));
    return down;
}

// Gives the take's length. A body may not have landed as a recording ends, or may have gone over
// an edge that the set does not have, and keys then lay it down.
static KilnTicks add_knock_out(const Script *script, json_t *cues, json_t *victim, Notes *notes) {
    KilnTicks impact = script->impact;
    KilnTicks length = script->length;
    json_array_append_new(cues, json_pack("{ss ss so ss}", "kind",
                                          KilnCueKind_choices[script->kind].name, "name", "impact",
                                          "at", time_json(impact), "wound", wound_of(script)));
    if (impact > 0 && impact < length) {
        json_array_append_new(victim, playing_key(script, KILN_VICTIM, "impact", impact));
    }
    if (impact == length) {
        json_array_append_new(victim, json_pack("{ss}", "at", "impact"));
    }
    json_object_set_new(json_array_get(victim, json_array_size(victim) - 1), "face",
                        json_string("out"));
    KilnTicks fall = find_lying(script, 1);
    bool thrown = fall == NO_TICK;
    KilnTicks last = thrown ? kiln_min(impact + SETTLE_TICKS, length) : find_lying(script, -1);
    if ((thrown || last < length) && last + FALL_TICKS <= KILN_LONGEST_TAKE) {
        KilnTicks down = key_fall(script, victim, last, thrown);
        note_choice(notes, "fall", "the stretch does not leave the victim lying on a floor",
                    "keyed");
        fall = thrown ? down : fall;
        length = kiln_clamp(down + FALL_TICKS, length, KILN_LONGEST_TAKE);
    }
    if (fall != NO_TICK) {
        json_array_append_new(
            cues, json_pack("{ss ss so}", "kind", "fall", "name", "down", "at", time_json(fall)));
    } else {
        note_skipped(notes, "fall", 1, "a take lasts 12s at most, and a later --from makes room");
    }
    return length;
}

static json_t *duet_take(const Script *script, Notes *notes) {
    json_t *cues = json_array();
    json_t *victim = json_pack("[o]", playing_key(script, KILN_VICTIM, "start", 0));
    KilnTicks length =
        script->impact == NO_TICK ? script->length : add_knock_out(script, cues, victim, notes);
    return json_pack("{so so s[o] so}", "length", time_json(kiln_max(length, SHORTEST_TAKE)),
                     "cues", cues, "killer", playing_key(script, KILN_KILLER, "start", 0), "victim",
                     victim);
}

// A frame is 9/16 as tall as it is wide, and its bars and some air take a third of that.
static KilnFix width_for(KilnBox box) {
    return kiln_max(box.max.y * 8 / 3, box.max.x - box.min.x + KILN_ONE);
}

static json_t *shot_json(const char *at, const char *on, KilnFix x, KilnFix height, KilnFix width) {
    return json_pack("{ss ss s[oo] so}", "at", at, "on", on, "offset", rough_json(x),
                     rough_json(height / 2), "width",
                     rough_json(kiln_clamp(width, 4 * KILN_ONE, 30 * KILN_ONE)));
}

// One shot holds a performance that stays near the victim, and otherwise it follows the performer.
static json_t *solo_camera(const Script *script) {
    KilnBox box = extent_of(script, KILN_KILLER);
    box.max.x = CLEARANCE;
    KilnFix middle = kiln_box_centre(box).x;
    json_t *shot = NULL;
    if (box.max.x - box.min.x <= kiln_max(box.max.y * 8 / 3, WIDEST_STILL - KILN_ONE)) {
        shot = shot_json("start", "victim.floor", middle, box.max.y, width_for(box));
        json_object_set_new(shot, "locked", json_true());
    } else {
        shot = shot_json("start", "killer.floor", KILN_ONE / 2, box.max.y,
                         kiln_max(box.max.y * 8 / 3, WIDEST_STILL));
    }
    return json_pack("{s[o]}", "shots", shot);
}

// The two share the picture, unless that would make them too small to see as the blow lands.
static json_t *duet_camera(const Script *script) {
    json_t *camera = json_pack("{s[{ss}]}", "shots", "at", "start");
    if (script->impact == NO_TICK) {
        return camera;
    }
    KilnVec2 killer = script->tracks[KILN_KILLER][script->impact].joints[KILN_JOINT_HIP];
    if (-killer.x > WIDEST_STILL && script->impact > FLINCH_TICKS) {
        json_object_set_new(camera, "shots",
                            json_pack("[{ss ss s[ss] ss} {ss ss ss ss ss}]", "at", "start", "on",
                                      "killer", "offset", "1m", "0m", "width", "6m", "move", "whip",
                                      "at", "impact-10t", "on", "victim", "width", "6m", "over",
                                      "8t"));
    }
    json_object_set_new(camera, "jolts", json_pack("[{ss ss}]", "at", "impact", "punch", "10%"));
    return camera;
}

static void add_film(const Script *script, json_t *blocks, json_t *take) {
    add_block(blocks, "film.cast", "cast",
              script->weapon
                  ? json_pack("{so}", "weapons", json_sprintf("builtin:weapon/%s", script->weapon))
                  : json_pack("{ss}", "classes", KILN_UNARMED));
    add_block(blocks, "film.fit", "fit", json_pack("{ss}", "lastResort", "realm"));
    add_block(blocks, "film.take", "take", take);
    bool duet = script->tracks[KILN_VICTIM];
    add_block(blocks, "camera", "camera", duet ? duet_camera(script) : solo_camera(script));
    if (duet && script->impact != NO_TICK) {
        add_block(blocks, "clock", "clock",
                  json_pack("{s{ss ss}}", "stops", "at", "impact", "for", "8t"));
    }
}

json_t *script_blocks(Script *script, bool film, Notes *notes) {
    bool duet = script->tracks[KILN_VICTIM];
    json_t *blocks = json_array();
    json_t *take = duet ? duet_take(script, notes) : solo_take(script, notes);
    if (film) {
        add_film(script, blocks, take);
    } else {
        add_block(blocks, "film.take", "take", take);
    }
    json_array_append_new(
        blocks, motion_block("killer-motion", script->tracks[KILN_KILLER], script->length, duet));
    if (duet) {
        json_array_append_new(blocks, motion_block("victim-motion", script->tracks[KILN_VICTIM],
                                                   script->length, true));
    }
    return blocks;
}
