#include "studio/output.h"

#include "author/disk.h"
#include "author/text_buffer.h"
#include "studio/changes/edits.h"
#include "studio/changes/lock.h"
#include "studio/workspace/workspace.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <signal.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum { EVERY_PERMISSION = 0777, FILE_PERMISSIONS = 0666 };

// A signal's handler has no other way to find the file that is being written.
static _Atomic(const char *) unfinished;

static void remove_unfinished(int signal_number) {
    const char *file = unfinished;
    if (file) {
        unlink(file);
    }
    raise(signal_number);
}

void output_guard_signals(void) {
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction action = {.sa_handler = remove_unfinished, .sa_flags = (int)SA_RESETHAND};
    for (size_t i = 0; i < KILN_COUNT(signals); i++) {
        struct sigaction before;
        if (sigaction(signals[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN) {
            sigaction(signals[i], &action, NULL);
        }
    }
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

static bool fail(Call *call, const char *file) {
    return call_fail(call, "unwritable", "Check the path, its permissions and the free space.",
                     "cannot write %s: %s", file, strerror(errno));
}

// Change sets reach the disk through their journal, and never through here. An agent that could
// write either as it liked could record an approval that nobody gave.
static bool check_not_ledger(Call *call, const char *file) {
    return (!disk_leads_into(file, CHANGES_FOLDER) &&
            !disk_leads_into(file, WORKSPACE_PRIVATE "/journal.json")) ||
           call_fail(call, "protected-path", "Use `kiln propose`, and --supersedes to revise one.",
                     "%s is part of the record of change sets", file);
}

static bool output_allowed(Call *call, const char *file) {
    bool allowed = disk_check(file, DISK_WRITE, call->diagnostics) && check_not_ledger(call, file);
    call->failed |= !allowed;
    return allowed;
}

// A folder that cannot be made shows up as a file that cannot be opened.
static void make_parents(KilnArena *arena, const char *file) {
    for (const char *slash = strchr(file, '/'); slash; slash = strchr(slash + 1, '/')) {
        disk_mkdir(kiln_arena_copy(arena, file, (size_t)(slash - file)), EVERY_PERMISSION);
    }
}

bool output_begin(Call *call, Output *output, const char *file) {
    *output = (Output){file, file, file};
    if (!output_allowed(call, file)) {
        return false;
    }
    struct stat old;
    bool exists = disk_stat(file, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        errno = EISDIR;
        return !S_ISDIR(old.st_mode) || fail(call, file);
    }
    const char *real = disk_real_path(call->arena, file);
    output->target = real ? real : kiln_arena_print(call->arena, "%s", file);

    make_parents(call->arena, output->target);
    const char *slash = strrchr(output->target, '/');
    int folder_length = slash ? (int)(slash - output->target) + 1 : 0;
    output->temporary = kiln_arena_print(call->arena, "%.*s.kiln-%ld.tmp", folder_length,
                                         output->target, (long)getpid());
    disk_remove(output->temporary);
    int descriptor = disk_open(output->temporary, O_WRONLY | O_CREAT | O_EXCL, FILE_PERMISSIONS);
    if (descriptor < 0) {
        return fail(call, file);
    }
    if (exists) {
        fchmod(descriptor, old.st_mode & EVERY_PERMISSION);
    }
    close(descriptor);
    unfinished = output->temporary;
    return true;
}

void output_abandon(const Output *output) {
    unfinished = NULL;
    if (output->temporary != output->target) {
        disk_remove(output->temporary);
    }
}

bool output_commit(Call *call, const Output *output) {
    if (output->temporary == output->target ||
        disk_rename(output->temporary, output->target) == 0) {
        unfinished = NULL;
        return true;
    }
    fail(call, output->file);
    output_abandon(output);
    return false;
}

bool output_write(Call *call, const char *file, KilnBytes bytes) {
    Output output;
    if (!output_begin(call, &output, file)) {
        return false;
    }
    FILE *stream = disk_fopen(output.temporary, "wb");
    bool written = stream && fwrite(bytes.data, 1, bytes.size, stream) == bytes.size;
    if ((stream && fclose(stream) != 0) || !written) {
        fail(call, file);
        output_abandon(&output);
        return false;
    }
    return output_commit(call, &output);
}

bool output_write_text(Call *call, const char *file, const char *text) {
    return output_write(call, file, (KilnBytes){(const uint8_t *)text, strlen(text)});
}

bool output_set_aside(Call *call, const char *file, const char *what) {
    const char *aside = kiln_arena_print(call->arena, "%s.damaged", file);
    struct stat taken;
    for (int number = 2; disk_lstat(aside, &taken) == 0; number++) {
        aside = kiln_arena_print(call->arena, "%s.damaged-%d", file, number);
    }
    if (disk_rename(file, aside) != 0) {
        return fail(call, aside);
    }
    const char *message = kiln_arena_print(
        call->arena, "this was a damaged %s, and has been set aside as %s", what, aside);
    diagnostics_add(call->diagnostics,
                    (Diagnostic){SEVERITY_WARNING, "set-aside",
                                 kiln_arena_print(call->arena, "%s", file), .message = message,
                                 .hint = "Delete that file if it is of no use."});
    return true;
}

bool output_check_path(Call *call, const char *option, bool keep) {
    const char *file = call_text(call, option);
    if (!*file || strcmp(file, "-") == 0) {
        return call_fail(call, "usage", "Standard output carries the result.",
                         "--%s must name a file", option);
    }
    if (!output_allowed(call, file)) {
        return false;
    }
    struct stat target;
    if (disk_stat(file, &target) != 0 || !S_ISREG(target.st_mode)) {
        return true;
    }
    for (size_t i = 0; i < call->operand_count; i++) {
        struct stat input;
        if (disk_stat(call->operands[i], &input) == 0 && input.st_dev == target.st_dev &&
            input.st_ino == target.st_ino) {
            return call_fail(call, "usage", "Name another file.",
                             "the output would replace the input, %s", file);
        }
    }
    return !keep || call_fail(call, "exists", "Name another file, or replace it with --force.",
                              "%s already exists", file);
}

bool output_claim(Call *call, bool keep) {
    const char *file = call_text(call, "output");
    return lock_to_write(call, &file, 1) && output_check_path(call, "output", keep);
}

// Playtests, tapes and a repository's own files count, and so does a document with a slip in its
// syntax. A built pack can be made again.
static bool holds_document(const Call *call, const char *path) {
    KilnArena passing = tool_arena();
    Call reader = *call;
    reader.arena = &passing;
    const char *real = disk_real_path(&passing, path);
    Checkout checkout = {&reader};
    const File *file = real ? checkout_read(&checkout, real) : NULL;
    bool held = file && file->sort != SORT_OTHER && file->sort != SORT_PACK;
    if (held && file->sort == SORT_DAMAGED) {
        held = file->source.text &&
               g_regex_match_simple("^\\s*\\{.*\"(doc\"\\s*:\\s*\"|blocks\"\\s*:\\s*\\[)",
                                    file->source.text, G_REGEX_DOTALL | G_REGEX_RAW, 0);
    }
    kiln_arena_release(&passing);
    return held;
}

bool output_check(Call *call, const char *option) {
    const char *file = call_text(call, option);
    return output_check_path(call, option, false) &&
           (!holds_document(call, file) ||
            call_fail(call, "exists", "Name another file, or delete that one first.",
                      "%s is a Kiln document, which --%s would replace", file, option));
}

bool output_check_picture(Call *call, const char *option) {
    const char *extension = strrchr(call_text(call, option), '.');
    if (!extension || strcasecmp(extension, ".png") != 0) {
        return call_fail(call, "usage", "The picture is a PNG file.",
                         "the name after --%s should end in .png", option);
    }
    return output_check(call, option);
}

void output_printed(Call *call, void (*print)(FILE *out, const Call *call)) {
    TextBuffer buffer;
    print(text_buffer_open(&buffer), call);
    const char *text = text_buffer_close(&buffer, call->arena);
    const char *file = call_text(call, "output");
    if (!file) {
        call_set(call, "text", json_string(text));
        fputs(text, call->text);
    } else if (output_check(call, "output") && output_write_text(call, file, text)) {
        output_list(call, file);
    }
}

void output_list(Call *call, const char *file) {
    if (!json_object_get(call->result, "files")) {
        call_set(call, "files", json_array());
    }
    json_array_append_new(json_object_get(call->result, "files"), json_text(call->arena, file));
    fprintf(call->text, "Wrote %s\n", file);
}
