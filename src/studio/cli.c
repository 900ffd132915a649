// Reads the command line into a call, and prints what comes of it.
#include "studio/cli.h"

#include "author/text_buffer.h"
#include "base/text.h"
#include "studio/arguments.h"
#include "studio/output.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct Words {
    char **items; // Ends with NULL.
    size_t count;
} Words;

// Removes a switch that every command has, and returns whether it was there.
static bool take_switch(Words *words, const char *name) {
    for (size_t i = 0; i < words->count && strcmp(words->items[i], "--") != 0; i++) {
        if (strcmp(words->items[i], name) == 0) {
            memmove(&words->items[i], &words->items[i + 1],
                    (words->count-- - i) * sizeof *words->items);
            return true;
        }
    }
    return false;
}

// The command that the words start with, which they then move past, or NULL. Two words beat one,
// and a command that takes no operands yields to its group, so that a slip in the second gets a
// hint.
static const Command *match_command(Words *words) {
    const Command *match = NULL;
    bool grouped = false;
    for (const Command *const *command = studio_commands; *command && words->count > 0; command++) {
        const char *rest = kiln_text_after((*command)->name, words->items[0]);
        bool second = rest && *rest == ' ' && words->count > 1 && *words->items[1] != '-';
        if (second && strcmp(rest + 1, words->items[1]) == 0) {
            *words = (Words){words->items + 2, words->count - 2};
            return *command;
        }
        grouped |= second;
        match = rest && !*rest ? *command : match;
    }
    if (!match || (grouped && match->most == 0)) {
        return NULL;
    }
    *words = (Words){words->items + 1, words->count - 1};
    return match;
}

// The names of the commands that start with a word, or of them all if it is NULL.
static Choices command_names(KilnArena *arena, const char *first) {
    const char **names = NULL;
    size_t count = 0;
    for (const Command *const *command = studio_commands; *command; command++) {
        const char *rest = first ? kiln_text_after((*command)->name, first) : "";
        if (rest && (!*rest || *rest == ' ')) {
            names = kiln_arena_grow(arena, names, count, sizeof *names);
            names[count++] = (*command)->name;
        }
    }
    return (Choices){names, count};
}

static bool find_command(Call *call, Words *words) {
    call->command = match_command(words);
    if (call->command) {
        return true;
    }
    const char *typed = words->items[0];
    Choices known = command_names(call->arena, typed);
    if (known.count == 0) {
        known = command_names(call->arena, NULL);
    } else if (words->count == 1) {
        const char *hint = kiln_arena_print(call->arena, "Did you mean \"%s\"?", known.names[0]);
        return call_fail(call, "usage", hint, "%s needs a second word", typed);
    } else {
        typed = kiln_arena_print(call->arena, "%s %s", typed, words->items[1]);
    }
    return call_fail_unknown(call, "command", typed, known.names, known.count);
}

static const Option *find_option(Call *call, const char *word) {
    static const char *const others[] = {"--json", "--text", "--help", NULL};
    for (const Option *option = call->command->options; option && option->name; option++) {
        if (word[1] == option->letter && strlen(word) == 2) {
            return option;
        }
    }
    return arguments_find_option(call, "--", word, others);
}

// Reads the option at `*next`, and moves on to its value if that is the next word.
static bool read_option(Call *call, char ***next) {
    const char *word = **next;
    const char *equals = strchr(word, '=');
    const Option *option =
        find_option(call, kiln_arena_copy(call->arena, word, strcspn(word, "=")));
    if (!option) {
        return false;
    }
    const char *value = equals ? equals + 1 : !option->value ? "" : (*next)[1] ? *++*next : NULL;
    if (!value || (equals && !option->value)) {
        return call_fail(call, "usage", arguments_hint(call), "--%s %s", option->name,
                         value ? "takes no value" : "needs a value");
    }
    return arguments_add_value(call, option, value);
}

static bool read_arguments(Call *call, Words words) {
    arguments_begin(call);
    bool options_ended = false;
    for (char **next = words.items; *next; next++) {
        if (options_ended || (*next)[0] != '-' || (*next)[1] == 0) {
            arguments_add_operand(call, *next);
        } else if (strcmp(*next, "--") == 0) {
            options_ended = true;
        } else if (!read_option(call, &next)) {
            return false;
        }
    }
    return arguments_check(call);
}

bool studio_read_line(Call *call, char **line) {
    Words words = {0};
    while (line[words.count]) {
        words.count++;
    }
    words.items = kiln_arena_copy(call->arena, line, (words.count + 1) * sizeof *line);
    take_switch(&words, "--json");
    take_switch(&words, "--text");
    if (words.count == 0) {
        return call_fail(call, "usage", "`kiln --help` lists them.", "no command was given");
    }
    return find_command(call, &words) && read_arguments(call, words);
}

void print_json_line(FILE *out, json_t *value) {
    json_dumpf(value, out, JSON_COMPACT | JSON_REAL_PRECISION(15));
    json_decref(value);
    fputc('\n', out);
    fflush(out);
}

