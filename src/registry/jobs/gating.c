#include "registry/jobs/gating.h"

#include "kiln/asset.h"
#include "registry/keys.h"
#include "registry/lists/signing.h"
#include "studio/assets/store.h"
#include "studio/libraries.h"
#include "trust/envelope.h"
#include "trust/seal.h"

#define PACK_FILE "pack.sbp"
#define EARLIER_FILE "earlier.sbp"

static const char *const product_files[PRODUCT_COUNT] = {"report.json", "sheet.html",
                                                         "picture.png"};

// Running.

static void fetch_named(Bench *bench, Clerk *clerk, Shelf shelf, const char *hash,
                        const char *name) {
    Digest digest;
    kiln_digest_parse(hash, &digest);
    bench_fetch(bench, clerk->blobs, kiln_path_of(shelf, &digest).text, name);
}

// As `kiln pack` lays them out. An asset's kind of media is in the pack, which is not read here.
static void lay_out_assets(Bench *bench, Clerk *clerk, const char *pack, const char *beside) {
    json_t *assets = SQL_ROWS(clerk->database, "SELECT hash FROM assets WHERE pack = $1", pack);
    for (size_t i = 0; i < json_array_size(assets); i++) {
        const char *hash = member_text(json_array_get(assets, i), "hash");
        fetch_named(bench, clerk, SHELF_ASSET, hash,
                    asset_path(&bench->arena, beside, KILN_MEDIA_VORBIS, hash));
    }
}

static void lay_out(Bench *bench, Clerk *clerk, const char *pack, const char *name) {
    fetch_named(bench, clerk, SHELF_PACK, pack, name);
    lay_out_assets(bench, clerk, pack, name);
    json_t *needs = SQL_ROWS(clerk->database, "SELECT library FROM needs WHERE pack = $1", pack);
    for (size_t i = 0; i < json_array_size(needs); i++) {
        const char *library = member_text(json_array_get(needs, i), "library");
        const char *file = library_path(&bench->arena, name, library);
        fetch_named(bench, clerk, SHELF_PACK, library, file);
        lay_out_assets(bench, clerk, library, file);
    }
}

// What a person will want it compared with: the pack that they last approved with one of its items.
static const char *find_earlier(const Gating *gating, Clerk *clerk) {
    const json_t *latest = NULL;
    size_t index;
    const json_t *document;
    json_array_foreach(json_object_get(gating->contents, "documents"), index, document) {
        const json_t *row =
            SQL_ROW(clerk->database,
                    "SELECT hash, number FROM items JOIN packs ON hash = pack WHERE id = $1"
                    " AND hash <> $2 AND verdict = 'gated' AND review = 'approved'"
                    " ORDER BY number DESC LIMIT 1",
                    member_or_empty(document, "id"), gating->pack.hash.hex);
        latest = member_number(row, "number") > member_number(latest, "number") ? row : latest;
    }
    return member_text(latest, "hash");
}

// One that is lost, or no longer loads, must not hold up what may be its replacement.
static bool lay_out_earlier(const Gating *gating, Bench *bench, Clerk *clerk) {
    const char *earlier = find_earlier(gating, clerk);
    if (!earlier) {
        return false;
    }
    lay_out(bench, clerk, earlier, EARLIER_FILE);
    json_t *result = bench_run(bench, (const char *const[]){"compile", EARLIER_FILE, NULL});
    bool loads = member_true(result, "ok");
    json_decref(result);
    bench->problem = NULL;
    return loads;
}

static const json_t *find_stage(const json_t *report, const char *name) {
    size_t index;
    const json_t *stage;
    json_array_foreach(json_object_get(report, "stages"), index, stage) {
        if (member_is(stage, "name", name)) {
            return stage;
        }
    }
    return NULL;
}

static bool has_checked(const json_t *report, const char *stage) {
    return member_number(find_stage(report, stage), "checked") > 0;
}

static void take_icon(const char *id, Bench *bench) {
    json_decref(bench_run(bench, (const char *const[]){"preview", PACK_FILE, "--icon", "--id", id,
                                                       "--size", "640x360", "-o",
                                                       product_files[PRODUCT_PICTURE], NULL}));
}

