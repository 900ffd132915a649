// Eight fighters in the heaviest loadouts that are valid stay within the low tier's budgets. The
// shapes are counted in the frames, and no meter is asked.
#include "support/content.h"

#include "author/diagnostics.h"
#include "brawl/brawl.h"
#include "gate/builtin.h"
#include "gate/fitting.h"
#include "gate/play.h"

#include <string.h>

enum { COMMANDS = 32768, POINTS_PER_SHAPE = 8, FRAME_INTERVAL = 10 };

#define RIBBON(id, on) \
    ",{'b': 'cos.ribbon', 'id': '" id "', 'p': {'on': '" on "', 'widths': '45cm', 'life': '0.6s'," \
    " 'colors': ['#f00', '#f80', '#ff0', '#0f0', '#00f', '#f0f']}}"
#define AURA \
    ",{'b': 'cos.aura', 'id': 'aura', 'p': {'layers': [{'kind': 'tongues', 'fill': '#f80'," \
    " 'count': 12}, {'kind': 'ring', 'fill': '#fff'}, {'kind': 'ring', 'fill': '#0ff'}]}}"
#define PREMIUM \
    ",{'b': 'cos.premium', 'id': 'premium', 'p': {'ammo': {'trail': '#ff0', 'round': 'round'}," \
    " 'impact': {'kind': 'coins'}, 'sparks': {'kind': 'coins'}, 'burst': {'kind': 'coins'}}}"

static const struct {
    const char *anchor, *extras;
} slots[KILN_WEAR_SLOT_COUNT] = {
    [KILN_WEAR_WEAPON] = {"grip", RIBBON("one", "muzzle") PREMIUM},
    [KILN_WEAR_HAT] = {"crown", RIBBON("one", "crown")},
    [KILN_WEAR_FACE] = {"face", ""},
    [KILN_WEAR_HAIR] = {"head", RIBBON("one", "head")},
    [KILN_WEAR_OUTFIT] = {"chest", ""},
    [KILN_WEAR_BODY] = {"hips", ""},
    [KILN_WEAR_COLOR] = {"chest", ""},
    [KILN_WEAR_BACK] = {"back", RIBBON("one", "back")},
    [KILN_WEAR_PLATE] = {"plate", ""},
    [KILN_WEAR_KILL_FX] = {"chest", AURA},
    [KILN_WEAR_WIN_DANCE] = {"chest", AURA},
    [KILN_WEAR_EMOTE] = {"chest", AURA},
    [KILN_WEAR_POSE] = {"chest", AURA},
    [KILN_WEAR_AURA] = {"chest", AURA},
    [KILN_WEAR_TRAIL] = {"chest", RIBBON("one", "chest") RIBBON("two", "hips")},
};

// With all art at its cap, an outfit sheds its particles, ribbons and auras. With a sixth of that,
// it keeps them all, so that those are counted too.
static const uint32_t art_percents[] = {100, 16};

static const char *rig_of(const char *id, uint32_t shapes, KilnArena *arena) {
    const char *parts = "";
    for (uint32_t i = 0; i < shapes; i++) {
        parts = kiln_arena_print(
            arena, "%s%s{'kind': 'circle', 'at': ['0m', '0m'], 'radius': '5cm', 'fill': '#08f'}",
            parts, i ? "," : "");
    }
    return kiln_arena_print(arena, "{'b': 'rig', 'id': '%s', 'p': {'parts': [%s]}}", id, parts);
}

