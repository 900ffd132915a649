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

KilnRange kiln_node_smalls(const KilnNode *node) {
    return node->block->smalls ? node->block->smalls(node->params)
                               : (KilnRange){-KILN_SIGNAL_MAX, KILN_SIGNAL_MAX};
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
