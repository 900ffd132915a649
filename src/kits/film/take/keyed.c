#include "kits/film/take/keyed.h"

#include "kits/film/take/motion.h"

enum {
    KILLER_START = KILN_MILLI(-1500),
    LONGEST_STEP = KILN_MILLI(450),
    SHORTEST_STEP = KILN_MILLI(40), // A foot that moves less than this does not leave the floor.
    HIGHEST_STEP = KILN_MILLI(140),
    PLANTED = KILN_MILLI(20),
    GRIP_DROP = KILN_MILLI(100), // A barrel lies about this far above the hand.
    NEARLY_STRAIGHT = KILN_ONE / 36,
    FURTHEST = 60 * KILN_ONE,
};

// A body at one end of the way between two keys.
typedef struct Mark {
    KilnTicks tick;
    Stance stance;
    KilnFix x, lift;
    int32_t facing;
    bool hidden;
    const KilnPosture *recorded; // Its posture, when that is a motion's and not the stance's.
} Mark;

void kiln_take_key_check(KilnCheck *check, const TakeKey *key) {
    if (!key->motion.node) {
        kiln_check_part_needs(check, &TakeKey_type, key, KILN_PLACE(key->skip), "motion");
        kiln_check_part_needs(check, &TakeKey_type, key, KILN_PLACE(key->length), "motion");
        return;
    }
    const KilnPlace posing[] = {
        KILN_PLACE(key->pose),       KILN_PLACE(key->reach),     KILN_PLACE(key->point),
        KILN_PLACE(key->hip),        KILN_PLACE(key->lean),      KILN_PLACE(key->nod),
        KILN_PLACE(key->front_hand), KILN_PLACE(key->back_hand), KILN_PLACE(key->front_foot),
        KILN_PLACE(key->back_foot),  KILN_PLACE(key->aim),       KILN_PLACE(key->spin),
        KILN_PLACE(key->skid)};
    for (size_t i = 0; i < KILN_COUNT(posing); i++) {
        kiln_check_part_needs(check, &TakeKey_type, key, posing[i], "a key that has no motion");
    }
    if (key->skip >= kiln_motion_length(key->motion.node)) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(key->skip), "out-of-range",
                                               "the motion is over by then", "Skip less of it."});
    }
}

void kiln_take_first_key_check(KilnCheck *check, const TakeKey *key) {
    const KilnPlace way[] = {KILN_PLACE(key->ease), KILN_PLACE(key->arc), KILN_PLACE(key->skid)};
    for (size_t i = 0; i < KILN_COUNT(way); i++) {
        kiln_check_part_needs(check, &TakeKey_type, key, way[i], "a key before it");
    }
}

KilnTicks kiln_take_key_tick(const KilnFilm *film, const TakeKey *key) {
    return kiln_film_moment(film, key->at.text).take / KILN_ONE;
}

// A point of the set, as a body at this mark has it.
static KilnVec2 seen_from(const Mark *mark, KilnVec2 point) {
    return (KilnVec2){(point.x - mark->x) * mark->facing, point.y};
}

// A point of the set, as a mark's stance has it, before that is spun about its hip.
static KilnVec2 unspun(const Mark *mark, KilnVec2 hip, KilnVec2 point) {
    KilnVec2 way = kiln_vec2_sub(seen_from(mark, point), hip);
    return kiln_vec2_add(hip, mark->stance.spin ? kiln_vec2_rotate(way, mark->stance.spin) : way);
}

// `way` is from the neck. At point blank the arm bends, so that the hand stays short of its mark.
static void point_weapon(Stance *stance, KilnVec2 way, bool hand_placed) {
    KilnVec2 *hand = &stance->hands[FRONT];
    way.y -= GRIP_DROP;
    if (!hand_placed) {
        *hand =
            kiln_vec2_resize(way, kiln_min(kiln_vec2_length(*hand), kiln_vec2_length(way) * 3 / 4));
    }
    stance->aim = kiln_vec2_angle(kiln_vec2_sub(way, *hand));
}

