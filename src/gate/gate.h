// The gate's stages, and what the gate offers them. docs/gate.md walks through a new one.
//
// For each document that it applies to, a stage plans items of work. A pool runs those in any
// order and on any thread, and the stage then concludes from them. What they report is merged in
// the order of planning, so a stage that counts and never times gives the same report everywhere.
//
// A verdict is cached. It may depend only on the document, what that refers to, the game, the seed
// and `fast`.
#ifndef KILN_GATE_GATE_H
#define KILN_GATE_GATE_H

#include "author/compile.h"
#include "gate/fitting.h"
#include "gate/rehearsal.h"

// An asset's file as it was found, and all that is wrong with it or with what is said of it.
typedef struct GateAsset {
    KilnBytes bytes;
    const KilnProblem *problems;
    size_t problem_count;
} GateAsset;

// What is being checked, and how.
typedef struct Gate {
    const KilnGame *game;
    const KilnEngine *engine;
    KilnBytes bytes;
    const KilnPack *pack;         // Loaded as KILN_USUAL_VARIANT. NULL if that was refused.
    const KilnLibrary *libraries; // The same packs as `library_files`.
    const KilnPackFile *library_files;
    uint32_t library_count;
    uint64_t seed;
    bool fast;
    Arenas arenas; // Where films and cosmetics are tried.

    // Any thread may call it. All of the result lies in the arena.
    GateAsset (*read_asset)(void *context, const KilnAsset *asset, KilnArena *arena);
    void *context;
} Gate;

// The conditions that a document is tried under: all that it takes to see the same again.
typedef struct GateRun {
    KilnVariant variant;
    KilnMatchDesc match;
    uint32_t rounds;   // From match.first_round.
    const char *arena; // The name of the one that a film is rehearsed in, or a cosmetic worn in.

    // For a cosmetic. With neither a film nor a pose, every player wears it in a fight.
    const char
        *film; // The name of a built-in, such as "builtin:film/drip", in which its wearers act.
    Sitting sitting; // If it has a pose, its wearer is shown alone.
} GateRun;

typedef struct GateItem {
    GateRun run;
    uint32_t task; // The stage's own, for when it has several kinds of work.
    void *result;  // The stage's `result_size` bytes, zeroed. Give it to `conclude` through this.
} GateItem;

// One call of a stage's function, for one document.
typedef struct GateWork {
    const Gate *gate;
    const KilnDocument *document; // As KILN_USUAL_VARIANT.
    KilnArena *arena;             // A tool's, and this call's own. It lasts until `conclude` ends.
    struct GateJob *job;
    json_t *notes; // What it has reported so far.
} GateWork;

typedef struct GateStage {
    const char *name;

    // By what the document's kind can do or what it holds, never by the kind's name. NULL is all.
    bool (*applies)(const Gate *gate, const KilnDocument *document);

    // The part of the game that it needs and does not find, such as "drawing", or NULL. The stage
    // is then reported as skipped. Optional.
    const char *(*lacks)(const Gate *gate);

    // Calls gate_plan for each item. Without it there is one item, with the usual run.
    void (*plan)(GateWork *work);

    void (*run)(GateWork *work, const GateItem *item);
    size_t result_size;

    // Judges the items together, in the order of planning. Optional, and not called after
    // gate_fail.
    void (*conclude)(GateWork *work, const GateItem *items, size_t count);

    // Takes its place for a cosmetic, and has the same name. Optional.
    const struct GateStage *worn;
} GateStage;

// In the order of the report, and then NULL.
extern const GateStage *const gate_stages[];

// Planning.

// For `applies`: a map, a film that the game can rehearse, and either.
bool gate_is_playable(const Gate *gate, const KilnDocument *document);
bool gate_is_rehearsed(const Gate *gate, const KilnDocument *document);
bool gate_is_shown(const Gate *gate, const KilnDocument *document);

// For `applies`: a cosmetic that the game can put on its players.
bool gate_is_worn(const Gate *gate, const KilnDocument *document);

// NULL unless the document is a cosmetic.
static inline const KilnCosmetic *gate_cosmetic(const GateWork *work) {
    return kiln_document_cosmetic(work->document);
}

// NULL unless the document is a film.
static inline const KilnFilm *gate_film(const GateWork *work) {
    return kiln_document_film(work->document);
}

