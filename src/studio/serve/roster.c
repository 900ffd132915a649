#include "studio/serve/roster.h"

#include "author/disk.h"
#include "kiln/math.h"
#include "studio/workspace/workspace.h"

#include <stdlib.h>
#include <string.h>

static int compare_paths(const void *first, const void *second, void *context) {
    (void)context;
    return strcmp(first, second);
}

static void free_entry(void *value) {
    Entry *entry = value;
    json_decref(entry->verdict);
    json_decref(entry->good);
    g_free(entry->path);
    g_free(entry);
}

void roster_open(Roster *roster) {
    roster->entries = g_tree_new_full(compare_paths, NULL, NULL, free_entry);
    watcher_open(&roster->watcher);
}

void roster_close(Roster *roster) {
    watcher_close(&roster->watcher);
    g_tree_unref(roster->entries);
    json_decref(roster->whole);
}

Entry *roster_find(const Roster *roster, const char *path) {
    return g_tree_lookup(roster->entries, path);
}

static Entry *entry_at(GTreeNode *node) {
    return node ? g_tree_node_value(node) : NULL;
}

Entry *roster_first(const Roster *roster) {
    return entry_at(g_tree_node_first(roster->entries));
}

Entry *roster_next(const Roster *roster, const Entry *entry) {
    return entry_at(g_tree_upper_bound(roster->entries, entry->path));
}

// Looking.

// An asset is never checked itself, and any document beside it may declare it. A link that leads
// out of the repository is, so that it is reported.
static void mark(Entry *entry) {
    entry->changed =
        !entry->gone && (path_is_content(entry->path) || !disk_allows(entry->path, DISK_READ));
    entry->reach = entry->changed ? entry->reach : REACH_PACK;
}

void roster_note_written(Roster *roster, const char *path) {
    Entry *entry = roster_find(roster, path);
    if (entry) {
        mark(entry);
    }
}

static void note_file(Roster *roster, const char *path, const struct stat *status) {
    const int64_t facts[] = {(int64_t)status->st_ino, status->st_size, status->st_ctim.tv_sec,
                             status->st_ctim.tv_nsec};
    uint64_t stamp = KILN_HASH_START;
    for (size_t i = 0; i < KILN_COUNT(facts); i++) {
        stamp = kiln_hash_number(stamp, (uint64_t)facts[i]);
    }
    Entry *entry = roster_find(roster, path);
    if (!entry) {
        entry = g_new(Entry, 1);
        *entry = (Entry){g_strdup(path), .gone = true};
        g_tree_insert(roster->entries, entry->path, entry);
    }
    if (entry->gone || entry->stamp != stamp) {
        entry->gone = false;
        mark(entry);
    }
    entry->stamp = stamp;
    entry->seen = roster->looks;
}

static void look_in(Roster *roster, const char *folder, KilnArena *arena);

// It takes what commands do: of links to folders, only one that stands for a whole pack. A refusal
// would be remembered and told by every later child, so a path that may be a link is asked about.
static void look_at(Roster *roster, const char *folder, const char *name, unsigned char type,
                    KilnArena *arena) {
    const char *path = path_join(arena, folder, name);
    bool plain = type == DT_REG || type == DT_DIR;
    struct stat status;
    if (!plain && !disk_allows(path, DISK_READ)) {
        note_file(roster, path, &(struct stat){0});
        return;
    }
    bool link = !plain && disk_lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
    if (disk_stat(path, &status) != 0) {
        return;
    }
    if (S_ISDIR(status.st_mode)) {
        if (!link || strcmp(folder, WORKSPACE_PACKS) == 0 || strcmp(folder, ".") == 0) {
            look_in(roster, path, arena);
        }
    } else if (S_ISREG(status.st_mode) &&
               (path_is_content(name) || g_str_has_suffix(folder, "/assets"))) {
        if (link) {
            watcher_add(&roster->watcher, path);
        }
        note_file(roster, path, &status);
    }
}

static void look_in(Roster *roster, const char *folder, KilnArena *arena) {
    watcher_add(&roster->watcher, folder);
    struct dirent **found = NULL;
    int count = disk_scandir(folder, &found);
    for (int i = 0; i < count; i++) {
        if (*found[i]->d_name != '.' && strcmp(found[i]->d_name, "node_modules") != 0) {
            look_at(roster, folder, found[i]->d_name, found[i]->d_type, arena);
        }
        free(found[i]);
    }
    free(found);
}

// Each folder on the way is watched, as any of them may come or go.
static void look_at_named(Roster *roster, const char *path, KilnArena *arena) {
    const Entry *known = roster_find(roster, path);
    if ((known && known->seen == roster->looks) || !disk_allows(path, DISK_READ)) {
        return;
    }
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        const char *folder = kiln_arena_copy(arena, path, (size_t)(slash - path));
        if (disk_allows(folder, DISK_READ)) {
            watcher_add(&roster->watcher, folder);
        }
    }
    struct stat status;
    if (disk_stat(path, &status) == 0 && S_ISREG(status.st_mode)) {
        watcher_add(&roster->watcher, path);
        note_file(roster, path, &status);
    }
}

static void look_at_reads(Roster *roster, const Entry *entry, KilnArena *arena) {
    const json_t *reads = entry->gone ? NULL : json_object_get(entry->verdict, "reads");
    for (size_t i = 0; i < json_array_size(reads); i++) {
        char *path = g_uri_unescape_string(json_string_value(json_array_get(reads, i)), NULL);
        look_at_named(roster, path, arena);
        g_free(path);
    }
}

void roster_look(Roster *roster) {
    static const char *const names[] = {WORKSPACE_MARKER, WORKSPACE_BRIEF, WORKSPACE_PACKS};
    KilnArena arena = tool_arena();
    roster->looks++;
    watcher_begin_look(&roster->watcher);
    watcher_add(&roster->watcher, ".");
    for (size_t i = 0; i < KILN_COUNT(names); i++) {
        look_at(roster, ".", names[i], DT_UNKNOWN, &arena);
    }
    for (Entry *entry = roster_first(roster); entry; entry = roster_next(roster, entry)) {
        look_at_reads(roster, entry, &arena);
    }
    watcher_end_look(&roster->watcher);
    kiln_arena_release(&arena);

    for (Entry *entry = roster_first(roster); entry; entry = roster_next(roster, entry)) {
        if (entry->seen != roster->looks && !entry->gone) {
            entry->gone = true;
            mark(entry);
        }
    }
}

void roster_forget_gone(Roster *roster) {
    for (Entry *entry = roster_first(roster), *next; entry; entry = next) {
        next = roster_next(roster, entry);
        if (entry->gone) {
            g_tree_remove(roster->entries, entry->path);
        }
    }
}

// Reporting.

bool entry_is_broken(const Entry *entry) {
    return json_is_false(json_object_get(entry->verdict, "ok"));
}

json_t *roster_problems(const Roster *roster) {
    json_t *problems = json_object();
    for (const Entry *entry = roster_first(roster); entry; entry = roster_next(roster, entry)) {
        if (!entry->gone) {
            json_object_update(problems, json_object_get(entry->verdict, "problems"));
        }
    }
    json_object_update(problems, roster->whole);
    return problems;
}

json_t *entry_describe(const Entry *entry) {
    KilnArena arena = tool_arena();
    json_t *good = entry->good ? json_copy(entry->good) : NULL;
    json_object_del(good, "files");
    json_t *description = json_pack("{so sb so*}", "file", json_text(&arena, entry->path), "ok",
                                    !entry_is_broken(entry), "lastGood", good);
    kiln_arena_release(&arena);
    return description;
}
