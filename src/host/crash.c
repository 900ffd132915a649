#include "host/crash.h"

#include "author/disk.h"
#include "studio/path.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#define MARK_FILE "crashed"

enum { SPARE_STACK_BYTES = 64 * 1024 };

static const int fatal_signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT};

// A signal's handler has no other way to find these.
static int store_folder = -1;
static struct sigaction earlier_actions[KILN_COUNT(fatal_signals)];

bool crash_was_marked(const char *store) {
    KilnArena scratch = tool_arena();
    bool marked = disk_exists(path_join(&scratch, store, MARK_FILE));
    kiln_arena_release(&scratch);
    return marked;
}

void crash_ignore(void) {
    for (size_t i = 0; store_folder >= 0 && i < KILN_COUNT(fatal_signals); i++) {
        sigaction(fatal_signals[i], &earlier_actions[i], NULL);
    }
    store_folder = -1;
}

static void leave_mark(int signal_number) {
    close(openat(store_folder, MARK_FILE, O_WRONLY | O_CREAT, S_IRUSR | S_IWUSR));
    crash_ignore();
    raise(signal_number);
}

void crash_watch(int folder) {
    unlinkat(folder, MARK_FILE, 0);
    store_folder = folder;

    // A stack that has overflowed has no room for the handler.
    static char spare_stack[SPARE_STACK_BYTES];
    stack_t current;
    if (sigaltstack(NULL, &current) == 0 && current.ss_flags == SS_DISABLE) {
        sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    }
    for (size_t i = 0; i < KILN_COUNT(fatal_signals); i++) {
        sigaction(fatal_signals[i],
                  &(struct sigaction){.sa_handler = leave_mark, .sa_flags = SA_ONSTACK},
                  &earlier_actions[i]);
    }
}
