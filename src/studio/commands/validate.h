// What `kiln validate` does, for those that have read the files already.
#ifndef KILN_STUDIO_COMMANDS_VALIDATE_H
#define KILN_STUDIO_COMMANDS_VALIDATE_H

#include "studio/workspace/operands.h"

void validate_sources(Call *call, Checkout *checkout, Sources sources);

#endif
