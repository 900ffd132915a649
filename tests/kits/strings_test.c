#include "support/gallery.h"

#define LANGUAGES \
    "'languages':{'en':{'bus':'BUS','go':'GO'},'pt':{'bus':'AUTOCARRO','go':'VAI'},'pt-BR':{'bus'" \
    ":'ONIBUS'}}"
#define STRINGS(params) BLOCK("strings", "words", params)
#define SAY(key) BLOCK("text", "text", "'layer':'top','strings':'words','text':'" key "'")

static const char *said(Blocks blocks, const char *language) {
    gallery_open(blocks, SHOWN(.variant.language = language));
    return gallery_words(KILN_LAYER_TOP);
}

TEST(a_key_falls_back_from_the_region_to_the_language_to_the_tables_own) {
    Blocks bus = ARENA(STRINGS(LANGUAGES), SAY("bus"));
    assert_string_equal(said(bus, "pt-BR"), "ONIBUS");
    assert_string_equal(said(bus, "PT_br"), "ONIBUS");
    assert_string_equal(said(bus, "pt-BR-x-south"), "ONIBUS");
    assert_string_equal(said(bus, "pt-PT"), "AUTOCARRO");
    assert_string_equal(said(bus, "ptx"), "BUS");
    assert_string_equal(said(bus, ""), "BUS");
    assert_string_equal(said(bus, NULL), "BUS");
    assert_string_equal(said(ARENA(STRINGS(LANGUAGES), SAY("go")), "pt-BR"), "VAI");
    assert_string_equal(said(ARENA(STRINGS(LANGUAGES ",'fallback':'pt'"), SAY("go")), "de"), "VAI");
}

TEST(a_sign_takes_its_words_from_a_shared_document) {
    gallery_open(
        ARENA(BLOCK("map.art", "art",
                    "'strings':'town.words','signs':[{'text':'bus','at':" POINT(0, 0) "}]")),
        SHOWN(.variant.language = "pt",
              .shared = "{'doc':'strings','id':'town.words','blocks':[{'b':'strings','id':'main','"
                        "p':{" LANGUAGES "}}]}"));
    assert_string_equal(gallery_words(KILN_LAYER_UNDER), "AUTOCARRO");
}

TEST(a_language_that_lacks_a_key_is_reported_unless_its_parent_has_it) {
    assert_string_equal(gallery_problems(ARENA(STRINGS(LANGUAGES))), "");
    Blocks lacking =
        ARENA(STRINGS("'languages':{'en':{'a':'A','b':'B'},'de':{'a':'AH'}}"), SAY("b"));
    assert_string_equal(gallery_problems(lacking), "missing-string");
    assert_string_equal(said(lacking, "de"), "B");
}

TEST(what_could_leave_a_player_with_no_words_is_refused) {
    assert_string_equal(gallery_problems(ARENA(STRINGS(LANGUAGES), SAY("buss"))), "unknown-string");
    assert_string_equal(
        gallery_problems(
            ARENA(STRINGS(LANGUAGES),
                  BLOCK("map.art", "art",
                        "'strings':'words','signs':[{'text':'tram','at':" POINT(0, 0) "}]"))),
        "unknown-string");
    assert_string_equal(gallery_problems(ARENA(SAY("go"), STRINGS(LANGUAGES ",'fallback':'de'"))),
                        "unknown-language");
    assert_string_equal(
        gallery_problems(ARENA(STRINGS("'languages':{'en':{'a':'A'},'de':{'a':'A','b':'B'}}"))),
        "unknown-string");
    assert_string_equal(
        gallery_problems(ARENA(STRINGS("'languages':{'en':{'a':'A'},'EN':{'a':'B'}}"))),
        "duplicate-id");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_falls_back_from_the_region_to_the_language_to_the_tables_own),
        cmocka_unit_test(a_sign_takes_its_words_from_a_shared_document),
        cmocka_unit_test(a_language_that_lacks_a_key_is_reported_unless_its_parent_has_it),
        cmocka_unit_test(what_could_leave_a_player_with_no_words_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, gallery_close);
}
