// What the server sees, for a person at its terminal.
#include "author/member.h"
#include "studio/cli.h"
#include "studio/serve/server.h"

#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { MOST_NAMED = 3 };

static void print_time(void) {
    char text[sizeof "00:00:00"];
    struct tm parts;
    strftime(text, sizeof text, "%T", localtime_r(&(time_t){time(NULL)}, &parts));
    printf("%s  ", text);
}

// The file is read again, for the line that each points at.
static void print_problems(const json_t *list, KilnArena *arena) {
    const char *no_color = getenv("NO_COLOR");
    Diagnostics diagnostics = {.arena = arena};
    Diagnostics unheard = {.arena = arena};
    diagnostics_add_json(&diagnostics, list);
    Source source = {0};
    for (Diagnostic *item = diagnostics.items; item < diagnostics.items + diagnostics.count;
         item++) {
        if (item->file && item->line > 0 &&
            (g_strcmp0(item->file, source.file) == 0 ||
             source_read(&source, item->file, MAX_DOCUMENT_MEGABYTES, &unheard))) {
            item->text = source.text;
        }
    }
    print_diagnostics(stdout, &diagnostics, isatty(STDOUT_FILENO) && (!no_color || !*no_color));
}

static void print_cleared(const json_t *list) {
    size_t count = json_array_size(list);
    for (size_t i = 0; i < MIN(count, MAX_DIAGNOSTICS); i++) {
        const json_t *problem = json_array_get(list, i);
        print_plain(stdout, member_or_empty(problem, "file"));
        fputs(": cleared: ", stdout);
        print_plain(stdout, member_or_empty(problem, "message"));
        putchar('\n');
    }
    if (count > MAX_DIAGNOSTICS) {
        printf("... and %zu more.\n", count - MAX_DIAGNOSTICS);
    }
}

static void print_count(const json_t *params, const char *key, const char *noun) {
    json_int_t count = json_integer_value(json_object_get(params, key));
    printf("%lld %s%s", count, noun, count == 1 ? "" : "s");
}

static void print_checked(const json_t *params) {
    const json_t *files = json_object_get(params, "files");
    size_t count = json_array_size(files);
    print_time();
    if (count > MOST_NAMED) {
        printf("Checked %zu files. ", count);
    }
    for (size_t i = 0; count <= MOST_NAMED && i < count; i++) {
        fputs(i == 0 ? "Checked " : "", stdout);
        print_plain(stdout, member_or_empty(json_array_get(files, i), "file"));
        fputs(i + 1 < count ? ", " : ". ", stdout);
    }
    fputs("In all: ", stdout);
    print_count(params, "errors", "error");
    fputs(", ", stdout);
    print_count(params, "warnings", "warning");
    fputs(".\n", stdout);
}

static void print_still(const json_t *params, KilnArena *arena) {
    const char *file = json_string_value(json_array_get(json_object_get(params, "files"), 0));
    print_problems(json_object_get(params, "diagnostics"), arena);
    if (file) {
        print_time();
        fputs("Wrote ", stdout);
        print_plain(stdout, file);
        putchar('\n');
    }
}

void console_show(const char *method, json_t *params) {
    KilnArena arena = tool_arena();
    if (g_str_equal(method, "problems")) {
        print_cleared(json_object_get(params, "cleared"));
        print_problems(json_object_get(params, "added"), &arena);
    } else if (g_str_equal(method, "checked")) {
        print_checked(params);
    } else if (g_str_equal(method, "still")) {
        print_still(params, &arena);
    }
    fflush(stdout);
    kiln_arena_release(&arena);
}
