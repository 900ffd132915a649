// Runs the validator over drafts, and turns its problems into diagnostics at their sources.
#include "author/draft.h"
#include "document/unit.h"
#include "document/validate.h"

#include <stdlib.h>
#include <string.h>

static int compare_places(const void *first, const void *second) {
    uintptr_t a = (uintptr_t)((const KilnPlace *)first)->address;
    uintptr_t b = (uintptr_t)((const KilnPlace *)second)->address;
    return (a > b) - (a < b);
}

static int compare_address_with_place(const void *address, const void *element) {
    const KilnPlace *place = element;
    uintptr_t start = (uintptr_t)place->address;
    return (uintptr_t)address < start ? -1 : (uintptr_t)address >= start + place->size;
}

static bool is_unread(void *context, const KilnDocument *document, const KilnNode *node,
                      const void *address) {
    const Compiler *compiler = context;
    const Draft *draft = &compiler->drafts[document - compiler->pack.documents];
    const Reader *reader = &draft->reader;
    if (!address) {
        return node ? node->index < draft->entry_count && draft->entries[node->index].damaged
                    : draft->incomplete;
    }
    return reader->unread_count > 0 && bsearch(address, reader->unread, reader->unread_count,
                                               sizeof *reader->unread, compare_address_with_place);
}

// The validator's paths count nodes, as if every one were written out in "blocks".
static Spot spot_of(const Draft *draft, const char *path) {
    const char *number = kiln_text_after(path, "/blocks/");
    if (!number) {
        return (Spot){&draft->scope, path};
    }
    char *rest;
    unsigned long index = strtoul(number, &rest, 10);
    if (index >= draft->entry_count) {
        return (Spot){&draft->scope, "/blocks"};
    }
    const Entry *entry = &draft->entries[index];
    const char *within = entry->listed ? kiln_text_after(rest, "/p") : rest;
    KilnArena *arena = draft->reader.arena;
    return (Spot){entry->scope, kiln_arena_print(arena, "%s%s", path_text(arena, entry->path),
                                                 within ? within : "")};
}

static void offer_repair(KilnArena *arena, const json_t *found, const char *fix,
                         Diagnostic *diagnostic) {
    if (json_number_value(found) > 1 && strchr(fix, '%')) {
        diagnostic->hint =
            kiln_arena_print(arena, "A bare 1 is 100%%. Did you mean \"%s%%\"?", diagnostic->found);
    } else if (json_is_number(found) && kiln_number_length(fix) == strlen(fix)) {
        diagnostic->repair.json = fix;
    } else {
        diagnostic->repair.value = fix;
    }
}

static void report_problem(void *context, const KilnDocument *document, const char *path,
                           const KilnProblem *problem) {
    const Compiler *compiler = context;
    const Draft *draft = &compiler->drafts[document - compiler->pack.documents];
    const Reader *reader = &draft->reader;
    Spot spot = spot_of(draft, path);
    Diagnostic diagnostic = {
        .severity = problem->warning ? SEVERITY_WARNING : SEVERITY_ERROR,
        .code = problem->code,
        .path = spot.path,
        .position = problem->position,
        .allowed = problem->allowed,
        .message = problem->message,
        .hint = problem->hint,
    };
    json_t *found = diagnostics_full(reader->diagnostics)
                        ? NULL
                        : scope_locate(spot.scope, spot.path, reader->arena).json;
    if (found && problem->place.address) {
        diagnostic.found = json_excerpt(reader->arena, found);
    }
    if (found && problem->fix) {
        offer_repair(reader->arena, found, problem->fix, &diagnostic);
    }
    scope_report(spot.scope, diagnostic, reader->diagnostics);
}

void compiler_validate(Compiler *compiler, bool incomplete, Diagnostics *diagnostics) {
    for (uint32_t i = 0; i < compiler->pack.count; i++) {
        Reader *reader = &compiler->drafts[i].reader;
        if (reader->unread_count > 0) {
            qsort(reader->unread, reader->unread_count, sizeof *reader->unread, compare_places);
        }
    }
    size_t errors = diagnostics->errors;
    KilnReporter reporter = {report_problem, is_unread, compiler, MAX_DIAGNOSTICS, incomplete};
    diagnostics->errors =
        errors + kiln_pack_validate(&compiler->pack, diagnostics->arena, reporter);
}
