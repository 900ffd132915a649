// An item's revisions are listed newest first, until two newer ones reach every player that an
// older one does. So each app and engine version keeps the newest that it can play, and every
// player has one to fall back on.
#include "registry/lists/listing.h"

#include <stdlib.h>

enum { REVISIONS_FOR_A_PLAYER = 2 };

typedef struct Candidate {
    const char *id, *kind;
    uint32_t rev;
    json_t *pack;
} Candidate;

typedef struct Composer {
    Clerk *clerk;
    json_t *packs; // By hash. Each gains "needs", "assets", and "place" if it is listed.
    Candidate *candidates;
    size_t count;
} Composer;

static json_t *pack_of(const Composer *composer, const json_t *row, const char *key) {
    return json_object_get(composer->packs, member_or_empty(row, key));
}

static void read_packs(Composer *composer, const char *channel) {
    Database *database = composer->clerk->database;
    size_t index;
    json_t *row;
    json_t *rows = SQL_ROWS(
        database,
        "SELECT hash, number, size, envelope, envelope_size, signer, engine, simulation, verdict,"
        " status, rollout, platforms, app, killed FROM states"
        " LEFT JOIN releases ON releases.pack = hash AND releases.channel = $1 AND until = 0"
        " LEFT JOIN listed ON listed.pack = hash AND listed.channel = $1"
        " WHERE hash IN (" RELEASED_OR_NEEDED ")",
        channel);
    json_array_foreach(rows, index, row) {
        json_object_update_new(row, json_pack("{s[] s[]}", "needs", "assets"));
        json_object_set(composer->packs, member_text(row, "hash"), row);
    }
    rows =
        SQL_ROWS(database, "SELECT * FROM needs WHERE pack IN (" RELEASED_OR_NEEDED ")", channel);
    json_array_foreach(rows, index, row) {
        json_array_append(json_object_get(pack_of(composer, row, "pack"), "needs"),
                          pack_of(composer, row, "library"));
    }
    rows = SQL_ROWS(database,
                    "SELECT * FROM assets WHERE pack IN (" RELEASED_OR_NEEDED ") ORDER BY hash",
                    channel);
    json_array_foreach(rows, index, row) {
        json_array_append(json_object_get(pack_of(composer, row, "pack"), "assets"), row);
    }
}

// Choosing revisions.

static bool is_pulled(const json_t *pack) {
    return member_is(pack, "status", "pulled");
}

// A pack that was released can still fail the gate later, when its gate key is retired.
static bool has_passed(const json_t *pack) {
    size_t index;
    const json_t *library;
    json_array_foreach(json_object_get(pack, "needs"), index, library) {
        if (!member_is(library, "verdict", "gated")) {
            return false;
        }
    }
    return member_is(pack, "verdict", "gated");
}

static bool reaches_all_of(const json_t *newer, const json_t *older) {
    return !is_pulled(newer) && member_number(newer, "rollout") == ROLLOUT_EVERYONE &&
           (member_number(older, "platforms") & ~member_number(newer, "platforms")) == 0 &&
           member_number(newer, "app") <= member_number(older, "app") &&
           member_number(newer, "engine") <= member_number(older, "engine") &&
           member_number(newer, "simulation") <= member_number(older, "simulation");
}

static int compare_numbers(int64_t first, int64_t second) {
    return (first > second) - (first < second);
}

static int compare_candidates(const void *first, const void *second) {
    const Candidate *a = first;
    const Candidate *b = second;
    int order = strcmp(a->id, b->id);
    order = order ? order : compare_numbers(b->rev, a->rev);
    return order ? order
                 : compare_numbers(member_number(b->pack, "number"),
                                   member_number(a->pack, "number"));
}

