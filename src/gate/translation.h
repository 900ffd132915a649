// Matches a translation's phrases with the texts that its document has now.
#ifndef KILN_GATE_TRANSLATION_H
#define KILN_GATE_TRANSLATION_H

#include "document/translation.h"

// A pack that has loaded before, with no variant applied, so that every text is as it was written.
// It lives in the arena, which is a tool's.
const KilnPack *translation_open_pack(const KilnEngine *engine, const KilnPackDesc *desc,
                                      KilnArena *arena);

// The table that translates a document into exactly this language, or NULL.
const KilnNode *translation_table(const KilnDocument *document, const char *language);

// Whether it is the language that documents are written in, or a region of that, which needs only
// what differs. That is the first of a repository's languages, or else English.
bool translation_is_optional(KilnNames languages, const char *language, KilnArena *arena);

// Whether a player of the language would read all of the document in another.
bool translation_is_lacking(const KilnDocument *document, KilnNames languages, const char *language,
                            KilnArena *arena);

typedef struct Pairing {
    KilnOriginal original;

    // The phrase with its key and source, or else with only its source, as the text has moved, or
    // else with only its key, as the text has been reworded. NULL for a new text.
    const KilnTranslation *phrase;
} Pairing;

typedef struct Pairings {
    Pairing *items; // One for each different key and text, in the document's order.
    uint32_t count;
    bool *paired; // For each phrase.
} Pairings;

Pairings translation_pair(const KilnDocument *document, KilnTranslations phrases, KilnArena *arena);

// The source that a pairing's translation was written for, if that is not its text now, or NULL.
const char *translation_outdated(const Pairing *pairing);

#endif
