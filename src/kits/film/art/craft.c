// What a camera operator, a sound editor and an animator each do by hand.
#include "kiln/film_art.h"

#include <math.h>

#define OPEN_HERTZ 12000.0F
#define DULLEST_HERTZ 900.0F

void kiln_framing_jolt(KilnFraming *framing, float age, float life, float shake, float punch) {
    if (age < 0 || age >= life) {
        return;
    }
    float left = (1 - age / life) * (1 - age / life);
    KilnPoint way = {kiln_direction(age * 0.23F).x, kiln_direction(age * 0.31F + 0.1F).y * 0.7F};
    framing->shake = kiln_point_along(framing->shake, way, shake * left);
    framing->lens.width *= 1 - punch * left;
}

void kiln_framing_add(KilnFraming *framing, KilnPanel panel, KilnPanelKind kind, bool left,
                      float presence) {
    static const KilnRect on_the_right[] = {
        [KILN_PANEL_INSET] = {{0.71F, 0.55F}, {0.97F, 0.89F}},
        [KILN_PANEL_STRIP] = {{0.76F, 0}, {1, 1}},
        [KILN_PANEL_SPLIT] = {{0.5F, 0}, {1, 1}},
    };
    if (framing->panel_count == KILN_MAX_PANELS) {
        return;
    }
    KilnRect rect = on_the_right[kind];
    float out = (1.02F - rect.min.x) * (1 - presence);
    panel.rect =
        left ? (KilnRect){{1 - rect.max.x - out, rect.min.y}, {1 - rect.min.x - out, rect.max.y}}
             : (KilnRect){{rect.min.x + out, rect.min.y}, {rect.max.x + out, rect.max.y}};
    if (kind != KILN_PANEL_INSET) {
        framing->slide.x += (left ? 0.5F : -0.5F) * (1 - rect.min.x) * presence;
    }
    framing->panels[framing->panel_count++] = panel;
}

void kiln_sounds_drag(KilnSoundList *list, float speed, float drag) {
    float slowness = kiln_clampf(1 - speed, 0, 1) * drag;
    float hertz = OPEN_HERTZ + (DULLEST_HERTZ - OPEN_HERTZ) * sqrtf(slowness);
    for (KilnSound *sound = list->items; sound < list->items + list->count && slowness > 0;
         sound++) {
        sound->pitch = (sound->pitch > 0 ? sound->pitch : 1) * (1 - 0.6F * slowness);
        sound->low_pass = sound->low_pass > 0 ? fminf(sound->low_pass, hertz) : hertz;
    }
}

// The limb goes on bending to the side that it did.
void kiln_instant_reach(KilnInstant *now, KilnRole role, KilnJoint tip, KilnPoint target,
                        float share) {
    KilnPoint *joints = now->actors[role].joints;
    KilnJoint middle = kiln_joint_parent(tip);
    KilnVec2 root = kiln_vec2(joints[kiln_joint_parent(middle)]);
    KilnVec2 end = kiln_vec2(kiln_point_lerp(joints[tip], target, share));
    int64_t bow = kiln_vec2_cross(kiln_vec2_sub(kiln_vec2(joints[tip]), root),
                                  kiln_vec2_sub(kiln_vec2(joints[middle]), root));
    bool leg = tip > KILN_JOINT_FRONT_KNEE;
    int32_t natural = (leg ? 1 : -1) * (int32_t)now->actors[role].facing;
    int32_t side = bow * natural < -((int64_t)KILN_ONE * KILN_ONE / 100) ? -natural : natural;

    joints[middle] =
        kiln_point(kiln_limb_bend(root, &end, kiln_bone_length(now->film->body, tip), side));
    if (leg) {
        joints[tip + 1] =
            kiln_point_add(joints[tip + 1], kiln_point_sub(kiln_point(end), joints[tip]));
    }
    joints[tip] = kiln_point(end);
}