static void reach_out(const Baking *baking, const TakeKey *key, Mark *mark) {
    const KilnBodyFigures *body = baking->film->body;
    const KilnVec2 *other = baking->other[mark->tick].joints;
    Stance *stance = &mark->stance;
    KilnVec2 trunk[KILN_JOINT_COUNT];
    kiln_stance_trunk(stance, body, mark->lift, trunk);
    KilnVec2 hip = trunk[KILN_JOINT_HIP];
    KilnVec2 neck = trunk[KILN_JOINT_NECK];
    bool hand_placed = key->front_hand.given;
    for (const Reach *reach = key->reach.items; reach < key->reach.items + key->reach.count;
         reach++) {
        KilnVec2 target = unspun(mark, hip, kiln_vec2_add(other[reach->to], reach->offset));
        if (reach->limb <= LIMB_BACK_HAND) {
            KilnVec2 way = kiln_vec2_sub(target, neck);
            stance->hands[reach->limb] =
                kiln_vec2_resize(way, kiln_min(kiln_vec2_length(way), 2 * body->arm));
        } else {
            target.y -= body->limb + mark->lift;
            stance->feet[reach->limb - LIMB_FRONT_FOOT] = target;
        }
        hand_placed |= reach->limb == LIMB_FRONT_HAND;
    }
    if (key->point.given) {
        point_weapon(stance, kiln_vec2_sub(unspun(mark, hip, other[key->point.value]), neck),
                     hand_placed);
    }
}

static Mark mark_of(const Baking *baking, const TakeKey *key, const Mark *before) {
    const KilnBodyFigures *body = baking->film->body;
    Stance stance = key->pose.node ? kiln_stance_of_pose(key->pose.node, body) : before->stance;
    Mark mark = {kiln_take_key_tick(baking->film, key),
                 kiln_stance_change(stance, STANCE_CHANGES_OF(key)),
                 key->x.given ? key->x.value : before->x,
                 key->lift,
                 key->facing.given ? 1 - 2 * (int32_t)key->facing.value : before->facing,
                 key->hidden};
    if (baking->other) {
        reach_out(baking, key, &mark);
    }
    return mark;
}

static KilnPosture posture_of(const Mark *mark, const KilnBodyFigures *body) {
    return mark->recorded
               ? *mark->recorded
               : kiln_posture_placed(kiln_stance_posture(&mark->stance, body, mark->lift), mark->x,
                                     mark->facing);
}

// How far the hip must come down for a foot to get to where the stance has it.
static KilnFix overreach(const Stance *stance, int side, const KilnBodyFigures *body) {
    KilnVec2 leg = kiln_vec2_sub(stance->hip, stance->feet[side]);
    int64_t length = 2 * (int64_t)body->leg;
    int64_t along = kiln_min(kiln_abs(leg.x), body->leg * 3 / 2);
    KilnFix highest = (KilnFix)kiln_sqrt((uint64_t)(length * length - along * along));
    return kiln_max(leg.y - body->limb - highest, 0);
}

// Feet that are on the floor at both ends take turns to step, so that neither slides. The hip dips
// when a stride would be too long for a leg, but for what the two keys leave out of reach.
static void step_feet(const Mark *from, const Mark *to, KilnFix share, const KilnBodyFigures *body,
                      Mark *now) {
    KilnFix dip = 0;
    KilnFix travel = to->x - from->x;
    int32_t steps = kiln_abs(travel) / LONGEST_STEP + 1;
    int leader = travel * to->facing >= 0 ? FRONT : BACK;
    for (int side = FRONT; side < SIDES; side++) {
        KilnVec2 first = from->stance.feet[side];
        KilnVec2 last = to->stance.feet[side];
        if (first.y + from->lift > PLANTED || last.y + to->lift > PLANTED) {
            continue;
        }
        KilnFix start = from->x + from->facing * first.x;
        KilnFix way = to->x + to->facing * last.x - start;
        KilnFix cycle = kiln_clamp(share, 0, KILN_ONE) * steps;
        KilnFix swing =
            kiln_clamp(cycle % KILN_ONE * 2 - (side == leader ? 0 : KILN_ONE), 0, KILN_ONE);
        KilnFix x = start + kiln_mul(way, cycle / KILN_ONE * KILN_ONE + kiln_smooth(swing)) / steps;
        KilnFix height =
            kiln_abs(way) < SHORTEST_STEP ? 0 : kiln_min(kiln_abs(way) / steps / 3, HIGHEST_STEP);
        now->stance.feet[side] =
            seen_from(now, (KilnVec2){x, kiln_mul(height, kiln_sin(swing / 2))});
        KilnFix keyed = kiln_lerp(overreach(&from->stance, side, body),
                                  overreach(&to->stance, side, body), share);
        dip = kiln_max(dip, overreach(&now->stance, side, body) - keyed);
    }
    now->stance.hip.y -= dip;
}

