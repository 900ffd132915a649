#include "kits/map/harm.h"

#include <stdlib.h>

enum { DAMAGE_ROW = 70, FAIR_WARNING = KILN_TICK_RATE * 8 / 10 };

void kiln_victims_age(Victims victims) {
    for (int i = 0; i < HARM_MEMORY; i++) {
        victims[i].left -= victims[i].left > 0;
    }
}

// With no room, the one that has least time left is forgotten.
bool kiln_victims_claim(Victims victims, const KilnBody *body, KilnTicks interval) {
    Victim *slot = &victims[0];
    for (Victim *victim = victims; victim < victims + HARM_MEMORY; victim++) {
        if (victim->left > 0 && victim->body == (int32_t)body->id) {
            return false;
        }
        slot = victim->left < slot->left ? victim : slot;
    }
    *slot = (Victim){(int32_t)body->id, kiln_min(interval, KILN_SIGNAL_MAX)};
    return true;
}

void kiln_harm(KilnStep *step, const KilnBody *body, KilnEffect effect) {
    if (!step->rules.no_hazards) {
        effect.kind = KILN_EFFECT_HARM;
        effect.body = body->id;
        effect.at = kiln_box_centre(kiln_body_box(body));
        kiln_step_emit(step, effect);
    }
}

KilnVec2 kiln_harm_knock(const KilnBody *body, KilnVec2 from, KilnFix speed) {
    KilnVec2 away =
        kiln_vec2_resize(kiln_vec2_sub(kiln_box_centre(kiln_body_box(body)), from), KILN_ONE);
    away.y = kiln_max(away.y, 0) + KILN_ONE / 2;
    return kiln_vec2_resize(away, speed);
}

void kiln_harm_check(KilnCheck *check, const KilnInt *damage, bool lethal) {
    const KilnField *row = check->node->block->params->fields;
    while (row->id != DAMAGE_ROW) {
        row++;
    }
    if (lethal && *damage != strtol(row->def, NULL, 10)) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(*damage), "no-effect",
                                               "it is lethal, so its damage does not count",
                                               "Set \"lethal\" to false, or remove \"damage\"."});
    }
}

void kiln_harm_lint_warning(KilnCheck *check, const KilnTicks *warning) {
    if (*warning < FAIR_WARNING) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(*warning), "short-warning",
                                               "a warning under 0.8s is hard to act on",
                                               "Raise it to 0.8s.", .warning = true});
    }
}
