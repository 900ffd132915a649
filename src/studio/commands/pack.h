// What `kiln pack` does, for those that have loaded the content already.
#ifndef KILN_STUDIO_COMMANDS_PACK_H
#define KILN_STUDIO_COMMANDS_PACK_H

#include "studio/content.h"

// Writes the pack with its libraries and assets, and lists them in the result. Reports a failure.
bool content_write_pack(Call *call, const Content *content, const char *file);

#endif
