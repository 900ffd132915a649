// A repository's own small files. Each is a record with a version, and is read, checked, laid out
// and described from its rows, as a block is.
#ifndef KILN_STUDIO_WORKSPACE_FORM_H
#define KILN_STUDIO_WORKSPACE_FORM_H

#include "author/source.h"
#include "kiln/block.h"

enum { FORM_VERSION = 1 };

typedef struct Form {
    const char *key;  // That holds its version. It is its schema's name too.
    const char *noun; // Such as "a manifest".
    const char *summary;
    const KilnType *type;

    // The rules between its values, for when each is sound. May be NULL.
    void (*check)(KilnCheck *check, const void *record);
} Form;

// Reports all that is wrong, and returns whether nothing was. The record then lives in the
// diagnostics' arena. Otherwise it holds its defaults.
bool form_read(const Form *form, const Source *source, void *record, Diagnostics *diagnostics);

json_t *form_schema(const Form *form, KilnArena *arena);

// As format_document does.
const char *form_format(const Form *form, json_t *json, KilnArena *arena);

#endif
