#include "host/shelf.h"

#include "base/text.h"
#include "gate/play.h"
#include "kiln/block.h"
#include "kiln/words.h"

#include <glib.h>
#include <string.h>

enum { SHOWCASE_PLAYERS = 4, SHOWCASE_SEED = 1 };

// A film whose scene cannot be made would keep every match from starting, so it is tried too.
static bool add_document(Bundle *bundle, const KilnDocument *document) {
    Call *call = &bundle->job->call;
    KilnScene *scene = NULL;
    KilnError error;
    if (kiln_scene_create(call->engine, document, &scene, &error) != KILN_OK) {
        return refuse_pack(call, bundle->content.file, &error);
    }
    if (document->kind->playable) {
        bundle->ids[bundle->map_count] = document->header.id;
        bundle->cards[bundle->map_count++] = (KilnMapCard){
            .min_players = (uint32_t)scene->frame.min_players,
            .max_players = (uint32_t)scene->frame.max_players,
        };
    } else if (kiln_document_cosmetic(document)) {
        bundle->cosmetics[bundle->cosmetic_count++] = document;
    } else {
        bundle->films[bundle->film_count++] = document;
    }
    kiln_scene_destroy(scene);
    return true;
}

static bool can_play(const KilnGame *game, const KilnDocument *document) {
    return document->kind->playable || (game->shows_films && kiln_document_film(document)) ||
           (game->dress && kiln_document_cosmetic(document));
}

bool bundle_load(Bundle *bundle, Job *job, const Source *sources, size_t count) {
    *bundle = (Bundle){job};
    Content *content = &bundle->content;
    if (!content_load(&job->call, sources, count, content)) {
        return false;
    }
    bundle->hash = kiln_digest_of(content->bytes);
    uint32_t documents = kiln_pack_count(content->pack);
    bundle->ids = KILN_NEW(&job->arena, const char *, documents);
    bundle->cards = KILN_NEW(&job->arena, KilnMapCard, documents);
    bundle->films = KILN_NEW(&job->arena, const KilnDocument *, documents);
    bundle->cosmetics = KILN_NEW(&job->arena, const KilnDocument *, documents);
    const KilnDocument *first =
        content->subject ? kiln_pack_find(content->pack, content->subject) : NULL;
    bool added = !first || !can_play(job->call.game, first) || add_document(bundle, first);
    for (uint32_t i = 0; i < documents && added; i++) {
        const KilnDocument *document = kiln_pack_document(content->pack, i);
        added = !can_play(job->call.game, document) || document == first ||
                add_document(bundle, document);
    }
    return added && (bundle->film_count + bundle->cosmetic_count > 0 ||
                     content_find_map(&job->call, content, NULL));
}

void bundle_release(Bundle *bundle) {
    if (bundle->job) {
        content_release(&bundle->job->call, &bundle->content);
        job_end(bundle->job);
    }
    *bundle = (Bundle){0};
}

uint32_t bundle_find(const Bundle *bundle, const char *id, uint32_t otherwise) {
    for (uint32_t map = 0; map < bundle->map_count; map++) {
        if (strcmp(bundle->ids[map], id) == 0) {
            return map;
        }
    }
    return otherwise;
}

KilnStageDesc bundle_stage(const Bundle *bundle, const char *id, KilnVariant variant) {
    const Content *content = &bundle->content;
    return (KilnStageDesc){content->bytes, id, variant, content->libraries.files,
                           content->libraries.count};
}

KilnStatus scene_open(Scene *scene, const KilnGame *game, const KilnStageDesc *stage,
                      const KilnMatchDesc *match, KilnError *error) {
    *scene = (Scene){0};
    KilnStatus status = game->stage_open(stage, &scene->stage, error);
    if (status == KILN_OK) {
        status = game->match_start(scene->stage, match, &scene->match, error);
    }
    if (status != KILN_OK) {
        scene_close(scene, game);
    }
    return status;
}

void scene_close(Scene *scene, const KilnGame *game) {
    if (scene->match) {
        game->match_end(scene->match);
    }
    if (scene->stage) {
        game->stage_close(scene->stage);
    }
    *scene = (Scene){0};
}

size_t shelf_bundle_count(const Shelf *shelf) {
    return 1 + shelf->worn_count + shelf->delivered_count + shelf->builtin_count;
}

