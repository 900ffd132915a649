// What change sets and requests have in common: each is one JSON file, named so that two branches
// never choose the same name.
#ifndef KILN_STUDIO_CHANGES_FILING_H
#define KILN_STUDIO_CHANGES_FILING_H

#include "author/source.h"
#include "studio/command.h"

enum { FILING_VERSION = 1, LONGEST_LINE = 120, LONGEST_PASSAGE = 4000 };

// The present, in RFC 3339 with milliseconds, which sorts as text.
const char *filing_time(KilnArena *arena);

// The first few words, and then the start of a hash of the record.
const char *filing_id(const char *words, json_t *record, KilnArena *arena);

// The names of a folder's JSON files, without that extension, and then NULL.
const char *const *filing_list(Call *call, const char *folder);

// Reads a record whose version is under `key`. The caller owns it. Reports a failure.
json_t *filing_read(Call *call, const char *file, const char *key, Source *source);

// Reports what is wrong with a record. Returns false.
bool filing_refuse(Call *call, const char *file, const char *key, const char *fault);

// Whether text is UTF-8, is not blank, is short enough, and has no control character other than the
// tabs and line ends of a passage.
bool is_line(const char *text);
bool is_passage(const char *text);

// Refuse an option that has been given any other value.
bool call_check_line(Call *call, const char *name);
bool call_check_passage(Call *call, const char *name);

#endif
