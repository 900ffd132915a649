#include "kiln/message.h"

#include <string.h>

enum { MORE = 0x80, BITS_PER_BYTE = 7, LONGEST_SHIFT = 28 };

void kiln_write_bytes(KilnWriter *writer, const void *bytes, size_t size) {
    if (size > 0 && writer->size + size <= writer->capacity) {
        memcpy(writer->data + writer->size, bytes, size);
    }
    writer->size += size;
}

void kiln_write_unsigned(KilnWriter *writer, uint64_t value) {
    do {
        uint8_t byte = (uint8_t)(value >= MORE ? value | MORE : value);
        kiln_write_bytes(writer, &byte, 1);
        value >>= BITS_PER_BYTE;
    } while (value > 0);
}

// Zigzag: 0, -1, 1, -2 become 0, 1, 2, 3.
void kiln_write_signed(KilnWriter *writer, int64_t value) {
    kiln_write_unsigned(writer, (uint64_t)(value < 0 ? -2 * value - 1 : 2 * value));
}

void kiln_write_wide(KilnWriter *writer, uint64_t value) {
    kiln_write_unsigned(writer, (uint32_t)value);
    kiln_write_unsigned(writer, value >> 32);
}

void kiln_write_block(KilnWriter *writer, KilnBytes block) {
    kiln_write_unsigned(writer, block.size);
    kiln_write_bytes(writer, block.data, block.size);
}

void kiln_write_text(KilnWriter *writer, const char *text) {
    kiln_write_block(writer, (KilnBytes){(const uint8_t *)text, strlen(text)});
}

void kiln_write_content(KilnWriter *writer, KilnContentRef ref) {
    const uint8_t bytes[] = {ref.pack, (uint8_t)ref.document, (uint8_t)(ref.document >> 8)};
    kiln_write_bytes(writer, bytes, sizeof bytes);
}

const uint8_t *kiln_read_bytes(KilnReader *reader, size_t size) {
    reader->failed |= size > reader->rest.size;
    if (reader->failed) {
        return NULL;
    }
    const uint8_t *bytes = reader->rest.data;
    reader->rest = (KilnBytes){bytes + size, reader->rest.size - size};
    return bytes;
}

uint32_t kiln_read_unsigned(KilnReader *reader, uint32_t most) {
    uint64_t value = 0;
    for (int shift = 0; shift <= LONGEST_SHIFT; shift += BITS_PER_BYTE) {
        const uint8_t *byte = kiln_read_bytes(reader, 1);
        if (!byte) {
            break;
        }
        value |= (uint64_t)(*byte & (MORE - 1)) << shift;
        if (value > most || (*byte == 0 && shift > 0)) {
            break;
        }
        if (*byte < MORE) {
            return (uint32_t)value;
        }
    }
    reader->failed = true;
    return 0;
}

int32_t kiln_read_signed(KilnReader *reader) {
    uint32_t zigzag = kiln_read_unsigned(reader, UINT32_MAX - 1);
    int32_t half = (int32_t)(zigzag / 2);
    return zigzag % 2 ? -half - 1 : half;
}

uint64_t kiln_read_wide(KilnReader *reader) {
    uint64_t low = kiln_read_unsigned(reader, UINT32_MAX);
    return low | (uint64_t)kiln_read_unsigned(reader, UINT32_MAX) << 32;
}

KilnBytes kiln_read_block(KilnReader *reader) {
    uint32_t size = kiln_read_unsigned(reader, UINT32_MAX);
    const uint8_t *data = kiln_read_bytes(reader, size);
    return (KilnBytes){data, data ? size : 0};
}

KilnContentRef kiln_read_content(KilnReader *reader) {
    const uint8_t *bytes = kiln_read_bytes(reader, 3);
    return bytes ? (KilnContentRef){bytes[0], (uint16_t)(bytes[1] | bytes[2] << 8)}
                 : (KilnContentRef){0};
}

const char *kiln_read_text(KilnReader *reader, KilnArena *arena) {
    uint32_t size = kiln_read_unsigned(reader, UINT32_MAX);
    const uint8_t *bytes = kiln_read_bytes(reader, size);
    const char *text =
        bytes && !memchr(bytes, 0, size) ? kiln_arena_copy(arena, bytes, size) : NULL;
    reader->failed |= !text;
    return text ? text : "";
}
