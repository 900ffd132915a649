// Bad and outsized input gets one clear error, at its place.
#include "harness.h"

#include <string.h>
#include <unistd.h>
#include <zlib.h>
#include <zstd.h>

#define PACKED_LAYER \
    TMX(TILESET("") "<layer name='a' width='%d' height='%d'>" \
                    "<data encoding='base64' compression='%s'>%s</data></layer>")

enum { MEGABYTE = 1024 * 1024 };

static void assert_place(const Diagnostic *error, int line, int column) {
    assert_int_equal(error->line, line);
    assert_int_equal(error->column, column);
}

TEST(only_orthogonal_maps_are_imported) {
    const char *orientations[] = {"isometric", "staggered", "hexagonal"};
    for (size_t i = 0; i < KILN_COUNT(orientations); i++) {
        const char *name = orientations[i];
        refuse(format("<map orientation='%s'/>", name), "unsupported-orientation", name);
        refuse(format(TMJ("'orientation': '%s', 'layers': []"), name), "unsupported-orientation",
               name);
    }
}

TEST(other_files_are_named_for_what_they_are) {
    refuse("", "not-tiled", "empty");
    refuse("\x89PNG", "not-tiled", "starts with neither");
    refuse("<svg><layer/></svg>", "not-tiled", "not a Tiled map");
    refuse("{'levels': []}", "not-tiled", "not a Tiled map");
    refuse(TILESET(""), "not-tiled", "a Tiled tileset, not a map");
    refuse_file("absent.tmx", (LevelOptions){0}, "unreadable", "absent.tmx");
}

TEST(errors_give_the_line_and_the_column_in_characters) {
    assert_place(refuse("<map>\r\n<é></b></map>", "syntax", "mismatched tag"), 2, 6);
    assert_place(refuse(TMX("\n<objectgroup>\n  <object x='1,5'/></objectgroup>"), "bad-value",
                        "x must be a number"),
                 3, 3);
    const Diagnostic *error =
        refuse(TMJ("'layers': [{'type': 'objectgroup', 'objects': [{},\n{'x': []}]}]"), "bad-value",
               "x must be a number");
    assert_place(error, 2, 7);
    assert_string_equal(error->path, "/layers/0/objects/1/x");
}

TEST(every_truncation_is_refused) {
    const char *maps[] = {
        TMX(TILESET(SHAPED_TILE(0, SLOPE)) TILES("a", 2, 1, "1,1")),
        TMJ("'layers': [{'type': 'objectgroup', 'objects': [{'width': 1, 'height': 1}]}]"),
    };
    for (size_t i = 0; i < KILN_COUNT(maps); i++) {
        import(maps[i]);
        for (int length = 1; length < (int)strlen(maps[i]); length++) {
            refuse(format("%.*s", length, maps[i]), "syntax", "");
        }
    }
}

TEST(entity_declarations_are_refused) {
    refuse("<!DOCTYPE map [<!ENTITY a 'b'>]>" TMX(FLOOR), "xml-entity", "entity");
}

TEST(numbers_must_be_finite_and_sizes_positive) {
    const char *values[] = {"nan", "inf", "1e999", "1e30", "", "12px"};
    for (size_t i = 0; i < KILN_COUNT(values); i++) {
        refuse(format(TMX(OBJECTS("a", "<object rotation='%s'/>")), values[i]), "bad-value",
               "rotation");
        refuse(
            format(TMX(OBJECTS("a", "<object><polygon points='0,0 1,%s'/></object>")), values[i]),
            "bad-value", "of the polygon");
    }
    refuse("<map height='1' tilewidth='0' tileheight='1'/>", "bad-value", "tilewidth");
    refuse("<map height='1' tilewidth='1'/>", "missing-key", "tileheight");
    refuse(TMX(TILES("a", -1, 1, "")), "bad-value", "width");
    refuse(TMJ("'layers': [7]"), "bad-value", "object");
    refuse(TMJ("'layers': [{'type': 'hologram'}]"), "bad-value", "type");
}

