#include "gate/rehearsal.h"

#include "trust/digest.h"

#include <string.h>

const Arena *arenas_named(Arenas arenas, const char *name) {
    for (size_t i = 0; i < arenas.count; i++) {
        if (strcmp(arenas.items[i].name, name) == 0) {
            return &arenas.items[i];
        }
    }
    return NULL;
}

static void add_library(KilnStageDesc *stage, KilnPackFile library, KilnArena *memory) {
    for (uint32_t i = 0; i < stage->library_count; i++) {
        if (strcmp(stage->libraries[i].hash, library.hash) == 0) {
            return;
        }
    }
    KilnPackFile *libraries = KILN_NEW(memory, KilnPackFile, stage->library_count + 1);
    for (uint32_t i = 0; i < stage->library_count; i++) {
        libraries[i] = stage->libraries[i];
    }
    libraries[stage->library_count++] = library;
    stage->libraries = libraries;
}

void rehearsal_add_film(KilnStageDesc *stage, const KilnStageDesc *film, KilnArena *memory) {
    const char *hash = kiln_arena_print(memory, "%s", kiln_digest_of(film->pack).hex);
    for (uint32_t i = 0; i < film->library_count; i++) {
        add_library(stage, film->libraries[i], memory);
    }
    add_library(stage, (KilnPackFile){film->pack, hash}, memory);

    KilnItemName *films = KILN_NEW(memory, KilnItemName, stage->film_count + 1);
    for (uint32_t i = 0; i < stage->film_count; i++) {
        films[i] = stage->films[i];
    }
    films[stage->film_count++] = (KilnItemName){hash, film->id};
    stage->films = films;
}

KilnStageDesc rehearsal_stage(const KilnStageDesc *film, const Arena *arena, KilnArena *memory) {
    KilnStageDesc stage = arena->stage;
    stage.variant = film->variant;
    stage.variant.mirror = false;
    stage.litter = film->litter;
    stage.rehearsed = true;
    rehearsal_add_film(&stage, film, memory);
    return stage;
}

KilnFilmReport rehearsal_try(const KilnGame *game, const KilnStageDesc *film, const Arena *arena,
                             KilnArena *memory) {
    KilnStageDesc desc = rehearsal_stage(film, arena, memory);
    KilnFilmReport report = {KILN_NO_FILM};
    KilnStage *stage = NULL;
    KilnMatch *match = NULL;
    if (game->stage_open(&desc, &stage, NULL) != KILN_OK) {
        return report;
    }
    if (game->match_start(stage, &(KilnMatchDesc){KILN_ROLE_COUNT}, &match, NULL) == KILN_OK) {
        report = game->report(match).film;
        game->match_end(match);
    }
    game->stage_close(stage);
    return report;
}

const Arena *rehearsal_home(const KilnGame *game, const KilnStageDesc *film, Arenas arenas,
                            KilnArena *memory) {
    const Arena *realm = NULL;
    for (size_t i = 0; i < arenas.count; i++) {
        KilnFilmReport report = rehearsal_try(game, film, &arenas.items[i], memory);
        if (report.refusal == KILN_FITS && !report.spot.realm) {
            return &arenas.items[i];
        }
        realm = !realm && report.refusal == KILN_FITS ? &arenas.items[i] : realm;
    }
    return realm;
}

KilnTicks rehearsal_climax(const KilnFilm *film) {
    KilnTicks tick = film->length / 2;
    for (const KilnFilmCue *cue = film->cues; cue < film->cues + film->cue_count; cue++) {
        if ((cue->kind != KILN_CUE_MARK && cue->kind != KILN_CUE_FALL) ||
            strcmp(cue->name, "impact") == 0) {
            tick = cue->moment.screen + KILN_TICK_RATE / 4;
        }
    }
    return kiln_min(tick, film->length - 1);
}

bool rehearsal_wanted(const KilnPack *pack) {
    bool wanted = false;
    for (uint32_t i = 0; i < kiln_pack_count(pack); i++) {
        wanted |= kiln_document_film(kiln_pack_document(pack, i)) != NULL;
    }
    return wanted;
}

const char *rehearsal_lacks(const KilnGame *game) {
    return !game->shows_films ? "films" : !game->report ? "round report" : NULL;
}
