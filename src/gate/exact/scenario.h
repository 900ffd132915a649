// The scenario: one match whose hashes the report keeps, for another machine to play and compare.
#ifndef KILN_GATE_EXACT_SCENARIO_H
#define KILN_GATE_EXACT_SCENARIO_H

#include "gate/gate.h"

enum { SCENARIO_MAX_TICKS = 60 * KILN_TICK_RATE, SCENARIO_DIGITS = 6 };

// A match's hashes in hexadecimal, as a report holds them.
typedef struct HashTrail {
    char *ticks; // The last SCENARIO_DIGITS digits of each tick's, run together.
    KilnTicks count;
    uint64_t whole; // Of every bit of every one.
} HashTrail;

HashTrail hash_trail_begin(KilnTicks most, KilnArena *arena); // The arena is a tool's.
void hash_trail_add(HashTrail *trail, uint64_t hash);

// Adds "hash" and "hashes" to an object.
void hash_trail_to_json(const HashTrail *trail, json_t *object);

typedef struct Scenario {
    GateRun run;
    HashTrail trail;
} Scenario;

// Plays it with bots, and gives {run, ticks, hash, hashes, draws}, or NULL after gate_fail.
json_t *scenario_record(GateWork *work, const GateRun *run, KilnTicks ticks);

// False unless the JSON is one of those. The scenario's strings lie in the JSON and the arena.
bool scenario_read(const KilnGame *game, const json_t *json, Scenario *scenario, KilnArena *arena);

// The first tick whose hash differs, or zero. A difference that only the whole hashes show is put
// at the last.
KilnTicks hash_trails_part(const HashTrail *first, const HashTrail *second);

#endif