const Bundle *shelf_bundle(const Shelf *shelf, size_t index) {
    if (index <= shelf->worn_count) {
        return index == 0 ? &shelf->own : &shelf->worn[index - 1];
    }
    index -= 1 + shelf->worn_count;
    return index < shelf->delivered_count ? &shelf->delivered[index]
                                          : &shelf->builtins[index - shelf->delivered_count];
}

static void list_bundle(Shelf *shelf, const Bundle *bundle) {
    for (uint32_t map = 0; map < bundle->map_count; map++) {
        shelf->slots = kiln_arena_grow(&shelf->arena, shelf->slots, shelf->count, sizeof(Slot));
        shelf->cards =
            kiln_arena_grow(&shelf->arena, shelf->cards, shelf->count, sizeof(KilnMapCard));
        shelf->slots[shelf->count] = (Slot){bundle, map};
        shelf->cards[shelf->count] = bundle->cards[map];
        shelf->cards[shelf->count++].given = bundle == &shelf->own;
    }
}

static void list_maps(Shelf *shelf) {
    kiln_arena_release(&shelf->arena);
    shelf->arena = tool_arena();
    shelf->count = 0;
    shelf->listing++;
    for (size_t i = 0; i < shelf_bundle_count(shelf); i++) {
        list_bundle(shelf, shelf_bundle(shelf, i));
    }
    shelf_name_maps(shelf, NULL);
}

static void add_builtin(Shelf *shelf, const Call *call, Bundle bundle) {
    shelf->builtins =
        kiln_arena_grow(call->arena, shelf->builtins, shelf->builtin_count, sizeof bundle);
    shelf->builtins[shelf->builtin_count++] = bundle;
}

static void shelve(Shelf *shelf, const Call *call, Source source, const KilnBuiltin *builtin) {
    Bundle bundle;
    if (bundle_load(&bundle, job_begin(call), &source, 1)) {
        bundle.builtin = builtin;
        add_builtin(shelf, call, bundle);
    } else {
        bundle_release(&bundle);
    }
}

static void shelve_folder(Shelf *shelf, const Call *call, const char *folder) {
    for (size_t i = 0; studio_files[i][0]; i++) {
        if (kiln_text_after(studio_files[i][0], folder)) {
            shelve(shelf, call,
                   (Source){studio_files[i][0], studio_files[i][1], strlen(studio_files[i][1])},
                   NULL);
        }
    }
}

void shelf_open(Shelf *shelf, const Call *call, Bundle own) {
    *shelf = (Shelf){call->game, own};
    shelve_folder(shelf, call, "templates/map/");
    for (uint32_t i = 0; i < call->game->builtin_count; i++) {
        const KilnBuiltin *builtin = &call->game->builtins[i];
        shelve(shelf, call, content_builtin_source(call, builtin, NULL), builtin);
    }
    shelve_folder(shelf, call, "recipes/map/");
    list_maps(shelf);
}

static uint32_t find_map(const Shelf *shelf, const KilnStageDesc *stage) {
    Digest hash = kiln_digest_of(stage->pack);
    for (uint32_t map = 0; map < shelf->count; map++) {
        const Slot *slot = &shelf->slots[map];
        if (kiln_digest_equal(&slot->bundle->hash, &hash) &&
            strcmp(slot->bundle->ids[slot->index], stage->id) == 0) {
            return map;
        }
    }
    return shelf->count;
}

// Its packs go by the arena's name, so that their assets are looked for beside that.
static bool shelve_arena(Shelf *shelf, Call *call, const Arena *arena) {
    const KilnStageDesc *stage = &arena->stage;
    Source *packs = KILN_NEW(call->arena, Source, stage->library_count + 1);
    for (uint32_t i = 0; i <= stage->library_count; i++) {
        KilnBytes bytes = i < stage->library_count ? stage->libraries[i].bytes : stage->pack;
        packs[i] = (Source){arena->name, (const char *)bytes.data, bytes.size};
    }
    Bundle bundle;
    if (!bundle_load(&bundle, job_begin(call), packs, stage->library_count + 1)) {
        job_hand_up(bundle.job, call, false);
        bundle_release(&bundle);
        return false;
    }
    shelf_close_showcases(shelf);
    add_builtin(shelf, call, bundle);
    list_maps(shelf);
    return true;
}

