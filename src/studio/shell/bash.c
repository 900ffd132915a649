// The completion script for bash. It needs nothing from the bash-completion package.
#include "studio/shell/completion.h"

#include <string.h>

static const char script[] =
    "\n"
    "_kiln() {\n"
    "    local current=$2 command= option= operands=0 word i\n"
    "    local words= options= valued= action= list=\n"
    "    _kiln_command ''\n"
    "    for ((i = 1; i < COMP_CWORD; i++)); do\n"
    "        word=${COMP_WORDS[i]}\n"
    "        if [[ $option ]]; then\n"
    "            [[ $word == = ]] || option=\n"
    "        elif [[ $word == -?* ]]; then\n"
    "            [[ \" $valued \" != *\" $word \"* ]] || option=$word\n"
    "        elif ((operands == 0)) && _kiln_command \"${command:+$command }$word\"; then\n"
    "            command=${command:+$command }$word\n"
    "        elif [[ $command || $word != help ]]; then\n"
    "            operands=$((operands + 1))\n"
    "        fi\n"
    "    done\n"
    "\n"
    "    local before=\n"
    "    if [[ $option ]]; then\n"
    "        words= action=\n"
    "        _kiln_value \"$command $option\"\n"
    "        [[ $current != = ]] || current=\n"
    "        [[ $list && $current == *,* ]] && before=${current%,*}, current=${current##*,}\n"
    "    elif [[ $current == -* ]]; then\n"
    "        words=$options action=\n"
    "    elif ((operands > 0)); then\n"
    "        words=\n"
    "    fi\n"
    "\n"
    "    COMPREPLY=()\n"
    "    for word in $words; do\n"
    "        [[ $word != \"$current\"* ]] || COMPREPLY+=(\"$before$word\")\n"
    "    done\n"
    "    if [[ $action == file && ${#COMPREPLY[@]} == 0 ]]; then\n"
    "        compopt -o default 2>/dev/null\n"
    "    elif [[ $action == folder ]]; then\n"
    "        compopt -o plusdirs 2>/dev/null\n"
    "    fi\n"
    "    return 0\n"
    "}\n"
    "\n"
    "complete -F _kiln kiln\n";

static void print_offer(FILE *out, Offer offer, KilnArena *arena) {
    fprintf(out, "words=%s action=%s", shell_quoted(choices_join(offer.words, " ", arena), arena),
            offer.files     ? "file"
            : offer.folders ? "folder"
                            : "");
}

// `command` is NULL where the words so far only start longer names.
static void print_place(FILE *out, const Call *call, const char *name, const Command *command) {
    KilnArena *arena = call->arena;
    Offer offer = {0};
    for (const Step *step = completion_steps(*name ? name : NULL, arena); step->word; step++) {
        choices_add(&offer.words, step->word, arena);
    }
    Choices options = {0};
    Choices valued = {0};
    if (command) {
        Offer operands = offer_for_operands(call, command);
        for (size_t i = 0; i < operands.words.count; i++) {
            choices_add(&offer.words, operands.words.names[i], arena);
        }
        offer = (Offer){offer.words, operands.files, operands.folders};
    }
    for (const Option *option = command ? completion_options(command, arena) : lone_options;
         option->name; option++) {
        choices_add(&options, kiln_arena_print(arena, "--%s", option->name), arena);
        if (option->value) {
            choices_add(&valued, kiln_arena_print(arena, "--%s", option->name), arena);
        }
        if (option->value && option->letter) {
            choices_add(&valued, kiln_arena_print(arena, "-%c", option->letter), arena);
        }
    }
    fprintf(out, "    '%s')\n        ", name);
    print_offer(out, offer, arena);
    fprintf(out, "\n        options='%s'\n        valued='%s' ;;\n",
            choices_join(options, " ", arena), choices_join(valued, " ", arena));
}

static void print_values(FILE *out, const Call *call, const Command *command) {
    for (const Option *option = command->options; option && option->name; option++) {
        Offer offer = offer_for_option(call, option);
        if (offer.words.count == 0 && !offer.files && !offer.folders) {
            continue;
        }
        fprintf(out, "    '%s --%s'", command->name, option->name);
        if (option->letter) {
            fprintf(out, " | '%s -%c'", command->name, option->letter);
        }
        fputs(") ", out);
        print_offer(out, offer, call->arena);
        fputs(option_is_list(option) ? " list=1 ;;\n" : " ;;\n", out);
    }
}

void complete_bash(FILE *out, const Call *call) {
    fputs("# Completes kiln in bash. Written by `kiln completion bash`.\n\n"
          "_kiln_command() {\n    case $1 in\n",
          out);
    print_place(out, call, "", NULL);
    for (const Command *const *command = studio_commands; *command; command++) {
        print_place(out, call, (*command)->name, *command);
    }
    for (const Step *step = completion_steps(NULL, call->arena); step->word; step++) {
        if (!command_named(step->word)) {
            print_place(out, call, step->word, NULL);
        }
    }
    fputs("    *) return 1 ;;\n    esac\n}\n\n_kiln_value() {\n    case $1 in\n", out);
    for (const Command *const *command = studio_commands; *command; command++) {
        print_values(out, call, *command);
    }
    fprintf(out, "    esac\n}\n%s", script);
}
