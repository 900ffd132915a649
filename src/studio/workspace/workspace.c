#include "studio/workspace/workspace.h"

#include "author/disk.h"

#include <string.h>

static size_t count_steps(const char *path) {
    size_t steps = 0;
    for (; *path; path++) {
        steps += *path == '/';
    }
    return steps;
}

const char *workspace_find(KilnArena *arena, const char *path) {
    const char *here = disk_real_path(arena, ".");
    size_t steps = count_steps(path_join(arena, here ? here : "/", path));

    const char *folder = path_join(arena, ".", path);
    for (size_t step = 0; step <= steps && disk_allows(folder, DISK_READ); step++) {
        if (disk_exists(path_join(arena, folder, WORKSPACE_MARKER))) {
            return folder;
        }
        folder = path_folder(arena, folder);
    }
    return NULL;
}

const char *workspace_require(Call *call, const char *path) {
    const char *root = workspace_find(call->arena, path);
    if (!root) {
        call_fail(call, "no-repository", "Go into one, or make one with `kiln init DIR`.",
                  "%s is not in a content repository", strcmp(path, ".") ? path : "this folder");
    }
    return root;
}

bool workspace_read(Call *call, const char *root, Repository *repository) {
    Source source;
    *repository = (Repository){0};
    return source_read(&source, path_join(call->arena, root, WORKSPACE_MARKER),
                       MAX_DOCUMENT_MEGABYTES, call->diagnostics) &&
           form_read(&form_repository, &source, repository, call->diagnostics);
}

Files workspace_files(Checkout *checkout, const char *root) {
    const char *packs = path_join(checkout->call->arena, root, WORKSPACE_PACKS);
    Files files = {0};
    if (checkout_has_folder(checkout, packs)) {
        checkout_list(checkout, packs, true, &files);
    }
    return files;
}
