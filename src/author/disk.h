// The one way to the file system for a path that a user or a document gave. A process may be
// confined to a folder, and these then refuse whatever leads out of it. A test keeps it the only
// way.
#ifndef KILN_AUTHOR_DISK_H
#define KILN_AUTHOR_DISK_H

#include "author/diagnostics.h"

#include <dirent.h>
#include <stdio.h>
#include <sys/stat.h>

typedef enum DiskAccess { DISK_READ, DISK_WRITE } DiskAccess;

// Goes into a folder, and confines this process and every Kiln that it starts to it. There is no
// way back out. False, with errno set, if it cannot be entered.
bool disk_confine(const char *folder);

// The folder that this process is confined to, or NULL.
const char *disk_root(void);

// Whether a path, which need not exist, may be used. The first only asks. The second reports a
// refusal, and is for a path that goes to another program or to a library.
bool disk_allows(const char *path, DiskAccess access);
bool disk_check(const char *path, DiskAccess access, Diagnostics *diagnostics);

// Whether this process is confined, and a path leads to or into a place, which is from the root.
bool disk_leads_into(const char *path, const char *place);

// While this is on, the settings of editors and agents may be written. It is for text that is all
// Kiln's own.
void disk_allow_settings(bool allowed);

// Reports the first refusal so far, unless that has been done. Code that took it for a missing file
// has said something else, or nothing, and in the second case this is only a warning.
void disk_report_refusal(Diagnostics *diagnostics);

// As the C library's functions of like names. What is refused fails with EACCES.
int disk_open(const char *path, int flags, mode_t mode);
FILE *disk_fopen(const char *path, const char *mode);
int disk_stat(const char *path, struct stat *status);
int disk_lstat(const char *path, struct stat *status);
int disk_scandir(const char *folder, struct dirent ***entries); // In order of name.
int disk_mkdir(const char *path, mode_t mode);
int disk_rename(const char *from, const char *to);
int disk_remove(const char *path); // A file, or an empty folder.

bool disk_exists(const char *path);
bool disk_is_taken(const char *path); // A link that leads nowhere counts too.

// The absolute path with links followed, or NULL if there is nothing there.
const char *disk_real_path(KilnArena *arena, const char *path);

#endif