// The revisions before it in the array are those of its item that have been kept.
static bool is_needed(const Candidate *kept, size_t count, const Candidate *candidate) {
    size_t newer = 0;
    size_t covering = 0;
    while (newer < count && strcmp(kept[count - 1 - newer].id, candidate->id) == 0) {
        covering += reaches_all_of(kept[count - 1 - newer++].pack, candidate->pack);
    }
    return newer < LIST_MOST_REVISIONS &&
           covering < (is_pulled(candidate->pack) ? 1 : REVISIONS_FOR_A_PLAYER);
}

static void choose_revisions(Composer *composer, const char *channel) {
    Clerk *clerk = composer->clerk;
    json_t *rows =
        SQL_ROWS(clerk->database, "SELECT * FROM items WHERE pack IN (" RELEASED ")", channel);
    Candidate *all = KILN_NEW(&clerk->arena, Candidate, json_array_size(rows));
    size_t count = 0;
    size_t index;
    json_t *row;
    json_array_foreach(rows, index, row) {
        json_t *pack = pack_of(composer, row, "pack");
        if (has_passed(pack) && (!is_pulled(pack) || member_number(pack, "killed"))) {
            all[count++] = (Candidate){member_text(row, "id"), member_text(row, "kind"),
                                       (uint32_t)member_number(row, "rev"), pack};
        }
    }
    qsort(all, count, sizeof *all, compare_candidates);

    composer->candidates = all;
    for (size_t i = 0; i < count; i++) {
        if (is_needed(all, composer->count, &all[i])) {
            all[composer->count++] = all[i];
        }
    }
}

// Writing the list.

// A pack needs more libraries than any of its libraries does, so this puts it after them.
static int compare_packs(const void *first, const void *second) {
    const json_t *a = *(json_t *const *)first;
    const json_t *b = *(json_t *const *)second;
    int order = compare_numbers((int64_t)json_array_size(json_object_get(a, "needs")),
                                (int64_t)json_array_size(json_object_get(b, "needs")));
    return order ? order : compare_numbers(member_number(a, "number"), member_number(b, "number"));
}

static void choose_pack(json_t *pack, json_t **chosen, uint32_t *count) {
    if (!json_object_get(pack, "place")) {
        json_object_set_new(pack, "place", json_null());
        chosen[(*count)++] = pack;
    }
}

static json_t *place_packs(const Composer *composer) {
    json_t **chosen =
        KILN_NEW(&composer->clerk->arena, json_t *, json_object_size(composer->packs));
    uint32_t count = 0;
    for (size_t i = 0; i < composer->count; i++) {
        json_t *pack = composer->candidates[i].pack;
        choose_pack(pack, chosen, &count);
        size_t index;
        json_t *library;
        json_array_foreach(json_object_get(pack, "needs"), index, library) {
            choose_pack(library, chosen, &count);
        }
    }
    qsort(chosen, count, sizeof(json_t *), compare_packs);

    json_t *rows = clerk_keep(composer->clerk, json_array());
    for (uint32_t i = 0; i < count; i++) {
        json_object_set_new(chosen[i], "place", json_integer(i));
        json_array_append(rows, chosen[i]);
    }
    return rows;
}

static FileRef ref_in(const json_t *row, const char *hash, const char *size) {
    FileRef ref = {.size = (uint32_t)member_number(row, size)};
    kiln_digest_parse(member_or_empty(row, hash), &ref.hash);
    return ref;
}

static int compare_places(const void *first, const void *second) {
    return compare_numbers(*(const uint32_t *)first, *(const uint32_t *)second);
}

