#include "studio/arguments.h"

#include <string.h>

static size_t count_options(const Command *command) {
    size_t count = 0;
    while (command->options && command->options[count].name) {
        count++;
    }
    return count;
}

static const char **no_words(KilnArena *arena) {
    return kiln_arena_grow(arena, NULL, 0, sizeof(const char *));
}

void arguments_begin(Call *call) {
    size_t count = count_options(call->command);
    call->operands = no_words(call->arena);
    call->operand_count = 0;
    call->values = KILN_NEW(call->arena, const char **, count);
    for (size_t i = 0; i < count; i++) {
        call->values[i] = no_words(call->arena);
    }
}

// To a list of `count` words and then NULL.
static const char **append(KilnArena *arena, const char **words, size_t count, const char *word) {
    words = kiln_arena_grow(arena, words, count + 1, sizeof *words);
    words[count] = word;
    words[count + 1] = NULL;
    return words;
}

void arguments_add_operand(Call *call, const char *operand) {
    call->operands = append(call->arena, call->operands, call->operand_count++, operand);
}

const Option *arguments_find_option(Call *call, const char *prefix, const char *word,
                                    const char *const *others) {
    const char **names = no_words(call->arena);
    size_t count = 0;
    for (const Option *option = call->command->options; option && option->name; option++) {
        const char *name = kiln_arena_print(call->arena, "%s%s", prefix, option->name);
        if (strcmp(word, name) == 0) {
            return option;
        }
        names = append(call->arena, names, count++, name);
    }
    for (; *others; others++) {
        names = append(call->arena, names, count++, *others);
    }
    call_fail_unknown(call, "option", word, names, count);
    return NULL;
}

const char *arguments_hint(const Call *call) {
    return kiln_arena_print(call->arena, "See `kiln %s --help`.", call->command->name);
}

bool arguments_add_value(Call *call, const Option *option, const char *value) {
    const char ***values = &call->values[option - call->command->options];
    size_t count = 0;
    while ((*values)[count]) {
        count++;
    }
    if (count > 0 && !option->repeats) {
        return call_fail(call, "usage", arguments_hint(call), "--%s is given twice", option->name);
    }
    *values = append(call->arena, *values, count, value);
    return true;
}

bool arguments_check(Call *call) {
    const Command *command = call->command;
    if (call->operand_count < command->fewest) {
        return call_fail(call, "usage", arguments_hint(call), "%s needs %s", command->name,
                         command->operands);
    }
    if (call->operand_count > command->most) {
        return call_fail(call, "usage", arguments_hint(call), "\"%s\" is one argument too many",
                         call->operands[command->most]);
    }
    for (const Option *option = command->options; option && option->name; option++) {
        if (option->required && !call_given(call, option->name)) {
            return call_fail(call, "usage", arguments_hint(call), "%s needs --%s %s", command->name,
                             option->name, option->value);
        }
    }
    return true;
}

char **arguments_to_words(const Call *call, const char *extra) {
    KilnArena *arena = call->arena;
    const char *name = call->command->name;
    const char **words = no_words(arena);
    size_t count = 0;
    words = append(arena, words, count++, "kiln");
    words = append(arena, words, count++, kiln_arena_copy(arena, name, strcspn(name, " ")));
    if (strchr(name, ' ')) {
        words = append(arena, words, count++, strchr(name, ' ') + 1);
    }
    words = append(arena, words, count++, extra);
    for (const Option *option = call->command->options; option && option->name; option++) {
        for (const char *const *value = call_values(call, option->name); *value; value++) {
            const char *word =
                kiln_arena_print(arena, "--%s%s%s", option->name, option->value ? "=" : "", *value);
            words = append(arena, words, count++, word);
        }
    }
    words = append(arena, words, count++, "--");
    for (size_t i = 0; i < call->operand_count; i++) {
        words = append(arena, words, count++, call->operands[i]);
    }
    return (char **)words;
}