// Of the whole map, or with no map the first cosmetic's icon, or else the first film at its climax.
static void take_picture(const Gating *gating, Bench *bench) {
    void *worn =
        json_object_iter(json_object_get(find_stage(gating->report, "advantage"), "metrics"));
    if (worn && !has_checked(gating->report, "fairness")) {
        take_icon(json_object_iter_key(worn), bench);
        return;
    }
    json_t *films = json_object_get(find_stage(gating->report, "arenas"), "metrics");
    void *film = has_checked(gating->report, "fairness") ? NULL : json_object_iter(films);
    char at[24];
    snprintf(at, sizeof at, "%dt", (int)member_number(json_object_iter_value(film), "climax"));
    json_decref(bench_run(
        bench, (const char *const[]){"preview", PACK_FILE, "--size", "640x360", "--no-hud", "-o",
                                     product_files[PRODUCT_PICTURE], film ? "--at" : "--cam",
                                     film ? at : "fit", film ? "--id" : NULL,
                                     json_object_iter_key(film), NULL}));
}

static void run_gate(Gating *gating, Bench *bench, bool compared) {
    json_t *result =
        bench_run(bench, (const char *const[]){"gate", PACK_FILE, "--no-cache", "-o",
                                               product_files[PRODUCT_REPORT], "--sheet",
                                               product_files[PRODUCT_SHEET],
                                               compared ? "--against" : NULL, EARLIER_FILE, NULL});
    KilnBytes text = bench_read(bench, product_files[PRODUCT_REPORT]);
    gating->report = text.data ? json_loadb((const char *)text.data, text.size, 0, NULL) : NULL;
    gating->passed = member_true(gating->report, "ok");
    if (!gating->report || (gating->passed && !member_true(result, "ok"))) {
        const json_t *first = json_array_get(json_object_get(result, "diagnostics"), 0);
        bench_fail(bench, "the gate reached no verdict: %s", member_or_empty(first, "message"));
    } else if (gating->passed && (!member_is(gating->report, "hash", gating->pack.hash.hex) ||
                                  !member_true(gating->contents, "ok"))) {
        bench_fail(bench, "the gate's report is not about this pack");
    }
    json_decref(result);
}

void gating_run(Gating *gating, Bench *bench, Clerk *clerk, const Digest *hash) {
    const json_t *row =
        SQL_ROW(clerk->database, "SELECT size FROM packs WHERE hash = $1", hash->hex);
    *gating = (Gating){{*hash, (uint32_t)member_number(row, "size")}};
    lay_out(bench, clerk, hash->hex, PACK_FILE);
    gating->contents = bench_run(bench, (const char *const[]){"compile", PACK_FILE, NULL});
    bool compared = !bench->problem && lay_out_earlier(gating, bench, clerk);
    if (clerk_trouble(clerk)) {
        bench_fail(bench, "%s", clerk->refusal.message);
    }
    run_gate(gating, bench, compared);

    gating->playable = has_checked(gating->report, "determinism");
    if (gating->playable) {
        take_picture(gating, bench);
    }
    for (int i = 0; i < PRODUCT_COUNT; i++) {
        gating->products[i] = bench_read(bench, product_files[i]);
    }
}

void gating_release(Gating *gating) {
    json_decref(gating->contents);
    json_decref(gating->report);
}

// Storing.

static void store(Bench *bench, Clerk *clerk, Path path, KilnBytes bytes) {
    KilnError error;
    if (!bench->problem && !blobs_put(clerk->blobs, path.text, bytes, &error)) {
        bench_fail(bench, "%s", error.message);
    }
}

// Every player fetches the envelope, so it holds the verdicts and the hash of the whole report.
static KilnBytes summarise(const Gating *gating, Clerk *clerk) {
    json_t *summary = clerk_keep(clerk, json_deep_copy(gating->report));
    size_t index;
    json_t *stage;
    json_array_foreach(json_object_get(summary, "stages"), index, stage) {
        json_object_del(stage, "findings");
        json_object_del(stage, "metrics");
        json_object_del(stage, "frames");
    }
    json_object_set_new(summary, "whole",
                        json_string(kiln_digest_of(gating->products[PRODUCT_REPORT]).hex));
    return bytes_of_text(clerk_json(clerk, summary));
}

void gating_store(Gating *gating, Bench *bench, Clerk *clerk, const KeyPair *key) {
    for (int i = 0; i < PRODUCT_COUNT; i++) {
        if (gating->products[i].size > 0) {
            Digest hash = kiln_digest_of(gating->products[i]);
            store(bench, clerk, blobs_private_path(&hash), gating->products[i]);
        }
    }
    if (gating->passed) {
        Envelope envelope = {gating->pack, summarise(gating, clerk)};
        KilnBytes file = kiln_seal(&clerk->arena, (Purpose){SEAL_ENVELOPE, clerk->site->game, ""},
                                   key, kiln_envelope_encode(&clerk->arena, &envelope));
        gating->envelope = kiln_ref_of(file);
        gating->signer = key->public;
        store(bench, clerk, kiln_path_of(SHELF_ENVELOPE, &gating->envelope.hash), file);
    }
}

