// The two bodies at any time: the take, the melt into it, what blocks do to them, and their cuts.
#include "runtime/film/screening.h"

#include <math.h>
#include <string.h>

#define LONGEST_MELT 1.5F // Metres that a hip may travel. From further, it is a cut.
#define FLASH_TICKS 4.0F

float kiln_film_take_time(const KilnFilm *film, float screen) {
    if (screen >= (float)film->length) {
        return (float)film->take.length + screen - (float)film->length;
    }
    screen = fmaxf(screen, 0);
    KilnTicks tick = (KilnTicks)screen;
    float from = kiln_float(film->clock[tick]);
    return from + (kiln_float(film->clock[tick + 1]) - from) * (screen - (float)tick);
}

static KilnPosture blend(const KilnFilm *film, const KilnPosture *from, const KilnPosture *to,
                         KilnFix share) {
    KilnPosture posture = share < KILN_ONE / 2 ? *from : *to;
    KilnBones first = kiln_bones_of(from->joints);
    KilnBones second = kiln_bones_of(to->joints);
    KilnBones bones = kiln_bones_blend(&first, &second, share);
    kiln_bones_place(&bones, film->body, posture.joints);
    if (from->facing == to->facing) {
        posture.aim = from->aim + kiln_mul(kiln_angle_wrap(to->aim - from->aim), share);
    }
    return posture;
}

static KilnFix lowest(const KilnPosture *posture) {
    KilnFix height = INT32_MAX;
    for (int joint = 0; joint < KILN_JOINT_COUNT; joint++) {
        height = kiln_min(height, posture->joints[joint].y);
    }
    return height;
}

// A limb that swings far in one tick would pass through the floor on its way.
static void keep_above(KilnPosture *posture, KilnFix floor) {
    KilnFix depth = kiln_max(floor - lowest(posture), 0);
    for (int joint = 0; joint < KILN_JOINT_COUNT; joint++) {
        posture->joints[joint].y += depth;
    }
}

// What cannot be blended, such as a face, changes as its own tick comes.
static KilnPosture sample(const KilnFilm *film, const KilnPosture *track, float take) {
    take = kiln_clampf(take, 0, (float)film->take.length);
    KilnTicks tick = (KilnTicks)take;
    KilnFix share = (KilnFix)((take - (float)tick) * KILN_ONE);
    KilnPosture posture = track[tick];
    const KilnPosture *next = &track[tick + 1];
    if (share > 0 && !next->hidden && !next->sudden) {
        KilnPosture between = blend(film, &posture, next, share);
        keep_above(&between,
                   kiln_min(kiln_min(lowest(&posture), lowest(next)), film->body->limb / 2));
        between.face = posture.face;
        between.hidden = posture.hidden;
        posture = between;
    }
    return posture;
}

static KilnPosture into_set(KilnSpot spot, KilnPosture posture) {
    for (KilnVec2 *joint = posture.joints; joint < posture.joints + KILN_JOINT_COUNT; joint++) {
        *joint = kiln_vec2_sub(*joint, spot.origin);
        joint->x *= spot.mirrored ? -1 : 1;
    }
    posture.facing *= spot.mirrored ? -1 : 1;
    return posture;
}

static KilnPosture melt(const KilnInstant *now, KilnRole role, const KilnPosture *first,
                        KilnPosture posture) {
    const KilnShowing *showing = now->showing;
    KilnTicks length = kiln_min(now->film->fitting.melt, now->film->length);
    KilnPosture before = into_set(showing->spot, showing->before[role]);
    KilnVec2 way = kiln_vec2_sub(before.joints[KILN_JOINT_HIP], first->joints[KILN_JOINT_HIP]);
    way.x -= role == KILN_KILLER ? showing->spot.stay : 0;
    if (now->screen >= (float)length || showing->spot.realm ||
        kiln_float(kiln_vec2_length(way)) > LONGEST_MELT) {
        return posture;
    }
    KilnFix share = kiln_smooth((KilnFix)(fmaxf(now->screen, 0) / (float)length * KILN_ONE));
    return blend(now->film, &before, &posture, share);
}

static KilnActor actor_of(const KilnInstant *now, KilnRole role, float take) {
    const KilnFilm *film = now->film;
    const KilnNode *weapon = now->showing->weapons[role];
    const KilnPosture *track =
        role == KILN_KILLER ? kiln_film_grip(film, weapon) : film->take.shown;
    KilnPosture posture = sample(film, track, take);
    for (int joint = 0; joint < KILN_JOINT_COUNT && role == KILN_KILLER; joint++) {
        posture.joints[joint].x += now->showing->spot.stay;
    }
    posture = melt(now, role, track, posture);

    KilnActor actor = {role,
                       .bones = KILN_WHOLE_BODY,
                       .facing = (float)posture.facing,
                       .aim = kiln_float(posture.aim),
                       .face = posture.face,
                       .hidden = posture.hidden,
                       .weapon = role == KILN_KILLER ? weapon : NULL};
    for (int joint = 0; joint < KILN_JOINT_COUNT; joint++) {
        actor.joints[joint] = kiln_point(posture.joints[joint]);
    }
    return actor;
}

