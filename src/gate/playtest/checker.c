#include "gate/playtest/checker.h"

#include "document/unit.h"
#include "document/value.h"
#include "document/wiring.h"

#include <stdlib.h>
#include <string.h>

const char *checker_path(const Checker *checker, KilnPlace place) {
    const char *path =
        kiln_record_path(checker->arena, &PlaytestRows_type, &checker->playtest->rows, place);
    return scope_locate(&checker->scope, path ? path : "", checker->arena).path;
}

static void report(void *context, const KilnDocument *document, const char *path,
                   const KilnProblem *problem) {
    (void)document;
    (void)path;
    Checker *checker = context;
    Diagnostic diagnostic = {.code = problem->code,
                             .path = checker_path(checker, problem->place),
                             .allowed = problem->allowed,
                             .message = problem->message,
                             .hint = problem->hint};
    const json_t *found = pointer_get(checker->home.root, diagnostic.path, checker->arena);
    if (found && *diagnostic.path) {
        diagnostic.found = json_excerpt(checker->arena, found);
        *(json_is_number(found) ? &diagnostic.repair.json : &diagnostic.repair.value) =
            problem->fix;
    }
    source_report(checker->playtest->source, diagnostic, checker->reader.diagnostics);
}

static bool is_unread(void *context, const KilnDocument *document, const KilnNode *node,
                      const void *address) {
    (void)document;
    (void)node;
    return reader_left_unread(&((const Checker *)context)->reader, address);
}

static int compare_ids(const void *first, const void *second) {
    return strcmp((*(const KilnNode *const *)first)->id, (*(const KilnNode *const *)second)->id);
}

bool checker_open(Checker *checker, Playtest *playtest, const KilnDocument *map,
                  Diagnostics *diagnostics) {
    KilnArena *arena = diagnostics->arena;
    map = map ? map : &checker->no_map;
    *checker = (Checker){
        .playtest = playtest,
        .arena = arena,
        .reader = {&checker->scope, diagnostics, arena},
        .home.source = playtest->source,
        .pack = {.documents = (KilnDocument *)map, .count = 1},
        .facts = {KILN_NEW(arena, KilnNodeFacts, map == &checker->no_map ? 1 : map->node_count)},
        .validator = {{arena},
                      &checker->pack,
                      map,
                      &checker->facts,
                      .reporter = {report, is_unread, .context = checker, .most = SIZE_MAX}},
        .errors_before = diagnostics->errors,
    };
    checker->facts.by_id = KILN_NEW(arena, const KilnNode *, map->node_count + 1);
    for (uint32_t i = 0; i < map->node_count; i++) {
        checker->facts.by_id[i] = &map->nodes[i];
    }
    qsort(checker->facts.by_id, map->node_count, sizeof *checker->facts.by_id, compare_ids);

    checker->home.root = source_parse_json(playtest->source, diagnostics);
    checker->scope = (Scope){&checker->home, checker->home.root, ""};
    return checker->home.root != NULL;
}

bool checker_close(Checker *checker) {
    json_decref(checker->home.root);
    diagnostics_sort(checker->reader.diagnostics);
    return checker->reader.diagnostics->errors == checker->errors_before;
}

void checker_refuse(Checker *checker, KilnPlace place, const char *code, const char *message,
                    const char *hint) {
    kiln_check_report(&checker->validator.check, (KilnProblem){place, code, message, hint});
}

int checker_choose(Checker *checker, const char *const *word, const char *what,
                   const char *const *known, uint32_t count) {
    KilnOffers offers = {.guess.word = *word, .arena = checker->arena};
    for (uint32_t i = 0; i < count; i++) {
        if (strcmp(known[i], *word) == 0) {
            return (int)i;
        }
        kiln_offer(&offers, known[i]);
    }
    KilnProblem problem = {
        KILN_PLACE(*word), "unknown-value",
        kiln_arena_print(checker->arena, "there is no %s \"%.96s\"", what, *word), "Remove it."};
    kiln_offers_explain(&offers, *word, &problem);
    kiln_check_report(&checker->validator.check, problem);
    return -1;
}

void checker_resolve(Checker *checker, const KilnWire *wire) {
    static const KilnField row = {.name = "that", .type = &KilnWire_type};
    if (kiln_words_contain("true false auto", wire->text)) {
        checker_refuse(checker, KILN_PLACE(*wire), "no-effect", "a constant tests nothing",
                       "Name a signal, as in \"gate.open\" or \"game.alive <= 2\".");
    } else if (strpbrk(wire->text, "&|") || strstr(wire->text, " and ") ||
               strstr(wire->text, " or ")) {
        checker_refuse(checker, KILN_PLACE(*wire), "bad-wire", "a wire reads only one signal",
                       "List those that must hold together, as in \"that\": [\"a.on\", \"b.on\"].");
    } else {
        kiln_resolve_wire(&(KilnWiring){&checker->validator, &row, &row}, (KilnWire *)wire);
    }
}
