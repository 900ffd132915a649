#include "studio/rpc/loop.h"

#include "kiln/core.h"

#include <glib-unix.h>
#include <signal.h>
#include <sys/signalfd.h>

static bool stopped;

static gboolean on_signal(int descriptor, GIOCondition condition, void *context) {
    (void)descriptor;
    (void)condition;
    (void)context;
    loop_stop();
    return G_SOURCE_REMOVE;
}

void loop_catch_signals(void) {
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    sigset_t caught;
    sigemptyset(&caught);
    for (size_t i = 0; i < KILN_COUNT(signals); i++) {
        struct sigaction before;
        if (sigaction(signals[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN) {
            sigaddset(&caught, signals[i]);
        }
    }
    int descriptor = signalfd(-1, &caught, SFD_CLOEXEC);
    if (descriptor >= 0) {
        sigprocmask(SIG_BLOCK, &caught, NULL);
        g_unix_fd_add(descriptor, G_IO_IN, on_signal, NULL);
    }
}

void loop_run(void) {
    while (!stopped) {
        g_main_context_iteration(NULL, TRUE);
    }
}

void loop_stop(void) {
    stopped = true;
}
