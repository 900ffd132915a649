#include "gate/lint/lint.h"

#include "document/value.h"

void lint_warn(Lint *lint, const KilnDocument *document, const KilnNode *node,
               KilnProblem problem) {
    KilnArena *arena = lint->arena;
    const char *path = kiln_record_path(arena, node ? node->block->params : &KilnHeader_type,
                                        node ? node->params : &document->header, problem.place);
    if (node) {
        path = kiln_arena_print(arena, "/blocks/%u%s%s", node->index, path ? "/p" : "",
                                path ? path : "");
    }
    problem.warning = true;
    lint->remarks = kiln_arena_grow(arena, lint->remarks, lint->count, sizeof(Remark));
    lint->remarks[lint->count++] = (Remark){document->header.id, path ? path : "/blocks", problem};
}
