// The window's room: it feeds the room inputs and maps, and records what the room confirms.
#ifndef KILN_HOST_ONLINE_H
#define KILN_HOST_ONLINE_H

#include "host/host.h"
#include "host/programme.h"

// What the command line says of rooms.
typedef struct RoomRequest {
    const char *name;
    KilnTicks delay;
    uint32_t wait; // For this many players, and then start. Zero leaves that to the menus.
    bool headless;
} RoomRequest;

typedef struct Online {
    RoomRequest request;
    KilnNetwork network;
    KilnRoom *room;
    char invitation[320];

    KilnRoomSet stock; // What the room was last told is on the shelf...
    uint32_t listing;  // ...and which listing of it that was.
    uint64_t offer;    // The hash of the last that the feed was asked for.
    bool scripted, told_of_end;
    KilnTicks lingered; // After the last tick, waiting for the others to reach it.

    KilnStageDesc stage_desc; // These are of the match in play.
    KilnStage *stage;
    KilnMatch *pilot; // For a bot that plays in the player's place to think in.
    Dressed dressed;
    KilnRoomLoadout seated[KILN_MAX_PLAYERS]; // A bot plays on in what a leaver wore.
    bool begun;

    // For the result.
    int32_t fetched; // Packs that it got for the room.
    KilnTicks first_tick;
    uint64_t trail; // Of the hash of every tick since.
    json_t *desyncs, *summary;
} Online;

// online_request.c. Reports a mistake.
bool online_read_request(Call *call, RoomRequest *request);

// online.c

// With no invitation it hosts.
KilnStatus online_enter(Host *host, const char *invitation, KilnError *error);
void online_leave(Host *host);

// Before each of the app's ticks. It does nothing with no room.
void online_tick(Host *host);

// Both are for the chosen map.
void online_propose(Host *host, KilnMatchDesc desc);
KilnStatus online_start(Host *host, KilnMatchDesc desc, KilnError *error);

// online_match.c

KilnStatus online_load(void *context, const KilnRoomPlan *plan, const KilnStage **stage,
                       KilnError *error);
void online_notify(void *context, const KilnRoomEvent *event);

// The plan's place on the shelf, or the shelf's count.
uint32_t online_find_map(const Shelf *shelf, const KilnRoomPlan *plan);

// Fails unless all that the plan names is on the shelf, and is a map or a film as it says.
KilnStatus online_read_plan(const Shelf *shelf, const KilnRoomPlan *plan, Programme *programme,
                            KilnError *error);

// Of the room as it stands. The caller owns it.
json_t *online_describe(const Online *online);

#endif
