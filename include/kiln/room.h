// A room: two to eight players of a deterministic game, with a lobby, a shared set of content and
// rollback. It does no I/O, and has no clock but its ticks. docs/online.md is the tour.
//
// The host confirms each tick's inputs. Every member plays those on a confirmed match, and holds
// its hash to the host's. What players see is a second match, which runs ahead on guesses.
#ifndef KILN_ROOM_H
#define KILN_ROOM_H

#include "kiln/game.h"
#include "kiln/network.h"

KILN_API_BEGIN

enum {
    KILN_ROOM_PROTOCOL = 1,
    KILN_ROOM_MAX_PACKS = 255,
    KILN_MAX_LOADOUT_BYTES = 192,
    KILN_WORN_HASH_DIGITS = 24, // They name a pack that is worn, and a client takes as few.
    KILN_MAX_INPUT_DELAY = 10,  // Ticks.
    KILN_MAX_PLAYER_NAME = 16,  // Characters.
    KILN_NO_SEAT = -1,
};

typedef struct KilnRoom KilnRoom;

// Content.

typedef struct KilnRoomPack {
    char hash[KILN_HASH_DIGITS + 1];
} KilnRoomPack;

typedef struct KilnRoomSet {
    KilnRoomPack packs[KILN_ROOM_MAX_PACKS]; // In order of hash.
    uint32_t count;
    bool no_formulas;
} KilnRoomSet;

// False when the set is full, or the hash is not 64 lower-case hexadecimal digits.
bool kiln_room_set_add(KilnRoomSet *set, const char *hash);
bool kiln_room_set_has(const KilnRoomSet *set, const char *hash);
uint64_t kiln_room_set_hash(const KilnRoomSet *set); // It covers the switch too.

typedef struct KilnRoomFilm {
    KilnRoomPack pack;
    uint32_t document;
    uint32_t tag; // What skins know it by: see kiln_room_film_tag. Only the host has it.
} KilnRoomFilm;

// A hash of its id, which is never zero.
uint32_t kiln_room_film_tag(const KilnDocument *film);

// A match that is proposed, or in play.
typedef struct KilnRoomPlan {
    KilnRoomPack pack; // "" when there is none.
    uint32_t document; // As for kiln_pack_document.
    bool mirror;
    KilnMatchDesc match; // The room fills in `humans`, `drawn` and `finishers`.

    // For the stage, in this order. The room leaves out any that someone in it does not have.
    KilnRoomFilm films[KILN_MAX_FILMS];
    uint32_t film_count;
} KilnRoomPlan;

// What members wear.

typedef struct KilnRoomItem {
    char pack[KILN_WORN_HASH_DIGITS + 1]; // The start of its hash, or "" for a built-in.
    uint32_t document; // As for kiln_pack_document, or its place among the game's built-ins.

    // Its wearer tells the room these too. They are zero in a view.
    KilnWearSlot slot;
    bool premium;
    uint32_t weapons; // Of a skin: a bit for each kiln_weapon_index.
    uint32_t film;    // The tag of the one that it carries, or zero.
} KilnRoomItem;

// Of two items for one slot, or for one weapon, the first counts.
typedef struct KilnRoomLoadout {
    KilnRoomItem items[KILN_MAX_WORN];
    uint32_t count;
} KilnRoomLoadout;

// What there is to show.

typedef enum KilnRoomPhase {
    KILN_ROOM_CONNECTING,
    KILN_ROOM_FETCHING, // Get what you can of the offer, and then call kiln_room_stock.
    KILN_ROOM_LOBBY,
    KILN_ROOM_PLAYING,
    KILN_ROOM_OVER, // The match stands still, at the same tick for everyone.
    KILN_ROOM_CLOSED,
} KilnRoomPhase;

// Why a room has closed, and what to do about it.
#define KILN_ROOM_ENDS(V) \
    V(KILN_END_NONE, "open", "") \
    V(KILN_END_UNREACHABLE, "unreachable", "Check the address and the network.") \
    V(KILN_END_LOST, "connection-lost", "Check the network, and join again.") \
    V(KILN_END_NO_ROOM, "no-room", "Check the code with the host.") \
    V(KILN_END_FULL, "room-full", "Try again later.") \
    V(KILN_END_HOST_LEFT, "host-left", "Host a room, or join another.") \
    V(KILN_END_OTHER_GAME, "other-game", "Check the address or the code.") \
    V(KILN_END_OLDER, "older-version", "Update your game.") \
    V(KILN_END_NEWER, "newer-version", "Ask the host to update their game.") \
    V(KILN_END_OTHER_BUILD, "other-build", "Both of you need the same version of the game.") \
    V(KILN_END_OTHER_RELAY, "other-relay", "Update your game, or use another relay.") \
    V(KILN_END_OTHER_CONTENT, "other-content", "Get the new content, or join after this match.") \
    V(KILN_END_OUT_OF_STEP, "out-of-step", "Send the saved replays to the game's makers.") \
    V(KILN_END_MISBEHAVED, "misbehaved", "Install the game again.") \
    V(KILN_END_UNPLAYABLE, "unplayable", "Ask the host to choose another map.")
KILN_ENUM(KilnRoomEnd, KILN_ROOM_ENDS);

typedef enum KilnMemberState {
    KILN_MEMBER_NONE,
    KILN_MEMBER_FETCHING,
    KILN_MEMBER_READY,
    KILN_MEMBER_AWAY, // Its connection was lost during this match, and it may come back.
} KilnMemberState;

typedef struct KilnMember {
    KilnMemberState state;
    char name[4 * KILN_MAX_PLAYER_NAME + 1];
    uint32_t percent; // Of what it is fetching.
    int32_t seat;     // Its player in the match, or KILN_NO_SEAT.
} KilnMember;

