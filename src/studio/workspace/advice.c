#include "studio/workspace/advice.h"

#include "author/format.h"
#include "base/text.h"
#include "document/value.h"
#include "studio/workspace/resolve.h"

#include <stdlib.h>
#include <string.h>

// A reference that names nothing, in its parts.
typedef struct Case {
    const Source *source;
    Diagnostic *diagnostic;
    Diagnostics *diagnostics;
    KilnArena *arena;
    PackFolder *pack;    // That it was written in.
    const char *library; // "" for none.
    const char *document;
    const char *rest; // "/ID", or "".
} Case;

// A name that came through a group's arguments is not there to be replaced.
static void offer_repair(const Case *it, const char *name) {
    Diagnostic *diagnostic = it->diagnostic;
    Span span = source_find(it->source, diagnostic->path, false, it->arena);
    const char *written = kiln_arena_print(it->arena, "\"%s\"", diagnostic->found);
    bool verbatim = kiln_text_after(it->source->text + span.start, written) != NULL;
    diagnostic->repair = (Repair){.value = verbatim ? name : NULL};
}

// The name that the reference would have for a document of a pack.
static const char *name_in(const Case *it, const PackFolder *owner, const char *document) {
    bool own = owner == it->pack;
    return kiln_arena_print(it->arena, "%s%s%s%s", own ? "" : owner->name, own ? "" : ":", document,
                            it->rest);
}

// One repair of a manifest may clear a whole list, so a later fault of a document makes way for it,
// and is still counted. Returns false if there is none.
static bool make_room(const Case *it) {
    Diagnostics *diagnostics = it->diagnostics;
    Diagnostic *end = diagnostics->items + diagnostics->count;
    for (Diagnostic *item = end - 1; diagnostics->count == MAX_DIAGNOSTICS && item > it->diagnostic;
         item--) {
        if (strcmp(item->code, "unlisted-pack") != 0) {
            memmove(item, item + 1, (size_t)(end - item - 1) * sizeof *item);
            diagnostics->count--;
        }
    }
    return !diagnostics_full(diagnostics);
}

// A repair replaces a value, so a manifest with no "uses" is replaced whole.
static void ask_for_use(const Case *it, const PackFolder *owner) {
    const Source *manifest = &it->pack->file->source;
    const char *message = kiln_arena_print(it->arena, "%s refers to %s, but does not use it",
                                           it->pack->name, owner->name);
    for (size_t i = 0; i < it->diagnostics->count; i++) {
        if (strcmp(it->diagnostics->items[i].message, message) == 0) {
            return;
        }
    }
    if (!make_room(it)) {
        return;
    }
    json_t *root = json_loadb(manifest->text, manifest->size, 0, NULL);
    bool listing = json_object_get(root, "uses") != NULL;
    json_object_update_missing_new(root, json_pack("{s[]}", "uses"));
    json_t *uses = json_object_get(root, "uses");
    json_array_append_new(uses, json_string(owner->name));
    const char *text =
        listing ? format_json(uses, it->arena) : form_format(&form_manifest, root, it->arena);
    json_decref(root);
    source_report(
        manifest,
        (Diagnostic){.code = "unlisted-pack",
                     .path = listing ? "/uses" : "",
                     .message = message,
                     .hint = kiln_arena_print(it->arena, "Add \"%s\" to \"uses\".", owner->name),
                     .repair.json = kiln_arena_copy(it->arena, text, strlen(text) - 1)},
        it->diagnostics);
}

// Says what the manifest must say before the pack may refer to another, or gives "".
static const char *require_use(const Case *it, PackFolder *owner) {
    PackFolder *pack = it->pack;
    if (owner == pack || pack_uses(pack, owner->name)) {
        return "";
    }
    it->diagnostic->code = "unlisted-pack";
    const char *route = pack_route(owner, pack);
    if (route) {
        return kiln_arena_print(it->arena,
                                "It would be a cycle for %s to use %s, so move what they share "
                                "into a pack of its own.",
                                pack->name, route);
    }
    if (pack->file && pack->faults->errors == 0) {
        ask_for_use(it, owner);
    }
    return kiln_arena_print(it->arena, "Add \"%s\" to \"uses\" in %s.", owner->name,
                            pack_manifest_path(pack));
}

static void point_at(const Case *it, PackFolder *owner) {
    Diagnostic *diagnostic = it->diagnostic;
    const char *name = name_in(it, owner, it->document);
    const char *first = require_use(it, owner);
    bool renamed = strcmp(name, diagnostic->found) != 0;
    diagnostic->allowed = NULL;
    diagnostic->repair = (Repair){0};
    diagnostic->message =
        owner == it->pack ? kiln_arena_print(it->arena, "%s is in this same pack", it->document)
        : *first ? kiln_arena_print(it->arena, "%s is in the pack %s, which %s does not use",
                                    it->document, owner->name, it->pack->name)
                 : kiln_arena_print(it->arena, "%s is in the pack %s", it->document, owner->name);
    diagnostic->hint = first;
    if (renamed && (owner == it->pack || !pack_route(owner, it->pack))) {
        diagnostic->hint =
            kiln_arena_print(it->arena, "%s%sWrite \"%s\".", first, *first ? " " : "", name);
        offer_repair(it, name);
    }
}

