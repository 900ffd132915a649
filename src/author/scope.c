#include "author/scope.h"

#include "author/arguments.h"

#include <stdlib.h>
#include <string.h>

const char *path_text(KilnArena *arena, const Path *path) {
    if (!path) {
        return "";
    }
    const char *parent = path_text(arena, path->parent);
    return path->key ? pointer_to_key(arena, parent, path->key)
                     : kiln_arena_print(arena, "%s/%zu", parent, path->index);
}

const Path *path_keep(KilnArena *arena, Path path) {
    return kiln_arena_copy(arena, &path, sizeof path);
}

Spot scope_descend(const Scope *scope, json_t *json, const char **path, KilnArena *arena) {
    Spot spot = {scope, "", json};
    while (**path && !json_is_string(spot.json)) {
        const char *step = pointer_step(arena, path);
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

const char *scope_given_path(const Scope *scope, const char *argument, KilnArena *arena) {
    return path_text(arena, &(Path){&(Path){scope->use, "with"}, argument});
}

static Spot locate_argument(const Scope *scope, const char *name, const char *rest,
                            KilnArena *arena) {
    const json_t *value = json_object_get(scope->arguments, name);
    if (!value || json_is_null(value)) {
        return (Spot){0};
    }
    Spot spot;
    if (json_object_get(scope->given, name)) {
        const char *given = scope_given_path(scope, name, arena);
        spot = scope_locate(scope->outer, kiln_arena_print(arena, "%s%s", given, rest), arena);
    } else {
        const char *usual = path_text(arena, &(Path){&(Path){scope->path, "args"}, name});
        const char *path = kiln_arena_print(arena, "%s%s", usual, rest);
        spot = scope_descend(scope, scope->home->root, &path, arena);
    }
    spot.argument = true;
    return spot;
}

Spot scope_locate(const Scope *scope, const char *path, KilnArena *arena) {
    Spot spot = scope_descend(scope, scope->home->root, &path, arena);
    const char *text = json_string_value(spot.json);
    if (!scope->arguments || !text || !strchr(text, '$')) {
        return spot;
    }
    const char *name = mention_whole(arena, text);
    if (name) {
        return locate_argument(scope, name, path, arena);
    }
    spot.spliced = arguments_splice(arena, scope->arguments, text, &(Diagnostic){0});
    return spot.spliced ? spot : (Spot){0};
}

static bool same_text(const char *a, const char *b) {
    return a == b || (a && b && strcmp(a, b) == 0);
}

// Messages are not compared, as they name the use or the variant.
static bool is_repeated(const Diagnostics *diagnostics, const Source *source,
                        const Diagnostic *diagnostic) {
    for (size_t i = 0; i < diagnostics->count; i++) {
        const Diagnostic *other = &diagnostics->items[i];
        if (other->text == source->text && other->position == diagnostic->position &&
            same_text(other->path, diagnostic->path) && same_text(other->code, diagnostic->code) &&
            same_text(other->found, diagnostic->found) &&
            same_text(other->hint, diagnostic->hint)) {
            return true;
        }
    }
    return false;
}

// `within` is the place in a library's document, or NULL.
static const char *name_use(KilnArena *arena, const char *message, const Scope *scope,
                            const char *within) {
    return kiln_arena_print(arena, "%s (in the group %s%s%s, used as %.*s)", message, scope->name,
                            within ? " at " : "", within ? within : "",
                            (int)strlen(scope->prefix) - 1, scope->prefix);
}

bool scope_report(const Scope *scope, Spot spot, bool once, Diagnostic diagnostic,
                  Diagnostics *diagnostics) {
    if (!spot.scope) {
        return false;
    }
    if (diagnostics_full(diagnostics)) {
        return diagnostics_add(diagnostics, diagnostic);
    }
    KilnArena *arena = diagnostics->arena;
    const char *within = spot.scope->home->source ? NULL : spot.path;
    while (!spot.scope->home->source) {
        spot = (Spot){spot.scope->outer, path_text(arena, spot.scope->use)};
    }
    if (within || spot.argument || spot.spliced) {
        diagnostic.repair = (Repair){0};
    }
    diagnostic.path = spot.path;
    const Source *source = spot.scope->home->source;
    if ((once || scope->outer) && is_repeated(diagnostics, source, &diagnostic)) {
        diagnostics->repeats += diagnostic.severity == SEVERITY_ERROR;
        return false;
    }
    if (scope->use) {
        diagnostic.message = name_use(arena, diagnostic.message, scope, within);
    }
    if (spot.spliced) {
        // A position counts in the text as it became, not as it was written.
        size_t start = source_find(source, spot.path, false, arena).start;
        return source_report_at(source, start, diagnostic, diagnostics);
    }
    return source_report(source, diagnostic, diagnostics);
}
