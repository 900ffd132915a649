// Changes several files all together, even if the process is killed or the power fails.
#ifndef KILN_STUDIO_CHANGES_JOURNAL_H
#define KILN_STUDIO_CHANGES_JOURNAL_H

#include "studio/changes/edits.h"

// Whether a change has been begun, and not finished.
bool journal_exists(KilnArena *arena, const char *root);

// These need the repository's lock to write. They report a failure and return false.

// Makes every edit, and lists the files in the result, or else makes none.
bool journal_apply(Call *call, const char *root, Edits edits);

// Finishes what a process left when it died, and warns that it has.
bool journal_recover(Call *call, const char *root);

#endif
