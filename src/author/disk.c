#include "author/disk.h"

#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

// In the environment, so that it outlives a hand-over to another of Kiln's programs.
#define ROOT_VARIABLE "KILN_CONFINE"

enum { MOST_LINKS = 40 };

typedef enum Refusal { ALLOWED, OUTSIDE, IN_GIT, SETTINGS } Refusal;

static const struct {
    const char *code, *reason, *hint;
} refusals[] = {
    [OUTSIDE] =
        {"outside-repository", "leads outside the content repository",
         "Give a path from the repository's root, such as packs/core/yard.json. A file from "
         "elsewhere must be copied in by a person, and not linked."},
    [IN_GIT] = {"protected-path", "is git's own",
                "Keep content under packs/, and reports in out/."},
    [SETTINGS] = {"protected-path", "is a name that editors and agents take their orders from",
                  "Only a person may change it. Keep content under packs/, and reports in out/."},
};

static bool settings_allowed;

static struct {
    Refusal why;
    char path[PATH_MAX];
} first_refusal;

const char *disk_root(void) {
    const char *root = getenv(ROOT_VARIABLE);
    return root && *root ? root : NULL;
}

void disk_allow_settings(bool allowed) {
    settings_allowed = allowed;
}

// Where a path leads from `place`, which is absolute and is "" for the top. Unlike realpath it goes
// on through what does not exist, since writing would make that. NULL when there is no telling.
static const char *follow(KilnArena *arena, const char *place, const char *path, int *links) {
    place = *path == '/' ? "" : place;
    for (size_t length; place && *(path += strspn(path, "/")); path += length) {
        length = strcspn(path, "/");
        if (length == 2 && memcmp(path, "..", 2) == 0) {
            const char *slash = strrchr(place, '/');
            place = slash ? kiln_arena_copy(arena, place, (size_t)(slash - place)) : "";
        } else if (length > 1 || *path != '.') {
            const char *next = kiln_arena_print(arena, "%s/%.*s", place, (int)length, path);
            char target[PATH_MAX + 1] = {0};
            if (readlink(next, target, PATH_MAX) >= 0) {
                place = ++*links <= MOST_LINKS ? follow(arena, place, target, links) : NULL;
            } else {
                place = errno == EINVAL || errno == ENOENT || errno == ENOTDIR ? next : NULL;
            }
        }
    }
    return place;
}

// Every tool has a hidden file that makes it run programs, and new tools keep coming, so all hidden
// names count but Kiln's own. Case is ignored, as some file systems ignore it.
static bool is_settings_name(const char *name) {
    static const char *const names[] = {"AGENTS.md", "CLAUDE.md",     "GEMINI.md",   "Makefile",
                                        "mcp.json",  "opencode.json", "package.json"};
    for (size_t i = 0; i < KILN_COUNT(names); i++) {
        if (strcasecmp(name, names[i]) == 0) {
            return true;
        }
    }
    const char *extension = strrchr(name, '.');
    return (*name == '.' && !kiln_text_after(name, ".kiln")) ||
           (extension && strcasecmp(extension, ".code-workspace") == 0);
}

// `path` is from the root, with no "." or "..".
static Refusal judge_names(KilnArena *arena, const char *path, DiskAccess access) {
    Refusal why = ALLOWED;
    for (size_t length; *(path += strspn(path, "/")); path += length) {
        length = strcspn(path, "/");
        const char *name = kiln_arena_copy(arena, path, length);
        if (strcasecmp(name, ".git") == 0 && (access == DISK_WRITE || path[length])) {
            return IN_GIT;
        }
        if (access == DISK_WRITE && !settings_allowed && is_settings_name(name)) {
            why = SETTINGS;
        }
    }
    return why;
}

static Refusal judge_place(KilnArena *arena, const char *place, DiskAccess access) {
    const char *root = strcmp(disk_root(), "/") == 0 ? "" : disk_root();
    const char *rest = place ? kiln_text_after(place, root) : NULL;
    return rest && (!*rest || *rest == '/') ? judge_names(arena, rest, access) : OUTSIDE;
}

// Renaming and removing act on a link itself, so to write, its own place must pass as well.
static Refusal judge(const char *path, DiskAccess access) {
    char here[PATH_MAX];
    if (!disk_root()) {
        return ALLOWED;
    }
    if (strlen(path) >= PATH_MAX || !getcwd(here, sizeof here)) {
        return OUTSIDE;
    }
    KilnArena arena = tool_arena();
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    int links = 0;
    const char *folder = follow(&arena, strcmp(here, "/") == 0 ? "" : here,
                                kiln_arena_copy(&arena, path, (size_t)(name - path)), &links);
    const char *place = folder ? follow(&arena, folder, name, &links) : NULL;
    Refusal why = judge_place(&arena, place, access);
    if (why == ALLOWED && access == DISK_WRITE && name[strspn(name, ".")]) {
        why = judge_place(&arena, kiln_arena_print(&arena, "%s/%s", folder, name), access);
    }
    kiln_arena_release(&arena);
    return why;
}