static KilnPosture between_stances(const Mark *from, const Mark *to, const TakeKey *key,
                                   KilnFix share, KilnFix leap, const KilnBodyFigures *body) {
    const Mark *nearer = share < KILN_ONE / 2 ? from : to;
    Stance last = to->facing == from->facing ? to->stance : kiln_stance_turned(to->stance);
    Stance stance = kiln_stance_blend(&from->stance, &last, share);
    Mark now = {.stance = nearer->facing == from->facing ? stance : kiln_stance_turned(stance),
                .x = kiln_lerp(from->x, to->x, share),
                .lift = kiln_max(kiln_lerp(from->lift, to->lift, share), 0) + leap,
                .facing = nearer->facing};
    if (!key->skid && key->arc == 0 && key->ease != EASE_STEP) {
        step_feet(from, to, share, body, &now);
    }
    return posture_of(&now, body);
}

static void place_above_floor(KilnBones bones, const KilnBodyFigures *body, KilnVec2 *joints) {
    kiln_bones_place(&bones, body, joints);
    KilnFix sunk = 0;
    for (int joint = 0; joint < KILN_JOINT_COUNT; joint++) {
        sunk = kiln_max(sunk, body->limb / 2 - joints[joint].y);
    }
    bones.hip.y += sunk;
    kiln_bones_place(&bones, body, joints);
}

// A recording may bend its limbs in ways that no stance does, so bones are turned instead.
static KilnPosture between_bones(const Mark *from, const Mark *to, KilnFix share, KilnFix leap,
                                 const KilnBodyFigures *body) {
    KilnPosture first = posture_of(from, body);
    KilnPosture last = posture_of(to, body);
    KilnBones ends[] = {kiln_bones_of(first.joints), kiln_bones_of(last.joints)};
    KilnBones bones = kiln_bones_blend(&ends[0], &ends[1], share);
    KilnPosture posture = {.aim =
                               first.aim + kiln_mul(kiln_angle_wrap(last.aim - first.aim), share),
                           .facing = share < KILN_ONE / 2 ? first.facing : last.facing,
                           .face = first.face};
    bones.hip.y += leap;
    place_above_floor(bones, body, posture.joints);
    return posture;
}

// Which way an elbow or a knee is bent: 1, -1, or 0 when it is nearly straight.
static int32_t bend_of(const KilnPosture *posture, KilnJoint middle) {
    KilnVec2 upper =
        kiln_vec2_sub(posture->joints[middle], posture->joints[kiln_joint_parent(middle)]);
    KilnVec2 lower = kiln_vec2_sub(posture->joints[middle + 1], posture->joints[middle]);
    KilnFix bend = kiln_angle_wrap(kiln_vec2_angle(lower) - kiln_vec2_angle(upper));
    return (bend > NEARLY_STRAIGHT) - (bend < -NEARLY_STRAIGHT);
}

// A mask of the joints of each limb that snaps from one bend to the other, to avoid the floor.
static uint32_t snapping_limbs(const KilnPosture *first, const KilnPosture *last) {
    uint32_t joints = 0;
    for (Limb limb = LIMB_FRONT_HAND; limb <= LIMB_BACK_FOOT; limb++) {
        KilnJoint middle = kiln_joint_parent(kiln_limb_tip(limb));
        for (const KilnPosture *posture = first; posture < last; posture++) {
            bool snaps = bend_of(posture, middle) * bend_of(posture + 1, middle) < 0;
            joints |= snaps ? kiln_joint_branch(middle) : 0;
        }
    }
    return joints;
}

// Turns each of those bones evenly against the one that it hangs from, so that its limb unbends.
static void unsnap(KilnPosture *posture, const KilnBones ends[2], uint32_t joints, KilnFix share,
                   const KilnBodyFigures *body) {
    KilnBones bones = kiln_bones_of(posture->joints);
    for (int joint = 0; joint < KILN_JOINT_COUNT; joint++) {
        KilnJoint parent = kiln_joint_parent((KilnJoint)joint);
        KilnJoint base = parent == KILN_JOINT_HIP ? KILN_JOINT_NECK : parent;
        KilnFix first = kiln_angle_wrap(ends[0].angles[joint] - ends[0].angles[base]);
        KilnFix turn = kiln_angle_wrap(ends[1].angles[joint] - ends[1].angles[base]) - first;
        turn = base == KILN_JOINT_NECK ? kiln_angle_wrap(turn) : turn;
        if (joints & KILN_KIND(joint)) {
            bones.angles[joint] = bones.angles[base] + first + kiln_mul(turn, share);
        }
    }
    place_above_floor(bones, body, posture->joints);
}

