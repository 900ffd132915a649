#include "document/translation.h"

#include "base/text.h"
#include "document/engine.h"
#include "document/patch.h"
#include "document/value.h"

#include <string.h>

static bool is_table(const KilnNode *node) {
    return node->block && kiln_block_is(node->block, "translation");
}

// Listing.

typedef struct Listing {
    KilnArena *arena;
    KilnOriginals originals;
    const KilnNode *node;
    const void *params; // The node's, or a variant's changes to them.
} Listing;

static void add(Listing *listing, const char *key, const KilnText *text) {
    KilnOriginals *list = &listing->originals;
    KilnOriginal *items = kiln_arena_grow(listing->arena, list->items, list->count, sizeof *items);
    if (items) {
        items[list->count++] = (KilnOriginal){key, listing->node, text};
        list->items = items;
    }
}

static void add_states(Listing *listing, const KilnWire *wire) {
    const KilnSignal *signal = &listing->node->document->signals[wire->slot];
    for (uint32_t i = 0; i < signal->label_count; i++) {
        add(listing,
            kiln_arena_print(listing->arena, "%s.%s/%s", signal->node ? signal->node->id : "game",
                             signal->name, signal->labels[i]),
            &signal->labels[i]);
    }
}

static void visit(void *context, const KilnField *field, const KilnType *type, void *value) {
    Listing *listing = context;
    const KilnNode *node = listing->node;
    if (field->translated && type->kind == KILN_TYPE_WIRE) {
        add_states(listing, value);
    } else if (field->translated && type->kind == KILN_TYPE_TEXT && **(const KilnText *)value) {
        const char *path = kiln_record_path(listing->arena, node->block->params, listing->params,
                                            (KilnPlace){value, sizeof(KilnText)});
        add(listing, kiln_arena_print(listing->arena, "%s%s", node->id, path), value);
    }
}

KilnOriginals kiln_document_originals(const KilnDocument *document, KilnArena *arena) {
    Listing listing = {arena};
    if (kiln_kind_runs(document->kind) && *document->header.name) {
        add(&listing, KILN_NAME_KEY, &document->header.name);
    }
    for (uint32_t i = 0; i < document->node_count; i++) {
        listing.node = &document->nodes[i];
        listing.params = listing.node->params;
        kiln_record_walk(listing.node->block->params, listing.params, visit, &listing);
    }
    for (uint32_t i = 0; i < document->patch_count; i++) {
        const KilnPatch *patch = &document->patches[i];
        const KilnType *type = patch->node->block->params;
        listing.node = patch->node;
        listing.params = patch->params;
        for (uint32_t row = 0; row < type->count; row++) {
            const KilnField *field = &type->fields[row];
            if (patch->rows >> row & 1) {
                kiln_field_walk(field, KILN_OFFSET(patch->params, field->offset), visit, &listing);
            }
        }
    }
    return listing.originals;
}

// Looking up.

