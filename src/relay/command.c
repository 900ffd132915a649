// kiln relay: serves until it is told to stop, and then says what it carried.
#include "relay/relay.h"
#include "studio/cli.h"
#include "studio/online.h"
#include "studio/stop.h"

#include <inttypes.h>

enum { TURN_MILLISECONDS = 100 };

static void announce(const Call *call, const char *address) {
    if (call->for_person) {
        printf("The relay is at %s, on UDP. Give that to `kiln game --relay`.\n", address);
        fflush(stdout);
    } else {
        print_json_line(stdout, json_pack("{ss ss}", "event", "listening", "address", address));
    }
}

static void describe(Call *call, RelayCounts counts) {
    call_set(call, "rooms", json_integer((json_int_t)counts.rooms));
    call_set(call, "guests", json_integer((json_int_t)counts.guests));
    call_set(call, "messages", json_integer((json_int_t)counts.messages));
    call_set(call, "bytes", json_integer((json_int_t)counts.bytes));
    call_set(call, "wrongCodes", json_integer((json_int_t)counts.wrong_codes));
    call_set(call, "dropped", drops_to_json(counts.drops));
    fprintf(call->text, "It carried %" PRIu64 " messages for %" PRIu64 " rooms.\n", counts.messages,
            counts.rooms);
}

static void run(Call *call) {
    KilnError error;
    stop_catch();
    Relay *relay = relay_open(call_text(call, "listen"), &error);
    if (!relay) {
        call_fail(call, "cannot-listen", "Choose another address with --listen.", "%s",
                  error.message);
        return;
    }
    announce(call,
             address_with_port(call->arena, call_text(call, "listen"), relay_counts(relay).port));
    while (!stop_wait(0)) {
        relay_serve(relay, TURN_MILLISECONDS);
    }
    describe(call, relay_counts(relay));
    relay_close(relay);
}

const KilnTools kiln_relay_tools = {"relay", (const Handler[]){{&command_relay, run}, {0}}};
