// kiln man: the manual page, written from the command table.
#include "studio/cli.h"
#include "studio/output.h"

#include <string.h>

enum { LINE_WIDTH = 72 };

static const char opening[] =
    ".SH NAME\n"
    "kiln \\- check, show, play and pack content for live 2D games\n"
    ".SH SYNOPSIS\n"
    ".B kiln\n"
    ".I command\n"
    ".RI [ operand ...]\n"
    ".RI [ option ...]\n"
    ".SH DESCRIPTION\n"
    "An author, a person or an AI agent, combines a game's blocks in a JSON document.\n"
    ".B kiln\n"
    "checks the document, shows it, plays it against bots, and seals it in a pack\n"
    "that the game loads.\n"
    "It works on single files anywhere, and on a content repository that\n"
    ".B kiln init\n"
    "makes.\n"
    ".PP\n"
    "A terminal gets text for a person.\n"
    "A pipe or a file gets one JSON object, with\n"
    ".BR ok ,\n"
    ".B command\n"
    "and\n"
    ".BR diagnostics .\n"
    "A file named\n"
    ".B \\-\n"
    "is standard input.\n"
    "Files are written whole or not at all.\n"
    "Quantities have units, as in\n"
    ".B 2s\n"
    "or\n"
    ".BR 40cm .\n";

static const char closing[] =
    ".SH ENVIRONMENT\n"
    ".TP\n.B NO_COLOR\nWhen set, text has no colour.\n"
    ".TP\n.B XDG_CACHE_HOME\nThe gate keeps its cache in\n.I kiln/gate\nthere, or else under\n"
    ".IR \\(ti/.cache .\n"
    ".TP\n.B KILN_CONFINE\nThe real, absolute path of a folder that no path may lead out of.\n"
    ".B kiln mcp\nsets it for the commands that it runs.\n"
    ".TP\n.B KILN_REGISTRY\nThe address of the registry that commands talk to.\n"
    ".TP\n.B KILN_TOKEN\nThe token of the agent that they act as.\n"
    ".TP\n.B KILN_DATABASE, KILN_BUCKET, KILN_KEYS\nWhere a registry keeps things.\n"
    ".SH EXIT STATUS\n"
    ".TP\n.B 0\nDone.\n"
    ".TP\n.B 1\nThe input has errors, or cannot be read.\n"
    ".TP\n.B 2\nDone, with warnings.\n"
    ".TP\n.B 3\nThe tool failed, or was called wrongly.\n"
    ".SH EXAMPLES\n"
    "Start a map, look at it, let bots play it, and check it for release:\n"
    ".PP\n.RS\n.nf\n"
    "kiln new map my.map.yard \\-o yard.json\n"
    "kiln validate yard.json\n"
    "kiln preview yard.json \\-\\-at 2s \\-o yard.png\n"
    "kiln play yard.json \\-\\-bots 4 \\-\\-rounds 50\n"
    "kiln gate yard.json \\-\\-fast\n"
    ".fi\n.RE\n"
    ".SH SEE ALSO\n"
    ".B kiln docs\n"
    "describes every block, and has the full manual.\n";

static void print_character(FILE *out, char character) {
    const char *escape = character == '-'    ? "\\-"
                         : character == '\\' ? "\\e"
                         : character == '"'  ? "\\(dq"
                         : character == '\'' ? "\\(aq"
                                             : NULL;
    fprintf(out, "%s", escape ? escape : (char[]){character, 0});
}

static void print_styled(FILE *out, char font, const char *text) {
    fprintf(out, "\\f%c", font);
    for (; *text; text++) {
        print_character(out, *text);
    }
    fputs("\\fR", out);
}

// Each sentence starts a line, as roff expects, and `code` is bold.
static void print_sentences(FILE *out, const char *text) {
    bool bold = false;
    size_t column = 0;
    for (const char *next = text; *next; next++) {
        bool ends = *next == ' ' && next > text && next[-1] == '.';
        if (ends || (*next == ' ' && column + strcspn(next + 1, " ") >= LINE_WIDTH)) {
            fputc('\n', out);
            column = 0;
            continue;
        }
        fputs(column++ == 0 && *next == '.' ? "\\&" : "", out);
        if (*next == '`') {
            bold = !bold;
            fputs(bold ? "\\fB" : "\\fR", out);
        } else {
            print_character(out, *next);
        }
    }
    fputc('\n', out);
}

static void print_options(FILE *out, const Call *call, const Option *options) {
    for (const Option *option = options; option && option->name; option++) {
        fputs(".TP\n", out);
        if (option->letter) {
            fprintf(out, "\\fB\\-%c\\fR, ", option->letter);
        }
        print_styled(out, 'B', kiln_arena_print(call->arena, "--%s", option->name));
        if (option->value) {
            fputc(' ', out);
            print_styled(out, 'I', option->value);
        }
        fputc('\n', out);
        print_sentences(out, option_description(call, option));
    }
}

// The page has no date, so that the same build always gives the same bytes.
static void print_page(FILE *out, const Call *call) {
    fprintf(out, ".\\\" Written by `kiln man`.\n.TH KILN 1 \"\" \"Kiln %s\"\n.nh\n.ad l\n%s",
            KILN_VERSION, opening);
    fputs(".SH OPTIONS\nEvery command takes the first three.\n", out);
    print_options(out, call, common_options);
    print_options(out, call, lone_options + 1);
    fputs(".SH COMMANDS\n", out);
    for (const Command *const *next = studio_commands; *next; next++) {
        fprintf(out, ".SS kiln %s", (*next)->name);
        if (*(*next)->operands) {
            fputc(' ', out);
            print_styled(out, 'I', (*next)->operands);
        }
        fputc('\n', out);
        print_sentences(out, (*next)->summary);
        print_options(out, call, (*next)->options);
    }
    fputs(closing, out);
}

static void run(Call *call) {
    output_printed(call, print_page);
}

static const Option options[] = {
    {"output", "FILE", "Write the page there instead.", .letter = 'o'},
    {0},
};

const Command command_man = {
    "man", "", 0, 0, "Print the manual page, for `man -l -` to show.", options, run, .bare = true};
