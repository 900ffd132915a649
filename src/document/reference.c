// Resolves references to blocks, and says what was meant when one names nothing.
#include "base/text.h"
#include "document/engine.h"
#include "document/validator.h"
#include "document/value.h"

#include <stdio.h>
#include <string.h>

enum { MOST_LISTED = 24 };

// Finds the target, or else gathers the names that the reference could have had.
typedef struct Search {
    KilnValidator *validator;
    const char *nouns;
    const char *name;
    const char *last; // The part of that after its first slash.
    const KilnNode *found;

    bool gathering, stocked;
    bool shadowed; // The name is one that compiling would have added, had no block taken it.
    KilnGuess guess;
    const char *listed;
    uint32_t listed_count;
} Search;

static bool is_wanted(const Search *search, const KilnNode *node) {
    return node->block && kiln_block_is(node->block, search->nouns);
}

// What a document's bare id stands for: its only block of the wanted sort, or else "main".
static const KilnNode *main_node(const Search *search, const KilnDocument *document) {
    const KilnNode *only = NULL;
    uint32_t count = 0;
    for (uint32_t i = 0; i < document->node_count; i++) {
        const KilnNode *node = &document->nodes[i];
        if (is_wanted(search, node)) {
            if (strcmp(node->id, "main") == 0) {
                return node;
            }
            only = node;
            count++;
        }
    }
    return count == 1 ? only : NULL;
}

