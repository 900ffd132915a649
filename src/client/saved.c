#include "client/saved.h"

#include <sodium.h>
#include <string.h>

enum { STORE_FORMAT = 1, CHECKSUM_BYTES = crypto_generichash_BYTES_MIN };

static const uint8_t magic[] = {0x89, 'S', 'B', 'C'};

static void checksum(KilnBytes body, uint8_t sum[CHECKSUM_BYTES]) {
    crypto_generichash(sum, CHECKSUM_BYTES, body.data, body.size, NULL, 0);
}

// Nothing is remembered of an asset.
static void write_stock(KilnWriter *writer, const Saved *saved) {
    uint32_t packs = 0;
    for (uint32_t i = 0; i < saved->stock_count; i++) {
        packs += saved->stock[i].used != 0;
    }
    kiln_write_unsigned(writer, packs);
    for (uint32_t i = 0; i < saved->stock_count; i++) {
        const Stock *stock = &saved->stock[i];
        if (stock->used != 0) {
            kiln_write_digest(writer, &stock->hash);
            kiln_write_time(writer, stock->used);
            kiln_write_unsigned(writer, stock->strikes);
            kiln_write_unsigned(writer, stock->vouched);
            kiln_write_key(writer, &stock->voucher);
        }
    }
}

static void write_saved(KilnWriter *writer, const void *value) {
    const Saved *saved = value;
    const Papers *papers = &saved->papers;
    kiln_write_bytes(writer, magic, sizeof magic);
    kiln_write_unsigned(writer, STORE_FORMAT);
    kiln_write_unsigned(writer, saved->app);
    kiln_write_block(writer, papers->root);
    kiln_write_block(writer, papers->kills);
    kiln_write_block(writer, papers->list);
    kiln_write_unsigned(writer, papers->floor.version);
    kiln_write_key(writer, &papers->floor.signer);
    kiln_write_digest(writer, &papers->floor.hash);
    write_stock(writer, saved);

    uint8_t sum[CHECKSUM_BYTES] = {0};
    if (writer->data) {
        checksum((KilnBytes){writer->data, writer->size}, sum);
    }
    kiln_write_bytes(writer, sum, sizeof sum);
}

KilnBytes kiln_saved_encode(KilnArena *arena, const Saved *saved) {
    return kiln_wire_encode(arena, write_saved, saved);
}

static bool is_whole(KilnBytes bytes) {
    if (bytes.size < sizeof magic + CHECKSUM_BYTES ||
        memcmp(bytes.data, magic, sizeof magic) != 0) {
        return false;
    }
    uint8_t sum[CHECKSUM_BYTES];
    checksum((KilnBytes){bytes.data, bytes.size - sizeof sum}, sum);
    return memcmp(sum, bytes.data + bytes.size - sizeof sum, sizeof sum) == 0;
}

KilnStatus kiln_saved_decode(KilnBytes bytes, KilnArena *arena, Saved *saved, KilnError *error) {
    if (!is_whole(bytes)) {
        return kiln_fail(error, KILN_CORRUPT, "the store's state is damaged");
    }
    KilnReader reader = {{bytes.data + sizeof magic, bytes.size - sizeof magic - CHECKSUM_BYTES}};
    uint32_t format = kiln_read_unsigned(&reader, UINT32_MAX);
    if (format > STORE_FORMAT) {
        return kiln_fail(error, KILN_TOO_NEW, "the store has format %u, and this app reads %d",
                         (unsigned)format, STORE_FORMAT);
    }
    Papers *papers = &saved->papers;
    saved->app = kiln_read_unsigned(&reader, UINT32_MAX);
    papers->root = kiln_read_block(&reader);
    papers->kills = kiln_read_block(&reader);
    papers->list = kiln_read_block(&reader);
    papers->floor.version = kiln_read_unsigned(&reader, UINT32_MAX);
    papers->floor.signer = kiln_read_key(&reader);
    papers->floor.hash = kiln_read_digest(&reader);

    saved->stock = kiln_read_list(&reader, arena, UINT32_MAX, sizeof(Stock), &saved->stock_count);
    for (uint32_t i = 0; i < saved->stock_count; i++) {
        Stock *stock = &saved->stock[i];
        stock->hash = kiln_read_digest(&reader);
        stock->used = kiln_read_time(&reader);
        stock->strikes = kiln_read_unsigned(&reader, UINT32_MAX);
        stock->vouched = kiln_read_unsigned(&reader, 1);
        stock->voucher = kiln_read_key(&reader);
        reader.failed |= i > 0 && kiln_digest_compare(stock - 1, stock) >= 0;
    }
    return kiln_read_verdict(&reader, arena, "the store's state", error);
}
