// Gets from a command's operands to a loaded pack, and from that to a match.
#ifndef KILN_STUDIO_CONTENT_H
#define KILN_STUDIO_CONTENT_H

#include "author/compile.h"
#include "gate/rehearsal.h"
#include "studio/libraries.h"
#include "studio/switches.h"
#include "studio/workspace/operands.h"

// Options for the commands that pick a map and play it.
#define OPTION_ID \
    { "id", "ID", "The map, film or cosmetic to use, when there are several." }
Choices mode_choices(const Call *call);
#define OPTION_MODE \
    { "mode", "MODE", "The game's mode: its first if left out.", .choices = mode_choices }
#define OPTION_SEED \
    { "seed", "N", "The same seed gives the same match.", "1" }

#define LARGEST_SEED ((UINT64_C(1) << 53) - 1) // What every JSON reader keeps exactly.

// Reports a name that is not one of the game's built-ins, and gives NULL.
const KilnBuiltin *content_find_builtin(Call *call, const char *name);

// A built-in as a pack, under this id or, for NULL, its own.
Source content_builtin_source(const Call *call, const KilnBuiltin *builtin, const char *id);

// Reads a file, or "builtin:KIND/ID". Reports a failure.
bool content_read_operand(Call *call, const char *operand, Source *source);

// The text of each file that the operands stand for, and then of all that those need, or NULL on a
// failure. The call's operands become the names of those. Playtests and tapes are not content, so
// any that were named are listed under "leftOut" in its result.
Source *content_read(Call *call);

// The same for any operands and checkout. It leaves the call's operands alone.
bool content_gather(Call *call, Checkout *checkout, Operands operands, Sources *sources);

// Its steps: leaving out what is not content, reporting that none is left, and adding what it
// needs.
Sources content_among(Call *call, Sources sources);
bool content_refuse_none(Call *call, Sources sources, const char *operand);
bool content_complete(Call *call, Checkout *checkout, Sources *sources);

// Documents are compiled first, so everything goes through the public loader.
typedef struct Content {
    bool lint;         // Set it before loading, to have each block's lint rules run too.
    bool check_assets; // Likewise, to make a missing or altered asset of its own pack an error.
    bool switched;     // Likewise, to keep the rules and the variant that it has been given.

    KilnRules rules; // These two are as the command's switches say.
    KilnVariant variant;
    Libraries libraries;
    CompileDesc compile; // What compiles it again, to place remarks.
    const char *file;    // To name in a problem with the whole.
    KilnBytes bytes;
    KilnPack *pack;
    const char *subject; // As for Compiled; NULL when the operand was a pack.
    const char **homes;  // The file of each of the pack's documents; NULL for a pack, too.
    KilnScene *scene;    // Once a map is chosen.
    KilnStage *stage;    // Once the game has opened it.

    // For a film or a cosmetic: the map that it is shown in, and the stage for showing it there.
    Arena arena;
    KilnStageDesc rehearsal;

    int32_t fewest, most; // The players that the map takes, or a cosmetic's arena.
    KilnLoadout worn;     // By every player of a match that is drawn.
    uint32_t extreme;     // At which its wires and formulas are held: see gate/extremes.h.
    uint32_t skinned;     // A bit for each weapon that --wear and the like give a skin.
} Content;

// These report a failure and return false. Release the content either way. The sources are
// documents or one pack, and any number of library packs.
bool content_load(Call *call, const Source *sources, size_t count, Content *content);
bool content_open_scene(Call *call, Content *content, const KilnDocument *map);
bool content_open(Call *call, Content *content);       // Loads the operands.
bool content_choose_map(Call *call, Content *content); // Opens the scene that --id names.
bool content_open_map(Call *call, Content *content);   // Both of those.
bool content_open_stage(Call *call, Content *content);
KilnStageDesc content_stage_desc(const Content *content); // Once a map is chosen.
KilnStageDesc content_own_desc(const Content *content);   // The same, but with no arena.
void content_release(const Call *call, Content *content);

// The file that a document of its pack or its libraries was read from, which has its assets beside
// it.
const char *content_file_of(const Content *content, const KilnDocument *document);

// The film whose scene is open, or NULL for a map.
static inline const KilnFilm *content_film(const Content *content) {
    return content->scene ? kiln_document_film(content->scene->document) : NULL;
}

// Likewise.
static inline const KilnCosmetic *content_cosmetic(const Content *content) {
    return content->scene ? kiln_document_cosmetic(content->scene->document) : NULL;
}

// As content_choose_map, but a film or a cosmetic will do too.
bool content_choose_shown(Call *call, Content *content);

// Gives the open film its arena: that of --arena, or the first that it fits.
bool content_rehearse(Call *call, Content *content);

// Gives the open cosmetic its arena, that of --arena or the first, and has it worn unless something
// is. It does nothing a second time, or for other content.
bool content_furnish(Call *call, Content *content);

// The map with an id, or the first for NULL. Reports that there is none, and gives NULL.
const KilnDocument *content_find_map(Call *call, const Content *content, const char *wanted);

// Reads --bots, --mode and --seed, and notes them in the result. The match gets the content's
// rules. With `empty`, 0 bots is allowed.
bool content_plan_match(Call *call, const Content *content, bool empty, KilnMatchDesc *desc);
bool content_plan_rules(Call *call, const Content *content, KilnMatchDesc *desc); // Not --bots.

// Reports that the game lacks a part of the game interface, unless it has it.
bool content_needs(Call *call, bool present, const char *part);

// The templates and examples that are built in: a name and a text each, and then NULL.
extern const char *const studio_files[][2];

#endif
