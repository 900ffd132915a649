#include "studio/workspace/resolve.h"

#include "base/text.h"
#include "studio/aside.h"
#include "studio/assets/store.h"
#include "studio/libraries.h"
#include "studio/workspace/advice.h"
#include "studio/workspace/translations.h"
#include "trust/digest.h"

#include <string.h>

// A pack as a library.
typedef struct Build {
    Sources packs; // Itself, and then every library that it needs. None if it has faults.
    Diagnostics faults;
} Build;

typedef struct Resolver {
    Call *call;
    Checkout *checkout;
    KilnArena *arena;
    Sources *sources;
    bool whole;
} Resolver;

// Sources.

void sources_add(Sources *sources, Source source, KilnArena *arena) {
    sources->items = kiln_arena_grow(arena, sources->items, sources->count, sizeof source);
    sources->items[sources->count++] = source;
}

static Source with_origin(Source source, Origin origin, KilnArena *arena) {
    source.setting = &((Origin *)kiln_arena_copy(arena, &origin, sizeof origin))->setting;
    return source;
}

Source source_of_file(const File *file) {
    Origin origin = {.file = file, .pack = pack_holding(file->checkout, file->path)};
    return with_origin(file->source, origin, file->checkout->call->arena);
}

const Origin *source_origin(const Source *source) {
    return (const Origin *)source->setting;
}

bool source_was_compiled(const Source *source) {
    return source_origin(source) && !source_origin(source)->file;
}

const char *source_file_of(const Source *pack, const char *id) {
    Files files = source_was_compiled(pack) ? pack_find(source_origin(pack)->pack, id) : (Files){0};
    return files.count > 0 ? files.items[0]->source.file : pack->file;
}

static bool has_file(const Resolver *resolver, const File *file) {
    for (size_t i = 0; i < resolver->sources->count; i++) {
        const Origin *origin = source_origin(&resolver->sources->items[i]);
        if (origin && origin->file == file) {
            return true;
        }
    }
    return false;
}

// Libraries.

static const char *hash_of(const Source *source, KilnArena *arena) {
    const Origin *origin = source_origin(source);
    KilnBytes bytes = {(const uint8_t *)source->text, source->size};
    return origin && origin->hash ? origin->hash
                                  : kiln_arena_print(arena, "%s", kiln_digest_of(bytes).hex);
}

static bool has_library(const Resolver *resolver, const char *hash) {
    for (size_t i = 0; i < resolver->sources->count; i++) {
        const Source *source = &resolver->sources->items[i];
        if (source_is_pack(source) && strcmp(hash_of(source, resolver->arena), hash) == 0) {
            return true;
        }
    }
    return false;
}

static void add_library(Resolver *resolver, Source source) {
    if (!has_library(resolver, source_origin(&source)->hash)) {
        sources_add(resolver->sources, source, resolver->arena);
    }
}

static void add_built(Resolver *resolver, const File *file, PackFolder *user, const char *name) {
    Origin origin = {.file = file, .pack = user, .hash = file->id, .library = name};
    add_library(resolver, with_origin(file->source, origin, resolver->arena));
}

static void compile_library(Call *call, PackFolder *pack, Sources sources) {
    KilnArena *arena = call->arena;
    Libraries libraries;
    libraries_load(call, sources.items, sources.count, KILN_USUAL_VARIANT, &libraries);
    CompileDesc desc = libraries_compile_desc(call, sources.items, sources.count, &libraries);
    desc.inspector = pack->checkout->check_assets ? assets_inspector(arena) : (Inspector){0};
    KilnBytes bytes = compile_sources(&desc, call->diagnostics).pack;
    if (bytes.data && call->diagnostics->errors == 0) {
        Source built = {pack->file->source.file, kiln_arena_copy(arena, bytes.data, bytes.size),
                        bytes.size};
        Origin origin = {.pack = pack, .hash = hash_of(&built, arena), .library = pack->name};
        sources_add(&pack->build->packs, with_origin(built, origin, arena), arena);
        for (uint32_t i = 0; i < libraries.count; i++) {
            sources_add(&pack->build->packs, libraries.sources[i], arena);
        }
    }
    libraries_release(&libraries);
}

