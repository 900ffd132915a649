// Whole files that must survive a loss of power, or be kept from other users. Their paths are
// Kiln's own or come from commands that no server runs, so they are not confined to a repository.
#ifndef KILN_STUDIO_REMOTE_FILES_H
#define KILN_STUDIO_REMOTE_FILES_H

#include "kiln/core.h"

#include <string.h>

typedef enum Readers { FOR_OWNER, FOR_ANYONE } Readers;

// Missing folders are made. The file is replaced in one step.
bool file_write_durably(const char *file, KilnBytes bytes, Readers readers, KilnError *error);

// The bytes are followed by a zero byte.
bool file_read_whole(const char *file, KilnArena *arena, KilnBytes *bytes, KilnError *error);

// The words of a file's text, however an editor has saved it, and then NULL.
const char *const *file_words(const char *text, KilnArena *arena);

static inline KilnBytes bytes_of_text(const char *text) {
    return (KilnBytes){(const uint8_t *)text, strlen(text)};
}

#endif
