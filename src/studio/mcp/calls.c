#include "studio/mcp/calls.h"

#include "base/text.h"
#include "studio/mcp/order.h"
#include "studio/mcp/results.h"
#include "studio/rpc/runner.h"

#include <glib.h>
#include <math.h>

enum { MOST_AT_ONCE = 4, HEARTBEAT_SECONDS = 2, WHOLE = 100 };

// The protocol wants every report to be further on, even one that only says "still working".
static const double LEAST_ADVANCE = 0.001;

struct Calls {
    CallsDesc desc;
    Runner *runner;
    Results results;
    GQueue jobs; // In the order that they came.
};

typedef struct Job {
    Calls *calls;
    RpcRequest *request;
    const Command *command;
    json_t *params, *token;
    Task *task; // NULL until its turn.
    bool cancelled;

    guint heartbeat;
    gint64 started;
    double reported; // Of WHOLE.
    bool measured;   // The command says how far it has got.
} Job;

static void report(Job *job, double progress, json_t *message) {
    job->reported = fmax(progress, job->reported + LEAST_ADVANCE);
    json_t *params = json_pack("{sO sf so}", "progressToken", job->token, "progress", job->reported,
                               "message", message);
    if (job->measured) {
        json_object_set_new(params, "total", json_real(fmax(WHOLE, job->reported)));
    }
    job->calls->desc.progress(job->calls->desc.context, params);
}

static void on_progress(void *context, const char *stage, double share) {
    Job *job = context;
    job->measured = true;
    if (job->token) {
        report(job, share * WHOLE, json_sprintf("%s: %s", job->command->name, stage));
    }
}

// Clients give up on a call that stays silent.
static gboolean on_heartbeat(void *context) {
    Job *job = context;
    int seconds = (int)((g_get_monotonic_time() - job->started) / G_USEC_PER_SEC);
    report(job, 0, json_sprintf("%s: working for %d s", job->command->name, seconds));
    return G_SOURCE_CONTINUE;
}

// Takes the result. With none there is no reply.
static void end_job(Job *job, json_t *result) {
    g_queue_remove(&job->calls->jobs, job);
    g_clear_handle_id(&job->heartbeat, g_source_remove);
    if (result) {
        job->calls->desc.answer(job->request, result);
    } else {
        rpc_drop(job->request);
    }
    json_decref(job->params);
    g_free(job);
}

static bool prepare(void *context, Call *call) {
    (void)context;
    return order_check_repository(call);
}

static void on_done(void *context, const TaskEnd *end);

// These leave content as it is, and some take minutes.
static bool may_be_overtaken(const Command *command) {
    return kiln_words_contain(
        "docs list show lint explain diff preview play probe test verify tune "
        "gate game peek replay",
        command->name);
}

// An agent may send an edit and a preview together, and the preview must show the edit.
static void start_jobs(Calls *calls) {
    for (GList *link = calls->jobs.head; link; link = link->next) {
        Job *job = link->data;
        if (!job->task) {
            job->task = runner_start(calls->runner, &(TaskDesc){job->command, job->params, job,
                                                                prepare, on_progress, on_done});
        }
        if (!may_be_overtaken(job->command)) {
            return;
        }
    }
}

static void on_done(void *context, const TaskEnd *end) {
    Job *job = context;
    Calls *calls = job->calls;
    json_t *result = job->cancelled ? NULL : results_present(&calls->results, end->result);
    if (end->outcome == OUTCOME_OK || end->outcome == OUTCOME_WARNINGS) {
        order_finish(job->command, job->params);
    }
    end_job(job, result);
    start_jobs(calls);
}

static void queue_job(Calls *calls, RpcRequest *request, const Command *command, json_t *params,
                      json_t *token) {
    Job *job = g_new(Job, 1);
    *job = (Job){calls, request, command, params, .started = g_get_monotonic_time()};
    if (json_is_string(token) || json_is_integer(token)) {
        job->token = token;
        job->heartbeat = g_timeout_add_seconds(HEARTBEAT_SECONDS, on_heartbeat, job);
    }
    g_queue_push_tail(&calls->jobs, job);
    start_jobs(calls);
}

static void help(Call *call, const Call *server, json_t *arguments) {
    static const char *const keys[] = {"command", NULL};
    const json_t *name = json_object_get(arguments, "command");
    if (!order_check_keys(call, arguments, keys)) {
        return;
    }
    bool all = !name || json_is_null(name);
    const Command *command = all ? NULL : order_find_command(call, name);
    if (all || command) {
        tools_help(call, server, command);
    }
}

// The reply to a call that is answered at once, or NULL for one that has been queued.
static json_t *dispatch(Calls *calls, Call *call, RpcRequest *request, const Tool *tool,
                        json_t *arguments, json_t *token) {
    json_t *reply = NULL;
    if (tool->kind == TOOL_MORE) {
        reply = results_more(&calls->results, call, arguments);
    } else if (tool->kind == TOOL_HELP) {
        help(call, calls->desc.server, arguments);
    } else if (calls->jobs.length >= RUNNER_MAX_WAITING) {
        call_fail(call, "busy", "Wait for some to finish.",
                  "%d calls are waiting, which is the limit", RUNNER_MAX_WAITING);
    } else {
        json_t *params = order_read(call, tool, arguments);
        if (params && order_check_decision(call, calls->desc.server)) {
            queue_job(calls, request, call->command, params, token);
            return NULL;
        }
        json_decref(params);
    }
    if (!reply) {
        json_t *result = call_result(call);
        if (!call->command) {
            json_object_set_new(result, "command", json_string(tool->name));
        }
        reply = results_present(&calls->results, result);
        json_decref(result);
    }
    return reply;
}

void calls_start(Calls *calls, RpcRequest *request, const Tool *tool, json_t *arguments,
                 json_t *token) {
    KilnArena arena = tool_arena();
    Diagnostics diagnostics = {.arena = &arena};
    Call call = {.game = calls->desc.server->game,
                 .engine = calls->desc.server->engine,
                 .arena = &arena,
                 .result = json_object(),
                 .diagnostics = &diagnostics};
    json_t *reply = dispatch(calls, &call, request, tool, arguments, token);
    json_decref(call.result);
    kiln_arena_release(&arena);
    if (reply) {
        calls->desc.answer(request, reply);
    }
}

static void cancel(Job *job) {
    job->cancelled = true;
    g_clear_handle_id(&job->heartbeat, g_source_remove);
    if (job->task) {
        runner_cancel(job->task);
    } else {
        end_job(job, NULL);
    }
}

void calls_cancel(Calls *calls, const json_t *id) {
    for (const GList *link = calls->jobs.head; link; link = link->next) {
        if (json_equal(((Job *)link->data)->request->id, id)) {
            cancel(link->data);
            return;
        }
    }
}

Calls *calls_create(const CallsDesc *desc) {
    Calls *calls = g_new(Calls, 1);
    *calls = (Calls){*desc, runner_create(desc->server, MOST_AT_ONCE)};
    return calls;
}

void calls_destroy(Calls *calls) {
    for (GList *link = calls->jobs.head, *next; link; link = next) {
        next = link->next;
        cancel(link->data);
    }
    runner_destroy(calls->runner);
    results_release(&calls->results);
    g_free(calls);
}
