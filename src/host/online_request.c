// Reads what `kiln game` is told of rooms, and refuses options that would have no effect.
#include "host/online.h"

#include "base/text.h"

static bool refuse_with(Call *call, const char *option, const char *const *others) {
    for (; call_given(call, option) && *others; others++) {
        if (call_given(call, *others)) {
            return call_fail(call, "usage", "Leave one of them out.", "--%s does not go with --%s",
                             *others, option);
        }
    }
    return true;
}

#define REFUSE_WITH(call, option, ...) \
    refuse_with(call, option, (const char *const[]){__VA_ARGS__, NULL})

static bool require(Call *call, bool needed, bool present, const char *message) {
    return !needed || present || call_fail(call, "usage", "See --help.", "%s", message);
}

static bool options_agree(Call *call) {
    bool hosting = call_given(call, "host");
    bool headless = call_given(call, "headless");
    return REFUSE_WITH(call, "host", "join", "quick", "tape", "dress-bots") &&
           REFUSE_WITH(call, "join", "quick", "tape", "dress-bots") &&
           REFUSE_WITH(call, "relay", "listen") &&
           REFUSE_WITH(call, "headless", "screenshot", "size", "renderer", "fps", "timings") &&
           (!headless || REFUSE_WITH(call, "join", "id", "bots", "seed", "mode", "hazards", "pace",
                                     "mirror", "listen")) &&
           require(call, call_given(call, "wait"), hosting, "--wait needs --host") &&
           require(call, headless, call_given(call, "join") || call_given(call, "wait"),
                   "--headless needs --join, or --host and --wait");
}

bool online_read_request(Call *call, RoomRequest *request) {
    uint64_t wait = 0;
    *request = (RoomRequest){call_text(call, "name"), .headless = call_given(call, "headless")};
    int32_t length = kiln_text_length(request->name);
    if (length < 1 || length > KILN_MAX_PLAYER_NAME) {
        return call_fail(call, "usage", "Give another.", "--name is one line of 1 to %d characters",
                         KILN_MAX_PLAYER_NAME);
    }
    const char *longest = kiln_arena_print(call->arena, "%dt", KILN_MAX_INPUT_DELAY);
    bool valid =
        options_agree(call) &&
        call_quantity(call, "delay", call_text(call, "delay"), KILN_UNIT_TIME, "0t", longest,
                      &request->delay) &&
        (!call_given(call, "wait") || call_number(call, "wait", 1, KILN_MAX_PLAYERS, &wait));
    request->wait = (uint32_t)wait;
    return valid;
}
