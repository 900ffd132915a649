// Arenas: memory taken in chunks and freed all at once.
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = _Alignof(max_align_t), SHARED_CHUNK_SIZE = 32 * 1024, FIRST_CAPACITY = 8 };

// Under AddressSanitizer every allocation is its own chunk, so that overruns are caught.
#if defined(__SANITIZE_ADDRESS__)
enum { LARGEST_SHARED = 0 };
#else
enum { LARGEST_SHARED = SHARED_CHUNK_SIZE / 4 };
#endif

typedef struct KilnChunk {
    struct KilnChunk *next;
    size_t used, capacity;
    _Alignas(max_align_t) uint8_t data[];
} KilnChunk;

// The context is the byte itself, so that there is nothing for a caller to keep alive.
static void *allocate_littered(void *context, size_t size) {
    void *memory = malloc(size);
    return memory ? memset(memory, (int)(uintptr_t)context, size) : NULL;
}

static void release_littered(void *context, void *memory) {
    (void)context;
    free(memory);
}

KilnAllocator kiln_littering_allocator(uint8_t litter) {
    void *context = (void *)(uintptr_t)litter; // NOLINT(performance-no-int-to-ptr)
    return litter ? (KilnAllocator){allocate_littered, release_littered, context}
                  : (KilnAllocator){0};
}

// A chunk that is not shared goes second in the list, as only the first is allocated from.
static KilnChunk *add_chunk(KilnArena *arena, size_t capacity, bool shared) {
    const KilnAllocator *allocator = &arena->allocator;
    size_t size = sizeof(KilnChunk) + capacity;
    KilnChunk *chunk =
        allocator->allocate ? allocator->allocate(allocator->context, size) : malloc(size);
    if (!chunk) {
        return NULL;
    }
    KilnChunk **link = shared || !arena->chunks ? &arena->chunks : &arena->chunks->next;
    *chunk = (KilnChunk){.next = *link, .capacity = capacity};
    *link = chunk;
    return chunk;
}

// Leaves the memory untouched, so that pages nobody writes cost nothing.
static void *reserve(KilnArena *arena, size_t count, size_t size) {
    KilnChunk *chunk = NULL;
    size_t bytes = count * size;
    if (size == 0 || count <= SIZE_MAX / 2 / size) {
        chunk = arena->chunks;
        if (bytes >= LARGEST_SHARED + 1) {
            chunk = add_chunk(arena, bytes, false);
        } else {
            bytes = (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
            if (!chunk || chunk->capacity - chunk->used < bytes) {
                chunk = add_chunk(arena, SHARED_CHUNK_SIZE, true);
            }
        }
    }
    if (!chunk) {
        arena->exhausted = true;
        return NULL;
    }
    chunk->used += bytes;
    return chunk->data + chunk->used - bytes;
}

void *kiln_arena_alloc(KilnArena *arena, size_t count, size_t size) {
    void *memory = reserve(arena, count, size);
    return memory ? memset(memory, 0, count * size) : NULL;
}

void *kiln_arena_copy(KilnArena *arena, const void *data, size_t size) {
    uint8_t *copy = reserve(arena, size + 1, 1);
    if (copy) {
        if (size > 0) {
            memcpy(copy, data, size);
        }
        copy[size] = 0;
    }
    return copy;
}

void *kiln_arena_grow(KilnArena *arena, void *items, size_t count, size_t size) {
    bool full = count == 0 || (count >= FIRST_CAPACITY && (count & (count - 1)) == 0);
    if (!full) {
        return items;
    }
    void *larger = kiln_arena_alloc(arena, count == 0 ? FIRST_CAPACITY : count * 2, size);
    if (larger && count > 0) {
        memcpy(larger, items, count * size);
    }
    return larger;
}

const char *kiln_arena_vprint(KilnArena *arena, const char *format, va_list arguments) {
    va_list measured;
    va_copy(measured, arguments);
    int length = vsnprintf(NULL, 0, format, measured);
    va_end(measured);

    char *text = length < 0 ? NULL : reserve(arena, (size_t)length + 1, 1);
    if (!text) {
        return "";
    }
    vsnprintf(text, (size_t)length + 1, format, arguments);
    return text;
}

const char *kiln_arena_print(KilnArena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = kiln_arena_vprint(arena, format, arguments);
    va_end(arguments);
    return text;
}

void kiln_arena_release(KilnArena *arena) {
    KilnAllocator allocator = arena->allocator;
    KilnChunk *chunk = arena->chunks;
    *arena = (KilnArena){.allocator = allocator};
    while (chunk) {
        KilnChunk *next = chunk->next;
        if (!allocator.allocate) {
            free(chunk);
        } else if (allocator.release) {
            allocator.release(allocator.context, chunk);
        }
        chunk = next;
    }
}
