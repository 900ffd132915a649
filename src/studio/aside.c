#include "studio/aside.h"

#include <string.h>

Call aside_begin(const Call *call) {
    Call aside = *call;
    aside.result = json_object();
    aside.diagnostics = KILN_NEW(call->arena, Diagnostics, 1);
    aside.diagnostics->arena = call->arena;
    aside.failed = false;
    return aside;
}

static bool was_given(const Diagnostics *diagnostics, const Diagnostic *diagnostic) {
    for (size_t i = 0; i < diagnostics->count && diagnostic->file; i++) {
        const Diagnostic *other = &diagnostics->items[i];
        if (other->file && strcmp(other->file, diagnostic->file) == 0 &&
            other->line == diagnostic->line && other->column == diagnostic->column &&
            strcmp(other->message, diagnostic->message) == 0) {
            return true;
        }
    }
    return false;
}

// One item's warnings must not crowd out another's errors. The one that goes is still counted.
static void make_room(Diagnostics *diagnostics) {
    for (size_t i = diagnostics->count; diagnostics->count == MAX_DIAGNOSTICS && i-- > 0;) {
        if (diagnostics->items[i].severity == SEVERITY_WARNING) {
            memmove(&diagnostics->items[i], &diagnostics->items[i + 1],
                    (--diagnostics->count - i) * sizeof(Diagnostic));
        }
    }
}

void call_hear(Call *call, const Diagnostics *diagnostics) {
    size_t errors = diagnostics->errors;
    size_t warnings = diagnostics->warnings;
    for (size_t i = 0; i < diagnostics->count; i++) {
        const Diagnostic *item = &diagnostics->items[i];
        bool error = item->severity == SEVERITY_ERROR;
        --*(error ? &errors : &warnings);
        if (!was_given(call->diagnostics, item)) {
            if (error) {
                make_room(call->diagnostics);
            }
            diagnostics_add(call->diagnostics, *item);
        }
    }
    call->diagnostics->errors += errors;
    call->diagnostics->warnings += warnings;
}

const Diagnostic *aside_end(Call *call, Call *aside, bool heard) {
    if (heard) {
        call_hear(call, aside->diagnostics);
        call->failed |= aside->failed;
    }
    json_decref(aside->result);
    return diagnostics_first_error(aside->diagnostics);
}
