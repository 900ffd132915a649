#include "author/text_buffer.h"

#include "author/diagnostics.h"

#include <stdlib.h>

FILE *text_buffer_open(TextBuffer *buffer) {
    buffer->stream = open_memstream(&buffer->text, &buffer->size);
    if (!buffer->stream) {
        exit_out_of_memory();
    }
    return buffer->stream;
}

const char *text_buffer_close(TextBuffer *buffer, KilnArena *arena) {
    if (ferror(buffer->stream) || fclose(buffer->stream) != 0) {
        exit_out_of_memory();
    }
    const char *text = kiln_arena_copy(arena, buffer->text, buffer->size);
    free(buffer->text);
    return text;
}
