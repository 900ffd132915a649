// Finds the older side: a file, the same file at a git revision, or a built-in.
#include "author/disk.h"
#include "base/text.h"
#include "document/engine.h"
#include "document/pack.h"
#include "gate/proof/proof.h"
#include "studio/diff/diff.h"
#include "studio/git.h"
#include "studio/subject.h"
#include "trust/digest.h"

#include <string.h>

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

// It takes the document's id, which seeds its random streams.
static bool open_code(Call *call, const Side *new, Side *old) {
    old->code = content_find_builtin(call, old->label);
    if (!old->code) {
        return false;
    }
    if (!proof_suits(old->code, new->document)) {
        return call_fail(call, "usage", "Compare it with a built-in of its own kind.",
                         "%s is not a %s", old->label, new->document->kind->name);
    }
    Source source = content_builtin_source(call, old->code, new->document->header.id);
    if (!content_load(call, &source, 1, &old->content)) {
        return false;
    }
    old->builtin = true;
    old->document = kiln_pack_document(old->content.pack, 0);
    return true;
}

static bool read_revision(Call *call, const char *file, const char *revision, Source *source) {
    if (*revision == '-' || !*revision || strcmp(file, "-") == 0) {
        return call_fail(call, "usage", "A revision is one such as HEAD~1, of a named file.",
                         "--against cannot be \"%s\" here", revision);
    }
    KilnArena *arena = call->arena;
    const char *slash = strrchr(file, '/');
    const char *folder = slash ? kiln_arena_copy(arena, file, (size_t)(slash - file) + 1) : ".";
    const char *object =
        kiln_arena_print(arena, "%s:./%s", git_revision(arena, revision), slash ? slash + 1 : file);
    size_t errors = call->diagnostics->errors;
    bool found = git_read(call, folder, (const char *[]){"cat-file", "blob", object, NULL}, source);
    source->file = kiln_arena_print(arena, "%s:%s", revision, file);
    if (!found && call->diagnostics->errors == errors) {
        const char *message = kiln_arena_print(
            arena, "%s is neither a file nor a git revision that has %s", revision, file);
        diagnostics_add(call->diagnostics,
                        (Diagnostic){.code = "unreadable",
                                     .file = file,
                                     .message = message,
                                     .hint = "Git's own message is on standard error."});
    }
    return found;
}

static bool names_file(const char *text) {
    const char *extension = strrchr(text, '.');
    return strcmp(text, "-") == 0 || disk_exists(text) ||
           (extension && kiln_words_contain(".json .sbp", extension));
}

// An operand that is in no pack has no origin, so this was found beside one.
static bool was_found_beside(const Source *source) {
    const Origin *origin = source_origin(source);
    return origin && origin->file && !origin->pack;
}

// A pin is a hash in hexadecimal, in a pack as in a document.
static bool is_pinned(const Source *library, const Sources *among) {
    Digest hash = kiln_digest_of((KilnBytes){(const uint8_t *)library->text, library->size});
    for (const Source *source = among->items; source < among->items + among->count; source++) {
        for (size_t at = 0; at + KILN_HASH_DIGITS <= source->size; at++) {
            if (memcmp(source->text + at, hash.hex, KILN_HASH_DIGITS) == 0) {
                return true;
            }
        }
    }
    return false;
}

// The old version may have had other libraries, or none.
static void add_pinned(Call *call, const Source *sources, Sources *old) {
    bool *added = KILN_NEW(call->arena, bool, call->operand_count);
    for (size_t i = 1; i < call->operand_count; i++) {
        if (!added[i] && source_is_pack(&sources[i]) && is_pinned(&sources[i], old)) {
            sources_add(old, sources[i], call->arena);
            added[i] = true;
            i = 0;
        }
    }
}

