// Runs the validator over drafts, and turns its problems into diagnostics at their sources.
#include "author/draft.h"
#include "document/unit.h"
#include "document/validate.h"

#include <stdlib.h>
#include <string.h>

// A fault in a group comes once for each use, and must not crowd out the others.
enum { MOST_GROUPED_PROBLEMS = 8 * MAX_DIAGNOSTICS };

typedef struct Validation {
    const KilnPack *pack;
    const Draft *drafts;
    Inspector inspector;
    size_t errors; // That the validator has described.
} Validation;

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
    const Validation *validation = context;
    const Draft *draft = &validation->drafts[document - validation->pack->documents];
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

static bool depends_on_user(const KilnProblem *problem) {
    return kiln_words_contain("unknown-reference wrong-kind", problem->code);
}

// Each use of a group shares its text, so a fix must hold for all of them.
static bool suits_every_use(const Scope *scope, const KilnProblem *problem) {
    if (!scope->use) {
        return true;
    }
    return strcmp(problem->code, "out-of-range") == 0 ? !scope_moves(scope)
                                                      : !strstr(problem->fix, scope->prefix);
}

void draft_report_problem(const Draft *draft, const char *path, const KilnProblem *problem,
                          bool once) {
    const Reader *reader = &draft->reader;
    Spot start = spot_of(draft, path);
    if (draft->trial && (!start.scope->outer || depends_on_user(problem))) {
        return;
    }
    Spot spot = scope_locate(start.scope, start.path, reader->arena);
    Diagnostic diagnostic = {
        .severity = problem->warning ? SEVERITY_WARNING : SEVERITY_ERROR,
        .code = problem->code,
        .position = problem->position,
        .allowed = problem->allowed,
        .message = problem->message,
        .hint = problem->hint,
    };
    if (spot.json && problem->place.address && !diagnostics_full(reader->diagnostics)) {
        diagnostic.found = spot.spliced ? spot.spliced : json_excerpt(reader->arena, spot.json);
        if (problem->fix && suits_every_use(start.scope, problem)) {
            offer_repair(reader->arena, spot.json, problem->fix, &diagnostic);
        }
    }
    scope_report(start.scope, spot, once, diagnostic, reader->diagnostics);
}

static void report_problem(void *context, const KilnDocument *document, const char *path,
                           const KilnProblem *problem) {
    Validation *validation = context;
    const Draft *draft = &validation->drafts[document - validation->pack->documents];
    validation->errors += !problem->warning;
    draft_report_problem(draft, path, problem, false);
}

static void inspect(void *context, KilnCheck *check, const KilnAsset *asset) {
    const Validation *validation = context;
    const Draft *draft = &validation->drafts[asset->node->document - validation->pack->documents];
    validation->inspector.inspect(validation->inspector.context, check, asset, draft->home.source);
}

void compiler_validate(Compiler *compiler, KilnPack *pack, Draft *drafts) {
    Validation validation = {pack, drafts, compiler->inspector};
    KilnReporter reporter = {report_problem, is_unread, .context = &validation,
                             .most = MAX_DIAGNOSTICS, .incomplete = compiler->incomplete};
    bool trial = pack != &compiler->pack;
    reporter.inspect = compiler->inspector.inspect && !trial ? inspect : NULL;
    reporter.lint = compiler->lint && !trial && compiler->diagnostics->errors == 0;
    for (Draft *draft = drafts; draft < drafts + pack->count; draft++) {
        Reader *reader = &draft->reader;
        if (reader->unread_count > 0) {
            qsort(reader->unread, reader->unread_count, sizeof *reader->unread, compare_places);
        }
        reporter.most = draft->grouped ? MOST_GROUPED_PROBLEMS : reporter.most;
    }
    size_t errors = kiln_pack_validate(pack, compiler->diagnostics->arena, reporter);
    compiler->diagnostics->errors += trial ? 0 : errors - validation.errors;
}
