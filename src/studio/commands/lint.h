// The checks of kiln lint, for other commands.
#ifndef KILN_STUDIO_COMMANDS_LINT_H
#define KILN_STUDIO_COMMANDS_LINT_H

#include "studio/content.h"

// Lints content that has been loaded from documents. The call's diagnostics are replaced.
void lint_content(Call *call, Content *content);

#endif
