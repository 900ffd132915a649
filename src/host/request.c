// Reads what `kiln game` is asked to do, and loads what it is given.
#include "host/state.h"

#include "kiln/profile.h"
#include "studio/choices.h"
#include "studio/output.h"
#include "studio/preview/preview.h"
#include "studio/recording.h"

#include <sodium.h>

enum { SLOWEST_FRAME_RATE = 5, FASTEST_FRAME_RATE = 1000, RANDOM_SEEDS = 1000000000 };

// These are written only on leaving, which is too late to learn that they cannot be.
static bool check_writable(Call *call, const char *option) {
    Output output;
    if (!call_given(call, option)) {
        return true;
    }
    bool begun = output_begin(call, &output, call_text(call, option));
    if (begun) {
        output_abandon(&output);
    }
    return begun;
}

static bool read_size(Call *call, KilnPoint *size) {
    return preview_read_size(call, size) &&
           ((size->x >= SMALLEST_WIDTH && size->y >= SMALLEST_HEIGHT) ||
            call_fail(call, "usage", "Give a larger one.", "--size must be at least %dx%d",
                      SMALLEST_WIDTH, SMALLEST_HEIGHT));
}

static bool read_window(Call *call, Request *request) {
    uint32_t renderer = 0;
    uint64_t rate = 0;
    bool valid = read_size(call, &request->display.size) &&
                 call_chosen(call, "renderer", &renderer) &&
                 (!call_given(call, "fps") ||
                  call_number(call, "fps", SLOWEST_FRAME_RATE, FASTEST_FRAME_RATE, &rate)) &&
                 (!call_given(call, "until") ||
                  call_quantity(call, "until", call_text(call, "until"), KILN_UNIT_TIME, "1t",
                                "3600s", &request->until)) &&
                 (!call_given(call, "screenshot") || output_check_picture(call, "screenshot")) &&
                 recording_check_name(call) && check_writable(call, "record") &&
                 check_writable(call, "screenshot");
    request->display.renderer = renderer;
    request->display.synchronised = rate == 0;
    request->frame_rate = (uint32_t)rate;
    return valid;
}

static bool read_plan(Host *host) {
    Call *call = host->call;
    KilnMatchDesc *plan = &host->face.plan;
    bool taped = call_given(call, "tape");
    uint64_t bots = 0;
    host->next_seed = taped ? 1 : randombytes_uniform(RANDOM_SEEDS);
    if (!switches_read(call, &plan->rules, &host->variant) ||
        !call_chosen(call, "mode", &plan->mode) ||
        (call_given(call, "seed") &&
         !call_number(call, "seed", 0, LARGEST_SEED, &host->next_seed)) ||
        (taped && !recording_read_tape(call, &host->bout.tape)) ||
        (call_given(call, "bots") && !call_number(call, "bots", 0, KILN_MAX_PLAYERS - 1, &bots))) {
        return false;
    }
    uint32_t humans = taped ? host->bout.tape.players : 1;
    plan->humans = (1U << humans) - 1;
    plan->players = taped || call_given(call, "bots") ? humans + (uint32_t)bots : 0;
    host->request.quick = taped || call_given(call, "quick");
    return true;
}

// A replay brings its own match, so an option that describes another is a mistake.
static bool read_replay(Host *host) {
    static const char *const others[] = {
        "quick",  "id",   "bots",   "seed", "mode", "formulas", "hazards", "pace",
        "mirror", "tape", "record", "host", "join", "arena",    "wear",    "dress-bots"};
    Call *call = host->call;
    for (size_t i = 0; i < KILN_COUNT(others); i++) {
        if (call_given(call, others[i])) {
            return call_fail(call, "usage", "Leave it out.", "--%s does not go with a replay",
                             others[i]);
        }
    }
    Source source;
    return source_read(&source, call->operands[0], REPLAY_MAX_MEGABYTES, call->diagnostics) &&
           replay_read(&host->request.replay, &source, call->game, call->diagnostics);
}

static bool choose_map(Host *host) {
    Call *call = host->call;
    const Shelf *shelf = &host->shelf;
    if (shelf->count == 0) {
        return call_fail(call, "no-map", "Give it one.", "%s can play none of the built-in maps",
                         call->game->name);
    }
    if (host_wants_rehearsal(host)) {
        return host_plan_rehearsal(host);
    }
    if (call_given(call, "arena")) {
        return call_fail(call, "usage", "Give a film alone, or name it with --id.",
                         "--arena is for a film that is rehearsed");
    }
    const char **ids = KILN_NEW(call->arena, const char *, shelf->count);
    for (uint32_t map = 0; map < shelf->count; map++) {
        ids[map] = shelf->slots[map].bundle->ids[shelf->slots[map].index];
    }
    if (!call_choice(call, "id", ids, shelf->count, &host->face.map)) {
        return false;
    }
    const char *id = ids[host->face.map];
    if (host->variant.mirror &&
        !kiln_pack_find(shelf->slots[host->face.map].bundle->content.pack, id)->mirrorable) {
        return call_fail(call, "usage", "Add \"variants\": {\"mirror\": true} to it.",
                         "%s cannot be mirrored", id);
    }
    uint32_t most = shelf->cards[host->face.map].max_players;
    return host->face.plan.players <= most ||
           call_fail(call, "usage", "Players and bots count together.",
                     "the map is for at most %u players", most);
}

bool host_read_request(Host *host) {
    Call *call = host->call;
    const KilnGame *game = call->game;
    if (!content_needs(call, game->draw && game->bot && game->hash && game->save,
                       "`draw`, `bot`, `hash` or `save`") ||
        !read_window(call, &host->request) || !read_plan(host) ||
        !online_read_request(call, &host->online.request)) {
        return false;
    }
    if (host->online.request.headless) {
        host->request.frame_rate = KILN_TICK_RATE;
    }
    Bundle own = {0};
    bool is_replay = call->operand_count == 1 && recording_is_replay_name(call->operands[0]);
    bool loaded = call->operand_count == 0 ||
                  (is_replay ? read_replay(host) : host_load_operands(host, &own));
    if (!loaded) {
        if (own.job) {
            job_hand_up(own.job, call, false);
        }
        bundle_release(&own);
        return false;
    }
    shelf_open(&host->shelf, call, own);
    if (!wardrobe_open(host)) {
        return false;
    }

    // A cosmetic that is given with no map is to be seen at once.
    host->request.quick |= own.cosmetic_count > 0 && own.map_count == 0 &&
                           !call_given(call, "host") && !call_given(call, "join");

    // With no menus there is no splash screen, and the map that is asked for may be on its way.
    bool hurried = host->request.quick || call_given(call, "id") || call_given(call, "host");
    return feed_open(host, hurried) && choose_map(host);
}
