// The gate's job: what a worker finds out about a pack, and what it then writes.
#ifndef KILN_REGISTRY_JOBS_GATING_H
#define KILN_REGISTRY_JOBS_GATING_H

#include "registry/jobs/bench.h"

typedef enum Product { PRODUCT_REPORT, PRODUCT_SHEET, PRODUCT_PICTURE, PRODUCT_COUNT } Product;

typedef struct Gating {
    FileRef pack;
    json_t *contents; // What `kiln compile` says. Only a pack that loads has documents.
    json_t *report;
    bool passed, playable;

    KilnBytes
        products[PRODUCT_COUNT]; // In the bench's arena. A pack may have none of the last two.
    FileRef envelope;
    PublicKey signer;
} Gating;

// Runs the gate. It is the bench's problem if no verdict could be reached.
void gating_run(Gating *gating, Bench *bench, Clerk *clerk, const Digest *hash);

// Stores its files, with a signed envelope if it passed. Nothing refers to them yet.
void gating_store(Gating *gating, Bench *bench, Clerk *clerk, const KeyPair *key);

// Within a transaction, under the lease.
void gating_record(const Gating *gating, Clerk *clerk);

void gating_release(Gating *gating);

#endif
