#include "studio/choices.h"

#include <string.h>

void choices_add(Choices *choices, const char *name, KilnArena *arena) {
    for (size_t i = 0; i < choices->count; i++) {
        if (strcmp(choices->names[i], name) == 0) {
            return;
        }
    }
    const char **names =
        kiln_arena_grow(arena, (const char **)choices->names, choices->count, sizeof name);
    names[choices->count] = name;
    *choices = (Choices){names, choices->count + 1};
}

const char *choices_join(Choices choices, const char *between, KilnArena *arena) {
    const char *joined = "";
    for (size_t i = 0; i < choices.count; i++) {
        joined = kiln_arena_print(arena, "%s%s%s", joined, i ? between : "", choices.names[i]);
    }
    return joined;
}

bool choices_are_spelt(const char *value) {
    return value && strchr(value, '|') && !value[strspn(value, "abcdefghijklmnopqrstuvwxyz-|")];
}

static Choices read_spelt(const char *value, KilnArena *arena) {
    Choices choices = {0};
    for (const char *next = choices_are_spelt(value) ? value : ""; *next; next += *next == '|') {
        size_t length = strcspn(next, "|");
        choices_add(&choices, kiln_arena_copy(arena, next, length), arena);
        next += length;
    }
    return choices;
}

Choices option_choices(const Call *call, const Option *option) {
    return option->choices ? option->choices(call) : read_spelt(option->value, call->arena);
}

Choices operand_choices(const Call *call, const Command *command) {
    return command->choices ? command->choices(call) : read_spelt(command->operands, call->arena);
}

bool option_is_list(const Option *option) {
    return option->value && strstr(option->value, ",...");
}

bool choices_find(Call *call, Choices choices, const char *what, const char *word,
                  uint32_t *index) {
    for (*index = 0; *index < choices.count; ++*index) {
        if (strcmp(choices.names[*index], word) == 0) {
            return true;
        }
    }
    return call_fail_unknown(call, what, word, choices.names, choices.count);
}

bool call_chosen(Call *call, const char *name, uint32_t *index) {
    const char *text = call_text(call, name);
    const Option *option = call->command->options;
    while (strcmp(option->name, name) != 0) {
        option++;
    }
    *index = 0;
    return !text || choices_find(call, option_choices(call, option), name, text, index);
}
