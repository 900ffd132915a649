#include "studio/serve/good.h"

#include "author/disk.h"
#include "author/member.h"
#include "studio/arguments.h"
#include "studio/aside.h"
#include "studio/commands/pack.h"
#include "studio/workspace/workspace.h"
#include "trust/digest.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#define GOOD_FOLDER WORKSPACE_PRIVATE "/good"

static json_t *time_now(void) {
    char text[sizeof "2000-01-01T00:00:00Z"];
    struct tm parts;
    strftime(text, sizeof text, "%FT%TZ", gmtime_r(&(time_t){time(NULL)}, &parts));
    return json_string(text);
}

static bool load(Call *call, Checkout *checkout, const char *path, Content *content) {
    Sources sources = {0};
    *content = (Content){.check_assets = true, .switched = true, .variant = KILN_USUAL_VARIANT};
    return content_gather(call, checkout, (Operands){&path, 1}, &sources) &&
           content_load(call, sources.items, sources.count, content);
}

json_t *good_keep(Call *call, Checkout *checkout, const File *file) {
    Call aside = aside_begin(call);
    Content content;
    json_t *good = NULL;
    if (load(&aside, checkout, file->path, &content)) {
        Digest hash = kiln_digest_of(content.bytes);
        const char *pack = kiln_arena_print(call->arena, GOOD_FOLDER "/%s.sbp", hash.hex);
        if (content_write_pack(&aside, &content, pack)) {
            const KilnDocument *document = kiln_pack_find(content.pack, file->id);
            good = json_pack("{ss sb sb sb ss ss so sO}", "id", file->id, "runs",
                             kiln_kind_runs(document->kind), "film",
                             kiln_document_film(document) != NULL, "worn", document->kind->worn,
                             "hash", hash.hex, "pack", pack, "time", time_now(), "files",
                             json_object_get(aside.result, "files"));
        }
    }
    content_release(call, &content);
    aside_end(call, &aside, !good);
    return good;
}

void good_use(Call *call, const json_t *good) {
    call->operand_count = 1;
    call->operands[0] = member_text(good, "pack");
    if (json_is_true(json_object_get(good, "runs")) && call_has_option(call, "id") &&
        !call_given(call, "id")) {
        const Option *id = arguments_find_option(call, "", "id", (const char *[]){NULL});
        arguments_add_value(call, id, member_text(good, "id"));
    }
}

// It is asked now, as the server may not yet have seen the latest save.
static size_t count_errors(Call *call, const char *path) {
    Call aside = aside_begin(call);
    Checkout checkout = {&aside, .check_assets = true};
    Content content;
    load(&aside, &checkout, path, &content);
    content_release(call, &content);
    size_t errors = aside.diagnostics->errors;
    aside_end(call, &aside, false);
    return errors;
}

static const char *path_from_root(Call *call, const char *operand) {
    const char *path = path_join(call->arena, ".", operand);
    const char *root = disk_real_path(call->arena, ".");
    const char *within = root && *path == '/' ? path_within(root, path) : NULL;
    return within ? within : path;
}

bool good_fall_back(Call *call, const Roster *roster) {
    static const char *const users[] = {"preview", "play", "probe", "export geometry", NULL};
    if (!g_strv_contains(users, call->command->name) || call->operand_count != 1) {
        return call_fail(call, "usage",
                         "It is for preview, play, probe and export.geometry, with one document.",
                         "\"lastGood\" cannot be used here");
    }
    const char *path = path_from_root(call, call->operands[0]);
    const Entry *entry = roster_find(roster, path);
    size_t errors = entry && entry->good ? count_errors(call, path) : 0;
    if (errors == 0) {
        return true;
    }
    const char *time = member_text(entry->good, "time");
    const char *message = kiln_arena_print(
        call->arena, "this has %zu error%s, so its last good version is used, from %s", errors,
        errors == 1 ? "" : "s", time);
    diagnostics_add(call->diagnostics,
                    (Diagnostic){SEVERITY_WARNING, "last-good", path, .message = message,
                                 .hint = "`validate` lists what is wrong with it now."});
    call_set(call, "lastGood",
             json_pack("{ss ss}", "hash", member_text(entry->good, "hash"), "time", time));
    good_use(call, entry->good);
    return true;
}

// With no `kept`, nothing is. Assets are few and large, and stay until then.
static void sweep(const char *folder, GHashTable *kept, KilnArena *arena) {
    struct dirent **found = NULL;
    int count = disk_scandir(folder, &found);
    for (int i = 0; i < count; i++) {
        const char *name = found[i]->d_name;
        const char *path = path_join(arena, folder, name);
        struct stat status;
        if (name[strspn(name, ".")] && disk_lstat(path, &status) == 0) {
            if (S_ISDIR(status.st_mode)) {
                sweep(path, kept, arena);
            }
            if (!kept || (path_is_content(name) && !g_hash_table_contains(kept, path))) {
                disk_remove(path);
            }
        }
        free(found[i]);
    }
    free(found);
}

void good_sweep(const Roster *roster) {
    GHashTable *kept = roster ? g_hash_table_new(g_str_hash, g_str_equal) : NULL;
    for (const Entry *entry = roster ? roster_first(roster) : NULL; entry;
         entry = roster_next(roster, entry)) {
        const json_t *files = json_object_get(entry->good, "files");
        for (size_t i = 0; i < json_array_size(files); i++) {
            g_hash_table_add(kept, (void *)json_string_value(json_array_get(files, i)));
        }
    }
    KilnArena arena = tool_arena();
    struct stat status;
    if (disk_lstat(GOOD_FOLDER, &status) == 0 && S_ISDIR(status.st_mode)) {
        sweep(GOOD_FOLDER, kept, &arena);
    }
    kiln_arena_release(&arena);
    if (kept) {
        g_hash_table_unref(kept);
    }
}