bool shelf_find_arena(Shelf *shelf, Call *call, const Arena *arena, uint32_t *map) {
    bool shelved =
        find_map(shelf, &arena->stage) < shelf->count || shelve_arena(shelf, call, arena);
    *map = shelved ? find_map(shelf, &arena->stage) : 0;
    return shelved;
}

static void release_delivered(Shelf *shelf) {
    for (size_t i = 0; i < shelf->delivered_count; i++) {
        bundle_release(&shelf->delivered[i]);
    }
    g_free(shelf->delivered);
}

void shelf_close(Shelf *shelf) {
    shelf_close_showcases(shelf);
    release_delivered(shelf);
    bundle_release(&shelf->own);
    for (size_t i = 0; i < shelf->worn_count; i++) {
        bundle_release(&shelf->worn[i]);
    }
    for (size_t i = 0; i < shelf->builtin_count; i++) {
        bundle_release(&shelf->builtins[i]);
    }
    kiln_arena_release(&shelf->arena);
}

uint32_t shelf_replace(Shelf *shelf, Bundle own, uint32_t map) {
    uint32_t before = shelf->own.map_count;
    uint32_t moved =
        map < before ? bundle_find(&own, shelf->own.ids[map], 0) : map - before + own.map_count;
    shelf_close_showcases(shelf);
    bundle_release(&shelf->own);
    shelf->own = own;
    list_maps(shelf);
    return moved;
}

void shelf_replace_worn(Shelf *shelf, size_t index, Bundle bundle) {
    shelf_close_showcases(shelf);
    bundle_release(&shelf->worn[index]);
    shelf->worn[index] = bundle;
    list_maps(shelf);
}

uint32_t shelf_deliver(Shelf *shelf, const Bundle *bundles, size_t count, uint32_t map) {
    const Slot *slot = &shelf->slots[map];
    char *chosen = map < shelf->count ? g_strdup(slot->bundle->ids[slot->index]) : NULL;
    shelf_close_showcases(shelf);
    release_delivered(shelf);
    shelf->delivered = g_memdup2(bundles, count * sizeof *bundles);
    shelf->delivered_count = count;
    list_maps(shelf);

    uint32_t moved = 0;
    for (uint32_t i = shelf->count; i-- > 0;) {
        slot = &shelf->slots[i];
        moved = g_strcmp0(slot->bundle->ids[slot->index], chosen) == 0 ? i : moved;
    }
    g_free(chosen);
    return moved;
}

void shelf_name_maps(Shelf *shelf, const char *language) {
    for (uint32_t map = 0; map < shelf->count; map++) {
        const Slot *slot = &shelf->slots[map];
        const char *id = slot->bundle->ids[slot->index];
        const char *name =
            kiln_document_name(kiln_pack_find(slot->bundle->content.pack, id), language);
        shelf->cards[map].name = *name ? name : id;
    }
}

static uint32_t showcase_players(const KilnMapCard *card) {
    return (uint32_t)kiln_clamp(SHOWCASE_PLAYERS, (int32_t)card->min_players,
                                (int32_t)card->max_players);
}

KilnMatch *shelf_showcase(Shelf *shelf, uint32_t map, KilnVariant variant) {
    Slot *slot = &shelf->slots[map];
    if (!slot->tried) {
        KilnStageDesc stage = bundle_stage(slot->bundle, slot->bundle->ids[slot->index], variant);
        KilnMatchDesc match = {showcase_players(&shelf->cards[map]), .seed = SHOWCASE_SEED,
                               .drawn = true};
        match.rules.no_formulas = slot->bundle->no_formulas;
        scene_open(&slot->showcase, shelf->game, &stage, &match, NULL);
        slot->tried = true;
    }
    return slot->showcase.match;
}

void shelf_step_showcase(Shelf *shelf, uint32_t map, KilnVariant variant) {
    KilnMatch *match = shelf_showcase(shelf, map, variant);
    if (match) {
        play_tick(shelf->game, match, showcase_players(&shelf->cards[map]));
    }
}

void shelf_close_showcases(Shelf *shelf) {
    for (Slot *slot = shelf->slots; slot < shelf->slots + shelf->count; slot++) {
        scene_close(&slot->showcase, shelf->game);
        slot->tried = false;
    }
}
