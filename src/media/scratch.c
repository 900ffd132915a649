// Grows working memory.
#include "media/scratch.h"

#include <stdlib.h>

enum { SMALLEST_CAPACITY = 1024 };

void *scratch_reserve(Scratch *scratch, size_t count, size_t size) {
    size_t needed;
    if (__builtin_mul_overflow(count, size, &needed) || needed > SIZE_MAX / 2) {
        return NULL;
    }
    if (scratch->data && needed <= scratch->capacity) {
        return scratch->data;
    }
    size_t capacity = SMALLEST_CAPACITY + needed + needed / 2;
    void *data = realloc(scratch->data, capacity);
    if (data) {
        *scratch = (Scratch){data, capacity};
    }
    return data;
}

void scratch_release(Scratch *scratch) {
    free(scratch->data);
    *scratch = (Scratch){0};
}
