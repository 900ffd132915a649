// The job queue, which every server and worker shares. All of this is for within a transaction.
#ifndef KILN_REGISTRY_JOBS_QUEUE_H
#define KILN_REGISTRY_JOBS_QUEUE_H

#include "registry/clerk.h"

#define JOB_GATE "gate" // Its subject is a pack's hash.

enum { JOB_TRIES = 3 };

// One try at a job. Whoever holds it may write the job's results, until it runs out.
typedef struct Lease {
    int64_t job, try;
    Seconds length;
    Digest subject;
} Lease;

// Unless the same job is waiting or running already.
void queue_add(Clerk *clerk, const char *kind, const char *subject);

// Whether there may be something to claim. It needs no transaction.
bool queue_has_work(Clerk *clerk, const char *kind);

// Takes the oldest job that is waiting, or whose lease has run out. False if there is none.
bool queue_claim(Clerk *clerk, const char *kind, Seconds length, Lease *lease);

// Extends the lease. False if it has been lost, and then nothing may be written.
bool queue_renew(Clerk *clerk, const Lease *lease);

void queue_finish(Clerk *clerk, const Lease *lease);

// The job waits for another try, if it has one left.
void queue_fail(Clerk *clerk, const Lease *lease, const char *problem);

// Gives the job back untried, as a worker does that has been asked to stop.
void queue_return(Clerk *clerk, const Lease *lease);

#endif
