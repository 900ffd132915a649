#include "online/party.h"

#include <stdio.h>

#define TIMES_8(text) text text text text text text text text
const char PACK_A[] = TIMES_8("0a1b2c3d");
const char PACK_B[] = TIMES_8("4e5f6a7b");
const char PACK_C[] = TIMES_8("8c9daebf");

static KilnArena arena;
static Loopback *network;
static KilnStage *shared_stage;
static Seat *seats;

static KilnStatus load(void *context, const KilnRoomPlan *plan, const KilnStage **stage,
                       KilnError *error) {
    *stage = ((Seat *)context)->stage;
    return kiln_room_set_has(&((Seat *)context)->stock, plan->pack.hash)
               ? KILN_OK
               : kiln_fail(error, KILN_NOT_FOUND, "no such pack");
}

static void notify(void *context, const KilnRoomEvent *event) {
    Seat *seat = context;
    if (event->kind == KILN_ROOM_CONFIRMED) {
        assert_in_range(event->tick, 1, MOST_TICKS - 1);
        if (event->tick == seat->spoil_at) {
            seat->spoil((KilnMatch *)seat->view->confirmed);
        }
        seat->hashes[event->tick] = brawl_game.hash(seat->view->confirmed);
        memcpy(seat->inputs[event->tick], event->inputs, sizeof seat->inputs[0]);
    } else if (event->kind == KILN_ROOM_ENDED) {
        memset(seat->hashes, 0, sizeof seat->hashes);
    } else if (event->kind == KILN_ROOM_PARTED && seat->desync.tick == 0) {
        seat->desync = *event->desync;
        seat->desync_time = seats[0].view ? seats[0].view->shown_tick : 0; // The host may be gone.
    } else if (event->member) {
        size_t used = strlen(seat->news);
        snprintf(seat->news + used, sizeof seat->news - used, "%c%s ",
                 event->kind == KILN_ROOM_JOINED ? '+' : '-', event->member->name);
    }
}

static void open_stage(void) {
    KilnEngine *engine = brawl_engine();
    KilnBytes pack = compile_text(
        engine,
        "{'doc':'map','id':'test.room','blocks':[{'b':'map.frame','id':'frame','p':{}}" FLOOR(
            "ground", 0, 0, 22, "") BLOCK("map.spawns", "spawns",
                                          "'every':'2s','points':[" POINT(-6, 0) "," POINT(
                                              6, 0) "," POINT(-2, 0) "," POINT(2, 0) "]")
            BLOCK("logic.counter", "count", "") "]}",
        &arena);
    kiln_engine_destroy(engine);
    assert_int_equal(brawl_game.stage_open(&(KilnStageDesc){pack, "test.room", KILN_USUAL_VARIANT},
                                           &shared_stage, NULL),
                     KILN_OK);
}

int party_close(void **state) {
    (void)state;
    for (int seat = 0; seats && seat < MOST_SEATS; seat++) {
        party_leave(seat);
    }
    if (network) {
        loopback_destroy(network);
    }
    brawl_game.stage_close(shared_stage);
    kiln_arena_release(&arena);
    seats = NULL;
    network = NULL;
    shared_stage = NULL;
    return 0;
}

Seat *party_open(Conditions conditions) {
    party_close(NULL);
    open_stage();
    network = loopback_create(conditions, 1);
    seats = KILN_NEW(&arena, Seat, MOST_SEATS);
    for (Seat *seat = seats; seat < seats + MOST_SEATS; seat++) {
        seat->game = brawl_game;
        seat->stage = shared_stage;
        seat->delay = 2;
        seat->random = seat->token = (uint64_t)(seat - seats) + 1;
        kiln_room_set_add(&seat->stock, PACK_C);
        kiln_room_set_add(&seat->stock, PACK_A);
        kiln_room_set_add(&seat->stock, PACK_B);
    }
    return seats;
}

Loopback *party_network(void) {
    return network;
}

void party_enter(int index) {
    Seat *seat = &seats[index];
    const char name[] = {(char)('a' + index), '\0'};
    KilnRoomDesc desc = {&seat->game,           loopback_end(network, (uint32_t)index),
                         .hosting = index == 0, .drawn = seat->drawn,
                         .name = name,          .token = seat->token,
                         .delay = seat->delay,  .stock = &seat->stock,
                         .load = load,          .notify = notify,
                         .context = seat};
    assert_int_equal(kiln_room_open(&desc, &seat->room, NULL), KILN_OK);
    seat->view = kiln_room_view(seat->room);
}

void party_leave(int seat) {
    kiln_room_close(seats[seat].room);
    seats[seat].room = NULL;
    seats[seat].view = NULL;
}

// It changes its mind about six times a second.
static void mash(Seat *seat) {
    if (kiln_random_between(&seat->random, 0, 9) == 0) {
        seat->input.buttons = (uint32_t)kiln_random_between(&seat->random, 0, 7);
        seat->input.axes[0] = (int16_t)kiln_random_between(&seat->random, INT16_MIN, INT16_MAX);
    }
}

void party_run(int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        loopback_tick(network);
        for (Seat *seat = seats; seat < seats + MOST_SEATS; seat++) {
            if (!seat->manual) {
                mash(seat);
            }
            if (seat->room && !seat->frozen) {
                kiln_room_tick(seat->room, seat->input);
            }
        }
    }
}

void party_gather(int count) {
    for (int seat = 0; seat < count; seat++) {
        party_enter(seat);
        PARTY_UNTIL(seats[0].view->members[seat].state == KILN_MEMBER_READY);
    }
    for (int seat = 0; seat < count; seat++) {
        PARTY_UNTIL(seats[seat].view->members[count - 1].state == KILN_MEMBER_READY);
    }
}

KilnRoomPlan party_plan(const char *pack, uint32_t players) {
    KilnRoomPlan plan = {.match = {players, .seed = 7}};
    memcpy(plan.pack.hash, pack, sizeof plan.pack.hash);
    return plan;
}

void party_start(uint32_t players) {
    KilnRoomPlan plan = party_plan(PACK_B, players);
    assert_int_equal(kiln_room_start(seats[0].room, &plan, NULL), KILN_OK);
}

void party_finish(void) {
    const KilnRoomView *host = kiln_room_view(seats[0].room);
    kiln_room_finish(seats[0].room, 0);
    for (const Seat *seat = seats; seat < seats + MOST_SEATS; seat++) {
        if (seat->view && seat->view->confirmed) {
            PARTY_UNTIL(seat->view->phase == KILN_ROOM_OVER);
            assert_int_equal(seat->view->confirmed_tick, host->confirmed_tick);
            assert_int_equal(brawl_game.hash(seat->view->shown), brawl_game.hash(host->confirmed));
        }
    }
}

int party_agreed(int seat) {
    int count = 0;
    for (int tick = 1; tick < MOST_TICKS; tick++) {
        count += seats[seat].hashes[tick] != 0 && seats[seat].hashes[tick] == seats[0].hashes[tick];
    }
    return count;
}
