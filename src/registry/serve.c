// kiln registry: sets up, serves, and keeps the lists fresh until it is told to stop.
#include "registry/api/packs.h"
#include "registry/commands.h"
#include "registry/http/server.h"
#include "registry/log.h"
#include "registry/setup.h"
#include "studio/cli.h"
#include "studio/stop.h"

enum { MOST_THREADS = 64, SHORTEST_LIST_LIFE = 2, MOST_LIST_DAYS = 90, MOST_PATIENCE = 60 };

static const double sweep_seconds = 0.2;
static const guint64 upkeep_microseconds = G_USEC_PER_SEC / 2;

// It has a thread of its own, as it may wait for the database.
typedef struct Upkeep {
    Clerk *clerk;
    Front *front;
    GAsyncQueue *stop;
    char *signing_trouble, *reading_trouble;
    Seconds day; // On which old failures were last forgotten.
} Upkeep;

static void forget_old_failures(Upkeep *upkeep) {
    Database *database = upkeep->clerk->database;
    Seconds today = database_now(database) / SECONDS_IN_A_DAY;
    if (today > upkeep->day) {
        upkeep->day = today;
        SQL_RUN(database, "DELETE FROM failures WHERE day < $1",
                sql_number(database, today - FAILURE_DAYS_KEPT));
    }
}

static void *keep_up(void *context) {
    Upkeep *upkeep = context;
    Clerk *clerk = upkeep->clerk;
    while (!g_async_queue_timeout_pop(upkeep->stop, upkeep_microseconds)) {
        signing_keep_up(clerk);
        log_trouble(clerk, "renewing", &upkeep->signing_trouble);
        clerk_rest(clerk);
        front_refresh(upkeep->front, clerk);
        forget_old_failures(upkeep);
        log_trouble(clerk, "refreshing", &upkeep->reading_trouble);
        clerk_rest(clerk);
    }
    g_free(upkeep->signing_trouble);
    g_free(upkeep->reading_trouble);
    return NULL;
}

// One line for a program, or a few for a person, once it is listening.
static void announce(Call *call, const Site *site, const char *url, bool is_new) {
    PublicKeys keys;
    const char *root_key = keys_read_public(site, call->arena, &keys, NULL)
                               ? key_text(call->arena, &keys.items[0])
                               : "";
    log_event(LOG_INFO, "listening", json_pack("{ss}", "url", url));
    if (!call->for_person) {
        print_json_line(stdout, json_pack("{ss ss ss sb}", "event", "listening", "url", url,
                                          "rootKey", root_key, "new", is_new));
        return;
    }
    printf("The registry and its dashboard are at %s\nApps need its root key: %s\n", url, root_key);
    if (is_new) {
        printf("Sign in as " FIRST_ACCOUNT ", with the password in %s/" FIRST_PASSWORD_FILE "\n"
               "Before anyone depends on it, move %s/" ROOT_KEY_FILE " off this machine.\n",
               site->keys, site->keys);
    }
    fflush(stdout);
}

static void serve(Call *call, Clerk *clerk, ServerDesc desc, bool is_new) {
    Front front;
    front_open(&front);
    front_refresh(&front, clerk);
    clerk_rest(clerk);
    desc.front = &front;

    KilnError error;
    Server *server = server_start(&desc, &error);
    if (server) {
        Upkeep upkeep = {clerk, &front, g_async_queue_new()};
        GThread *thread = g_thread_new("upkeep", keep_up, &upkeep);
        announce(call, desc.site, server_url(server), is_new);
        while (!stop_wait(sweep_seconds)) {
            server_sweep(server);
        }
        server_stop(server);
        g_async_queue_push(upkeep.stop, &upkeep);
        g_thread_join(thread);
        g_async_queue_unref(upkeep.stop);
        log_event(LOG_INFO, "stopped", NULL);
    } else {
        call_fail(call, "cannot-listen", "Choose another address with --listen.", "%s",
                  error.message);
    }
    front_close(&front);
}

void run_registry(Call *call) {
    Site site;
    int64_t patience;
    uint64_t threads = MIN(g_get_num_processors(), MOST_THREADS);
    if (!site_read(call, &site) ||
        !call_duration(call, "list-life", SHORTEST_LIST_LIFE,
                       (int64_t)MOST_LIST_DAYS * SECONDS_IN_A_DAY, &site.list_life) ||
        !call_duration(call, "patience", 1, MOST_PATIENCE, &patience) ||
        (call_given(call, "threads") && !call_number(call, "threads", 1, MOST_THREADS, &threads))) {
        return;
    }
    stop_catch();
    site_make_folder(&site);
    Clerk clerk;
    bool is_new = clerk_open(&clerk, &site, true) && setup_server(&clerk);
    if (clerk_answer(&clerk, call)) {
        ServerDesc desc = {&site, NULL, call_text(call, "listen"), (unsigned)threads,
                           (double)patience};
        serve(call, &clerk, desc, is_new);
    }
    clerk_close(&clerk);
}
