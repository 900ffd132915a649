#include "studio/serve/check.h"

#include "author/disk.h"
#include "base/text.h"
#include "studio/aside.h"
#include "studio/commands/validate.h"
#include "studio/libraries.h"
#include "studio/serve/good.h"
#include "studio/serve/problems.h"
#include "studio/workspace/checks.h"
#include "studio/workspace/workspace.h"

#include <string.h>

static bool is_checked(Checkout *checkout, const File *file) {
    return file_form(file) || (file->sort != SORT_OTHER && file->sort != SORT_PACK &&
                               pack_holding(checkout, file->path));
}

// Ends the aside that the file was checked in.
static json_t *make_verdict(Call *call, Call *aside, const char *path, const char *handle,
                            json_t *good) {
    char *name = g_uri_escape_string(path, NULL, FALSE);
    json_t *verdict =
        json_pack("{ss sb so so so*}", "file", name, "ok", aside->diagnostics->errors == 0,
                  "handle", json_text(call->arena, handle), "problems",
                  problems_by_key(aside->diagnostics), "good", good);
    g_free(name);
    aside_end(call, aside, false);
    return verdict;
}

static void add_read(json_t *reads, const char *path) {
    char *name = g_uri_escape_string(path, NULL, FALSE);
    json_array_append_new(reads, json_string(name));
    g_free(name);
}

// The files that one names by their paths, there or not, which may lie anywhere.
static json_t *list_reads(Checkout *checkout, const File *file) {
    KilnArena *arena = checkout->call->arena;
    const char *folder = path_folder(arena, file->path);
    json_t *reads = json_array();
    const PackFolder *pack =
        file->sort == SORT_MANIFEST ? pack_holding(checkout, file->path) : NULL;
    for (uint32_t i = 0; pack && i < pack->manifest.pins.count; i++) {
        add_read(reads, path_join(arena, folder, pack->manifest.pins.items[i].file));
    }
    for (size_t i = 0; i < file->name_count; i++) {
        if (file->sort == SORT_PACK) {
            add_read(reads, library_path(arena, file->path, file->names[i]));
        } else if (file->sort == SORT_PLAYTEST && path_is_content(file->names[i])) {
            add_read(reads, path_join(arena, folder, file->names[i]));
        }
    }
    return reads;
}

static json_t *refuse_link(Call *call, const char *path) {
    Call aside = aside_begin(call);
    disk_check(path, DISK_READ, aside.diagnostics);
    return make_verdict(call, &aside, path, "", NULL);
}

static json_t *check_file(Call *call, Checkout *checkout, const File *file) {
    Call aside = aside_begin(call);
    json_t *good = NULL;
    if (is_checked(checkout, file) && (file->source.text || file_refuse(file, aside.diagnostics))) {
        Sources sources = {0};
        sources_add(&sources, source_of_file(file), call->arena);
        validate_sources(&aside, checkout, sources);
    }
    if (file->sort == SORT_DOCUMENT && is_checked(checkout, file) &&
        aside.diagnostics->errors == 0) {
        good = good_keep(&aside, checkout, file);
    }
    json_t *verdict = make_verdict(call, &aside, file->path, file->handle, good);
    json_object_set_new(verdict, "reads", list_reads(checkout, file));
    return verdict;
}

static json_t *check_whole(Call *call, Checkout *checkout) {
    Call aside = aside_begin(call);
    Sources all = {0};
    if (workspace_require(&aside, ".")) {
        operands_read(&aside, checkout, (Operands){(const char *[]){"."}, 1}, WANT_ALL, &all);
        workspace_check_ids(&aside, all);
    }
    json_t *problems = problems_by_key(aside.diagnostics);
    aside_end(call, &aside, false);
    return problems;
}

static void choose_dependants(GHashTable *chosen, const File *file, Files all, KilnArena *arena) {
    Files dependants = workspace_dependants(file, all, arena);
    for (size_t i = 0; i < dependants.count; i++) {
        g_hash_table_add(chosen, (void *)dependants.items[i]);
    }
}

// What used a name that has gone cannot be found by that name, but it is in the same pack or needs
// the pack's manifest. With no manifest there is no telling, nor for a built pack, which any may
// pin.
static void choose_pack(GHashTable *chosen, Checkout *checkout, const char *path, Files all) {
    const PackFolder *pack = pack_holding(checkout, path);
    const File *manifest = pack && !g_str_has_suffix(path, ".sbp") ? pack->file : NULL;
    if (manifest && !g_hash_table_add(chosen, (void *)pack)) {
        return;
    }
    for (size_t i = 0; i < all.count; i++) {
        if (!manifest || path_within(pack->folder, all.items[i]->path)) {
            g_hash_table_add(chosen, (void *)all.items[i]);
        }
    }
    if (manifest) {
        choose_dependants(chosen, manifest, all, checkout->call->arena);
    }
}

static Files choose_files(Checkout *checkout, const CheckPlan *plan) {
    KilnArena *arena = checkout->call->arena;
    Files files = {0};
    for (guint i = 0; i < plan->files->len; i++) {
        const File *file = checkout_read(checkout, plan->files->pdata[i]);
        if (file) {
            files_add(&files, file, arena);
        }
    }
    if (!plan->wide) {
        return files;
    }

    Files all = workspace_files(checkout, ".");
    GHashTable *chosen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < plan->sources->len; i++) {
        const File *file = checkout_read(checkout, plan->sources->pdata[i]);
        if (file) {
            choose_dependants(chosen, file, all, arena);
        }
    }
    for (guint i = 0; i < plan->packs->len; i++) {
        choose_pack(chosen, checkout, plan->packs->pdata[i], all);
    }
    for (size_t i = 0; i < all.count; i++) {
        if (g_hash_table_contains(chosen, all.items[i])) {
            files_add(&files, all.items[i], arena);
        }
    }
    g_hash_table_unref(chosen);
    return files;
}

void check_plan_run(Call *call, const CheckPlan *plan) {
    Checkout checkout = {call, .check_assets = true};
    Files files = choose_files(&checkout, plan);
    json_t *verdicts = json_array();
    for (size_t i = 0; i < files.count; i++) {
        json_array_append_new(verdicts, check_file(call, &checkout, files.items[i]));
    }
    for (guint i = 0; i < plan->files->len; i++) {
        if (!disk_allows(plan->files->pdata[i], DISK_READ)) {
            json_array_append_new(verdicts, refuse_link(call, plan->files->pdata[i]));
        }
    }
    call_set(call, "verdicts", verdicts);
    if (plan->wide) {
        call_set(call, "whole", check_whole(call, &checkout));
    }
}
