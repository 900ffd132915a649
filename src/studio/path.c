#include "studio/path.h"

#include "trust/digest.h"

#include "base/text.h"

#include <string.h>
#include <strings.h>

const char *path_join(KilnArena *arena, const char *folder, const char *path) {
    const char *rest = *path == '/' ? path : kiln_arena_print(arena, "%s/%s", folder, path);
    char *joined = KILN_NEW(arena, char, strlen(rest) + 2);
    size_t root = *rest == '/';
    size_t end = root;
    size_t depth = 0; // Steps that a ".." can undo.
    joined[0] = '/';
    for (size_t length; *(rest += strspn(rest, "/")); rest += length) {
        length = strcspn(rest, "/");
        bool up = length == 2 && memcmp(rest, "..", 2) == 0;
        if (up && depth > 0) {
            depth--;
            while (end > root && joined[--end] != '/') {
            }
        } else if (length > 1 || *rest != '.') {
            depth += !up;
            if (end > root) {
                joined[end++] = '/';
            }
            memcpy(joined + end, rest, length);
            end += length;
        }
    }
    joined[end] = 0;
    return end > 0 ? joined : ".";
}

const char *path_folder(KilnArena *arena, const char *path) {
    return path_join(arena, path, "..");
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_quoted(KilnArena *arena, const char *path) {
    if (!strpbrk(path, " \t\"'`$&|;<>()*?[]#~!{}\\")) {
        return path;
    }
    const char *text = "";
    for (const char *quote; (quote = strchr(path, '\'')) != NULL; path = quote + 1) {
        text = kiln_arena_print(arena, "%s%.*s'\\''", text, (int)(quote - path), path);
    }
    return kiln_arena_print(arena, "'%s%s'", text, path);
}

bool path_is_content(const char *path) {
    const char *extension = strrchr(path, '.');
    return extension && (strcasecmp(extension, ".json") == 0 || strcasecmp(extension, ".sbp") == 0);
}

const char *path_within(const char *folder, const char *path) {
    if (strcmp(folder, ".") == 0) {
        return kiln_text_after(path, "../") ? NULL : path;
    }
    const char *rest = kiln_text_after(path, folder);
    return rest && *rest == '/' ? rest + 1 : NULL;
}

bool path_is_in_store(const char *path) {
    return kiln_digest_parse(path_name(path), &(Digest){0});
}
