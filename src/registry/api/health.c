// Health, for a load balancer, and metrics, for Prometheus.
#include "author/text_buffer.h"
#include "registry/api/front.h"
#include "registry/api/packs.h"
#include "registry/setup.h"

#include <sodium.h>

static void check_health(Request *request) {
    Clerk *clerk = request->clerk;
    SignedRoot root;
    KeyPair key;
    if (signing_root(clerk, &root) && signing_key(clerk, &root.root, &key) &&
        setup_check_blobs(clerk)) {
        const json_t *stale =
            SQL_ROW(request->database, "SELECT name FROM channels WHERE expires BETWEEN 1 AND $1",
                    clerk_now(clerk));
        if (stale || root.root.expires <= database_now(request->database)) {
            refuse(clerk, HTTP_UNAVAILABLE, "expired",
                   stale ? "The log says why it is not renewed." : "Run `kiln registry rotate`.",
                   "%s has expired", stale ? "a content list" : "the root document");
        }
    }
    sodium_memzero(&key, sizeof key);
    json_object_set_new(request->result, "ok", json_true());
}

static void describe(FILE *out, const char *name, const char *type, const char *help) {
    fprintf(out, "# HELP kiln_%s %s\n# TYPE kiln_%s %s\n", name, help, name, type);
}

// Each row has a "value" and, with a label, a "label", which is always one of the registry's own
// plain words.
static void print_gauge(FILE *out, const char *name, const char *help, const char *label,
                        const json_t *rows) {
    describe(out, name, "gauge", help);
    size_t index;
    const json_t *row;
    json_array_foreach(rows, index, row) {
        fprintf(out, "kiln_%s", name);
        if (label) {
            fprintf(out, "{%s=\"%s\"}", label, member_text(row, "label"));
        }
        fprintf(out, " %lld\n", (long long)member_number(row, "value"));
    }
}

static void print_requests(FILE *out, Front *front) {
    static const char *const audiences[AUDIENCE_COUNT] = {"players", "operators"};
    describe(out, "requests_total", "counter", "Requests that this server has answered.");
    for (int audience = 0; audience < AUDIENCE_COUNT; audience++) {
        for (int digit = HTTP_OK / 100; digit < STATUS_CLASSES; digit++) {
            fprintf(out, "kiln_requests_total{from=\"%s\",status=\"%dxx\"} %llu\n",
                    audiences[audience], digit, atomic_load(&front->answered[audience][digit]));
        }
    }
}

static void give_metrics(Request *request) {
    Clerk *clerk = request->clerk;
    Database *database = request->database;
    SignedRoot root = {0};
    signing_root(clerk, &root);
    Seconds now = database_now(database);

    TextBuffer buffer;
    FILE *out = text_buffer_open(&buffer);
    print_requests(out, request->front);
    print_gauge(out, "packs", "Packs, by status.", "status",
                SQL_ROWS(database,
                         "SELECT status AS label, count(*) AS value FROM states GROUP BY status"));
    print_gauge(
        out, "jobs", "Jobs, by state.", "state",
        SQL_ROWS(database, "SELECT state AS label, count(*) AS value FROM jobs GROUP BY state"));
    print_gauge(out, "job_wait_seconds", "How long the oldest job has waited for a worker.", NULL,
                SQL_ROWS(database,
                         "SELECT CAST($1 AS BIGINT) - min(queued) AS value FROM jobs"
                         " WHERE state = 'queued'",
                         sql_number(database, now)));
    print_gauge(out, "list_version", "The version of each content list.", "channel",
                SQL_ROWS(database, "SELECT name AS label, version AS value FROM channels"));
    print_gauge(out, "list_expiry_timestamp_seconds", "When each content list expires.", "channel",
                SQL_ROWS(database, "SELECT name AS label, expires AS value FROM channels"));
    print_gauge(out, "root_expiry_timestamp_seconds", "When the root document expires.", NULL,
                clerk_keep(clerk, json_pack("[{sI}]", "value", (json_int_t)root.root.expires)));
    print_gauge(out, "client_failures_today", "What clients have reported today, in UTC.", "reason",
                SQL_ROWS(database,
                         "SELECT reason AS label, sum(count) AS value FROM failures WHERE day = $1"
                         " GROUP BY reason",
                         sql_number(database, now / SECONDS_IN_A_DAY)));
    const char *text = text_buffer_close(&buffer, &clerk->arena);
    request->reply.body = g_bytes_new(text, strlen(text));
}

const Route health_routes[] = {
    {"GET", "/health", ACCESS_ANYONE,
     "Check that this server has its database, files and key, and that nothing has expired.",
     "`ok`. Otherwise the status is 503.", NULL, check_health},
    {"GET", "/metrics", ACCESS_ANYONE, "Measure the registry.", "Prometheus's text format.", NULL,
     give_metrics, "text/plain; version=0.0.4"},
    {0},
};
