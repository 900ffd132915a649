#include "studio/changes/errand.h"

#include "author/text_buffer.h"

#include <string.h>

static const char ***gather_values(Errand errand, KilnArena *arena) {
    const char ***values = NULL;
    const Option *options = errand.command->options;
    for (size_t i = 0; options && options[i].name; i++) {
        values = kiln_arena_grow(arena, values, i, sizeof *values);
        values[i] = KILN_NEW(arena, const char *, 2);
        for (const char *const *pair = errand.options; pair && *pair; pair += 2) {
            values[i][0] = strcmp(pair[0], options[i].name) == 0 ? pair[1] : values[i][0];
        }
    }
    return values;
}

Call errand_run(const Call *call, Errand errand, const char **text) {
    Call aside = aside_begin(call);
    aside.command = errand.command;
    aside.values = gather_values(errand, call->arena);
    aside.operand_count = 0;
    while (errand.operands[aside.operand_count]) {
        aside.operand_count++;
    }
    aside.operands = kiln_arena_copy(call->arena, errand.operands,
                                     (aside.operand_count + 1) * sizeof *errand.operands);

    TextBuffer buffer;
    aside.text = text_buffer_open(&buffer);
    errand.command->run(&aside);
    const char *printed = text_buffer_close(&buffer, call->arena);
    aside.text = call->text;
    if (text) {
        *text = printed;
    }
    return aside;
}
