#include "studio/translate/languages.h"

#include "gate/translation.h"
#include "studio/aside.h"
#include "studio/workspace/workspace.h"

bool languages_read(Call *call, const char *file, KilnNames *languages) {
    const char *root = workspace_find(call->arena, file);
    Repository repository = {0};
    bool read = !root || workspace_read(call, root, &repository);
    *languages = repository.languages;
    return read;
}

KilnPackDesc languages_pack_desc(const Content *content) {
    return (KilnPackDesc){content->bytes, content->variant, content->libraries.loaded,
                          content->libraries.count};
}

bool languages_lint(Call *call, const Content *content, Lint *lint) {
    KilnNames languages;
    if (!languages_read(call, content->file, &languages)) {
        return false;
    }
    KilnPackDesc desc = languages_pack_desc(content);
    lint_translations(lint, &desc, languages);
    return true;
}

// A pack has no lines to point at, so each message names its document.
static void warn_of_pack(Call *call, const Content *content, const Lint *lint) {
    for (const Remark *remark = lint->remarks; remark < lint->remarks + lint->count; remark++) {
        const KilnProblem *problem = &remark->problem;
        const char *message =
            kiln_arena_print(call->arena, "%s: %s", remark->document, problem->message);
        diagnostics_add(call->diagnostics,
                        (Diagnostic){SEVERITY_WARNING, problem->code, content->file,
                                     .message = message, .hint = problem->hint});
    }
}

// Only the compiler knows where a block was written.
static void warn_at_source(Call *call, const Content *content, const Lint *lint) {
    CompileDesc desc = content->compile;
    desc.remarks = lint->remarks;
    desc.remark_count = lint->count;
    Diagnostics found = {.arena = call->arena};
    compile_sources(&desc, &found);
    call_hear(call, &found);
}

bool languages_check(Call *call, const Content *content) {
    Lint lint = {call->arena, call->engine, content->pack};
    if (!languages_lint(call, content, &lint)) {
        return false;
    }
    if (!content->subject) {
        warn_of_pack(call, content, &lint);
    } else if (lint.count > 0) {
        warn_at_source(call, content, &lint);
    }
    return true;
}

bool languages_check_asked(Call *call, const Content *content) {
    const char *language = content->variant.language;
    const KilnDocument *map = content->scene->document;
    KilnNames languages;
    if (!language) {
        return true;
    }
    if (!languages_read(call, content->file, &languages)) {
        return false;
    }
    if (translation_is_lacking(map, languages, language, call->arena)) {
        const char *message = kiln_arena_print(
            call->arena, "%s has no translation into %s, so its texts are as they were written",
            map->header.id, language);
        const char *hint = kiln_arena_print(
            call->arena, "`kiln translate DOC --language %s` starts one.", language);
        diagnostics_add(call->diagnostics, (Diagnostic){SEVERITY_WARNING, "missing-language",
                                                        content_file_of(content, map),
                                                        .message = message, .hint = hint});
    }
    return true;
}
