// Asks git for what a revision holds, and has it commit.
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

// Reports that a folder is not in a git work tree, unless it is.
bool git_check_work_tree(Call *call, const char *folder);

// Reports the first of these files that has staged edits, which committing it would take or lose.
// `files` are from the folder, and end with NULL.
bool git_check_unstaged(Call *call, const char *folder, const char *const *files);

// Commits files as they are on disk, or their deletion, and nothing else that is staged. Gives the
// commit's hash, or NULL when git refuses.
const char *git_commit(Call *call, const char *folder, const char *const *files,
                       const char *message);

#endif
