// Lets events through no faster than a set rate.
#include "kits/logic/logic.h"

#define COOLDOWN_PARAMS(F, R) \
    F(R, 1, KilnWire, in, "What it lets through. While this stays on, it fires at each chance.", \
      .rouses = true) \
    F(R, 2, KilnTicks, time, "The least time from one firing to the next.", LOGIC_TIME, .def = "1s")
KILN_RECORD(CooldownParams, COOLDOWN_PARAMS);

#define COOLDOWN_STATE(F, R) \
    F(R, 1, KilnEvent, out, "Its input has been let through.", .signal = true) \
    F(R, 2, KilnSmall, left, "Until it can fire again.", .unit = KILN_UNIT_TIME, .signal = true)
KILN_RECORD(CooldownState, COOLDOWN_STATE);

static KilnRange cooldown_smalls(const void *params) {
    return (KilnRange){0, ((const CooldownParams *)params)->time};
}

static void cooldown_step(KilnStep *step, const void *params, void *state) {
    const CooldownParams *cooldown = params;
    CooldownState *now = state;
    now->left -= now->left > 0;
    now->out = now->left == 0 && kiln_step_on(step, &cooldown->in);
    now->left = now->out ? cooldown->time : now->left;
}

const KilnBlock kiln_logic_cooldown = {
    .name = "logic.cooldown",
    .id = 13,
    .summary = "Fires when its input is on, and then not again for a time.",
    .known_as = "rate limit, recharge, debounce",
    LOGIC_TIMER,
    .params = &CooldownParams_type,
    .state = &CooldownState_type,
    .instant = true,
    .sentence = "fires when {in}, at most once every {time}",
    .smalls = cooldown_smalls,
    .step = cooldown_step,
};
