// What the server knows of each file of its repository. Paths are from the root.
#ifndef KILN_STUDIO_SERVE_ROSTER_H
#define KILN_STUDIO_SERVE_ROSTER_H

#include "studio/serve/watcher.h"

#include <jansson.h>
#include <stdint.h>

// How far the effects of a change may reach, beyond the file itself.
typedef enum Reach { REACH_NONE, REACH_DEPENDANTS, REACH_PACK } Reach;

typedef struct Entry {
    char *path;
    uint64_t stamp; // Of its identity, size and times.
    uint64_t seen;  // The last look that found it.
    bool gone;      // It is kept a little longer, as some editors save by moving a file away.
    bool changed;   // It must be checked.
    Reach reach;    // What else must be, after it.

    // Its latest check: {ok, handle, problems, reads}, as check.h describes. NULL before the first.
    json_t *verdict;
    json_t *good; // Its last good version, or NULL.

    // The roster's clock when it was last checked, and when it last called for a new still.
    uint64_t checked, pictured;
} Entry;

typedef struct Roster {
    GTree *entries; // By path.
    Watcher watcher;
    uint64_t looks, clock;
    json_t *whole; // The problems that are no one file's, or NULL.
} Roster;

// The watcher's own members are to be filled in first.
void roster_open(Roster *roster);
void roster_close(Roster *roster);

// Brings the entries up to date with the disk, and marks those that have changed, come or gone.
void roster_look(Roster *roster);
void roster_note_written(Roster *roster, const char *path);
void roster_forget_gone(Roster *roster);

Entry *roster_find(const Roster *roster, const char *path); // Or NULL.

// In order of path. Each gives NULL at the end.
Entry *roster_first(const Roster *roster);
Entry *roster_next(const Roster *roster, const Entry *entry);

bool entry_is_broken(const Entry *entry);

// Every problem, once each, by its key. The caller owns it.
json_t *roster_problems(const Roster *roster);

// {file, ok}, and "lastGood" if it has one. The caller owns it.
json_t *entry_describe(const Entry *entry);

#endif
