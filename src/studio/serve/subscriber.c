// Tells a subscriber of problems and checks, and makes the stills that it has asked for.
#include "author/member.h"
#include "studio/rpc/params.h"
#include "studio/serve/good.h"
#include "studio/serve/problems.h"
#include "studio/serve/server.h"
#include "trust/digest.h"

#include <stdlib.h>
#include <string.h>

#define STILLS_FOLDER WORKSPACE_OUTPUT "/live"

struct Subscriber {
    Server *server;
    Channel *channel;
    bool closed; // It is freed once its still has ended.

    json_t *told;
    uint64_t told_clock;

    json_t *options; // For `preview`, or NULL.
    GPtrArray *only; // The paths that it wants stills of. All, if there are none.
    char *folder;
    uint64_t drawn_clock;
    Task *task;
    json_t *subject; // {file, good}, of the still being made.
};

static bool is_ready(const Subscriber *subscriber) {
    return !subscriber->channel || !channel_congested(subscriber->channel);
}

// Takes `params`.
static void notify(const Subscriber *subscriber, const char *method, json_t *params) {
    if (subscriber->channel) {
        channel_notify(subscriber->channel, method, params);
        return;
    }
    if (subscriber->server->call->for_person) {
        console_show(method, params);
    }
    json_decref(params);
}

static json_t *list_checked(const Live *live, uint64_t since) {
    json_t *files = json_array();
    for (const Entry *entry = roster_first(&live->roster); entry;
         entry = roster_next(&live->roster, entry)) {
        if (entry->checked > since && entry->checked <= live->settled_clock) {
            json_array_append_new(files, entry_describe(entry));
        }
    }
    return files;
}

void subscriber_tell(Subscriber *subscriber) {
    const Live *live = &subscriber->server->live;
    if (!live->problems || !is_ready(subscriber)) {
        return;
    }
    json_t *added = problems_apart_from(live->problems, subscriber->told);
    json_t *cleared = problems_apart_from(subscriber->told, live->problems);
    json_t *problems = json_pack("{so so}", "added", added, "cleared", cleared);
    json_t *files = list_checked(live, subscriber->told_clock);
    json_t *checked = json_pack("{so}", "files", files);
    problems_count(live->problems, problems);
    problems_count(live->problems, checked);

    bool differs = json_array_size(added) + json_array_size(cleared) > 0;
    if (differs) {
        notify(subscriber, "problems", json_incref(problems));
    }
    if (differs || json_array_size(files) > 0 || !subscriber->told) {
        notify(subscriber, "checked", json_incref(checked));
    }
    json_decref(problems);
    json_decref(checked);
    json_decref(subscriber->told);
    subscriber->told = json_incref(live->problems);
    subscriber->told_clock = live->settled_clock;
}

// Stills.

static void free_subscriber(Subscriber *subscriber) {
    json_decref(subscriber->told);
    json_decref(subscriber->options);
    g_ptr_array_unref(subscriber->only);
    g_free(subscriber->folder);
    g_free(subscriber);
}

static bool use_subject(void *context, Call *call) {
    const Subscriber *subscriber = context;
    good_use(call, json_object_get(subscriber->subject, "good"));
    return true;
}

static void on_drawn(void *context, const TaskEnd *end) {
    Subscriber *subscriber = context;
    Server *server = subscriber->server;
    json_t *subject = subscriber->subject;
    subscriber->task = NULL;
    server->running--;
    if (subscriber->closed) {
        free_subscriber(subscriber);
    } else {
        json_t *still = json_pack("{sO sO}", "file", json_object_get(subject, "file"), "hash",
                                  json_object_get(json_object_get(subject, "good"), "hash"));
        json_object_update_missing(still, end->result);
        json_object_del(still, "command");
        notify(subscriber, "still", still);
        subscriber_draw(subscriber);
    }
    json_decref(subject);
    server_tidy(server);
}

static bool is_wanted(const Subscriber *subscriber, const Entry *entry) {
    bool wanted = subscriber->only->len == 0;
    for (guint i = 0; i < subscriber->only->len; i++) {
        const char *path = subscriber->only->pdata[i];
        wanted |= strcmp(path, entry->path) == 0 || path_within(path, entry->path);
    }
    return wanted;
}

static const Entry *next_owed(const Subscriber *subscriber) {
    const Roster *roster = &subscriber->server->live.roster;
    const Entry *next = NULL;
    for (const Entry *entry = roster_first(roster); entry; entry = roster_next(roster, entry)) {
        if (entry->pictured > subscriber->drawn_clock && !entry->gone &&
            (!next || entry->pictured < next->pictured) && is_wanted(subscriber, entry)) {
            next = entry;
        }
    }
    return next;
}

static void drop_options(json_t *options, const char *const *names) {
    for (; *names; names++) {
        json_object_del(options, *names);
    }
}

