#include "trust/list.h"

#include "kiln/pack.h"
#include "trust/envelope.h"
#include "trust/kills.h"
#include "trust/seal.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

// Writing.

static void write_pack(KilnWriter *writer, const ListedPack *pack) {
    kiln_write_ref(writer, &pack->content);
    kiln_write_ref(writer, &pack->envelope);
    kiln_write_unsigned(writer, pack->engine);
    kiln_write_unsigned(writer, pack->simulation);
    kiln_write_unsigned(writer, pack->app);
    kiln_write_unsigned(writer, pack->platforms);
    kiln_write_unsigned(writer, pack->rollout);
    kiln_write_unsigned(writer, pack->library_count);
    for (uint32_t i = 0; i < pack->library_count; i++) {
        kiln_write_unsigned(writer, pack->libraries[i]);
    }
    kiln_write_unsigned(writer, pack->asset_count);
    for (uint32_t i = 0; i < pack->asset_count; i++) {
        kiln_write_ref(writer, &pack->assets[i]);
    }
}

static void write_item(KilnWriter *writer, const ListedItem *item) {
    kiln_write_text(writer, item->id);
    kiln_write_text(writer, item->kind);
    kiln_write_unsigned(writer, item->revision_count);
    for (uint32_t i = 0; i < item->revision_count; i++) {
        kiln_write_unsigned(writer, item->revisions[i].rev);
        kiln_write_unsigned(writer, item->revisions[i].pack);
    }
}

static void write_list(KilnWriter *writer, const void *value) {
    const ContentList *list = value;
    kiln_write_unsigned(writer, list->version);
    kiln_write_time(writer, list->expires);
    kiln_write_ref(writer, &list->kills);
    kiln_write_unsigned(writer, list->formulas);
    kiln_write_unsigned(writer, list->pack_count);
    for (uint32_t i = 0; i < list->pack_count; i++) {
        write_pack(writer, &list->packs[i]);
    }
    kiln_write_unsigned(writer, list->item_count);
    for (uint32_t i = 0; i < list->item_count; i++) {
        write_item(writer, &list->items[i]);
    }
}

KilnBytes kiln_list_encode(KilnArena *arena, const ContentList *list) {
    return kiln_wire_encode(arena, write_list, list);
}

// Reading.

static void read_pack(KilnReader *reader, KilnArena *arena, uint32_t place, ListedPack *pack) {
    pack->content = kiln_read_ref(reader, KILN_MAX_PACK_BYTES);
    pack->envelope = kiln_read_ref(reader, ENVELOPE_MOST_BYTES);
    pack->engine = kiln_read_unsigned(reader, UINT32_MAX);
    pack->simulation = kiln_read_unsigned(reader, UINT32_MAX);
    pack->app = kiln_read_unsigned(reader, UINT32_MAX);
    pack->platforms = kiln_read_unsigned(reader, UINT32_MAX);
    pack->rollout = kiln_read_unsigned(reader, ROLLOUT_EVERYONE);

    uint32_t *libraries =
        kiln_read_list(reader, arena, LIST_MOST_LIBRARIES, sizeof(uint32_t), &pack->library_count);
    for (uint32_t i = 0; i < pack->library_count; i++) {
        libraries[i] = kiln_read_unsigned(reader, UINT32_MAX);
        reader->failed |= libraries[i] >= place || (i > 0 && libraries[i] <= libraries[i - 1]);
    }
    pack->libraries = libraries;

    FileRef *assets =
        kiln_read_list(reader, arena, LIST_MOST_ASSETS, sizeof(FileRef), &pack->asset_count);
    uint32_t room = KILN_MAX_PACK_BYTES - pack->content.size;
    for (uint32_t i = 0; i < pack->asset_count; i++) {
        assets[i] = kiln_read_ref(reader, room);
        room -= assets[i].size;
    }
    pack->assets = assets;
}

static void read_item(KilnReader *reader, KilnArena *arena, uint32_t pack_count, ListedItem *item) {
    item->id = kiln_read_text(reader, arena);
    item->kind = kiln_read_text(reader, arena);
    Revision *revisions =
        kiln_read_list(reader, arena, LIST_MOST_REVISIONS, sizeof(Revision), &item->revision_count);
    for (uint32_t i = 0; i < item->revision_count; i++) {
        revisions[i].rev = kiln_read_unsigned(reader, UINT32_MAX);
        revisions[i].pack = kiln_read_unsigned(reader, UINT32_MAX);
        reader->failed |= revisions[i].pack >= pack_count;
    }
    item->revisions = revisions;
}

// A pack that was listed twice could be pulled in one place and played from the other.
static bool repeats_a_pack(const ContentList *list, KilnArena *arena) {
    Digest *hashes = KILN_NEW(arena, Digest, list->pack_count);
    if (!hashes) {
        return false;
    }
    for (uint32_t i = 0; i < list->pack_count; i++) {
        hashes[i] = list->packs[i].content.hash;
    }
    qsort(hashes, list->pack_count, sizeof *hashes, kiln_digest_compare);
    for (uint32_t i = 1; i < list->pack_count; i++) {
        if (kiln_digest_equal(&hashes[i - 1], &hashes[i])) {
            return true;
        }
    }
    return false;
}

KilnStatus kiln_list_decode(KilnBytes payload, KilnArena *arena, ContentList *list,
                            KilnError *error) {
    KilnReader reader = {payload};
    list->version = kiln_read_unsigned(&reader, UINT32_MAX);
    list->expires = kiln_read_time(&reader);
    list->kills = kiln_read_ref(&reader, KILLS_MOST_BYTES);
    list->formulas = kiln_read_unsigned(&reader, 1);

    ListedPack *packs =
        kiln_read_list(&reader, arena, LIST_MOST_PACKS, sizeof(ListedPack), &list->pack_count);
    for (uint32_t i = 0; i < list->pack_count; i++) {
        read_pack(&reader, arena, i, &packs[i]);
    }
    list->packs = packs;

    ListedItem *items =
        kiln_read_list(&reader, arena, LIST_MOST_ITEMS, sizeof(ListedItem), &list->item_count);
    for (uint32_t i = 0; i < list->item_count; i++) {
        read_item(&reader, arena, list->pack_count, &items[i]);
        reader.failed |= strcmp(i > 0 ? items[i - 1].id : "", items[i].id) >= 0;
    }
    list->items = items;

    reader.failed = reader.failed || repeats_a_pack(list, arena);
    return kiln_read_verdict(&reader, arena, kiln_seal_noun(SEAL_LIST), error);
}

bool kiln_rollout_includes(const ListedPack *pack, const char *player) {
    if (pack->rollout == ROLLOUT_EVERYONE) {
        return true;
    }
    const char *salt = pack->content.hash.hex;
    uint8_t hash[crypto_hash_sha256_BYTES];
    crypto_hash_sha256_state state;
    crypto_hash_sha256_init(&state);
    crypto_hash_sha256_update(&state, (const uint8_t *)salt, strlen(salt));
    crypto_hash_sha256_update(&state, (const uint8_t *)player, strlen(player));
    crypto_hash_sha256_final(&state, hash);

    uint64_t number = 0;
    for (size_t i = 0; i < sizeof number; i++) {
        number = number << 8 | hash[i];
    }
    return number % ROLLOUT_EVERYONE < pack->rollout;
}
