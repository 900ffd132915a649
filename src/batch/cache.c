// Remembers which pictures and lines of text are in a store, and at which scales.
#include "batch/batcher.h"

#include <string.h>

enum { FEWEST_ENTRIES = 256 };

// A line that was cut for a much fatter outline would have needlessly long lists of edges.
#define MOST_SPARE_GROW 0.05F

// The entry with this key, or else the free one where it belongs. The hash covers its kind.
static Entry *find(const Cache *cache, uint64_t hash, KilnBytes key) {
    Entry *entries = cache->entries.items;
    const uint8_t *keys = cache->keys.items;
    for (uint64_t probe = hash;; probe++) {
        Entry *entry = &entries[probe & (cache->entries.count - 1)];
        if (entry->key_size == 0 || (entry->hash == hash && entry->key_size == key.size &&
                                     memcmp(keys + entry->key, key.data, key.size) == 0)) {
            return entry;
        }
    }
}

// The old table waits behind the new one while its entries are put back.
static bool grow_table(KilnBatch *batch, Cache *cache) {
    uint32_t old_count = cache->entries.count;
    uint32_t count = old_count > 0 ? 2 * old_count : FEWEST_ENTRIES;
    if (!kiln_pile_reserve(batch, &cache->entries, count + old_count, sizeof(Entry))) {
        return false;
    }
    Entry *entries = cache->entries.items;
    const Entry *old = memcpy(entries + count, entries, old_count * sizeof *entries);
    memset(entries, 0, count * sizeof *entries);
    cache->entries.count = count;

    const uint8_t *keys = cache->keys.items;
    for (uint32_t i = 0; i < old_count; i++) {
        if (old[i].key_size > 0) {
            *find(cache, old[i].hash, (KilnBytes){keys + old[i].key, old[i].key_size}) = old[i];
        }
    }
    return true;
}

// Gives the index of the first, or 0 when there is no memory. That index itself is never used.
static uint32_t add_versions(KilnBatch *batch, Cache *cache, uint32_t count) {
    cache->versions.count += cache->versions.count == 0;
    Version *versions = PILE_ADD(batch, &cache->versions, Version, count);
    if (!versions) {
        return 0;
    }
    memset(versions, 0, count * sizeof *versions);
    return cache->versions.count - count;
}

Entry *kiln_cache_enter(KilnBatch *batch, Cache *cache, KilnBytes key, uint32_t kind,
                        uint32_t version_count, bool *added) {
    if (2 * cache->entry_count >= cache->entries.count && !grow_table(batch, cache)) {
        return NULL;
    }
    uint64_t hash = kiln_hash_number(kiln_hash_bytes(0, key.data, key.size), kind);
    Entry *entry = find(cache, hash, key);
    *added = entry->key_size == 0;
    if (!*added) {
        return entry;
    }
    uint32_t key_start = cache->keys.count;
    uint8_t *copy = PILE_ADD(batch, &cache->keys, uint8_t, key.size);
    uint32_t first_version = add_versions(batch, cache, version_count);
    if (!copy || first_version == 0) {
        return NULL;
    }
    memcpy(copy, key.data, key.size);
    *entry = (Entry){hash, key_start, (uint32_t)key.size, first_version};
    cache->entry_count++;
    return entry;
}

static bool suits(const Version *version, float scale, float grow) {
    return scale >= version->least_scale && scale <= version->most_scale && grow <= version->grow &&
           grow >= version->grow - MOST_SPARE_GROW;
}

Version *kiln_cache_version(KilnBatch *batch, Cache *cache, uint32_t first, float scale,
                            float grow) {
    Version *versions = cache->versions.items;
    for (uint32_t i = first; i != 0; i = versions[i].next) {
        if (suits(&versions[i], scale, grow) || versions[i].most_scale == 0) {
            return &versions[i];
        }
    }
    // The newest goes first, as it is the likeliest to be wanted again.
    uint32_t older = add_versions(batch, cache, 1);
    if (older == 0) {
        return NULL;
    }
    versions = cache->versions.items;
    versions[older] = versions[first];
    versions[first] = (Version){.next = older};
    return &versions[first];
}

void kiln_cache_empty(Cache *cache) {
    cache->entries.count = 0;
    cache->keys.count = 0;
    cache->versions.count = 0;
    cache->entry_count = 0;
    cache->texels_given = 0;
}
