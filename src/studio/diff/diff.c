// kiln diff: what has changed since another version of a document.
#include "studio/diff/diff.h"

#include "author/compare.h"
#include "document/pack.h"
#include "studio/arenas.h"
#include "studio/output.h"
#include "studio/subject.h"

#include <stdlib.h>
#include <string.h>

static int compare_ticks(const void *first, const void *second) {
    return *(const KilnTicks *)first - *(const KilnTicks *)second;
}

static bool read_times(Call *call, DiffTimes *times) {
    static const char *const usual[] = {"1s", "4s", "8s", NULL};
    if (!call_given(call, "output")) {
        return !call_given(call, "at") ||
               call_fail(call, "usage", "Add -o FILE.png.", "--at is for a picture");
    }
    for (const char *const *text = call_given(call, "at") ? call_list(call, "at") : usual; *text;
         text++) {
        if (times->count == DIFF_MOST_TIMES) {
            return call_fail(call, "usage", "Ask for fewer.", "that is over the limit of %d times",
                             DIFF_MOST_TIMES);
        }
        if (!call_quantity(call, "at", *text, KILN_UNIT_TIME, "0s", "600s",
                           &times->items[times->count++])) {
            return false;
        }
    }
    qsort(times->items, times->count, sizeof *times->items, compare_ticks);
    return output_check_picture(call, "output") && content_needs(call, call->game->draw, "drawing");
}

// The side's pack as it was written, before any variant was applied. Its bytes have loaded once
// already, and the arena cannot run out, so this cannot fail.
static KilnPack decode(const Call *call, const Side *side) {
    KilnPack pack = {.arena = tool_arena(), .engine = call->engine};
    if (!side->builtin) {
        kiln_pack_decode(&pack, side->content.bytes, NULL);
    }
    return pack;
}

// Adds the ids of a pack's documents, apart from the subject, that the other pack lacks or, with
// `closely`, has otherwise.
static void list_others(Call *call, const KilnPack *pack, const KilnDocument *subject,
                        const KilnPack *other, bool closely, json_t *ids) {
    for (const KilnDocument *next = pack->documents; next < pack->documents + pack->count; next++) {
        const KilnDocument *match = kiln_pack_find(other, next->header.id);
        json_t *changes = json_object();
        if (match && closely && next != subject) {
            compare_blocks(match, next, changes, call->arena);
        }
        if (next != subject && (!match || compare_differs(changes))) {
            json_array_append_new(ids, json_string(next->header.id));
        }
        json_decref(changes);
    }
}

json_t *diff_compare(Call *call, const Side *old, const Side *new) {
    KilnPack old_pack = decode(call, old);
    KilnPack new_pack = decode(call, new);
    const KilnDocument *before =
        old->builtin ? old->document : kiln_pack_find(&old_pack, old->document->header.id);
    const KilnDocument *after = kiln_pack_find(&new_pack, new->document->header.id);

    // No document may have a built-in's id, so that is no difference.
    KilnDocument renamed = *before;
    renamed.header.id = old->builtin ? after->header.id : before->header.id;

    json_t *changes = json_object();
    json_t *others = json_array();
    compare_blocks(&renamed, after, changes, call->arena);
    compare_wiring(old->document, new->document, changes, call->arena);
    if (!old->builtin) {
        list_others(call, &new_pack, after, &old_pack, true, others);
        list_others(call, &old_pack, before, &new_pack, false, others);
    }
    json_object_set_new(changes, "documents", others);
    kiln_arena_release(&old_pack.arena);
    kiln_arena_release(&new_pack.arena);
    return changes;
}

static void report(Call *call, const Side *old, const Side *new) {
    json_t *changes = diff_compare(call, old, new);
    bool differs = compare_differs(changes);
    call_set(call, "id", json_string(new->document->header.id));
    call_set(call, "against", json_text(call->arena, old->label));
    call_set(call, "identical", json_boolean(!differs));
    json_object_update(call->result, changes);
    if (differs) {
        diff_print(call, changes);
    } else {
        fputs("Identical.\n", call->text);
    }
    json_decref(changes);
}

static void compare_written(Call *call, Side *old, Side *new, const DiffTimes *times) {
    if (call_given(call, "fast")) {
        call_fail(call, "usage", "Leave it out.",
                  "--fast is for a comparison with a hand-written built-in");
        return;
    }
    report(call, old, new);
    if (call_given(call, "output")) {
        diff_write_strip(call, old, new, times, NULL);
    }
}

static bool open_new(Call *call, const Source *sources, Side *new) {
    new->label = sources->file;
    new->document = content_load(call, sources, call->operand_count, &new->content)
                        ? subject_choose(call, &new->content)
                        : NULL;
    return new->document != NULL;
}

static bool check_arena(Call *call, const Side *old, const Side *new) {
    bool played = new->document->kind->staged && (old->code || call_given(call, "output"));
    bool worn = new->document->kind->worn &&
                (old->code || (call_given(call, "output") && call_given(call, "bots")));
    return played || worn || !call_given(call, "arena") ||
           call_fail(call, "usage", "Leave it out.",
                     "--arena is for a film that is pictured, or played against a built-in, or a "
                     "cosmetic that bots wear");
}

static void run(Call *call) {
    DiffTimes times = {0};
    Side old = {0};
    Side new = {0};
    const Source *sources = read_times(call, &times) ? content_read(call) : NULL;
    if (sources && open_new(call, sources, &new) && diff_open_old(call, sources, &new, &old) &&
        check_arena(call, &old, &new)) {
        if (old.code) {
            diff_prove(call, &old, &new, &times);
        } else {
            compare_written(call, &old, &new, &times);
        }
    }
    content_release(call, &old.content);
    content_release(call, &new.content);
}

static const Option options[] = {
    {"against", "OLD", "A file, a git revision of the first file, or builtin:KIND/ID.",
     .required = true},
    {"output", "FILE", "Write a PNG of both versions, with the pixels that differ marked.",
     .letter = 'o', .picture = true},
    {"at", "TIME,...", "When to take its stills. If left out, 1s, 4s and 8s, or a film's cues.",
     .repeats = true},
    {"bots", "N", "How many fight: none if left out, or all that a built-in map takes.", "0"},
    {"fast", NULL, "Against a hand-written built-in, play a few runs in place of every one."},
    OPTION_ARENA("For a film: the map to play it in. If left out, the first that it fits."),
    OPTION_SEED,
    OPTION_MODE,
    OPTIONS_RULES,
    OPTIONS_LOOK,
    OPTION_SUBJECT,
    {0},
};

const Command command_diff = {
    "diff", "DOC...|PACK", 1, ANY_NUMBER, "Show what has changed since another version.", options,
    run};