static void travel(const Baking *baking, const Mark *from, const Mark *to, const TakeKey *key,
                   KilnPosture *track) {
    const KilnBodyFigures *body = baking->film->body;
    for (KilnTicks tick = from->tick + 1; tick < to->tick; tick++) {
        KilnFix time = kiln_div(tick - from->tick, to->tick - from->tick);
        KilnFix share = kiln_ease(key->ease, time);
        KilnFix leap = kiln_mul(key->arc, 4 * kiln_mul(time, KILN_ONE - time));
        track[tick] = from->recorded || to->recorded
                          ? between_bones(from, to, share, leap, body)
                          : between_stances(from, to, key, share, leap, body);
        track[tick].hidden = from->hidden;
    }

    bool may_snap = from->facing == to->facing && !from->recorded && !to->recorded;
    uint32_t snapping = may_snap ? snapping_limbs(&track[from->tick], &track[to->tick]) : 0;
    const KilnBones ends[] = {kiln_bones_of(track[from->tick].joints),
                              kiln_bones_of(track[to->tick].joints)};
    for (KilnTicks tick = from->tick + 1; snapping && tick < to->tick; tick++) {
        KilnFix time = kiln_div(tick - from->tick, to->tick - from->tick);
        unsnap(&track[tick], ends, snapping, kiln_ease(key->ease, time), body);
    }
}

// Writes a key's motion from its own tick to `last` at most, and gives the mark at its end.
static Mark play(const Baking *baking, const TakeKey *key, Mark mark, KilnTicks last,
                 KilnPosture *track) {
    const KilnBodyFigures *body = baking->film->body;
    KilnTicks length = kiln_motion_length(key->motion.node) - key->skip;
    length = key->length.given ? kiln_min(length, key->length.value) : length;
    length = kiln_max(kiln_min(length, last - mark.tick), 0);
    KilnPosture *played = &track[mark.tick];
    kiln_motion_play(key->motion.node, body, key->skip, length + 1, played);
    for (KilnPosture *posture = played; posture <= played + length; posture++) {
        *posture = kiln_posture_placed(*posture, mark.x, mark.facing);
        posture->face = mark.stance.face;
        posture->hidden = mark.hidden;
        for (int joint = 0; joint < KILN_JOINT_COUNT; joint++) {
            posture->joints[joint].y += mark.lift;
        }
    }
    mark.recorded = &played[length];
    mark.tick += length;
    mark.x = kiln_clamp(mark.recorded->joints[KILN_JOINT_HIP].x, -FURTHEST, FURTHEST);
    mark.facing = mark.recorded->facing;
    KilnPosture own = kiln_posture_placed(*mark.recorded, -mark.x * mark.facing, mark.facing);
    mark.stance = kiln_stance_of_posture(&own, body);
    return mark;
}

// Whole turns are over once they have been made. A key that gives the angle again goes on from the
// rest, and any other comes round by the short way.
static KilnFix unwound(KilnFix angle, bool given_again) {
    KilnFix rest = angle % KILN_ONE;
    return given_again || kiln_abs(rest) <= KILN_ONE / 2 ? rest : kiln_angle_wrap(rest);
}

KilnPosture *kiln_keys_bake(const Baking *baking, TakeKeys keys, KilnArena *arena) {
    const KilnFilm *film = baking->film;
    KilnPosture *track = KILN_NEW(arena, KilnPosture, (size_t)film->take.length + 1);
    bool killer = baking->role == KILN_KILLER;
    Mark from = {-1, kiln_stance_rest(film->body), killer ? KILLER_START : 0,
                 .facing = killer ? 1 : -1};
    for (uint32_t i = 0; track && i < keys.count; i++) {
        const TakeKey *key = &keys.items[i];
        from.stance.spin = unwound(from.stance.spin, key->spin.given);
        from.stance.aim = unwound(from.stance.aim, key->aim.given);
        Mark to = mark_of(baking, key, &from);
        Mark leaving = to;
        if (key->motion.node) {
            // A recording that would run into the next key leaves a moment to get there.
            KilnTicks last =
                i + 1 < keys.count ? kiln_take_key_tick(film, key + 1) - 1 : film->take.length;
            leaving = play(baking, key, to, last, track);
            to.recorded = &track[to.tick];
        } else {
            track[to.tick] = posture_of(&to, film->body);
            track[to.tick].hidden = to.hidden;
        }
        for (KilnTicks tick = 0; i == 0 && tick < to.tick; tick++) {
            track[tick] = track[to.tick];
        }
        if (i > 0) {
            travel(baking, &from, &to, key, track);
        }
        track[to.tick].sudden = key->ease == EASE_STEP;
        from = leaving;
    }
    for (KilnTicks tick = from.tick + 1; track && tick <= film->take.length; tick++) {
        track[tick] = track[tick - 1];
    }
    return track;
}
