// Holds content's translations to the languages that its repository lists.
#ifndef KILN_STUDIO_TRANSLATE_LANGUAGES_H
#define KILN_STUDIO_TRANSLATE_LANGUAGES_H

#include "gate/lint/lint.h"
#include "studio/content.h"

// Those of the repository that holds a file, or none. These report a failure and return false.
bool languages_read(Call *call, const char *file, KilnNames *languages);

bool languages_lint(Call *call, const Content *content, Lint *lint);

// Adds what that finds to the call's diagnostics, at its place in the source if there is one.
bool languages_check(Call *call, const Content *content);

// Warns if the chosen map has no translation into the language that --language asks for.
bool languages_check_asked(Call *call, const Content *content);

KilnPackDesc languages_pack_desc(const Content *content);

#endif
