// What the parts of `kiln peek` share.
#ifndef KILN_STUDIO_PEEK_PEEK_H
#define KILN_STUDIO_PEEK_PEEK_H

#include "studio/command.h"
#include "studio/peek/glimpse.h"

// Writes a PNG of each, and their contact sheet as `file`. One alone is `file`. Reports a failure.
void peek_write_pictures(Call *call, const Glimpse *glimpses, size_t count, const char *file);

#endif
