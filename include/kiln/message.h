// Bytes for another machine: the writer and the reader behind packs, replays and rooms.
//
// There is no method for a float, so nothing that two machines could round differently can be sent
// by mistake. Numbers are varints, which docs/formats.md lays out.
#ifndef KILN_MESSAGE_H
#define KILN_MESSAGE_H

#include "kiln/type.h"

KILN_API_BEGIN

// What does not fit is only counted. So all zero is a writer that finds the size to allocate.
typedef struct KilnWriter {
    uint8_t *data;
    size_t capacity, size;
} KilnWriter;

static inline bool kiln_writer_fits(const KilnWriter *writer) {
    return writer->size <= writer->capacity;
}

// After a failure every read gives zero, so a caller may test once.
typedef struct KilnReader {
    KilnBytes rest;
    bool failed;
} KilnReader;

// Whether all of it was read, with no failure.
static inline bool kiln_reader_done(const KilnReader *reader) {
    return !reader->failed && reader->rest.size == 0;
}

// Names a document in three bytes, among packs that both sides hold in the same order.
typedef struct KilnContentRef {
    uint8_t pack;
    uint16_t document; // As for kiln_pack_document.
} KilnContentRef;

void kiln_write_bytes(KilnWriter *writer, const void *bytes, size_t size);
void kiln_write_unsigned(KilnWriter *writer, uint64_t value);
void kiln_write_signed(KilnWriter *writer, int64_t value);
void kiln_write_wide(KilnWriter *writer, uint64_t value);
void kiln_write_text(KilnWriter *writer, const char *text);
void kiln_write_block(KilnWriter *writer, KilnBytes block); // With its size.
void kiln_write_content(KilnWriter *writer, KilnContentRef ref);

// A game's own state, through its declared fields. A run of zeros takes two bytes.
void kiln_write_state(KilnWriter *writer, const KilnType *type, const void *state);

// NULL when there are not that many left.
const uint8_t *kiln_read_bytes(KilnReader *reader, size_t size);

// Fails on a value over `most`, and on one that is not written in its shortest form.
uint32_t kiln_read_unsigned(KilnReader *reader, uint32_t most);
int32_t kiln_read_signed(KilnReader *reader); // Never INT32_MIN.
uint64_t kiln_read_wide(KilnReader *reader);

// Fails on text that holds a zero byte, and when the arena has no memory. Gives "" on failure.
const char *kiln_read_text(KilnReader *reader, KilnArena *arena);

KilnBytes kiln_read_block(KilnReader *reader); // Within the reader's own bytes.
KilnContentRef kiln_read_content(KilnReader *reader);

// Fails on a flag or an enum that is out of range. Whether the numbers make sense is the caller's
// to check, so read into a copy.
void kiln_read_state(KilnReader *reader, const KilnType *type, void *state);

KILN_API_END

#endif