// A pack in a cycle fails its check, so this ends.
static void build(Call *call, PackFolder *pack) {
    if (!pack_check_declared(call, pack) || !pack_check(call, pack)) {
        return;
    }
    Files files = pack_files(pack);
    Sources sources = {0};
    for (size_t i = 0; i < files.count; i++) {
        const File *file = files.items[i];
        if (file_is_packed(file) && (file->source.text || file_refuse(file, call->diagnostics))) {
            sources_add(&sources, source_of_file(file), call->arena);
        }
    }
    if (sources.count == 0) {
        pack_refuse_empty(call, pack);
        return;
    }
    sources_resolve(call, pack->checkout, &sources);
    compile_library(call, pack, sources);
}

// What is merely unwise in a library is for its own pack's checks to say.
static const Build *build_once(PackFolder *pack) {
    if (!pack->build) {
        Call aside = aside_begin(pack->checkout->call);
        pack->build = KILN_NEW(aside.arena, Build, 1);
        build(&aside, pack);
        Diagnostics *faults = &pack->build->faults;
        faults->arena = aside.arena;
        for (size_t i = 0; i < aside.diagnostics->count; i++) {
            if (aside.diagnostics->items[i].severity == SEVERITY_ERROR) {
                diagnostics_add(faults, aside.diagnostics->items[i]);
            }
        }
        faults->errors = aside.diagnostics->errors;
        aside_end(pack->checkout->call, &aside, false);
    }
    return pack->build;
}

// Adds the library that a pack's manifest gives a name to. Gives its hash, "" if it has faults, or
// NULL if there is none of that name.
static const char *add_named(Resolver *resolver, PackFolder *pack, const char *name) {
    const File *pinned = pack_pinned(pack, name);
    if (pinned) {
        add_built(resolver, pinned, pack, name);
        return pinned->id;
    }
    if (!pack_uses(pack, name)) {
        return NULL;
    }
    const Build *built = build_once(pack_beside(pack, name));
    call_hear(resolver->call, &built->faults);
    resolver->whole &= built->packs.count > 0;
    for (size_t i = 0; i < built->packs.count; i++) {
        add_library(resolver, built->packs.items[i]);
    }
    return built->packs.count > 0 ? source_origin(built->packs.items)->hash : "";
}

static const File *find_built(Resolver *resolver, const Source *user, const char *hash) {
    const Origin *origin = source_origin(user);
    PackFolder *pack = origin ? origin->pack : NULL;
    for (uint32_t i = 0; pack && i < pack->manifest.pins.count; i++) {
        const File *file = pack_pinned(pack, pack->manifest.pins.items[i].name);
        if (file && strcmp(file->id, hash) == 0) {
            return file;
        }
    }
    const char *beside = origin ? origin->file->path : user->file;
    const File *file =
        checkout_read(resolver->checkout, library_path(resolver->arena, beside, hash));
    Files near = pack ? pack_find(pack, hash) : (Files){0};
    return file && strcmp(file->id, hash) == 0 ? file : near.count > 0 ? near.items[0] : NULL;
}

// A library that is not found is reported when its user is loaded.
static void resolve_pack(Resolver *resolver, Source source) {
    const Origin *origin = source_origin(&source);
    File studied = {.source = source};
    if (origin) {
        studied = origin->file ? *origin->file : studied;
    } else if (!kiln_text_after(source.file, "builtin:")) {
        const char *kept = library_path(resolver->arena, source.file, "");
        if (checkout_has_folder(resolver->checkout, path_folder(resolver->arena, kept))) {
            file_study(&studied, resolver->call);
        }
    }
    for (size_t i = 0; i < studied.name_count; i++) {
        const File *file = find_built(resolver, &source, studied.names[i]);
        if (file) {
            add_built(resolver, file, origin ? origin->pack : NULL, NULL);
        }
    }
}

