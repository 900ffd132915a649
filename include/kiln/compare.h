// Says where two states differ, and how far their random streams have gone, through the declared
// fields. Nothing here allocates, and none of it costs a step anything.
#ifndef KILN_COMPARE_H
#define KILN_COMPARE_H

#include "kiln/world.h"

KILN_API_BEGIN

// Where a value of state is kept.
typedef struct KilnWhere {
    const char *block; // Its id, which lives as long as its pack. NULL is the game, or the clock.
    char field[96];    // Such as "round.fighters[2].aim.x". Ends in "..." when it had to be cut.
} KilnWhere;

typedef struct KilnDifference {
    KilnWhere where;
    char values[2][32]; // In words: the first state's, and the second's.
} KilnDifference;

// Whether two states of one type differ in a declared field. If so, fills in the first such field,
// with a path that begins with `name`.
bool kiln_state_differs(const KilnType *type, const char *name, const void *first,
                        const void *second, KilnDifference *difference);

// The same for all that kiln_world_hash covers, in two worlds of one document. They may have been
// loaded apart, and for different looks.
bool kiln_world_differs(const KilnWorld *first, const KilnWorld *second,
                        KilnDifference *difference);

// Whether some value is outside the range that its block declares, so that no snapshot can hold it.
// If so, the difference's values are that value and the bound that it has passed.
bool kiln_world_overflows(const KilnWorld *world, KilnDifference *difference);

// A random stream that is kept in state. kiln_random_draws counts the draws between two sightings.
typedef struct KilnStream {
    KilnWhere where;
    KilnRandom state;
} KilnStream;

// The caller gives the room. `count` goes on rising when that is full, so that it can give more.
typedef struct KilnStreams {
    KilnStream *items;
    uint32_t capacity, count;
} KilnStreams;

// These append every stream, in an order that never changes.
void kiln_state_streams(const KilnType *type, const char *name, const void *state,
                        KilnStreams *streams);
void kiln_world_streams(const KilnWorld *world, KilnStreams *streams);

KILN_API_END

#endif
