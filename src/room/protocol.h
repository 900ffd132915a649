// The messages of a room, and the parts that several of them have. docs/formats.md lays them out.
#ifndef KILN_ROOM_PROTOCOL_H
#define KILN_ROOM_PROTOCOL_H

#include "room/session.h"
#include "room/set.h"

// The first two keep their numbers and their start in every protocol, so that any two versions can
// tell each other apart.
typedef enum MessageKind {
    MESSAGE_HELLO,    // To the host: a Version, a token, the hash of a set and a name.
    MESSAGE_FAREWELL, // A Version, and why the connection is ending.
    MESSAGE_OFFER,    // To a guest: who it is, and what the host has.
    MESSAGE_HOLDING,  // To the host: what it has of that.
    MESSAGE_PROGRESS, // To the host.
    MESSAGE_WEARING,  // To the host: a loadout.
    MESSAGE_ROSTER,   // To a guest: the members, what they wear and share, and the plan.
    MESSAGE_START,    // To a guest: a plan, and where its match stands.
    MESSAGE_PARTED,   // To the host: a tick left another hash.
    MESSAGE_RESYNC,   // To a guest: the state at that tick, and where the match stands.
    MESSAGE_DESYNC,   // To the host, and from it to everyone else.
    MESSAGE_FINISH,   // To a guest: the last tick.
    MESSAGE_STOP,     // To a guest: back to the lobby.

    // These may be lost, so each repeats what came before.
    MESSAGE_INPUTS, // To the host.
    MESSAGE_FRAMES, // To a guest.
    MESSAGE_KIND_COUNT,
} MessageKind;

static inline bool kiln_message_is_reliable(MessageKind kind) {
    return kind < MESSAGE_INPUTS;
}

enum { LAST_TICK = 1 << 28 }; // Seven weeks.

// All that two games must have in common.
typedef struct Version {
    uint32_t protocol, engine_api, engine_sim;
    char game[64], build[64];
    uint64_t content; // A hash of what is built in.
} Version;

Version kiln_version_of(const KilnGame *game);

// What keeps a guest from a host's room, or KILN_END_NONE.
KilnRoomEnd kiln_version_judge(const Version *guest, const Version *host);

void kiln_write_version(KilnWriter *writer, const Version *version);
void kiln_write_input(KilnWriter *writer, KilnInput input, KilnInput before);
void kiln_write_frame(KilnWriter *writer, const Frame *frame, const Frame *before,
                      uint32_t players);
void kiln_write_plan(KilnWriter *writer, const KilnRoomPlan *plan, const KilnRoomSet *shared);
void kiln_write_member(KilnWriter *writer, const KilnMember *member);
void kiln_write_desync(KilnWriter *writer, const KilnDesync *desync);

Version kiln_read_version(KilnReader *reader);
KilnTicks kiln_read_tick(KilnReader *reader);
KilnInput kiln_read_input(KilnReader *reader, KilnInput before);
Frame kiln_read_frame(KilnReader *reader, const Frame *before, uint32_t players);
KilnRoomPlan kiln_read_plan(KilnReader *reader, const KilnRoomSet *shared, const KilnGame *game);
KilnMember kiln_read_member(KilnReader *reader);
KilnDesync kiln_read_desync(KilnReader *reader);

// Fails unless it fits, and is one line of UTF-8, as it may be shown to a player.
void kiln_read_line(KilnReader *reader, char *text, size_t room);

#endif
