// Asks git for what a revision holds.
#ifndef KILN_STUDIO_GIT_H
#define KILN_STUDIO_GIT_H

#include "author/source.h"
#include "studio/command.h"

// Runs git in a folder, and reads what it prints. `words` ends with NULL. False when git refuses,
// with its reason on standard error. That it cannot be run, or prints too much, is reported.
bool git_read(Call *call, const char *folder, const char *const *words, Source *output);

// A user's revision as git is to be given it. When confined it must be a commit, as a tree such as
// HEAD:elsewhere would put files from outside under paths that seem to be inside.
const char *git_revision(KilnArena *arena, const char *revision);

#endif
