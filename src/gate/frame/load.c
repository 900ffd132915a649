// Loads each variant once, for whichever stage first asks.
#include "gate/builtin.h"
#include "gate/frame/frame.h"

#include <string.h>

typedef struct Edition {
    struct Edition *next;
    KilnVariant variant;
    KilnLibrary *libraries;
    uint32_t library_count;
    KilnPack *pack;
    KilnError error;
} Edition;

typedef struct Opening {
    struct Opening *next;
    const KilnDocument *document;
    const Arena *arena;      // A film's stage is for one, and so is a cosmetic's.
    const KilnBuiltin *film; // That a cosmetic is worn in.
    KilnScene *scene;
    KilnStage *stage;
    KilnError error;
} Opening;

static bool same_name(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool same_variant(KilnVariant a, KilnVariant b) {
    return a.gore == b.gore && a.tier == b.tier && a.platform == b.platform &&
           a.mirror == b.mirror && same_name(a.season, b.season) &&
           same_name(a.language, b.language);
}

static const char *keep_name(KilnArena *arena, const char *name) {
    return name ? kiln_arena_print(arena, "%s", name) : NULL;
}

static Edition *load_edition(const Gate *gate, KilnVariant variant, KilnArena *arena) {
    Edition *edition = KILN_NEW(arena, Edition, 1);
    edition->variant = variant;
    edition->variant.season = keep_name(arena, variant.season);
    edition->variant.language = keep_name(arena, variant.language);
    edition->libraries = KILN_NEW(arena, KilnLibrary, gate->library_count);

    KilnPackDesc desc = {.variant = variant, .libraries = edition->libraries};
    for (; desc.library_count < gate->library_count; desc.library_count++) {
        const KilnPackFile *file = &gate->library_files[desc.library_count];
        KilnPack *library = NULL;
        desc.bytes = file->bytes;
        if (kiln_pack_load_with(gate->engine, &desc, &library, &edition->error) != KILN_OK) {
            return edition;
        }
        edition->libraries[edition->library_count++] = (KilnLibrary){file->hash, library};
    }
    desc.bytes = gate->bytes;
    kiln_pack_load_with(gate->engine, &desc, &edition->pack, &edition->error);
    return edition;
}

const KilnDocument *gate_document(GateWork *work, KilnVariant variant) {
    Shelf *shelf = work->job->subject->shelf;
    pthread_mutex_lock(&shelf->lock);
    Edition *edition = shelf->editions;
    while (edition && !same_variant(edition->variant, variant)) {
        edition = edition->next;
    }
    if (!edition) {
        edition = load_edition(work->gate, variant, &shelf->arena);
        edition->next = shelf->editions;
        shelf->editions = edition;
    }
    pthread_mutex_unlock(&shelf->lock);

    if (!edition->pack) {
        gate_fail(work, &edition->error);
        return NULL;
    }
    return kiln_pack_find(edition->pack, work->document->header.id);
}

KilnStageDesc gate_own_desc(const GateWork *work, KilnVariant variant) {
    const Gate *gate = work->gate;
    return (KilnStageDesc){gate->bytes, work->document->header.id, variant, gate->library_files,
                           gate->library_count};
}

KilnLoadout gate_loadout(GateWork *work) {
    KilnStageDesc own = gate_own_desc(work, KILN_USUAL_VARIANT);
    KilnLoadout loadout = {0};
    fitting_add(&loadout, &own, work->arena);
    return loadout;
}

// A stage's pack must outlive it, so the memory is the caller's choice.
static KilnStageDesc describe(GateWork *work, KilnVariant variant, const Arena *arena,
                              const KilnBuiltin *film, KilnArena *memory) {
    KilnStageDesc shown = gate_own_desc(work, variant);
    if (film) {
        const char *id = builtin_id(film, memory);
        shown = (KilnStageDesc){builtin_pack(work->gate->engine, film, id, memory), id, variant};
    } else if (arena && gate_cosmetic(work)) {
        shown = arena->stage;
        shown.variant = variant;
        return shown;
    }
    return arena ? rehearsal_stage(&shown, arena, memory) : shown;
}

// One that fits nowhere has the first, and the arenas stage refuses it.
const Arena *subject_home(GateWork *work) {
    const Gate *gate = work->gate;
    Subject *subject = work->job->subject;
    pthread_mutex_lock(&subject->lock);
    if (!subject->home && gate_is_rehearsed(gate, work->document)) {
        KilnStageDesc film = gate_own_desc(work, KILN_USUAL_VARIANT);
        const Arena *home = rehearsal_home(gate->game, &film, gate->arenas, work->arena);
        subject->home = home ? home : gate->arenas.items;
    } else if (gate_is_worn(gate, work->document)) {
        subject->home = gate->arenas.items;
    }
    const Arena *home = subject->home;
    pthread_mutex_unlock(&subject->lock);
    return home;
}

KilnStageDesc gate_stage_desc(GateWork *work, KilnVariant variant) {
    return describe(work, variant, subject_home(work), NULL, work->arena);
}

static const Arena *arena_of(GateWork *work, const GateRun *run) {
    const Arena *arena = run->arena ? arenas_named(work->gate->arenas, run->arena) : NULL;
    return arena ? arena : subject_home(work);
}

static const KilnBuiltin *film_of(const GateWork *work, const GateRun *run) {
    return run->film ? builtin_find(work->gate->game, run->film) : NULL;
}

KilnStageDesc gate_run_desc(GateWork *work, const GateRun *run) {
    return describe(work, run->variant, arena_of(work, run), film_of(work, run), work->arena);
}

static const Opening *open_variant(GateWork *work, KilnVariant variant, bool staged,
                                   const Arena *arena, const KilnBuiltin *film) {
    const Gate *gate = work->gate;
    const KilnDocument *document = gate_document(work, variant);
    if (!document) {
        return NULL;
    }
    Subject *subject = work->job->subject;
    pthread_mutex_lock(&subject->lock);
    Opening *opening = subject->openings;
    while (opening &&
           (opening->document != document || opening->arena != arena || opening->film != film)) {
        opening = opening->next;
    }
    if (!opening) {
        opening = KILN_NEW(&subject->arena, Opening, 1);
        *opening = (Opening){subject->openings, document, arena, film};
        subject->openings = opening;
        kiln_scene_create(gate->engine, document, &opening->scene, &opening->error);
    }
    if (staged && !opening->stage && opening->error.status == KILN_OK) {
        KilnStageDesc desc = describe(work, variant, arena, film, &subject->arena);
        gate->game->stage_open(&desc, &opening->stage, &opening->error);
    }
    bool opened = staged ? opening->stage != NULL : opening->scene != NULL;
    pthread_mutex_unlock(&subject->lock);

    if (!opened) {
        gate_fail(work, &opening->error);
    }
    return opened ? opening : NULL;
}

const KilnScene *gate_scene(GateWork *work, KilnVariant variant) {
    const Opening *opening = open_variant(work, variant, false, NULL, NULL);
    return opening ? opening->scene : NULL;
}

const KilnStage *gate_game_stage(GateWork *work, KilnVariant variant) {
    const Opening *opening = open_variant(work, variant, true, subject_home(work), NULL);
    return opening ? opening->stage : NULL;
}

KilnMatch *gate_bare_match(GateWork *work, const GateRun *run) {
    const Opening *opening =
        open_variant(work, run->variant, true, arena_of(work, run), film_of(work, run));
    const KilnStage *stage = opening ? opening->stage : NULL;
    KilnMatch *match = NULL;
    KilnError error;
    if (stage && work->gate->game->match_start(stage, &run->match, &match, &error) != KILN_OK) {
        gate_fail(work, &error);
        return NULL;
    }
    return match;
}

KilnMatch *gate_match(GateWork *work, const GateRun *run) {
    const KilnGame *game = work->gate->game;
    KilnMatch *match = gate_bare_match(work, run);
    if (!match || !gate_cosmetic(work) || !run->match.drawn) {
        return match;
    }
    KilnLoadout loadout = gate_loadout(work);
    KilnError error;
    if (fitting_dress(game, match, run->match.players, &loadout, &error) != KILN_OK) {
        gate_fail(work, &error);
        game->match_end(match);
        return NULL;
    }
    return match;
}

void subject_close(Subject *subject, const KilnGame *game) {
    for (Opening *opening = subject->openings; opening; opening = opening->next) {
        if (opening->stage) {
            game->stage_close(opening->stage);
        }
        kiln_scene_destroy(opening->scene);
    }
    kiln_arena_release(&subject->arena);
    subject->arena = tool_arena();
    subject->openings = NULL;
}

void shelf_release(Shelf *shelf) {
    for (Edition *edition = shelf->editions; edition; edition = edition->next) {
        kiln_pack_destroy(edition->pack);
        while (edition->library_count > 0) {
            kiln_pack_destroy((KilnPack *)edition->libraries[--edition->library_count].pack);
        }
    }
    kiln_arena_release(&shelf->arena);
    pthread_mutex_destroy(&shelf->lock);
}
