// Preloaded into kiln, it counts the calls that change the disk, and spoils one of them.
//   MISHAP_AT    its number, from 1
//   MISHAP       "kill" for SIGKILL just before it, or "fail" for a full disk
//   MISHAP_FROM  if set, counting starts at the first path that holds this text
// It names each call that it counts on standard error.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static bool is_spoilt(const char *name, const char *path) {
    static long count;
    const char *from = getenv("MISHAP_FROM");
    const char *at = getenv("MISHAP_AT");
    const char *mishap = getenv("MISHAP");
    if (count == 0 && from && !strstr(path, from)) {
        return false;
    }
    fprintf(stderr, "call %s %s\n", name, path);
    if (++count != strtol(at ? at : "0", NULL, 10)) {
        return false;
    }
    if (mishap && strcmp(mishap, "kill") == 0) {
        raise(SIGKILL);
    }
    errno = ENOSPC;
    return true;
}

static bool is_spoilt_on(const char *name, int descriptor) {
    char link[64];
    char path[FILENAME_MAX] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
    return readlink(link, path, sizeof path - 1) > 0 && *path == '/' && is_spoilt(name, path);
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

int open(const char *path, int flags, ...) {
    va_list arguments;
    va_start(arguments, flags);
    int mode = flags & O_CREAT ? va_arg(arguments, int) : 0;
    va_end(arguments);
    return (flags & O_CREAT) && is_spoilt("create", path)
               ? -1
               : (int)syscall(SYS_openat, AT_FDCWD, path, flags, mode);
}

// A long write is cut in two, so that the mishap may come in the middle of a file.
ssize_t write(int descriptor, const void *bytes, size_t size) {
    enum { LONG_WRITE = 4096 };
    return is_spoilt_on("write", descriptor)
               ? -1
               : syscall(SYS_write, descriptor, bytes, size > LONG_WRITE ? size / 2 : size);
}

// The test's files need not outlast a loss of power. It looks at the order of the calls instead.
int fsync(int descriptor) {
    return is_spoilt_on("sync", descriptor) ? -1 : 0;
}

int rename(const char *from, const char *to) {
    return is_spoilt("rename", to) ? -1 : renameat(AT_FDCWD, from, AT_FDCWD, to);
}

int mkdir(const char *path, mode_t mode) {
    return is_spoilt("mkdir", path) ? -1 : mkdirat(AT_FDCWD, path, mode);
}

int remove(const char *path) {
    if (is_spoilt("remove", path)) {
        return -1;
    }
    int result = unlinkat(AT_FDCWD, path, 0);
    return result != 0 && errno == EISDIR ? unlinkat(AT_FDCWD, path, AT_REMOVEDIR) : result;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
