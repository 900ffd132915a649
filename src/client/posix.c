// The client's folder and clock, on a POSIX system.
#include "kiln/ports.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { MILLISECONDS = 1000, NANOSECONDS_IN_ONE = 1000000 };

static KilnStatus status_of(bool worked) {
    return worked ? KILN_OK : KILN_DISK_FAILED;
}

static int open_folder(const char *folder) {
    return open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

// Keeps errno.
static void close_quietly(int descriptor) {
    int cause = errno;
    if (descriptor >= 0) {
        close(descriptor);
    }
    errno = cause;
}

static int open_within(const char *folder, const char *name, int flags) {
    int parent = open_folder(folder);
    int file = parent < 0 ? -1 : openat(parent, name, flags | O_CLOEXEC, 0666);
    close_quietly(parent);
    return file;
}

static KilnStatus read_all(int file, size_t most, KilnArena *arena, KilnBytes *bytes) {
    struct stat about;
    if (fstat(file, &about) != 0) {
        return KILN_DISK_FAILED;
    }
    if ((uint64_t)about.st_size > most) {
        return KILN_TOO_LARGE;
    }
    size_t size = (size_t)about.st_size;
    uint8_t *data = KILN_NEW(arena, uint8_t, size);
    if (!data) {
        return KILN_OUT_OF_MEMORY;
    }
    *bytes = (KilnBytes){data, 0};
    for (ssize_t got = 1; got != 0 && bytes->size < size;) {
        got = read(file, data + bytes->size, size - bytes->size);
        if (got < 0 && errno != EINTR) {
            return KILN_DISK_FAILED;
        }
        bytes->size += got > 0 ? (size_t)got : 0;
    }
    return KILN_OK;
}

static KilnStatus read_file(void *folder, const char *name, size_t most, KilnArena *arena,
                            KilnBytes *bytes) {
    int file = open_within(folder, name, O_RDONLY);
    if (file < 0) {
        return errno == ENOENT ? KILN_NOT_FOUND : KILN_DISK_FAILED;
    }
    KilnStatus status = read_all(file, most, arena, bytes);
    close_quietly(file);
    return status;
}

static KilnStatus append_file(void *folder, const char *name, KilnBytes bytes) {
    const int flags = O_WRONLY | O_CREAT | O_APPEND;
    int file = open_within(folder, name, flags);
    if (file < 0 && errno == ENOENT && mkdir(folder, 0777) == 0) {
        file = open_within(folder, name, flags);
    }
    if (file < 0) {
        return KILN_DISK_FAILED;
    }
    while (bytes.size > 0) {
        ssize_t put = write(file, bytes.data, bytes.size);
        if (put < 0 && errno != EINTR) {
            break;
        }
        size_t step = put > 0 ? (size_t)put : 0;
        bytes = (KilnBytes){bytes.data + step, bytes.size - step};
    }
    return status_of(close(file) == 0 && bytes.size == 0);
}

static KilnStatus commit_file(void *folder, const char *from, const char *to) {
    int parent = open_folder(folder);
    int file = parent < 0 ? -1 : openat(parent, from, O_WRONLY | O_CLOEXEC);
    bool done = file >= 0 && fsync(file) == 0 && renameat(parent, from, parent, to) == 0 &&
                fsync(parent) == 0;
    close_quietly(file);
    close_quietly(parent);
    return status_of(done);
}

static KilnStatus remove_file(void *folder, const char *name) {
    int parent = open_folder(folder);
    bool gone = (parent >= 0 && unlinkat(parent, name, 0) == 0) || errno == ENOENT;
    close_quietly(parent);
    return status_of(gone);
}

static KilnStatus list_files(void *folder, KilnVisit *visit, void *visitor) {
    DIR *entries = opendir(folder);
    if (!entries) {
        return status_of(errno == ENOENT);
    }
    const struct dirent *entry;
    while (errno = 0, (entry = readdir(entries))) {
        if (entry->d_name[0] != '.') {
            visit(visitor, entry->d_name);
        }
    }
    bool whole = errno == 0;
    closedir(entries);
    return status_of(whole);
}

KilnFiles kiln_folder_files(const char *folder) {
    return (KilnFiles){read_file,   append_file, commit_file,
                       remove_file, list_files,  (void *)folder};
}

static int64_t time_now(void *context) {
    (void)context;
    return time(NULL);
}

static void wait_for(void *context, uint32_t milliseconds) {
    (void)context;
    struct timespec left = {milliseconds / MILLISECONDS,
                            (long)(milliseconds % MILLISECONDS) * NANOSECONDS_IN_ONE};
    while (nanosleep(&left, &left) != 0 && errno == EINTR) {
    }
}

KilnClock kiln_system_clock(void) {
    return (KilnClock){time_now, wait_for};
}
