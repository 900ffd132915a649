// Fills in a KilnError.
#include "kiln/core.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

KilnStatus kiln_fail(KilnError *error, KilnStatus status, const char *format, ...) {
    if (!error) {
        return status;
    }
    error->status = status;

    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);

    if (length >= (int)sizeof error->message) {
        size_t cut = sizeof error->message - sizeof "...";
        while (cut > 0 && (error->message[cut] & 0xc0) == 0x80) {
            cut--; // Back to the start of a UTF-8 character.
        }
        memcpy(error->message + cut, "...", sizeof "...");
    }
    return status;
}
