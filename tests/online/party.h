// Rooms of Brawl in one process, over a network whose bad luck comes from a seed.
#ifndef KILN_TESTS_PARTY_H
#define KILN_TESTS_PARTY_H

#include "support/ring.h"

#include "gate/online/loopback.h"

enum { MOST_TICKS = 8192, MOST_SEATS = 10, SECONDS = KILN_TICK_RATE };

// 150 ms each way, up to 67 more, and a tenth lost.
#define STORMY ((Conditions){.delay = 9, .jitter = 4, .loss = 10})
#define CALM ((Conditions){.delay = 1})

// The hashes of three packs. Each stands for the same map.
extern const char PACK_A[], PACK_B[], PACK_C[];

typedef struct Seat {
    // A test may change these before it enters.
    KilnGame game;
    KilnRoomSet stock;
    KilnTicks delay;
    uint64_t token;
    bool drawn;
    const KilnStage *stage; // Whatever the plan is.

    bool frozen; // It gets no ticks.
    bool manual; // It presses `input`. Otherwise it mashes.
    KilnInput input;
    KilnTicks spoil_at; // After this confirmed tick, `spoil` is done to its confirmed match.
    void (*spoil)(KilnMatch *match);

    KilnRoom *room;
    const KilnRoomView *view;
    KilnRandom random;
    uint64_t hashes[MOST_TICKS]; // Of each tick that it confirmed, or zero.
    KilnInput inputs[MOST_TICKS][KILN_MAX_PLAYERS];
    KilnDesync desync;     // The first that it heard of...
    KilnTicks desync_time; // ...and the host's shown tick when it did.
    char news[256];        // As "+name -name ".
} Seat;

// Closes the party before it. Seat 0 is the host's, and each starts with all three packs.
Seat *party_open(Conditions conditions);
int party_close(void **state);
Loopback *party_network(void);

void party_enter(int index);
void party_leave(int seat);
void party_run(int ticks);

// Runs until this holds, and fails the test after a minute.
#define PARTY_UNTIL(condition) \
    for (int waited = 0; !(condition); waited++) { \
        assert_true(waited < 60 * SECONDS); \
        party_run(1); \
    }

// Seats 0 to count - 1 enter in turn, and are then all in the lobby.
void party_gather(int count);

KilnRoomPlan party_plan(const char *pack, uint32_t players);
void party_start(uint32_t players);

// Ends the match, and holds every tick that a seat confirmed to the host's. Gives how many that is.
void party_finish(void);
int party_agreed(int seat);

#endif
