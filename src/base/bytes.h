// Reads and writes varints and text.
#ifndef KILN_BASE_BYTES_H
#define KILN_BASE_BYTES_H

#include "kiln/core.h"

// With no `data` it only counts, which gives the size to allocate.
typedef struct KilnWriter {
    uint8_t *data;
    size_t size;
} KilnWriter;

void kiln_write_bytes(KilnWriter *writer, const void *bytes, size_t size);
void kiln_write_unsigned(KilnWriter *writer, uint64_t value);
void kiln_write_signed(KilnWriter *writer, int64_t value);
void kiln_write_text(KilnWriter *writer, const char *text);

// After a failure every read gives zero.
typedef struct KilnReader {
    KilnBytes rest;
    bool failed;
} KilnReader;

// NULL when there are not that many left.
const uint8_t *kiln_read_bytes(KilnReader *reader, size_t size);

// Fails on a value over `most`, and on one that is not written in its shortest form.
uint32_t kiln_read_unsigned(KilnReader *reader, uint32_t most);
int32_t kiln_read_signed(KilnReader *reader);

// Fails on text that holds a zero byte, and when the arena has no memory. Gives "" on failure.
const char *kiln_read_text(KilnReader *reader, KilnArena *arena);

#endif
