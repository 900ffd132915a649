// kiln init: makes a content repository, or refreshes what Kiln generated in one.
#include "author/disk.h"
#include "author/format.h"
#include "studio/changes/lock.h"
#include "studio/changes/version.h"
#include "studio/init/refresh.h"
#include "studio/manual/manual.h"
#include "studio/output.h"
#include "studio/workspace/starting.h"
#include "studio/workspace/workspace.h"

#include <glib.h>
#include <string.h>

static const char *folder_named(const Call *call) {
    return call->operand_count > 0 ? call->operands[0] : ".";
}

enum { FOLDER_PERMISSIONS = 0777 };

static bool check_root(Call *call, const char *root) {
    struct stat status;
    if (!*folder_named(call) || (disk_stat(root, &status) == 0 && !S_ISDIR(status.st_mode))) {
        return call_fail(call, "usage", "Name a folder, which need not exist. \".\" is this one.",
                         "\"%s\" is not a folder", folder_named(call));
    }
    if (!disk_check(root, DISK_WRITE, call->diagnostics)) {
        return false;
    }
    const char *outer = workspace_find(call->arena, root);
    if (outer && strcmp(outer, root) != 0) {
        const char *hint = kiln_arena_print(
            call->arena, "Name a folder outside it, or refresh it with `kiln init %s`.",
            path_quoted(call->arena, outer));
        return call_fail(call, "nested-repository", hint, "%s is within the content repository %s",
                         root, disk_real_path(call->arena, outer));
    }
    return !outer || workspace_read(call, root, &(Repository){0});
}

// Reports a pitch that cannot be used, and returns NULL.
static const char *compose_brief(Call *call, const char *file) {
    const char *text = embedded_text(starter_files, WORKSPACE_BRIEF);
    if (!call_given(call, "pitch")) {
        return text;
    }
    if (disk_is_taken(file)) {
        call_fail(call, "exists", "Leave out --pitch, and edit that file.", "%s already exists",
                  file);
        return NULL;
    }
    json_t *brief = json_loads(text, 0, NULL);
    json_object_set_new(brief, "pitch", json_text(call->arena, call_text(call, "pitch")));
    text = form_format(&form_brief, brief, call->arena);
    json_decref(brief);

    Diagnostics faults = {.arena = call->arena};
    if (!form_read(&form_brief, &(Source){file, text, strlen(text)}, &(Brief){0}, &faults)) {
        call_fail(call, "usage", "Say what is being made, in a sentence or two on one line.",
                  "--pitch cannot be used: %s", faults.items[0].message);
        return NULL;
    }
    return text;
}

static bool start_file(Call *call, const char *file, const char *text) {
    if (disk_is_taken(file)) {
        return true;
    }
    if (!output_write_text(call, file, text)) {
        return false;
    }
    output_list(call, file);
    return true;
}

// Adds to the lines that are there, and ends the new ones as those are ended.
static bool ignore_folders(Call *call, const char *root) {
    static const char *const folders[] = {WORKSPACE_OUTPUT, WORKSPACE_PRIVATE};
    const char *file = path_join(call->arena, root, ".gitignore");
    Version old;
    if (!version_read(call, file, false, &old)) {
        return false;
    }
    const char *before = old.data ? (const char *)old.data : "";
    const char *newline = strstr(before, "\r\n") ? "\r\n" : "\n";
    GString *text = g_string_new_len(before, (gssize)old.size);
    for (size_t i = 0; i < KILN_COUNT(folders); i++) {
        const char *line =
            kiln_arena_print(call->arena, "^(\xEF\xBB\xBF)?/?\\Q%s\\E/?\r?$", folders[i]);
        if (!g_regex_match_simple(line, before, G_REGEX_MULTILINE | G_REGEX_RAW, 0)) {
            bool ended = text->len == 0 || text->str[text->len - 1] == '\n';
            g_string_append_printf(text, "%s/%s/%s", ended ? "" : newline, folders[i], newline);
        }
    }
    bool done = text->len == old.size;
    if (!done && output_write(call, file, (KilnBytes){(const uint8_t *)text->str, text->len})) {
        output_list(call, file);
        done = true;
    }
    g_string_free(text, TRUE);
    return done;
}

// What is the author's from the start. It is made once, so what they delete stays deleted.
static bool start_own_files(Call *call, const char *root, bool first, const char *brief) {
    KilnArena *arena = call->arena;
    bool wants_pack =
        call_given(call, "pack") || (first && packs_of(&(Checkout){call}, root).count == 0);
    bool wants_brief = call_given(call, "pitch") || first;
    if (!start_file(call, path_join(arena, root, WORKSPACE_MARKER),
                    embedded_text(starter_files, "repository.json")) ||
        (wants_brief && !start_file(call, path_join(arena, root, WORKSPACE_BRIEF), brief)) ||
        (wants_pack && !pack_start(call, root, call_text(call, "pack")))) {
        return false;
    }
    static const char *const folders[] = {"changes", "requests", WORKSPACE_OUTPUT};
    for (size_t i = 0; first && i < KILN_COUNT(folders); i++) {
        disk_mkdir(path_join(arena, root, folders[i]), FOLDER_PERMISSIONS);
    }
    return !first || ignore_folders(call, root);
}

static void print_paths(Call *call, const char *verb, json_t *paths, const char *reason) {
    size_t index;
    json_t *path;
    json_array_foreach(paths, index, path) {
        fprintf(call->text, "%s %s, which %s\n", verb, json_string_value(path), reason);
    }
}

static void report(Call *call, const Refresh *refresh, bool first) {
    const char *next = "Read AGENTS.md, and then a page of docs/playbook.";
    json_object_update_new(call->result,
                           json_pack("{so s{sI sI sO sO} ss}", "root",
                                     json_text(call->arena, refresh->root), "generated", "written",
                                     (json_int_t)refresh->written, "current",
                                     (json_int_t)refresh->current, "kept", refresh->kept, "removed",
                                     refresh->removed, "next", next));
    print_paths(call, "Kept", refresh->kept, "is yours");
    print_paths(call, "Removed", refresh->removed, "Kiln no longer has");
    fprintf(call->text, "Schemas, manual, examples and settings: %zu written, %zu up to date.\n",
            refresh->written, refresh->current);
    if (first) {
        fprintf(call->text, "\nThe content repository is ready in %s. %s\n",
                strcmp(refresh->root, ".") ? refresh->root : "this folder", next);
    }
}

static void run(Call *call) {
    const char *root = path_join(call->arena, ".", folder_named(call));
    const char *marker = path_join(call->arena, root, WORKSPACE_MARKER);
    if (!check_root(call, root) || !pack_check_name(call, call_text(call, "pack")) ||
        !lock_to_write(call, &marker, 1)) {
        return;
    }
    const char *brief = compose_brief(call, path_join(call->arena, root, WORKSPACE_BRIEF));
    if (!brief) {
        return;
    }
    bool first = !disk_is_taken(path_join(call->arena, root, REFRESH_LEDGER));
    Refresh refresh;
    disk_allow_settings(true);
    if (refresh_begin(&refresh, call, root) && start_own_files(call, root, first, brief) &&
        refresh_apply(&refresh, generated_files(call))) {
        report(call, &refresh, first);
    }
    disk_allow_settings(false);
    refresh_end(&refresh);
}

static const Option options[] = {
    {"pitch", "TEXT", "What is being made, for a new brief.json."},
    {"pack", "NAME", "The pack to start with.", "core"},
    {0},
};

const Command command_init = {
    "init",
    "[DIR]",
    0,
    1,
    "Make a content repository, or refresh its schemas, manual and examples.",
    options,
    run};
