#include "studio/changes/errand.h"

#include "studio/arguments.h"

Call errand_begin(const Call *call, Errand errand) {
    Call aside = aside_begin(call);
    aside.command = errand.command;
    aside.operands = NULL;
    aside.operand_count = 0;
    arguments_begin(&aside);
    for (const char *const *operand = errand.operands; *operand; operand++) {
        arguments_add_operand(&aside, *operand);
    }
    for (const char *const *pair = errand.options; pair && *pair; pair += 2) {
        const Option *option = arguments_find_option(&aside, "", pair[0], (const char *[]){NULL});
        arguments_add_value(&aside, option, pair[1]);
    }
    aside.text = fmemopen(NULL, 1, "w");
    if (!aside.text) {
        exit_out_of_memory();
    }
    return aside;
}

void errand_end(Call *aside) {
    fclose(aside->text);
    aside->text = NULL;
}

Call errand_run(const Call *call, Errand errand) {
    Call aside = errand_begin(call, errand);
    errand.command->run(&aside);
    errand_end(&aside);
    return aside;
}

void aside_warn(Call *call, Call *aside) {
    for (size_t i = 0; i < aside->diagnostics->count; i++) {
        Diagnostic item = aside->diagnostics->items[i];
        item.severity = SEVERITY_WARNING;
        diagnostics_add(call->diagnostics, item);
    }
    aside_end(call, aside, false);
}
