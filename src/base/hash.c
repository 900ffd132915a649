// Hashes, and the random streams that they seed.
#include "kiln/math.h"

#include <string.h>

#define FNV_PRIME UINT64_C(0x100000001b3)
#define GOLDEN_RATIO UINT64_C(0x9e3779b97f4a7c15)
#define GOLDEN_RATIO_INVERSE UINT64_C(0xf1de83e19937733d) // Their product is 1, in 64 bits.

// The SplitMix64 finaliser: one to one, and every input bit reaches every output bit.
static uint64_t scramble(uint64_t value) {
    value = (value ^ value >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    value = (value ^ value >> 27) * UINT64_C(0x94d049bb133111eb);
    return value ^ value >> 31;
}

uint64_t kiln_hash_bytes(uint64_t hash, const void *data, size_t size) {
    const uint8_t *bytes = data;
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ bytes[i]) * FNV_PRIME;
    }
    return hash;
}

uint64_t kiln_hash_text(uint64_t hash, const char *text) {
    return kiln_hash_bytes(hash, text, strlen(text));
}

uint64_t kiln_hash_number(uint64_t hash, uint64_t number) {
    return scramble((hash ^ number * FNV_PRIME) + GOLDEN_RATIO);
}

uint32_t kiln_random_next(KilnRandom *stream) {
    *stream += GOLDEN_RATIO;
    return (uint32_t)(scramble(*stream) >> 32);
}

int32_t kiln_random_between(KilnRandom *stream, int32_t low, int32_t high) {
    uint64_t choices = high > low ? (uint64_t)((int64_t)high - low) + 1 : 1;
    return (int32_t)(low + (int64_t)(kiln_random_next(stream) * choices >> 32));
}

int32_t kiln_random_draws(KilnRandom before, KilnRandom after) {
    uint64_t draws = (after - before) * GOLDEN_RATIO_INVERSE;
    return draws <= INT32_MAX ? (int32_t)draws : -1;
}
