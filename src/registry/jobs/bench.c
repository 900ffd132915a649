#include "registry/jobs/bench.h"

#include "base/text.h"
#include "studio/path.h"
#include "studio/remote/files.h"

#include <ftw.h>
#include <glib.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#define RESULT_FILE "result.json"

enum { POLL_MICROSECONDS = 10000, MOST_MINUTES = 60, FOLDERS_OPEN = 8 };

void bench_fail(Bench *bench, const char *format, ...) {
    if (!bench->problem) {
        va_list arguments;
        va_start(arguments, format);
        bench->problem = kiln_arena_vprint(&bench->arena, format, arguments);
        va_end(arguments);
    }
}

static void fail_with(Bench *bench, GError *problem) {
    bench_fail(bench, "%s", problem->message);
    g_error_free(problem);
}

void bench_open(Bench *bench) {
    bench->arena = tool_arena();
    GError *problem = NULL;
    char *folder = g_dir_make_tmp("kiln-worker-XXXXXX", &problem);
    if (folder) {
        bench->folder = kiln_arena_print(&bench->arena, "%s", folder);
        g_free(folder);
    } else {
        fail_with(bench, problem);
    }
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

void bench_close(Bench *bench) {
    if (bench->folder) {
        nftw(bench->folder, remove_entry, FOLDERS_OPEN, FTW_DEPTH | FTW_PHYS);
    }
    kiln_arena_release(&bench->arena);
}

void bench_fetch(Bench *bench, Blobs *blobs, const char *path, const char *name) {
    KilnArena scratch = tool_arena();
    KilnBytes bytes;
    KilnError error;
    if (!bench->problem && !bench->may_go_on(bench->context)) {
        bench_fail(bench, "it was stopped");
    }
    if (!bench->problem &&
        !(blobs_get(blobs, path, &scratch, &bytes, &error) &&
          file_write_durably(path_join(&scratch, bench->folder, name), bytes, FOR_OWNER, &error))) {
        bench_fail(bench, "%s", error.message);
    }
    kiln_arena_release(&scratch);
}

KilnBytes bench_read(Bench *bench, const char *name) {
    KilnBytes bytes = {0};
    if (!bench->problem) {
        file_read_whole(path_join(&bench->arena, bench->folder, name), &bench->arena, &bytes, NULL);
    }
    return bytes;
}

// Running.

static void prepare_child(void *context) {
    (void)context;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

static char **child_environment(void) {
    static const char *const passed[] = {"PATH", "LD_LIBRARY_PATH", "KILN_FONTS"};
    char **environment = NULL;
    for (size_t i = 0; i < KILN_COUNT(passed); i++) {
        if (g_getenv(passed[i])) {
            environment = g_environ_setenv(environment, passed[i], g_getenv(passed[i]), TRUE);
        }
    }
    return g_environ_setenv(environment, "LANG", "C.UTF-8",
                            TRUE); // With none, it would inherit ours.
}

static const char **command_line(Bench *bench, const char *const *words) {
    size_t count = g_strv_length((char **)words);
    const char **line = KILN_NEW(&bench->arena, const char *, count + 2);
    line[0] = bench->program;
    memcpy(line + 1, words, count * sizeof *words);
    return line;
}

static void wait_for(Bench *bench, GPid child, const char *command) {
    gint64 deadline = g_get_monotonic_time() + (gint64)MOST_MINUTES * G_TIME_SPAN_MINUTE;
    int status = 0;
    while (waitpid(child, &status, bench->problem ? 0 : WNOHANG) == 0) {
        if (!bench->may_go_on(bench->context)) {
            bench_fail(bench, "it was stopped");
        } else if (g_get_monotonic_time() > deadline) {
            bench_fail(bench, "kiln %s ran for over %d minutes", command, MOST_MINUTES);
        }
        if (bench->problem) {
            kill(child, SIGKILL);
        }
        g_usleep(POLL_MICROSECONDS);
    }
    if (WIFSIGNALED(status)) {
        bench_fail(bench, "kiln %s ended with signal %d", command, WTERMSIG(status));
    }
}

json_t *bench_run(Bench *bench, const char *const *words) {
    if (bench->problem) {
        return NULL;
    }
    FILE *output = fopen(path_join(&bench->arena, bench->folder, RESULT_FILE), "w+e");
    if (!output) {
        bench_fail(bench, "cannot write in %s", bench->folder);
        return NULL;
    }
    char **environment = child_environment();
    GPid child;
    GError *problem = NULL;
    if (g_spawn_async_with_fds(bench->folder, (char **)command_line(bench, words), environment,
                               G_SPAWN_DO_NOT_REAP_CHILD, prepare_child, NULL, &child, -1,
                               fileno(output), -1, &problem)) {
        wait_for(bench, child, words[0]);
    } else {
        fail_with(bench, problem);
    }
    g_strfreev(environment);

    rewind(output);
    json_t *result = bench->problem ? NULL : json_loadf(output, 0, NULL);
    fclose(output);
    if (!result) {
        bench_fail(bench, "kiln %s gave no result", words[0]);
    }
    return result;
}
