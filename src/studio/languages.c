#include "studio/languages.h"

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
