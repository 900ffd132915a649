// What the two halves of the schema share: that of values, and that of a whole document.
#ifndef KILN_AUTHOR_SCHEMA_H
#define KILN_AUTHOR_SCHEMA_H

#include "kiln/block.h"

#include <jansson.h>

#define NAME_PATTERN "[A-Za-z0-9_-]+"
#define PATH_PATTERN NAME_PATTERN "(\\." NAME_PATTERN ")*"

// Each takes the schemas that it is given.
json_t *schema_of_text(const char *pattern);
json_t *schema_of_name(const char *pattern);
json_t *schema_of_list(json_t *items, uint32_t fewest, uint32_t most);
json_t *schema_of_object(json_t *properties, json_t *required);
json_t *schema_of_table(json_t *names, json_t *values);
json_t *schema_of_record(const KilnType *type, KilnArena *arena);

// A condition on one key of an object, which also holds for a missing key unless it is required.
json_t *schema_key_is(const char *key, const char *value, bool required);

// The definitions that the schemas of values refer to.
json_t *schema_definitions(KilnArena *arena);

#endif
