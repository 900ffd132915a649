// Opens a group for one use: its arguments, its place and the prefix of its ids.
#include "author/groups.h"

#include "author/arguments.h"
#include "author/draft.h"
#include "author/member.h"
#include "document/value.h"

static bool check_arguments(Reader *reader, const Path *path, json_t *arguments) {
    if (!json_is_object(arguments)) {
        return reader_report_type(reader, path, arguments, "an object of names and their defaults");
    }
    if (json_object_size(arguments) > MAX_ARGUMENTS) {
        return reader_report(reader, path, NULL,
                             (Diagnostic){.code = "too-many",
                                          .message = "a group may have at most 64 arguments",
                                          .hint = "Split it into smaller groups."});
    }
    bool sound = true;
    const char *name;
    json_t *usual;
    json_object_foreach(arguments, name, usual) {
        if (!is_argument_name(name)) {
            sound = reader_report(
                reader, &(Path){path, name}, NULL,
                (Diagnostic){.code = "bad-name",
                             .message = "this is not a valid name for an argument",
                             .hint = "Use ASCII letters, digits and \"_\", starting with a letter. "
                                     "The \"$\" goes only where it is used."});
        }
    }
    return sound;
}

Scope *draft_open_group(Compiler *compiler, Draft *draft, Scope scope, const char *name) {
    static const char *const keys[] = {"args", "blocks", NULL};
    Reader *reader = &draft->reader;
    scope.json = json_object_get(json_object_get(scope.home->root, "groups"), name);
    scope.path =
        path_keep(reader->arena, (Path){path_keep(reader->arena, (Path){NULL, "groups"}), name});
    if (!scope.home->library) {
        json_object_set_new(
            compiler->used,
            kiln_arena_print(reader->arena, "%s/%s", scope.home->document->header.id, name),
            json_true());
    }

    const char *const *known = compiler_keys(compiler, keys);
    json_t *declared = json_object_get(scope.json, "args");
    const Scope *around = reader->scope;
    reader->scope = &scope;
    bool sound = json_is_object(scope.json) ||
                 reader_report_type(reader, scope.path, scope.json,
                                    "a group: {\"args\": {...}, \"blocks\": [...]}");
    sound &= reader_check_keys(reader, scope.path, scope.json, known, "a group");
    sound &= !declared || check_arguments(reader, &(Path){scope.path, "args"}, declared);
    for (const char *const *key = known + 1; *key; key++) {
        json_t *list = json_object_get(scope.json, *key);
        sound &= !list || json_is_array(list) ||
                 reader_report_type(reader, &(Path){scope.path, *key}, list, "a list");
    }
    reader->scope = around;
    if (!sound) {
        return NULL;
    }
    scope.arguments = compiler_keep(compiler, declared ? json_copy(declared) : json_object());
    compiler->copied += json_object_size(declared);
    return kiln_arena_copy(reader->arena, &scope, sizeof scope);
}

static void report_stray(Reader *reader, const Path *path, Scope *scope) {
    const char **known =
        KILN_NEW(reader->arena, const char *, json_object_size(scope->arguments) + 1);
    size_t count = 0;
    for (void *next = json_object_iter(scope->arguments); next;
         next = json_object_iter_next(scope->arguments, next)) {
        known[count++] = kiln_arena_print(reader->arena, "%s", json_object_iter_key(next));
    }
    const char *owner = kiln_arena_print(reader->arena, "the group %s", scope->name);
    if (count == 0) {
        reader_report(
            reader, path, NULL,
            (Diagnostic){.code = "unknown-key",
                         .message = kiln_arena_print(reader->arena, "%s has no arguments", owner),
                         .hint = "Remove it, or declare it in the group's \"args\"."});
        return;
    }
    // What it was meant to be has no value now, and is not missing as well.
    const char *meant = reader_report_key(reader, path, scope->given, known, owner);
    if (meant) {
        json_object_set_new(scope->given, meant, json_null());
        json_object_set_new(scope->arguments, meant, json_null());
    }
}

