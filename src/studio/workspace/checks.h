// What must hold of a repository, beyond each of its documents.
#ifndef KILN_STUDIO_WORKSPACE_CHECKS_H
#define KILN_STUDIO_WORKSPACE_CHECKS_H

#include "studio/workspace/resolve.h"

// Reports what is wrong with kiln.json, a manifest or the brief, whose caps are checked too.
bool workspace_check_own(Call *call, const File *file);

// Reports each id that documents of two packs both have.
void workspace_check_ids(Call *call, Sources sources);

// Warns that the brief allows no more documents of a kind, or no more packs, if it does not.
void workspace_warn_of_scope(Call *call, const char *root);

#endif
