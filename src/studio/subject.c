#include "studio/subject.h"

#include "kiln/block.h"

#include <string.h>

const KilnDocument *subject_choose(Call *call, const Content *content) {
    bool named = call_has_option(call, "id") && call_given(call, "id");
    const char *wanted = named ? call_text(call, "id") : content->subject;
    uint32_t count = kiln_pack_count(content->pack);
    const char **ids = KILN_NEW(call->arena, const char *, count);
    for (uint32_t i = 0; i < count; i++) {
        const KilnDocument *document = kiln_pack_document(content->pack, i);
        if (wanted ? strcmp(document->header.id, wanted) == 0 : kiln_kind_runs(document->kind)) {
            return document;
        }
        ids[i] = document->header.id;
    }
    if (!wanted && count > 0) {
        return kiln_pack_document(content->pack, 0);
    }
    call_fail_unknown(call, "document", wanted ? wanted : "", ids, count);
    return NULL;
}
