// The least that a game does with Kiln: load a pack, step its map, and get a frame's draw list.
//
//     export PKG_CONFIG_PATH=PREFIX/lib/pkgconfig
//     cc load.c $(pkg-config --cflags --libs kiln) -o load
//     kiln pack $(find PREFIX/share/kiln/brawl -name "*.json") -o profile.sbp
//     ./load map.sbp profile.sbp
//
// The second pack is the game's own content, with its profile. A map needs it only to name weapons
// and pickups.
#include <kiln/kiln.h>

#include <stdio.h>

static KilnStatus play(const KilnScene *scene, KilnError *error) {
    KilnWorld *world = NULL;
    KilnScenery *scenery = NULL;
    KilnStatus status =
        kiln_world_create(scene, &(KilnWorldDesc){.seed = 1, .shown = true}, &world, error);
    if (status == KILN_OK) {
        status = kiln_scenery_create(scene, 0, &scenery, error);
    }
    KilnArena arena = {0};
    KilnDrawList list;
    if (status == KILN_OK && kiln_draw_list_init(&list, &arena, 4096)) {
        // The game moves its own bodies. This one falls through everything, until it is out.
        KilnBody body = {
            .id = 1, .kind = KILN_BODY_PLAYER, .at = kiln_box_centre(scene->frame.bounds)};
        for (bool out = false; !out; body.at.y -= KILN_MILLI(100)) {
            KilnEffects effects = kiln_world_step(world, &(KilnTickDesc){&body, 1});
            for (uint32_t i = 0; i < effects.count; i++) {
                out |= effects.items[i].kind == KILN_EFFECT_OUT;
            }
        }
        KilnView view = kiln_view_fit((KilnPoint){1280, 720}, kiln_rect(scene->frame.view));
        kiln_scenery_draw(scenery, world, &view, KILN_LAYER_SKY, KILN_LAYER_TOP, &list);
        printf("%s: %u colliders, out at tick %d, %u draw commands\n", scene->document->header.id,
               (unsigned)scene->collider_count, (int)kiln_world_tick(world), (unsigned)list.count);
    }
    kiln_arena_release(&arena);
    kiln_scenery_destroy(scenery);
    kiln_world_destroy(world);
    return status;
}

static KilnStatus play_maps(const KilnEngine *engine, const KilnPack *pack, KilnError *error) {
    KilnStatus status = KILN_OK;
    for (uint32_t i = 0; i < kiln_pack_count(pack) && status == KILN_OK; i++) {
        const KilnDocument *document = kiln_pack_document(pack, i);
        KilnScene *scene = NULL;
        if (document->kind->playable) {
            status = kiln_scene_create(engine, document, &scene, error);
        }
        status = scene ? play(scene, error) : status;
        kiln_scene_destroy(scene);
    }
    return status;
}

int main(int argc, char **argv) {
    static uint8_t data[2][KILN_MAX_PACK_BYTES + 1];
    KilnBytes packs[2] = {0};
    if (argc < 2 || argc > 3) {
        fputs("usage: load PACK [PROFILE]\n", stderr);
        return 1;
    }
    for (int i = 0; i < argc - 1; i++) {
        FILE *file = fopen(argv[i + 1], "rb");
        if (!file) {
            perror(argv[i + 1]);
            return 1;
        }
        packs[i] = (KilnBytes){data[i], fread(data[i], 1, sizeof data[i], file)};
        fclose(file);
    }

    KilnEngine *engine = NULL;
    KilnPack *pack = NULL;
    KilnError error;
    bool played =
        kiln_engine_create(&(KilnEngineDesc){.content = packs[1]}, &engine, &error) == KILN_OK &&
        kiln_pack_load(engine, packs[0], &pack, &error) == KILN_OK &&
        play_maps(engine, pack, &error) == KILN_OK;
    if (!played) {
        fprintf(stderr, "%s\n", error.message);
    }
    kiln_pack_destroy(pack);
    kiln_engine_destroy(engine);
    return !played;
}
