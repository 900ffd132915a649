// Writes the files that translators fill in.
#ifndef KILN_STUDIO_TRANSLATE_TABLES_H
#define KILN_STUDIO_TRANSLATE_TABLES_H

#include "studio/content.h"

// Lists each document's texts in its table for each wanted language, and without --language in all
// its other tables too. Reports a failure.
bool tables_write(Call *call, const Content *content, KilnNames wanted);

#endif
