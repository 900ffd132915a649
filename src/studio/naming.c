#include "studio/naming.h"

#include "base/text.h"
#include "import/slug.h"

#include <string.h>

enum { LONGEST_NAME = 60 };

bool naming_fits(const char *name) {
    int32_t length = kiln_text_length(name);
    return length > 0 && length <= LONGEST_NAME;
}

const char *naming_from_file(KilnArena *arena, const char *file) {
    const char *start = strrchr(file, '/') ? strrchr(file, '/') + 1 : file;
    const char *dot = strrchr(start, '.');
    const char *name = kiln_arena_copy(arena, start, dot ? (size_t)(dot - start) : strlen(start));
    return naming_fits(name) && strcmp(name, "-") != 0 ? name : "imported";
}

const char *naming_slug(KilnArena *arena, const char *name) {
    const char *slug = slug_from(arena, name, LONGEST_NAME);
    return *slug ? slug
                 : kiln_arena_print(arena, "%08x", (uint32_t)kiln_hash_text(KILN_HASH_START, name));
}

bool naming_is_plain(Call *call, const char *option) {
    return !call_given(call, option) || kiln_text_length(call_text(call, option)) >= 0 ||
           call_fail(call, "usage", "Use ASCII letters.", "--%s must be plain text", option);
}

const char *naming_choose_id(Call *call, const char *kind, const char *name) {
    const char *id = call_given(call, "id") ? call_text(call, "id")
                                            : kiln_arena_print(call->arena, "eng.%s.%s", kind,
                                                               naming_slug(call->arena, name));
    return naming_is_plain(call, "id") ? id : NULL;
}
