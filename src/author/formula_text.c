// The grammar, by recursive descent:
//
//     sum     = product {("+" | "-") product}
//     product = factor {("*" | "/") factor}
//     factor  = "-" factor | "(" sum ")" | literal | input | function "(" sum {"," sum} ")"
#include "author/formula_text.h"

#include "base/text.h"
#include "document/unit.h"
#include "document/value.h"

#include <string.h>

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"
#define WORD LETTERS DIGITS
#define SPACES " \t\r\n"

enum { DEEPEST_NESTING = 32, LONGEST_QUOTE = 40 };

typedef struct Parser {
    KilnArena *arena;
    const char *text, *next;
    KilnTerm terms[KILN_MAX_TERMS];
    uint32_t count, depth;
    Diagnostic *fault;
} Parser;

static bool is_one_of(char letter, const char *letters) {
    return letter != 0 && strchr(letters, letter);
}

static uint32_t position_of(const Parser *parser, const char *at) {
    uint32_t position = 1;
    for (const char *next = parser->text; next < at; next++) {
        position += (*next & 0xc0) != 0x80;
    }
    return position;
}

static bool refuse(Parser *parser, const char *at, const char *message, const char *hint) {
    *parser->fault = (Diagnostic){.code = "bad-formula",
                                  .position = position_of(parser, at),
                                  .message = message,
                                  .hint = hint};
    return false;
}

static const char *quote(Parser *parser, const char *start, size_t length) {
    return kiln_arena_copy(parser->arena, start, length < LONGEST_QUOTE ? length : LONGEST_QUOTE);
}

// The next character that is not a space.
static char peek(Parser *parser) {
    parser->next += strspn(parser->next, SPACES);
    return *parser->next;
}

static bool accept(Parser *parser, char wanted) {
    bool found = peek(parser) == wanted;
    parser->next += found;
    return found;
}

// Word processors and keyboards supply characters that only look like a formula's own.
static const char *hint_for(const char *text) {
    static const char *const lookalikes[][2] = {
        {"\u2212", "Write a plain hyphen, \"-\", for this minus sign."},
        {"\u2013", "Write a plain hyphen, \"-\", for this dash."},
        {"\u2014", "Write a plain hyphen, \"-\", for this dash."},
        {"\u00d7", "Write \"*\" to multiply."},
        {"\u00f7", "Write \"/\" to divide."},
        {"\u00a0", "It is a no-break space. Write a plain one."},
        {"\u202f", "It is a no-break space. Write a plain one."},
    };
    for (size_t i = 0; i < KILN_COUNT(lookalikes); i++) {
        if (kiln_text_after(text, lookalikes[i][0])) {
            return lookalikes[i][1];
        }
    }
    if (*text == ',' && is_one_of(text[1], DIGITS)) {
        return "Use a point for decimals, and no separator for thousands.";
    }
    if (is_one_of(*text, "<>=!?&|")) {
        return "There are no conditions. step(edge, x) is 1 from the edge on, or else 0.";
    }
    return "Join numbers and inputs with + - * / and functions, as in \"min(alive, 4) * 0.5m/s\".";
}

static bool refuse_next(Parser *parser, const char *wanted) {
    char found = peek(parser);
    if (found == 0) {
        return refuse(parser, parser->next,
                      kiln_arena_print(parser->arena, "the formula ends where it needs %s", wanted),
                      "Finish it, and close every bracket.");
    }
    size_t length = is_one_of(found, WORD) ? strspn(parser->next, WORD ".") : 1;
    while ((parser->next[length] & 0xc0) == 0x80) {
        length++;
    }
    return refuse(parser, parser->next,
                  kiln_arena_print(parser->arena, "the formula has \"%s\" where it needs %s",
                                   quote(parser, parser->next, length), wanted),
                  hint_for(parser->next));
}

// An infix operation is met after its first operand, and so goes in before terms that are there.
static bool insert(Parser *parser, uint32_t index, const char *at, KilnTerm term) {
    if (parser->count == KILN_MAX_TERMS) {
        refuse(parser, at, "the formula is over the limit of 32 terms",
               "Shorten it. Each number, input, operator and function is a term.");
        parser->fault->code = "too-many";
        return false;
    }
    memmove(&parser->terms[index + 1], &parser->terms[index],
            (parser->count - index) * sizeof term);
    term.position = position_of(parser, at);
    parser->terms[index] = term;
    parser->count++;
    return true;
}

