// The online stage: a host, a guest with another look, and one who joins late play a real room over
// a bad network, and must agree on every tick. docs/online.md describes it.
#include "gate/gate.h"
#include "gate/online/loopback.h"
#include "gate/online/pilot.h"
#include "gate/worn/worn.h"
#include "trust/digest.h"

#include <string.h>

enum {
    SECONDS = KILN_TICK_RATE,
    FAST_TICKS = 4 * SECONDS,
    FULL_TICKS = 30 * SECONDS,
    SPARE_TICKS = 60 * SECONDS, // For getting started and finishing. They are hardly ever needed.
    PLAYERS = 4,
    INPUT_DELAY = 2,
};

typedef enum Role { ROLE_HOST, ROLE_GUEST, ROLE_LATE, ROLE_COUNT } Role;

static const Conditions CONDITIONS = {.delay = 5, .jitter = 3, .loss = 10};
static const char *const names[ROLE_COUNT] = {"the host", "a guest", "a late guest"};

typedef struct Seat {
    struct Party *party;
    const KilnStage *stage;
    KilnRoom *room;
    KilnMatch *pilot;
} Seat;

typedef struct Party {
    GateWork *work;
    const KilnGame *game;
    Loopback *loopback;
    KilnRoomSet set;
    KilnRoomPlan plan;
    KilnStage *stages[2]; // The host's, and the guests'.
    Seat seats[ROLE_COUNT];
    bool parted;
    KilnDesync desync; // The first.
    KilnError error;
} Party;

static const char *lacks(const Gate *gate) {
    const KilnGame *game = gate->game;
    return game->bot && game->hash && game->differs && game->save && game->transfer && game->copy &&
                   game->snapshot && game->resume
               ? NULL
               : "rollback";
}

static void plan(GateWork *work) {
    for (int mirror = 0; mirror <= (work->document->mirrorable && !work->gate->fast); mirror++) {
        GateRun run = gate_usual_run(work, PLAYERS);
        run.variant.mirror = mirror;
        gate_plan(work, run, 0);
    }
}

// Setting up.

static KilnStatus load(void *context, const KilnRoomPlan *plan, const KilnStage **stage,
                       KilnError *error) {
    Seat *seat = context;
    *stage = seat->stage;
    KilnMatchDesc unseen = plan->match;
    unseen.drawn = false;
    return seat->pilot ? KILN_OK
                       : seat->party->game->match_start(seat->stage, &unseen, &seat->pilot, error);
}

static void notify(void *context, const KilnRoomEvent *event) {
    Party *party = ((Seat *)context)->party;
    if (event->kind == KILN_ROOM_PARTED && !party->parted) {
        party->parted = true;
        party->desync = *event->desync;
    }
}

static bool enter(Party *party, Role role) {
    Seat *seat = &party->seats[role];
    *seat = (Seat){party, party->stages[role != ROLE_HOST]};
    KilnRoomDesc desc = {party->game,
                         loopback_end(party->loopback, role),
                         .hosting = role == ROLE_HOST,
                         .drawn = role != ROLE_HOST,
                         .name = names[role],
                         .token = role + 1,
                         .delay = INPUT_DELAY,
                         .stock = &party->set,
                         .load = load,
                         .notify = notify,
                         .context = seat};
    return kiln_room_open(&desc, &seat->room, &party->error) == KILN_OK;
}

static bool open_party(Party *party, const GateRun *run) {
    const Gate *gate = party->work->gate;
    Digest hash = kiln_digest_of(gate->bytes);
    kiln_room_set_add(&party->set, hash.hex);
    party->plan = (KilnRoomPlan){party->set.packs[0], .mirror = run->variant.mirror, run->match};
    while (kiln_pack_document(gate->pack, party->plan.document) != party->work->document) {
        party->plan.document++;
    }
    KilnStageDesc desc = gate_stage_desc(party->work, run->variant);
    if (party->game->stage_open(&desc, &party->stages[0], &party->error) != KILN_OK) {
        return false;
    }
    desc.variant = (KilnVariant){KILN_GORE_LOW, KILN_TIER_LOW, KILN_PLATFORM_MOBILE,
                                 .mirror = run->variant.mirror};
    return party->game->stage_open(&desc, &party->stages[1], &party->error) == KILN_OK &&
           enter(party, ROLE_HOST) && enter(party, ROLE_GUEST);
}

static void close_party(Party *party) {
    for (Seat *seat = party->seats; seat < party->seats + ROLE_COUNT; seat++) {
        kiln_room_close(seat->room);
        if (seat->pilot) {
            party->game->match_end(seat->pilot);
        }
    }
    for (size_t i = 0; i < KILN_COUNT(party->stages); i++) {
        if (party->stages[i]) {
            party->game->stage_close(party->stages[i]);
        }
    }
    loopback_destroy(party->loopback);
}

// Playing.

static const KilnRoomView *view_of(const Party *party, Role role) {
    return party->seats[role].room ? kiln_room_view(party->seats[role].room) : NULL;
}

