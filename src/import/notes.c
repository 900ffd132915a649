#include "import/notes.h"

#include "author/member.h"
#include "base/text.h"
#include "import/report.h"

Notes notes_begin(const char *file, Diagnostics *diagnostics) {
    return (Notes){file, diagnostics->arena, diagnostics, json_array(), json_array(), json_array()};
}

void notes_release(Notes *notes) {
    json_decref(notes->choices);
    json_decref(notes->mapped);
    json_decref(notes->skipped);
}

void note_choice(Notes *notes, const char *about, const char *why, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *choice = kiln_arena_vprint(notes->arena, format, arguments);
    va_end(arguments);
    json_array_append_new(notes->choices, report_choice_row(about, choice, why));
}

void note_mapped(Notes *notes, const char *what, const char *as) {
    json_array_append_new(notes->mapped,
                          json_pack("{ss ss si}", "layer", what, "as", as, "count", 1));
}

void note_skipped(Notes *notes, const char *what, size_t count, const char *why) {
    if (count > 0) {
        json_array_append_new(notes->skipped, json_pack("{ss sI ss}", "layer", what, "count",
                                                        (json_int_t)count, "why", why));
    }
}

void notes_print(const Notes *notes, FILE *out) {
    size_t index;
    json_t *row;
    json_array_foreach(notes->choices, index, row) {
        fprintf(out, "Chose    %s: %s (%s)\n", member_text(row, "about"),
                member_text(row, "choice"), member_text(row, "why"));
    }
    json_array_foreach(notes->mapped, index, row) {
        fprintf(out, "Mapped   %s as %s\n", member_text(row, "layer"), member_text(row, "as"));
    }
    json_array_foreach(notes->skipped, index, row) {
        fprintf(out, "Left out %s: %lld (%s)\n", member_text(row, "layer"),
                json_integer_value(json_object_get(row, "count")), member_text(row, "why"));
    }
}

bool note_error(Notes *notes, const char *code, const char *hint, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = kiln_arena_vprint(notes->arena, format, arguments);
    va_end(arguments);
    return diagnostics_add(
        notes->diagnostics,
        (Diagnostic){.code = code, .file = notes->file, .message = message, .hint = hint});
}
