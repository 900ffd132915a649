// Aims for a player who has no hand on an aiming stick. It only chooses an input, as a bot does.
#include "brawl/app/app.h"

enum { STICK_MOVED = 8000, REACH = 18 * KILN_ONE };

KilnInput assist_aim(const KilnMatch *match, int32_t player, KilnInput input) {
    const Fighter *fighter = &match->now.round.fighters[player];
    if (input.axes[BRAWL_AIM_X] != 0 || input.axes[BRAWL_AIM_Y] != 0 ||
        fighter->gear.type == NOTHING) {
        return input;
    }
    int32_t moving = kiln_sign(input.axes[BRAWL_MOVE_X] / STICK_MOVED);
    int32_t facing = moving != 0 ? moving : fighter->facing;
    KilnVec2 shoulder = fighter_shoulder(fighter);

    // The nearest enemy in sight, within 45 degrees of straight ahead.
    KilnFix nearest = REACH;
    for (int32_t other = 0; other < match->players; other++) {
        const Fighter *enemy = &match->now.round.fighters[other];
        KilnVec2 away = kiln_vec2_sub(fighter_shoulder(enemy), shoulder);
        KilnFix ahead = away.x * facing;
        if (enemy->health > 0 && are_enemies(match, player, other) && kiln_abs(away.y) < ahead &&
            ahead < nearest &&
            terrain_ray(&match->terrain, shoulder, fighter_shoulder(enemy)) == KILN_ONE) {
            KilnVec2 aim = kiln_vec2_resize(away, INT16_MAX - 1);
            input.axes[BRAWL_AIM_X] = (int16_t)aim.x;
            input.axes[BRAWL_AIM_Y] = (int16_t)aim.y;
            nearest = ahead;
        }
    }
    return input;
}