static KilnLoadout heaviest(const KilnEngine *engine, uint32_t percent, KilnArena *arena) {
    KilnLoadout loadout = {0};
    for (KilnWearSlot slot = KILN_WEAR_WEAPON; slot <= KILN_WEAR_TRAIL; slot++) {
        const char *text = kiln_arena_print(
            arena,
            "{'doc': 'cosmetic', 'id': 'test.item', 'blocks': ["
            "{'b': 'cos.item', 'id': 'item', 'p': {'slot': '%s'}}, %s, %s,"
            "{'b': 'cos.art', 'id': 'worn', 'p': {'rig': 'art', 'on': '%s'}},"
            "{'b': 'cos.emitter', 'id': 'coins', 'p': {'preset': 'coins', 'on': '%s', 'count': 24}}"
            "%s]}",
            KilnWearSlot_choices[slot].name,
            rig_of("art", kiln_slot_caps(slot).shapes * percent / 100, arena),
            rig_of("round", 8, arena), slots[slot].anchor, slots[slot].anchor, slots[slot].extras);
        fitting_add(&loadout, &(KilnStageDesc){compile_text(engine, text, arena), "test.item"},
                    arena);
    }
    return loadout;
}

// As budgets count them: a long outline is several.
static uint32_t count_shapes(const KilnCommand *commands, uint32_t count) {
    uint32_t shapes = 0;
    for (const KilnCommand *next = commands; next < commands + count; next++) {
        if (next->kind == KILN_DRAW_PICTURE) {
            shapes += count_shapes(next->placed.picture->commands, next->placed.picture->count);
        } else if (next->kind == KILN_DRAW_PATH) {
            shapes += 1 + next->path.count / POINTS_PER_SHAPE;
        } else if (next->kind == KILN_DRAW_STROKE) {
            shapes += 1 + next->stroke.count / POINTS_PER_SHAPE;
        } else {
            shapes += next->kind < KILN_DRAW_PICTURE;
        }
    }
    return shapes;
}

static uint32_t take_count(KilnDrawList *list) {
    uint32_t shapes = count_shapes(list->commands, list->count);
    assert_int_equal(list->dropped, 0);
    kiln_draw_list_clear(list);
    return shapes;
}

typedef struct Fixture {
    KilnArena arena;
    KilnEngine *engine;
    KilnDrawList list;
    KilnLoadout loadouts[KILN_COUNT(art_percents)];
    KilnStageDesc arenas[16];
    int arena_count;
} Fixture;

static int set_up(void **state) {
    static const char *const templates[] = {"basic", "big", "follow", "hazard", "puzzle"};
    static Fixture fixture;
    KilnArena *arena = &fixture.arena;
    fixture = (Fixture){tool_arena(), brawl_engine()};
    kiln_draw_list_init(&fixture.list, arena, COMMANDS);
    for (size_t i = 0; i < KILN_COUNT(art_percents); i++) {
        fixture.loadouts[i] = heaviest(fixture.engine, art_percents[i], arena);
    }
    for (uint32_t i = 0; i < brawl_game.builtin_count; i++) {
        const KilnBuiltin *builtin = &brawl_game.builtins[i];
        if (strncmp(builtin->name, "map/", strlen("map/")) == 0) {
            const char *id = builtin_id(builtin, arena);
            fixture.arenas[fixture.arena_count++] =
                (KilnStageDesc){builtin_pack(fixture.engine, builtin, id, arena), id};
        }
    }
    for (size_t i = 0; i < KILN_COUNT(templates); i++) {
        const char *file = kiln_arena_print(arena, "content/templates/map/%s.json", templates[i]);
        fixture.arenas[fixture.arena_count++] =
            (KilnStageDesc){compile_file(fixture.engine, file, arena),
                            kiln_arena_print(arena, "template.map.%s", templates[i])};
    }
    *state = &fixture;
    return 0;
}

static int tear_down(void **state) {
    Fixture *fixture = *state;
    kiln_engine_destroy(fixture->engine);
    kiln_arena_release(&fixture->arena);
    return 0;
}

static KilnStage *open_low(KilnStageDesc desc) {
    KilnStage *stage = NULL;
    desc.variant = (KilnVariant){KILN_GORE_EXTREME, KILN_TIER_LOW};
    assert_int_equal(brawl_game.stage_open(&desc, &stage, NULL), KILN_OK);
    return stage;
}