// From further back than the take has it, a weapon that points at the victim must point less
// steeply. One that points well away is left alone.
static void fix_aim(KilnInstant *now) {
    KilnActor *killer = &now->actors[KILN_KILLER];
    float range =
        now->actors[KILN_VICTIM].joints[KILN_JOINT_HIP].x - killer->joints[KILN_JOINT_FRONT_HAND].x;
    float staged = range + kiln_float(now->showing->spot.stay);
    if (staged > 0 && killer->facing > 0) {
        float pointing = kiln_clampf(2 - fabsf(killer->aim) * 16, 0, 1);
        killer->aim *= 1 + (staged / range - 1) * pointing;
    }
}

static void flash_muzzles(KilnInstant *now) {
    const KilnFilm *film = now->film;
    for (const KilnFilmCue *cue = film->cues; cue < film->cues + film->cue_count; cue++) {
        float age = kiln_screen_since(now, cue->fired);
        if (cue->kind == KILN_CUE_SHOT && !cue->removed && age >= 0 && age < FLASH_TICKS) {
            now->actors[kiln_other_role(cue->target)].flash = 1 - age / FLASH_TICKS;
        }
    }
}

static KilnInstant unacted(const KilnInstant *other, float screen) {
    KilnInstant now = *other;
    now.screen = screen;
    now.take = kiln_film_take_time(now.film, screen);
    now.front = KILN_KILLER;
    now.head_over = now.panels_over = false;

    float posed = screen;
    KILN_EACH_HOOKED(node, now.film->document, retime) {
        posed = node->block->film->retime(node->params, posed);
    }
    for (KilnRole role = 0; role < (KilnRole)KILN_ROLE_COUNT; role++) {
        now.actors[role] = actor_of(&now, role, kiln_film_take_time(now.film, posed));
    }
    fix_aim(&now);
    flash_muzzles(&now);
    return now;
}

// The joints that a body has lost go with their pieces, and so does all that rides on them.
static void apply_cuts(KilnInstant *now) {
    const KilnFilm *film = now->film;
    KilnActor *victim = &now->actors[KILN_VICTIM];
    for (const KilnCut *cut = film->cuts; cut < film->cuts + film->cut_count; cut++) {
        if (!kiln_instant_reached(now, cut->moment)) {
            continue;
        }
        KilnActor piece = kiln_instant_piece(now, cut);
        victim->bones &= ~piece.bones;
        for (int joint = 0; joint < KILN_JOINT_COUNT; joint++) {
            if (piece.bones & KILN_KIND(joint)) {
                victim->joints[joint] = piece.joints[joint];
            }
        }
        if (piece.bones & KILN_KIND(KILN_JOINT_FRONT_HAND)) {
            victim->aim = piece.aim;
        }
    }
}

static KilnInstant work_out(const KilnInstant *now, float screen) {
    KilnInstant then = unacted(now, screen);
    if (now->acting) {
        return then;
    }
    then.acting = true;
    KILN_EACH_HOOKED(node, then.film->document, act) {
        node->block->film->act(&then, node->params);
    }
    apply_cuts(&then);
    then.acting = false;
    return then;
}

KilnInstant kiln_instant_at(const KilnInstant *now, float screen) {
    if (!(screen >= 0 && screen <= (float)now->film->length) || screen != floorf(screen)) {
        return work_out(now, screen);
    }
    KilnRecall *known = &now->memo->ticks[2 * (size_t)screen + now->acting];
    if (known->edition != now->memo->edition) {
        KilnInstant then = work_out(now, screen);
        *known = (KilnRecall){now->memo->edition,
                              {then.actors[0], then.actors[1]},
                              then.front,
                              then.head_over,
                              then.panels_over};
        return then;
    }
    KilnInstant then = *now;
    then.screen = screen;
    then.take = kiln_film_take_time(now->film, screen);
    memcpy(then.actors, known->actors, sizeof then.actors);
    then.front = known->front;
    then.head_over = known->head_over;
    then.panels_over = known->panels_over;
    return then;
}

float kiln_instant_speed(const KilnInstant *now) {
    return kiln_float(now->film->speeds[kiln_min((KilnTicks)now->take, now->film->take.length)]);
}

float kiln_instant_share(const KilnInstant *now, KilnMoment from, KilnMoment until) {
    float length = (float)kiln_max(until.screen - from.screen, 1);
    return kiln_clampf(kiln_screen_since(now, from) / length, 0, 1);
}

float kiln_instant_presence(const KilnInstant *now, KilnMoment from, KilnMoment until,
                            KilnTicks ease) {
    if (!kiln_instant_within(now, from, until)) {
        return 0;
    }
    float come = from.screen == 0 ? INFINITY : kiln_screen_since(now, from) + 1;
    float left = until.screen == now->film->length ? INFINITY : -kiln_screen_since(now, until);
    float share = fminf(fminf(come, left) / (float)kiln_max(ease, 1), 1);
    return share * share * (3 - 2 * share);
}

float kiln_instant_lingering(const KilnInstant *now, KilnTicks stays) {
    float after = now->screen - (float)now->film->length;
    return after < 0 ? 1 : kiln_clampf(((float)stays - after) / (KILN_TICK_RATE / 2.0F), 0, 1);
}
