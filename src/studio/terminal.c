// Help and diagnostics, laid out for a person.
#include "studio/cli.h"

#include "base/text.h"
#include "studio/choices.h"

#include <string.h>

enum { OPTION_COLUMN = 24, CONTEXT_BEFORE = 60, CONTEXT_WIDTH = 100, MOST_LISTED_CHOICES = 16 };

const char *option_description(const Call *call, const Option *option) {
    KilnArena *arena = call->arena;
    const char *text = option->help;
    Choices choices = option_choices(call, option);
    if (option->choices && choices.count <= MOST_LISTED_CHOICES) {
        text =
            kiln_arena_print(arena, "%s %s of: %s.", text, option_is_list(option) ? "Any" : "One",
                             choices_join(choices, ", ", arena));
    }
    if (option->def) {
        text = kiln_arena_print(arena, "%s Default: %s.", text, option->def);
    }
    return kiln_arena_print(arena, "%s%s", text,
                            option->required  ? " Required."
                            : option->repeats ? " May be repeated."
                                              : "");
}

static void print_options(FILE *out, const Call *call, const Option *options) {
    for (const Option *option = options; option && option->name; option++) {
        int width = option->letter ? fprintf(out, "  -%c, ", option->letter) : fprintf(out, "  ");
        width += fprintf(out, "--%s %s", option->name, option->value ? option->value : "");
        fprintf(out, "%*s%s\n", width < OPTION_COLUMN ? OPTION_COLUMN - width : 1, "",
                option_description(call, option));
    }
}

void print_help(Call *call) {
    FILE *out = stdout;
    const Command *command = call->command;
    if (!command) {
        fputs("Kiln checks, shows, plays and packs content for live 2D games.\n\n", out);
        for (const Command *const *next = studio_commands; *next; next++) {
            fprintf(out, "%-19s%s\n", (*next)->name, (*next)->summary);
        }
        fputs("\nSee `kiln COMMAND --help`. Results are JSON when piped, or with --json.\n"
              "Exit codes: 0 ok, 1 errors in the input, 2 warnings only, 3 failed or called "
              "wrongly.\n",
              out);
        return;
    }
    fprintf(out, "kiln %s %s%s[options]\n\n%s\n\n", command->name, command->operands,
            *command->operands ? " " : "", command->summary);
    print_options(out, call, command->options);
    print_options(out, call, common_options);
    const char *group = kiln_arena_print(call->arena, "%s ", command->name);
    const char *heading = "\nSee also:\n";
    for (const Command *const *next = studio_commands; *next; next++) {
        if (kiln_text_after((*next)->name, group)) {
            fprintf(out, "%s  kiln %-19s%s\n", heading, (*next)->name, (*next)->summary);
            heading = "";
        }
    }
}

// Control characters from a user's file must not reach the terminal.
void print_plain(FILE *out, const char *text) {
    for (; *text; text++) {
        fputc((unsigned char)*text < ' ' || *text == 0x7f ? '?' : *text, out);
    }
}

// Shows the part of a long line that is around the column.
static void print_source(FILE *out, const Diagnostic *diagnostic, const char *tint,
                         const char *plain) {
    const char *text = diagnostic->text;
    for (int line = 1; line < diagnostic->line && strchr(text, '\n'); line++) {
        text = strchr(text, '\n') + 1;
    }
    int first = diagnostic->column > CONTEXT_WIDTH ? diagnostic->column - CONTEXT_BEFORE : 1;
    fprintf(out, "%6d | ", diagnostic->line);
    for (int column = 0; *text && *text != '\n' && *text != '\r'; text++) {
        column += (*text & 0xc0) != 0x80;
        if (column >= first && column < first + CONTEXT_WIDTH) {
            fputc((unsigned char)*text < ' ' ? ' ' : *text, out);
        }
    }
    fprintf(out, "\n       | %*s%s^%s\n", diagnostic->column - first, "", tint, plain);
}

void print_diagnostics(FILE *out, const Diagnostics *diagnostics, bool color) {
    const char *plain = color ? "\033[0m" : "";
    for (const Diagnostic *item = diagnostics->items;
         item < diagnostics->items + diagnostics->count; item++) {
        bool error = item->severity == SEVERITY_ERROR;
        const char *tint = !color ? "" : error ? "\033[1;31m" : "\033[1;33m";
        print_plain(out, item->file ? item->file : "kiln");
        if (item->line > 0) {
            fprintf(out, ":%d:%d", item->line, item->column);
        }
        fprintf(out, ": %s%s:%s ", tint, error ? "error" : "warning", plain);
        print_plain(out, item->message);
        fputc('\n', out);
        if (item->text && item->line > 0) {
            print_source(out, item, tint, plain);
        }
        if (item->hint) {
            fputs("  ", out);
            print_plain(out, item->hint);
            fputc('\n', out);
        }
        if (item->allowed && strstr(item->code, "reference")) {
            fputs("  There are: ", out);
            print_plain(out, item->allowed);
            fputs(".\n", out);
        }
    }
    size_t omitted = diagnostics->errors + diagnostics->warnings - diagnostics->count;
    if (omitted > 0) {
        fprintf(out, "... and %zu more.\n", omitted);
    }
}
