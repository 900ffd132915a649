// The examples of each block, which are built into the command.
#ifndef KILN_STUDIO_EXAMPLES_H
#define KILN_STUDIO_EXAMPLES_H

#include "author/source.h"
#include "studio/command.h"

typedef struct Examples {
    Source *items; // Each named as it is within its block's folder.
    size_t count;
} Examples;

Examples examples_of(const Call *call, const KilnBlock *block);

// What describe_block gives, and "examples". The caller owns it.
json_t *describe_with_examples(const Call *call, const KilnBlock *block, Examples examples);

#endif
