// From saving a map to having its new still, with `kiln serve` running.
#include "harness.h"

#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define REPOSITORY WORK_FOLDER "/repository"
#define MAP REPOSITORY "/packs/core/demo.json"

enum { ROUNDS = 41, LIMIT_MILLISECONDS = 100, LONGEST_LINE = 1024 };

extern char **environ;

typedef struct Session {
    pid_t server;
    FILE *console;
    json_t *map;
    int saves;
} Session;

static bool wait_for(const Session *session, const char *words) {
    char line[LONGEST_LINE];
    while (fgets(line, sizeof line, session->console)) {
        if (strstr(line, words)) {
            return true;
        }
        if (strstr(line, "error:")) {
            fputs(line, stderr);
            break;
        }
    }
    return false;
}

static bool start_server(Session *session) {
    char folder[] = REPOSITORY;
    char *arguments[] = {KILN_PROGRAM, "serve", folder, "--stills", "--text", NULL};
    int ends[2];
    if (pipe(ends) != 0) {
        return false;
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
    bool started =
        posix_spawn(&session->server, *arguments, &actions, NULL, arguments, environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    session->console = fdopen(ends[0], "r");
    return started && session->console && wait_for(session, "Checked");
}

// No two saves are alike, and each is by renaming, as editors do it.
static bool save_and_wait(void *context) {
    Session *session = context;
    json_object_set_new(session->map, "name", json_sprintf("SAVE %d", ++session->saves));
    return json_dump_file(session->map, MAP ".new", JSON_INDENT(2)) == 0 &&
           rename(MAP ".new", MAP) == 0 && wait_for(session, "Wrote");
}

static bool measure_save(Result *result) {
    Session session = {.map = json_load_file(MAP, 0, NULL)};
    double ms = 0;
    bool done = session.map && start_server(&session) &&
                bench_time(result, (Contender){"save", save_and_wait, &session}, ROUNDS, &ms);
    bench_require(result, "ms", ms, AT_MOST, LIMIT_MILLISECONDS);
    if (session.server > 0) {
        kill(session.server, SIGTERM);
        waitpid(session.server, NULL, 0);
    }
    if (session.console) {
        fclose(session.console);
    }
    json_decref(session.map);
    return done;
}

const Row save_row = {"save", .measure = measure_save};