TEST(data_must_fill_its_layer_exactly) {
    refuse(TMX(TILESET("") TILES("a", 2, 2, "1,1,1")), "bad-data", "3 of the 4 tiles");
    refuse(TMX(TILESET("") TILES("a", 2, 2, "1,1,1,1,0")), "bad-data", "more than the 4 tiles");
    refuse(TMX(TILESET("") TILES("a", 0, 2, "1")), "bad-data", "more than the 0 tiles");
    refuse(TMX(TILESET("") TILES("a", 2, 1, "1,-1")), "bad-data", "value 2");
    refuse(TMX(TILESET("") TILES("a", 1, 1, "4294967297")), "bad-data", "value 1");
    refuse(TMJ("'layers': [{'type': 'tilelayer', 'width': 1, 'height': 1, 'data': [0.5]}]"),
           "bad-data", "value 1");
    refuse(format(PACKED_LAYER, 2, 1, "", "AQAAAA=="), "bad-data", "1 of the 2 tiles");
    refuse(format(PACKED_LAYER, 1, 1, "", "AQAA"), "bad-data", "part of the way");
    refuse(format(PACKED_LAYER, 1, 1, "", "A?=="), "bad-data", "not base64");
    refuse(format(PACKED_LAYER, 1, 1, "zlib", "AQAAAA=="), "bad-data", "zlib");
    refuse(format(PACKED_LAYER, 1, 1, "zstd", "AQAAAA=="), "bad-data", "zstd");
    refuse(format(PACKED_LAYER, 1, 1, "lzma", "AQAAAA=="), "bad-value", "lzma");
}

TEST(a_gid_must_be_in_a_tileset) {
    refuse(TMX(TILESET("") TILES("a", 2, 2, "1,1,1,10")), "bad-gid", "tile 10 at column 1, row 1");
    refuse(TMX(TILES("a", 1, 1, "1")), "bad-gid", "tile 1");
    refuse(TMX(TILESET("") OBJECTS("a", "<object gid='2147483658'/>")), "bad-gid", "tile 10");
}

TEST(a_missing_file_is_named_with_the_one_that_refers_to_it) {
    const Diagnostic *error =
        refuse(TMX("\n<tileset firstgid='1' source='lost.tsx'/>"), "missing-file", "lost.tsx");
    assert_place(error, 2, 1);
    refuse(TMX(OBJECTS("a", "<object template='lost.tx'/>")), "missing-file", "lost.tx");

    const char *referrer = write_text("things/a.tx", "<template><tileset source='gone.tsx'/>"
                                                     "<object/></template>");
    error = refuse(TMX(OBJECTS("a", "<object template='things/a.tx'/>")), "missing-file",
                   "things/gone.tsx");
    assert_string_equal(error->file, referrer);
    refuse(TMX("<tileset source='things'/>"), "missing-file", "not a plain file");
}

TEST(references_may_not_go_round_or_to_the_wrong_kind_of_file) {
    write_text("a.tx", "<template><object template='b.tx'/></template>");
    write_text("b.tx", "<template><object template='a.tx'/></template>");
    refuse(TMX(OBJECTS("a", "<object template='a.tx'/>")), "cyclic-reference", "a.tx");
    refuse(TMX("<tileset source='map'/>"), "cyclic-reference", "itself");

    write_text("spiral.tsx", "<tileset source='./spiral.tsx'/>");
    refuse(TMX("<tileset source='spiral.tsx'/>"), "too-deep", "64");

    write_text("set.tsx", TILESET(""));
    refuse(TMX(OBJECTS("a", "<object template='set.tsx'/>")), "not-tiled", "not a template");
    refuse(TMX("<tileset source='set.tsx'/>" OBJECTS("a", "<object template='set.tsx'/>")),
           "not-tiled", "not a template");
}

TEST(nesting_and_counts_have_limits) {
    import(format(TMX("%s" FLOOR "%s"), repeated("<group>", 61), repeated("</group>", 61)));
    refuse(format(TMX("%s" FLOOR "%s"), repeated("<group>", 62), repeated("</group>", 62)),
           "too-deep", "64");
    refuse(format(TMJ("'layers': %s%s"), repeated("[", 64), repeated("]", 64)), "too-deep", "64");
    refuse(format(TMX("%s"), repeated("<objectgroup/>", 4097)), "too-large", "4096 layers");
    refuse(format(TMJ("'layers': [%s{}]"), repeated("{},", 1000000)), "too-large", "1000000");
    refuse(format(TMX(OBJECTS("%s", "")), repeated("a", 1025)), "too-large", "1024 bytes");
}

