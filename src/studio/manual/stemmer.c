#include "studio/manual/stemmer.h"

#include "author/diagnostics.h"

#include <dlfcn.h>
#include <libstemmer.h>
#include <string.h>

struct Stemmer {
    void *library;
    __typeof__(sb_stemmer_new) *create;
    __typeof__(sb_stemmer_stem) *stem;
    __typeof__(sb_stemmer_delete) *destroy;
    struct sb_stemmer *english;
};

// C has no cast from dlsym's pointer to a function's, so its bytes are copied.
static bool find(void *library, const char *name, void *function) {
    void *address = dlsym(library, name);
    memcpy(function, &address, sizeof address);
    return address != NULL;
}

Stemmer *stemmer_open(KilnArena *arena, KilnError *error) {
    Stemmer *stemmer = KILN_NEW(arena, Stemmer, 1);
    void *library = stemmer->library = dlopen(KILN_STEMMER_LIBRARY, RTLD_LAZY);
    if (!library || !find(library, "sb_stemmer_new", &stemmer->create) ||
        !find(library, "sb_stemmer_stem", &stemmer->stem) ||
        !find(library, "sb_stemmer_delete", &stemmer->destroy)) {
        kiln_fail(error, KILN_NOT_FOUND, "a search needs Snowball's library: %s", dlerror());
        if (library) {
            dlclose(library);
        }
        return NULL;
    }
    stemmer->english = stemmer->create("english", NULL);
    if (!stemmer->english) {
        exit_out_of_memory();
    }
    return stemmer;
}

void stemmer_close(Stemmer *stemmer) {
    stemmer->destroy(stemmer->english);
    dlclose(stemmer->library);
}

const char *stemmer_stem(Stemmer *stemmer, const char *word) {
    const sb_symbol *stem =
        stemmer->stem(stemmer->english, (const sb_symbol *)word, (int)strlen(word));
    if (!stem) {
        exit_out_of_memory();
    }
    return (const char *)stem;
}
