// Turns a report's findings into diagnostics, at the places where their blocks were written.
#include "author/member.h"
#include "studio/gate/gate.h"

#include <string.h>

enum { BATCH = MAX_DIAGNOSTICS / 2 }; // Leaves room for the compiler's own warnings.

typedef struct Placed {
    json_t *finding;
    Diagnostic diagnostic;
} Placed;

static Diagnostic describe(Call *call, const Content *content, const json_t *finding) {
    const char *hint = member_copy(call->arena, finding, "hint");
    const char *command = member_copy(call->arena, finding, "command");
    const char *id = member_copy(call->arena, finding, "document");
    Diagnostic diagnostic = {
        strcmp(member_copy(call->arena, finding, "severity"), "error") ? SEVERITY_WARNING
                                                                       : SEVERITY_ERROR,
        member_copy(call->arena, finding, "code"),
        content_file_of(content, kiln_pack_find(content->pack, id)),
        .message = member_copy(call->arena, finding, "message"),
        .hint = command ? kiln_arena_print(call->arena, "%s%sTo see it: %s", hint ? hint : "",
                                           hint ? " " : "", command)
                        : hint,
    };
    if (!content->subject) {
        const char *block = member_copy(call->arena, finding, "block");
        diagnostic.message = kiln_arena_print(
            call->arena, "%s%s%s: %s", block ? member_copy(call->arena, finding, "owner") : id,
            block ? "/" : "", block ? block : "", diagnostic.message);
    }
    return diagnostic;
}

// Only the compiler knows where a block was written. Each finding's code is a string of its own,
// so its address says which finding a diagnostic is for.
static void locate(Call *call, const Content *content, CompileDesc desc, Placed *placed,
                   size_t count) {
    Remark remarks[BATCH];
    desc.remarks = remarks;
    for (size_t i = 0; i < count; i++) {
        const char *owner = member_copy(call->arena, placed[i].finding, "owner");
        const char *id = owner ? owner : member_copy(call->arena, placed[i].finding, "document");
        const char *path = member_copy(call->arena, placed[i].finding, "path");
        if (path && kiln_pack_find(content->pack, id)) {
            remarks[desc.remark_count++] = (Remark){
                id, path, {.code = placed[i].diagnostic.code, .message = "", .warning = true}};
        }
    }
    Diagnostics found = {.arena = call->arena};
    if (desc.remark_count > 0) {
        compile_sources(&desc, &found);
    }
    for (const Diagnostic *next = found.items; next < found.items + found.count; next++) {
        for (size_t i = 0; i < count; i++) {
            Diagnostic *diagnostic = &placed[i].diagnostic;
            if (diagnostic->code == next->code) {
                diagnostic->file = next->file;
                diagnostic->text = next->text;
                diagnostic->path = next->path;
                diagnostic->line = next->line;
                diagnostic->column = next->column;
            }
        }
    }
}

static void note_place(Call *call, const Placed *placed) {
    const Diagnostic *diagnostic = &placed->diagnostic;
    json_object_set_new(placed->finding, "file", json_text(call->arena, diagnostic->file));
    if (diagnostic->line > 0) {
        json_object_set_new(placed->finding, "line", json_integer(diagnostic->line));
        json_object_set_new(placed->finding, "column", json_integer(diagnostic->column));
        json_object_set_new(placed->finding, "path", json_text(call->arena, diagnostic->path));
    }
}

// Errors go first, so that a list that fills up loses only warnings.
static void add_diagnostics(Call *call, const Placed *placed, size_t count) {
    Diagnostics earlier = *call->diagnostics;
    call->diagnostics->count = 0;
    for (Severity severity = SEVERITY_ERROR; severity <= SEVERITY_WARNING; severity++) {
        for (size_t i = 0; i < earlier.count && !diagnostics_full(call->diagnostics); i++) {
            if (earlier.items[i].severity == severity) {
                call->diagnostics->items[call->diagnostics->count++] = earlier.items[i];
            }
        }
        for (size_t i = 0; i < count; i++) {
            if (placed[i].diagnostic.severity == severity) {
                diagnostics_add(call->diagnostics, placed[i].diagnostic);
            }
        }
    }
}

void findings_place(Call *call, const Content *content, json_t *report) {
    Placed *placed = NULL;
    size_t count = 0;
    const json_t *stages = json_object_get(report, "stages");
    for (size_t i = 0; i < json_array_size(stages); i++) {
        size_t index;
        json_t *finding;
        json_array_foreach(json_object_get(json_array_get(stages, i), "findings"), index, finding) {
            if (json_object_get(finding, "document")) {
                placed = kiln_arena_grow(call->arena, placed, count, sizeof *placed);
                placed[count++] = (Placed){finding, describe(call, content, finding)};
            }
        }
    }
    if (count == 0) {
        return;
    }
    for (size_t i = 0; content->subject && i < count; i += BATCH) {
        locate(call, content, content->compile, placed + i, count - i < BATCH ? count - i : BATCH);
    }
    for (size_t i = 0; i < count; i++) {
        note_place(call, &placed[i]);
    }
    add_diagnostics(call, placed, count);
}
