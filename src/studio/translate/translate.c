// kiln translate: starts a document's file for a language, or brings it up to date, and checks it.
#include "gate/translation.h"
#include "studio/changes/lock.h"
#include "studio/translate/languages.h"
#include "studio/translate/tables.h"

#include <string.h>

// Checking.

static void report_table(Call *call, const Content *content, const KilnDocument *document,
                         const KilnNode *node) {
    const KilnStringsParams *table = node->params;
    Pairings pairings = translation_pair(document, table->phrases, call->arena);
    uint32_t translated = 0;
    for (const Pairing *next = pairings.items; next < pairings.items + pairings.count; next++) {
        translated += kiln_document_translation(document, table->language, next->original.key,
                                                *next->original.text) != NULL;
    }
    const char *file =
        content_file_of(content, kiln_pack_find(content->pack, node->document->header.id));
    json_array_append_new(json_object_get(call->result, "tables"),
                          json_pack("{ss ss so si si}", "document", document->header.id, "language",
                                    table->language, "file", json_text(call->arena, file), "texts",
                                    (int)pairings.count, "translated", (int)translated));
    fprintf(call->text, "%-8s%u of %u in %s\n", table->language, translated, pairings.count, file);
}

static void check(Call *call, const Content *content) {
    if (!languages_check(call, content)) {
        return;
    }
    KilnPackDesc bytes = languages_pack_desc(content);
    const KilnPack *pack = translation_open_pack(call->engine, &bytes, call->arena);
    for (const KilnDocument *next = pack->documents; next < pack->documents + pack->count; next++) {
        for (uint32_t i = 0; i < next->translation_count; i++) {
            report_table(call, content, next, next->translations[i]);
        }
    }
}

// Updating.

static KilnNames needing_tables(KilnNames listed, KilnArena *arena) {
    const char **tags = KILN_NEW(arena, const char *, listed.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < listed.count; i++) {
        if (!translation_is_optional(listed, listed.items[i], arena)) {
            tags[count++] = listed.items[i];
        }
    }
    return (KilnNames){tags, count};
}

static void update(Call *call, const Content *content) {
    KilnNames wanted = {call_list(call, "language")};
    while (wanted.items[wanted.count]) {
        wanted.count++;
    }
    KilnNames listed;
    if (!languages_read(call, content->file, &listed)) {
        return;
    }
    tables_write(call, content, wanted.count > 0 ? wanted : needing_tables(listed, call->arena));
}

// The command.

// Its --language is not the switch that other commands have, so no switches are read.
static void for_each_pack(Call *call, void (*act)(Call *call, const Content *content)) {
    Checkout checkout = {call};
    Sources all = {0};
    if (!operands_read(call, &checkout, operands_of(call), WANT_CONTENT, &all)) {
        return;
    }
    Sources sources = content_among(call, all);
    if (sources.count == 0) {
        content_refuse_none(call, all, call->operands[0]);
        return;
    }
    Batches batches = sources_by_pack(sources, call->arena);
    for (size_t i = 0; i < batches.count && call->diagnostics->errors == 0; i++) {
        Sources *batch = &batches.items[i];
        Content content = {.switched = true, .variant = KILN_USUAL_VARIANT};
        bool loaded = content_complete(call, &checkout, batch) &&
                      content_load(call, batch->items, batch->count, &content);
        if (loaded && content.subject) {
            act(call, &content);
        } else if (loaded) {
            call_fail(call, "usage", "Give the documents that it was made from.",
                      "a pack has no source to translate");
        }
        content_release(call, &content);
    }
}

static bool check_request(Call *call) {
    if (call_given(call, "check")) {
        return (!call_given(call, "language") && !call_given(call, "prune")) ||
               call_fail(call, "usage", "Give only --check.",
                         "--check looks at every language, and writes nothing");
    }
    for (size_t i = 0; i < call->operand_count; i++) {
        if (strcmp(call->operands[i], "-") == 0) {
            return call_fail(call, "usage", "Name a file.",
                             "a translation goes beside its document");
        }
    }
    const char *const *tags = call_list(call, "language");
    for (const char *const *tag = tags; *tag; tag++) {
        if (!kiln_language_valid(*tag)) {
            return call_fail(call, "usage", "Give a code such as fr, pt-BR or zh-Hant.",
                             "\"%s\" is not a language's tag", *tag);
        }
        for (const char *const *earlier = tags; earlier < tag; earlier++) {
            if (kiln_language_same(*earlier, *tag)) {
                return call_fail(call, "usage", "Give it once.", "%s is given twice", *tag);
            }
        }
    }
    return true;
}

static void run(Call *call) {
    if (!check_request(call)) {
        return;
    }
    if (!call_given(call, "check") && lock_to_write(call, call->operands, call->operand_count)) {
        for_each_pack(call, update);
    }
    if (call->diagnostics->errors > 0) {
        return;
    }

    // The files are read again, so that the warnings are about what they hold now.
    *call->diagnostics = (Diagnostics){.arena = call->arena};
    json_object_del(call->result, "leftOut");
    json_t *tables = json_array();
    call_set(call, "tables", tables);
    for_each_pack(call, check);
    if (json_array_size(tables) == 0 && call_outcome(call) == OUTCOME_OK) {
        const char *hint = call_given(call, "language")
                               ? "These documents have no text that a player reads."
                               : "Start with --language TAG, or list the game's \"languages\" in "
                                 "kiln.json, with the documents' own first.";
        diagnostics_add(call->diagnostics,
                        (Diagnostic){SEVERITY_WARNING, "no-translation",
                                     .message = "nothing is translated here", .hint = hint});
    }
}

static const Option options[] = {
    {"language", "TAG,...", "The languages, if not those of kiln.json and of the files there are.",
     .repeats = true},
    {"prune", NULL, "Delete the translations of texts that are gone."},
    {"check", NULL, "Only check the files."},
    {0},
};

const Command command_translate = {"translate",
                                   "DOC|FOLDER...",
                                   1,
                                   ANY_NUMBER,
                                   "Start or update a document's file for each language.",
                                   options,
                                   run};
