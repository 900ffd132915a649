// Gives each character of a line its direction, and each run its place.
#include "media/bidi.h"

#include <string.h>

enum {
    LEFT_TO_RIGHT_MARK = 0x200e,
    RIGHT_TO_LEFT_MARK = 0x200f,
    HIGHEST_LEVEL = 2, // Left to right, within right to left.
};

static hb_unicode_general_category_t category(hb_codepoint_t code) {
    return hb_unicode_general_category(hb_unicode_funcs_get_default(), code);
}

static bool is_one_of(hb_codepoint_t code, const char *ascii) {
    return code < 128 && strchr(ascii, (int)code);
}

static BidiClass own_class(hb_codepoint_t code, BidiClass previous) {
    if (category(code) == HB_UNICODE_GENERAL_CATEGORY_DECIMAL_NUMBER) {
        return BIDI_NUMBER;
    }
    if (code == LEFT_TO_RIGHT_MARK || code == RIGHT_TO_LEFT_MARK) {
        return code == LEFT_TO_RIGHT_MARK ? BIDI_LEFT : BIDI_RIGHT;
    }
    hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), code);
    if (script == HB_SCRIPT_INHERITED) {
        return previous;
    }
    if (script == HB_SCRIPT_COMMON) {
        return BIDI_NEUTRAL;
    }
    return hb_script_get_horizontal_direction(script) == HB_DIRECTION_RTL ? BIDI_RIGHT : BIDI_LEFT;
}

// Keeps "1:30", "50%" and "$5" in one piece.
static void join_numbers(BidiCharacter *characters, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        hb_codepoint_t code = characters[i].code;
        bool after = i > 0 && characters[i - 1].class == BIDI_NUMBER;
        bool before = i + 1 < count && characters[i + 1].class == BIDI_NUMBER;
        bool is_unit =
            is_one_of(code, "%#") || category(code) == HB_UNICODE_GENERAL_CATEGORY_CURRENCY_SYMBOL;
        if ((after && before && is_one_of(code, ".,:/+-")) || ((after || before) && is_unit)) {
            characters[i].class = BIDI_NUMBER;
        }
    }
}

static BidiClass line_direction(const BidiCharacter *characters, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (characters[i].class == BIDI_LEFT || characters[i].class == BIDI_RIGHT) {
            return characters[i].class;
        }
    }
    return BIDI_LEFT;
}

// Neutrals take the direction on both sides of them when it agrees, and otherwise the line's. A
// number counts as the letter before it.
static void resolve_neutrals(BidiCharacter *characters, uint32_t count, BidiClass line) {
    BidiClass before = line;
    uint32_t unresolved = 0;
    for (uint32_t i = 0; i <= count; i++) {
        BidiClass after = i < count ? characters[i].class : line;
        if (after == BIDI_NEUTRAL) {
            continue;
        }
        if (after == BIDI_NUMBER) {
            after = before;
            characters[i].class = before == BIDI_LEFT ? BIDI_LEFT : BIDI_NUMBER;
        }
        for (; unresolved < i; unresolved++) {
            characters[unresolved].class = before == after ? before : line;
        }
        unresolved = i + 1;
        before = after;
    }
}

void bidi_resolve(BidiCharacter *characters, uint32_t count) {
    BidiClass previous = BIDI_NEUTRAL;
    for (uint32_t i = 0; i < count; i++) {
        characters[i].class = own_class(characters[i].code, previous);
        previous = characters[i].class;
    }
    join_numbers(characters, count);

    BidiClass line = line_direction(characters, count);
    resolve_neutrals(characters, count, line);
    for (uint32_t i = 0; i < count; i++) {
        BidiClass class = characters[i].class;
        characters[i].level = class == BIDI_RIGHT ? 1 : class == line ? 0 : HIGHEST_LEVEL;
    }
}

static void reverse(BidiRun *runs, uint32_t count) {
    for (uint32_t i = 0; i < count / 2; i++) {
        BidiRun run = runs[i];
        runs[i] = runs[count - 1 - i];
        runs[count - 1 - i] = run;
    }
}

void bidi_reorder(BidiRun *runs, uint32_t count) {
    for (int level = HIGHEST_LEVEL; level > 0; level--) {
        uint32_t first = 0;
        for (uint32_t i = 0; i <= count; i++) {
            if (i == count || runs[i].level < level) {
                reverse(runs + first, i - first);
                first = i + 1;
            }
        }
    }
}
