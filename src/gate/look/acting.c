// Checks a film's bodies and its camera: that they keep to the floor, and that it keeps to them.
#include "gate/look/checks.h"
#include "kiln/cinema.h"

#include <math.h>

#define DEEPEST 0.15F      // Metres that a joint may be under the floor, or inside a solid.
#define HIGHEST_REST 0.35F // Of the lowest joint of a body that is on the floor.
#define LEAST_MOTION 0.05F
#define MARK_MARGIN 0.4F

enum {
    LONGEST_BURIED = KILN_TICK_RATE / 4,
    LONGEST_HANGING = KILN_TICK_RATE, // Of the take, so that a stopped clock does not count.
    LONGEST_UNSEEN = 2 * KILN_TICK_RATE,
};

static KilnPoint in_arena(const KilnInstant *now, KilnPoint point) {
    return kiln_point(kiln_spot_point(now->showing->spot, kiln_vec2(point)));
}

static void add(Watch *watch, const KilnInstant *now, KilnPoint point, LookFault fault) {
    KilnPoint at = in_arena(now, point);
    fault.tick = watch->tick;
    fault.mark =
        frame_shares(&watch->frame, (KilnRect){kiln_point_offset(at, -MARK_MARGIN, -MARK_MARGIN),
                                               kiln_point_offset(at, MARK_MARGIN, MARK_MARGIN)});
    watch_add(watch, fault);
}

static const char *about(const Watch *watch, const KilnActor *actor, const char *what) {
    return kiln_arena_print(watch->desc.arena, "the %s %s", KilnRole_choices[actor->role].name,
                            what);
}

// The floor is level under all of a take, so whatever is below that has gone through it.
static bool is_buried(const KilnInstant *now, KilnPoint joint) {
    KilnVec2 above = kiln_vec2(in_arena(now, kiln_point_offset(joint, 0, DEEPEST)));
    return joint.y < -DEEPEST ||
           (!now->showing->spot.realm && kiln_scene_solid_at(kiln_world_scene(now->arena), above));
}

// What a film does on its way may be meant. How it leaves a body, the game must live with.
static void check_actor(Watch *watch, const KilnInstant *now, const KilnActor *actor) {
    ActorWatch *own = &watch->actors[actor->role];
    KilnPoint hip = actor->joints[KILN_JOINT_HIP];
    KilnPoint lowest = hip;
    const KilnPoint *buried = NULL;
    for (int joint = 0; joint < KILN_JOINT_COUNT && !actor->hidden; joint++) {
        const KilnPoint *at = &actor->joints[joint];
        if (actor->bones & KILN_KIND(joint)) {
            lowest = at->y < lowest.y ? *at : lowest;
            buried = is_buried(now, *at) ? at : buried;
        }
    }
    KilnRemains remains = now->film->handoff.victim;
    bool stays = watch->tick == now->film->length - 1 && !now->showing->spot.realm &&
                 (actor->role == KILN_KILLER || remains == KILN_REMAINS_POSED);
    bool aloft = !actor->hidden && lowest.y > HIGHEST_REST;

    if (spell_follow(&own->buried, buried, watch->tick) >= LONGEST_BURIED || (buried && stays)) {
        add(watch, now, *buried,
            (LookFault){stays ? "left-in-solid" : "limb-in-solid",
                        about(watch, actor,
                              stays ? "ends the film inside a solid" : "has a limb inside a solid"),
                        "Raise the pose, or plant it on the floor. If the body is meant to sink, "
                        "hide it once it has.",
                        .warning = !stays});
    }
    if (aloft && stays) {
        add(watch, now, lowest,
            (LookFault){"left-floating", about(watch, actor, "ends the film in the air"),
                        "End the take on the floor, or have film.handoff leave a ragdoll."});
    }
    bool moved = kiln_point_length(kiln_point_sub(hip, own->hung_at)) > LEAST_MOTION;
    own->hung_at = moved ? hip : own->hung_at;
    if (spell_follow(&own->hanging, aloft && !moved, (KilnTicks)now->take) >= LONGEST_HANGING) {
        add(watch, now, hip,
            (LookFault){"body-floats", about(watch, actor, "hangs still in the air for 1s"),
                        "Let it fall, or show what holds it up. To freeze a moment, stop the "
                        "clock.",
                        .warning = true});
    }
}

// `height` is a share of the lens's width.
static bool lens_holds(KilnLens lens, float height, KilnPoint point) {
    KilnPoint off = kiln_transform_apply(kiln_transform((KilnPoint){0, 0}, lens.roll, 1, false),
                                         kiln_point_sub(point, lens.centre));
    return fabsf(off.x) <= lens.width / 2 && fabsf(off.y) <= lens.width * height / 2;
}

static bool is_framed(const KilnFraming *framing, KilnPoint point) {
    const float wide = 9.0F / 16;
    bool framed = lens_holds(framing->lens, wide * (1 - 2 * framing->bars), point);
    for (uint32_t i = 0; i < framing->panel_count; i++) {
        const KilnPanel *panel = &framing->panels[i];
        KilnPoint size = kiln_point_sub(panel->rect.max, panel->rect.min);
        framed |= lens_holds(panel->lens, wide * size.y / size.x, point);
    }
    return framed;
}

// The camera's block is to blame, if there is just one.
static const KilnNode *find_camera(const KilnDocument *film) {
    const KilnNode *found = NULL;
    uint32_t count = 0;
    for (const KilnNode *node = film->nodes; node < film->nodes + film->node_count; node++) {
        if (node->block->film && node->block->film->frame) {
            found = count++ == 0 ? node : NULL;
        }
    }
    return found;
}

static void check_camera(Watch *watch, const KilnInstant *now) {
    KilnFraming framing = kiln_screening_framing(watch->seen.screening);
    bool seen = false;
    for (const KilnActor *actor = now->actors; actor < now->actors + KILN_ROLE_COUNT; actor++) {
        for (int joint = 0; joint < KILN_JOINT_COUNT; joint++) {
            seen |= !actor->hidden && is_framed(&framing, actor->joints[joint]);
        }
    }
    KilnTicks unseen = spell_follow(&watch->unseen, !seen, watch->tick);
    watch->report.out_of_view = kiln_max(watch->report.out_of_view, unseen);
    if (unseen >= LONGEST_UNSEEN) {
        add(watch, now, framing.lens.centre,
            (LookFault){"subject-lost", "neither body is in the picture for 2s",
                        "Have the camera follow one of them, or cut back sooner.",
                        .node = find_camera(watch->map)});
    }
    const KilnFilm *film = now->film;
    for (const KilnFilmCue *cue = film->cues; cue < film->cues + film->cue_count; cue++) {
        if (cue->moment.screen != watch->tick || cue->removed || !cue->wound.given) {
            continue;
        }
        KilnPoint wound = kiln_transform_apply(kiln_instant_wound(now, cue), (KilnPoint){0, 0});
        if (!is_framed(&framing, wound)) {
            add(watch, now, wound,
                (LookFault){"blow-unseen",
                            kiln_arena_print(watch->desc.arena, "\"%s\" lands outside the picture",
                                             cue->name),
                            "Widen the shot, or cut to the victim before it.", true,
                            find_camera(watch->map)});
        }
    }
}

void check_film(Watch *watch) {
    if (watch->seen.screening) {
        const KilnInstant *now = kiln_screening_instant(watch->seen.screening);
        check_actor(watch, now, &now->actors[KILN_KILLER]);
        check_actor(watch, now, &now->actors[KILN_VICTIM]);
        check_camera(watch, now);
    }
}
