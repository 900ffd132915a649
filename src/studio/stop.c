#include "studio/stop.h"

#include <math.h>
#include <signal.h>
#include <time.h>

enum { NANOSECONDS = 1000000000 };

static sigset_t stopping_signals(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    return signals;
}

void stop_catch(void) {
    sigset_t signals = stopping_signals();
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
}

// The signal is left pending again, so that every later call sees it too.
bool stop_wait(double seconds) {
    sigset_t signals = stopping_signals();
    struct timespec time = {(time_t)seconds, (long)(fmod(seconds, 1) * NANOSECONDS)};
    int caught = sigtimedwait(&signals, NULL, &time);
    return caught > 0 && raise(caught) == 0;
}
