#include "studio/mcp/pictures.h"

#include "author/disk.h"
#include "author/source.h"

#include <glib.h>
#include <string.h>

enum { MEGABYTE = 1024 * 1024, MOST_NOTES = 8 };

static const char PNG_SIGNATURE[] = "\x89PNG\r\n\x1a\n";

typedef struct Album {
    json_t *content, *cuts;
    KilnArena *arena;
    const char *sent[MOST_PICTURES];
    size_t count, bytes, notes;
} Album;

// A contact sheet NAME.png shows its stills, which follow it in "files" as NAME-00060t.png or
// NAME-1.png and so on.
static bool is_shown(const Album *album, const char *file, const char *path) {
    for (size_t i = 0; i < album->count; i++) {
        size_t stem = strlen(album->sent[i]) - strlen(".png");
        const char *rest = strncmp(file, album->sent[i], stem) == 0 ? file + stem : "";
        bool is_still = *rest == '-' && g_str_has_prefix(path, "/files/") &&
                        strcmp(rest + 1 + strspn(rest + 1, "0123456789t"), ".png") == 0;
        if (is_still || strcmp(file, album->sent[i]) == 0) {
            return true;
        }
    }
    return false;
}

static void leave_out(Album *album, const char *path, const char *why) {
    if (album->notes++ < MOST_NOTES) {
        json_array_append_new(album->cuts, json_pack("{ss ss}", "path", path, "why", why));
    }
}

static void attach(Album *album, const char *file, const char *path) {
    const size_t budget = (size_t)PICTURE_MEGABYTES * MEGABYTE;
    struct stat status;
    if (is_shown(album, file, path) || !disk_allows(file, DISK_READ) ||
        disk_stat(file, &status) != 0 || !S_ISREG(status.st_mode)) {
        return;
    }
    if ((size_t)status.st_size > budget) {
        leave_out(album, path,
                  kiln_arena_print(album->arena,
                                   "This picture is over the limit of %d MB. Make a smaller one.",
                                   PICTURE_MEGABYTES));
        return;
    }
    if (album->count == MOST_PICTURES || album->bytes + (size_t)status.st_size > budget) {
        leave_out(album, path, "There was no room for this picture.");
        return;
    }
    Source source;
    if (source_read(&source, file, PICTURE_MEGABYTES, &(Diagnostics){.arena = album->arena}) &&
        g_str_has_prefix(source.text, PNG_SIGNATURE)) {
        char *data = g_base64_encode((const guchar *)source.text, source.size);
        json_array_append_new(album->content, json_pack("{ss ss}", "type", "text", "text", file));
        json_array_append_new(album->content, json_pack("{ss ss ss}", "type", "image", "mimeType",
                                                        "image/png", "data", data));
        g_free(data);
        album->sent[album->count++] = file;
        album->bytes += source.size;
    }
}

static bool names_a(const json_t *value, const char *extension) {
    const char *dot = json_is_string(value) ? strrchr(json_string_value(value), '.') : NULL;
    return dot && g_ascii_strcasecmp(dot, extension) == 0;
}

// Pictures that are listed with pages only illustrate them.
static bool lists_pages(const json_t *list) {
    bool found = false;
    for (size_t i = 0; i < json_array_size(list); i++) {
        found |= names_a(json_array_get(list, i), ".md");
    }
    return found;
}

static void search(Album *album, json_t *value, const char *path) {
    if (names_a(value, ".png")) {
        attach(album, json_string_value(value), path);
    }
    size_t count = lists_pages(value) ? 0 : json_array_size(value);
    for (size_t i = 0; i < count; i++) {
        search(album, json_array_get(value, i), kiln_arena_print(album->arena, "%s/%zu", path, i));
    }
    for (void *next = json_object_iter(value); next; next = json_object_iter_next(value, next)) {
        if (strcmp(json_object_iter_key(next), "diagnostics") != 0) {
            search(album, json_object_iter_value(next),
                   pointer_to_key(album->arena, path, json_object_iter_key(next)));
        }
    }
}

void pictures_attach(json_t *value, const char *path, json_t *content, json_t *cuts,
                     KilnArena *arena) {
    search(&(Album){content, cuts, arena}, value, path);
}
