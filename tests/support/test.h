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

// A failed assertion never returns, but cmocka does not tell the analyser so.
#ifdef __clang_analyzer__
#undef assert_true
#undef assert_non_null
#undef assert_int_equal
#define assert_true(condition) ((condition) ? (void)0 : __builtin_trap())
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#define assert_int_equal(a, b) assert_true((uintmax_t)(a) == (uintmax_t)(b))
#endif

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
