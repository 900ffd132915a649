// Which files must be looked at again when one changes.
#include "studio/libraries.h"
#include "studio/workspace/packs.h"
#include "studio/workspace/translations.h"
#include "studio/workspace/workspace.h"

#include <stdlib.h>
#include <string.h>

// What is needed is a file, or a pack's folder for the whole pack as a library.
typedef struct Need {
    const void *needed, *user;
    size_t search; // The latest that followed it.
} Need;

typedef struct Graph {
    KilnArena *arena;
    Need *needs; // In order of what is needed.
    size_t count, searches;
} Graph;

static void add_need(Graph *graph, const void *user, const void *needed) {
    if (needed && needed != user) {
        graph->needs = kiln_arena_grow(graph->arena, graph->needs, graph->count, sizeof(Need));
        graph->needs[graph->count++] = (Need){needed, user};
    }
}

// A pinned pack needs those that are kept with it.
static void add_pinned_needs(Graph *graph, const void *user, const File *pinned) {
    add_need(graph, user, pinned);
    for (size_t i = 0; pinned && i < pinned->name_count; i++) {
        add_need(graph, user,
                 checkout_read(pinned->checkout,
                               library_path(graph->arena, pinned->path, pinned->names[i])));
    }
}

static void add_named_needs(Graph *graph, PackFolder *pack, const File *file, const char *name) {
    size_t length = strcspn(name, ":");
    if (file->sort == SORT_PLAYTEST && path_is_content(name)) {
        const char *folder = path_folder(graph->arena, file->path);
        add_need(graph, file, checkout_read(pack->checkout, path_join(graph->arena, folder, name)));
    } else if (name[length]) {
        const char *library = kiln_arena_copy(graph->arena, name, length);
        add_need(graph, file, pack_uses(pack, library) ? pack_beside(pack, library) : NULL);
        add_pinned_needs(graph, file, pack_pinned(pack, library));
    } else {
        Files found = pack_find(pack, name);
        for (size_t i = 0; i < found.count; i++) {
            add_need(graph, file, found.items[i]);
        }
    }
}

static void add_pack(Graph *graph, PackFolder *pack) {
    Files files = pack_files(pack);
    add_need(graph, pack, pack->file);
    for (size_t i = 0; i < files.count; i++) {
        const File *file = files.items[i];
        if (file_is_packed(file)) {
            add_need(graph, pack, file);
            add_need(graph, file, pack->file);
            Files translations = translations_in_pack(pack, file);
            for (size_t j = 0; j < translations.count; j++) {
                add_need(graph, file, translations.items[j]);
            }
        }
        for (size_t j = 0; j < file->name_count; j++) {
            add_named_needs(graph, pack, file, file->names[j]);
        }
    }
}

// Each of these starts with a pointer.
static int compare_pointers(const void *first, const void *second) {
    uintptr_t a = (uintptr_t) * (const void *const *)first;
    uintptr_t b = (uintptr_t) * (const void *const *)second;
    return (a > b) - (a < b);
}

static Graph *graph_of(Checkout *checkout, const char *root) {
    void **note = checkout_note(checkout, root);
    if (!*note) {
        Graph *graph = *note = KILN_NEW(checkout->call->arena, Graph, 1);
        graph->arena = checkout->call->arena;
        PackFolders packs = packs_of(checkout, root);
        for (size_t i = 0; i < packs.count; i++) {
            add_pack(graph, packs.items[i]);
        }
        if (graph->count > 0) {
            qsort(graph->needs, graph->count, sizeof(Need), compare_pointers);
        }
    }
    return *note;
}

static Need *first_need_of(const Graph *graph, const void *needed) {
    Need *need = graph->count > 0
                     ? bsearch(&needed, graph->needs, graph->count, sizeof(Need), compare_pointers)
                     : NULL;
    while (need && need > graph->needs && need[-1].needed == needed) {
        need--;
    }
    return need;
}

// All that is reached, sorted. Each need is followed once.
static const void **find_users(Graph *graph, const File *file, KilnArena *arena, size_t *count) {
    const void **reached = kiln_arena_grow(arena, NULL, 0, sizeof *reached);
    reached[0] = file;
    *count = 1;
    graph->searches++;
    for (size_t next = 0; next < *count; next++) {
        const void *needed = reached[next];
        for (Need *need = first_need_of(graph, needed);
             need && need < graph->needs + graph->count && need->needed == needed &&
             need->search != graph->searches;
             need++) {
            need->search = graph->searches;
            reached = kiln_arena_grow(arena, reached, *count, sizeof *reached);
            reached[(*count)++] = need->user;
        }
    }
    qsort(reached, *count, sizeof *reached, compare_pointers);
    return reached;
}

Files workspace_dependants(const File *file, Files all, KilnArena *arena) {
    const PackFolder *pack = NULL;
    for (size_t i = 0; i < all.count && !pack; i++) {
        pack = pack_holding(all.items[i]->checkout, all.items[i]->path);
    }
    Files dependants = {0};
    if (!pack) {
        return dependants;
    }
    file = checkout_read(pack->checkout, file->path);
    size_t count = 0;
    const void **reached = find_users(graph_of(pack->checkout, pack->root), file, arena, &count);
    for (size_t i = 0; i < all.count; i++) {
        if (all.items[i] != file &&
            bsearch(&all.items[i], reached, count, sizeof *reached, compare_pointers)) {
            dependants.items =
                kiln_arena_grow(arena, dependants.items, dependants.count, sizeof file);
            dependants.items[dependants.count++] = all.items[i];
        }
    }
    return dependants;
}