static const KilnNode *node_by_id(const KilnValidator *validator, const KilnDocument *document,
                                  const char *id) {
    const KilnNode *const *nodes = validator->facts[document - validator->pack->documents].by_id;
    uint32_t low = 0;
    uint32_t high = document->node_count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (strcmp(nodes[middle]->id, id) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < document->node_count && strcmp(nodes[low]->id, id) == 0 ? nodes[low] : NULL;
}

const KilnNode *kiln_validator_find(const KilnValidator *validator, const char *id) {
    const char *own = validator->check.node ? validator->check.node->id : "";
    size_t id_size = strlen(id) + 1;
    char scoped[KILN_MAX_NAME_LENGTH + 1];
    for (size_t scope = strlen(own); scope > 0; scope--) {
        if (own[scope - 1] == '.' && scope + id_size <= sizeof scoped) {
            snprintf(scoped, sizeof scoped, "%.*s%s", (int)scope, own, id);
            const KilnNode *node = node_by_id(validator, validator->document, scoped);
            if (node) {
                return node;
            }
        }
    }
    return node_by_id(validator, validator->document, id);
}

static void gather(Search *search, const char *name) {
    kiln_guess_offer(&search->guess, name);
    if (search->listed_count++ < MOST_LISTED) {
        search->listed = kiln_arena_print(search->validator->check.arena, "%s%s%s", search->listed,
                                          *search->listed ? ", " : "", name);
    }
}

// The rest of a name after "FOLDER/", or NULL.
static const char *inside(const char *name, const char *folder) {
    const char *rest = name ? kiln_text_after(name, folder) : NULL;
    return rest && *rest == '/' ? rest + 1 : NULL;
}

// Most names are told apart by their first letter, which spares a search of every built-in.
static bool names_builtin(const Search *search, const char *kind, const char *name) {
    if (search->gathering || *name != *search->last || strcmp(name, search->last) != 0) {
        return search->gathering;
    }
    return inside(kiln_text_after(search->name, "builtin:"), kind) == search->last;
}

static void offer_builtin(Search *search, const char *kind, const char *name,
                          const KilnNode *node) {
    if (node && search->gathering) {
        gather(search,
               kiln_arena_print(search->validator->check.arena, "builtin:%s/%s", kind, name));
    } else if (node) {
        search->found = node;
    }
}

// A built-in is a document, named by its kind and the end of its id, or a block of the profile
// or of a catalogue, named by its noun and its id.
static void search_builtins(Search *search, const KilnPack *pack) {
    for (uint32_t i = 0; i < pack->count; i++) {
        const KilnDocument *document = &pack->documents[i];
        bool listed = document->kind->profile || document->kind->catalogue;
        bool suits = !listed &&
                     (search->gathering || *document->kind->name == search->name[sizeof "builtin"]);
        const char *dot = suits ? strrchr(document->header.id, '.') : NULL;
        const char *name = dot ? dot + 1 : document->header.id;
        if (suits && names_builtin(search, document->kind->name, name)) {
            bool plain =
                !search->gathering || kiln_words_contain(search->nouns, document->kind->name);
            offer_builtin(search, document->kind->name, name,
                          plain ? main_node(search, document) : NULL);
        }
        for (uint32_t j = 0; listed && j < document->node_count; j++) {
            const KilnNode *node = &document->nodes[j];
            if (node->block && node->block->noun &&
                names_builtin(search, node->block->noun, node->id) && is_wanted(search, node)) {
                offer_builtin(search, node->block->noun, node->id, node);
            }
        }
    }
}

static void search_all_builtins(Search *search) {
    const KilnPack *pack = search->validator->pack;
    for (uint32_t i = 0; i < pack->engine->builtin_count; i++) {
        search_builtins(search, pack->engine->builtins[i]);
    }
    if (pack->builtin) {
        search_builtins(search, pack);
    }
}

static const KilnNode *find_in_library(const Search *search, const KilnPack *library,
                                       const char *name) {
    for (uint32_t i = 0; library && i < library->count; i++) {
        const KilnDocument *document = &library->documents[i];
        const char *id = inside(name, document->header.id);
        if (strcmp(name, document->header.id) == 0) {
            return main_node(search, document);
        }
        for (uint32_t j = 0; id && j < document->node_count; j++) {
            if (strcmp(document->nodes[j].id, id) == 0) {
                return &document->nodes[j];
            }
        }
    }
    return NULL;
}

static const KilnNode *find(Search *search) {
    const KilnValidator *validator = search->validator;
    if (kiln_text_after(search->name, "builtin:")) {
        const char *slash = strchr(search->name, '/');
        search->last = slash ? slash + 1 : "";
        search_all_builtins(search);
        return search->found;
    }
    const char *colon = strchr(search->name, ':');
    if (colon) {
        size_t length = (size_t)(colon - search->name);
        return find_in_library(
            search, kiln_pack_library(validator->pack, validator->document, search->name, length),
            colon + 1);
    }
    const KilnNode *node = kiln_validator_find(validator, search->name);
    for (uint32_t i = 0; !node && i < validator->pack->count; i++) {
        const KilnDocument *document = &validator->pack->documents[i];
        const char *id = inside(search->name, document->header.id);
        if (id) {
            node = node_by_id(validator, document, id);
        } else if (strcmp(search->name, document->header.id) == 0) {
            node = main_node(search, document);
        }
    }
    return node;
}

static void gather_pack(Search *search, const KilnPack *pack, const char *prefix) {
    const KilnValidator *validator = search->validator;
    KilnArena *arena = validator->check.arena;
    for (const KilnDocument *document = pack->documents; document < pack->documents + pack->count;
         document++) {
        const KilnNode *main = main_node(search, document);
        for (uint32_t i = 0; i < document->node_count; i++) {
            const KilnNode *node = &document->nodes[i];
            if (!is_wanted(search, node) || node == validator->check.node) {
                continue;
            }
            const char *id = document->header.id;
            gather(search, document == validator->document ? node->id
                           : node == main
                               ? kiln_arena_print(arena, "%s%s", prefix, id)
                               : kiln_arena_print(arena, "%s%s/%s", prefix, id, node->id));
        }
    }
}

// The blocks that compiling would have added, had they been named.
static void gather_stock(Search *search) {
    const KilnValidator *validator = search->validator;
    const KilnEngine *engine = validator->pack->engine;
    for (uint32_t i = 0; i < engine->block_count; i++) {
        const KilnBlock *block = engine->blocks[i];
        bool suits = block->stock && kiln_block_is(block, search->nouns) &&
                     kiln_block_allowed(block, validator->document->kind);
        for (uint32_t j = 0; suits && block->stock(j, NULL); j++) {
            search->shadowed |= strcmp(block->stock(j, NULL), search->name) == 0;
            if (!kiln_validator_find(validator, block->stock(j, NULL))) {
                gather(search, block->stock(j, NULL));
                search->stocked = true;
            }
        }
    }
}

static void gather_candidates(Search *search) {
    const KilnValidator *validator = search->validator;
    const KilnUses *uses = &validator->document->header.uses;
    search->gathering = true;
    search->guess.word = search->name;
    search->listed = "";
    gather_pack(search, validator->pack, "");
    gather_stock(search);
    for (uint32_t i = 0; i < uses->count; i++) {
        const char *name = uses->items[i].name;
        const KilnPack *library =
            kiln_pack_library(validator->pack, validator->document, name, strlen(name));
        if (library) {
            gather_pack(search, library, kiln_arena_print(validator->check.arena, "%s:", name));
        }
    }
    search_all_builtins(search);
}

static bool names_absent_document(const Search *search) {
    const KilnPack *pack = search->validator->pack;
    bool absent = strchr(search->name, '.') && !strchr(search->name, ':');
    for (uint32_t i = 0; i < pack->count && absent; i++) {
        const char *id = pack->documents[i].header.id;
        absent = strcmp(search->name, id) != 0 && !inside(search->name, id);
    }
    return absent;
}

static void describe(Search *search, const KilnNode *wrong, KilnProblem *problem) {
    KilnArena *arena = search->validator->check.arena;
    gather_candidates(search);
    int noun_length = (int)strcspn(search->nouns, " ");
    problem->message = wrong ? kiln_arena_print(arena, "%s is a %s block, not a %.*s", search->name,
                                                wrong->block->name, noun_length, search->nouns)
                             : kiln_arena_print(arena, "no %.*s is called \"%.96s\"", noun_length,
                                                search->nouns, search->name);
    if (kiln_text_after(search->name, "builtin:") && search->listed_count == 0 &&
        !search->validator->pack->engine->profile) {
        problem->message =
            kiln_arena_print(arena, "%s, as the engine has no game's profile", problem->message);
    }
    if (search->listed_count > 0) {
        problem->allowed = kiln_arena_print(arena, "%s%s", search->listed,
                                            search->listed_count > MOST_LISTED ? ", ..." : "");
    }
    problem->hint = "Name a block of this document, a built-in, or another document that is "
                    "given in the same command.";
    if (wrong && search->shadowed) {
        problem->hint = kiln_arena_print(
            arena, "Give that block another id: it hides the %.*s that has this name already.",
            noun_length, search->nouns);
    } else if (search->guess.best) {
        problem->hint = kiln_arena_print(arena, "Did you mean \"%s\"?", search->guess.best);
        // A dotted name may be right, and its document only missing from the command.
        bool safe =
            !search->guess.doubtful && (!strchr(search->name, '.') || search->guess.distance == 0);
        problem->fix = safe ? search->guess.best : NULL;
    } else if (!wrong && !search->stocked && names_absent_document(search)) {
        problem->allowed = NULL;
        problem->hint = kiln_arena_print(
            arena, "No document called %.*s was given. Add its file to the same command.",
            (int)strcspn(search->name, "/"), search->name);
    }
}

static bool is_in_missing_library(const KilnValidator *validator, const char *name) {
    size_t length = strcspn(name, ":");
    return name[length] && kiln_document_pin(validator->document, name, length) &&
           !kiln_pack_library(validator->pack, validator->document, name, length);
}

void kiln_resolve_reference(KilnValidator *validator, const KilnField *field, KilnRef *ref) {
    if (!*ref->name && field->def && !*field->def) {
        return;
    }
    Search search = {.validator = validator, .nouns = field->to, .name = ref->name};
    const KilnNode *node = *ref->name ? find(&search) : NULL;
    if (node && is_wanted(&search, node) && (field->carrier || field->names) &&
        node->document != validator->document) {
        kiln_check_report(&validator->check,
                          (KilnProblem){KILN_PLACE(*ref), "wrong-reference",
                                        "this must be a block of the same document",
                                        "Name one of this document's blocks."});
        return;
    }
    if (node && is_wanted(&search, node)) {
        ref->node = node;
        if (field->carrier && !validator->patch) {
            ((KilnNode *)validator->check.node)->carrier = node;
        }
        return;
    }
    bool elsewhere = !node && strchr(ref->name, '.') && validator->reporter.incomplete;
    if (elsewhere || (node && !node->block) || is_in_missing_library(validator, ref->name)) {
        // The target's own error has been reported, and this one may go when that does.
        kiln_validator_facts(validator, validator->check.node)->faulty = true;
        return;
    }
    KilnProblem problem = {KILN_PLACE(*ref), node ? "wrong-reference" : "unknown-reference"};
    if (kiln_validator_listening(validator)) {
        describe(&search, node, &problem);
    }
    kiln_check_report(&validator->check, problem);
}
