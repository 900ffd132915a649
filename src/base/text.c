#include "base/text.h"

#include "kiln/math.h"

#include <string.h>

enum { LONGEST_GUESS = 96, FAR = 1000 };

bool kiln_words_contain(const char *words, const char *word) {
    size_t length = strlen(word);
    while (*words) {
        size_t span = strcspn(words, " ");
        if (span == length && memcmp(words, word, length) == 0) {
            return true;
        }
        words += span + (words[span] == ' ');
    }
    return false;
}

const char *kiln_text_after(const char *text, const char *prefix) {
    size_t length = strlen(prefix);
    return strncmp(text, prefix, length) == 0 ? text + length : NULL;
}

int32_t kiln_text_length(const char *text) {
    static const uint32_t smallest[] = {0x20, 0x80, 0x800, 0x10000};
    const uint8_t *next = (const uint8_t *)text;
    int32_t length = 0;
    for (; *next; length++) {
        uint32_t lead = *next++;
        if ((lead & 0xc0) == 0x80 || lead >= 0xf8) {
            return -1;
        }
        int following = (lead >= 0xc0) + (lead >= 0xe0) + (lead >= 0xf0);
        uint32_t code = following ? lead & (0x3fU >> following) : lead;
        for (int i = 0; i < following; i++, next++) {
            if ((*next & 0xc0) != 0x80) {
                return -1;
            }
            code = code << 6 | (*next & 0x3fU);
        }
        bool surrogate = code >= 0xd800 && code <= 0xdfff;
        if (code < smallest[following] || code == 0x7f || code > 0x10ffff || surrogate) {
            return -1;
        }
    }
    return length;
}

static bool same_letter(char a, char b) {
    int folded = a | 0x20;
    return a == b || (folded >= 'a' && folded <= 'z' && folded == (b | 0x20));
}

// Insertions, deletions, substitutions and swaps of neighbours, whatever the letter case.
static int32_t edit_distance(const char *a, const char *b) {
    size_t a_length = strlen(a);
    size_t b_length = strlen(b);
    if (a_length > LONGEST_GUESS || b_length > LONGEST_GUESS) {
        return FAR;
    }
    int32_t rows[3][LONGEST_GUESS + 1] = {{0}};
    for (size_t j = 0; j <= b_length; j++) {
        rows[0][j] = (int32_t)j;
    }
    for (size_t i = 1; i <= a_length; i++) {
        int32_t *row = rows[i % 3];
        const int32_t *above = rows[(i + 2) % 3];
        const int32_t *two_above = rows[(i + 1) % 3];
        row[0] = (int32_t)i;
        for (size_t j = 1; j <= b_length; j++) {
            row[j] = kiln_min(above[j], row[j - 1]) + 1;
            row[j] = kiln_min(row[j], above[j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1])) {
                row[j] = kiln_min(row[j], two_above[j - 2] + 1);
            }
        }
    }
    return rows[a_length % 3][b_length];
}

static const char *last_part(const char *name) {
    const char *part = name;
    for (; *name; name++) {
        if (*name == '.' || *name == '/') {
            part = name + 1;
        }
    }
    return part;
}

static bool same_digits(const char *a, const char *b) {
    static const char digits[] = "0123456789";
    for (;; a++, b++) {
        a += strcspn(a, digits);
        b += strcspn(b, digits);
        if (*a != *b || !*a) {
            return *a == *b;
        }
    }
}

void kiln_guess_offer(KilnGuess *guess, const char *candidate) {
    // Doubled, so that a match on the whole name beats an equal one on its last part.
    int32_t whole = 2 * edit_distance(guess->word, candidate);
    int32_t part = 2 * edit_distance(guess->word, last_part(candidate)) + 1;
    uint32_t distance = (uint32_t)kiln_min(whole, part);

    // A shared prefix says nothing about the spelling, so only the last part earns edits.
    size_t letters = strlen(last_part(guess->word));
    uint32_t allowed_edits = letters <= 1 ? 0 : letters <= 4 ? 1 : letters <= 8 ? 2 : 3;
    if (distance / 2 > allowed_edits) {
        return;
    }
    if (!guess->best || distance < guess->distance) {
        *guess =
            (KilnGuess){guess->word, candidate, distance, !same_digits(guess->word, candidate)};
    } else if (distance == guess->distance && strcmp(candidate, guess->best) != 0) {
        guess->doubtful = true;
    }
}

bool kiln_words_share(const char *words, const char *others) {
    for (const char *word = words; *word; word += strspn(word, " ")) {
        size_t length = strcspn(word, " ");
        for (const char *other = others; *other; other += strspn(other, " ")) {
            size_t other_length = strcspn(other, " ");
            if (length == other_length && memcmp(word, other, length) == 0) {
                return true;
            }
            other += other_length;
        }
        word += length;
    }
    return false;
}

const char *kiln_count_print(KilnArena *arena, uint32_t count) {
    return count < 1000 ? kiln_arena_print(arena, "%u", (unsigned)count)
                        : kiln_arena_print(arena, "%s,%03u", kiln_count_print(arena, count / 1000),
                                           (unsigned)(count % 1000));
}
