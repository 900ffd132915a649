#include "studio/git.h"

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
    const char *first[] = {"git", "-C", folder};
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
                         "cannot run git to look for a revision: %s", strerror(failure));
    }
    bool read = source_read(output, kiln_arena_print(call->arena, "/dev/fd/%d", pipe_end),
                            MAX_DOCUMENT_MEGABYTES, call->diagnostics);
    close(pipe_end);
    int status = 0;
    return waitpid(process, &status, 0) == process && status == 0 && read;
}
