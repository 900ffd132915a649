#include "render/gl/functions.h"

#include <string.h>

typedef struct Member {
    const char *name;
    size_t offset;
} Member;

#define MEMBER(name) {"gl" #name, offsetof(GlFunctions, name)},
static const Member members[] = {GL_FUNCTIONS(MEMBER)};

KilnStatus gl_load_functions(GlFunctions *functions, void *(*load)(const char *name),
                             KilnError *error) {
    for (size_t i = 0; i < KILN_COUNT(members); i++) {
        void *function = load(members[i].name);
        if (!function) {
            return kiln_fail(error, KILN_NOT_FOUND, "the graphics driver lacks %s, from GLES 3.0",
                             members[i].name);
        }
        // ISO C has no cast from a pointer to data to a pointer to a function.
        memcpy((char *)functions + members[i].offset, &function, sizeof function);
    }
    return KILN_OK;
}
