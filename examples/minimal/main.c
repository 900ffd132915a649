// The least that a game does with Kiln: bring a store up to date, load a map from it, and draw that
// with nothing but triangles.
//
//     minimal http://127.0.0.1:8770 ROOT_KEY my.map.yard yard.bmp
#include <kiln/client.h>
#include <kiln/kiln.h>

#include <SDL.h>
#include <stdio.h>

enum { WIDTH = 1280, HEIGHT = 720, COMMANDS = 8192 };

extern const KilnBytes game_content; // The build makes it from the game's own documents.

// Each needs those above it.
typedef struct Game {
    KilnTransport transport;
    KilnClient *client;
    KilnEngine *engine;
    KilnLoan *loan;
    KilnScene *scene;
    KilnWorld *world;
    KilnScenery *scenery;
    KilnLowering *lowering;
    KilnArena arena;
} Game;

static bool sync_store(Game *game, const char *url, const char *root_key, KilnError *error) {
    if (kiln_curl_open(url, &game->transport, error) != KILN_OK) {
        return false;
    }
    KilnClientDesc desc = {
        .game = "brawl",
        .channel = "live",
        .root_keys = &root_key,
        .root_key_count = 1,
        .player = "a stable id of this player's",
        .app = 1,
        .files = kiln_folder_files("store"),
        .transport = game->transport,
        .clock = kiln_system_clock(),
    };
    if (kiln_client_open(&desc, &game->client, error) != KILN_OK) {
        return false;
    }
    // A game goes on whatever comes of this, with what the store had before.
    if (kiln_client_sync(game->client, &(KilnUpdateDesc){0}, error) != KILN_OK) {
        fprintf(stderr, "Not up to date: %s\n", error->message);
    }
    return true;
}

static bool load_map(Game *game, const char *id, KilnError *error) {
    const KilnItem *item = kiln_client_item(game->client, id);
    if (!item) {
        kiln_fail(error, KILN_NOT_FOUND, "the store has nothing called %s", id);
        return false;
    }
    KilnEngineDesc engine = {.content = game_content};
    KilnWorldDesc world = {.seed = 1, .shown = true};
    return kiln_engine_create(&engine, &game->engine, error) == KILN_OK &&
           kiln_loan_begin(game->client, game->engine, item->pack, KILN_USUAL_VARIANT, &game->loan,
                           error) == KILN_OK &&
           kiln_scene_create(game->engine, kiln_pack_find(kiln_loan_pack(game->loan), id),
                             &game->scene, error) == KILN_OK &&
           kiln_world_create(game->scene, &world, &game->world, error) == KILN_OK &&
           kiln_scenery_create(game->scene, 0, &game->scenery, error) == KILN_OK &&
           kiln_lowering_create(&(KilnLoweringDesc){0}, &game->lowering, error) == KILN_OK;
}

static bool save_picture(Game *game, KilnLowered frame, const char *file) {
    SDL_Vertex *vertices = KILN_NEW(&game->arena, SDL_Vertex, frame.vertex_count);
    for (uint32_t i = 0; vertices && i < frame.vertex_count; i++) {
        KilnVertex from = frame.vertices[i];
        vertices[i] =
            (SDL_Vertex){.position = {from.at.x, HEIGHT - from.at.y},
                         .color = {from.color.r, from.color.g, from.color.b, from.color.a}};
    }
    SDL_Surface *picture =
        SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 0, SDL_PIXELFORMAT_RGB888);
    SDL_Renderer *renderer = SDL_CreateSoftwareRenderer(picture);
    bool saved =
        SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND) == 0 &&
        SDL_RenderGeometry(renderer, NULL, vertices, (int)frame.vertex_count, NULL, 0) == 0 &&
        SDL_RenderFlush(renderer) == 0 && SDL_SaveBMP(picture, file) == 0;
    SDL_DestroyRenderer(renderer);
    SDL_FreeSurface(picture);
    return saved;
}

static bool play_and_draw(Game *game, const char *file, KilnError *error) {
    // A real game gives each step its bodies, and acts on the effects that come back.
    for (int tick = 0; tick < 2 * KILN_TICK_RATE; tick++) {
        kiln_world_step(game->world, NULL);
    }
    KilnDrawList list;
    kiln_draw_list_init(&list, &game->arena, COMMANDS);
    KilnView view = kiln_view_fit((KilnPoint){WIDTH, HEIGHT}, kiln_rect(game->scene->frame.view));
    kiln_scenery_draw(game->scenery, game->world, &view, KILN_LAYER_SKY, KILN_LAYER_TOP, &list);

    KilnLowered frame = kiln_lower(game->lowering, &list, WIDTH, HEIGHT);
    if (!save_picture(game, frame, file)) {
        kiln_fail(error, KILN_DISK_FAILED, "%s", SDL_GetError());
        return false;
    }
    printf("%s has %u triangles.\n", file, (unsigned)frame.vertex_count / 3);
    return true;
}

int main(int argc, char **argv) {
    if (argc != 5) {
        fputs("usage: minimal URL ROOT_KEY MAP_ID PICTURE.bmp\n", stderr);
        return 1;
    }
    Game game = {0};
    KilnError error;
    bool drawn = sync_store(&game, argv[1], argv[2], &error) && load_map(&game, argv[3], &error) &&
                 play_and_draw(&game, argv[4], &error);
    if (!drawn) {
        fprintf(stderr, "%s\n", error.message);
    }
    kiln_arena_release(&game.arena);
    kiln_lowering_destroy(game.lowering);
    kiln_scenery_destroy(game.scenery);
    kiln_world_destroy(game.world);
    kiln_scene_destroy(game.scene);
    kiln_loan_end(game.loan);
    kiln_engine_destroy(game.engine);
    kiln_client_close(game.client);
    kiln_curl_close(&game.transport);
    return !drawn;
}
