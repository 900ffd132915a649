// A sim formula of 32 terms that uses every operation, against the same one in Lua. The two must
// give the same number.
#include "harness.h"
#include "script.h"

#include "document/formula.h"
#include "kiln/block.h"

#include <math.h>
#include <string.h>

enum { ROUNDS = 41, TIMES = 10000, TICK = 90, ALIVE = 5 };

static const char blocks[] =
    "{\"b\":\"map.mover\",\"id\":\"lift\",\"p\":{\"points\":[[\"0m\",\"0m\"],[\"9m\",\"0m\"]],"
    "\"speed\":{\"else\":\"1m/s\",\"expr\":\""
    "lerp(2m/s, 9m/s, time / 60s) * clamp(alive / 8, 0.25, 1) + "
    "min(abs(alive - 3) * 0.5m/s, 3m/s) + max(step(4, alive) * 1m/s, 0.2m/s) - 0.1m/s\"}}},";

static const char lua[] =
    "local min, max, abs = math.min, math.max, math.abs\n"
    "local function speed(time, alive)\n"
    "  return (2 + 7 * min(max(time / 60, 0), 1)) * min(max(alive / 8, 0.25), 1) +\n"
    "    min(abs(alive - 3) * 0.5, 3) + max((alive >= 4 and 1 or 0) * 1, 0.2) - 0.1\n"
    "end\n"
    "return function(times)\n"
    "  local result\n"
    "  for _ = 1, times do result = speed(1.5, 5) end\n"
    "  return result\n"
    "end";

typedef struct Sum {
    Script script;
    const KilnValue *value;
    double ours, peers;
} Sum;

static bool run_kiln(void *context) {
    Sum *sum = context;
    KilnFix speed = 0;
    for (int i = 0; i < TIMES; i++) {
        speed = kiln_world_value(sum->script.world, sum->value, 0);
    }
    sum->ours = kiln_float(speed);
    return true;
}

static bool run_lua(void *context) {
    Sum *sum = context;
    return script_call(&sum->script, TIMES, &sum->peers);
}

// Finds the formula, and brings the world to the moment that Lua is told of.
static bool prepare(Sum *sum) {
    const KilnNode *lift = &sum->script.scene->document->nodes[0];
    const KilnType *params = lift->block->params;
    for (const KilnField *row = params->fields; row < params->fields + params->count; row++) {
        if (strcmp(row->name, "speed") == 0) {
            sum->value = (const KilnValue *)((const char *)lift->params + row->offset);
        }
    }
    const int16_t signals[SCRIPT_GAME_SIGNALS] = {ALIVE};
    for (int tick = 0; tick < TICK; tick++) {
        kiln_world_step(sum->script.world, &(KilnTickDesc){.signals = signals});
    }
    return sum->value && sum->value->formula->term_count == KILN_MAX_TERMS;
}

static bool measure(Result *result) {
    Sum sum = {0};
    bool done = script_open(&sum.script, blocks, lua) && prepare(&sum) &&
                bench_race(result, (Contender){"10,000 times 32 terms", run_kiln, &sum},
                           (Contender){"Lua 5.4", run_lua, &sum}, ROUNDS) &&
                fabs(sum.ours - sum.peers) < 0.001;
    script_close(&sum.script);
    return done;
}

const Row formula_row = {"formula", .target = 2.5, measure};
