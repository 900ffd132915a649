#include "studio/git.h"

#include "author/disk.h"
#include "base/text.h"

#include <errno.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

// Returns 0 or an error number. On success `output` is the pipe that git prints to.
static int start_git(const char **arguments, pid_t *process, int *output) {
    int ends[2];
    if (pipe(ends) != 0) {
        return errno;
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addclose(&actions, ends[0]);
    int failure =
        posix_spawnp(process, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (failure) {
        close(ends[0]);
    }
    *output = ends[0];
    return failure;
}

bool git_read(Call *call, const char *folder, const char *const *words, Source *output) {
    *output = (Source){.text = ""};
    if (!disk_check(folder, DISK_READ, call->diagnostics)) {
        return false;
    }

    // Plain files can make a folder look like a bare repository, whose settings git would obey.
    const char *first[] = {"git", "-c", "safe.bareRepository=explicit", "-C", folder};
    size_t count = 0;
    while (words[count]) {
        count++;
    }
    const char **arguments = KILN_NEW(call->arena, const char *, KILN_COUNT(first) + count + 1);
    memcpy(arguments, first, sizeof first);
    memcpy(arguments + KILN_COUNT(first), words, count * sizeof *words);

    pid_t process = 0;
    int pipe_end = -1;
    int failure = start_git(arguments, &process, &pipe_end);
    if (failure) {
        return call_fail(call, "no-git", "Install git, or name something that exists.",
                         "cannot run git: %s", strerror(failure));
    }
    FILE *stream = fdopen(pipe_end, "rb");
    if (!stream) {
        exit_out_of_memory();
    }
    bool read = source_read_stream(output, stream, "git's output", MAX_DOCUMENT_MEGABYTES,
                                   call->diagnostics);
    fclose(stream);
    int status = 0;
    return waitpid(process, &status, 0) == process && status == 0 && read;
}

const char *git_revision(KilnArena *arena, const char *revision) {
    return disk_root() ? kiln_arena_print(arena, "%s^{commit}", revision) : revision;
}

bool git_check_work_tree(Call *call, const char *folder) {
    Source answer;
    bool inside = git_read(call, folder,
                           (const char *[]){"rev-parse", "--is-inside-work-tree", NULL}, &answer) &&
                  kiln_text_after(answer.text, "true");
    return inside ||
           (!call->failed && call_fail(call, "no-git", "Run `git init`, or leave out --commit.",
                                       "this is not in a git repository"));
}

// Runs git with some words and then files, whose names are never patterns. Both end with NULL.
static bool run_on_files(Call *call, const char *folder, const char *const *words,
                         const char *const *files, Source *output) {
    const char *const *parts[] = {words, (const char *[]){"--", NULL}, files};
    const char **all = NULL;
    size_t count = 0;
    for (size_t i = 0; i < KILN_COUNT(parts); i++) {
        for (const char *const *word = parts[i]; *word; word++) {
            all = kiln_arena_grow(call->arena, all, count, sizeof *all);
            all[count++] =
                parts[i] == files ? kiln_arena_print(call->arena, ":(literal)%s", *word) : *word;
        }
    }
    return git_read(call, folder, kiln_arena_grow(call->arena, all, count, sizeof *all), output);
}

bool git_check_unstaged(Call *call, const char *folder, const char *const *files) {
    const char *words[] = {"diff", "--cached", "--name-only", "--relative", "-z", NULL};
    Source staged;
    if (!run_on_files(call, folder, words, files, &staged)) {
        return call_fail(call, "no-git", "Git's reason is on standard error.",
                         "cannot ask git what is staged");
    }
    return staged.size == 0 ||
           diagnostics_add(call->diagnostics,
                           (Diagnostic){.code = "staged",
                                        .file = staged.text,
                                        .message = "git has staged edits of this file",
                                        .hint = "Commit or unstage them, or leave out --commit."});
}

// Those of the files that `git ls-files` gives with an option, and then NULL. NULL if it refuses.
static const char *const *pick_files(Call *call, const char *folder, const char *option,
                                     const char *const *files) {
    Source list;
    if (!run_on_files(call, folder, (const char *[]){"ls-files", "-z", option, NULL}, files,
                      &list)) {
        return NULL;
    }
    const char **names = KILN_NEW(call->arena, const char *, list.size + 1);
    size_t count = 0;
    for (const char *name = list.text; name < list.text + list.size; name += strlen(name) + 1) {
        names[count++] = name;
    }
    return names;
}

// Git commits only files that it knows of, so it is told of the new ones. A file that is deleted
// before it was ever added drops out.
const char *git_commit(Call *call, const char *folder, const char *const *files,
                       const char *message) {
    const char *add[] = {"add", "--intent-to-add", NULL};
    const char *commit[] = {"commit",
                            "--quiet",
                            "--only",
                            "--cleanup=whitespace",
                            kiln_arena_print(call->arena, "--message=%s", message),
                            NULL};
    Source output;
    const char *const *new = pick_files(call, folder, "--others", files);
    bool added = new && (!*new || run_on_files(call, folder, add, new, &output));
    const char *const *known = added ? pick_files(call, folder, "--cached", files) : NULL;
    bool made = known && *known && run_on_files(call, folder, commit, known, &output) &&
                git_read(call, folder, (const char *[]){"rev-parse", "HEAD", NULL}, &output);
    return made ? kiln_arena_copy(call->arena, output.text, strcspn(output.text, "\n")) : NULL;
}
