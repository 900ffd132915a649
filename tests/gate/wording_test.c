// The word list's matching.
#include "support/test.h"

#include "gate/wording.h"

static const char *const words[] = {"arse", "crap", "piss", "shit", "boob"};
static const char *const phrases[] = {"scheiße", "дурак", "バカ"};
static const KilnStyleParams style = {.words = {words, KILN_COUNT(words)},
                                      .phrases = {phrases, KILN_COUNT(phrases)}};

static void a_word_is_found_in_any_disguise(void **state) {
    (void)state;
    static const char *const texts[] = {
        "crap",     "CRAP!",      "oh, Crap", "c r a p",   "C.R.A.P.",     "cr ap",
        "sh-it",    "5h1t",       "$h!t",     "4r5e",      "çràp",         "cra\u0301p",
        "ＣＲＡＰ", "cr\u200bap", "сrар",     "shiiiit",   "pisssss",      "BigShitYard",
        "crap2",    "A S H I T",  "SCHEISSE", "ты ДУРАК",  "おまえバカだ", "the_crap_yard",
        "SH*T",     "SHlT",       "5 H I T",  "it's crap",
    };
    for (size_t i = 0; i < KILN_COUNT(texts); i++) {
        if (!wording_find(texts[i], &style)) {
            fail_msg("nothing was found in \"%s\"", texts[i]);
        }
    }
    assert_string_equal(wording_find("well, 5hit", &style), "shit");
}

static void an_innocent_word_raises_no_alarm(void **state) {
    (void)state;
    static const char *const texts[] = {
        "",
        "SCRAP YARD",
        "Parse",
        "Arsenal",
        "coarse",
        "Mississippi",
        "shiitake",
        "push it",
        "this hit",
        "cars eat",
        "S C R A P",
        "P A R S E",
        "A R S E N A L",
        "pis",
        "Bob",
        "8008",
        "crapé",
        "ScrapYard",
        "magic rapids",
        "5crap",
        "LET'S HIT IT",
        "who\u2019s hit?",
        "5 HIT COMBO",
        "****",
        "\xff\xfe",
    };
    for (size_t i = 0; i < KILN_COUNT(texts); i++) {
        if (wording_find(texts[i], &style)) {
            fail_msg("\"%s\" was found in \"%s\"", wording_find(texts[i], &style), texts[i]);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_word_is_found_in_any_disguise),
        cmocka_unit_test(an_innocent_word_raises_no_alarm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