static void give_arguments(Compiler *compiler, Reader *reader, const Entry *entry, Scope *scope) {
    const Path path = {entry->path, "with"};
    json_t *given = json_object_get(entry->json, "with");
    bool readable = !given || json_is_object(given) ||
                    reader_report_type(reader, &path, given, "an object of the group's arguments");
    scope->given = compiler_keep(compiler, given && readable ? json_copy(given) : json_object());

    const char *name;
    json_t *value;
    json_object_foreach(given, name, value) {
        if (!json_object_get(scope->arguments, name)) {
            report_stray(reader, &(Path){&path, name}, scope);
            continue;
        }
        if (json_is_null(value)) {
            reader_report_type(reader, &(Path){&path, name}, value, "a value");
        }
        json_object_set(scope->arguments, name, value);
    }
    json_object_foreach(scope->arguments, name, value) {
        if (readable && json_is_null(value) && !json_object_get(scope->given, name)) {
            reader_report(
                reader, given ? &path : entry->path, NULL,
                (Diagnostic){
                    .code = "missing-key",
                    .message = kiln_arena_print(reader->arena, "the group %s needs \"%s\"",
                                                scope->name, name),
                    .hint = kiln_arena_print(reader->arena, "Add \"with\": {\"%s\": ...}.", name)});
        }
    }
}

static bool is_reserved(const Compiler *compiler, const char *id) {
    static const char *const game[] = {"game", NULL};
    return word_index(compiler_keys(compiler, game), id) >= 0;
}

static bool read_use(const Compiler *compiler, Reader *reader, const Entry *entry, Use *use) {
    static const char *const others[] = {"use", "with", NULL};
    size_t errors = reader->errors;
    reader_read_record(reader, entry->path, entry->json, &Use_type, use, "a use of a group",
                       others);

    json_t *id = json_object_get(entry->json, "id");
    if (json_is_string(id) && (!kiln_is_name(use->id, false) || is_reserved(compiler, use->id))) {
        reader_report(reader, &(Path){entry->path, "id"}, id,
                      (Diagnostic){.code = "bad-name",
                                   .message = "this is not a valid id for a use of a group",
                                   .hint = "Use ASCII letters, digits, \"-\" and \"_\", but not "
                                           "\"game\" or the name of a section."});
    }
    int32_t min;
    int32_t max;
    kiln_field_range(record_field(&Use_type, "at"), &min, &max);
    if (kiln_min(use->at.x, use->at.y) < min || kiln_max(use->at.x, use->at.y) > max) {
        reader_report(reader, &(Path){entry->path, "at"}, json_object_get(entry->json, "at"),
                      (Diagnostic){.code = "out-of-range",
                                   .allowed = "-1000m to 1000m",
                                   .message = "at must be -1000m to 1000m",
                                   .hint = "Bring it nearer the origin."});
    }
    return reader->errors == errors;
}

// The names of the groups from `first` in to `scope`.
static const char *chain_of(KilnArena *arena, const Scope *first, const Scope *scope) {
    return scope == first ? scope->name
                          : kiln_arena_print(arena, "%s -> %s",
                                             chain_of(arena, first, scope->outer), scope->name);
}

static bool check_nesting(Reader *reader, const Entry *entry, const Scope *scope) {
    const Path path = {entry->path, "use"};
    const json_t *name = json_object_get(entry->json, "use");
    const Scope *outermost = scope;
    int depth = 1;
    for (const Scope *around = scope->outer; around->outer; around = around->outer, depth++) {
        outermost = around;
        if (around->json == scope->json) {
            return reader_report(
                reader, &path, name,
                (Diagnostic){.code = "group-loop",
                             .message = kiln_arena_print(reader->arena, "groups form a loop: %s",
                                                         chain_of(reader->arena, around, scope)),
                             .hint = "A group cannot use itself, even through others."});
        }
    }
    return depth <= MAX_GROUP_DEPTH ||
           reader_report(reader, &path, name,
                         (Diagnostic){.code = "too-deep",
                                      .message = kiln_arena_print(
                                          reader->arena, "groups nest past the limit of 8: %s",
                                          chain_of(reader->arena, outermost, scope)),
                                      .hint = "Write some of them out in their users."});
}

Scope *draft_open_use(Compiler *compiler, Draft *draft, const Entry *entry) {
    Reader *reader = &draft->reader;
    const Scope *outer = entry->scope;
    Use use = {0};
    bool sound = read_use(compiler, reader, entry, &use);
    const char *name = NULL;
    const Home *home = draft_find_group(compiler, draft, entry, &name);
    if (!home || !sound) {
        return NULL;
    }

    KilnFix across = outer->mirrored ? -use.at.x : use.at.x;
    Scope *scope = draft_open_group(
        compiler, draft,
        (Scope){.home = home,
                .prefix = kiln_arena_print(reader->arena, "%s%s.", outer->prefix, use.id),
                .offset = {outer->offset.x + across, outer->offset.y + use.at.y},
                .mirrored = outer->mirrored != use.mirror,
                .name = member_text(entry->json, "use"),
                .outer = outer,
                .use = entry->path},
        name);
    if (!scope || !check_nesting(reader, entry, scope)) {
        return NULL;
    }
    give_arguments(compiler, reader, entry, scope);
    return scope;
}
