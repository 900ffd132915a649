#include "support/gallery.h"

#define GALLERY_ID "gallery"
#define TABLE(id, language, phrases) \
    "{'b':'strings','id':'" id "','p':{'language':'" language "','translates':'" GALLERY_ID \
    "','phrases':[" phrases "]}}"
#define TABLES(tables) "{'doc':'strings','id':'words','blocks':[" tables "]}"
#define PHRASE(key, source, text) "{'key':'" key "','source':'" source "','text':'" text "'}"
#define SAY(words) BLOCK("text", "label", "'layer':'top','text':'" words "'")

#define PORTUGUESE \
    TABLES(TABLE("pt", "pt", \
                 PHRASE("label/text", "BUS", "AUTOCARRO") "," PHRASE( \
                     "label/text", "GO", \
                     "VAI")) "," TABLE("br", "pt-BR", \
                                       PHRASE("label/text", "BUS", \
                                              "ONIBUS") "," PHRASE("label/text", "GO", "")))

static const char *said(Blocks blocks, const char *tables, const char *language) {
    gallery_open(blocks, SHOWN(.variant.language = language, .shared = tables));
    return gallery_words(KILN_LAYER_TOP);
}

TEST(a_text_falls_back_from_the_region_to_the_language_to_the_source) {
    Blocks bus = ARENA(SAY("BUS"));
    assert_string_equal(said(bus, PORTUGUESE, "pt-BR"), "ONIBUS");
    assert_string_equal(said(bus, PORTUGUESE, "PT_br"), "ONIBUS");
    assert_string_equal(said(bus, PORTUGUESE, "pt-BR-x-south"), "ONIBUS");
    assert_string_equal(said(bus, PORTUGUESE, "pt-PT"), "AUTOCARRO");
    assert_string_equal(said(bus, PORTUGUESE, "ptx"), "BUS");
    assert_string_equal(said(bus, PORTUGUESE, ""), "BUS");
    assert_string_equal(said(bus, PORTUGUESE, NULL), "BUS");
    assert_string_equal(said(ARENA(SAY("GO")), PORTUGUESE, "pt-BR"), "VAI");
}

TEST(a_translation_of_other_words_is_never_shown) {
    assert_string_equal(said(ARENA(SAY("TRAM")), PORTUGUESE, "pt"), "TRAM");
    const char *unrevised = TABLES(
        TABLE("pt", "pt", "{'key':'label/text','source':'TRAM','was':'BUS','text':'AUTOCARRO'}"));
    assert_string_equal(said(ARENA(SAY("TRAM")), unrevised, "pt"), "TRAM");
}

TEST(the_key_tells_like_texts_apart_and_is_not_needed_otherwise) {
    const char *two = TABLES(
        TABLE("fr", "fr",
              PHRASE("door/text", "OPEN", "OUVRIR") "," PHRASE("label/text", "OPEN", "OUVERT")));
    assert_string_equal(said(ARENA(SAY("OPEN")), two, "fr"), "OUVERT");
    const char *moved = TABLES(TABLE("fr", "fr", PHRASE("door/text", "OPEN", "OUVRIR")));
    assert_string_equal(said(ARENA(SAY("OPEN")), moved, "fr"), "OUVRIR");
}

TEST(a_sign_is_translated) {
    gallery_open(
        ARENA(BLOCK("map.art", "art", "'signs':[{'text':'BUS','at':" POINT(0, 0) "}]")),
        SHOWN(.variant.language = "pt",
              .shared = TABLES(TABLE("pt", "pt", PHRASE("art/signs/0/text", "BUS", "A")))));
    assert_string_equal(gallery_words(KILN_LAYER_UNDER), "A");
}

TEST(a_state_is_translated_where_it_is_shown_and_for_that_player_alone) {
    Blocks pace =
        ARENA(BLOCK("text", "label", "'layer':'top','text':'< {} >','number':'game.pace'"));
    const char *french = TABLES(TABLE("fr", "fr", PHRASE("game.pace/normal", "normal", "moyen")));
    assert_string_equal(said(pace, french, "fr"), "< moyen >");
    assert_string_equal(said(pace, french, "de"), "< normal >");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_text_falls_back_from_the_region_to_the_language_to_the_source),
        cmocka_unit_test(a_translation_of_other_words_is_never_shown),
        cmocka_unit_test(the_key_tells_like_texts_apart_and_is_not_needed_otherwise),
        cmocka_unit_test(a_sign_is_translated),
        cmocka_unit_test(a_state_is_translated_where_it_is_shown_and_for_that_player_alone),
    };
    return cmocka_run_group_tests(tests, NULL, gallery_close);
}
