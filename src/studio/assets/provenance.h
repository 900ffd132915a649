// What an import is told of where its files came from. Nothing is ever guessed.
#ifndef KILN_STUDIO_ASSETS_PROVENANCE_H
#define KILN_STUDIO_ASSETS_PROVENANCE_H

#include "kiln/asset.h"
#include "studio/command.h"

// clang-format off
#define OPTIONS_PROVENANCE \
    {"author", "NAME", "Who made the files."}, \
    {"licence", "TERMS", "The terms on which they are used, such as CC0-1.0."}, \
    {"source", "PLACE", "Where they came from, such as a web address."}, \
    {"ai", "yes|no", "Whether generative AI made any part of them."}
// clang-format on

// Reads those options. Reports a bad value and returns false.
bool provenance_read(Call *call, KilnProvenance *provenance);

// The names of the fields that are unstated, which are those of their options too, and then NULL.
const char *const *provenance_unstated(const KilnProvenance *provenance, KilnArena *arena);

// Warns of what is unstated about the files being imported, if anything is.
void provenance_warn(Call *call, const KilnProvenance *provenance);

#endif
