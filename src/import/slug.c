#include "import/slug.h"

#include <ctype.h>

// Reads one byte, or the two of a letter from U+00C0 to U+00FF. Gives a space for what is neither
// a letter nor a digit.
static char take_letter(const unsigned char **text) {
    static const char plain[] = "aaaaaaaceeeeiiiidnooooo ouuuuyts"
                                "aaaaaaaceeeeiiiidnooooo ouuuuyty";
    const unsigned char *next = (*text)++;
    if (next[0] == 0xc3 && (next[1] & 0xc0) == 0x80) {
        ++*text;
        return plain[next[1] & 0x3f];
    }
    return (char)(isalnum(*next) ? tolower(*next) : ' ');
}

const char *slug_from(KilnArena *arena, const char *name, size_t longest) {
    char *slug = KILN_NEW(arena, char, longest + 1);
    size_t length = 0;
    bool parted = false;
    for (const unsigned char *next = (const unsigned char *)name; *next;) {
        char letter = take_letter(&next);
        if (letter == ' ') {
            parted = length > 0;
            continue;
        }
        if (length + parted >= longest) {
            break;
        }
        if (parted) {
            slug[length++] = '-';
        }
        slug[length++] = letter;
        parted = false;
    }
    return slug;
}
