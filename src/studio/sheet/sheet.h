// The check sheet: one self-contained page from which a person approves a pack.
#ifndef KILN_STUDIO_SHEET_H
#define KILN_STUDIO_SHEET_H

#include "studio/content.h"

// Checks --sheet and --against before any work is done. Reports a bad one and returns false.
bool sheet_check_options(Call *call);

// Likewise, once the content has been read: that what --against names can be compared with it.
bool sheet_check_against(Call *call, const Source *sources, const Content *content);

// Writes the file that --sheet names. The content has no pack if it was refused as it loaded.
void sheet_write(Call *call, const Source *sources, const Content *content, json_t *report,
                 uint32_t threads);

#endif
