// What the parts of a room share.
#ifndef KILN_ROOM_STATE_H
#define KILN_ROOM_STATE_H

#include "room/loadout.h"
#include "room/protocol.h"

enum {
    NO_PEER = -1,
    MOST_DESYNCS = 5, // Of one member in one match. It then has to leave.
    SNAPSHOT_BYTES = KILN_MAX_MESSAGE_BYTES / 2 - 1024,
};

// One connection. Each message on it has a number, so that none is acted on twice.
typedef struct Line {
    bool open;
    KilnTicks opened;
    uint32_t sent[2], newest[2]; // For messages that may be lost, and for reliable ones.
    uint64_t seen;               // A bit for each of the former, back from the newest.
    uint32_t allowance;          // Messages that it may still send.
    uint32_t faults;
} Line;

// What the host knows of a member.
typedef struct Guest {
    int32_t peer;
    uint64_t token;
    Holding holding;
    bool announced; // The host's app has been told that it joined.

    // Of the match in play.
    bool included;   // It has been told to start.
    bool loaded;     // It has answered.
    bool playing;    // Ticks wait for its inputs. Otherwise a bot has its seat.
    uint32_t missed; // Inputs in a row that came too late.
    uint32_t desyncs;
    KilnTicks parted; // At this tick, and it has yet to say where. Otherwise zero.
    KilnTicks agreed; // The newest tick that it has found the same.
    KilnTicks acknowledged,
        acknowledged_at;         // The newest that it needs no more, and when that rose.
    KilnTicks sent, repaired;    // The newest frame to go to it, and the last to go again.
    KilnTicks stamp, stamped_at; // The newest time on its clock, and when that came.
} Guest;

// What a member has last said that they wear.
typedef struct Wish {
    Attire attire;
    bool pending;    // The room has yet to be shown it.
    KilnTicks shown; // By the room's clock: when it was last shown one.
} Wish;

typedef struct Hosting {
    Guest guests[KILN_MAX_PLAYERS]; // For each member. The first is the host itself.
    Wish wishes[KILN_MAX_PLAYERS];
    bool roster_changed;
    KilnTicks roster_sent, started; // By the room's clock.
    bool running;                   // Everyone has loaded the match, or has had time to.
    uint8_t *history;               // A ring of saved states, by tick.
    size_t state_size;
} Hosting;

typedef struct Visiting {
    KilnTicks lost_at;   // By the room's clock. It matters only until a connection is made.
    KilnTicks redial_at; // Zero while none is due.
    bool welcomed;       // The host has answered at least once.
    uint32_t percent;
    KilnTicks percent_sent;

    // Of the match in play.
    KilnTicks host_tick;    // The newest that the host has shown.
    bool in_time;           // `offset` is known.
    int64_t offset;         // From the room's clock to the host's shown tick, in parts of a tick.
    KilnTicks inputs_heard; // The newest of this player's that the host has.
    KilnTicks parted, noticed; // The tick that left another hash, or zero, and how much later.
} Visiting;

struct KilnRoom {
    KilnArena arena;
    KilnRoomDesc desc;
    KilnRoomView view;
    Version version;
    KilnRoomSet stock;
    char name[sizeof((KilnMember *)0)->name];
    Attire attire;
    KilnTicks clock;   // How often it has ticked.
    uint32_t revision; // Of the offer.
    Line lines[KILN_MAX_PEERS];

    KilnArena match_arena;
    Session *session; // NULL in the lobby.
    uint32_t match;   // It rises with each.
    KilnTicks last_tick;
    uint32_t unsent_buttons; // Pressed while the match stood still.

    Hosting host;
    Visiting visit;

    KilnRoomSet arriving; // A set is read into this, and taken only if all of its message is sound.
    uint8_t outgoing[KILN_MAX_MESSAGE_BYTES], snapshot[SNAPSHOT_BYTES];
};

// line.c

KilnWriter kiln_line_begin(KilnRoom *room, int32_t peer, MessageKind kind);
void kiln_line_send(KilnRoom *room, int32_t peer, const KilnWriter *message);

// For a message that is only the match's number and a tick.
void kiln_line_send_tick(KilnRoom *room, int32_t peer, MessageKind kind, KilnTicks tick);

// Says why, and hangs up.
void kiln_line_end(KilnRoom *room, int32_t peer, KilnRoomEnd end);

// Passes all that has arrived, and is neither a repeat nor part of a flood, to the room's side.
void kiln_lines_poll(KilnRoom *room);

// room.c

void kiln_room_notify(const KilnRoom *room, KilnRoomEvent event);
void kiln_room_report(KilnRoom *room, const KilnDesync *desync);
void kiln_room_fail(KilnRoom *room, KilnRoomEnd end, const char *format, ...) KILN_PRINTF(3);

// Replaces any match. After a failure there is none.
KilnStatus kiln_room_begin_match(KilnRoom *room, const KilnRoomPlan *plan, KilnError *error);
void kiln_room_end_match(KilnRoom *room);

// Gives the player's input to the ticks up to this one, and then shows that.
void kiln_room_play(KilnRoom *room, KilnInput input, KilnTicks tick);

// wearing.c

void kiln_guest_send_attire(KilnRoom *room);
bool kiln_host_take_attire(KilnRoom *room, int32_t member, KilnReader *reader);

// Puts in the view each wish that may go now.
void kiln_host_grant_wishes(KilnRoom *room);

// For a match that is about to start, whose films are settled.
void kiln_host_fill_finishers(const KilnRoom *room, KilnRoomPlan *plan);

// The host: its lobby, in host.c, and its match, in host_match.c. Whatever takes a message returns
// false if that is malformed, and has then changed nothing.

void kiln_host_open(KilnRoom *room);
bool kiln_host_take(KilnRoom *room, int32_t peer, MessageKind kind, KilnReader *reader);
void kiln_host_lose(KilnRoom *room, int32_t peer);
void kiln_host_tick(KilnRoom *room, KilnInput input);
void kiln_host_offer(KilnRoom *room);
void kiln_host_send_roster(KilnRoom *room);
void kiln_host_review(KilnRoom *room);
void kiln_host_remove(KilnRoom *room, int32_t member);
void kiln_host_expel(KilnRoom *room, int32_t peer, KilnRoomEnd end);

bool kiln_host_take_play(KilnRoom *room, uint32_t member, MessageKind kind, KilnReader *reader);
bool kiln_host_keep_history(KilnRoom *room); // False when there is no memory for it.
void kiln_host_include(KilnRoom *room, uint32_t member);
void kiln_host_report_unnamed(KilnRoom *room, uint32_t member); // If it has parted.
void kiln_host_play(KilnRoom *room, KilnInput input);

// A guest: likewise, in guest.c and guest_match.c.

void kiln_guest_greet(KilnRoom *room);
bool kiln_guest_take(KilnRoom *room, MessageKind kind, KilnReader *reader);
void kiln_guest_lose(KilnRoom *room);
void kiln_guest_tick(KilnRoom *room, KilnInput input);
void kiln_guest_settle(KilnRoom *room);

bool kiln_guest_take_play(KilnRoom *room, MessageKind kind, KilnReader *reader);
void kiln_guest_report_unnamed(KilnRoom *room); // If it has parted.
void kiln_guest_play(KilnRoom *room, KilnInput input);

#endif
