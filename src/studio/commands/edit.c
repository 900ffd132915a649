// kiln edit: changes one document, without losing what anyone else has done to it.
#include "studio/changes/errand.h"
#include "studio/changes/lock.h"
#include "studio/changes/version.h"
#include "studio/output.h"

#include <string.h>

extern const Command command_validate;

static bool check_usage(Call *call) {
    const char *base = call_text(call, "base");
    if (call_given(call, "patch") == call_given(call, "content")) {
        return call_fail(call, "usage", "See `kiln edit --help`.",
                         "edit needs either --patch or --content");
    }
    if (strcmp(call->operands[0], "-") == 0) {
        return call_fail(call, "usage", "Give \"-\" to --patch or --content.",
                         "edit needs a file to change");
    }
    return !base || is_hash(base) ||
           call_fail(call, "usage",
                     "Give the hash from `kiln show`, or at least its first 8 digits.",
                     "--base cannot be \"%s\"", base);
}

// A patch keeps all that it does not name. A whole text does not, so it has to say what it
// replaces.
static bool check_base(Call *call, const char *file, Version old) {
    const char *base = call_text(call, "base");
    if (base && !version_has_hash(old, base, call->arena)) {
        return diagnostics_add(
            call->diagnostics,
            (Diagnostic){.code = "stale",
                         .file = file,
                         .message = old.data ? "the file has changed since it had that hash"
                                             : "the file no longer exists",
                         .hint = "Read it again with `kiln show`, and edit what it now holds."});
    }
    return base || !old.data || call_given(call, "patch") ||
           call_fail(call, "exists",
                     "Give the hash from `kiln show` as --base, so that no other edit is lost.",
                     "%s already exists", file);
}

static bool save(Call *call, const char *file, Version old, Version new) {
    bool changed = !version_equals(old, new);
    if (changed && !output_write(call, file, new)) {
        return false;
    }
    if (changed) {
        output_list(call, file);
    }
    const char *hash = version_hash(new, call->arena);
    call_set(call, "saved", json_true());
    call_set(call, "hash", json_string(hash));
    fprintf(call->text, "%sHash: %s\n", changed ? "" : "Nothing changed.\n", hash);
    return true;
}

static bool edit(Call *call, const char *file, json_t *input, const Source *source) {
    bool patching = call_given(call, "patch");
    Version old;
    Version new;
    return lock_to_write(call, &file, 1) && version_read(call, file, patching, &old) &&
           check_base(call, file, old) &&
           (patching ? version_patch(call, old, file, (Patch){input, source, ""}, &new)
                     : version_of_json(call, input, file, &new)) &&
           save(call, file, old, new);
}

static void run(Call *call) {
    const char *file = call->operands[0];
    call_set(call, "saved", json_false());
    if (!check_usage(call)) {
        return;
    }

    // Standard input may take any time to arrive, so it is read before others are made to wait.
    Source source;
    json_t *input = option_json(call, call_given(call, "patch") ? "patch" : "content", &source);
    if (input && edit(call, file, input, &source)) {
        Call check = errand_run(call, (Errand){&command_validate, (const char *[]){file, NULL}});
        fputs(aside_end(call, &check, true) ? "It is saved, but has errors.\n" : "", call->text);
    } else {
        fputs("Nothing was saved.\n", call->text);
    }
    json_decref(input);
}

static const Option options[] = {
    {"patch", "JSON", "A JSON Patch, or a file of one. A path may hold ids: /blocks/gate/p/open."},
    {"content", "JSON", "The whole new document, or a file of it. To replace one, give --base."},
    {"base", "HASH", "Refuse unless the file still has this hash, from `kiln show`."},
    {0},
};

const Command command_edit = {
    "edit", "DOC", 1, 1, "Patch or replace a document, save it, and check it.", options, run};
