#include "studio/init/links.h"

#include "studio/path.h"

#include <glib.h>

// Code comes first, so that what only looks like a link is passed over. A target with a colon is a
// web address, and one with nothing before its "#" is within the page.
#define CODE_OR_LINK "(?s)```.*?```|`[^`]*`|(!?)\\[([^][]*)\\]\\(([^():#]+)(?:#[^()]*)?\\)"

enum { PICTURE_MARK = 1, LINK_TEXT, LINK_TARGET };

typedef struct Pruner {
    KilnArena *arena;
    const char *folder;
    bool (*present)(const void *context, const char *path);
    const void *context;
} Pruner;

static const char *group(const Pruner *pruner, const GMatchInfo *match, int number) {
    char *text = g_match_info_fetch(match, number);
    const char *copy = kiln_arena_print(pruner->arena, "%s", text ? text : "");
    g_free(text);
    return copy;
}

static gboolean prune(const GMatchInfo *match, GString *result, gpointer data) {
    const Pruner *pruner = data;
    const char *target = group(pruner, match, LINK_TARGET);
    if (!*target ||
        pruner->present(pruner->context, path_join(pruner->arena, pruner->folder, target))) {
        g_string_append(result, group(pruner, match, 0));
    } else if (!*group(pruner, match, PICTURE_MARK)) {
        g_string_append(result, group(pruner, match, LINK_TEXT));
    }
    return FALSE;
}

const char *links_prune(KilnArena *arena, const char *path, const char *page,
                        bool (*present)(const void *context, const char *path),
                        const void *context) {
    Pruner pruner = {arena, path_folder(arena, path), present, context};
    GRegex *pattern = g_regex_new(CODE_OR_LINK, G_REGEX_RAW, 0, NULL);
    char *pruned = g_regex_replace_eval(pattern, page, -1, 0, 0, prune, &pruner, NULL);
    const char *copy = kiln_arena_print(arena, "%s", pruned);
    g_free(pruned);
    g_regex_unref(pattern);
    return copy;
}
