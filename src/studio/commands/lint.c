// kiln lint: all that validate reports, and warnings of what is valid but unwise.
#include "gate/lint/lint.h"

#include "studio/content.h"
#include "studio/languages.h"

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
    }
    return true;
}

// Only the compiler knows where a block was written, so it runs again to place the warnings.
static void report(Call *call, const Source *sources, const Content *content, const Lint *lint) {
    CompileDesc desc = content_compile_desc(call, sources, content);
    desc.lint = true;
    desc.remarks = lint->remarks;
    desc.remark_count = lint->count;
    *call->diagnostics = (Diagnostics){.arena = call->diagnostics->arena};
    compile_sources(&desc, call->diagnostics);

    size_t warnings = call->diagnostics->warnings;
    if (warnings > 0) {
        fprintf(call->text, "%zu warning%s.\n", warnings, warnings == 1 ? "" : "s");
    } else {
        fputs("Nothing to warn of.\n", call->text);
    }
}

static void run(Call *call) {
    const Source *sources = content_read(call);
    Content content = {.check_assets = true};
    if (sources && content_load(call, sources, call->operand_count, &content)) {
        Lint lint = {call->arena, call->engine, content.pack};
        if (!content.subject) {
            call_fail(call, "usage", "Give the documents that it was made from.",
                      "a pack has no source to lint");
        } else if (lint_pack(call, &content, &lint)) {
            report(call, sources, &content, &lint);
        }
    }
    content_release(call, &content);
}

const Command command_lint = {
    "lint", "DOC...", 1, ANY_NUMBER, "Validate, and warn of what is allowed but unwise.",
    NULL,   run};
