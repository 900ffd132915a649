// Holds content's translations to the languages that its repository lists.
#ifndef KILN_STUDIO_LANGUAGES_H
#define KILN_STUDIO_LANGUAGES_H

#include "gate/lint/lint.h"
#include "studio/content.h"

// Those of the repository that holds a file, or none. These report a failure and return false.
bool languages_read(Call *call, const char *file, KilnNames *languages);

bool languages_lint(Call *call, const Content *content, Lint *lint);

KilnPackDesc languages_pack_desc(const Content *content);

#endif