// How long to watch: for a film its length and a moment after, and for a map, one of these.
KilnTicks gate_span(const GateWork *work, KilnTicks fast, KilnTicks full);

// One round in the usual variant under the usual rules, with the gate's seed, and for a playable
// document as near to `players` as it allows. A film's is a rehearsal in its home: the first arena
// in which it fits. A cosmetic's is a fight in the first arena.
GateRun gate_usual_run(GateWork *work, uint32_t players);

// Plan the longest items first, and keep each under a second or so, for the pool to share evenly.
// Gives the item's `result`, in which the stage may leave something for `run`.
void *gate_plan(GateWork *work, GateRun run, uint32_t task);

// Whether a wire or a formula of the document reads the signal with that slot.
bool gate_reads(const GateWork *work, uint32_t slot);

typedef struct GateVariants {
    const KilnVariant *items;
    size_t count;
} GateVariants;

// The usual variant first, and then each that differs from it in one way that the document, or
// something that it refers to, can tell: mirror, gore, tier, platform, season or language.
GateVariants gate_variants(GateWork *work);

// Loading. Each of these is made once and shared between threads, and lasts until every stage is
// done with the document. On a failure they call gate_fail and return NULL.

const KilnDocument *gate_document(GateWork *work, KilnVariant variant);
const KilnScene *gate_scene(GateWork *work, KilnVariant variant);

// The document as if it were a map, for rehearsal_stage or fitting_add.
KilnStageDesc gate_own_desc(const GateWork *work, KilnVariant variant);

// The cosmetic alone. It lies in `work->arena`.
KilnLoadout gate_loadout(GateWork *work);

// What the game opens: the map, a rehearsal of the film in its home, or the arena that the cosmetic
// is worn in. It lies in `work->arena`.
KilnStageDesc gate_stage_desc(GateWork *work, KilnVariant variant);

// The game's own. It is slow to open, so use no more variants than are needed.
const KilnStage *gate_game_stage(GateWork *work, KilnVariant variant);

// The same for a run, which may have another arena, or a film for a cosmetic to be worn in.
KilnStageDesc gate_run_desc(GateWork *work, const GateRun *run);

// The caller ends the match. If it is drawn, each of its players wears the cosmetic.
KilnMatch *gate_match(GateWork *work, const GateRun *run);
KilnMatch *gate_bare_match(GateWork *work, const GateRun *run); // Nobody does.

// Reporting. All that is passed in is copied.

enum { GATE_WHOLE_SHEET = -1 }; // As a cosmetic's tick: no one frame, but its sheet, shows it.

// Of those with one code and one place, only the first is listed, with a count of the rest.
typedef struct GateFinding {
    const char *code;    // Such as "stuck-bots".
    const char *message; // A lower-case clause with no full stop.
    const char *hint;    // Whole sentences that say how to fix it.
    bool warning;        // It does not refuse the pack.

    const KilnNode *node; // The block at fault, from any loading of the pack. Optional.
    KilnPlace place;      // Within its parameters, or with no node, its header. Optional.
    const char *path;     // As a Remark's, in place of that. Optional.

    // With a run, the report gives the `kiln` command that reproduces it: "preview" at the tick,
    // which counts steps from the match's start, or "play" of its rounds. Any other command gets
    // only the operands, --id and `arguments`.
    const GateRun *run;
    KilnTicks tick;
    const char *command;   // NULL is "preview".
    const char *arguments; // More for that command, as a shell reads them. Optional.

    json_t *details; // An object of more fields for the report. Optional.
} GateFinding;

void gate_find(GateWork *work, GateFinding finding);

// Takes the value. A later one replaces an earlier with the same name.
void gate_metric(GateWork *work, const char *name, json_t *value);

// A frame that a person should look at. A finding with a "preview" flags its own.
void gate_flag(GateWork *work, const GateRun *run, KilnTicks tick, const char *caption);

// The work could not be done. That refuses the pack, and is never cached.
void gate_fail(GateWork *work, const KilnError *error);

// A run as the report holds it. The strings of one that is read back lie in the JSON.
json_t *gate_run_to_json(const KilnGame *game, const GateRun *run);
bool gate_run_from_json(const KilnGame *game, const json_t *json, GateRun *run);

#endif