// Recording.

static void record_file(Clerk *clerk, Path path, size_t size) {
    SQL_RUN(clerk->database,
            "INSERT INTO files (path, size) VALUES ($1, $2) ON CONFLICT DO NOTHING", path.text,
            sql_number(clerk->database, (int64_t)size));
}

static const char *record_product(const Gating *gating, Clerk *clerk, Product product) {
    KilnBytes bytes = gating->products[product];
    if (bytes.size == 0) {
        return "";
    }
    Digest hash = kiln_digest_of(bytes);
    record_file(clerk, blobs_private_path(&hash), bytes.size);
    return kiln_arena_print(&clerk->arena, "%s", hash.hex);
}

static void record_items(const Gating *gating, Clerk *clerk) {
    size_t index;
    const json_t *item;
    json_array_foreach(json_object_get(gating->contents, "documents"), index, item) {
        SQL_RUN(
            clerk->database, "INSERT INTO items VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING",
            gating->pack.hash.hex, member_or_empty(item, "id"), member_or_empty(item, "kind"),
            sql_number(clerk->database, member_number(item, "rev")), member_or_empty(item, "name"));
    }
}

// What the uploader said that it needs gives way to what it was seen to need.
static void record_needs(const Gating *gating, Clerk *clerk) {
    Database *database = clerk->database;
    const char *hash = gating->pack.hash.hex;
    SQL_RUN(database, "DELETE FROM needs WHERE pack = $1", hash);
    SQL_RUN(database, "DELETE FROM assets WHERE pack = $1", hash);
    size_t index;
    const json_t *file;
    json_array_foreach(json_object_get(gating->contents, "libraries"), index, file) {
        SQL_RUN(database, "INSERT INTO needs VALUES ($1, $2)", hash, member_or_empty(file, "hash"));
    }
    json_array_foreach(json_object_get(gating->contents, "assets"), index, file) {
        SQL_RUN(database, "INSERT INTO assets VALUES ($1, $2, $3)", hash,
                member_or_empty(file, "hash"), sql_number(database, member_number(file, "bytes")));
    }
}

static int64_t count_warnings(const json_t *report) {
    int64_t count = 0;
    for (size_t i = 0; i < json_array_size(json_object_get(report, "stages")); i++) {
        const json_t *stage = json_array_get(json_object_get(report, "stages"), i);
        size_t index;
        const json_t *finding;
        json_array_foreach(json_object_get(stage, "findings"), index, finding) {
            count += member_is(finding, "severity", "warning");
        }
    }
    return count;
}

void gating_record(const Gating *gating, Clerk *clerk) {
    Database *database = clerk->database;
    const char *hash = gating->pack.hash.hex;
    SQL_RUN(database,
            "UPDATE packs SET verdict = $2, playable = $3, warnings = $4, report = $5, sheet = $6,"
            " picture = $7 WHERE hash = $1",
            hash, gating->passed ? "gated" : "refused", sql_number(database, gating->playable),
            sql_number(database, count_warnings(gating->report)),
            record_product(gating, clerk, PRODUCT_REPORT),
            record_product(gating, clerk, PRODUCT_SHEET),
            record_product(gating, clerk, PRODUCT_PICTURE));
    record_items(gating, clerk);
    if (gating->passed) {
        const FileRef *envelope = &gating->envelope;
        Path path = kiln_path_of(SHELF_ENVELOPE, &envelope->hash);
        record_file(clerk, path, envelope->size);
        SQL_RUN(database,
                "UPDATE files SET public = 1"
                " WHERE path = $1 AND EXISTS (SELECT 1 FROM listed WHERE pack = $2)",
                path.text, hash);
        record_needs(gating, clerk);
        SQL_RUN(database,
                "UPDATE packs SET envelope = $2, envelope_size = $3, signer = $4, engine = $5,"
                " simulation = $6 WHERE hash = $1",
                hash, envelope->hash.hex, sql_number(database, envelope->size),
                key_text(&clerk->arena, &gating->signer),
                sql_number(database, member_number(gating->contents, "engine")),
                sql_number(database, member_number(gating->contents, "simulation")));
    }

    // When it has been gated again, the lists that may name it are due for a server to sign.
    SQL_RUN(database,
            "UPDATE channels SET expires = 0 WHERE name IN (SELECT channel FROM releases WHERE"
            " until = 0 AND (pack = $1 OR pack IN (SELECT pack FROM needs WHERE library = $1)))",
            hash);
    audit(clerk, gating->passed ? "pass" : "refuse", hash, NULL);
}
