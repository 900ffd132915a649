#include "studio/rpc/local.h"

#include "author/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stddef.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

enum { SOCKET_FLAGS = SOCK_NONBLOCK | SOCK_CLOEXEC, OWNER_ONLY_MASK = 0177 };

typedef struct Place {
    struct sockaddr_un address;
    socklen_t size;
    int folder; // That a long path goes through, or -1.
} Place;

// Closes a descriptor, and keeps the cause of the failure. Returns -1.
static int abandon(int descriptor) {
    int cause = errno;
    if (descriptor >= 0) {
        close(descriptor);
    }
    errno = cause;
    return -1;
}

// A socket's path has room for about a hundred bytes, so a longer one goes by way of /proc.
static bool find_place(Place *place, const char *address) {
    *place = (Place){{AF_UNIX}, .folder = -1};
    char *path = place->address.sun_path;
    int room = sizeof place->address.sun_path;
    if (*address != '@' && !disk_allows(address, DISK_WRITE)) {
        errno = EACCES;
        return false;
    }
    int length = snprintf(path, (size_t)room, "%s", address);
    const char *name = strrchr(address, '/');
    if (length >= room && name && *address != '@') {
        KilnArena arena = tool_arena();
        const char *folder = kiln_arena_copy(&arena, address, (size_t)(name - address) + 1);
        place->folder = disk_open(folder, O_PATH | O_CLOEXEC, 0);
        kiln_arena_release(&arena);
        if (place->folder < 0) {
            return false;
        }
        length = snprintf(path, (size_t)room, "/proc/self/fd/%d%s", place->folder, name);
    }
    if (*address == '@') {
        *path = 0;
    }
    place->size = (socklen_t)(offsetof(struct sockaddr_un, sun_path) + (size_t)length);
    errno = ENAMETOOLONG;
    return length < room;
}

static int open_socket(const char *address, bool listening) {
    Place place;
    int descriptor =
        find_place(&place, address) ? socket(AF_UNIX, SOCK_STREAM | SOCKET_FLAGS, 0) : -1;
    const struct sockaddr *target = (const struct sockaddr *)&place.address;
    bool ready = descriptor >= 0;
    if (ready && listening) {
        mode_t mask = umask(OWNER_ONLY_MASK);
        ready = bind(descriptor, target, place.size) == 0 && listen(descriptor, SOMAXCONN) == 0;
        umask(mask);
    } else if (ready) {
        ready = connect(descriptor, target, place.size) == 0;
    }
    abandon(place.folder);
    return ready ? descriptor : abandon(descriptor);
}

static int keep_if_own(int connection) {
    struct ucred peer;
    socklen_t size = sizeof peer;
    if (connection < 0 || getsockopt(connection, SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0) {
        return abandon(connection);
    }
    errno = EACCES;
    return peer.uid == geteuid() ? connection : abandon(connection);
}

int local_connect(const char *address) {
    return keep_if_own(open_socket(address, false));
}

int local_accept(int listener) {
    return keep_if_own(accept4(listener, NULL, NULL, SOCKET_FLAGS));
}

bool local_is_absent(int cause) {
    return cause == ENOENT || cause == ECONNREFUSED || cause == ENOTDIR;
}

int local_listen(const char *address) {
    struct stat status;
    if (*address != '@' && disk_lstat(address, &status) == 0) {
        int other = S_ISSOCK(status.st_mode) ? local_connect(address) : -1;
        if (!S_ISSOCK(status.st_mode) || other >= 0 || !local_is_absent(errno)) {
            errno = S_ISSOCK(status.st_mode) ? EADDRINUSE : EEXIST;
            return abandon(other);
        }
        disk_remove(address);
    }
    return open_socket(address, true);
}

void local_stop(int listener, const char *address) {
    if (*address != '@') {
        disk_remove(address);
    }
    close(listener);
}

// A descriptor cannot travel without a byte.
typedef struct Parcel {
    struct msghdr message;
    struct iovec data;
    char byte;
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))];
} Parcel;

static void wrap(Parcel *parcel) {
    *parcel = (Parcel){.data = {&parcel->byte, 1}};
    parcel->message = (struct msghdr){.msg_iov = &parcel->data,
                                      .msg_iovlen = 1,
                                      .msg_control = parcel->control,
                                      .msg_controllen = sizeof parcel->control};
}

bool local_send_file(int connection, int file) {
    Parcel parcel;
    wrap(&parcel);
    struct cmsghdr header = {CMSG_LEN(sizeof file), SOL_SOCKET, SCM_RIGHTS};
    memcpy(parcel.control, &header, sizeof header);
    memcpy(parcel.control + CMSG_LEN(0), &file, sizeof file);
    return sendmsg(connection, &parcel.message, MSG_NOSIGNAL) == 1;
}

int local_receive_file(int connection, int milliseconds) {
    if (poll(&(struct pollfd){connection, POLLIN}, 1, milliseconds) <= 0) {
        errno = ETIMEDOUT;
        return -1;
    }
    Parcel parcel;
    wrap(&parcel);
    int file = -1;
    if (recvmsg(connection, &parcel.message, MSG_CMSG_CLOEXEC) == 1 &&
        parcel.message.msg_controllen >= CMSG_LEN(sizeof file)) {
        memcpy(&file, parcel.control + CMSG_LEN(0), sizeof file);
    }
    errno = ECONNRESET;
    return file;
}

int local_memory_file(void) {
    return memfd_create("kiln", MFD_CLOEXEC);
}
