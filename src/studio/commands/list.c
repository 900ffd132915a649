// kiln list: a repository's packs and documents, and what each needs. Nothing is compiled.
#include "author/disk.h"
#include "studio/workspace/packs.h"
#include "studio/workspace/workspace.h"

#include <string.h>

typedef struct Listing {
    Call *call;
    Checkout checkout;
    const char *root;
    const char *wanted; // The absolute path of the folder or the file to list.
    PackFolders packs;
} Listing;

static void print_names(Call *call, const char *label, const json_t *names) {
    size_t index;
    const json_t *name;
    json_array_foreach(names, index, name) {
        fprintf(call->text, "%s%s", index ? ", " : label, json_string_value(name));
    }
    fputs(json_array_size(names) > 0 ? "\n" : "", call->text);
}

static json_t *names_to_json(KilnNames names) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < names.count; i++) {
        json_array_append_new(list, json_string(names.items[i]));
    }
    return list;
}

// Documents.

// A file's names are all of its text that could be a reference. These are the ones that are.
static bool is_reference(PackFolder *pack, const File *file, const char *name) {
    size_t length = strcspn(name, ":");
    if (file->sort == SORT_PLAYTEST) {
        return *name != 0;
    }
    if (!name[length]) {
        return strcmp(name, file->id) != 0 && pack_find(pack, name).count > 0;
    }
    const char *library = kiln_arena_copy(pack->checkout->call->arena, name, length);
    return name[length + 1] && (pack_uses(pack, library) || pack_pinned(pack, library));
}

static json_t *list_document(Listing *listing, PackFolder *pack, const File *file) {
    Call *call = listing->call;
    json_t *needs = json_array();
    for (size_t i = 0; i < file->name_count; i++) {
        if (is_reference(pack, file, file->names[i])) {
            json_array_append_new(needs, json_text(call->arena, file->names[i]));
        }
    }
    fprintf(call->text, "  %-9s %-24s %s%s%s\n", file->kind, file->id, file->path,
            *file->title ? "  " : "", file->title);
    print_names(call, "            needs ", needs);
    return json_pack("{ss ss ss so so}", "id", file->id, "kind", file->kind, "name", file->title,
                     "file", json_text(call->arena, file->path), "needs", needs);
}

static void list_dependants(Listing *listing, const File *file) {
    Call *call = listing->call;
    Files all = workspace_files(&listing->checkout, listing->root);
    Files dependants = workspace_dependants(file, all, call->arena);
    json_t *paths = json_array();
    for (size_t i = 0; i < dependants.count; i++) {
        json_array_append_new(paths, json_text(call->arena, dependants.items[i]->path));
    }
    print_names(call, "\nA change to it affects ", paths);
    call_set(call, "dependants", paths);
}

static bool is_wanted(Listing *listing, const char *path) {
    const char *absolute = checkout_absolute(&listing->checkout, path);
    return strcmp(absolute, listing->wanted) == 0 || path_within(listing->wanted, absolute);
}

static json_t *list_documents(Listing *listing, PackFolder *pack) {
    json_t *documents = json_array();
    Files files = pack_files(pack);
    for (size_t i = 0; i < files.count; i++) {
        const File *file = files.items[i];
        if (!is_wanted(listing, file->path)) {
            continue;
        }
        if (file->sort == SORT_DAMAGED) {
            file_refuse(file, listing->call->diagnostics);
        } else if (file->sort == SORT_DOCUMENT || file->sort == SORT_PLAYTEST) {
            json_array_append_new(documents, list_document(listing, pack, file));
        }
    }
    return documents;
}

// Packs.

static json_t *list_pack(Listing *listing, PackFolder *pack) {
    Call *call = listing->call;
    const Manifest *manifest = &pack->manifest;
    pack_check_declared(call, pack);
    pack_check(call, pack);

    json_t *uses = names_to_json(manifest->uses);
    json_t *pins = json_array();
    for (uint32_t i = 0; i < manifest->pins.count; i++) {
        json_array_append_new(pins, json_string(manifest->pins.items[i].name));
    }
    json_t *users = json_array();
    for (size_t i = 0; i < listing->packs.count; i++) {
        if (pack_uses(listing->packs.items[i], pack->name)) {
            json_array_append_new(users, json_text(call->arena, listing->packs.items[i]->name));
        }
    }
    fprintf(call->text, "%s%s%s\n", pack->name, *manifest->notes ? ": " : "", manifest->notes);
    print_names(call, "  uses ", uses);
    print_names(call, "  pins ", pins);
    print_names(call, "  used by ", users);
    if (pack_files(pack).count <= (pack->file != NULL)) {
        fprintf(call->text, "  Empty. Start with `kiln new map ID --pack %s`.\n", pack->name);
    }
    json_t *documents = list_documents(listing, pack);
    return json_pack("{so so ss so so so so}", "name", json_text(call->arena, pack->name), "folder",
                     json_text(call->arena, pack->folder), "notes", manifest->notes, "uses", uses,
                     "pins", pins, "usedBy", users, "documents", documents);
}

static void list_own_files(Listing *listing) {
    Call *call = listing->call;
    Repository repository;
    workspace_read(call, listing->root, &repository);
    json_t *languages = names_to_json(repository.languages);

    Brief brief = {0};
    const File *file =
        checkout_read(&listing->checkout, path_join(call->arena, listing->root, WORKSPACE_BRIEF));
    bool read = file && (file->source.text || file_refuse(file, call->diagnostics)) &&
                form_read(&form_brief, &file->source, &brief, call->diagnostics);
    if (read) {
        fprintf(call->text, "Brief: %s\n", brief.pitch);
    }
    print_names(call, "Languages: ", languages);
    json_object_update_new(call->result,
                           json_pack("{so ss? so}", "root", json_text(call->arena, listing->root),
                                     "pitch", read ? brief.pitch : NULL, "languages", languages));
}

static void run(Call *call) {
    const char *path = path_join(call->arena, ".", call->operand_count ? call->operands[0] : ".");
    Listing listing = {call, {call}};
    if (!disk_exists(path)) {
        source_read(&(Source){0}, path, MAX_DOCUMENT_MEGABYTES, call->diagnostics);
        return;
    }
    listing.root = workspace_require(call, path);
    if (!listing.root) {
        return;
    }
    const PackFolder *only = call->operand_count ? pack_holding(&listing.checkout, path) : NULL;
    listing.wanted = checkout_absolute(&listing.checkout, only ? path : listing.root);
    listing.packs = packs_of(&listing.checkout, listing.root);
    list_own_files(&listing);

    json_t *packs = json_array();
    call_set(call, "packs", packs);
    for (size_t i = 0; i < listing.packs.count; i++) {
        if (!only || strcmp(only->name, listing.packs.items[i]->name) == 0) {
            fputc('\n', call->text);
            json_array_append_new(packs, list_pack(&listing, listing.packs.items[i]));
        }
    }
    if (listing.packs.count == 0) {
        fputs("There is no pack yet. Start with `kiln new map ID --pack NAME`.\n", call->text);
    }
    if (only && checkout_has_file(&listing.checkout, path)) {
        list_dependants(&listing, checkout_read(&listing.checkout, path));
    }
}

const Command command_list = {
    "list", "[PATH]", 0, 1, "List a repository's packs and documents, and what each needs.",
    NULL,   run};