// A library that has not been released itself has no platforms, so it comes only when it is needed.
static ListedPack listed_pack(const json_t *row, KilnArena *arena) {
    const json_t *needs = json_object_get(row, "needs");
    uint32_t library_count = (uint32_t)json_array_size(needs);
    uint32_t *libraries = KILN_NEW(arena, uint32_t, library_count);
    for (uint32_t i = 0; i < library_count; i++) {
        libraries[i] = (uint32_t)member_number(json_array_get(needs, i), "place");
    }
    qsort(libraries, library_count, sizeof *libraries, compare_places);

    const json_t *files = json_object_get(row, "assets");
    uint32_t asset_count = (uint32_t)json_array_size(files);
    FileRef *assets = KILN_NEW(arena, FileRef, asset_count);
    for (uint32_t i = 0; i < asset_count; i++) {
        assets[i] = ref_in(json_array_get(files, i), "hash", "size");
    }
    return (ListedPack){ref_in(row, "hash", "size"),
                        ref_in(row, "envelope", "envelope_size"),
                        (uint32_t)member_number(row, "engine"),
                        (uint32_t)member_number(row, "simulation"),
                        (uint32_t)member_number(row, "app"),
                        (uint32_t)member_number(row, "platforms"),
                        (uint32_t)member_number(row, "rollout"),
                        libraries,
                        library_count,
                        assets,
                        asset_count};
}

static void list_items(const Composer *composer, ContentList *list) {
    KilnArena *arena = &composer->clerk->arena;
    ListedItem *items = KILN_NEW(arena, ListedItem, composer->count);
    Revision *revisions = KILN_NEW(arena, Revision, composer->count);
    uint32_t count = 0;
    for (size_t i = 0; i < composer->count; i++) {
        const Candidate *candidate = &composer->candidates[i];
        if (count == 0 || strcmp(items[count - 1].id, candidate->id) != 0) {
            items[count++] = (ListedItem){candidate->id, candidate->kind, &revisions[i]};
        }
        revisions[i] =
            (Revision){candidate->rev, (uint32_t)member_number(candidate->pack, "place")};
        items[count - 1].revision_count++;
    }
    list->items = items;
    list->item_count = count;
}

bool listing_check_room(Clerk *clerk, const char *channel) {
    enum { PACK_BYTES = 100, NEED_BYTES = 2, ASSET_BYTES = 36, ITEM_BYTES = 10, OTHER_BYTES = 512 };
    const json_t *row =
        SQL_ROW(clerk->database,
                "WITH held AS (" RELEASED_OR_NEEDED ") SELECT (SELECT count(*) FROM held) AS packs,"
                " (SELECT count(*) FROM needs WHERE pack IN (SELECT pack FROM held)) AS needs,"
                " (SELECT count(*) FROM assets WHERE pack IN (SELECT pack FROM held)) AS assets,"
                " count(*) AS items, sum(length(id) + length(kind)) AS letters"
                " FROM items WHERE pack IN (" RELEASED ")",
                channel);
    int64_t bytes =
        OTHER_BYTES + member_number(row, "letters") + member_number(row, "packs") * PACK_BYTES +
        member_number(row, "needs") * NEED_BYTES + member_number(row, "assets") * ASSET_BYTES +
        member_number(row, "items") * ITEM_BYTES;
    return (member_number(row, "packs") <= LIST_MOST_PACKS &&
            member_number(row, "items") <= LIST_MOST_ITEMS && bytes <= LIST_MOST_BYTES) ||
           refuse(clerk, HTTP_CONFLICT, "list-full", "Retire packs that nobody needs any more.",
                  "a channel holds at most %d packs and %d items, in a list of %d bytes",
                  LIST_MOST_PACKS, LIST_MOST_ITEMS, LIST_MOST_BYTES);
}

json_t *listing_compose(Clerk *clerk, const char *channel, ContentList *list) {
    Composer composer = {clerk, clerk_keep(clerk, json_object())};
    read_packs(&composer, channel);
    choose_revisions(&composer, channel);
    json_t *rows = place_packs(&composer);

    list->pack_count = (uint32_t)json_array_size(rows);
    ListedPack *packs = KILN_NEW(&clerk->arena, ListedPack, list->pack_count);
    for (uint32_t i = 0; i < list->pack_count; i++) {
        packs[i] = listed_pack(json_array_get(rows, i), &clerk->arena);
    }
    list->packs = packs;
    list_items(&composer, list);
    return rows;
}