// Documents.

static void add_siblings(Resolver *resolver, PackFolder *pack, const char *handle) {
    Files found = pack_find(pack, handle);
    for (size_t i = 0; i < found.count; i++) {
        if (found.items[i]->sort == SORT_PACK) {
            add_built(resolver, found.items[i], pack, NULL);
        } else if (!has_file(resolver, found.items[i])) {
            sources_add(resolver->sources, source_of_file(found.items[i]), resolver->arena);
        }
    }
}

// An operand that is in no pack has no origin, and another copy of a document serves as well.
static bool has_document(const Resolver *resolver, const File *file) {
    for (size_t i = 0; i < resolver->sources->count; i++) {
        const Source *source = &resolver->sources->items[i];
        const Origin *origin = source_origin(source);
        const File *given = origin ? origin->file : checkout_read(resolver->checkout, source->file);
        if (given == file || (given && *file->id && strcmp(given->id, file->id) == 0)) {
            return true;
        }
    }
    return false;
}

static void add_translations(Resolver *resolver, Files found) {
    for (size_t i = 0; i < found.count; i++) {
        if (has_document(resolver, found.items[i])) {
            continue;
        }
        if (found.items[i]->source.text) {
            sources_add(resolver->sources, source_of_file(found.items[i]), resolver->arena);
        } else {
            resolver->whole = file_refuse(found.items[i], resolver->call->diagnostics);
        }
    }
}

static void add_pin(KilnUses *pins, KilnUse pin, KilnArena *arena) {
    KilnUse *items = kiln_arena_grow(arena, (KilnUse *)pins->items, pins->count, sizeof pin);
    items[pins->count++] = pin;
    pins->items = items;
}

static bool has_pin(KilnUses pins, const char *name) {
    for (uint32_t i = 0; i < pins.count; i++) {
        if (strcmp(pins.items[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

// Gives its pins. One with the same id comes too, so that the compiler refuses the pair.
static KilnUses resolve_document(Resolver *resolver, const File *file, PackFolder *pack) {
    bool sound = pack_check(resolver->call, pack);
    resolver->whole &= sound;
    add_siblings(resolver, pack, file->handle);
    add_translations(resolver, translations_in_pack(pack, file));

    KilnUses pins = {0};
    for (size_t i = 0; i < file->name_count; i++) {
        const char *name = file->names[i];
        size_t length = strcspn(name, ":");
        if (!name[length]) {
            add_siblings(resolver, pack, name);
            continue;
        }
        const char *library = kiln_arena_copy(resolver->arena, name, length);
        if (name[length + 1] && !has_pin(pins, library) && strcmp(library, "builtin") != 0) {
            const char *hash = sound ? add_named(resolver, pack, library) : "";
            if (hash) {
                add_pin(&pins, (KilnUse){library, hash}, resolver->arena);
            }
        }
    }
    return pins;
}

bool sources_resolve(Call *call, Checkout *checkout, Sources *sources) {
    KilnArena *arena = checkout->call->arena;
    Resolver resolver = {call, checkout, arena, sources, true};
    KilnUses *known = KILN_NEW(arena, KilnUses, 1);
    for (size_t i = 0; i < sources->count; i++) {
        Source source = sources->items[i];
        const Origin *origin = source_origin(&source);
        if (origin && origin->library) {
            add_pin(known, (KilnUse){origin->library, origin->hash}, arena);
        }
        if (source_is_pack(&source)) {
            resolve_pack(&resolver, source);
        } else if (origin && origin->pack) {
            Origin settled = *origin;
            settled.setting = (Setting){resolve_document(&resolver, origin->file, origin->pack),
                                        known, advise_within_repository};
            sources->items[i] = with_origin(source, settled, arena);
        } else {
            const char *path = origin ? origin->file->path : source.file;
            add_translations(&resolver, translations_beside(call, checkout, path));
        }
    }
    return resolver.whole;
}
