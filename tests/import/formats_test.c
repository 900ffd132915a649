// Every way that Tiled has of writing a map gives the same level.
#include "harness.h"

#include <string.h>
#include <zlib.h>
#include <zstd.h>

#define JSON_TILESET "'tilesets': [{'firstgid': 1, 'tilewidth': 10, 'tileheight': 10}], "

// Three cells by two: a gap, then tile 2 with its top flag set, above a row of tile 1.
static const uint8_t GIDS[] = {0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0x80,
                               1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0};

static void assert_is_the_step(const Level *level) {
    assert_int_equal(level->solid_count, 2);
    assert_true(has_block(level, 2000, 9000, 3000, 10000));
    assert_true(has_block(level, 0, 8000, 3000, 9000));
}

static void assert_base64_is_the_step(const char *compression, const void *bytes, size_t size) {
    assert_is_the_step(import(
        format(TMX(TILESET("") "<layer name='a' width='3' height='2'><data encoding='base64' "
                               "compression='%s'>\n   %s\n  </data></layer>"),
               compression, base64(bytes, size))));
    assert_is_the_step(
        import(format(TMJ(JSON_TILESET "'layers': [{'type': 'tilelayer', 'width': 3, 'height': 2, "
                                       "'encoding': 'base64', 'compression': '%s', 'data': '%s'}]"),
                      compression, base64(bytes, size))));
}

TEST(text_encodings_agree) {
    assert_is_the_step(import(TMX(TILESET("") TILES("a", 3, 2, "\n0,0,2147483650,\n1,1,1\n"))));
    assert_is_the_step(import(TMX(TILESET("") "<layer name='a' width='3' height='2'><data>\n"
                                              "<tile/><tile gid='0'/> <tile gid='2147483650'/>"
                                              "<tile gid='1'/><tile gid='1'/><tile gid='1'/>\n"
                                              "</data></layer>")));
    assert_is_the_step(import(TMJ(JSON_TILESET "'layers': [{'type': 'tilelayer', 'width': 3, "
                                               "'height': 2, 'data': [0,0,2147483650,1,1,1]}]")));
}

static size_t deflate_gids(uint8_t *packed, size_t room, int window_bits) {
    z_stream stream = {
        .next_in = (uint8_t *)GIDS, .avail_in = sizeof GIDS, .next_out = packed, .avail_out = room};
    assert_int_equal(deflateInit2(&stream, 9, Z_DEFLATED, window_bits, 8, Z_DEFAULT_STRATEGY),
                     Z_OK);
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    deflateEnd(&stream);
    return room - stream.avail_out;
}

TEST(binary_encodings_agree) {
    uint8_t packed[256];
    assert_base64_is_the_step("", GIDS, sizeof GIDS);
    assert_base64_is_the_step("zlib", packed, deflate_gids(packed, sizeof packed, MAX_WBITS));
    assert_base64_is_the_step("gzip", packed, deflate_gids(packed, sizeof packed, MAX_WBITS + 16));
    assert_base64_is_the_step("zstd", packed,
                              ZSTD_compress(packed, sizeof packed, GIDS, sizeof GIDS, 3));
}

TEST(byte_order_marks_line_ends_and_an_old_doctype_change_nothing) {
    assert_is_the_step(import("\xef\xbb\xbf<?xml version='1.0'?>\r\n"
                              "<!DOCTYPE map SYSTEM 'map.dtd'>\r\n" TMX(
                                  TILESET("") TILES("a", 3, 2, "\r\n0,0,2,\r\n1,1,1\r\n")) "\r\n"));
    assert_is_the_step(import(
        "\xef\xbb\xbf\r\n" TMJ(JSON_TILESET "\r\n'layers': [{'type': 'tilelayer', 'width': 3,"
                                            "\r\n'height': 2, 'data': [0,0,2,1,1,1]}]")));
}

TEST(chunks_may_be_negative_and_merge_across_their_borders) {
    const char *maps[] = {
        "<map height='10' tilewidth='10' tileheight='10' infinite='1'>" TILESET(
            "") "<layer name='empty'><data encoding='csv'/></layer>"
                "<layer name='a'><data encoding='csv'>"
                "<chunk x='0' y='-2' width='2' height='2'>0,0,1,0</chunk>"
                "<chunk x='-2' y='-2' width='2' height='2'>0,0,1,1</chunk></data></layer></map>",
        TMJ(JSON_TILESET "'infinite': true, 'layers': [{'type': 'tilelayer', 'chunks': ["
                         "{'x': 0, 'y': -2, 'width': 2, 'height': 2, 'data': [0,0,1,0]},"
                         "{'x': -2, 'y': -2, 'width': 2, 'height': 2, 'data': [0,0,1,1]}]}]"),
    };
    for (size_t i = 0; i < KILN_COUNT(maps); i++) {
        const Level *level = import(maps[i]);
        assert_int_equal(level->solid_count, 1);
        assert_true(has_block(level, -2000, 10000, 1000, 11000));
        assert_point(level->origin, 0, 10000);
    }
}