// The old version of the first source, with the rest as they are.
static bool read_in_place(Call *call, const Source *sources, const char *label, Sources *old) {
    Source first = {0};
    if (!(names_file(label) ? source_read(&first, label, MAX_DOCUMENT_MEGABYTES, call->diagnostics)
                            : read_revision(call, sources->file, label, &first))) {
        return false;
    }

    // It takes the first's place on disk, to find the translations that go with it.
    Checkout checkout = {call};
    if (!source_is_pack(&first) && strcmp(sources->file, "-") != 0) {
        checkout_put(&checkout, sources->file, &first);
        const File *placed = checkout_read(&checkout, sources->file);
        first = placed ? source_of_file(placed) : first;
    }
    sources_add(old, first, call->arena);

    // A pack has its own versions of the other documents.
    for (size_t i = 1; i < call->operand_count; i++) {
        if (!source_is_pack(&sources[i]) && !source_is_pack(&first) &&
            !was_found_beside(&sources[i])) {
            sources_add(old, sources[i], call->arena);
        }
    }
    add_pinned(call, sources, old);
    return sources_resolve(call, &checkout, old);
}

// The operands as a checkout has them. Those after the first may be newer than it.
static bool gather_again(Call *call, Checkout *checkout, Sources *old) {
    Operands typed = operands_of(call);
    const char **kept = KILN_NEW(call->arena, const char *, typed.count);
    size_t count = 0;
    for (size_t i = 0; i < typed.count; i++) {
        const char *operand = typed.items[i];
        const File *file = checkout_read(checkout, operand);
        bool there = file ? file->sort != SORT_PLAYTEST && file->sort != SORT_TAPE
                          : checkout_has_folder(checkout, operand) ||
                                !pack_holding(&(Checkout){call}, operand);
        kept[count] = operand;
        count += there;
    }
    return content_gather(call, checkout, (Operands){kept, count}, old);
}

// All that the subject needs is as it was in the revision too.
static bool read_repository_at(Call *call, const File *subject, const char *revision,
                               Sources *old) {
    Checkout checkout = {call};
    if (!checkout_open_revision(&checkout, path_folder(call->arena, subject->path), revision)) {
        return false;
    }
    const char *first = operands_of(call).items[0];
    if ((checkout_has_file(&checkout, first) || checkout_has_folder(&checkout, first)) &&
        pack_holding(&checkout, subject->path)) {
        return gather_again(call, &checkout, old);
    }
    const char *message =
        kiln_arena_print(call->arena, "the revision %s has no %s in a repository", revision, first);
    return diagnostics_add(call->diagnostics,
                           (Diagnostic){.code = "unreadable",
                                        .file = first,
                                        .message = message,
                                        .hint = "Name a later revision, or a file."});
}

static bool read_old(Call *call, const Source *sources, const Side *new, const char *label,
                     Sources *old) {
    Checkout checkout = {call};
    const Origin *origin = source_origin(sources);
    bool sealed = source_is_pack(&(Source){label, ""});
    bool in_pack = origin && origin->pack && !source_is_pack(sources);
    if (disk_exists(label) && (pack_holding(&checkout, label) || (in_pack && sealed))) {
        return content_gather(call, &checkout, (Operands){&label, 1}, old);
    }
    if (!in_pack) {
        return read_in_place(call, sources, label, old);
    }
    const File *subject = origin->file;
    if (!names_file(label)) {
        return read_repository_at(call, subject, label, old);
    }

    // A copy from elsewhere stands in for the subject, and has the same neighbours.
    Source copy;
    checkout = (Checkout){call};
    if (!source_read(&copy, label, MAX_DOCUMENT_MEGABYTES, call->diagnostics)) {
        return false;
    }
    checkout_put(&checkout, content_file_of(&new->content, new->document), &copy);
    return gather_again(call, &checkout, old);
}

bool diff_open_old(Call *call, const Source *sources, const Side *new, Side *old) {
    old->label = call_text(call, "against");
    if (kiln_text_after(old->label, "builtin:")) {
        bool coded = kiln_kind_runs(new->document->kind) && call->game->builtin_count > 0;
        return coded ? open_code(call, new, old) : open_builtin(call, new, old);
    }

    // What was unwise in the old side is no longer the author's concern.
    Diagnostics before = *call->diagnostics;
    Sources others = {0};
    if (!read_old(call, sources, new, old->label, &others) ||
        !content_load(call, others.items, others.count, &old->content)) {
        return false;
    }
    *call->diagnostics = before;
    old->document = kiln_pack_find(old->content.pack, new->document->header.id);
    old->document = old->document ? old->document : subject_choose(call, &old->content);
    return old->document != NULL;
}
