// Hashes state through its declared fields.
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
