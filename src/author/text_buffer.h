// Text that grows as it is written, through an ordinary stream.
#ifndef KILN_AUTHOR_TEXT_BUFFER_H
#define KILN_AUTHOR_TEXT_BUFFER_H

#include "kiln/core.h"

#include <stdio.h>

typedef struct TextBuffer {
    char *text;
    size_t size;
    FILE *stream;
} TextBuffer;

// The buffer must stay where it is until it is closed. With no memory, these end the process.
FILE *text_buffer_open(TextBuffer *buffer);
const char *text_buffer_close(TextBuffer *buffer, KilnArena *arena);

#endif
