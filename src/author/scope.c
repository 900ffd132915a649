#include "author/scope.h"

#include <stdlib.h>
#include <string.h>

Spot scope_locate(const Scope *scope, const char *path, KilnArena *arena) {
    Spot spot = {scope, "", scope->root};
    while (*path) {
        const char *step = pointer_step(arena, &path);
        json_t *child = json_is_array(spot.json)
                            ? json_array_get(spot.json, strtoul(step, NULL, 10))
                            : json_object_get(spot.json, step);
        bool lone = spot.json && !child && !json_is_array(spot.json) && strcmp(step, "0") == 0;
        if (!lone) {
            spot.path = pointer_to_key(arena, spot.path, step);
            spot.json = child;
        }
    }
    return spot;
}

bool scope_report(const Scope *scope, Diagnostic diagnostic, Diagnostics *diagnostics) {
    if (diagnostics_full(diagnostics)) {
        return diagnostics_add(diagnostics, diagnostic);
    }
    Spot spot = scope_locate(scope, diagnostic.path, diagnostics->arena);
    diagnostic.path = spot.path;
    return source_report(spot.scope->source, diagnostic, diagnostics);
}
