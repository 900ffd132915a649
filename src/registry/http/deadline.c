#include "registry/http/deadline.h"

#include <string.h>
#include <sys/socket.h>

enum { IDLE_SECONDS = 120 };

// Otherwise a time is on the monotonic clock, made negative for an idle connection.
enum { BUSY = 0, EXPIRED = 1 };

struct Deadline {
    GList link;
    int socket;
    _Atomic gint64 time;
};

static bool set_deadline(Deadline *deadline, gint64 time) {
    gint64 before = deadline->time;
    return before != EXPIRED && atomic_compare_exchange_strong(&deadline->time, &before, time);
}

bool deadline_idle(Deadline *deadline) {
    return set_deadline(deadline,
                        -(g_get_monotonic_time() + (gint64)IDLE_SECONDS * G_USEC_PER_SEC));
}

bool deadline_reading(Deadline *deadline, double seconds) {
    return set_deadline(deadline, g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC));
}

bool deadline_busy(Deadline *deadline) {
    return set_deadline(deadline, BUSY);
}

Deadline *deadline_start(Deadlines *deadlines, int socket) {
    Deadline *deadline = g_new0(Deadline, 1);
    deadline->link.data = deadline;
    deadline->socket = socket;
    deadline_idle(deadline);
    g_mutex_lock(&deadlines->lock);
    g_queue_push_tail_link(&deadlines->all, &deadline->link);
    g_mutex_unlock(&deadlines->lock);
    return deadline;
}

void deadline_end(Deadlines *deadlines, Deadline *deadline) {
    g_mutex_lock(&deadlines->lock);
    g_queue_unlink(&deadlines->all, &deadline->link);
    g_mutex_unlock(&deadlines->lock);
    g_free(deadline);
}

// The library cannot answer a request that is half read, so this goes straight to the socket.
static void say_too_slow(int socket) {
    static const char answer[] =
        "HTTP/1.1 408 Request Timeout\r\nConnection: close\r\nContent-Type: "
        "application/json\r\n\r\n"
        "{\"error\":{\"code\":\"too-slow\",\"message\":\"the request took too long to arrive\","
        "\"hint\":\"Send it again, on a better connection.\"}}";
    (void)!send(socket, answer, strlen(answer), MSG_NOSIGNAL | MSG_DONTWAIT);
}

void deadlines_sweep(Deadlines *deadlines) {
    gint64 now = g_get_monotonic_time();
    g_mutex_lock(&deadlines->lock);
    for (const GList *link = deadlines->all.head; link; link = link->next) {
        Deadline *deadline = link->data;
        gint64 time = deadline->time;
        bool overdue = time != BUSY && time != EXPIRED && ABS(time) < now;
        if (overdue && atomic_compare_exchange_strong(&deadline->time, &time, EXPIRED)) {
            if (time > 0) {
                say_too_slow(deadline->socket);
            }
            shutdown(deadline->socket, SHUT_RDWR);
        }
    }
    g_mutex_unlock(&deadlines->lock);
}
