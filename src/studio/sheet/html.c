#include "studio/sheet/html.h"

#include <assert.h>
#include <sodium.h>
#include <stdarg.h>
#include <string.h>

// Controls, and the marks that turn the direction of all that follows them, are shown as U+FFFD.
static size_t hidden_length(const unsigned char *text) {
    bool control = (text[0] < ' ' && text[0] != '\n' && text[0] != '\t') || text[0] == 0x7f;
    bool turns = text[0] == 0xe2 && ((text[1] == 0x80 && text[2] >= 0xaa && text[2] <= 0xae) ||
                                     (text[1] == 0x81 && text[2] >= 0xa6 && text[2] <= 0xa9));
    return control ? 1 : turns ? 3 : 0;
}

static void put_text(FILE *out, const char *text) {
    while (text && *text) {
        size_t hidden = hidden_length((const unsigned char *)text);
        if (hidden > 0) {
            fputs("\ufffd", out);
        } else if (strchr("&<>\"'", *text)) {
            fprintf(out, "&#%d;", *text);
        } else {
            fputc(*text, out);
        }
        text += hidden > 0 ? hidden : 1;
    }
}

void html(FILE *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    for (const char *next = format; *next; next++) {
        if (*next != '%' || *++next == '%') {
            fputc(*next, out);
        } else if (*next == 's') {
            put_text(out, va_arg(arguments, const char *));
        } else if (*next == 'd') {
            fprintf(out, "%d", va_arg(arguments, int));
        } else {
            assert(next[0] == '.' && next[2] == 'f');
            fprintf(out, "%.*f", next[1] - '0', va_arg(arguments, double));
            next += 2;
        }
    }
    va_end(arguments);
}

void html_data(FILE *out, const char *type, KilnBytes bytes) {
    enum { CHUNK = 3 * 256 }; // Whole groups of three, so that only the last is padded.
    char text[sodium_base64_ENCODED_LEN(CHUNK, sodium_base64_VARIANT_ORIGINAL)];
    html(out, "data:%s;base64,", type);
    for (size_t done = 0; done < bytes.size; done += CHUNK) {
        size_t size = bytes.size - done < CHUNK ? bytes.size - done : CHUNK;
        fputs(sodium_bin2base64(text, sizeof text, bytes.data + done, size,
                                sodium_base64_VARIANT_ORIGINAL),
              out);
    }
}
