#include "import/draft.h"

#include "author/compile.h"
#include "author/format.h"

#include <string.h>

json_t *draft_document(const char *kind, const char *id, const char *name, json_t *blocks) {
    return json_pack("{ss ss si si ss so}", "doc", kind, "id", id, "rev", 1, "engine",
                     KILN_ENGINE_API, "name", name, "blocks", blocks);
}

KilnBytes draft_compile(const KilnEngine *engine, json_t *document, const char *file,
                        Diagnostics *diagnostics) {
    const char *text = format_json(document, diagnostics->arena);
    Source source = {file, text, strlen(text)};
    size_t first = diagnostics->count;
    KilnBytes pack = compile_sources(&(CompileDesc){engine, &source, 1}, diagnostics).pack;
    for (Diagnostic *item = diagnostics->items + first;
         item < diagnostics->items + diagnostics->count; item++) {
        *item = (Diagnostic){
            item->severity,
            item->code,
            item->file,
            .found = item->found,
            .allowed = item->allowed,
            .message = item->message,
            .hint =
                item->repair.value || !item->allowed || strcmp(item->code, "unknown-reference") != 0
                    ? item->hint
                    : "Give one of the built-ins, and edit the map to use another."};
    }
    return pack;
}
