// Writes files whole or not at all.
#ifndef KILN_STUDIO_OUTPUT_H
#define KILN_STUDIO_OUTPUT_H

#include "studio/command.h"

// A file being written beside its target, which it replaces only once it is complete.
typedef struct Output {
    const char *file;      // As the user named it.
    const char *target;    // With links followed.
    const char *temporary; // The target itself when that is a device or a pipe.
} Output;

// Makes an interrupt remove the file being written, and a closed pipe or a size limit an ordinary
// failure to write.
void output_guard_signals(void);

// These report a failure and return false. Missing folders are made.
bool output_begin(Call *call, Output *output, const char *file);
bool output_commit(Call *call, const Output *output);
void output_abandon(const Output *output);

bool output_write(Call *call, const char *file, KilnBytes bytes);
bool output_write_text(Call *call, const char *file, const char *text);

// Renames a damaged file to FILE.damaged, or FILE.damaged-2 and so on, so that writing FILE loses
// nothing. It warns that the file is "a damaged `what`", or reports a failure and returns false.
bool output_set_aside(Call *call, const char *file, const char *what);

// Refuses an option's value that is one of the operands or, with `keep`, any file that exists.
bool output_check_path(Call *call, const char *option, bool keep);

// For a document that goes to --output: the same, once the call alone may write it.
bool output_claim(Call *call, bool keep);

// For anything else: refuses one of the operands, or a file that holds a document.
bool output_check(Call *call, const char *option);

// The same, and it must name a PNG file.
bool output_check_picture(Call *call, const char *option);

// Gives what `print` prints as the call's text and its result's "text", or writes it to --output.
void output_printed(Call *call, void (*print)(FILE *out, const Call *call));

// Lists a file under "files" in the result.
void output_list(Call *call, const char *file);

#endif
