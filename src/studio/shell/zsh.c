// The completion script for zsh. It works from a folder on fpath, and when it is sourced.
#include "studio/shell/completion.h"

#include <string.h>

static const char script[] = "_kiln() {\n"
                             "    local command= steps\n"
                             "    while ((CURRENT > 2)) && _kiln_steps \"$command\" &&\n"
                             "        ((${steps[(I)${(b)words[2]}:*]})); do\n"
                             "        command=${command:+$command }$words[2]\n"
                             "        shift words\n"
                             "        ((CURRENT--))\n"
                             "    done\n"
                             "    local result=1\n"
                             "    if ((CURRENT == 2)) && _kiln_steps \"$command\"; then\n"
                             "        _describe command steps && result=0\n"
                             "    fi\n"
                             "    _kiln_arguments \"$command\" && result=0\n"
                             "    return result\n"
                             "}\n";

// The characters that _arguments gives a meaning to.
static const char *escaped(const char *text, KilnArena *arena) {
    const char *done = "";
    for (const char *mark; (mark = strpbrk(text, "[]:\\")) != NULL; text = mark + 1) {
        done = kiln_arena_print(arena, "%s%.*s\\%c", done, (int)(mark - text), text, *mark);
    }
    return kiln_arena_print(arena, "%s%s", done, text);
}

static const char *action(Offer offer, bool list, KilnArena *arena) {
    const char *words = escaped(choices_join(offer.words, " ", arena), arena);
    if (*words) {
        return kiln_arena_print(arena, list ? "_sequence compadd - %s" : "(%s)", words);
    }
    return offer.files ? "_files" : offer.folders ? "_files -/" : " ";
}

static void print_specification(FILE *out, const char *text, KilnArena *arena) {
    fprintf(out, " \\\n        %s", shell_quoted(text, arena));
}

static void print_options(FILE *out, const Call *call, const Option *options) {
    KilnArena *arena = call->arena;
    for (const Option *option = options; option->name; option++) {
        const char *rest = kiln_arena_print(arena, "[%s]", escaped(option->help, arena));
        if (option->value) {
            rest = kiln_arena_print(
                arena, "%s:%s:%s", rest, escaped(option->value, arena),
                action(offer_for_option(call, option), option_is_list(option), arena));
        }
        const char *repeats = option->repeats ? "*" : "";
        print_specification(out,
                            kiln_arena_print(arena, "%s--%s%s%s", repeats, option->name,
                                             option->value ? "=" : "", rest),
                            arena);
        if (option->letter) {
            print_specification(
                out, kiln_arena_print(arena, "%s-%c%s", repeats, option->letter, rest), arena);
        }
    }
}

static void print_arguments(FILE *out, const Call *call, const Command *command) {
    KilnArena *arena = call->arena;
    fprintf(out, "    '%s') _arguments -S", command->name);
    print_options(out, call, completion_options(command, arena));
    Offer offer = offer_for_operands(call, command);
    const char *name = escaped(command->operands, arena);
    if (offer.words.count > 0) {
        print_specification(
            out, kiln_arena_print(arena, "1:%s:%s", name, action(offer, false, arena)), arena);
    }
    if (command->most > (offer.words.count > 0)) {
        offer.words.count = 0;
        print_specification(
            out, kiln_arena_print(arena, "*:%s:%s", name, action(offer, false, arena)), arena);
    }
    fputs(" ;;\n", out);
}

static void print_steps(FILE *out, const char *first, KilnArena *arena) {
    const Step *steps = completion_steps(first, arena);
    if (!steps->word) {
        return;
    }
    fprintf(out, "    '%s') steps=(", first ? first : "");
    for (const Step *step = steps; step->word; step++) {
        const char *entry = kiln_arena_print(arena, "%s:%s", step->word, step->summary);
        fprintf(out, "\n        %s", shell_quoted(entry, arena));
    }
    fputs(") ;;\n", out);
}

void complete_zsh(FILE *out, const Call *call) {
    fputs("#compdef kiln\n# Completes kiln in zsh. Written by `kiln completion zsh`.\n\n"
          "_kiln_steps() {\n    case $1 in\n",
          out);
    print_steps(out, NULL, call->arena);
    for (const Step *step = completion_steps(NULL, call->arena); step->word; step++) {
        print_steps(out, step->word, call->arena);
    }
    fputs("    *) return 1 ;;\n    esac\n}\n\n"
          "_kiln_arguments() {\n    case $1 in\n    '') [[ $PREFIX == -* ]] && _arguments",
          out);
    print_options(out, call, lone_options);
    fputs(" ;;\n", out);
    for (const Command *const *command = studio_commands; *command; command++) {
        print_arguments(out, call, *command);
    }
    fprintf(out,
            "    *) return 1 ;;\n    esac\n}\n\n%s\n"
            "if [[ $funcstack[1] == _kiln ]]; then _kiln \"$@\"; else compdef _kiln kiln; fi\n",
            script);
}
