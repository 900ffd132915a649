// The command table. Each command is defined once, and every front runs it through this.
#ifndef KILN_STUDIO_COMMAND_H
#define KILN_STUDIO_COMMAND_H

#include "author/diagnostics.h"
#include "document/unit.h"
#include "kiln/studio.h"

#include <stdio.h>

typedef enum Outcome { OUTCOME_OK, OUTCOME_ERRORS, OUTCOME_WARNINGS, OUTCOME_FAILED } Outcome;

typedef struct Call Call;

// The words that a value may be. See choices.h.
typedef struct Choices {
    const char *const *names;
    size_t count;
} Choices;

typedef struct Option {
    const char *name;
    const char *value; // What help calls its value. NULL for a switch.
    const char *help;
    const char *def;
    char letter;
    bool required, repeats;
    const char *program; // When the option is given, the command runs in this. See Command.
    Choices (*choices)(const Call *call); // For a fixed set, unless `value` spells it out as a|b.
    bool picture; // It names a PNG file to write, so a front that shows pictures may name one.
} Option;

// What every command takes, and what `kiln` takes with no command. Each ends with a NULL name.
extern const Option common_options[], lone_options[];

typedef struct Operands {
    const char *const *items;
    size_t count;
} Operands;

typedef struct Command {
    const char *name;     // One word, or two.
    const char *operands; // As help shows them.
    size_t fewest, most;  // Operands.
    const char *summary;
    const Option *options; // Ends with a NULL name. May be NULL.
    void (*run)(Call *call);

    // In place of `run`, for a command whose libraries would slow every other's start: the name of
    // the KilnTools that hold its handler.
    const char *program;

    bool server; // No server runs it, as it serves, calls one, or acts as a person.

    Choices (*choices)(const Call *call); // For the first operand, as for an option.

    // Standard output is for its text alone, even in a pipe, unless --json is given. Diagnostics go
    // to standard error.
    bool bare;
} Command;

typedef struct Handler {
    const Command *command;
    void (*run)(Call *call);
} Handler;

struct KilnTools {
    const char *name;
    const Handler *handlers; // Ends with one that has no `run`.
};

#define ANY_NUMBER SIZE_MAX

// Ends with NULL.
extern const Command *const studio_commands[];

const Command *command_named(const char *name); // Or NULL.

// One running of a command.
struct Call {
    const Command *command;
    const Handler *guests; // Those of the tools that the command needs, or NULL.
    const KilnGame *game;
    const KilnEngine *engine;
    KilnArena *arena;

    const char **operands;
    size_t operand_count;
    Operands typed; // What they were, once they have been replaced by the files they stand for.
    const char ***values; // For each option, its values and then NULL. A switch has "".

    json_t *result;
    FILE *text; // The same for a person to read.
    Diagnostics *diagnostics;
    struct Locks *locks; // While it runs.
    bool failed;         // The tool failed, or was called wrongly.

    const KilnStudioDesc *studio; // What the program is made of.

    bool for_person; // `text` is what will be shown, and not `result`.

    // Set by a front that shows progress in its own way. It ignores `context`.
    void (*progress)(void *context, const char *stage, double share);
};

// Makes the game's engine unless the call has one, and runs the command.
void call_run(Call *call);

// The handler that this executable has for the call's command, or NULL.
const Handler *call_guest(const Call *call);

Outcome call_outcome(const Call *call);

// The whole result, with "ok", "command" and "diagnostics". The caller owns it.
json_t *call_result(const Call *call);

// Reports that the tool failed or was called wrongly. Returns false.
bool call_fail(Call *call, const char *code, const char *hint, const char *format, ...)
    KILN_PRINTF(4);

// Reports a word that is not one of `known`, with what may have been meant. Returns false.
bool call_fail_unknown(Call *call, const char *what, const char *word, const char *const *known,
                       size_t count);

// Adds to the result, and takes the value.
void call_set(Call *call, const char *key, json_t *value);

// Options, by name. The readers report a bad value and return false.
bool call_has_option(const Call *call, const char *name); // The rest ask only for those it has.
const char *const *call_values(const Call *call, const char *name);
bool call_given(const Call *call, const char *name);
const char *call_text(const Call *call, const char *name); // Its default, or NULL, if not given.
bool call_number(Call *call, const char *name, uint64_t min, uint64_t max, uint64_t *value);
bool call_choice(Call *call, const char *name, const char *const *choices, size_t count,
                 uint32_t *index);

// Reads `text`, which is the value of the named option or a part of it.
bool call_quantity(Call *call, const char *name, const char *text, KilnUnit unit, const char *min,
                   const char *max, int32_t *value);

// The parts of an option's values between commas, and then NULL.
const char *const *call_list(const Call *call, const char *name);

#endif
