// A repository's change sets, and where each of them stands.
#ifndef KILN_STUDIO_CHANGES_LEDGER_H
#define KILN_STUDIO_CHANGES_LEDGER_H

#include "studio/changes/edits.h"
#include "studio/changes/filing.h"

// All but the last are events in a history too. A change is stale only as long as its cause lasts.
typedef enum Status {
    STATUS_PROPOSED,
    STATUS_APPLIED,
    STATUS_REJECTED,
    STATUS_SUPERSEDED,
    STATUS_UNDONE,
    STATUS_STALE,
    STATUS_COUNT
} Status;

extern const char *const status_names[STATUS_COUNT];

typedef struct Change {
    const char *id;
    json_t *record; // All that is stored. The text below lies in it.
    const char *title, *rationale, *author, *created;
    const char *group, *undoes; // Or NULL.
    json_t *after;              // The ids of those that it is stacked on, in the order they apply.
    Edits edits;

    Status recorded; // Its last event.
    bool touched;    // It has events that are not stored yet.
    bool judged;
    const char *staleness; // Once judged, why it is stale, or NULL.
} Change;

typedef struct Ledger {
    Call *call;
    const char *root;
    Change **changes; // The oldest first.
    size_t count;
    const char *const *names; // Of all the files, even those that cannot be read.
    json_t *kept;
} Ledger;

typedef struct Event {
    Status status;
    const char *by;
    const char *reason;  // Or NULL.
    const Change *cause; // The change that brought it about, or NULL.
} Event;

// The record. See change.c.

// Takes the record. Reports that it is not sound, and gives NULL.
Change *change_read(Ledger *ledger, const char *id, json_t *record);

// Starts a change that has these members, which it takes, and has just been proposed.
Change *change_create(Ledger *ledger, json_t *members, Edits edits, Event proposal);
void change_note(Ledger *ledger, Change *change, Event event);

// The applied change of a group, other than `apart`, or NULL. Either may be NULL.
const Change *change_winner(const Ledger *ledger, const char *group, const Change *apart);

// Whether another is a pending alternative to a change.
bool change_rivals(const Change *change, const Change *other);

const char *change_file(KilnArena *arena, const char *id); // From the root.

// The ledger.

// Takes the lock to write in the current folder's repository, and reads its changes. Reports a
// failure. Close it either way.
bool ledger_open(Ledger *ledger, Call *call);
void ledger_close(Ledger *ledger);

// Warns of each file that could not be read.
void ledger_warn_of_damage(Ledger *ledger);

Change *ledger_get(const Ledger *ledger, const char *id); // Or NULL.

// The change that a user means by its id, or by a part of that. Reports that there is not just one.
Change *ledger_find(Ledger *ledger, const char *word);

Status ledger_status(Ledger *ledger, Change *change);

// The edits of those that it is stacked on and that are not applied yet.
Edits ledger_beneath(const Ledger *ledger, const Change *change);

// The first of those, or NULL.
const Change *ledger_awaited(const Ledger *ledger, const Change *change);

// Reports that a change's status does not allow something, such as "approved". Returns false.
bool ledger_refuse(Ledger *ledger, Change *change, const char *done);

// Looks at a change's files afresh, whatever has been noted of it, and reports one that is stale.
bool ledger_check_bases(Ledger *ledger, const Change *change);

// Stores what has been noted, together with these edits of content. Gives all that was written, or
// reports a failure and gives none.
Edits ledger_save(Ledger *ledger, Edits content);

#endif
