// The texts of a document that players read, and what the pack's tables make of them.
#ifndef KILN_DOCUMENT_TRANSLATION_H
#define KILN_DOCUMENT_TRANSLATION_H

#include "document/validator.h"
#include "kiln/words.h"

#define KILN_NAME_KEY "name" // Every other key has a "/" or a "." in it.

typedef struct KilnOriginal {
    const char *key;
    const KilnNode *node; // NULL for the document's name.
    const KilnText *text; // Where the document keeps it.
} KilnOriginal;

typedef struct KilnOriginals {
    KilnOriginal *items;
    uint32_t count;
} KilnOriginals;

// Of a valid document, in the order written. A key comes again for each variant that rewords it.
KilnOriginals kiln_document_originals(const KilnDocument *document, KilnArena *arena);

// Whether a table for `tag` serves a player of `language`, as "pt" and "PT_br" do one of "pt-BR".
bool kiln_language_serves(const char *tag, const char *language);
bool kiln_language_same(const char *tag, const char *other);

// Whether it is two or three letters, and then any more parts of up to eight letters or digits.
bool kiln_language_valid(const char *tag);

// NULL when no table has it, and then the source is what is shown.
const char *kiln_document_translation(const KilnDocument *document, const char *language,
                                      const char *key, const char *source);

// A pass of the validator: tells each document of the tables that translate it.
void kiln_link_translations(KilnValidator *validator, const KilnDocumentFacts *facts);

// Puts a valid document's texts in the language that it was loaded for.
void kiln_document_translate(KilnDocument *document, KilnArena *arena, KilnArena *scratch);

#endif