// One subscription serves every kind, so each gets only the options that it has a use for. A
// cosmetic is never seen in a match.
static json_t *options_for(const Subscriber *subscriber, const json_t *good) {
    static const char *const of_maps[] = {"bots", "idle", "tape", "overlay", "cam", "mode", NULL};
    static const char *const of_guests[] = {"arena", "weapon", NULL};
    static const char *const of_cosmetics[] = {"pose", "icon", NULL};
    static const char *const of_matches[] = {"at",     "every",   "until", "round",  "record",
                                             "no-hud", "hazards", "pace",  "mirror", NULL};
    json_t *options = json_copy(subscriber->options);
    bool film = json_is_true(json_object_get(good, "film"));
    bool worn = json_is_true(json_object_get(good, "worn"));
    drop_options(options, film || worn ? of_maps : of_guests);
    drop_options(options, worn ? of_matches : of_cosmetics);
    return options;
}

// What was there when the server started is no save.
void subscriber_draw(Subscriber *subscriber) {
    Server *server = subscriber->server;
    if (!server->live.problems) {
        subscriber->drawn_clock = server->live.roster.clock;
    }
    bool idle = subscriber->options && !subscriber->task && is_ready(subscriber);
    const Entry *entry = idle ? next_owed(subscriber) : NULL;
    if (!entry) {
        return;
    }
    KilnArena arena = tool_arena();
    const char *id = member_text(entry->good, "id");
    json_t *params = options_for(subscriber, entry->good);
    json_object_set_new(params, PARAM_OPERANDS, json_text(&arena, entry->path));
    json_object_set_new(params, "output", json_sprintf("%s/%s.png", subscriber->folder, id));
    subscriber->task =
        runner_start(server->still_runner, &(TaskDesc){command_named("preview"), params, subscriber,
                                                       use_subject, NULL, on_drawn});
    if (subscriber->task) {
        subscriber->subject =
            json_pack("{so sO}", "file", json_text(&arena, entry->path), "good", entry->good);
        subscriber->drawn_clock = entry->pictured;
        server->running++;
    }
    json_decref(params);
    kiln_arena_release(&arena);
}

// Subscribers with other options get other folders, so that none replaces another's pictures.
static char *usual_folder(const json_t *options) {
    if (json_object_size(options) == 0) {
        return g_strdup(STILLS_FOLDER);
    }
    char *text = rpc_print(options);
    Digest digest = kiln_digest_of((KilnBytes){(const uint8_t *)text, strlen(text)});
    free(text);
    return g_strdup_printf(STILLS_FOLDER "-%.8s", digest.hex);
}

// The parameters are bound once here, so that a mistake is told now and not at each save.
static bool read_still(Subscriber *subscriber, Call *call, json_t *still) {
    json_t *trial = json_pack("{ss ss}", PARAM_OPERANDS, ".", "output", "");
    json_object_update(trial, still);
    call->command = command_named("preview");
    bool valid = params_bind(call, trial) != NULL;
    if (valid && (call_given(call, "video") || call_given(call, "id"))) {
        valid = call_fail(call, "usage", "Call `preview` for that.", "a still takes no \"%s\"",
                          call_given(call, "id") ? "id" : "video");
    }
    if (valid) {
        subscriber->options = json_copy(still);
        json_object_del(subscriber->options, PARAM_OPERANDS);
        const char *folder = call_text(call, "output");
        subscriber->folder = *folder ? g_strdup(folder) : usual_folder(subscriber->options);
    }
    for (size_t i = 0; valid && i < call->operand_count; i++) {
        const char *path = path_join(call->arena, ".", call->operands[i]);
        g_ptr_array_add(subscriber->only, g_strdup(path));
        valid = strcmp(path, ".") == 0 || strcmp(path, WORKSPACE_PACKS) == 0 ||
                path_within(WORKSPACE_PACKS, path) ||
                call_fail(call, "usage", "Give a path from the root, such as packs/core.",
                          "%s is not among the packs", path);
    }
    json_decref(trial);
    return valid;
}

Subscriber *subscriber_open(Server *server, Call *call, Channel *channel, json_t *still) {
    Subscriber *subscriber = g_new(Subscriber, 1);
    *subscriber = (Subscriber){server, channel, .told_clock = server->live.settled_clock,
                               .only = g_ptr_array_new_with_free_func(g_free),
                               .drawn_clock = server->live.roster.clock};
    if (still && !read_still(subscriber, call, still)) {
        free_subscriber(subscriber);
        return NULL;
    }
    server->subscribers = g_list_append(server->subscribers, subscriber);
    return subscriber;
}

void subscriber_close(Subscriber *subscriber) {
    Server *server = subscriber->server;
    server->subscribers = g_list_remove(server->subscribers, subscriber);
    subscriber->closed = true;
    if (subscriber->task) {
        runner_cancel(subscriber->task);
    } else {
        free_subscriber(subscriber);
    }
}
