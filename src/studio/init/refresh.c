#include "studio/init/refresh.h"

#include "author/disk.h"
#include "author/format.h"
#include "author/member.h"
#include "base/text.h"
#include "studio/changes/version.h"
#include "studio/output.h"
#include "studio/workspace/workspace.h"

#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define FRESH_FOLDER WORKSPACE_PRIVATE "/fresh"

enum { LEDGER_VERSION = 1 };

static const char *within(const Refresh *refresh, const char *path) {
    return path_join(refresh->call->arena, refresh->root, path);
}

// Git and editors change line ends and add a byte order mark unasked. Neither is an edit.
static const char *fingerprint(KilnArena *arena, KilnBytes bytes) {
    size_t mark = strlen(BYTE_ORDER_MARK);
    size_t start = bytes.size >= mark && memcmp(bytes.data, BYTE_ORDER_MARK, mark) == 0 ? mark : 0;
    uint8_t *plain = KILN_NEW(arena, uint8_t, bytes.size + 1);
    size_t size = 0;
    for (size_t i = start; i < bytes.size; i++) {
        plain[size] = bytes.data[i];
        size += bytes.data[i] != '\r' || i + 1 == bytes.size || bytes.data[i + 1] != '\n';
    }
    return version_hash((Version){plain, size}, arena);
}

// NULL when nothing is there, and "" for what Kiln cannot have written, such as a link.
static const char *fingerprint_on_disk(const Refresh *refresh, const char *path) {
    KilnArena *arena = refresh->call->arena;
    const char *file = within(refresh, path);
    struct stat status;
    if (disk_lstat(file, &status) != 0) {
        return NULL;
    }
    Diagnostics unheard = {.arena = arena};
    Call quiet = *refresh->call;
    quiet.diagnostics = &unheard;
    Version version;
    bool read = S_ISREG(status.st_mode) && version_read(&quiet, file, true, &version);
    return read ? fingerprint(arena, version) : "";
}

static bool was_generated(const Refresh *refresh, const char *path, const char *hash) {
    const char *recorded = member_text(refresh->ledger, path);
    return recorded && *hash && strcmp(recorded, hash) == 0;
}

bool refresh_begin(Refresh *refresh, Call *call, const char *root) {
    *refresh = (Refresh){call, root, json_object(), .kept = json_array(), .removed = json_array()};
    const char *file = within(refresh, REFRESH_LEDGER);
    Version version;
    if (!version_read(call, file, false, &version)) {
        return false;
    }
    if (!version.data) {
        return true;
    }
    Source source = version_source(version, file);
    json_t *json = source_parse_json(&source, &(Diagnostics){.arena = call->arena});
    json_int_t format = json_integer_value(json_object_get(json, "generated"));
    bool sound = format == LEDGER_VERSION &&
                 json_object_update(refresh->ledger, json_object_get(json, "files")) == 0;
    json_decref(json);
    if (format > LEDGER_VERSION) {
        return diagnostics_add(call->diagnostics,
                               (Diagnostic){.code = "too-new",
                                            .file = file,
                                            .message = "a later Kiln made this repository's files",
                                            .hint = "Update Kiln."});
    }
    return sound || output_set_aside(call, file, "list of generated files");
}

// Kiln's own text goes where it can be compared. That is said once, and not at each later run.
static bool offer(Refresh *refresh, const GeneratedFile *file) {
    Call *call = refresh->call;
    const char *fresh = within(refresh, path_join(call->arena, FRESH_FOLDER, file->path));
    if (!output_write_text(call, fresh, file->text)) {
        return false;
    }
    const char *hint = kiln_arena_print(
        call->arena,
        "Kiln's is in %s. Take what you want from it, or delete yours and run this again.", fresh);
    diagnostics_add(call->diagnostics,
                    (Diagnostic){SEVERITY_WARNING, "kept", within(refresh, file->path),
                                 .message = "this is not as Kiln wrote it, so it was left alone",
                                 .hint = hint});
    return true;
}

static bool update(Refresh *refresh, const GeneratedFile *file, const char *wanted) {
    const char *found = fingerprint_on_disk(refresh, file->path);
    if (found && strcmp(found, wanted) == 0) {
        refresh->current++;
        return true;
    }
    if (!found || was_generated(refresh, file->path, found)) {
        bool written = output_write_text(refresh->call, within(refresh, file->path), file->text);
        refresh->written += written;
        return written;
    }
    json_array_append_new(refresh->kept, json_string(file->path));
    return was_generated(refresh, file->path, wanted) || offer(refresh, file);
}

// The folders that this empties go too.
static void remove_outdated(Refresh *refresh, const char *path) {
    KilnArena *arena = refresh->call->arena;
    const char *found =
        generated_may_be_at(arena, path) ? fingerprint_on_disk(refresh, path) : NULL;
    if (!found || !was_generated(refresh, path, found) || disk_remove(within(refresh, path)) != 0) {
        return;
    }
    json_array_append_new(refresh->removed, json_string(path));
    struct stat status;
    for (path = path_folder(arena, path); strchr(path, '/'); path = path_folder(arena, path)) {
        if (disk_lstat(within(refresh, path), &status) == 0 && S_ISDIR(status.st_mode)) {
            disk_remove(within(refresh, path));
        }
    }
}

// The ledger is written last, so a run that is cut short is finished by the next.
bool refresh_apply(Refresh *refresh, GeneratedFiles files) {
    KilnArena *arena = refresh->call->arena;
    json_t *hashes = json_object();
    json_t *ledger = json_pack("{si so}", "generated", LEDGER_VERSION, "files", hashes);
    bool done = true;
    for (size_t i = 0; i < files.count && done; i++) {
        const char *text = files.items[i].text;
        const char *hash = fingerprint(arena, (KilnBytes){(const uint8_t *)text, strlen(text)});
        json_object_set_new(hashes, files.items[i].path, json_string(hash));
        done = update(refresh, &files.items[i], hash);
    }
    if (done && !json_equal(hashes, refresh->ledger)) {
        const char *path;
        json_t *hash;
        json_object_foreach(refresh->ledger, path, hash) {
            if (!json_object_get(hashes, path)) {
                remove_outdated(refresh, path);
            }
        }
        done = output_write_text(refresh->call, within(refresh, REFRESH_LEDGER),
                                 format_json(ledger, arena));
    }
    json_decref(ledger);
    return done;
}

void refresh_end(Refresh *refresh) {
    json_decref(refresh->ledger);
    json_decref(refresh->kept);
    json_decref(refresh->removed);
}
