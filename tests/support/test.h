// What every C test includes. Tests run in the root of the repository.
#ifndef KILN_TESTS_TEST_H
#define KILN_TESTS_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

enum { EXIT_SKIPPED = 77 };

#define TEST(name) static void name(__attribute__((unused)) void **state)

#define assert_near(actual, expected, tolerance) \
    assert_float_equal((float)(actual), (float)(expected), (float)(tolerance))

#define assert_mentions(text, part) assert_string_equal(strstr(text, part) ? part : text, part)

// How often to repeat a random check: `make soak` sets KILN_SOAK and gets the full count.
static inline int test_repeats(int brief, int full) {
    return getenv("KILN_SOAK") ? full : brief;
}

#endif
