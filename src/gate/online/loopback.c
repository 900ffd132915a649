#include "gate/online/loopback.h"

#include <glib.h>

enum { HOST = 0 };

typedef struct Packet {
    KilnTicks due;
    KilnArrival arrival; // Its message follows it in memory.
} Packet;

typedef struct End {
    Loopback *loopback;
    uint32_t number;
    GQueue inbox; // In order of arrival.
    Packet *held; // The last to be polled.

    // For a guest's.
    bool connected, cut;
    KilnTicks reliable_due[2]; // Of the last to go to the host, and to come from it.
} End;

struct Loopback {
    Conditions conditions;
    KilnRandom random;
    KilnTicks now;
    End ends[KILN_MAX_PEERS];
};

static gint compare_due(gconstpointer first, gconstpointer second, gpointer context) {
    (void)context;
    return ((const Packet *)first)->due <= ((const Packet *)second)->due ? -1 : 1;
}

static void deliver(End *to, KilnTicks due, KilnArrival arrival) {
    Packet *packet = g_malloc(sizeof *packet + arrival.message.size);
    *packet = (Packet){due, arrival};
    if (arrival.message.size > 0) {
        packet->arrival.message.data =
            memcpy(packet + 1, arrival.message.data, arrival.message.size);
    }
    g_queue_insert_sorted(&to->inbox, packet, compare_due, NULL);
}

static bool is_lost(Loopback *loopback) {
    return kiln_random_between(&loopback->random, 0, 99) < loopback->conditions.loss;
}

static void carry(End *guest, bool to_guest, KilnArrival arrival, bool reliable) {
    Loopback *loopback = guest->loopback;
    const Conditions *conditions = &loopback->conditions;
    KilnTicks due = loopback->now + conditions->delay +
                    kiln_random_between(&loopback->random, 0, conditions->jitter);
    while (is_lost(loopback)) {
        if (!reliable) {
            return;
        }
        due += 2 * conditions->delay + conditions->jitter;
    }
    if (reliable) {
        due = guest->reliable_due[to_guest] = kiln_max(due, guest->reliable_due[to_guest]);
    }
    arrival.peer = to_guest ? HOST : guest->number;
    deliver(to_guest ? guest : &loopback->ends[HOST], due, arrival);
}

static End *guest_of(End *end, uint32_t peer) {
    return end->number == HOST ? &end->loopback->ends[peer] : end;
}

static bool poll(void *context, KilnArrival *arrival) {
    End *end = context;
    const Packet *next = g_queue_peek_head(&end->inbox);
    if (!next || next->due > end->loopback->now) {
        return false;
    }
    g_free(end->held);
    end->held = g_queue_pop_head(&end->inbox);
    *arrival = next->arrival;
    return true;
}

static void send(void *context, uint32_t peer, KilnBytes message, bool reliable) {
    End *guest = guest_of(context, peer);
    if (guest->connected) {
        carry(guest, guest != context, (KilnArrival){KILN_ARRIVAL_MESSAGE, 0, message}, reliable);
    }
}

// Nothing is held back, so there is nothing to do.
static void flush(void *context) {
    (void)context;
}

static void drop(void *context, uint32_t peer) {
    End *guest = guest_of(context, peer);
    if (guest->connected) {
        guest->connected = false;
        carry(guest, guest != context, (KilnArrival){KILN_ARRIVAL_LOSS}, true);
    }
}

static void dial(void *context) {
    End *guest = context;
    guest->connected = !guest->cut;
    if (guest->connected) {
        carry(guest, false, (KilnArrival){KILN_ARRIVAL_PEER}, true);
    }
    carry(guest, true, (KilnArrival){guest->connected ? KILN_ARRIVAL_PEER : KILN_ARRIVAL_LOSS},
          true);
}

Loopback *loopback_create(Conditions conditions, uint64_t seed) {
    Loopback *loopback = g_new0(Loopback, 1);
    loopback->conditions = conditions;
    loopback->random = seed;
    for (uint32_t number = 0; number < KILN_MAX_PEERS; number++) {
        loopback->ends[number] = (End){loopback, number};
    }
    return loopback;
}

void loopback_destroy(Loopback *loopback) {
    for (End *end = loopback->ends; end < loopback->ends + KILN_MAX_PEERS; end++) {
        g_queue_clear_full(&end->inbox, g_free);
        g_free(end->held);
    }
    g_free(loopback);
}

KilnNetwork loopback_end(Loopback *loopback, uint32_t end) {
    return (KilnNetwork){poll, send, flush, drop, dial, &loopback->ends[end]};
}

void loopback_tick(Loopback *loopback) {
    loopback->now++;
}

void loopback_cut(Loopback *loopback, uint32_t end, bool cut) {
    End *guest = &loopback->ends[end];
    guest->cut = cut;
    if (cut && guest->connected) {
        guest->connected = false;
        deliver(guest, loopback->now, (KilnArrival){KILN_ARRIVAL_LOSS, HOST});
        deliver(&loopback->ends[HOST], loopback->now, (KilnArrival){KILN_ARRIVAL_LOSS, end});
    }
}
