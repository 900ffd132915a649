// The font files that text is set in.
#ifndef KILN_MEDIA_FONT_FILES_H
#define KILN_MEDIA_FONT_FILES_H

#include <hb.h>
#include <stdbool.h>

typedef struct FontFile {
    const char *path; // Under the font folder.
    const char *package;
    hb_script_t script; // The one that it is for, or HB_SCRIPT_COMMON for any.
    bool optional;      // It is used if it is installed.
} FontFile;

enum { FONT_FILE_COUNT = 32 };

// In order of preference, after the font that a label asks for. A KilnFont is an index.
extern const FontFile font_files[FONT_FILE_COUNT];

#endif
