#include "studio/remote/files.h"

#include "base/text.h"

#include <glib.h>

static bool refuse_file(GError *problem, KilnError *error) {
    kiln_fail(error, KILN_DISK_FAILED, "%s", problem->message);
    g_error_free(problem);
    return false;
}

// A folder that cannot be made shows up as a file that cannot be written.
bool file_write_durably(const char *file, KilnBytes bytes, Readers readers, KilnError *error) {
    char *folder = g_path_get_dirname(file);
    g_mkdir_with_parents(folder, readers == FOR_OWNER ? 0700 : 0777);
    g_free(folder);
    GError *problem = NULL;
    return g_file_set_contents_full(file, (const char *)bytes.data, (gssize)bytes.size,
                                    G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                    readers == FOR_OWNER ? 0600 : 0666, &problem) ||
           refuse_file(problem, error);
}

bool file_read_whole(const char *file, KilnArena *arena, KilnBytes *bytes, KilnError *error) {
    char *data = NULL;
    gsize size = 0;
    GError *problem = NULL;
    if (!g_file_get_contents(file, &data, &size, &problem)) {
        return refuse_file(problem, error);
    }
    *bytes = (KilnBytes){kiln_arena_copy(arena, data, size), size};
    g_free(data);
    return true;
}

const char *const *file_words(const char *text, KilnArena *arena) {
    static const char gaps[] = " \t\r\n";
    const char *unmarked = kiln_text_after(text, "\xef\xbb\xbf");
    const char **words = NULL;
    size_t count = 0;
    for (text = unmarked ? unmarked : text; *(text += strspn(text, gaps));
         text += strcspn(text, gaps)) {
        words = kiln_arena_grow(arena, words, count, sizeof *words);
        words[count++] = kiln_arena_copy(arena, text, strcspn(text, gaps));
    }
    return kiln_arena_grow(arena, words, count, sizeof *words);
}
