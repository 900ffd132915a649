#include "support/theatre.h"

#include "author/compile.h"
#include "brawl/core/finale/finale.h"

enum { MOST_COMMANDS = 32768 };

#define FILM_HASH "00000000000000000000000000000000000000000000000000000000000000f1"

static Theatre theatre;
static KilnArena arena;
static KilnEngine *engine;
static KilnStage *stage;
static KilnDrawList list;
static KilnTicks now;
static const char *complaint, *repair;

// The first block's comma is left out.
static const char *joined(Blocks blocks, KilnArena *memory) {
    const char *text = "";
    for (; *blocks; blocks++) {
        text = kiln_arena_print(memory, "%s%s", text, *blocks);
    }
    return text + (*text == ',');
}

static KilnBytes compile_map(const KilnEngine *with, Blocks blocks, KilnArena *memory) {
    const char *text = kiln_arena_print(memory,
                                        "{'doc':'map','id':'floor','blocks':[{'b':'map.frame','id':"
                                        "'frame','p':{'size':['80m','30m']}},%s]}",
                                        joined(blocks, memory));
    return compile_text(with, text, memory);
}

KilnStage *theatre_stage(KilnBytes pack, const char *id, KilnVariant variant, KilnBytes map) {
    static uint8_t level[1024];
    static size_t level_size;
    if (level_size == 0) {
        KilnArena scratch = {0};
        KilnEngine *own = brawl_engine();
        KilnBytes bytes = compile_map(
            own, MAP(FLOOR("ground", 0, 0, 24, ""), SPAWNS(POINT(-2, 0), POINT(2, 0), "")),
            &scratch);
        assert_true(bytes.size <= sizeof level);
        level_size = bytes.size;
        memcpy(level, bytes.data, bytes.size);
        kiln_engine_destroy(own);
        kiln_arena_release(&scratch);
    }
    KilnStageDesc desc = {map.data ? map : (KilnBytes){level, level_size},
                          "floor",
                          variant,
                          &(KilnPackFile){pack, FILM_HASH},
                          1,
                          .films = &(KilnItemName){FILM_HASH, id},
                          .film_count = 1,
                          .rehearsed = true};
    KilnStage *opened = NULL;
    KilnError error = {0};
    brawl_game.stage_open(&desc, &opened, &error);
    assert_string_equal(error.message, "");
    return opened;
}

static const char *film_text(Blocks blocks, const char *more) {
    theatre_close(NULL);
    engine = brawl_engine();
    return kiln_arena_print(&arena, "{'doc':'film','id':'film','blocks':[%s]%s}",
                            joined(blocks, &arena), more ? more : "");
}

Theatre *theatre_open(Blocks blocks, TheatreDesc desc) {
    const char *text = film_text(blocks, desc.more);
    KilnBytes map = desc.map ? compile_map(engine, desc.map, &arena) : (KilnBytes){0};
    stage = theatre_stage(compile_text(engine, text, &arena), "film", desc.variant, map);
    KilnMatchDesc match = {2, 3, .seed = desc.seed, .first_round = desc.round, .drawn = true};
    assert_int_equal(brawl_game.match_start(stage, &match, &theatre.match, NULL), KILN_OK);
    assert_true(kiln_draw_list_init(&list, &arena, MOST_COMMANDS));
    list.origins = KILN_NEW(&arena, KilnOrigin, MOST_COMMANDS);
    theatre.film = stage->films[0];
    return &theatre;
}

int theatre_close(void **state) {
    (void)state;
    brawl_game.match_end(theatre.match);
    brawl_game.stage_close(stage);
    kiln_engine_destroy(engine);
    kiln_arena_release(&arena);
    theatre = (Theatre){0};
    arena = (KilnArena){0};
    stage = NULL;
    engine = NULL;
    now = 0;
    return 0;
}

const char *theatre_problems(Blocks blocks) {
    const char *text = film_text(blocks, NULL);
    Source source = source_of_text(text, &arena);
    Diagnostics diagnostics = {.arena = &arena};
    compile_sources(&(CompileDesc){engine, &source, 1, .lint = true}, &diagnostics);
    const char *codes = "";
    for (size_t i = 0; i < diagnostics.count; i++) {
        codes = kiln_arena_print(&arena, "%s%s%s", codes, i ? " " : "", diagnostics.items[i].code);
    }
    complaint = diagnostics.count > 0 ? diagnostics.items[0].message : "";
    repair = diagnostics.count > 0 ? diagnostics.items[0].repair.value : NULL;
    return codes;
}

const char *theatre_complaint(void) {
    return complaint;
}

const char *theatre_repair(void) {
    return repair ? repair : "";
}

const KilnInstant *theatre_run_to(KilnTicks tick) {
    assert_true(now <= tick);
    for (; now < tick; now++) {
        brawl_game.step(theatre.match, (KilnInput[KILN_MAX_PLAYERS]){0});
    }
    assert_non_null(show_screening(theatre.match));
    return kiln_screening_instant(show_screening(theatre.match));
}

KilnFraming theatre_framing(void) {
    return kiln_screening_framing(show_screening(theatre.match));
}

int theatre_signal(const char *name) {
    uint32_t slot = kiln_document_slot(theatre.film->document, name);
    assert_int_not_equal(slot, 0);
    return kiln_world_signals(kiln_screening_world(show_screening(theatre.match)))[slot];
}

Marks theatre_draw(const char *id) {
    const KilnDocument *document = theatre.film->document;
    KilnOrigin wanted = {.film = true};
    for (uint32_t i = 0; id && i < document->node_count; i++) {
        wanted.block = strcmp(document->nodes[i].id, id) == 0 ? (uint16_t)(i + 1) : wanted.block;
    }
    assert_true(!id || wanted.block > 0);
    kiln_draw_list_clear(&list);
    KilnShot shot = {
        {THEATRE_WIDTH, THEATRE_HEIGHT}, .lag = theatre.lag, .comfort = theatre.comfort};
    brawl_game.draw(theatre.match, shot, &list);
    assert_int_equal(list.dropped, 0);
    return marks_in(&list, id ? &wanted : NULL);
}

KilnPoint theatre_pixel(KilnPoint point) {
    KilnFraming framing = theatre_framing();
    KilnLens lens = framing.lens;
    KilnPoint centre = kiln_point_along(lens.centre, framing.shake, lens.width);
    KilnPoint middle = {THEATRE_WIDTH * (0.5F + framing.slide.x), THEATRE_HEIGHT / 2.0F};
    return kiln_transform_apply(
        kiln_transform(middle, lens.roll, THEATRE_WIDTH / lens.width, false),
        kiln_point_sub(point, centre));
}

KilnSoundList theatre_listen(void) {
    KilnSoundList sounds = {0};
    brawl_game.listen(theatre.match, &sounds);
    return sounds;
}

const KilnSound *sound_called(const KilnSoundList *sounds, const char *id) {
    for (const KilnSound *sound = sounds->items; sound < sounds->items + sounds->count; sound++) {
        if (sound->clip && strcmp(sound->clip->id, id) == 0) {
            return sound;
        }
    }
    return NULL;
}