// The one pack that has the document, of its own, the one that is named, and the rest in turn.
static PackFolder *find_owner(const Case *it) {
    PackFolders packs = packs_of(it->pack->checkout, it->pack->root);
    PackFolder *named = *it->library ? pack_beside(it->pack, it->library) : it->pack;
    if (named && pack_find(named, it->document).count > 0) {
        return named;
    }
    PackFolder *owner = NULL;
    for (size_t i = 0; i < packs.count; i++) {
        if (pack_find(packs.items[i], it->document).count > 0) {
            if (owner) {
                return NULL;
            }
            owner = packs.items[i];
        }
    }
    return owner;
}

static const char *describe_absence(const Case *it) {
    PackFolders packs = packs_of(it->pack->checkout, it->pack->root);
    KilnGuess guess = {.word = it->document};
    const PackFolder *owner = NULL;
    const File *damaged = NULL;
    for (size_t i = 0; i < packs.count; i++) {
        PackFolder *pack = packs.items[i];
        Files files =
            pack == it->pack || pack_uses(it->pack, pack->name) ? pack_files(pack) : (Files){0};
        for (size_t j = 0; j < files.count; j++) {
            const File *file = files.items[j];
            if (file->sort == SORT_DOCUMENT) {
                kiln_guess_offer(&guess, file->id);
                owner = guess.best == file->id ? pack : owner;
            } else if (pack == it->pack && file_is_packed(file)) {
                damaged = file;
            }
        }
    }
    if (owner) {
        return kiln_arena_print(it->arena, "Did you mean \"%s\"?", name_in(it, owner, guess.best));
    }
    return damaged ? kiln_arena_print(it->arena, "It may be in %s, which is not valid JSON.",
                                      damaged->path)
                   : "Name something of this document, a built-in, DOCUMENT/ID of this pack, or "
                     "PACK:DOCUMENT/ID of one that it uses. `kiln list` shows the documents.";
}

static void advise_reference(Case *it) {
    Diagnostic *diagnostic = it->diagnostic;
    const char *name = diagnostic->found;
    const char *colon = memchr(name, ':', strcspn(name, "/"));
    it->library = colon ? kiln_arena_copy(it->arena, name, (size_t)(colon - name)) : "";
    name = colon ? colon + 1 : name;
    it->document = kiln_arena_copy(it->arena, name, strcspn(name, "/"));
    it->rest = name + strlen(it->document);
    if (strcmp(it->library, "builtin") == 0 || pack_pinned(it->pack, it->library) ||
        !kiln_is_name(it->document, true)) {
        return;
    }
    PackFolder *owner = find_owner(it);
    bool reached = owner && (owner == it->pack ? !colon
                                               : strcmp(it->library, owner->name) == 0 &&
                                                     pack_uses(it->pack, owner->name));
    if (owner && !reached) {
        point_at(it, owner);
    } else if (diagnostic->hint && strstr(diagnostic->hint, "same command")) {
        // The compiler had no guess, and its advice is for files outside a repository.
        diagnostic->hint = describe_absence(it);
        PackFolder *named = colon ? pack_beside(it->pack, it->library) : it->pack;
        if (!named) {
            diagnostic->message = kiln_arena_print(it->arena, "%s, and no pack is called %s",
                                                   diagnostic->message, it->library);
        }
    }
}

static void advise_duplicate(const Case *it, const File *file) {
    Files twins = pack_find(it->pack, file->id);
    for (size_t i = 0; i < twins.count; i++) {
        if (twins.items[i] != file) {
            it->diagnostic->message =
                kiln_arena_print(it->arena, "%s has the id %s too", twins.items[i]->path, file->id);
            return;
        }
    }
}

void advise_within_repository(const Source *source, Diagnostic *diagnostic,
                              Diagnostics *diagnostics) {
    const Origin *origin = source_origin(source);
    Case it = {source, diagnostic, diagnostics, diagnostics->arena, origin->pack};
    if (strcmp(diagnostic->code, "duplicate-id") == 0 && strcmp(diagnostic->path, "/id") == 0) {
        advise_duplicate(&it, origin->file);
    } else if (diagnostic->found &&
               kiln_words_contain("unknown-reference unknown-group", diagnostic->code)) {
        advise_reference(&it);
    }
}
