// kiln worker: claims jobs, gates packs and signs for those that pass.
#include "registry/commands.h"
#include "registry/jobs/gating.h"
#include "registry/jobs/queue.h"
#include "registry/lists/signing.h"
#include "registry/log.h"
#include "registry/setup.h"
#include "studio/cli.h"
#include "studio/stop.h"

#include <glib.h>
#include <sodium.h>
#include <unistd.h>

enum { SHORTEST_LEASE = 2, LONGEST_LEASE = 3600, RENEWALS_IN_A_LEASE = 4 };

static const double idle_seconds = 0.2;

typedef struct Worker {
    const char *name;
    Seconds lease_length;
    Clerk clerk;
    Clerk renewer; // Apart, so that renewing frees none of the rows that a job is using.

    Lease lease;
    gint64 renewed;
    bool lost;
    json_int_t done;
} Worker;

// The key is read each time, so that a new one needs no restart.
static bool read_gate_key(Clerk *clerk, KeyPair *key) {
    const char *hint = "Give this worker the " GATE_KEY_FILE " that the registry's keys came with.";
    SignedRoot root;
    KilnError error;
    if (!keys_read_pair(clerk->site, GATE_KEY_FILE, key, &error)) {
        return refuse(clerk, HTTP_UNAVAILABLE, "no-key", hint, "%s", error.message);
    }
    return signing_root(clerk, &root) &&
           (kiln_keys_hold(root.root.gate_keys, &key->public) ||
            refuse(clerk, HTTP_UNAVAILABLE, "retired-key", hint,
                   "this worker's " GATE_KEY_FILE " is not one that the root document names"));
}

static bool has_gate_key(Clerk *clerk) {
    KeyPair key;
    bool found = read_gate_key(clerk, &key);
    sodium_memzero(&key, sizeof key);
    return found;
}

// A database that cannot be reached has not said that the lease is lost. It is asked again.
static void renew(Worker *worker) {
    Clerk *clerk = &worker->renewer;
    database_begin(clerk->database);
    bool held = queue_renew(clerk, &worker->lease);
    worker->lost |= clerk_commit(clerk) && !held;
    worker->renewed = g_get_monotonic_time();
    clerk_rest(clerk);
}

static bool may_go_on(void *context) {
    Worker *worker = context;
    gint64 interval = worker->lease_length * G_USEC_PER_SEC / RENEWALS_IN_A_LEASE;
    if (g_get_monotonic_time() - worker->renewed > interval) {
        renew(worker);
    }
    return !worker->lost && !stop_wait(0);
}

static void sign(Worker *worker, Gating *gating, Bench *bench) {
    KeyPair key;
    renew(worker);
    if (worker->lost) {
        return;
    }
    if (read_gate_key(&worker->clerk, &key)) {
        gating_store(gating, bench, &worker->clerk, &key);
    } else {
        bench_fail(bench, "%s", clerk_trouble(&worker->clerk)->message);
    }
    sodium_memzero(&key, sizeof key);
}

// The lease is checked in the transaction that writes, so nobody else can have the job by then.
static const char *conclude(Worker *worker, const Gating *gating, const Bench *bench) {
    Clerk *clerk = &worker->clerk;
    clerk_rest(clerk);
    clerk->actor = worker->name;
    database_begin(clerk->database);
    const char *outcome;
    if (!queue_renew(clerk, &worker->lease)) {
        outcome = "lease-lost";
    } else if (!bench->problem) {
        outcome = gating->passed ? "passed" : "refused";
        gating_record(gating, clerk);
        queue_finish(clerk, &worker->lease);
    } else if (stop_wait(0)) {
        outcome = "returned";
        queue_return(clerk, &worker->lease);
    } else {
        outcome = "failed";
        queue_fail(clerk, &worker->lease, bench->problem);
    }
    return clerk_commit(clerk) ? outcome : "unrecorded";
}

static void do_job(Worker *worker) {
    const Lease *lease = &worker->lease;
    log_event(LOG_INFO, "claimed",
              json_pack("{ss sI}", "pack", lease->subject.hex, "try", (json_int_t)lease->try));
    gint64 started = worker->renewed = g_get_monotonic_time();
    worker->lost = false;

    Bench bench = {
        .program = worker->clerk.site->program, .may_go_on = may_go_on, .context = worker};
    Gating gating;
    bench_open(&bench);
    gating_run(&gating, &bench, &worker->clerk, &lease->subject);
    if (!bench.problem) {
        sign(worker, &gating, &bench);
    }
    const char *outcome = conclude(worker, &gating, &bench);
    log_event(bench.problem ? LOG_WARNING : LOG_INFO, outcome,
              json_pack("{ss sf so*}", "pack", lease->subject.hex, "seconds",
                        (double)(g_get_monotonic_time() - started) / G_USEC_PER_SEC, "problem",
                        bench.problem ? json_text(&bench.arena, bench.problem) : NULL));
    worker->done++;
    gating_release(&gating);
    bench_close(&bench);
}

static bool claim(Worker *worker) {
    Clerk *clerk = &worker->clerk;
    clerk->actor = worker->name;
    if (!queue_has_work(clerk, JOB_GATE) || !has_gate_key(clerk)) {
        return false;
    }
    database_begin(clerk->database);
    bool claimed = queue_claim(clerk, JOB_GATE, worker->lease_length, &worker->lease);
    return clerk_commit(clerk) && claimed;
}

static void work(Worker *worker, bool until_idle) {
    char *trouble = NULL;
    log_event(LOG_INFO, "working", json_pack("{ss}", "worker", worker->name));
    for (bool busy = true; (busy || !until_idle) && !stop_wait(busy ? 0 : idle_seconds);) {
        clerk_rest(&worker->clerk);
        busy = claim(worker);
        if (busy) {
            do_job(worker);
        }
        log_trouble(&worker->clerk, "claiming", &trouble);
    }
    g_free(trouble);
}

void run_worker(Call *call) {
    Site site;
    Worker worker = {
        kiln_arena_print(call->arena, "worker:%s:%ld", g_get_host_name(), (long)getpid())};
    if (!site_read(call, &site) ||
        !call_duration(call, "lease", SHORTEST_LEASE, LONGEST_LEASE, &worker.lease_length)) {
        return;
    }
    stop_catch();
    Clerk *clerk = &worker.clerk;
    site.program = studio_program(call->studio, NULL, call->arena);
    clerk_open(&worker.renewer, &site, false);
    if (clerk_open(clerk, &site, false) && setup_check(clerk) && setup_check_blobs(clerk) &&
        has_gate_key(clerk)) {
        work(&worker, call_given(call, "until-idle"));
        call_set(call, "jobs", json_integer(worker.done));
        fprintf(call->text, "Jobs tried: %lld.\n", (long long)worker.done);
    }
    clerk_answer(clerk, call);
    clerk_close(clerk);
    clerk_close(&worker.renewer);
}
