// No parameter of a score is accepted and then ignored.
#include "stand.h"

#include "document/value.h"
#include "support/ring.h"

static const char usual[] =
    "'key':'C','mode':'major','tempo':240,'meter':'4/4','seed':1,"
    "'sections':[{'name':'b','chords':'V','when':'game.time > 72t'},"
    "{'name':'a','chords':'I','bars':4,'phrase':2}],"
    "'layers':[{'name':'more','level':{'expr':'step(0.5s, "
    "time)','else':'0%'},'when':true,'ease':1}],"
    "'stems':[{'kind':'bass','sound':'tone','figure':'roots','pattern':'','in':'a','steps':2},"
    "{'kind':'arpeggio','sound':'tick','order':'up','octaves':1,'floor':'C5','layer':'more'},"
    "{'kind':'melody','sound':'swell','level':'-6dB','pan':'0%','loose':'5%','gate':'90%'}]";

// Written notes tie a score to its meter, so they have a score of their own.
static const char written[] = IN_C ONE_SECTION("I") STEMS(TONE("'notes':'5:8'"));

// A row, the first text to replace, what replaces it, and the score if not the usual.
static const char *const changes[][4] = {
    {"key", "'key':'C'", "'key':'D'"},
    {"mode", "'major'", "'minor'"},
    {"tempo", "240", "241"},
    {"meter", "4/4", "3/4"},
    {"seed", "'seed':1", "'seed':2"},
    {"sections/chords", "'V'", "'V7'"},
    {"sections/bars", "'bars':4", "'bars':3"},
    {"sections/when", "> 72t", "> 20t"},
    {"sections/phrase", "'phrase':2", "'phrase':0"},
    {"layers/level", "step(0.5s", "step(0.6s"},
    {"layers/when", "'when':true", "'when':'game.time < 1s'"},
    {"layers/ease", "'ease':1", "'ease':2"},
    {"stems/kind", "'melody'", "'pad'"},
    {"stems/sound", "'swell'", "'tone'"},
    {"stems/in", "'in':'a'", "'in':['a','b']"},
    {"stems/layer", ",'layer':'more'", ""},
    {"stems/level", "-6dB", "-7dB"},
    {"stems/pan", "'pan':'0%'", "'pan':'10%'"},
    {"stems/loose", "'loose':'5%'", "'loose':'10%'"},
    {"stems/floor", "'C5'", "'D5'"},
    {"stems/steps", "'steps':2", "'steps':3"},
    {"stems/gate", "'90%'", "'80%'"},
    {"stems/notes", "'5:8'", "'6:8'", written},
    {"stems/pattern", "'pattern':''", "'pattern':'x.x.x.x.'"},
    {"stems/figure", "'roots'", "'fifths'"},
    {"stems/order", "'up'", "'down'"},
    {"stems/octaves", "'octaves':1", "'octaves':2"},
};

// Plays two seconds of a round, which reach section b, and then three of a slow one, which do not.
static uint64_t hash_of(const char *params) {
    stand_open(params);
    const KilnNode *score = stand_score();
    KilnMatch *match = NULL;
    for (int tick = 0; tick < 5 * KILN_TICK_RATE; tick++) {
        if (tick == 0 || tick == 2 * KILN_TICK_RATE) {
            match = ring_open(MAP(GROUND, SPAWNS(POINT(-5, 0), POINT(5, 0), "")), ALONE());
        }
        ring_hold(IDLE, tick < 2 * KILN_TICK_RATE || tick % 3 == 0);
        KilnSound sound = LOOP();
        score->block->voicing->follow(&(KilnCanvas){.world = match->world}, score, &sound.cue);
        stand_play(sound, (tick + 1.0) / KILN_TICK_RATE);
    }
    ring_close(NULL);
    return stand_hash();
}

TEST(every_change_changes_the_samples) {
    uint64_t before = hash_of(usual);
    assert_int_equal(hash_of(usual), before);
    for (size_t i = 0; i < KILN_COUNT(changes); i++) {
        KilnArena arena = {0};
        const char *score = changes[i][3] ? changes[i][3] : usual;
        uint64_t unchanged = score == usual ? before : hash_of(score);
        const char *at = strstr(score, changes[i][1]);
        assert_non_null(at);
        if (hash_of(kiln_arena_print(&arena, "%.*s%s%s", (int)(at - score), score, changes[i][2],
                                     at + strlen(changes[i][1]))) == unchanged) {
            fail_msg("%s changes nothing", changes[i][0]);
        }
        kiln_arena_release(&arena);
    }
}

static void assert_tried(const KilnType *type, const char *prefix, KilnArena *arena) {
    for (const KilnField *field = type->fields; field < type->fields + type->count; field++) {
        const char *name = kiln_arena_print(arena, "%s%s", prefix, field->name);
        const KilnType *inner = kiln_type_inner(field->type);
        bool tried = strcmp(field->name, "name") == 0;
        for (size_t i = 0; i < KILN_COUNT(changes); i++) {
            tried |= strcmp(changes[i][0], name) == 0;
        }
        if (inner->kind == KILN_TYPE_RECORD) {
            assert_tried(inner, kiln_arena_print(arena, "%s/", name), arena);
        } else if (!tried) {
            fail_msg("no change to %s is tried", name);
        }
    }
}

TEST(every_parameter_but_a_name_has_a_change) {
    KilnArena arena = {0};
    stand_open(usual);
    assert_tried(stand_score()->block->params, "", &arena);
    kiln_arena_release(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_change_changes_the_samples),
        cmocka_unit_test(every_parameter_but_a_name_has_a_change),
    };
    return cmocka_run_group_tests(tests, NULL, stand_close);
}