bool disk_allows(const char *path, DiskAccess access) {
    return judge(path, access) == ALLOWED;
}

bool disk_leads_into(const char *path, const char *place) {
    char here[PATH_MAX];
    if (!disk_root() || !getcwd(here, sizeof here)) {
        return false;
    }
    KilnArena arena = tool_arena();
    const char *end = follow(&arena, here, path, &(int){0});
    const char *start = follow(&arena, disk_root(), place, &(int){0});
    size_t length = start ? strlen(start) : 0;
    bool inside = start && end && strncasecmp(end, start, length) == 0 &&
                  (end[length] == '/' || !end[length]);
    kiln_arena_release(&arena);
    return inside;
}

static Diagnostic describe(Refusal why, const char *path, KilnArena *arena) {
    return (Diagnostic){.code = refusals[why].code,
                        .file = kiln_arena_print(arena, "%s", path),
                        .message = kiln_arena_print(arena, "%s %s", path, refusals[why].reason),
                        .hint = refusals[why].hint};
}

static bool admit(const char *path, DiskAccess access) {
    Refusal why = judge(path, access);
    if (why == ALLOWED) {
        return true;
    }
    if (first_refusal.why == ALLOWED) {
        first_refusal.why = why;
        snprintf(first_refusal.path, sizeof first_refusal.path, "%s", path);
    }
    errno = EACCES;
    return false;
}

bool disk_check(const char *path, DiskAccess access, Diagnostics *diagnostics) {
    return admit(path, access) ||
           diagnostics_add(diagnostics, describe(judge(path, access), path, diagnostics->arena));
}

void disk_report_refusal(Diagnostics *diagnostics) {
    if (first_refusal.why == ALLOWED) {
        return;
    }
    Diagnostic refusal = describe(first_refusal.why, first_refusal.path, diagnostics->arena);
    refusal.severity = diagnostics->errors > 0 ? SEVERITY_ERROR : SEVERITY_WARNING;
    for (size_t i = 0; i < diagnostics->count; i++) {
        if (strcmp(diagnostics->items[i].code, refusal.code) == 0) {
            return;
        }
    }
    diagnostics_add(diagnostics, refusal);
}

bool disk_confine(const char *folder) {
    char here[PATH_MAX];
    return admit(folder, DISK_READ) && chdir(folder) == 0 && getcwd(here, sizeof here) &&
           setenv(ROOT_VARIABLE, here, true) == 0;
}

int disk_open(const char *path, int flags, mode_t mode) {
    bool writes = (flags & O_ACCMODE) != O_RDONLY || (flags & (O_CREAT | O_TRUNC));
    return admit(path, writes ? DISK_WRITE : DISK_READ) ? open(path, flags, mode) : -1;
}

FILE *disk_fopen(const char *path, const char *mode) {
    return admit(path, strpbrk(mode, "wa+") ? DISK_WRITE : DISK_READ) ? fopen(path, mode) : NULL;
}

int disk_stat(const char *path, struct stat *status) {
    return admit(path, DISK_READ) ? stat(path, status) : -1;
}

int disk_lstat(const char *path, struct stat *status) {
    return admit(path, DISK_READ) ? lstat(path, status) : -1;
}

int disk_scandir(const char *folder, struct dirent ***entries) {
    return admit(folder, DISK_READ) ? scandir(folder, entries, NULL, alphasort) : -1;
}

// Making the folders of an absolute path starts with those above the root. That is no trespass.
int disk_mkdir(const char *path, mode_t mode) {
    if (!disk_allows(path, DISK_WRITE)) {
        errno = EACCES;
        return -1;
    }
    return mkdir(path, mode);
}

int disk_rename(const char *from, const char *to) {
    return admit(from, DISK_WRITE) && admit(to, DISK_WRITE) ? rename(from, to) : -1;
}

int disk_remove(const char *path) {
    return admit(path, DISK_WRITE) ? remove(path) : -1;
}

bool disk_exists(const char *path) {
    return disk_stat(path, &(struct stat){0}) == 0;
}

bool disk_is_taken(const char *path) {
    return disk_lstat(path, &(struct stat){0}) == 0;
}

const char *disk_real_path(KilnArena *arena, const char *path) {
    char real[PATH_MAX];
    return admit(path, DISK_READ) && realpath(path, real) ? kiln_arena_print(arena, "%s", real)
                                                          : NULL;
}
