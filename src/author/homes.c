// Finds the group that a use names: in its own document, another of the command, or a library.
#include "author/draft.h"
#include "document/wiring.h"

#include <string.h>

const KilnLibrary *compiler_library(const Compiler *compiler, const KilnDocument *document,
                                    const char *name, size_t length) {
    const KilnPack *found = kiln_pack_library(&compiler->pack, document, name, length);
    for (uint32_t i = 0; i < compiler->pack.library_count; i++) {
        if (compiler->pack.libraries[i].pack == found) {
            return &compiler->pack.libraries[i];
        }
    }
    return NULL;
}

// Groups that do not parse are as good as none.
static const Home *shelve(Compiler *compiler, const KilnLibrary *library,
                          const KilnDocument *document) {
    for (size_t i = 0; i < compiler->shelved_count; i++) {
        if (compiler->shelved[i]->document == document) {
            return compiler->shelved[i];
        }
    }
    KilnArena *arena = compiler->diagnostics->arena;
    json_t *root = json_pack("{so*}", "groups", json_loads(document->groups, 0, NULL));
    Home *home = KILN_NEW(arena, Home, 1);
    *home = (Home){compiler_keep(compiler, root), document, .library = library};
    compiler->shelved =
        kiln_arena_grow(arena, compiler->shelved, compiler->shelved_count, sizeof(Home *));
    compiler->shelved[compiler->shelved_count++] = home;
    return home;
}

// A document of a library, or else of the command. NULL unless its kind shares its groups.
static const Home *home_of(Compiler *compiler, const KilnLibrary *library,
                           const KilnDocument *document) {
    if (!document || !document->kind->groups) {
        return NULL;
    }
    return library ? shelve(compiler, library, document)
                   : &compiler->drafts[document - compiler->pack.documents].home;
}

static void offer_groups(KilnOffers *offers, const Home *home, const char *prefix) {
    json_t *groups = json_object_get(home->root, "groups");
    for (void *next = json_object_iter(groups); next; next = json_object_iter_next(groups, next)) {
        kiln_offer(offers,
                   kiln_arena_print(offers->arena, "%s%s", prefix, json_object_iter_key(next)));
    }
}

static void offer_pack(Compiler *compiler, KilnOffers *offers, const Home *own,
                       const KilnLibrary *library, const char *prefix) {
    const KilnPack *pack = library ? library->pack : &compiler->pack;
    for (uint32_t i = 0; i < pack->count; i++) {
        const Home *home = home_of(compiler, library, &pack->documents[i]);
        if (home && home != own) {
            offer_groups(
                offers, home,
                kiln_arena_print(offers->arena, "%s%s/", prefix, home->document->header.id));
        }
    }
}

static void describe_unknown(Compiler *compiler, const Home *own, const char *name,
                             Diagnostic *diagnostic) {
    KilnOffers offers = {.guess.word = name, .arena = compiler->diagnostics->arena};
    offer_groups(&offers, own, "");
    offer_pack(compiler, &offers, own, own->library, "");
    const KilnUses *uses = &own->document->header.uses;
    for (const KilnUse *use = uses->items; use < uses->items + uses->count; use++) {
        const KilnLibrary *library =
            compiler_library(compiler, own->document, use->name, strlen(use->name));
        if (library) {
            offer_pack(compiler, &offers, own, library,
                       kiln_arena_print(offers.arena, "%s:", use->name));
        }
    }
    const KilnGuess *guess = &offers.guess;
    diagnostic->message = kiln_arena_print(offers.arena, "no group is called \"%.200s\"", name);
    diagnostic->allowed = offers.listed;
    diagnostic->hint = guess->best
                           ? kiln_arena_print(offers.arena, "Did you mean \"%s\"?", guess->best)
                           : "Name one of this document's \"groups\", \"DOCUMENT/GROUP\" with that "
                             "document in the same command, or \"LIBRARY:DOCUMENT/GROUP\".";
    // A document's name may be right, and that document only missing from the command.
    diagnostic->repair.value = guess->doubtful || strchr(name, '/') ? NULL : guess->best;
}

const Home *draft_find_group(Compiler *compiler, Draft *draft, const Entry *entry,
                             const char **name) {
    Reader *reader = &draft->reader;
    const Path path = {entry->path, "use"};
    const json_t *json = json_object_get(entry->json, "use");
    const char *text = json_string_value(json);
    if (!text) {
        reader_report_type(reader, &path, json, "the name of a group");
        return NULL;
    }
    const Home *own = entry->scope->home;
    const Home *home = own;
    const char *slash = strrchr(text, '/');
    const char *colon = slash ? memchr(text, ':', (size_t)(slash - text)) : NULL;
    const KilnLibrary *library =
        colon ? compiler_library(compiler, own->document, text, (size_t)(colon - text))
              : own->library;
    if (colon && !library && !own->library &&
        kiln_document_pin(own->document, text, (size_t)(colon - text))) {
        // The validator reports the library as missing.
        return NULL;
    }
    if (slash) {
        const char *start = colon ? colon + 1 : text;
        const char *id = kiln_arena_copy(reader->arena, start, (size_t)(slash - start));
        const KilnPack *pack = library ? library->pack : &compiler->pack;
        home = colon && !library ? NULL : home_of(compiler, library, kiln_pack_find(pack, id));
    }
    *name = slash ? slash + 1 : text;
    if (home && json_object_get(json_object_get(home->root, "groups"), *name)) {
        return home;
    }
    Diagnostic diagnostic = {.code = "unknown-group"};
    if (!diagnostics_full(reader->diagnostics)) {
        describe_unknown(compiler, own, text, &diagnostic);
    }
    reader_report(reader, &path, json, diagnostic);
    return NULL;
}
