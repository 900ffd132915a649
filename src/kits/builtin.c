// Makes an engine with its built-in content. The program that compiles that content is built
// without this file.
#include "document/engine.h"
#include "kits/kits.h"

extern const KilnBytes kiln_builtin_pack;

KilnStatus kiln_engine_create(const KilnEngineDesc *desc, KilnEngine **engine, KilnError *error) {
    KilnStatus status = kiln_engine_create_bare(desc, engine, error);
    if (status == KILN_OK) {
        status = kiln_engine_add_builtins(*engine, kiln_builtin_pack, error);
    }
    if (status == KILN_OK) {
        status = kiln_engine_add_builtins(*engine, desc->content, error);
    }
    if (status != KILN_OK) {
        kiln_engine_destroy(*engine);
        *engine = NULL;
    }
    return status;
}
