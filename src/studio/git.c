#include "studio/git.h"

#include "author/disk.h"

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
                         "cannot run git to look for a revision: %s", strerror(failure));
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