// Systems disagree on whether a tag is "pt-BR", "pt-br" or "pt_BR".
static int folded(char letter) {
    return letter == '_' ? '-' : letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool kiln_language_serves(const char *tag, const char *language) {
    for (; *tag && folded(*tag) == folded(*language); tag++) {
        language++;
    }
    return !*tag && (!*language || folded(*language) == '-');
}

bool kiln_language_same(const char *tag, const char *other) {
    return strlen(tag) == strlen(other) && kiln_language_serves(tag, other);
}

bool kiln_language_valid(const char *tag) {
    enum { SHORTEST_CODE = 2, LONGEST_CODE = 3, LONGEST_PART = 8 };
    size_t length = strcspn(tag, "-_");
    bool valid = kiln_is_name(tag, false) && length >= SHORTEST_CODE && length <= LONGEST_CODE &&
                 strcspn(tag, "0123456789") >= length;
    for (tag += length; valid && *tag; tag += length) {
        length = strcspn(++tag, "-_");
        valid = length > 0 && length <= LONGEST_PART;
    }
    return valid;
}

// With no key, any phrase with that source will do.
static const char *find_in(const KilnTranslations *phrases, const char *key, const char *source) {
    for (uint32_t i = 0; i < phrases->count; i++) {
        const KilnTranslation *phrase = &phrases->items[i];
        if (strcmp(phrase->source, source) == 0 && (!key || strcmp(phrase->key, key) == 0) &&
            *phrase->text && !*phrase->was) {
            return phrase->text;
        }
    }
    return NULL;
}

// The longest tag is the nearest to the player's.
static const char *find(const KilnDocument *document, const char *language, const char *key,
                        const char *source) {
    const char *found = NULL;
    size_t longest = 0;
    for (uint32_t i = 0; i < document->translation_count; i++) {
        const KilnStringsParams *table = document->translations[i]->params;
        size_t length = strlen(table->language);
        const char *text = length > longest && kiln_language_serves(table->language, language)
                               ? find_in(&table->phrases, key, source)
                               : NULL;
        if (text) {
            found = text;
            longest = length;
        }
    }
    return found;
}

// The second try keeps a text translated when its block is renamed or its list is reordered.
const char *kiln_document_translation(const KilnDocument *document, const char *language,
                                      const char *key, const char *source) {
    if (!language) {
        return NULL;
    }
    const char *text = find(document, language, key, source);
    return text ? text : find(document, language, NULL, source);
}

const char *kiln_document_name(const KilnDocument *document, const char *language) {
    const char *name = document->header.name;
    const char *text = kiln_document_translation(document, language, KILN_NAME_KEY, name);
    return text ? text : name;
}

// Linking.

static void report_absent(KilnValidator *validator, const KilnStringsParams *table) {
    KilnArena *arena = validator->check.arena;
    KilnGuess guess = {.word = table->translates};
    for (uint32_t i = 0; i < validator->pack->count; i++) {
        if (&validator->pack->documents[i] != validator->document) {
            kiln_guess_offer(&guess, validator->pack->documents[i].header.id);
        }
    }
    kiln_check_report(
        &validator->check,
        (KilnProblem){
            KILN_PLACE(table->translates), "unknown-reference",
            kiln_arena_print(arena, "no document of this pack is called \"%s\"", table->translates),
            guess.best ? kiln_arena_print(arena, "Did you mean \"%s\"?", guess.best)
                       : "A translation goes with its document. Add that to the same command."});
}

static void link_table(KilnValidator *validator, KilnDocument *document, const KilnNode *node) {
    const KilnStringsParams *table = node->params;
    for (uint32_t i = 0; i < document->translation_count; i++) {
        const KilnNode *other = document->translations[i];
        if (kiln_language_same(((const KilnStringsParams *)other->params)->language,
                               table->language)) {
            const char *message =
                kiln_arena_print(validator->check.arena, "%s also translates %s into %s",
                                 other->document->header.id, document->header.id, table->language);
            kiln_check_report(&validator->check,
                              (KilnProblem){KILN_PLACE(table->language), "duplicate-language",
                                            message, "Merge the two, or change the tag."});
            return;
        }
    }
    const KilnNode **tables =
        kiln_arena_grow(&validator->pack->arena, (void *)document->translations,
                        document->translation_count, sizeof *tables);
    if (tables) {
        tables[document->translation_count++] = node;
        document->translations = tables;
    }
}

void kiln_link_translations(KilnValidator *validator, const KilnDocumentFacts *facts) {
    const KilnDocument *home = validator->document;
    for (uint32_t i = 0; i < home->node_count; i++) {
        const KilnNode *node = validator->check.node = &home->nodes[i];
        const KilnStringsParams *table = node->params;
        if (facts->nodes[i].faulty || !is_table(node) || table->words.count > 0) {
            continue;
        }
        const KilnDocument *document =
            *table->translates ? kiln_pack_find(validator->pack, table->translates) : home;
        if (document) {
            link_table(validator, (KilnDocument *)document, node);
        } else if (!validator->reporter.incomplete) {
            report_absent(validator, table);
        }
    }
}

// Loading.

// The names of the game's own states lie in its profile, which every pack shares.
static void copy_labels(KilnDocument *document, KilnArena *arena) {
    for (uint32_t slot = 0; slot < document->signal_count; slot++) {
        KilnSignal *signal = (KilnSignal *)&document->signals[slot];
        const char **labels =
            signal->label_count > 0 ? KILN_NEW(arena, const char *, signal->label_count) : NULL;
        if (labels) {
            memcpy(labels, signal->labels, signal->label_count * sizeof *labels);
            signal->labels = labels;
        }
    }
}

void kiln_document_translate(KilnDocument *document, KilnArena *arena, KilnArena *scratch) {
    const char *language = document->variant.language;
    if (!language || document->translation_count == 0) {
        return;
    }
    copy_labels(document, arena);
    if (arena->exhausted) {
        return;
    }

    // Two entries may share a text, so none is replaced until all have been looked up.
    KilnOriginals originals = kiln_document_originals(document, scratch);
    const char **texts = KILN_NEW(scratch, const char *, originals.count);
    for (uint32_t i = 0; texts && i < originals.count; i++) {
        const KilnOriginal *original = &originals.items[i];

        // A name and a game's words are asked for by language, and so stay as they were written.
        if (original->node && !is_table(original->node)) {
            texts[i] =
                kiln_document_translation(document, language, original->key, *original->text);
        }
    }
    for (uint32_t i = 0; texts && i < originals.count; i++) {
        if (texts[i]) {
            *(KilnText *)originals.items[i].text = texts[i];
        }
    }
}