// Where the signal's own name starts in "ID.SIGNAL", or zero. A hyphen is a part of a name only
// before that, so "left-plate.count" is a name and "alive-2" a subtraction.
static size_t signal_offset(const char *text) {
    size_t offset = 0;
    for (size_t i = 0; is_one_of(text[i], WORD "-."); i++) {
        if (text[i] == '.' && is_one_of(text[i + 1], LETTERS)) {
            offset = i + 1;
        }
    }
    return offset;
}

static bool continues_name(const char *text) {
    return is_one_of(*text, WORD) || (*text == '.' && is_one_of(text[1], LETTERS));
}

// The longest unit that is not the start of a name: "6m/s" is a speed, and "6m/since" a quotient.
static size_t suffix_length(const char *text) {
    size_t longest = 0;
    for (KilnUnit unit = KILN_UNIT_LENGTH; unit <= KILN_UNIT_RATIO; unit++) {
        for (const KilnSuffix *suffix = kiln_unit_info(unit)->suffixes; suffix->text; suffix++) {
            const char *rest = kiln_text_after(text, suffix->text);
            if (rest && !continues_name(rest) && (size_t)(rest - text) > longest) {
                longest = (size_t)(rest - text);
            }
        }
    }
    return longest;
}

// Zero when the text does not start with a whole literal.
static size_t literal_length(const char *text) {
    size_t number = is_one_of(*text, DIGITS ".") ? kiln_number_length(text) : 0;
    size_t gap = text[number] == ' ';
    size_t suffix = number > 0 ? suffix_length(text + number + gap) : 0;
    if (suffix > 0) {
        return number + gap + suffix;
    }
    return continues_name(text + number) ? 0 : number;
}

static bool parse_literal(Parser *parser, size_t length) {
    const char *start = parser->next;
    const char *text = kiln_arena_copy(parser->arena, start, length);
    KilnTerm term = {KILN_OP_LITERAL};
    if (!kiln_quantity_parse(text, &term.literal)) {
        return refuse(parser, start, "this number is too large for a formula",
                      "Keep it within 32,767 metres, seconds or turns.");
    }
    if (term.literal.value == 0 && strcspn(text, "123456789") < kiln_number_length(text)) {
        return refuse(parser, start, "this number is so small that it would be zero",
                      kiln_arena_print(parser->arena, "Use at least %s, or divide a larger one.",
                                       kiln_unit_info(term.literal.unit)->grid));
    }
    parser->next += length;
    return insert(parser, parser->count, start, term);
}

static bool take_name(Parser *parser, size_t length, const char **name) {
    *name = kiln_arena_copy(parser->arena, parser->next, length);
    if (!kiln_is_path(*name)) {
        return refuse(parser, parser->next, "this is not a valid name",
                      "Name an input such as \"time\", or a signal as \"ID.SIGNAL\".");
    }
    parser->next += length;
    return true;
}

static bool take_id(Parser *parser, const char **id) {
    return is_one_of(peek(parser), WORD "-")
               ? take_name(parser, strspn(parser->next, WORD "-."), id)
               : refuse_next(parser, "a block's id");
}

static bool expect(Parser *parser, char wanted) {
    return accept(parser, wanted) ||
           refuse_next(parser, kiln_arena_print(parser->arena, "\"%c\"", wanted));
}

static bool parse_distance(Parser *parser, const char *start) {
    KilnTerm term = {KILN_OP_DISTANCE};
    return take_id(parser, &term.name) && expect(parser, ',') && take_id(parser, &term.other) &&
           expect(parser, ')') && insert(parser, parser->count, start, term);
}

static bool refuse_function(Parser *parser, const char *start, const char *name) {
    KilnGuess guess = {.word = name};
    const char *listed = "";
    for (int i = KILN_OP_DISTANCE; i < KILN_OP_COUNT; i++) {
        kiln_guess_offer(&guess, kiln_operations[i].name);
        listed = kiln_arena_print(parser->arena, "%s%s%s", listed, *listed ? ", " : "",
                                  kiln_operations[i].name);
    }
    refuse(parser, start, kiln_arena_print(parser->arena, "there is no function \"%s\"", name),
           guess.best ? kiln_arena_print(parser->arena, "Did you mean \"%s\"?", guess.best)
                      : kiln_arena_print(parser->arena, "Use one of: %s.", listed));
    parser->fault->allowed = listed;
    return false;
}

static bool parse_sum(Parser *parser);