TEST(group_and_layer_offsets_add_up) {
    const Level *level = import(TMX(TILESET(
        "") "<group name='outer' offsetx='10' offsety='20'>"
            "<group name='inner' offsetx='5'>"
            "<layer name='walls' width='1' height='1' offsety='1.5'>"
            "<data encoding='csv'>1</data></layer></group>"
            "<objectgroup name='floor' offsetx='30'>" SQUARE("x='1'") "</objectgroup></group>"));
    assert_true(has_block(level, 1500, 6850, 2500, 7850));
    assert_true(has_block(level, 4100, 7000, 5100, 8000));
    assert_int_equal(mapped_count(level, "outer/inner/walls", "solids"), 1);
}

TEST(properties_and_classes_are_read_in_old_and_new_json) {
    const char *marks[] = {
        "'properties': {'one_way': 'true'}",
        "'properties': {'one_way': 1}",
        "'properties': [{'name': 'one_way', 'type': 'bool', 'value': true}]",
        "'type': 'platform'",
        "'class': 'platform', 'type': ''",
    };
    for (size_t i = 0; i < KILN_COUNT(marks); i++) {
        const Level *level =
            import(format(TMJ("'layers': [{'type': 'objectgroup', 'name': 'collision', "
                              "'objects': [{'width': 10, 'height': 10, %s}]}]"),
                          marks[i]));
        assert_true(has_ledge(level, 0, 9000, 1000, 10000));
    }
}

TEST(old_json_keys_its_tiles_by_id) {
    const Level *level =
        import(TMJ("'tilesets': [{'firstgid': 1, 'tilewidth': 10, 'tileheight': 10, "
                   "'tiles': {'1': {'objectgroup': {'objects': [{'width': 10, 'height': 5}]}}}, "
                   "'tileproperties': {'1': {'oneway': true}, '0': {'ladder': true}}}], "
                   "'layers': [{'type': 'tilelayer', 'width': 2, 'height': 1, 'data': [1, 2]}]"));
    assert_true(has_ledge(level, 1000, 9500, 2000, 10000));
    assert_int_equal(level->ladder_count, 1);
}

TEST(tilesets_and_templates_are_relative_to_the_file_that_names_them) {
    write_text("sets/half.tsj", "{'type': 'tileset', 'tilewidth': 10, 'tileheight': 10, "
                                "'image': 'absent.png', 'tiles': [{'id': 0, 'objectgroup': "
                                "{'objects': [{'y': 5, 'width': 10, 'height': 5}]}}]}");
    write_text("sets/tall.tsx", "<tileset tilewidth='10' tileheight='30' tilecount='1'>"
                                "<image source='absent.png'/></tileset>");
    write_text("maps/things/post.tx", "<template><tileset firstgid='1' "
                                      "source='../../sets/tall.tsx'/><object gid='1'/></template>");
    const char *map = TMX("<tileset firstgid='1' source='..\\sets\\half.tsj'/>" TILES(
        "walls", 1, 1, "1") OBJECTS("floor", "<object template='things/post.tx' x='50' y='50'/>"));
    const Level *level = import_file(write_text("maps/one.tmx", map), (LevelOptions){0});
    assert_true(has_block(level, 0, 9000, 1000, 9500));
    assert_true(has_block(level, 5000, 5000, 6000, 8000));
}

TEST(an_instance_overrides_its_template) {
    write_text("slab.tj", "{'type': 'template', 'object': {'width': 20, 'height': 10, "
                          "'properties': [{'name': 'oneway', 'value': true}]}}");
    const Level *level = import(
        TMX(OBJECTS("collision",
                    "<object template='slab.tj'/>"
                    "<object template='slab.tj' y='20' width='40'/>"
                    "<object template='slab.tj' y='40' type='ladder'/>"
                    "<object template='slab.tj' y='60'>" PROPERTY("oneway", "false") "</object>")));
    assert_int_equal(level->solid_count, 3);
    assert_true(has_ledge(level, 0, 9000, 2000, 10000));
    assert_true(has_ledge(level, 0, 7000, 4000, 8000));
    assert_box(level->ladders[0], 0, 5000, 2000, 6000);
    assert_true(has_block(level, 0, 3000, 2000, 4000));
}

TEST(a_gid_belongs_to_the_last_tileset_that_starts_at_or_before_it) {
    const Level *level = import(TMX(
        "<tileset firstgid='10' tilewidth='10' tileheight='10' tilecount='1'>"
        "<tile id='7'><image source='a.png' width='10' height='5'/></tile></tileset>" TILESET("")
            TILES("a", 3, 1, "9,0,17")));
    assert_true(has_block(level, 0, 9000, 1000, 10000));
    assert_true(has_block(level, 2000, 9000, 3000, 9500));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_encodings_agree),
        cmocka_unit_test(binary_encodings_agree),
        cmocka_unit_test(byte_order_marks_line_ends_and_an_old_doctype_change_nothing),
        cmocka_unit_test(chunks_may_be_negative_and_merge_across_their_borders),
        cmocka_unit_test(group_and_layer_offsets_add_up),
        cmocka_unit_test(properties_and_classes_are_read_in_old_and_new_json),
        cmocka_unit_test(old_json_keys_its_tiles_by_id),
        cmocka_unit_test(tilesets_and_templates_are_relative_to_the_file_that_names_them),
        cmocka_unit_test(an_instance_overrides_its_template),
        cmocka_unit_test(a_gid_belongs_to_the_last_tileset_that_starts_at_or_before_it),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
