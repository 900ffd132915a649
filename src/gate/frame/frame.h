// What the parts of the gate's frame share.
#ifndef KILN_GATE_FRAME_FRAME_H
#define KILN_GATE_FRAME_FRAME_H

#include "gate/verdict.h"
#include "trust/digest.h"

#include <pthread.h>

// The pack, as loaded for each variant that has been asked for.
typedef struct Shelf {
    pthread_mutex_t lock;
    KilnArena arena;
    struct Edition *editions;
} Shelf;

// One document, and what its stages share.
typedef struct Subject {
    const KilnDocument *document;
    Digest digest; // Of all that a verdict on it depends on. Only with a cache.
    Shelf *shelf;
    pthread_mutex_t lock;
    KilnArena arena;
    struct Opening *openings;
    const Arena *home; // A film's or a cosmetic's, once it is known.
    size_t jobs_left;
} Subject;

// One stage on one document.
typedef struct GateJob {
    const GateStage *stage;
    Subject *subject;
    GateItem *items;
    KilnArena arena;   // For planning and concluding.
    KilnArena *arenas; // For each item.
    json_t **parts;    // The notes of each item.
    size_t count, begun, ended;
    bool planned, reused;
    json_t *notes; // All of them, once it is done.
} GateJob;

const Arena *subject_home(GateWork *work);

void shelf_release(Shelf *shelf);
void subject_close(Subject *subject, const KilnGame *game); // It opens again when it is used.

// Runs each job to its notes. Progress goes from `from` to `to`.
void pool_run(const Gate *gate, const GateDesc *desc, GateJob *jobs, size_t count, double from,
              double to);

// Notes are {findings, metrics, frames}, with `failed` after gate_fail.
json_t *notes_create(void);
bool notes_failed(const json_t *notes);
void notes_merge(json_t *notes, json_t *later); // Takes `later`.

// The `kiln` command for a finding or a frame that has a run.
const char *run_command(KilnArena *arena, const Gate *gate, const char *operands, const char *id,
                        const json_t *note);

// Gives each subject its digest. Returns false when this build cannot be told from another.
bool cache_name_subjects(const Gate *gate, Subject *subjects, size_t count);
json_t *cache_read(const char *folder, const GateJob *job); // NULL when absent or damaged.
void cache_write(const char *folder, const GateJob *job);   // A failure only costs time.
void cache_prune(const char *folder); // Removes the entries that were written a month ago.

#endif
