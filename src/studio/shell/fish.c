// The completion script for fish.
#include "studio/shell/completion.h"

static const char functions[] =
    "\n"
    "# Whether the words so far are exactly these.\n"
    "function __kiln_after\n"
    "    set -l typed (commandline -opc)\n"
    "    test \"$typed[2..]\" = \"$argv\"\n"
    "end\n"
    "\n"
    "# Whether this is the command: the longest name that the words start with.\n"
    "function __kiln_in\n"
    "    set -l typed (commandline -opc)\n"
    "    if contains -- \"$typed[2..3]\" $__kiln_commands\n"
    "        test \"$typed[2..3]\" = \"$argv\"\n"
    "    else\n"
    "        test \"$typed[2]\" = \"$argv\"\n"
    "    end\n"
    "end\n"
    "\n"
    "function __kiln_list\n"
    "    printf '%s\\n' (commandline -ct | string replace -r -- '^--[^=]*=' '' |\n"
    "        string replace -r -- '[^,]*$' '')$argv\n"
    "end\n"
    "\n"
    "complete -c kiln -f\n";

static void print_offer(FILE *out, Offer offer, bool list, KilnArena *arena) {
    const char *words = choices_join(offer.words, " ", arena);
    if (*words) {
        words = list ? kiln_arena_print(arena, "(__kiln_list %s)", words) : words;
        fprintf(out, " -a %s", shell_quoted(words, arena));
    } else if (offer.folders && !offer.files) {
        fputs(" -a '(__fish_complete_directories)'", out);
    }
    fputs(offer.files ? " -F" : " -f", out);
}

static void print_options(FILE *out, const Call *call, const char *when, const Option *options) {
    for (const Option *option = options; option->name; option++) {
        fprintf(out, "complete -c kiln -n '%s' -l %s", when, option->name);
        if (option->letter) {
            fprintf(out, " -s %c", option->letter);
        }
        if (option->value) {
            fputs(" -r", out);
            print_offer(out, offer_for_option(call, option), option_is_list(option), call->arena);
        }
        fprintf(out, " -d %s\n", shell_quoted(option->help, call->arena));
    }
}

static void print_steps(FILE *out, const char *first, KilnArena *arena) {
    for (const Step *step = completion_steps(first, arena); step->word; step++) {
        fprintf(out, "complete -c kiln -n '__kiln_after %s' -a %s -d %s\n", first ? first : "",
                step->word, shell_quoted(step->summary, arena));
    }
}

static void print_command(FILE *out, const Call *call, const Command *command) {
    const char *when = kiln_arena_print(call->arena, "__kiln_in %s", command->name);
    Offer offer = offer_for_operands(call, command);
    if (offer.words.count > 0) {
        fprintf(out, "complete -c kiln -n '__kiln_after %s'", command->name);
        print_offer(out, offer, false, call->arena);
        fputc('\n', out);
    }
    if (offer.files || offer.folders) {
        fprintf(out, "complete -c kiln -n '%s'", when);
        print_offer(out, (Offer){.files = offer.files, .folders = offer.folders}, false,
                    call->arena);
        fputc('\n', out);
    }
    print_options(out, call, when, completion_options(command, call->arena));
}

void complete_fish(FILE *out, const Call *call) {
    fputs("# Completes kiln in fish. Written by `kiln completion fish`.\n\n"
          "set -g __kiln_commands",
          out);
    for (const Command *const *command = studio_commands; *command; command++) {
        fprintf(out, " '%s'", (*command)->name);
    }
    fprintf(out, "\n%s", functions);
    print_options(out, call, "__kiln_after", lone_options);
    print_steps(out, NULL, call->arena);
    for (const Step *step = completion_steps(NULL, call->arena); step->word; step++) {
        print_steps(out, step->word, call->arena);
    }
    for (const Command *const *command = studio_commands; *command; command++) {
        print_command(out, call, *command);
    }
}
