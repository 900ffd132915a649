// Working memory that only grows, so that work done again allocates nothing.
#ifndef KILN_MEDIA_SCRATCH_H
#define KILN_MEDIA_SCRATCH_H

#include "kiln/core.h"

// All zero is empty.
typedef struct Scratch {
    void *data;
    size_t capacity; // In bytes.
} Scratch;

// Room for `count` items, with the contents kept though they may move. NULL when there is no
// memory.
void *scratch_reserve(Scratch *scratch, size_t count, size_t size);
#define SCRATCH_RESERVE(scratch, Type, count) \
    ((Type *)scratch_reserve(scratch, count, sizeof(Type)))

void scratch_release(Scratch *scratch);

#endif
