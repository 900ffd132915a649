// Lends the documents' validator to a playtest, so that its values and wires obey the same rules
// and get the same diagnostics.
#ifndef KILN_GATE_PLAYTEST_CHECKER_H
#define KILN_GATE_PLAYTEST_CHECKER_H

#include "author/reader.h"
#include "document/validator.h"
#include "gate/playtest/playtest.h"

typedef struct Checker {
    Playtest *playtest;
    KilnArena *arena;
    Reader reader;

    Home home;
    Scope scope;
    KilnPack pack;
    KilnDocument no_map;
    KilnDocumentFacts facts;
    KilnValidator validator;
    size_t errors_before;
} Checker;

// The map may be NULL. False when the source is not JSON, which is reported.
bool checker_open(Checker *checker, Playtest *playtest, const KilnDocument *map,
                  Diagnostics *diagnostics);

// Returns whether no error was reported since it was opened.
bool checker_close(Checker *checker);

// A place is within the playtest's rows.
const char *checker_path(const Checker *checker, KilnPlace place);
void checker_refuse(Checker *checker, KilnPlace place, const char *code, const char *message,
                    const char *hint);

// The index of a word among those known, or else -1, once it has been reported.
int checker_choose(Checker *checker, const char *const *word, const char *what,
                   const char *const *known, uint32_t count);

void checker_resolve(Checker *checker, const KilnWire *wire);

#endif
