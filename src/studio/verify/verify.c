// kiln verify: climbs a ladder of checks over a content folder.
#include "studio/verify/verify.h"

#include "document/engine.h"
#include "studio/choices.h"

#include <string.h>

const char *const rung_names[RUNG_COUNT] = {"spec", "boot", "play", "frames"};

static void list_edition(Call *call, Edition *edition, const char *folder) {
    checkout_list(&edition->checkout, folder, true, &edition->files);
    edition->climbers = KILN_NEW(call->arena, Climber, edition->files.count);
    size_t prefix = strcmp(folder, ".") == 0 ? 0 : strlen(folder) + (strcmp(folder, "/") != 0);
    for (size_t i = 0; i < edition->files.count; i++) {
        const File *file = edition->files.items[i];
        if (file->sort != SORT_OTHER) {
            const KilnKind *kind = kiln_engine_kind(call->engine, file->kind);
            edition->climbers[edition->count++] =
                (Climber){file, file->path + prefix, kind && kiln_kind_runs(kind),
                          kind && kind->staged, kind && kind->worn};
        }
    }
}

// An item keeps its id when it is moved, and its place when it is damaged.
static void pair_editions(Ladder *ladder, bool by_id) {
    for (size_t i = 0; i < ladder->now.count; i++) {
        Climber *now = &ladder->now.climbers[i];
        for (size_t j = 0; j < ladder->before.count && !now->other; j++) {
            Climber *before = &ladder->before.climbers[j];
            bool same_sort = now->file->sort == before->file->sort;
            bool same =
                by_id ? same_sort && *now->file->id && strcmp(now->file->id, before->file->id) == 0
                      : (same_sort || !*now->file->kind) && strcmp(now->place, before->place) == 0;
            if (same && !before->other) {
                now->other = before;
                before->other = now;
            }
        }
    }
}

static bool open_editions(Ladder *ladder) {
    Call *call = ladder->call;
    const char *folder = path_join(call->arena, ".", call->operands[0]);
    const File *named = checkout_read(&ladder->now.checkout, folder);
    folder = named && named->sort == SORT_MANIFEST ? path_folder(call->arena, folder) : folder;
    ladder->now.checkout = (Checkout){call, .check_assets = true};
    if (!checkout_has_folder(&ladder->now.checkout, folder)) {
        return call_fail(call, "usage", "To check one file, use `kiln validate` or `kiln test`.",
                         "%s is not a folder", folder);
    }
    list_edition(call, &ladder->now, folder);
    if (ladder->against) {
        const char *other = path_join(call->arena, ".", ladder->against);
        bool on_disk = *ladder->against && checkout_has_folder(&ladder->before.checkout, other);
        if (!on_disk &&
            !checkout_open_revision(&ladder->before.checkout, folder, ladder->against)) {
            return false;
        }
        list_edition(call, &ladder->before, on_disk ? other : folder);
        pair_editions(ladder, true);
        pair_editions(ladder, false);
    }
    if (ladder->now.count == 0) {
        diagnostics_add(call->diagnostics,
                        (Diagnostic){.code = "no-content",
                                     .file = folder,
                                     .message = "there is nothing to verify in this folder",
                                     .hint = "Name one that holds documents."});
    }
    return true;
}

// Gives the rung's items, and whether all are green.
static bool climb(Ladder *ladder, Rung rung, json_t *items) {
    Call *call = ladder->call;
    bool green = call->diagnostics->errors == 0;
    for (size_t i = 0; i < ladder->now.count; i++) {
        Climber *climber = &ladder->now.climbers[i];
        if (!climber_has_rung(climber, rung)) {
            continue;
        }
        json_t *item = json_pack("{so so}", "id", json_text(call->arena, climber->file->id), "file",
                                 json_text(call->arena, climber->file->path));
        Call aside = aside_begin(call);
        climber_try(ladder, &aside, &ladder->now, climber, rung, item);
        climber->fault = aside_end(call, &aside, true);
        climber->fell_at = rung;
        green &= !climber->fault;
        json_object_set_new(item, "ok", json_boolean(!climber->fault));
        if (climber->fault) {
            json_object_set_new(item, "message", json_text(call->arena, climber->fault->message));
        }
        json_array_append_new(items, item);
    }
    return green;
}

static void run(Call *call) {
    Ladder ladder = {call, .against = call_text(call, "against"), .now.checkout.call = call,
                     .before.checkout.call = call};
    uint32_t top = 0;
    if (!call_threads(call, &ladder.threads) ||
        !call_number(call, "seed", 0, LARGEST_SEED, &ladder.seed) ||
        !call_chosen(call, "rung", &top) || (top > RUNG_SPEC && !call_can_play(call)) ||
        !open_editions(&ladder)) {
        return;
    }
    ladder.top = (Rung)top;
    ladder.rungs = json_array();
    ladder.restyle = (Restyle){json_object(), json_object()};
    for (Rung rung = 0; rung <= ladder.top && rung < RUNG_COUNT; rung++) {
        json_t *items = json_array();
        bool reached = ladder.climbed == rung && (rung != RUNG_FRAMES || call->game->draw);
        bool green = reached && climb(&ladder, rung, items);
        const char *status = !reached                 ? "skipped"
                             : !green                 ? "red"
                             : json_array_size(items) ? "green"
                                                      : "empty";
        ladder.climbed += green;
        json_array_append_new(ladder.rungs,
                              json_pack("{ss so ss so}", "name", rung_names[rung], "ok",
                                        reached ? json_boolean(green) : json_null(), "status",
                                        status, "items", items));
    }
    ladder_report(&ladder);
    json_decref(ladder.rungs);
    json_decref(ladder.restyle.maps);
    json_decref(ladder.restyle.changed);
}

Choices rung_choices(const Call *call) {
    (void)call;
    return (Choices){rung_names, RUNG_COUNT};
}

static const Option options[] = {
    {"against", "OLD", "An earlier version: a git revision of the folder, or another folder."},
    {"rung", "NAME", "The last rung to climb.", "frames", .choices = rung_choices},
    {"seed", "N", "For boot and frames. Playtests have their own.", "1"},
    OPTION_THREADS,
    {0},
};

const Command command_verify = {
    "verify", "FOLDER", 1, 1, "Check, start, playtest and look at all of a folder's content.",
    options,  run};
