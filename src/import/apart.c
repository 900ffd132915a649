#include "import/apart.h"

#include <errno.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static void lower_limit(int resource, rlim_t most) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0 && limit.rlim_max > most) {
        setrlimit(resource, &(struct rlimit){most, most});
    }
}

static _Noreturn void be_child(int to_parent, void (*work)(FILE *out, void *context),
                               void *context) {
    lower_limit(RLIMIT_CORE, 0);
    lower_limit(RLIMIT_CPU, APART_SECONDS);
#ifndef __SANITIZE_ADDRESS__ // It reserves terabytes.
    lower_limit(RLIMIT_AS, (rlim_t)APART_MEGABYTES << 20);
#endif
    close(STDOUT_FILENO);
    close(STDERR_FILENO);
    FILE *out = fdopen(to_parent, "wb");
    if (out) {
        work(out, context);
    }
    _exit(!out || fclose(out) != 0);
}

Apart apart_begin(void (*work)(FILE *out, void *context), void *context) {
    int ends[2];
    if (pipe(ends) != 0) {
        return (Apart){0};
    }
    pid_t child = fork();
    if (child == 0) {
        close(ends[0]);
        be_child(ends[1], work, context);
    }
    Apart apart = {child > 0 ? fdopen(ends[0], "rb") : NULL, child};
    int failure = errno;
    close(ends[1]);
    if (!apart.in) {
        close(ends[0]);
    }
    errno = failure;
    return apart;
}

void apart_end(Apart apart) {
    if (apart.in) {
        fclose(apart.in);
    }
    while (apart.child > 0 && waitpid(apart.child, NULL, 0) < 0 && errno == EINTR) {
    }
}
