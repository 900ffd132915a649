#include "gate/exact/scenario.h"

#include "author/member.h"
#include "gate/exact/draws.h"
#include "gate/play.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { WHOLE_DIGITS = 16 };

HashTrail hash_trail_begin(KilnTicks most, KilnArena *arena) {
    return (HashTrail){KILN_NEW(arena, char, (size_t)most *SCENARIO_DIGITS + 1)};
}

void hash_trail_add(HashTrail *trail, uint64_t hash) {
    snprintf(trail->ticks + (size_t)trail->count++ * SCENARIO_DIGITS, SCENARIO_DIGITS + 1,
             "%0*" PRIx64, SCENARIO_DIGITS, hash % (UINT64_C(1) << 4 * SCENARIO_DIGITS));
    trail->whole = kiln_hash_number(trail->whole, hash);
}

void hash_trail_to_json(const HashTrail *trail, json_t *object) {
    json_object_set_new(object, "hash", json_sprintf("%0*" PRIx64, WHOLE_DIGITS, trail->whole));
    json_object_set_new(object, "hashes", json_string(trail->ticks));
}

KilnTicks hash_trails_part(const HashTrail *first, const HashTrail *second) {
    for (KilnTicks tick = 0; tick < first->count; tick++) {
        size_t offset = (size_t)tick * SCENARIO_DIGITS;
        if (tick == second->count ||
            memcmp(first->ticks + offset, second->ticks + offset, SCENARIO_DIGITS) != 0) {
            return tick + 1;
        }
    }
    return first->whole == second->whole ? 0 : first->count;
}

// Each stream has a list of [tick, count] for the ticks in which it drew.
static void note_draws(json_t *noted, const Draws *draws, KilnTicks tick, KilnArena *arena) {
    for (uint32_t i = 0; i < draws->streams.count; i++) {
        if (draws->counts[i] > 0) {
            const char *name = where_name(&draws->streams.items[i].where, arena);
            if (!json_object_get(noted, name)) {
                json_object_set_new(noted, name, json_array());
            }
            json_array_append_new(json_object_get(noted, name),
                                  json_pack("[ii]", tick, draws->counts[i]));
        }
    }
}

json_t *scenario_record(GateWork *work, const GateRun *run, KilnTicks ticks) {
    const KilnGame *game = work->gate->game;
    KilnMatch *match = gate_match(work, run);
    if (!match) {
        return NULL;
    }
    HashTrail trail = hash_trail_begin(ticks, work->arena);
    Draws draws = draws_begin(game, match, work->arena);
    json_t *noted = json_object();
    while (trail.count < ticks) {
        play_tick(game, match, run->match.players);
        hash_trail_add(&trail, game->hash(match));
        draws_count(&draws, game, match);
        note_draws(noted, &draws, trail.count, work->arena);
    }
    game->match_end(match);

    json_t *json = json_pack("{so si}", "run", gate_run_to_json(game, run), "ticks", ticks);
    hash_trail_to_json(&trail, json);
    json_object_set_new(json, "draws", noted);
    return json;
}

static bool is_hexadecimal(const char *text, size_t digits) {
    return strlen(text) == digits && strspn(text, "0123456789abcdef") == digits;
}

bool scenario_read(const KilnGame *game, const json_t *json, Scenario *scenario, KilnArena *arena) {
    json_int_t ticks = json_integer_value(json_object_get(json, "ticks"));
    const char *whole = member_text(json, "hash");
    const char *hashes = member_text(json, "hashes");
    if (ticks < 2 || ticks > SCENARIO_MAX_TICKS || !whole || !hashes ||
        !is_hexadecimal(whole, WHOLE_DIGITS) ||
        !is_hexadecimal(hashes, (size_t)ticks * SCENARIO_DIGITS)) {
        return false;
    }
    scenario->trail = (HashTrail){kiln_arena_copy(arena, hashes, strlen(hashes)), (KilnTicks)ticks,
                                  strtoull(whole, NULL, 16)};
    return gate_run_from_json(game, json_object_get(json, "run"), &scenario->run);
}
