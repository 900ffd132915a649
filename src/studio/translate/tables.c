#include "studio/translate/tables.h"

#include "author/disk.h"
#include "author/format.h"
#include "author/member.h"
#include "document/value.h"
#include "gate/translation.h"
#include "studio/output.h"
#include "studio/translate/languages.h"
#include "studio/workspace/translations.h"

#include <string.h>

typedef struct Translator {
    Call *call;
    const Content *content;
    const KilnPack *pack; // With every text as it was written.
    KilnNames wanted;
    json_t *drafts; // The JSON of each file that is to be written, by its name.
} Translator;

// Phrases.

static json_t *write_phrase(const char *key, const char *source, const char *was,
                            const char *text) {
    return json_pack("{ss ss ss* ss}", "key", key, "source", source, "was", was, "text", text);
}

// A translation that has lost its text stays, as someone may yet want it, unless it is pruned.
static json_t *write_phrases(const Translator *translator, const KilnDocument *document,
                             KilnTranslations old) {
    Pairings pairings = translation_pair(document, old, translator->call->arena);
    json_t *phrases = json_array();
    for (const Pairing *next = pairings.items; next < pairings.items + pairings.count; next++) {
        json_array_append_new(phrases, write_phrase(next->original.key, *next->original.text,
                                                    translation_outdated(next),
                                                    next->phrase ? next->phrase->text : ""));
    }
    for (uint32_t i = 0; i < old.count && !call_given(translator->call, "prune"); i++) {
        const KilnTranslation *phrase = &old.items[i];
        if (!pairings.paired[i] && *phrase->text) {
            json_array_append_new(phrases,
                                  write_phrase(phrase->key, phrase->source,
                                               *phrase->was ? phrase->was : NULL, phrase->text));
        }
    }
    return phrases;
}

// Files.

static const char *file_of(const Translator *translator, const KilnDocument *document) {
    const Content *content = translator->content;
    return content_file_of(content, kiln_pack_find(content->pack, document->header.id));
}

static bool refuse(const Translator *translator, const char *file, const char *code,
                   const char *message, const char *hint) {
    return diagnostics_add(
        translator->call->diagnostics,
        (Diagnostic){.code = code, .file = file, .message = message, .hint = hint});
}

static json_t *draft_of(const Translator *translator, const char *file) {
    const CompileDesc *compiled = &translator->content->compile;
    for (size_t i = 0; i < compiled->count && !json_object_get(translator->drafts, file); i++) {
        if (strcmp(compiled->sources[i].file, file) == 0) {
            json_object_set_new_nocheck(
                translator->drafts, file,
                source_parse_json(&compiled->sources[i], translator->call->diagnostics));
        }
    }
    return json_object_get(translator->drafts, file);
}

static bool update_table(Translator *translator, const KilnDocument *document,
                         const KilnNode *table) {
    const char *file = file_of(translator, table->document);
    json_t *blocks = json_object_get(draft_of(translator, file), "blocks");
    for (size_t i = 0; i < json_array_size(blocks); i++) {
        json_t *block = json_array_get(blocks, i);
        const char *id = member_text(block, "id");
        if (id && strcmp(id, table->id) == 0 && json_object_get(block, "p")) {
            const KilnStringsParams *params = table->params;
            json_object_set_new(json_object_get(block, "p"), "phrases",
                                write_phrases(translator, document, params->phrases));
            return true;
        }
    }
    return refuse(translator, file, "unsupported", "a table that a group makes cannot be updated",
                  "Write it out as a block of this document.");
}

static bool start_table(Translator *translator, const KilnDocument *document,
                        const char *language) {
    KilnArena *arena = translator->call->arena;
    const char *file = translation_path(arena, file_of(translator, document), language);
    const char *id = kiln_arena_print(arena, "%s.%s", document->header.id, language);
    if (disk_exists(file)) {
        return refuse(translator, file, "exists",
                      kiln_arena_print(arena, "this file is not a translation of %s into %s",
                                       document->header.id, language),
                      "Move it away, or correct its \"translates\" and its \"language\".");
    }
    if (!kiln_is_name(id, true) || kiln_pack_find(translator->pack, id)) {
        return refuse(translator, file, "bad-name",
                      kiln_arena_print(arena, "its id would be %s, which is taken or too long", id),
                      "Write the file with an id of your own, and this will fill it in.");
    }
    json_t *params =
        json_pack("{ss ss so}", "language", language, "translates", document->header.id, "phrases",
                  write_phrases(translator, document, (KilnTranslations){0}));
    json_object_set_new_nocheck(translator->drafts, file,
                                json_pack("{ss ss si si s[{ss ss so}]}", "doc", kiln_strings.kinds,
                                          "id", id, "rev", 1, "engine", KILN_ENGINE_API, "blocks",
                                          "b", kiln_strings.name, "id", "main", "p", params));
    return true;
}

static bool is_wanted(const Translator *translator, const char *language) {
    bool wanted = !call_given(translator->call, "language");
    for (uint32_t i = 0; i < translator->wanted.count; i++) {
        wanted |= kiln_language_same(translator->wanted.items[i], language);
    }
    return wanted;
}

static bool draft_document(Translator *translator, const KilnDocument *document) {
    bool drafted = true;
    for (uint32_t i = 0; i < document->translation_count; i++) {
        const KilnNode *table = document->translations[i];
        if (is_wanted(translator, ((const KilnStringsParams *)table->params)->language)) {
            drafted &= update_table(translator, document, table);
        }
    }
    uint32_t texts = kiln_document_originals(document, translator->call->arena).count;
    for (uint32_t i = 0; i < translator->wanted.count && texts > 0; i++) {
        if (!translation_table(document, translator->wanted.items[i])) {
            drafted &= start_table(translator, document, translator->wanted.items[i]);
        }
    }
    return drafted;
}

// A file that says the same keeps its layout and its date.
static bool is_unchanged(const Translator *translator, const char *file, json_t *draft) {
    Translator fresh = *translator;
    fresh.drafts = json_object();
    bool unchanged = json_equal(draft_of(&fresh, file), draft);
    json_decref(fresh.drafts);
    return unchanged;
}

bool tables_write(Call *call, const Content *content, KilnNames wanted) {
    KilnPackDesc desc = languages_pack_desc(content);
    Translator translator = {call, content, translation_open_pack(call->engine, &desc, call->arena),
                             wanted, json_object()};
    bool done = true;
    for (uint32_t i = 0; i < translator.pack->count; i++) {
        done &= draft_document(&translator, &translator.pack->documents[i]);
    }
    for (void *next = json_object_iter(translator.drafts); next && done;
         next = json_object_iter_next(translator.drafts, next)) {
        const char *file = kiln_arena_print(call->arena, "%s", json_object_iter_key(next));
        json_t *draft = json_object_iter_value(next);
        if (!is_unchanged(&translator, file, draft)) {
            done = output_write_text(call, file, format_document(call->engine, draft, call->arena));
            if (done) {
                output_list(call, file);
            }
        }
    }
    json_decref(translator.drafts);
    return done;
}
