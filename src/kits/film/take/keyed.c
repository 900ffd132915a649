#include "kits/film/take/keyed.h"

#include "kits/film/take/motion.h"

enum {
    KILLER_START = KILN_MILLI(-1500),
    LONGEST_STEP = KILN_MILLI(450),
    SHORTEST_STEP = KILN_MILLI(40), // A foot that moves less than this does not leave the floor.
    HIGHEST_STEP = KILN_MILLI(140),
    PLANTED = KILN_MILLI(20),
    GRIP_DROP = KILN_MILLI(100), // A barrel lies about this far above the hand.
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

KilnTicks kiln_take_key_tick(const KilnFilm *film, const TakeKey *key) {
    return kiln_film_moment(film, key->at.text).take / KILN_ONE;
}

// A point of the set, as a body at this mark has it.
static KilnVec2 seen_from(const Mark *mark, KilnVec2 point) {
    return (KilnVec2){(point.x - mark->x) * mark->facing, point.y};
}

static void reach_out(const Baking *baking, const TakeKey *key, Mark *mark) {
    const KilnBodyFigures *body = baking->film->body;
    const KilnVec2 *other = baking->other[mark->tick].joints;
    Stance *stance = &mark->stance;
    KilnVec2 neck = kiln_stance_posture(stance, body, mark->lift).joints[KILN_JOINT_NECK];
    if (key->point.given) {
        KilnVec2 way = kiln_vec2_sub(seen_from(mark, other[key->point.value]), neck);
        way.y -= GRIP_DROP;
        KilnVec2 *hand = &stance->hands[FRONT];
        *hand = key->front_hand.given ? *hand : kiln_vec2_resize(way, kiln_vec2_length(*hand));
        stance->aim = kiln_vec2_angle(kiln_vec2_sub(way, *hand));
    }
    for (const Reach *reach = key->reach.items; reach < key->reach.items + key->reach.count;
         reach++) {
        KilnVec2 target = seen_from(mark, kiln_vec2_add(other[reach->to], reach->offset));
        if (reach->limb <= LIMB_BACK_HAND) {
            KilnVec2 way = kiln_vec2_sub(target, neck);
            stance->hands[reach->limb] =
                kiln_vec2_resize(way, kiln_min(kiln_vec2_length(way), 2 * body->arm));
        } else {
            target.y -= body->limb + mark->lift;
            stance->feet[reach->limb - LIMB_FRONT_FOOT] = target;
        }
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

// Feet that are on the floor at both ends take turns to step, so that neither slides.
static void step_feet(const Mark *from, const Mark *to, KilnFix share, Mark *now) {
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
    }
}

static KilnPosture between_stances(const Mark *from, const Mark *to, const TakeKey *key,
                                   KilnFix share, KilnFix leap, const KilnBodyFigures *body) {
    const Mark *nearer = share < KILN_ONE / 2 ? from : to;
    Stance first = from->facing == nearer->facing ? from->stance : kiln_stance_turned(from->stance);
    Stance last = to->facing == nearer->facing ? to->stance : kiln_stance_turned(to->stance);
    Mark now = {.stance = kiln_stance_blend(&first, &last, share),
                .x = kiln_lerp(from->x, to->x, share),
                .lift = kiln_max(kiln_lerp(from->lift, to->lift, share), 0) + leap,
                .facing = nearer->facing};
    if (!key->skid && key->arc == 0 && key->ease != EASE_STEP) {
        step_feet(from, to, share, &now);
    }
    return posture_of(&now, body);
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
    kiln_bones_place(&bones, body, posture.joints);
    KilnFix sunk = 0;
    for (int joint = 0; joint < KILN_JOINT_COUNT; joint++) {
        sunk = kiln_max(sunk, body->limb / 2 - posture.joints[joint].y);
    }
    bones.hip.y += sunk;
    kiln_bones_place(&bones, body, posture.joints);
    return posture;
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

KilnPosture *kiln_keys_bake(const Baking *baking, TakeKeys keys, KilnArena *arena) {
    const KilnFilm *film = baking->film;
    KilnPosture *track = KILN_NEW(arena, KilnPosture, (size_t)film->take.length + 1);
    bool killer = baking->role == KILN_KILLER;
    Mark from = {-1, kiln_stance_rest(film->body), killer ? KILLER_START : 0,
                 .facing = killer ? 1 : -1};
    for (uint32_t i = 0; track && i < keys.count; i++) {
        const TakeKey *key = &keys.items[i];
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
        // Whole turns are over once they have been made.
        from = leaving;
        from.stance.spin = kiln_angle_wrap(from.stance.spin);
        from.stance.aim = kiln_angle_wrap(from.stance.aim);
    }
    for (KilnTicks tick = from.tick + 1; track && tick <= film->take.length; tick++) {
        track[tick] = track[tick - 1];
    }
    return track;
}
