#include "gate/wording.h"

#include <glib.h>
#include <string.h>

enum {
    STRETCHED = 3, // A letter written this often in a row is drawn out, and not spelt so.
    RIGHT_QUOTE = 0x2019,
};

// One character, without its case or accents.
typedef struct Letter {
    gunichar code;
    bool opens; // A word may start here with no gap: a capital after a small letter, say.
} Letter;

typedef struct Letters {
    Letter *items;
    int count;
} Letters;

// Cyrillic and Greek letters that pass for Latin ones, and Latin ones that do not decompose.
static gunichar plain_form(gunichar code) {
    static const char others[] = "авекмнорстухіјѕαβεικορτυχıøłđħ";
    static const char latin[] = "abekmhopctyxijsabeikoptyxioldh";
    const char *found = code < 0x80 ? NULL : g_utf8_strchr(others, -1, code);
    return found ? (gunichar)latin[g_utf8_pointer_to_offset(others, found)] : code;
}

static Letters fold(const char *text) {
    GArray *letters = g_array_new(false, false, sizeof(Letter));
    char *decomposed = g_utf8_normalize(text, -1, G_NORMALIZE_NFKD);
    gunichar before = 0;
    for (const char *next = decomposed; next && *next; next = g_utf8_next_char(next)) {
        gunichar code = g_utf8_get_char(next);
        if (g_unichar_ismark(code) || g_unichar_type(code) == G_UNICODE_FORMAT) {
            continue;
        }
        // Wide scripts put no spaces between words.
        bool opens = (g_unichar_isupper(code) && g_unichar_islower(before)) ||
                     g_unichar_iswide(code) || g_unichar_iswide(before);
        char *folded = g_utf8_casefold(next, g_utf8_next_char(next) - next);
        for (const char *part = folded; *part; part = g_utf8_next_char(part)) {
            Letter letter = {plain_form(g_utf8_get_char(part)), opens && part == folded};
            g_array_append_val(letters, letter);
        }
        g_free(folded);
        before = code;
    }
    g_free(decomposed);
    int count = (int)letters->len;
    return (Letters){(Letter *)(void *)g_array_free(letters, false), count};
}

static gunichar code_at(Letters letters, int index) {
    return index >= 0 && index < letters.count ? letters.items[index].code : 0;
}

static bool in_word(Letters letters, int index) {
    return g_unichar_isalnum(code_at(letters, index));
}

static bool stands_for(gunichar code, gunichar letter) {
    static const char pairs[] = "0o1i1l3e4a5s6g7t8b9g@a$s!i|i|l+tli*a*e*i*o*u";
    for (const char *pair = pairs; *pair && code != letter; pair += 2) {
        if (code == (gunichar)pair[0] && letter == (gunichar)pair[1]) {
            return true;
        }
    }
    return code == letter;
}

static bool is_lone(Letters text, int index) {
    return in_word(text, index) && !in_word(text, index - 1) && !in_word(text, index + 1);
}

// Whether a word that is s p a c e d out goes on past one of its letters, in one direction.
static bool goes_on(Letters text, int index, int way) {
    return is_lone(text, index) && is_lone(text, index - 2 * way) &&
           is_lone(text, index + 2 * way) &&
           code_at(text, index + way) == code_at(text, index - way);
}

// The S of LET'S belongs to that word, and the 5 of 5 HIT COMBO is a number.
static bool stands_apart(Letters text, int index) {
    gunichar before = code_at(text, index - 1);
    bool ending = (before == '\'' || before == RIGHT_QUOTE) && in_word(text, index - 2);
    bool number = g_unichar_isdigit(code_at(text, index)) && !is_lone(text, index + 2);
    return (ending || number) && g_unichar_isspace(code_at(text, index + 1));
}

static bool starts_word(Letters text, int index) {
    if (stands_apart(text, index)) {
        return false;
    }
    bool article = code_at(text, index - 2) == 'a' && !is_lone(text, index - 4);
    return text.items[index].opens ||
           (!in_word(text, index - 1) && (article || !goes_on(text, index, -1)));
}

// A number on the end does not make it another word.
static bool ends_word(Letters text, int end) {
    int next = end;
    while (g_unichar_isdigit(code_at(text, next))) {
        next++;
    }
    return (!in_word(text, next) || text.items[next].opens) && !goes_on(text, end - 1, 1);
}

static int run_length(Letters letters, int index, gunichar letter) {
    int length = 0;
    while (stands_for(code_at(letters, index + length), letter)) {
        length++;
    }
    return length;
}

// Where the word ends if the text spells it from `at`, or else 0. Digits alone are a number.
static int spelling_end(Letters text, int at, Letters word) {
    bool lettered = false;
    for (int i = 0; i < word.count; i++) {
        gunichar letter = word.items[i].code;
        if (!g_unichar_isalnum(letter)) {
            continue;
        }
        while (i > 0 && at < text.count && !in_word(text, at) &&
               !stands_for(code_at(text, at), letter)) {
            at++;
        }
        int written = run_length(text, at, letter);
        if (written == 0) {
            return 0;
        }
        lettered |= g_unichar_isalpha(code_at(text, at));
        int spelt = run_length(word, i, letter);
        at += written >= STRETCHED && written > spelt ? written - spelt + 1 : 1;
    }
    return lettered ? at : 0;
}

static bool has_word(Letters text, Letters word) {
    for (int at = 0; at < text.count; at++) {
        int end = starts_word(text, at) ? spelling_end(text, at, word) : 0;
        if (end > 0 && ends_word(text, end)) {
            return true;
        }
    }
    return false;
}

static const char *find_among(Letters text, const char *const *words, uint32_t count) {
    const char *found = NULL;
    for (uint32_t i = 0; i < count && text.count > 0 && !found; i++) {
        Letters word = fold(words[i]);
        found = has_word(text, word) ? words[i] : NULL;
        g_free(word.items);
    }
    return found;
}

const char *wording_find(const char *text, const KilnStyleParams *style) {
    Letters letters = fold(text);
    const char *found = find_among(letters, style->words.items, style->words.count);
    if (!found) {
        found = find_among(letters, style->phrases.items, style->phrases.count);
    }
    g_free(letters.items);
    return found;
}
