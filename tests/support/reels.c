#include "support/reels.h"

KilnStage *reels_open(Blocks map, Blocks films, KilnGore gore) {
    KilnArena arena = {0};
    KilnEngine *engine = brawl_engine();
    const char *text = "{'doc':'map','id':'ring','blocks':["
                       "{'b':'map.frame','id':'frame','p':{'size':['80m','30m']}}";
    for (; *map; map++) {
        text = kiln_arena_print(&arena, "%s%s", text, *map);
    }
    KilnPackFile packs[KILN_MAX_FILMS];
    KilnItemName names[KILN_MAX_FILMS];
    KilnStageDesc desc = {compile_text(engine, kiln_arena_print(&arena, "%s]}", text), &arena),
                          "ring", KILN_USUAL_VARIANT, packs, .films = names};
    desc.variant.gore = gore;
    for (uint32_t i = 0; films && films[i]; i++) {
        names[i] = (KilnItemName){kiln_arena_print(&arena, "%064u", i),
                                  kiln_arena_print(&arena, "test.film-%u", i)};
        text = kiln_arena_print(&arena, "{'doc':'film','id':'%s','blocks':[%s]}", names[i].id,
                                films[i]);
        packs[i] = (KilnPackFile){compile_text(engine, text, &arena), names[i].pack};
        desc.library_count = desc.film_count = i + 1;
    }
    KilnStage *stage = NULL;
    assert_int_equal(brawl_game.stage_open(&desc, &stage, NULL), KILN_OK);
    kiln_engine_destroy(engine);
    kiln_arena_release(&arena);
    return stage;
}

uint8_t reels_number(const KilnStage *stage, const char *id) {
    const KilnDocument *profile = kiln_engine_profile(stage->engine);
    uint8_t index = 0;
    while (strcmp(profile->nodes[index].id, id) != 0) {
        assert_true(++index < profile->node_count);
    }
    return index + 1;
}
