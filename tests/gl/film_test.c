// Whole frames of films: each example and template, at the time of its thumbnail.
#include "gl/twins.h"

#include "author/source.h"
#include "brawl/brawl.h"
#include "document/unit.h"
#include "support/content.h"

#include <glob.h>

enum { SAMPLED = 8, USUAL_THUMBNAIL = 2 * KILN_TICK_RATE };

#define FILM_HASH "00000000000000000000000000000000000000000000000000000000000000f1"

static const char *const arena_text =
    "{'doc':'map','id':'floor','blocks':[{'b':'map.frame','id':'frame'},"
    "{'b':'map.solid','id':'ground','p':{'kind':'floor','top':['0m','0m'],'width':'24m'}},"
    "{'b':'map.spawns','id':'spawns','p':{'points':[['-2m','0m'],['2m','0m']]}}]}";

static const char *text_at(json_t *document, const char *pointer) {
    const char *text = json_string_value(pointer_get(document, pointer, &twins.arena));
    return text ? text : "";
}

static KilnTicks thumbnail_time(json_t *film) {
    const char *text = text_at(film, "/studio/thumb/at");
    KilnTicks at = USUAL_THUMBNAIL;
    assert_true(!*text || kiln_unit_parse(KILN_UNIT_TIME, text, strlen(text), &at));
    return at;
}

// Extreme gore draws the most.
static void compare_frame(const KilnEngine *engine, const char *file, json_t *film, bool mirrored) {
    const char *id = text_at(film, "/id");
    KilnStageDesc desc = {compile_text(engine, arena_text, &twins.arena),
                          "floor",
                          {KILN_GORE_EXTREME, KILN_TIER_HIGH},
                          &(KilnPackFile){compile_file(engine, file, &twins.arena), FILM_HASH},
                          1,
                          .films = &(KilnItemName){FILM_HASH, id},
                          .film_count = 1,
                          .rehearsed = true};
    KilnMatchDesc rehearsal = {2, 3, .seed = 1, .first_round = mirrored, .drawn = true};
    KilnStage *stage = NULL;
    KilnMatch *match = NULL;
    assert_int_equal(brawl_game.stage_open(&desc, &stage, NULL), KILN_OK);
    assert_int_equal(brawl_game.match_start(stage, &rehearsal, &match, NULL), KILN_OK);
    for (KilnTicks tick = thumbnail_time(film); tick > 0; tick--) {
        brawl_game.step(match, (KilnInput[KILN_MAX_PLAYERS]){0});
    }
    KilnObservation seen;
    brawl_game.observe(match, &seen);
    if (!seen.screening) {
        fail_msg("%s fits nowhere", id);
    }
    brawl_game.draw(match, (KilnShot){{(float)twins.gpu.width, (float)twins.gpu.height}},
                    twins.list);
    twins_agree(0.5, "%s", id);
    brawl_game.match_end(match);
    brawl_game.stage_close(stage);
    gl_forget(twins.gl);
}

// An even sample of `most` among the files that are films, every other one mirrored.
static void compare_films(const char *pattern, size_t most) {
    glob_t files;
    json_t *films = json_array();
    assert_int_equal(glob(pattern, 0, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        json_t *document = json_load_file(files.gl_pathv[i], 0, NULL);
        if (strcmp(text_at(document, "/doc"), "film") == 0) {
            json_array_append_new(films, json_pack("[sO]", files.gl_pathv[i], document));
        }
        json_decref(document);
    }
    size_t count = json_array_size(films);
    assert_true(count > 0);
    most = count < most || getenv("KILN_SOAK") ? count : most;

    KilnEngine *engine = brawl_engine();
    twins_resize(640, 360, false);
    for (size_t i = 0; i < most; i++) {
        json_t *entry = json_array_get(films, i * count / most);
        compare_frame(engine, text_at(entry, "/0"), json_array_get(entry, 1), i % 2);
    }
    kiln_engine_destroy(engine);
    json_decref(films);
    globfree(&files);
}

TEST(film_templates_agree) {
    compare_films("content/templates/film/*.json", SAMPLED / 4);
}

TEST(film_examples_agree) {
    compare_films("content/examples/*/*.json", SAMPLED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        twins_test(film_templates_agree),
        twins_test(film_examples_agree),
    };
    return TWINS_RUN(tests);
}