void print_task_report(const Call *call, const char *text) {
    TextBuffer buffer;
    print_diagnostics(text_buffer_open(&buffer), call->diagnostics, false);
    fputs(text, buffer.stream);
    json_t *whole = json_text(call->arena, text_buffer_close(&buffer, call->arena));
    print_json_line(stdout, json_pack("{so so si}", "result", call_result(call), "text", whole,
                                      "status", (int)call_outcome(call)));
}

static void print_result(const Call *call, const char *text) {
    if (!call->for_person) {
        print_json_line(stdout, call_result(call));
        return;
    }
    const char *no_color = getenv("NO_COLOR");
    FILE *out = call->command && call->command->bare ? stderr : stdout;
    print_diagnostics(out, call->diagnostics, isatty(fileno(out)) && (!no_color || !*no_color));
    fputs(text, stdout);
}

// The name of the tools that the call needs, or NULL.
static const char *tools_needed(const Call *call) {
    for (const Option *option = call->command->options; option && option->name; option++) {
        if (option->program && call_given(call, option->name)) {
            return option->program;
        }
    }
    return call->command->program;
}

static const KilnTools *find_tools(const KilnStudioDesc *studio, const char *name) {
    const KilnTools *const *tools = studio->tools;
    while (tools && *tools && strcmp((*tools)->name, name) != 0) {
        tools++;
    }
    return tools ? *tools : NULL;
}

const char *studio_program(const KilnStudioDesc *studio, const char *tools, KilnArena *arena) {
    char *self = realpath("/proc/self/exe", NULL);
    const char *file = studio->family
                           ? kiln_arena_print(arena, "%s/%s%s%s", self ? dirname(self) : ".",
                                              studio->family, tools ? "-" : "", tools ? tools : "")
                           : kiln_arena_print(arena, "%s", self ? self : "");
    free(self);
    return file;
}

// Becomes the program that has the tools. Returns only if it cannot be run.
static void hand_over(Call *call, const char *tools, char **arguments) {
    if (!call->studio->family) {
        const char *hint = kiln_arena_print(
            call->arena, "Add kiln_%s_tools to what its main function gives the Studio.", tools);
        call_fail(call, "not-installed", hint, "this program was built without %s",
                  call->command->name);
        return;
    }
    const char *file = studio_program(call->studio, tools, call->arena);
    execv(file, arguments);
    call_fail(call, "not-installed", "Install it in the same folder as this program.",
              "cannot run %s: %s", file, strerror(errno));
}

void studio_run(Call *call, char **words) {
    const char *needed = tools_needed(call);
    const KilnTools *tools = needed ? find_tools(call->studio, needed) : NULL;
    if (needed && !tools) {
        hand_over(call, needed, words);
    } else {
        call->guests = tools ? tools->handlers : NULL;
        call_run(call);
    }
}

static void run(Call *call, int argc, char **argv) {
    // Reading takes words away, and another program needs them all.
    Words words = {kiln_arena_copy(call->arena, argv + 1, (size_t)argc * sizeof *argv),
                   (size_t)argc - 1};
    bool as_text = take_switch(&words, "--text") || isatty(STDOUT_FILENO);
    bool as_json = take_switch(&words, "--json");
    call->for_person = as_text && !as_json;
    bool as_task = call->studio->tools && take_switch(&words, SWITCH_TASK);
    bool help = take_switch(&words, "--help") || take_switch(&words, "-h");
    if (words.count > 0 && strcmp(words.items[0], "help") == 0) {
        help = take_switch(&words, "help");
    }
    if (words.count == 1 && take_switch(&words, "--version")) {
        printf("kiln %s, engine %d, simulation %d, with %s %s\n", KILN_VERSION, KILN_ENGINE_API,
               KILN_ENGINE_SIM, call->game->name, call->game->build);
        return;
    }
    if (help) {
        call->command = match_command(&words);
        call->guests = (const Handler[]){{call->command, print_help}, {0}};
        call_run(call);
        call->guests = NULL;
        return;
    }

    TextBuffer buffer;
    call->text = text_buffer_open(&buffer);
    if (words.count == 0) {
        call_fail(call, "usage", "`kiln --help` lists them.", "no command was given");
    } else if (find_command(call, &words)) {
        call->for_person |= call->command->bare && !as_json && !as_task;
        if (read_arguments(call, words)) {
            studio_run(call, argv);
        }
    }
    (as_task ? print_task_report : print_result)(call, text_buffer_close(&buffer, call->arena));
}

int kiln_studio_main(const KilnStudioDesc *desc, int argc, char **argv) {
    output_guard_signals();
    KilnArena arena = tool_arena();
    Diagnostics diagnostics = {.arena = &arena};
    Call call = {.game = desc->game,
                 .studio = desc,
                 .arena = &arena,
                 .result = json_object(),
                 .diagnostics = &diagnostics};
    run(&call, argc, argv);

    Outcome outcome = fflush(stdout) != 0 || ferror(stdout) ? OUTCOME_FAILED : call_outcome(&call);
    json_decref(call.result);
    kiln_arena_release(&arena);
    return (int)outcome;
}