// Since the room was opened.
typedef struct KilnRoomCounts {
    uint32_t rollbacks, replayed_ticks, deepest_rollback;
    uint32_t stalls;      // Ticks in which the match had to wait for the host.
    uint32_t late_inputs; // For the host: those that it gave up waiting for.
    uint32_t desyncs, reconnections;
    KilnDrops drops;
} KilnRoomCounts;

typedef struct KilnRoomView {
    KilnRoomPhase phase;
    bool hosting, reconnecting;
    KilnRoomEnd end;
    KilnError error; // What happened, once it has closed.

    uint32_t self;
    KilnMember members[KILN_MAX_PLAYERS];       // The host is the first.
    KilnRoomLoadout loadouts[KILN_MAX_PLAYERS]; // Of each. Fetch them, and wait for none.

    KilnRoomSet offer;  // What the host has.
    KilnRoomSet shared; // What everyone has, with formulas off if they are for anyone.
    KilnRoomPlan plan;

    // While it is playing or over.
    const KilnMatch *shown, *confirmed;
    KilnTicks shown_tick, confirmed_tick;
    KilnTicks agreed_tick; // For the host: the newest that every guest has found the same.
    bool moved;            // The shown match went forward in the last tick.
    uint32_t bots;         // A bit for each player that a bot had in the last confirmed tick.

    KilnRoomCounts counts;
} KilnRoomView;

// What happens.

// The first place where a member's match differed from the host's.
typedef struct KilnDesync {
    uint32_t member;
    KilnTicks tick;
    KilnTicks noticed; // How much later that member found it.
    char block[128],
        field[96];      // The block is "" for the game's own, and both are if it is unknown.
    char values[2][32]; // The host's, and the member's.
} KilnDesync;

typedef enum KilnRoomEventKind {
    KILN_ROOM_BEGAN,     // The confirmed match starts: afresh, or from `snapshot` at `tick`.
    KILN_ROOM_CONFIRMED, // It has just played `tick`, with `inputs`.
    KILN_ROOM_PARTED,    // Every member hears of a desync. The one that had it is put back in step.
    KILN_ROOM_ENDING,    // The matches are about to be destroyed.
    KILN_ROOM_ENDED,     // They have been, and the stage is needed no more.
    KILN_ROOM_JOINED,    // This and the next are about `member`.
    KILN_ROOM_LEFT,
} KilnRoomEventKind;

typedef struct KilnRoomEvent {
    KilnRoomEventKind kind;
    KilnTicks tick;
    KilnBytes snapshot;
    const KilnInput *inputs;
    const KilnDesync *desync;
    const KilnMember *member;
} KilnRoomEvent;

// Its text and its stock are copied.
typedef struct KilnRoomDesc {
    // It needs `bot`, `hash`, `differs`, `save`, `restore`, `copy`, `snapshot` and `resume`.
    const KilnGame *game;
    KilnNetwork network;
    KilnAllocator allocator;
    bool hosting, drawn;

    const char *name;
    uint64_t token;           // Random, and not zero. The host knows a guest who comes back by it.
    KilnTicks delay;          // From a press to its effect. Each tick of it saves one of rollback.
    const KilnRoomSet *stock; // The packs that this machine can play.

    // Gives the stage for a plan. It must last until the next KILN_ROOM_ENDED.
    KilnStatus (*load)(void *context, const KilnRoomPlan *plan, const KilnStage **stage,
                       KilnError *error);

    // Optional. It may read the view, and call nothing else on the room.
    void (*notify)(void *context, const KilnRoomEvent *event);
    void *context;
} KilnRoomDesc;

KilnStatus kiln_room_open(const KilnRoomDesc *desc, KilnRoom **room, KilnError *error);

// Says goodbye. The network is still the caller's to close.
void kiln_room_close(KilnRoom *room);

// It stays where it is, and changes as the room does.
const KilnRoomView *kiln_room_view(const KilnRoom *room);

// Call it KILN_TICK_RATE times a second in every phase, with what the player is pressing.
void kiln_room_tick(KilnRoom *room, KilnInput input);

// Fills an empty list with the shown match's sounds, and those of ticks that were just played
// again. A mixer plays only the ones that it has not heard.
void kiln_room_listen(const KilnRoom *room, KilnSoundList *list);

// Tells the others how a download is going, and then what this machine now has.
void kiln_room_progress(KilnRoom *room, uint64_t done, uint64_t total);
void kiln_room_stock(KilnRoom *room, const KilnRoomSet *stock);

// Tells the others what this player wears, in any phase. Gives a bit for each item that is left out
// to keep within KILN_MAX_LOADOUT_BYTES, or because it is out of range.
uint32_t kiln_room_wear(KilnRoom *room, const KilnRoomLoadout *loadout);

// As KilnGame.dress, for both of the room's matches. Each match begins with nobody dressed.
KilnStatus kiln_room_dress(KilnRoom *room, uint32_t seat, const KilnLoadout *loadout,
                           KilnError *error);

// For the host. They do nothing for a guest, or in a phase that they do not suit.

void kiln_room_propose(KilnRoom *room, const KilnRoomPlan *plan); // For the lobby to see.

// Replaces any match. Members who are ready take the first seats, and bots have the rest.
KilnStatus kiln_room_start(KilnRoom *room, const KilnRoomPlan *plan, KilnError *error);

// Makes the match over once this tick is confirmed, or at once if it has been. The first call for a
// match stands.
void kiln_room_finish(KilnRoom *room, KilnTicks tick);
void kiln_room_stop(KilnRoom *room); // Back to the lobby.

KILN_API_END

#endif
