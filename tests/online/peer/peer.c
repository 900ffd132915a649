// peer HOST:PORT PACK HASH MAP_ID: joins a room with nothing but the public API, plays its match
// with a bot, and prints how many ticks were confirmed and a hash of all their hashes.
#include "brawl/brawl.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>

enum { NANOSECONDS = 1000000000 };

typedef struct Peer {
    KilnRoom *room;
    KilnStage *stage;
    KilnMatch *pilot;
    uint64_t trail;
} Peer;

static KilnStatus load(void *context, const KilnRoomPlan *plan, const KilnStage **stage,
                       KilnError *error) {
    Peer *peer = context;
    *stage = peer->stage;
    return brawl_game.match_start(peer->stage, &plan->match, &peer->pilot, error);
}

static void notify(void *context, const KilnRoomEvent *event) {
    Peer *peer = context;
    if (event->kind == KILN_ROOM_CONFIRMED) {
        peer->trail =
            kiln_hash_number(peer->trail, brawl_game.hash(kiln_room_view(peer->room)->confirmed));
    }
}

static void play(Peer *peer) {
    const KilnRoomView *view = kiln_room_view(peer->room);
    struct timespec due;
    clock_gettime(CLOCK_MONOTONIC, &due);
    while (view->phase != KILN_ROOM_OVER && view->phase != KILN_ROOM_CLOSED) {
        int32_t seat = view->members[view->self].seat;
        bool seated = view->shown && seat != KILN_NO_SEAT &&
                      brawl_game.transfer(peer->pilot, view->shown, &(KilnDifference){0});
        kiln_room_tick(peer->room,
                       seated ? brawl_game.bot(peer->pilot, (uint32_t)seat) : (KilnInput){0});
        if (view->phase == KILN_ROOM_FETCHING) {
            return;
        }
        due.tv_nsec += NANOSECONDS / KILN_TICK_RATE;
        due = (struct timespec){due.tv_sec + due.tv_nsec / NANOSECONDS, due.tv_nsec % NANOSECONDS};
        clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &due, NULL);
    }
}

int main(int argc, char **argv) {
    static uint8_t pack[KILN_MAX_PACK_BYTES];
    static KilnRoomSet stock;
    FILE *file = argc == 5 ? fopen(argv[2], "rb") : NULL;
    if (!file) {
        return 2;
    }
    KilnStageDesc stage = {{pack, fread(pack, 1, sizeof pack, file)}, argv[4], KILN_USUAL_VARIANT};
    fclose(file);
    kiln_room_set_add(&stock, argv[3]);

    Peer peer = {.trail = KILN_HASH_START};
    KilnError error = {KILN_OK};
    KilnRoomDesc desc = {&brawl_game,     .name = "Peer", .token = 1,       .delay = 2,
                         .stock = &stock, .load = load,   .notify = notify, .context = &peer};
    if (brawl_game.stage_open(&stage, &peer.stage, &error) == KILN_OK &&
        kiln_enet_open(&(KilnEnetDesc){.join = argv[1]}, &desc.network, &error) == KILN_OK &&
        kiln_room_open(&desc, &peer.room, &error) == KILN_OK) {
        play(&peer);
        kiln_room_stock(peer.room, &stock); // It fetches nothing.
        play(&peer);
        error = kiln_room_view(peer.room)->error;
        printf("%d %016" PRIx64 "\n", kiln_room_view(peer.room)->confirmed_tick, peer.trail);
    }
    fputs(error.message, stderr);
    kiln_room_close(peer.room);
    kiln_enet_close(&desc.network);
    brawl_game.match_end(peer.pilot);
    brawl_game.stage_close(peer.stage);
    return error.status != KILN_OK;
}
