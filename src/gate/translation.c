#include "gate/translation.h"

#include "author/diagnostics.h"

#include <string.h>

#define USUAL_SOURCE_LANGUAGE "en"

typedef enum Likeness { SAME_BOTH, SAME_SOURCE, SAME_KEY, LIKENESS_COUNT } Likeness;

const KilnPack *translation_open_pack(const KilnEngine *engine, const KilnPackDesc *desc,
                                      KilnArena *arena) {
    KilnPack *pack = KILN_NEW(arena, KilnPack, 1);
    *pack = (KilnPack){*arena, engine, .libraries = desc->libraries,
                       .library_count = desc->library_count};
    KilnArena scratch = tool_arena();
    kiln_pack_decode(pack, desc->bytes, NULL);
    kiln_pack_validate(pack, &scratch, (KilnReporter){0});
    kiln_arena_release(&scratch);

    // The pack has only borrowed the arena.
    *arena = pack->arena;
    pack->arena = (KilnArena){0};
    return pack;
}

const KilnNode *translation_table(const KilnDocument *document, const char *language) {
    for (uint32_t i = 0; i < document->translation_count; i++) {
        const KilnStringsParams *table = document->translations[i]->params;
        if (kiln_language_same(table->language, language)) {
            return document->translations[i];
        }
    }
    return NULL;
}

bool translation_is_optional(KilnNames languages, const char *language, KilnArena *arena) {
    const char *source = languages.count > 0 ? languages.items[0] : USUAL_SOURCE_LANGUAGE;
    return kiln_language_serves(kiln_arena_copy(arena, source, strcspn(source, "-_")), language);
}

bool translation_is_lacking(const KilnDocument *document, KilnNames languages, const char *language,
                            KilnArena *arena) {
    for (uint32_t i = 0; i < document->translation_count; i++) {
        const KilnStringsParams *table = document->translations[i]->params;
        if (kiln_language_serves(table->language, language)) {
            return false;
        }
    }
    return !translation_is_optional(languages, language, arena) &&
           kiln_document_originals(document, arena).count > 0;
}

static bool is_listed(const Pairings *pairings, const KilnOriginal *original) {
    for (uint32_t i = 0; i < pairings->count; i++) {
        const KilnOriginal *other = &pairings->items[i].original;
        if (strcmp(other->key, original->key) == 0 && strcmp(*other->text, *original->text) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_alike(const KilnOriginal *original, const KilnTranslation *phrase,
                     Likeness likeness) {
    return (likeness == SAME_SOURCE || strcmp(phrase->key, original->key) == 0) &&
           (likeness == SAME_KEY || strcmp(phrase->source, *original->text) == 0);
}

static void pair_by(Pairings *pairings, KilnTranslations phrases, Likeness likeness) {
    for (Pairing *next = pairings->items; next < pairings->items + pairings->count; next++) {
        for (uint32_t i = 0; i < phrases.count && !next->phrase; i++) {
            if (!pairings->paired[i] && is_alike(&next->original, &phrases.items[i], likeness)) {
                next->phrase = &phrases.items[i];
                pairings->paired[i] = true;
            }
        }
    }
}

Pairings translation_pair(const KilnDocument *document, KilnTranslations phrases,
                          KilnArena *arena) {
    KilnOriginals originals = kiln_document_originals(document, arena);
    Pairings pairings = {KILN_NEW(arena, Pairing, originals.count), 0,
                         KILN_NEW(arena, bool, phrases.count)};
    for (uint32_t i = 0; i < originals.count; i++) {
        if (!is_listed(&pairings, &originals.items[i])) {
            pairings.items[pairings.count++] = (Pairing){originals.items[i]};
        }
    }
    for (Likeness likeness = 0; likeness < LIKENESS_COUNT; likeness++) {
        pair_by(&pairings, phrases, likeness);
    }
    return pairings;
}

const char *translation_outdated(const Pairing *pairing) {
    const KilnTranslation *phrase = pairing->phrase;
    if (!phrase || !*phrase->text) {
        return NULL;
    }
    const char *written_for = *phrase->was ? phrase->was : phrase->source;
    return strcmp(written_for, *pairing->original.text) != 0 ? written_for : NULL;
}
