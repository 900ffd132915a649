#include "studio/assets/provenance.h"

#include "base/text.h"
#include "studio/choices.h"

#include <string.h>

static bool read_text(Call *call, const char *option, KilnText *text) {
    *text = call_given(call, option) ? call_text(call, option) : "";
    int32_t length = kiln_text_length(*text);
    *text += strspn(*text, " ");
    return (length >= 0 && length <= KILN_MAX_PROVENANCE_LENGTH) ||
           call_fail(call, "usage", "Give a short name or an address, and not a whole text.",
                     "--%s must be one line of UTF-8, of at most %d characters", option,
                     KILN_MAX_PROVENANCE_LENGTH);
}

bool provenance_read(Call *call, KilnProvenance *provenance) {
    uint32_t answer = 0;
    bool read = read_text(call, "author", &provenance->author) &&
                read_text(call, "licence", &provenance->licence) &&
                read_text(call, "source", &provenance->source) && call_chosen(call, "ai", &answer);
    provenance->ai = !call_given(call, "ai") ? KILN_AI_UNSTATED
                     : answer == 0           ? KILN_AI_YES
                                             : KILN_AI_NO;
    return read;
}

const char *const *provenance_unstated(const KilnProvenance *provenance, KilnArena *arena) {
    const bool stated[KILN_COUNT(KilnProvenance_fields)] = {
        *provenance->author != 0, *provenance->licence != 0, *provenance->source != 0,
        provenance->ai != KILN_AI_UNSTATED};
    const char **names = KILN_NEW(arena, const char *, KILN_COUNT(stated) + 1);
    size_t count = 0;
    for (size_t i = 0; i < KILN_COUNT(stated); i++) {
        if (!stated[i]) {
            names[count++] = KilnProvenance_fields[i].name;
        }
    }
    return names;
}

void provenance_warn(Call *call, const KilnProvenance *provenance) {
    const char *const *names = provenance_unstated(provenance, call->arena);
    const char *listed = "";
    for (size_t i = 0; names[i]; i++) {
        const char *joint = i == 0 ? "" : names[i + 1] ? ", " : " or ";
        listed = kiln_arena_print(call->arena, "%s%s--%s", listed, joint, names[i]);
    }
    if (*listed) {
        diagnostics_add(
            call->diagnostics,
            (Diagnostic){SEVERITY_WARNING, "unstated-provenance", call_text(call, "output"),
                         .message = kiln_arena_print(
                             call->arena, "no %s was given, so that is unstated", listed),
                         .hint = "Credits and stores' AI disclosures are made from these. Import "
                                 "again with them and --force, or fill in \"provenance\"."});
    }
}