static KilnMatch *start(const KilnStage *stage, const KilnLoadout *loadout, uint32_t players) {
    KilnMatchDesc desc = {players, .seed = 1, .rules = {KILN_PACE_CHAOS}, .drawn = true};
    KilnMatch *match = NULL;
    assert_int_equal(brawl_game.match_start(stage, &desc, &match, NULL), KILN_OK);
    assert_int_equal(fitting_dress(&brawl_game, match, players, loadout, NULL), KILN_OK);
    return match;
}

static void each_outfit_adds_no_more_than_its_budget(void **state) {
    Fixture *fixture = *state;
    KilnStage *stage = open_low(fixture->arenas[0]);
    for (size_t i = 0; i < KILN_COUNT(fixture->loadouts); i++) {
        KilnMatch *match = start(stage, &fixture->loadouts[i], 1);
        uint32_t most = 0;
        for (uint32_t turn = 0; turn < 2 * brawl_game.pose_count; turn++) {
            KilnModelDesc model = {0, turn / 2, 80, turn % 2 ? "rifle" : NULL, FITTING_EVERY_DEED};
            brawl_game.model(match, &model, &fixture->list);
            fitting_draw_plate(&brawl_game, match, 0, &fixture->list);
            uint32_t dressed = take_count(&fixture->list);
            model.player = 1;
            brawl_game.model(match, &model, &fixture->list);
            uint32_t added = dressed - take_count(&fixture->list);
            most = added > most ? added : most;
        }
        print_message("with %u%% art an outfit has %u shapes at most\n", art_percents[i], most);
        assert_in_range(most, kiln_outfit_budget(KILN_TIER_LOW) / 2,
                        kiln_outfit_budget(KILN_TIER_LOW));
        brawl_game.match_end(match);
    }
    brawl_game.stage_close(stage);
}

static uint32_t fullest_frame(Fixture *fixture, const KilnStage *stage, const KilnLoadout *worn) {
    KilnMatch *match = start(stage, worn, KILN_MAX_PLAYERS);
    uint32_t most = 0;
    for (int tick = 0; tick < test_repeats(2, 120) * KILN_TICK_RATE; tick++) {
        play_tick(&brawl_game, match, KILN_MAX_PLAYERS);
        if (tick % FRAME_INTERVAL == 0) {
            brawl_game.draw(match, (KilnShot){{1280, 720}, true, true}, &fixture->list);
            uint32_t shapes = take_count(&fixture->list);
            most = shapes > most ? shapes : most;
        }
    }
    brawl_game.match_end(match);
    return most;
}

static void a_whole_frame_of_eight_is_within_the_tier(void **state) {
    Fixture *fixture = *state;
    for (int i = 0; i < fixture->arena_count; i++) {
        KilnStage *stage = open_low(fixture->arenas[i]);
        for (size_t j = 0; j < KILN_COUNT(fixture->loadouts); j++) {
            uint32_t most = fullest_frame(fixture, stage, &fixture->loadouts[j]);
            print_message("%s with %u%% art: %u shapes\n", fixture->arenas[i].id, art_percents[j],
                          most);
            assert_in_range(most, KILN_MAX_PLAYERS * kiln_outfit_budget(KILN_TIER_LOW) / 2,
                            kiln_tier_budget(KILN_TIER_LOW));
        }
        brawl_game.stage_close(stage);
    }
}

static void all_slots_together_leave_a_fifth_of_the_face(void **state) {
    (void)state;
    KilnFix hidden = 0;
    for (KilnWearSlot slot = KILN_WEAR_WEAPON; slot <= KILN_WEAR_TRAIL; slot++) {
        hidden += slot == KILN_WEAR_EMOTE ? 0 : kiln_slot_caps(slot).face;
    }
    assert_in_range(hidden, 0, KILN_ONE * 4 / 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_outfit_adds_no_more_than_its_budget),
        cmocka_unit_test(a_whole_frame_of_eight_is_within_the_tier),
        cmocka_unit_test(all_slots_together_leave_a_fifth_of_the_face),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
