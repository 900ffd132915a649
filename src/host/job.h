// A piece of work inside a long-running command, with memory and diagnostics of its own.
#ifndef KILN_HOST_JOB_H
#define KILN_HOST_JOB_H

#include "studio/command.h"

typedef struct Job {
    KilnArena arena;
    Diagnostics diagnostics;
    Call call; // The command's own, but for what it writes to.
} Job;

Job *job_begin(const Call *call);
void job_end(Job *job); // Accepts NULL.

// Copies the job's diagnostics to a call. With `as_warnings`, the call is no worse for its errors.
void job_hand_up(const Job *job, Call *call, bool as_warnings);

#endif
