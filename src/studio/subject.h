// Picks the one document, of any kind, that a command is about.
#ifndef KILN_STUDIO_SUBJECT_H
#define KILN_STUDIO_SUBJECT_H

#include "studio/content.h"

#define OPTION_SUBJECT \
    { "id", "ID", "The document to use, when there are several. The first map if left out." }

// That of --id, or else the first map, or else the first of all. Reports an unknown id, and gives
// NULL.
const KilnDocument *subject_choose(Call *call, const Content *content);

#endif
