#include "host/programme.h"

#include <string.h>

static void add_reel(Programme *programme, Reel reel) {
    const char *id = reel.film->header.id;
    Reel *place = programme->reels;
    Reel *end = place + programme->reel_count;
    while (place < end && strcmp(place->film->header.id, id) < 0) {
        place++;
    }
    if (place == end || strcmp(place->film->header.id, id) != 0) {
        memmove(place + 1, place, (size_t)(end - place) * sizeof *place);
        *place = reel;
        programme->reel_count++;
    }
}

void programme_add(Programme *programme, const Bundle *bundle) {
    for (uint32_t i = 0; i < bundle->film_count && programme->reel_count < KILN_MAX_FILMS; i++) {
        add_reel(programme, (Reel){bundle, bundle->films[i]});
    }
}

// The map's for 0, and then each film's.
static const Bundle *part_of(const Programme *programme, uint32_t index) {
    return index == 0 ? programme->bundle : programme->reels[index - 1].bundle;
}

bool programme_uses(const Programme *programme, const Bundle *bundle) {
    bool used = false;
    for (uint32_t i = 0; i <= programme->reel_count; i++) {
        used |= part_of(programme, i) == bundle;
    }
    return used;
}

bool programme_has_formulas(const Programme *programme) {
    bool allowed = true;
    for (uint32_t i = 0; i <= programme->reel_count; i++) {
        allowed &= !part_of(programme, i)->no_formulas;
    }
    return allowed;
}

KilnStageDesc programme_stage(const Programme *programme, KilnVariant variant) {
    const Bundle *bundle = programme->bundle;
    KilnStageDesc stage = bundle_stage(bundle, bundle->ids[programme->map], variant);
    for (const Reel *reel = programme->reels; reel < programme->reels + programme->reel_count;
         reel++) {
        KilnStageDesc film = bundle_stage(reel->bundle, reel->film->header.id, variant);
        rehearsal_add_film(&stage, &film, &bundle->job->arena);
    }
    stage.rehearsed = programme->rehearsed;
    return stage;
}

static void add_library(Libraries *all, KilnLibrary library, Source source, KilnArena *arena) {
    for (uint32_t i = 0; i < all->count; i++) {
        if (all->loaded[i].pack == library.pack) {
            return;
        }
    }
    all->loaded = kiln_arena_grow(arena, all->loaded, all->count, sizeof library);
    all->sources = kiln_arena_grow(arena, all->sources, all->count, sizeof source);
    all->loaded[all->count] = library;
    all->sources[all->count++] = source;
}

static void add_libraries(Libraries *all, const Libraries *more, KilnArena *arena) {
    for (uint32_t i = 0; i < more->count; i++) {
        add_library(all, more->loaded[i], more->sources[i], arena);
    }
}

void content_add_bundle(Content *all, const Bundle *bundle, KilnArena *arena) {
    const Content *content = &bundle->content;
    if (content->pack != all->pack) {
        add_libraries(&all->libraries, &content->libraries, arena);
        add_library(&all->libraries, (KilnLibrary){bundle->hash.hex, content->pack},
                    (Source){content->file}, arena);
    }
}

Content programme_content(const Programme *programme, const Bundle *base, KilnArena *arena) {
    Content all = base->content;
    all.libraries = (Libraries){0};
    add_libraries(&all.libraries, &base->content.libraries, arena);
    for (uint32_t i = 0; i <= programme->reel_count; i++) {
        content_add_bundle(&all, part_of(programme, i), arena);
    }
    return all;
}
