// Counts calls to malloc. Include it in one file of a test that is linked with --wrap=malloc.
#ifndef KILN_TESTS_ALLOCATIONS_H
#define KILN_TESTS_ALLOCATIONS_H

#include <stddef.h>

// NOLINTBEGIN(bugprone-reserved-identifier)
static size_t allocations;
void *__real_malloc(size_t size);
void *__wrap_malloc(size_t size);

void *__wrap_malloc(size_t size) {
    allocations++;
    return __real_malloc(size);
}
// NOLINTEND(bugprone-reserved-identifier)

#endif
