#include "kits/common/keys.h"

#include "document/unit.h"

static void restart(const void *params, void *state, int32_t argument) {
    (void)params;
    (void)argument;
    ((Playback *)state)->time = 0;
    ((Playback *)state)->running = true;
}

const KilnVerb kiln_playback_verbs[3] = {
    {"start", "Plays it from its beginning.", .apply = restart, .wakes = true},
    {"stop", "Holds it where it is.", KILN_SETS(Playback, running, false)},
    {"resume", "Plays on from there.", KILN_SETS(Playback, running, true)},
};

void kiln_playback_step(const KilnStep *step, const KilnWire *run, Playback *playback) {
    bool running = kiln_step_follow(step, run, &playback->was, &playback->running);
    playback->time = kiln_clamp(playback->time, 0, INT32_MAX - 1) + running;
}

void kiln_playback_check(KilnCheck *check, int32_t repeat, const bool *ping_pong) {
    if (*ping_pong && repeat == 1) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(*ping_pong), "no-effect",
                                               "what plays once never runs backward",
                                               "Set \"repeat\" to 2, or to 0 for ever."});
    }
}

KilnTicks kiln_playback_place(KilnTicks time, KilnTicks length, int32_t repeat, bool ping_pong) {
    if (length == 0) {
        return 0;
    }
    int32_t play = repeat > 0 ? kiln_min(time / length, repeat - 1) : time / length;
    KilnTicks place = kiln_min(time - play * length, length);
    return ping_pong && play % 2 ? length - place : place;
}

static bool is_bare_zero(KilnQuantity quantity) {
    return !quantity.label && quantity.unit == KILN_UNIT_RATIO && quantity.value == 0;
}

void kiln_quantity_check(KilnCheck *check, const KilnQuantity *quantity, KilnUnit unit) {
    unit = unit == KILN_UNIT_NONE ? KILN_UNIT_RATIO : unit;
    if (quantity->label || (quantity->unit != unit && !is_bare_zero(*quantity))) {
        const KilnUnitInfo *info = kiln_unit_info(unit);
        kiln_check_report(
            check,
            (KilnProblem){KILN_PLACE(*quantity), "wrong-unit",
                          kiln_arena_print(check->arena, "this must have a unit of %s", info->name),
                          kiln_arena_print(check->arena, "Write it like \"%s\".", info->example)});
    }
}

KilnUnit kiln_keys_unit(Keys keys) {
    for (uint32_t i = 0; i < keys.count; i++) {
        if (!is_bare_zero(keys.items[i].value)) {
            return keys.items[i].value.unit;
        }
    }
    return KILN_UNIT_RATIO;
}

static void check_handles(KilnCheck *check, const Key *key) {
    bool sound = key->bezier.count == 2 && key->ease == EASE_LINEAR;
    for (uint32_t i = 0; i < key->bezier.count; i++) {
        sound &= key->bezier.items[i].x >= 0 && key->bezier.items[i].x <= KILN_ONE;
    }
    if (!sound) {
        kiln_check_report(
            check,
            (KilnProblem){KILN_PLACE(key->bezier), "out-of-range",
                          "a Bezier takes two handles, each with an x from 0 to 1, and no `ease`",
                          "Write it like [[0.4, 0], [0.2, 1]]."});
    }
}

void kiln_keys_check(KilnCheck *check, Keys keys) {
    KilnUnit unit = kiln_keys_unit(keys);
    for (const Key *key = keys.items; key < keys.items + keys.count; key++) {
        kiln_quantity_check(check, &key->value, unit);
        if (key > keys.items && key->at <= key[-1].at) {
            kiln_check_report(
                check, (KilnProblem){KILN_PLACE(key->at), "unsorted",
                                     "this key is no later than the one before it",
                                     "List keys in order. For a jump, use the ease \"step\"."});
        }
        if (key->bezier.count > 0) {
            check_handles(check, key);
        }
    }
}

KilnFix kiln_keys_sample(Keys keys, KilnTicks time) {
    const Key *key = keys.items;
    while (key->at < time && key + 1 < keys.items + keys.count) {
        key++;
    }
    KilnFix to = kiln_quantity_fix(key->value);
    if (key == keys.items || key->at <= time) {
        return to;
    }
    KilnFix from = kiln_quantity_fix(key[-1].value);
    KilnFix share = kiln_div(time - key[-1].at, key->at - key[-1].at);
    share = key->bezier.count > 0
                ? kiln_ease_bezier(key->bezier.items[0], key->bezier.items[1], share)
                : kiln_ease(key->ease, share);
    return kiln_saturate(from + ((int64_t)to - from) * share / KILN_ONE);
}
