#include "studio/signals.h"

#include "base/text.h"

#include <string.h>

bool signal_is_asked_for(const char *word, const char *name) {
    const char *rest = kiln_text_after(name, word);
    return rest && (*rest == 0 || *rest == '.');
}

// A name whose block is right is offered only that block's signals.
bool signal_refuse_word(Call *call, const char *word, const char **names, size_t count) {
    const char *dot = strrchr(word, '.');
    const char *owner = kiln_arena_copy(call->arena, word, dot ? (size_t)(dot - word) : 0);
    size_t own = 0;
    for (size_t i = 0; i < count; i++) {
        if (signal_is_asked_for(owner, names[i])) {
            names[own++] = names[i];
        }
    }
    return call_fail_unknown(call, "signal", word, names, own > 0 ? own : count);
}
