// Versions, errors and memory: what every other header stands on.
#ifndef KILN_CORE_H
#define KILN_CORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// These stand around each header's declarations, which are then all that a shared library exports.
#if defined(__GNUC__) && defined(__ELF__)
#define KILN_SHOW _Pragma("GCC visibility push(default)")
#define KILN_HIDE _Pragma("GCC visibility pop")
#else
#define KILN_SHOW
#define KILN_HIDE
#endif

// KILN_MAKE(Type){...} is a value in either language.
#ifdef __cplusplus
#define KILN_API_BEGIN KILN_SHOW extern "C" {
#define KILN_API_END \
    } \
    KILN_HIDE
#define KILN_MAKE(Type) Type
#else
#define KILN_API_BEGIN KILN_SHOW
#define KILN_API_END KILN_HIDE
#define KILN_MAKE(Type) (Type)
#endif

KILN_API_BEGIN

#define KILN_VERSION "0.1.0"

enum {
    KILN_ENGINE_API = 1, // Rises when a block, parameter or enum value is added.
    KILN_ENGINE_SIM = 1, // Rises when anything simulates differently, bug fixes included.
    KILN_TICK_RATE = 60, // Ticks a second.
};

#define KILN_COUNT(array) (sizeof(array) / sizeof((array)[0]))

#if defined(__MINGW32__) && !defined(__clang__)
#define KILN_PRINTF(format_index) \
    __attribute__((format(gnu_printf, format_index, format_index + 1)))
#elif defined(__GNUC__)
#define KILN_PRINTF(format_index) __attribute__((format(printf, format_index, format_index + 1)))
#else
#define KILN_PRINTF(format_index)
#endif

typedef enum KilnStatus {
    KILN_OK,
    KILN_OUT_OF_MEMORY,
    KILN_CORRUPT,   // The bytes are not a whole, unaltered pack.
    KILN_TOO_NEW,   // The content needs a later engine or kit. Keep it, and say nothing.
    KILN_TOO_LARGE, // Past a stated limit.
    KILN_INVALID,   // A document breaks a rule.
    KILN_NOT_FOUND,
    KILN_MISUSE,      // The caller's own arguments are wrong.
    KILN_DISK_FAILED, // A file could not be read or written.
    KILN_UNREACHABLE, // A server did not answer, or not to the end.
    KILN_UNTRUSTED,   // It is not what a trusted key has signed, or is out of date.
    KILN_CANCELLED,
} KilnStatus;

// Functions that can fail take one of these, or NULL, and fill it in when they do.
typedef struct KilnError {
    KilnStatus status;
    char message[320]; // Ends in "..." when it had to be cut.
} KilnError;

// Fills in `error`, which may be NULL, and returns `status`.
KilnStatus kiln_fail(KilnError *error, KilnStatus status, const char *format, ...) KILN_PRINTF(3);

typedef struct KilnBytes {
    const uint8_t *data;
    size_t size;
} KilnBytes;

// All zero means malloc and free. `allocate` returns memory aligned for any type, or NULL.
typedef struct KilnAllocator {
    void *(*allocate)(void *context, size_t size);
    void (*release)(void *context, void *memory);
    void *context;
} KilnAllocator;

// For checks: malloc, with all that it gives filled with one byte. Zero leaves it as it comes.
KilnAllocator kiln_littering_allocator(uint8_t litter);

// Memory that shares one lifetime. All zero is an empty arena on the default allocator.
typedef struct KilnArena {
    KilnAllocator allocator;
    struct KilnChunk *chunks;
    bool exhausted; // Set by the first failed allocation, so that a caller may test once.
} KilnArena;

// Zeroed memory for `count` items, or NULL when the allocator has none.
void *kiln_arena_alloc(KilnArena *arena, size_t count, size_t size);
#define KILN_NEW(arena, Type, count) ((Type *)kiln_arena_alloc(arena, count, sizeof(Type)))

// A copy of `size` bytes followed by a zero byte, so that copied text is a C string.
void *kiln_arena_copy(KilnArena *arena, const void *data, size_t size);

// Makes room for one more item after the first `count` of an array that only this function has
// allocated, starting from NULL. Returns the array, which may have moved, or NULL.
void *kiln_arena_grow(KilnArena *arena, void *items, size_t count, size_t size);

// Formatted text. Gives "" when the allocator has no memory.
const char *kiln_arena_print(KilnArena *arena, const char *format, ...) KILN_PRINTF(2);

// Frees everything. The arena may itself lie in memory that it allocated.
void kiln_arena_release(KilnArena *arena);

KILN_API_END

#endif
