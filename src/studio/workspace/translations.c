#include "studio/workspace/translations.h"

#include "base/text.h"
#include "document/translation.h"
#include "studio/aside.h"

#include <string.h>

#define ENDING ".json"

// The path without its ending, or NULL if it has another.
static const char *stem_of(KilnArena *arena, const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && strcmp(dot, ENDING) == 0 ? kiln_arena_copy(arena, path, (size_t)(dot - path))
                                           : NULL;
}

const char *translation_path(KilnArena *arena, const char *document, const char *language) {
    const char *stem = stem_of(arena, document);
    return kiln_arena_print(arena, "%s.%s" ENDING, stem ? stem : document, language);
}

// "yard.json" for "yard.fr.json", and NULL for a name of any other form.
static const char *document_name(KilnArena *arena, const char *name) {
    const char *stem = stem_of(arena, name);
    const char *dot = stem ? strrchr(stem, '.') : NULL;
    return dot && kiln_language_valid(dot + 1)
               ? kiln_arena_print(arena, "%.*s" ENDING, (int)(dot - stem), stem)
               : NULL;
}

// A file that cannot be read goes by its name, or by what can be made out of it.
static bool translates(const File *file, const File *document, KilnArena *arena) {
    if (file == document || !*document->handle) {
        return false;
    }
    if (file->sort == SORT_DAMAGED) {
        const char *text = file->source.text ? file->source.text : "";
        const char *name = document_name(arena, file->path);
        return (name && strcmp(name, document->path) == 0) ||
               (strstr(text, "\"translates\"") &&
                strstr(text, kiln_arena_print(arena, "\"%s\"", document->handle)));
    }
    for (size_t i = 0; strcmp(file->kind, kiln_strings.kinds) == 0 && i < file->name_count; i++) {
        if (strcmp(file->names[i], document->handle) == 0) {
            return true;
        }
    }
    return false;
}

Files translations_in_pack(PackFolder *pack, const File *document) {
    KilnArena *arena = pack->checkout->call->arena;
    Files all = pack_files(pack);
    Files found = {0};
    for (size_t i = 0; i < all.count; i++) {
        if (translates(all.items[i], document, arena)) {
            files_add(&found, all.items[i], arena);
        }
    }
    return found;
}

// Nothing else would read the table, so its language would be lost without a word.
static void warn_of_stray(Call *call, const File *table, const File *document) {
    if (document->sort != SORT_DOCUMENT || strcmp(table->kind, kiln_strings.kinds) != 0) {
        return;
    }
    const char *message =
        kiln_arena_print(call->arena, "this is left out, as it does not translate %s, the id in %s",
                         document->id, document->path);
    const char *hint = kiln_arena_print(
        call->arena,
        "If that id has changed, set \"translates\" to \"%s\". If not, rename this file.",
        document->id);
    Diagnostics warning = {.arena = call->arena};
    diagnostics_add(&warning, (Diagnostic){SEVERITY_WARNING, "stray-translation",
                                           table->source.file, .message = message, .hint = hint});
    call_hear(call, &warning);
}

Files translations_beside(Call *call, Checkout *checkout, const char *path) {
    KilnArena *arena = checkout->call->arena;
    const char *name = path_name(path);
    Files found = {0};
    if (!stem_of(arena, name) || !checkout_has_file(checkout, path)) {
        return found;
    }
    const char *folder = path_folder(arena, path);
    const char *own_document = document_name(arena, name);
    FolderEntries entries = checkout_entries(checkout, folder);
    for (const FolderEntry *next = entries.items; next < entries.items + entries.count; next++) {
        const char *its_document = document_name(arena, next->name);
        bool is_document = own_document && strcmp(next->name, own_document) == 0;
        if (is_document || (its_document && strcmp(its_document, name) == 0)) {
            const File *self = checkout_read(checkout, path);
            const File *other = checkout_read(checkout, path_join(arena, folder, next->name));
            if (self && other &&
                (is_document ? translates(self, other, arena) : translates(other, self, arena))) {
                files_add(&found, other, arena);
            } else if (self && other && !is_document) {
                warn_of_stray(call, other, self);
            }
        }
    }
    return found;
}
