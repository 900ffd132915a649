#include "studio/changes/plain.h"

#include "base/text.h"

#include <string.h>

static void print_line(FILE *out, const unsigned char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        bool high_control = text[i] == 0xc2 && text[i + 1] >= 0x80 && text[i + 1] < 0xa0;
        bool control = (text[i] < ' ' && text[i] != '\t') || text[i] == 0x7f || high_control;
        fputc(control ? '?' : text[i], out);
        i += high_control;
    }
}

void print_lines(FILE *out, const char *margin, const char *text) {
    while (*text) {
        size_t length = strcspn(text, "\n");
        size_t shown = length - (length > 0 && text[length - 1] == '\r');
        fputs(shown > 0 ? margin : "", out);
        print_line(out, (const unsigned char *)text, shown);
        fputc('\n', out);
        text += length + (text[length] != 0);
    }
}

void print_row(Call *call, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = kiln_arena_vprint(call->arena, format, arguments);
    va_end(arguments);
    print_line(call->text, (const unsigned char *)text, strlen(text));
    fputc('\n', call->text);
}
