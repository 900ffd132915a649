// kiln serve: takes a repository and a socket, and serves until it is told to stop.
#include "author/disk.h"
#include "studio/cli.h"
#include "studio/rpc/local.h"
#include "studio/rpc/loop.h"
#include "studio/serve/good.h"
#include "studio/serve/problems.h"
#include "studio/serve/server.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define SERVE_LOCK WORKSPACE_PRIVATE "/serve.lock"

enum { MOST_JOBS = 64, FEWEST_USUAL_JOBS = 4, EVERY_PERMISSION = 0777 };

const char *socket_address(const Call *call, const char *root) {
    return call_given(call, "name") ? kiln_arena_print(call->arena, "@%s", call_text(call, "name"))
                                    : path_join(call->arena, root, SERVE_SOCKET);
}

void server_tidy(Server *server) {
    if (server->running == 0 && !server->live.checking && !server->live.closing) {
        good_sweep(&server->live.roster);
    }
}

static void on_checked(void *context) {
    const Server *server = context;
    for (const GList *link = server->subscribers; link; link = link->next) {
        subscriber_draw(link->data);
    }
}

// A server that nothing can reach any more, as after `git clean -x`, must not linger.
static void on_settled(void *context) {
    Server *server = context;
    server_tidy(server);
    for (const GList *link = server->subscribers; link; link = link->next) {
        subscriber_tell(link->data);
    }
    clients_settle(server);
    const char *vital = *server->socket == '@' ? SERVE_LOCK : SERVE_SOCKET;
    if (!server->call->failed && !disk_exists(vital)) {
        call_fail(server->call, "socket-removed", "Start it again.",
                  "the server has stopped, as %s was removed", vital);
        loop_stop();
    }
}

static gboolean on_connection(int listener, GIOCondition condition, void *context) {
    (void)condition;
    int connection = local_accept(listener);
    if (connection >= 0) {
        client_open(context, connection);
    }
    return G_SOURCE_CONTINUE;
}

// Gives the lock's descriptor. A process that is killed lets go of it.
static int take_repository(Call *call, const char *root) {
    disk_mkdir(WORKSPACE_PRIVATE, EVERY_PERMISSION);
    int lock = disk_open(SERVE_LOCK, O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (lock < 0) {
        call_fail(call, "unwritable", "Check the folder's permissions.",
                  "cannot write %s/" SERVE_LOCK ": %s", root, strerror(errno));
    } else if (flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        call_fail(call, "already-serving", "Use that one, or end it with `kiln call serve.stop`.",
                  "a server is running in %s already", root);
        close(lock);
        return -1;
    }
    return lock;
}

static bool open_socket(Server *server) {
    server->socket = socket_address(server->call, server->root);
    server->listener = local_listen(server->socket);
    const char *why = errno == EADDRINUSE ? "another server is using it"
                      : errno == EEXIST   ? "that is a file, and no socket"
                                          : strerror(errno);
    return server->listener >= 0 ||
           call_fail(server->call, "no-socket", "Listen under a name instead, with --name.",
                     "cannot listen on %s: %s", server->socket, why);
}

// From here on, neither the server nor any command of its can reach outside the repository.
static bool enter_repository(Server *server) {
    Call *call = server->call;
    const char *folder = call->operand_count > 0 ? call->operands[0] : ".";
    const char *real = disk_real_path(call->arena, folder);
    if (!real) {
        return call_fail(call, "unreadable", "Check the path and its permissions.",
                         "cannot read %s: %s", folder, strerror(errno));
    }
    server->root = workspace_find(call->arena, real);
    if (!server->root) {
        workspace_require(call, folder);
        return false;
    }
    return disk_confine(server->root) ||
           call_fail(call, "unreadable", "Check its permissions.", "cannot go into %s: %s",
                     server->root, strerror(errno));
}

static Subscriber *open_console(Server *server) {
    Call call = *server->call;
    json_t *still = call_given(&call, "stills") ? json_object() : NULL;
    Subscriber *console = subscriber_open(server, &call, NULL, still);
    json_decref(still);
    return console;
}

static void serve(Server *server, size_t jobs) {
    Call *call = server->call;
    good_sweep(NULL);
    server->runner = runner_create(call, jobs);
    server->still_runner = runner_create(call, jobs);
    server->live =
        (Live){server, on_checked, on_settled, .roster.watcher.polling = call_given(call, "poll")};
    live_open(&server->live, call);
    Subscriber *console = open_console(server);
    guint acceptor = g_unix_fd_add(server->listener, G_IO_IN, on_connection, server);
    fputs("Serving on ", stderr);
    print_plain(stderr, server->socket);
    fputs(". Ctrl-C stops it.\n", stderr);

    loop_run();

    g_source_remove(acceptor);
    local_stop(server->listener, server->socket);
    subscriber_close(console);
    clients_close(server);
    live_stop(&server->live);
    runner_destroy(server->runner);
    runner_destroy(server->still_runner);
    call_set(call, "socket", json_text(call->arena, server->socket));
    problems_count(server->live.problems, call->result);
    live_close(&server->live);
    good_sweep(NULL);
    fputs("Stopped.\n", call->text);
}

static void run(Call *call) {
    Server server = {call};
    uint64_t jobs = CLAMP(g_get_num_processors(), FEWEST_USUAL_JOBS, MOST_JOBS);
    if ((call_given(call, "jobs") && !call_number(call, "jobs", 1, MOST_JOBS, &jobs)) ||
        !enter_repository(&server)) {
        return;
    }
    loop_catch_signals();
    int lock = take_repository(call, server.root);
    if (lock < 0) {
        return;
    }
    if (open_socket(&server)) {
        serve(&server, jobs);
    }
    close(lock);
}

static const Option options[] = {
    {"name", "NAME", "Listen under an abstract name, where the folder cannot hold a socket."},
    {"stills", NULL,
     "After each good save, picture each map, film or cosmetic it changed in out/live."},
    {"jobs", "N", "The most commands at once: one for each core if left out, and at least 4."},
    {"poll", NULL, "Look for saves four times a second, where a shared folder does not tell."},
    {0},
};

const Command command_serve = {"serve",
                               "[DIR]",
                               0,
                               1,
                               "Check each save, and offer every command as JSON-RPC on a socket.",
                               options,
                               run,
                               .server = true};