TEST(sizes_have_limits_before_and_after_decompression) {
    const char *path = write_text("huge", TMX(FLOOR));
    assert_int_equal(truncate(path, MAX_IMPORT_MEGABYTES * MEGABYTE + 1), 0);
    refuse_file(path, (LevelOptions){0}, "too-large", "64 MB");
    refuse(format(PACKED_LAYER, 1000000000, 1000000000, "zlib", ""), "too-large", "256 MB");

    static uint8_t zeros[MEGABYTE];
    uint8_t packed[4096];
    uLongf size = sizeof packed;
    assert_int_equal(compress(packed, &size, zeros, sizeof zeros), Z_OK);
    refuse(format(PACKED_LAYER, 2, 2, "zlib", base64(packed, size)), "bad-data", "more than");
    size = ZSTD_compress(packed, sizeof packed, zeros, sizeof zeros, 1);
    refuse(format(PACKED_LAYER, 2, 2, "zstd", base64(packed, size)), "bad-data", "more than");

    const char *chunk = format("<chunk width='512' height='512'>%s</chunk>", base64(packed, size));
    refuse(format(PACKED_LAYER, 1, 1, "zstd", repeated(chunk, 257)), "too-large", "256 MB");
}

TEST(geometry_must_lie_within_reach_of_the_origin) {
    const char *map = TMX(OBJECTS("collision", "<object x='%d' width='10' height='10'/>"));
    assert_true(has_corner(import(format(map, 9490)), 950000, 10000));
    assert_non_null(strstr(refuse(format(map, 9491), "too-far", "950 m")->hint, "smaller --tile"));
    import_with(format(map, 9491), (LevelOptions){.tile_millimetres = 500});

    refuse(TMX(TILESET(
               "") "<layer><data><chunk width='1' height='1'>1</chunk><chunk "
                   "x='-999999999' y='999999999' width='1' height='1'>1</chunk></data></layer>"),
           "too-far", "950 m");
    refuse("<map height='999999999' tilewidth='10' tileheight='10'>" FLOOR "</map>", "too-far", "");
}

static const char *chequerboard(int side) {
    const char *rows = format("%s%s", repeated("1,0,", side / 2), repeated("0,1,", side / 2));
    return format(TMX(TILESET("") "<layer width='%d' height='%d'><data>%s</data></layer>"), side,
                  side, repeated(rows, side / 2));
}

TEST(solids_and_points_have_limits) {
    const char *map = TMX(OBJECTS("collision", "%s"));
    assert_int_equal(import(format(map, repeated(SQUARE(""), 8000)))->solid_count, 8000);
    refuse(format(map, repeated(SQUARE(""), 8001)), "too-large", "8000 solids");
    refuse(format(map, repeated("<object width='9' height='9'><ellipse/></object>", 2000)),
           "too-large", "60000 points");
    refuse(chequerboard(128), "too-large", "8000 solids");
    refuse(chequerboard(600), "too-large", "8000 solids");
}

TEST(many_cells_that_merge_into_few_solids_are_no_trouble) {
    const Level *level =
        import(format(TMX(TILESET("") TILES("a", 600, 600, "%s")), repeated("1,0,", 180000)));
    assert_int_equal(level->solid_count, 300);
}

TEST(a_costly_tile_that_adds_no_solids_cannot_run_for_ever) {
    refuse(format(TMX(TILESET(SHAPED_TILE(0, "<object><polygon points='%s'/></object>"))
                          TILES("a", 100, 100, "%s")),
                  repeated("0,0 ", 1000), repeated("1,", 10000)),
           "too-large", "work");
}

TEST(pickups_past_their_limit_are_reported) {
    const Level *level =
        import(format(TMX(TILESET("") FLOOR TILES("coins", 90, 90, "%s")), repeated("1,", 8100)));
    assert_int_equal(level->pickup_count, 8000);
    assert_int_equal(skipped_count(level, "coins", "limit"), 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_orthogonal_maps_are_imported),
        cmocka_unit_test(other_files_are_named_for_what_they_are),
        cmocka_unit_test(errors_give_the_line_and_the_column_in_characters),
        cmocka_unit_test(every_truncation_is_refused),
        cmocka_unit_test(entity_declarations_are_refused),
        cmocka_unit_test(numbers_must_be_finite_and_sizes_positive),
        cmocka_unit_test(data_must_fill_its_layer_exactly),
        cmocka_unit_test(a_gid_must_be_in_a_tileset),
        cmocka_unit_test(a_missing_file_is_named_with_the_one_that_refers_to_it),
        cmocka_unit_test(references_may_not_go_round_or_to_the_wrong_kind_of_file),
        cmocka_unit_test(nesting_and_counts_have_limits),
        cmocka_unit_test(sizes_have_limits_before_and_after_decompression),
        cmocka_unit_test(geometry_must_lie_within_reach_of_the_origin),
        cmocka_unit_test(solids_and_points_have_limits),
        cmocka_unit_test(many_cells_that_merge_into_few_solids_are_no_trouble),
        cmocka_unit_test(a_costly_tile_that_adds_no_solids_cannot_run_for_ever),
        cmocka_unit_test(pickups_past_their_limit_are_reported),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
