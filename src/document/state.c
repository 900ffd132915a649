#include "document/state.h"

#include "document/value.h"

#include <assert.h>
#include <string.h>

uint64_t kiln_hash_state(uint64_t hash, const KilnType *type, const void *state) {
    switch (type->kind) {
    case KILN_TYPE_BOOL:
        return kiln_hash_number(hash, *(const bool *)state);
    case KILN_TYPE_NUMBER:
    case KILN_TYPE_ENUM: {
        uint32_t number;
        memcpy(&number, state, sizeof number);
        return kiln_hash_number(hash, number);
    }
    case KILN_TYPE_VEC2: {
        const KilnVec2 *pair = state;
        return kiln_hash_number(hash, (uint64_t)(uint32_t)pair->x << 32 | (uint32_t)pair->y);
    }
    case KILN_TYPE_RANDOM:
        return kiln_hash_number(hash, *(const KilnRandom *)state);
    case KILN_TYPE_RECORD:
        for (uint32_t i = 0; i < type->count; i++) {
            const KilnField *field = &type->fields[i];
            hash = kiln_hash_state(hash, field->type, KILN_OFFSET(state, field->offset));
        }
        return hash;
    case KILN_TYPE_ARRAY:
        for (uint32_t i = 0; i < type->count; i++) {
            hash = kiln_hash_state(hash, type->item, KILN_OFFSET(state, i * type->item->size));
        }
        return hash;
    default:
        assert(!"state holds no pointers");
        return hash;
    }
}

static const KilnRange usual_smalls = {-KILN_SIGNAL_MAX, KILN_SIGNAL_MAX};

int32_t kiln_cell_get(KilnCell cell) {
    if (cell.flag) {
        return *(const bool *)cell.value;
    }
    int32_t number;
    memcpy(&number, cell.value, sizeof number);
    return number;
}

void kiln_cell_set(KilnCell cell, int32_t number) {
    if (cell.flag) {
        *(bool *)cell.value = number != 0;
    } else {
        memcpy(cell.value, &number, sizeof number);
    }
}

typedef struct Walk {
    KilnRange smalls;
    KilnCellVisit *visit;
    void *context;
} Walk;

static void visit_word(const Walk *walk, void *word) {
    walk->visit(walk->context, (KilnCell){word, false, {INT32_MIN, INT32_MAX}});
}

// A stream goes as two words, the low one first.
void kiln_stream_walk(KilnRandom *stream, KilnCellVisit *visit, void *context) {
    const Walk *walk = &(Walk){.visit = visit, .context = context};
    uint32_t words[] = {(uint32_t)*stream, (uint32_t)(*stream >> 32)};
    visit_word(walk, &words[0]);
    visit_word(walk, &words[1]);
    KilnRandom walked = (uint64_t)words[1] << 32 | words[0];
    if (walked != *stream) {
        *stream = walked;
    }
}

static void walk_state(const Walk *walk, const KilnType *type, void *state) {
    if (type->kind == KILN_TYPE_RECORD) {
        for (uint32_t i = 0; i < type->count; i++) {
            walk_state(walk, type->fields[i].type, KILN_OFFSET(state, type->fields[i].offset));
        }
    } else if (type->kind == KILN_TYPE_ARRAY) {
        for (uint32_t i = 0; i < type->count; i++) {
            walk_state(walk, type->item, KILN_OFFSET(state, i * type->item->size));
        }
    } else if (type->kind == KILN_TYPE_BOOL) {
        walk->visit(walk->context, (KilnCell){state, true, {0, 1}});
    } else if (type->kind == KILN_TYPE_ENUM) {
        walk->visit(walk->context, (KilnCell){state, false, {0, (int32_t)type->count - 1}});
    } else if (type->small) {
        walk->visit(walk->context, (KilnCell){state, false, walk->smalls});
    } else if (type->kind == KILN_TYPE_RANDOM) {
        kiln_stream_walk(state, walk->visit, walk->context);
    } else {
        for (size_t offset = 0; offset < type->size; offset += sizeof(int32_t)) {
            visit_word(walk, KILN_OFFSET(state, offset));
        }
    }
}

// A number goes in zigzag form. A zero is followed by the count of further zeros.
typedef struct StateWriter {
    KilnWriter *writer;
    uint32_t zeros;
} StateWriter;

static void write_zeros(StateWriter *out) {
    if (out->zeros > 0) {
        kiln_write_unsigned(out->writer, 0);
        kiln_write_unsigned(out->writer, out->zeros - 1);
        out->zeros = 0;
    }
}

static void write_cell(void *context, KilnCell cell) {
    StateWriter *out = context;
    int32_t number = kiln_cell_get(cell);
    if (number == 0) {
        out->zeros++;
    } else {
        write_zeros(out);
        kiln_write_signed(out->writer, number);
    }
}

void kiln_write_state(KilnWriter *writer, const KilnType *type, const void *state) {
    StateWriter out = {writer};
    walk_state(&(Walk){usual_smalls, write_cell, &out}, type, (void *)state);
    write_zeros(&out);
}

typedef struct StateReader {
    KilnReader *reader;
    uint32_t zeros;
} StateReader;

static void read_cell(void *context, KilnCell cell) {
    StateReader *in = context;
    uint32_t zigzag = 0;
    if (in->zeros > 0) {
        in->zeros--;
    } else {
        zigzag = kiln_read_unsigned(in->reader, UINT32_MAX);
        in->zeros = zigzag == 0 ? kiln_read_unsigned(in->reader, UINT32_MAX) : 0;
    }
    int32_t half = (int32_t)(zigzag / 2);
    int32_t number = zigzag % 2 ? -half - 1 : half;
    in->reader->failed |= number < cell.range.low || number > cell.range.high;
    kiln_cell_set(cell, in->reader->failed ? 0 : number);
}

void kiln_read_state(KilnReader *reader, const KilnType *type, void *state) {
    StateReader in = {reader};
    walk_state(&(Walk){usual_smalls, read_cell, &in}, type, state);
    reader->failed |= in.zeros > 0;
}

KilnRange kiln_node_smalls(const KilnNode *node) {
    return node->block->smalls ? node->block->smalls(node->params) : usual_smalls;
}

void kiln_node_state_walk(const KilnNode *node, void *state, KilnCellVisit *visit, void *context) {
    walk_state(&(Walk){kiln_node_smalls(node), visit, context}, node->block->state, state);
}

uint32_t kiln_range_bits(KilnRange range) {
    uint32_t bits = 0;
    while ((uint64_t)((int64_t)range.high - range.low) >> bits) {
        bits++;
    }
    return bits;
}

static uint32_t type_bits(const KilnType *type, KilnRange smalls) {
    uint32_t bits = 0;
    switch (type->kind) {
    case KILN_TYPE_RECORD:
        for (uint32_t i = 0; i < type->count; i++) {
            bits += type_bits(type->fields[i].type, smalls);
        }
        return bits;
    case KILN_TYPE_ARRAY:
        return type->count * type_bits(type->item, smalls);
    case KILN_TYPE_BOOL:
        return 1;
    case KILN_TYPE_ENUM:
        return kiln_range_bits((KilnRange){0, (int32_t)type->count - 1});
    default:
        return type->small ? kiln_range_bits(smalls) : 8 * (uint32_t)type->size;
    }
}

uint32_t kiln_node_state_bits(const KilnNode *node) {
    return node->block->state && !node->block->gates
               ? type_bits(node->block->state, kiln_node_smalls(node))
               : 0;
}
