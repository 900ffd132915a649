// kiln lint: all that validate reports, and warnings of what is valid but unwise.
#include "studio/commands/lint.h"

#include "gate/lint/lint.h"
#include "studio/arenas.h"
#include "studio/aside.h"
#include "studio/translate/languages.h"
#include "studio/wear/attire.h"
#include "studio/workspace/checks.h"

static bool lint_map(Call *call, Content *content, Lint *lint, const KilnDocument *map) {
    const Libraries *libraries = &content->libraries;
    KilnPackDesc pack = {content->bytes, content->variant, libraries->loaded, libraries->count};
    KilnError error;
    lint_unused(lint, map);
    bool opened = content_open_scene(call, content, map) && content_open_stage(call, content);
    bool done = opened && lint_logic(lint, content->scene, &error) == KILN_OK &&
                lint_spawns(lint, content->scene, &error) == KILN_OK &&
                lint_tiers(lint, map, pack, &error) == KILN_OK;
    if (done && call->game->survey) {
        lint_ground(lint, content->scene, call->game->survey(content->stage));
    }
    if (content->stage) {
        call->game->stage_close(content->stage);
    }
    kiln_scene_destroy(content->scene);
    content->stage = NULL;
    content->scene = NULL;
    return done || (opened && call_fail(call, "out-of-memory", NULL, "%s", error.message));
}

static bool lint_finisher(Call *call, Content *content, Lint *lint, const KilnDocument *film) {
    const Libraries *libraries = &content->libraries;
    KilnPackDesc pack = {content->bytes, content->variant, libraries->loaded, libraries->count};
    KilnError error;
    if (!content_open_scene(call, content, film)) {
        return false;
    }
    lint_film(lint, content->scene);
    kiln_scene_destroy(content->scene);
    content->scene = NULL;
    return lint_tiers(lint, film, pack, &error) == KILN_OK ||
           call_fail(call, "out-of-memory", NULL, "%s", error.message);
}

static bool lint_skin_film(Call *call, const Content *content, Lint *lint,
                           const KilnCosmetic *skin) {
    Arena found = {content->file};
    Content film = {.switched = true, .variant = content->variant};
    bool loaded =
        !attire_find_film(call, content, skin, &found.stage) || arena_open(call, &found, &film);
    if (loaded) {
        lint_carried_film(lint, skin, content_film(&film));
    }
    content_release(call, &film);
    return loaded;
}

static bool lint_worn(Call *call, Content *content, Lint *lint, const KilnCosmetic *cosmetic) {
    if (!content_open_scene(call, content, cosmetic->document)) {
        return false;
    }
    KilnStageDesc item = content_own_desc(content);
    KilnError error;
    KilnStatus status = lint_cosmetic(lint, content->scene, &item, &error);
    kiln_scene_destroy(content->scene);
    content->scene = NULL;
    return status == KILN_OK ? !*cosmetic->film || lint_skin_film(call, content, lint, cosmetic)
                             : refuse_pack(call, content->file, &error);
}

static bool lint_pack(Call *call, Content *content, Lint *lint) {
    if (!languages_lint(call, content, lint)) {
        return false;
    }
    for (uint32_t i = 0; i < kiln_pack_count(content->pack); i++) {
        const KilnDocument *document = kiln_pack_document(content->pack, i);
        lint_bounds(lint, document);
        lint_colors(lint, document);
        lint_words(lint, document);
        if (document->kind->follows) {
            lint_forgotten(lint, document);
        }
        if (document->kind->playable && !lint_map(call, content, lint, document)) {
            return false;
        }
        if (kiln_document_film(document) && !lint_finisher(call, content, lint, document)) {
            return false;
        }
        const KilnCosmetic *cosmetic = kiln_document_cosmetic(document);
        if (cosmetic && !lint_worn(call, content, lint, cosmetic)) {
            return false;
        }
    }
    return true;
}

// Only the compiler knows where a block was written, so it runs again to place the warnings.
void lint_content(Call *call, Content *content) {
    Content lent = *content; // Its own scene, if it has one, is left open.
    lent.scene = NULL;
    lent.stage = NULL;
    Lint lint = {call->arena, call->engine, content->pack};
    if (lint_pack(call, &lent, &lint)) {
        CompileDesc desc = content->compile;
        desc.lint = true;
        desc.remarks = lint.remarks;
        desc.remark_count = lint.count;
        *call->diagnostics = (Diagnostics){.arena = call->diagnostics->arena};
        compile_sources(&desc, call->diagnostics);
    }
}

static void lint_batch(Call *call, Checkout *checkout, Sources sources) {
    Content content = {.check_assets = true};
    if (content_complete(call, checkout, &sources) &&
        content_load(call, sources.items, sources.count, &content)) {
        if (content.subject) {
            lint_content(call, &content);
        } else {
            call_fail(call, "usage", "Give the documents that it was made from.",
                      "a pack has no source to lint");
        }
    }
    content_release(call, &content);
}

static void run(Call *call) {
    Checkout checkout = {call, .check_assets = true};
    Sources all = {0};
    bool read = operands_read(call, &checkout, operands_of(call), WANT_CONTENT, &all);
    size_t own_files = 0;
    for (size_t i = 0; i < all.count; i++) {
        if (source_form(&all.items[i])) {
            workspace_check_own(call, source_origin(&all.items[i])->file);
            own_files++;
        }
    }
    Sources sources = content_among(call, all);
    if (read && sources.count + own_files == 0) {
        content_refuse_none(call, all, call->operands[0]);
    }
    Batches batches = sources_by_pack(sources, call->arena);
    for (size_t i = 0; i < batches.count && sources.count > 0; i++) {
        Call aside = aside_begin(call);
        lint_batch(&aside, &checkout, batches.items[i]);
        aside_end(call, &aside, true);
    }
    workspace_check_ids(call, sources);

    size_t warnings = call->diagnostics->warnings;
    if (warnings > 0) {
        fprintf(call->text, "%zu warning%s.\n", warnings, warnings == 1 ? "" : "s");
    } else if (call->diagnostics->errors == 0) {
        fputs("Nothing to warn of.\n", call->text);
    }
}

const Command command_lint = {"lint",
                              "DOC|FOLDER...",
                              1,
                              ANY_NUMBER,
                              "Validate, and warn of what is allowed but unwise.",
                              NULL,
                              run};
