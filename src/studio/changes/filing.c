#include "studio/changes/filing.h"

#include "author/disk.h"
#include "author/format.h"
#include "base/text.h"
#include "trust/digest.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { LONGEST_SLUG = 28, ID_DIGITS = 6, MILLISECOND_NANOSECONDS = 1000000 };

const char *filing_time(KilnArena *arena) {
    struct timespec now;
    struct tm parts;
    char text[sizeof "2000-01-01T00:00:00"] = "";
    clock_gettime(CLOCK_REALTIME, &now);
    strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%S", gmtime_r(&now.tv_sec, &parts));
    return kiln_arena_print(arena, "%s.%03ldZ", text, now.tv_nsec / MILLISECOND_NANOSECONDS);
}

const char *filing_id(const char *words, json_t *record, KilnArena *arena) {
    char slug[LONGEST_SLUG + 1];
    size_t length = 0;
    size_t whole = 0; // Up to the end of the last word that fits, and its hyphen.
    for (const unsigned char *next = (const unsigned char *)words; length < LONGEST_SLUG; next++) {
        if (*next < 0x80 && isalnum(*next)) {
            slug[length++] = (char)tolower(*next);
        } else if (length > whole) {
            slug[length++] = '-';
            whole = length;
        }
        if (!*next) {
            break;
        }
    }
    const char *text = format_json(record, arena);
    Digest digest = kiln_digest_of((KilnBytes){(const uint8_t *)text, strlen(text)});
    return kiln_arena_print(arena, "%.*s%.*s", (int)whole, slug, ID_DIGITS, digest.hex);
}

const char *const *filing_list(Call *call, const char *folder) {
    struct dirent **entries = NULL;
    int found = disk_scandir(folder, &entries);
    if (found < 0 && errno != ENOENT) {
        call_fail(call, "unreadable", "Check its permissions.", "cannot list %s: %s", folder,
                  strerror(errno));
    }
    const char **names = KILN_NEW(call->arena, const char *, found > 0 ? found + 1 : 1);
    size_t count = 0;
    for (int i = 0; i < found; i++) {
        const char *name = entries[i]->d_name;
        const char *extension = strrchr(name, '.');
        if (*name != '.' && extension && strcmp(extension, ".json") == 0) {
            names[count++] = kiln_arena_copy(call->arena, name, (size_t)(extension - name));
        }
        free(entries[i]);
    }
    free(entries);
    return names;
}

bool filing_refuse(Call *call, const char *file, const char *key, const char *fault) {
    return diagnostics_add(
        call->diagnostics,
        (Diagnostic){.code = "damaged",
                     .file = file,
                     .message =
                         kiln_arena_print(call->arena, "this is not a sound %s: %s", key, fault),
                     .hint = "Kiln writes these files. Restore it from git, or delete it."});
}

json_t *filing_read(Call *call, const char *file, const char *key, Source *source) {
    struct stat status;
    if (disk_stat(file, &status) == 0 && !S_ISREG(status.st_mode)) {
        filing_refuse(call, file, key, "it is not a file");
        return NULL;
    }
    json_t *record = source_read(source, file, MAX_DOCUMENT_MEGABYTES, call->diagnostics)
                         ? source_parse_json(source, call->diagnostics)
                         : NULL;
    json_int_t version = json_integer_value(json_object_get(record, key));
    if (!record || version == FILING_VERSION) {
        return record;
    }
    json_decref(record);
    if (version < FILING_VERSION) {
        filing_refuse(call, file, key, "it has no version");
        return NULL;
    }
    const char *message =
        kiln_arena_print(call->arena, "this %s is of version %lld, and this Kiln reads version %d",
                         key, version, FILING_VERSION);
    diagnostics_add(
        call->diagnostics,
        (Diagnostic){.code = "too-new", .file = file, .message = message, .hint = "Update Kiln."});
    return NULL;
}

// Text.

bool is_line(const char *text) {
    int32_t length = kiln_text_length(text);
    return length > 0 && length <= LONGEST_LINE && text[strspn(text, " ")];
}

bool is_passage(const char *text) {
    char *flat = strdup(text);
    if (!flat) {
        exit_out_of_memory();
    }
    for (char *next = flat; (next = strpbrk(next, "\t\r\n")) != NULL;) {
        *next = ' ';
    }
    int32_t length = kiln_text_length(flat);
    bool sound = length > 0 && length <= LONGEST_PASSAGE && flat[strspn(flat, " ")];
    free(flat);
    return sound;
}

static bool check_option(Call *call, const char *name, bool (*passes)(const char *text),
                         const char *hint) {
    for (const char *const *value = call_values(call, name); *value; value++) {
        if (!passes(*value)) {
            return call_fail(call, "usage", hint,
                             "--%s is blank, too long, or not plain UTF-8 text", name);
        }
    }
    return true;
}

bool call_check_line(Call *call, const char *name) {
    return check_option(call, name, is_line, "Give one line of at most 120 characters.");
}

bool call_check_passage(Call *call, const char *name) {
    return check_option(call, name, is_passage, "Give at most 4,000 characters.");
}