static bool parse_call(Parser *parser, const char *start, const char *name) {
    KilnOperation operation = KILN_OP_DISTANCE;
    while (operation < KILN_OP_COUNT && strcmp(kiln_operations[operation].name, name) != 0) {
        operation++;
    }
    if (operation == KILN_OP_COUNT) {
        return refuse_function(parser, start, name);
    }
    if (operation == KILN_OP_DISTANCE) {
        return parse_distance(parser, start);
    }
    if (!insert(parser, parser->count, start, (KilnTerm){operation})) {
        return false;
    }

    uint32_t given = 0;
    for (bool more = peek(parser) != ')'; more; more = accept(parser, ',')) {
        if (!parse_sum(parser)) {
            return false;
        }
        given++;
    }
    if (!expect(parser, ')')) {
        return false;
    }
    uint32_t wanted = kiln_operations[operation].operands;
    return given == wanted ||
           refuse(parser, start,
                  kiln_arena_print(parser->arena, "%s takes %u value%s, not %u", name, wanted,
                                   wanted == 1 ? "" : "s", given),
                  given > wanted ? "Remove some, or nest one call in another. Decimals take a "
                                   "point, not a comma."
                                 : "Add the rest, with commas between them.");
}

static bool parse_named(Parser *parser) {
    const char *start = parser->next;
    size_t signal = signal_offset(start);
    if (signal == 0 && is_one_of(*start, DIGITS)) {
        const char *unit = start + kiln_number_length(start);
        return refuse(parser, unit,
                      kiln_arena_print(parser->arena, "there is no unit \"%s\"",
                                       quote(parser, unit, strspn(unit, WORD))),
                      "Use m, cm, mm, s, ms, t, deg, turn, % or a rate such as m/s. To multiply, "
                      "write \"*\".");
    }
    KilnTerm term = {KILN_OP_INPUT};
    if (!take_name(parser, signal + strspn(start + signal, WORD), &term.name)) {
        return false;
    }
    return accept(parser, '(') ? parse_call(parser, start, term.name)
                               : insert(parser, parser->count, start, term);
}

static bool parse_factor(Parser *parser);

static bool parse_negation(Parser *parser, const char *sign) {
    uint32_t first = parser->count;
    if (!parse_factor(parser)) {
        return false;
    }
    KilnTerm *operand = &parser->terms[first];
    if (operand->operation == KILN_OP_LITERAL) {
        operand->literal.value = -operand->literal.value;
        operand->position = position_of(parser, sign);
        return true;
    }
    return insert(parser, first, sign, (KilnTerm){KILN_OP_LITERAL, {KILN_UNIT_RATIO}}) &&
           insert(parser, first, sign, (KilnTerm){KILN_OP_SUB});
}

static bool parse_factor(Parser *parser) {
    char first = peek(parser);
    const char *start = parser->next;
    if (parser->depth == DEEPEST_NESTING) {
        return refuse(parser, start, "the formula is over the limit of 32 levels of nesting",
                      "Remove some brackets.");
    }
    parser->depth++;
    bool parsed;
    if (accept(parser, '-')) {
        parsed = parse_negation(parser, start);
    } else if (accept(parser, '(')) {
        parsed = parse_sum(parser) && expect(parser, ')');
    } else if (literal_length(start) > 0) {
        parsed = parse_literal(parser, literal_length(start));
    } else if (is_one_of(first, WORD)) {
        parsed = parse_named(parser);
    } else {
        parsed = refuse_next(parser, "a value");
    }
    parser->depth--;
    return parsed;
}

// Operands joined from the left by either of two signs.
static bool parse_chain(Parser *parser, bool (*parse_operand)(Parser *), const char signs[2],
                        KilnOperation first_operation, KilnOperation second_operation) {
    uint32_t first = parser->count;
    bool parsed = parse_operand(parser);
    while (parsed && (peek(parser) == signs[0] || peek(parser) == signs[1])) {
        const char *sign = parser->next++;
        KilnTerm term = {*sign == signs[0] ? first_operation : second_operation};
        parsed = insert(parser, first, sign, term) && parse_operand(parser);
    }
    return parsed;
}

static bool parse_product(Parser *parser) {
    return parse_chain(parser, parse_factor, "*/", KILN_OP_MUL, KILN_OP_DIV);
}

static bool parse_sum(Parser *parser) {
    return parse_chain(parser, parse_product, "+-", KILN_OP_ADD, KILN_OP_SUB);
}

KilnFormula *formula_parse(KilnArena *arena, const char *text, Diagnostic *fault) {
    Parser parser = {arena, text, text, .fault = fault};
    if (!parse_sum(&parser) || (peek(&parser) != 0 && !refuse_next(&parser, "an operator"))) {
        return NULL;
    }
    KilnFormula *formula = KILN_NEW(arena, KilnFormula, 1);
    KilnTerm *terms = KILN_NEW(arena, KilnTerm, parser.count);
    memcpy(terms, parser.terms, parser.count * sizeof *terms);
    *formula = (KilnFormula){terms, parser.count};
    return formula;
}
