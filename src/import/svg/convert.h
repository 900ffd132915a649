// The work of an import, for a process that has limits.
#ifndef KILN_IMPORT_SVG_CONVERT_H
#define KILN_IMPORT_SVG_CONVERT_H

#include "import/svg/art.h"

// `text` is from svg_screen(). False after reporting an error.
bool svg_convert(SvgArt *art, const char *text, const SvgOptions *options, Notes *notes);

#endif
