// Finds the older side: a file, the same file at a git revision, or a built-in.
#include "base/text.h"
#include "document/engine.h"
#include "document/pack.h"
#include "studio/diff/diff.h"
#include "studio/subject.h"

#include <errno.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static bool open_builtin(Call *call, const Side *new, Side *old) {
    const KilnEngine *engine = call->engine;
    const char **names = NULL;
    size_t count = 0;
    for (uint32_t i = 0; i < engine->builtin_count; i++) {
        const KilnPack *pack = engine->builtins[i];
        for (const KilnDocument *next = pack->documents; next < pack->documents + pack->count;
             next++) {
            const char *dot = strrchr(next->header.id, '.');
            const char *name = kiln_arena_print(call->arena, "builtin:%s/%s", next->kind->name,
                                                dot ? dot + 1 : next->header.id);
            old->document = strcmp(name, old->label) == 0 ? next : old->document;
            names = kiln_arena_grow(call->arena, names, count, sizeof *names);
            names[count] = name;
            count += next->kind == new->document->kind;
        }
    }
    if (!old->document && count == 0) {
        return call_fail(call, "usage", "Compare it with a file or a git revision.",
                         "%s has no built-in %s", call->game->name, new->document->kind->name);
    }

    // Only a game has maps of its own, so that is the pack to play them from.
    old->builtin = true;
    old->content = (Content){.rules = new->content.rules,
                             .variant = KILN_USUAL_VARIANT,
                             .file = old->label,
                             .bytes = call->game->describe().content};
    return old->document || call_fail_unknown(call, "built-in", old->label, names, count);
}

// Returns 0 or an error number. On success `output` is the pipe that the file comes down.
static int start_git(const char *folder, const char *object, pid_t *process, int *output) {
    const char *arguments[] = {"git", "-C", folder, "cat-file", "blob", object, NULL};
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

static bool read_revision(Call *call, const char *file, const char *revision, Source *source) {
    if (*revision == '-' || !*revision || strcmp(file, "-") == 0) {
        return call_fail(call, "usage", "A revision is one such as HEAD~1, of a named file.",
                         "--against cannot be \"%s\" here", revision);
    }
    KilnArena *arena = call->arena;
    const char *slash = strrchr(file, '/');
    const char *folder = slash ? kiln_arena_copy(arena, file, (size_t)(slash - file) + 1) : ".";
    const char *object = kiln_arena_print(arena, "%s:./%s", revision, slash ? slash + 1 : file);
    pid_t process = 0;
    int output = -1;
    int failure = start_git(folder, object, &process, &output);
    if (failure) {
        return call_fail(call, "no-git", "Install git, or name a file that exists.",
                         "there is no file %s, and cannot run git: %s", revision,
                         strerror(failure));
    }
    bool read = source_read(source, kiln_arena_print(arena, "/dev/fd/%d", output),
                            MAX_DOCUMENT_MEGABYTES, call->diagnostics);
    close(output);
    int status = 0;
    bool found = waitpid(process, &status, 0) == process && status == 0;
    source->file = kiln_arena_print(arena, "%s:%s", revision, file);
    if (read && !found) {
        const char *message = kiln_arena_print(
            arena, "%s is neither a file nor a git revision that has %s", revision, file);
        diagnostics_add(call->diagnostics,
                        (Diagnostic){.code = "unreadable",
                                     .file = file,
                                     .message = message,
                                     .hint = "Git's own message is on standard error."});
    }
    return read && found;
}

static bool names_file(const char *text) {
    const char *extension = strrchr(text, '.');
    return strcmp(text, "-") == 0 || access(text, F_OK) == 0 ||
           (extension && kiln_words_contain(".json .sbp", extension));
}

bool diff_open_old(Call *call, const Source *sources, const Side *new, Side *old) {
    old->label = call_text(call, "against");
    if (kiln_text_after(old->label, "builtin:")) {
        return open_builtin(call, new, old);
    }
    Source *others = kiln_arena_copy(call->arena, sources, call->operand_count * sizeof *sources);
    bool read = names_file(old->label)
                    ? source_read(others, old->label, MAX_DOCUMENT_MEGABYTES, call->diagnostics)
                    : read_revision(call, sources->file, old->label, others);

    // A pack has its own versions of the other documents.
    size_t count = 1;
    for (size_t i = 1; read && i < call->operand_count; i++) {
        others[count] = sources[i];
        count += !source_is_pack(others) || source_is_pack(&sources[i]);
    }

    // What was unwise in the old side is no longer the author's concern.
    Diagnostics before = *call->diagnostics;
    if (!read || !content_load(call, others, count, &old->content)) {
        return false;
    }
    *call->diagnostics = before;
    old->document = kiln_pack_find(old->content.pack, new->document->header.id);
    old->document = old->document ? old->document : subject_choose(call, &old->content);
    return old->document != NULL;
}
