// Grows a batch's arrays and stores.
#include "batch/batcher.h"

#include <stdlib.h>
#include <string.h>

enum { FEWEST_ITEMS = 256, MOST_PILE_BYTES = 256 << 20 };

bool kiln_pile_reserve(KilnBatch *batch, Pile *pile, size_t count, size_t size) {
    if (pile->items && count <= pile->capacity) {
        return true;
    }
    if (count > MOST_PILE_BYTES / size) {
        kiln_fail(&batch->error, KILN_TOO_LARGE, "the frame needs an array of more than %d MB",
                  MOST_PILE_BYTES >> 20);
        return false;
    }
    size_t capacity = FEWEST_ITEMS;
    while (capacity < count) {
        capacity *= 2;
    }
    const KilnAllocator *allocator = &batch->desc.allocator;
    void *items = allocator->allocate ? allocator->allocate(allocator->context, capacity * size)
                                      : malloc(capacity * size);
    if (!items) {
        kiln_fail(&batch->error, KILN_OUT_OF_MEMORY, "there is no memory to draw the frame");
        return false;
    }
    Pile grown = {items, pile->count, (uint32_t)capacity};
    if (pile->items) {
        memcpy(items, pile->items, pile->count * size);
    }
    kiln_pile_release(batch, pile);
    *pile = grown;
    return true;
}

void *kiln_pile_add(KilnBatch *batch, Pile *pile, size_t count, size_t size) {
    // Where size_t has 32 bits, the sum could wrap.
    size_t total = count < MOST_PILE_BYTES ? pile->count + count : SIZE_MAX;
    if (!kiln_pile_reserve(batch, pile, total, size)) {
        return NULL;
    }
    pile->count = (uint32_t)total;
    return (uint8_t *)pile->items + (total - count) * size;
}

void kiln_pile_release(KilnBatch *batch, Pile *pile) {
    const KilnAllocator *allocator = &batch->desc.allocator;
    if (!allocator->allocate) {
        free(pile->items);
    } else if (pile->items) {
        allocator->release(allocator->context, pile->items);
    }
    *pile = (Pile){0};
}

void *kiln_store_add(KilnBatch *batch, Store store, uint32_t texels) {
    if (texels > STORE_MOST_TEXELS - batch->stores[store].count) {
        kiln_fail(&batch->error, KILN_TOO_LARGE, "the frame has more than %d MB of outlines",
                  (int)(STORE_MOST_TEXELS * sizeof(Texel) >> 20));
        return NULL;
    }
    return PILE_ADD(batch, &batch->stores[store], Texel, texels);
}

Address kiln_store_record(KilnBatch *batch, Store store, const void *record, uint32_t texels) {
    Address address = store_end(batch, store);
    void *room = kiln_store_add(batch, store, texels);
    if (room) {
        memcpy(room, record, texels * sizeof(Texel));
    }
    return address;
}
