// kiln completion: the command, and what its scripts have in common.
#include "studio/shell/completion.h"

#include "base/text.h"
#include "studio/output.h"

#include <string.h>

// Whether help's name for a value, such as "DOC...|PACK", has one of the words in it.
static bool mentions(const char *value, const char *words, KilnArena *arena) {
    static const char separators[] = " |[].,";
    for (size_t length; value && *(value += strspn(value, separators)); value += length) {
        length = strcspn(value, separators);
        if (kiln_words_contain(words, kiln_arena_copy(arena, value, length))) {
            return true;
        }
    }
    return false;
}

static Offer offer(Choices words, const char *value, KilnArena *arena) {
    return (Offer){words, mentions(value, "FILE DOC PACK REPLAY REPORT OLD MAP PATH", arena),
                   mentions(value, "FOLDER DIR", arena)};
}

Offer offer_for_option(const Call *call, const Option *option) {
    return offer(option_choices(call, option), option->value, call->arena);
}

Offer offer_for_operands(const Call *call, const Command *command) {
    return offer(operand_choices(call, command), command->operands, call->arena);
}

const Option *completion_options(const Command *command, KilnArena *arena) {
    const Option *const lists[] = {command->options, common_options};
    Option *options = NULL;
    size_t count = 0;
    for (size_t i = 0; i < KILN_COUNT(lists); i++) {
        for (const Option *option = lists[i]; option && option->name; option++) {
            options = kiln_arena_grow(arena, options, count, sizeof *options);
            options[count++] = *option;
        }
    }
    return kiln_arena_grow(arena, options, count, sizeof *options);
}

const Step *completion_steps(const char *first, KilnArena *arena) {
    const char *prefix = first ? kiln_arena_print(arena, "%s ", first) : "";
    Step *steps = NULL;
    size_t count = 0;
    for (const Command *const *command = studio_commands; *command; command++) {
        const char *rest = kiln_text_after((*command)->name, prefix);
        if (!rest) {
            continue;
        }
        const char *word = kiln_arena_copy(arena, rest, strcspn(rest, " "));
        const char *second = strchr(rest, ' ');
        size_t place = 0;
        while (place < count && strcmp(steps[place].word, word) != 0) {
            place++;
        }
        if (place == count) {
            steps = kiln_arena_grow(arena, steps, count++, sizeof *steps);
            steps[place] = (Step){word, "One of:"};
        }
        const char *said = steps[place].summary;
        if (!second) {
            steps[place].summary = (*command)->summary;
        } else if (kiln_text_after(said, "One of:")) {
            steps[place].summary = kiln_arena_print(
                arena, "%s%s%s", said, said[strlen(said) - 1] == ':' ? "" : ",", second);
        }
    }
    return kiln_arena_grow(arena, steps, count, sizeof *steps);
}

// Fish gives a backslash a meaning between quotes, so that goes outside them too.
const char *shell_quoted(const char *text, KilnArena *arena) {
    const char *done = "";
    for (const char *mark; (mark = strpbrk(text, "'\\")) != NULL; text = mark + 1) {
        done = kiln_arena_print(arena, "%s%.*s'\\%c'", done, (int)(mark - text), text, *mark);
    }
    return kiln_arena_print(arena, "'%s%s'", done, text);
}

static void run(Call *call) {
    // In the order of the operand's choices.
    static void (*const writers[])(FILE *, const Call *) = {complete_bash, complete_zsh,
                                                            complete_fish};
    uint32_t shell = 0;
    if (choices_find(call, operand_choices(call, call->command), "shell", call->operands[0],
                     &shell)) {
        output_printed(call, writers[shell]);
    }
}

static const Option options[] = {
    {"output", "FILE", "Write the script there instead.", .letter = 'o'},
    {0},
};

const Command command_completion = {"completion",
                                    "bash|zsh|fish",
                                    1,
                                    1,
                                    "Print the script that completes kiln's words in a shell.",
                                    options,
                                    run,
                                    .bare = true};