static const KilnRoomView *find_phase(const Party *party, KilnRoomPhase phase) {
    for (Role role = 0; role < ROLE_COUNT; role++) {
        if (view_of(party, role) && view_of(party, role)->phase == phase) {
            return view_of(party, role);
        }
    }
    return NULL;
}

// The match ends only once the late guest has played half as much again.
static bool direct(Party *party, KilnTicks length) {
    const KilnRoomView *host = view_of(party, ROLE_HOST);
    const KilnRoomView *late = view_of(party, ROLE_LATE);
    KilnRoom *room = party->seats[ROLE_HOST].room;
    if (host->phase == KILN_ROOM_LOBBY) {
        bool alone = party->plan.match.players < 2;
        return (!alone && host->members[ROLE_GUEST].state != KILN_MEMBER_READY) ||
               kiln_room_start(room, &party->plan, &party->error) == KILN_OK;
    }
    if (late && late->confirmed) {
        kiln_room_finish(room, host->shown_tick + length / 2);
    }
    return late || host->shown_tick < length / 2 || enter(party, ROLE_LATE);
}

static bool is_over(const Party *party) {
    return party->parted || find_phase(party, KILN_ROOM_CLOSED) ||
           (find_phase(party, KILN_ROOM_OVER) && !find_phase(party, KILN_ROOM_PLAYING));
}

static bool play(Party *party, KilnTicks length) {
    for (KilnTicks tick = 0; !is_over(party); tick++) {
        if (tick > length + SPARE_TICKS) {
            kiln_fail(&party->error, KILN_UNREACHABLE, "the room's match did not come to its end");
            return false;
        }
        loopback_tick(party->loopback);
        for (Seat *seat = party->seats; seat < party->seats + ROLE_COUNT && seat->room; seat++) {
            kiln_room_tick(seat->room,
                           pilot_input(party->game, seat->pilot, kiln_room_view(seat->room)));
        }
        if (!is_over(party) && !direct(party, length)) {
            return false;
        }
    }
    return true;
}

// Judging.

static void find_desync(const Party *party) {
    GateWork *work = party->work;
    const KilnDesync *desync = &party->desync;
    const KilnNode *node = NULL;
    for (uint32_t i = 0; i < work->document->node_count; i++) {
        const KilnNode *next = &work->document->nodes[i];
        node = strcmp(next->id, desync->block) == 0 ? next : node;
    }
    const char *message = kiln_arena_print(
        work->arena, "in a room, %s parts from the host at tick %d: %s%s%s is %s, and not %s",
        names[desync->member], desync->tick, desync->block, node ? "." : "", desync->field,
        desync->values[1], desync->values[0]);
    json_t *details = json_pack("{si ss}", "tick", desync->tick, "field", desync->field);
    gate_find(work, (GateFinding){"desync", message,
                                  "This is a fault in the code of the block or of the game. A tick "
                                  "must give the same result however often, and in whatever order, "
                                  "it is played. Use another block until it is mended.",
                                  .node = node, .details = details});
    json_decref(details);
}

static void judge(const Party *party) {
    GateWork *work = party->work;
    const KilnRoomView *closed = find_phase(party, KILN_ROOM_CLOSED);
    uint32_t rollbacks = 0;
    bool mirrored = true;
    for (Role role = 0; role < ROLE_COUNT && view_of(party, role); role++) {
        const KilnRoomView *view = view_of(party, role);
        rollbacks += view->counts.rollbacks;
        mirrored &=
            !view->shown || party->game->hash(view->shown) == party->game->hash(view->confirmed);
    }
    if (party->parted) {
        find_desync(party);
    } else if (closed) {
        gate_find(work, (GateFinding){
                            "room-closed",
                            kiln_arena_print(work->arena, "a guest had to leave a room: %s",
                                             closed->error.message),
                            "The game's `snapshot` and `resume` must carry all that it hashes."});
    } else if (!mirrored) {
        gate_find(work, (GateFinding){
                            "wrong-picture",
                            "after a rollback, a room shows a match that is not the confirmed one",
                            "The game's `copy` must carry all that it hashes."});
    }
    gate_metric(work, "ticks", json_integer(view_of(party, ROLE_HOST)->confirmed_tick));
    gate_metric(work, "rollbacks", json_integer(rollbacks));
}

static void run(GateWork *work, const GateItem *item) {
    Party *party = KILN_NEW(work->arena, Party, 1);
    party->work = work;
    party->game = work->gate->game;
    party->loopback = loopback_create(CONDITIONS, work->gate->seed);
    if (open_party(party, &item->run) && play(party, gate_span(work, FAST_TICKS, FULL_TICKS))) {
        judge(party);
    } else {
        gate_fail(work, &party->error);
    }
    close_party(party);
}

const GateStage gate_online = {"online", gate_is_shown, lacks, plan, run, .worn = &worn_online};
