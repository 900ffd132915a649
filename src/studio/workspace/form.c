#include "studio/workspace/form.h"

#include "author/format.h"
#include "author/reader.h"
#include "author/schema.h"
#include "document/validator.h"
#include "document/value.h"

#include <string.h>

typedef struct Filler {
    const Form *form;
    const void *record;
    Home home;
    Scope scope;
    Reader reader;
} Filler;

static void report(void *context, const KilnDocument *document, const char *path,
                   const KilnProblem *problem) {
    (void)document;
    Filler *filler = context;
    KilnArena *arena = filler->reader.arena;
    path = kiln_record_path(arena, filler->form->type, filler->record, problem->place);
    Diagnostic diagnostic = {.code = problem->code,
                             .path = scope_locate(&filler->scope, path ? path : "", arena).path,
                             .allowed = problem->allowed,
                             .message = problem->message,
                             .hint = problem->hint};
    const json_t *found = pointer_get(filler->home.root, diagnostic.path, arena);
    if (found && *diagnostic.path) {
        diagnostic.found = json_excerpt(arena, found);
        *(json_is_number(found) ? &diagnostic.repair.json : &diagnostic.repair.value) =
            problem->fix;
    }
    source_report(filler->home.source, diagnostic, filler->reader.diagnostics);
}

static bool is_unread(void *context, const KilnDocument *document, const KilnNode *node,
                      const void *address) {
    (void)document;
    (void)node;
    return reader_left_unread(&((const Filler *)context)->reader, address);
}

// What a later version means by its keys cannot be guessed, so nothing more is said of it.
static bool check_version(Filler *filler) {
    const Form *form = filler->form;
    Reader *reader = &filler->reader;
    const json_t *version = json_object_get(filler->home.root, form->key);
    if (json_number_value(version) == FORM_VERSION) {
        return true;
    }
    const char *wanted = kiln_arena_print(reader->arena, "\"%s\": %d", form->key, FORM_VERSION);
    bool later = json_number_value(version) > FORM_VERSION;
    Diagnostic diagnostic = {.code = version ? "out-of-range" : "missing-key",
                             .message =
                                 kiln_arena_print(reader->arena, "%s needs %s", form->noun, wanted),
                             .hint = "That is the version of its format."};
    if (later) {
        diagnostic = (Diagnostic){
            .code = "too-new",
            .message = kiln_arena_print(reader->arena, "this is %s of a later version than %d",
                                        form->noun, FORM_VERSION),
            .hint = "Update Kiln."};
    }
    reader_report(reader, version ? &(Path){NULL, form->key} : NULL, version, diagnostic);
    return !later;
}

static void fill(Filler *filler, void *record) {
    const Form *form = filler->form;
    Reader *reader = &filler->reader;
    size_t errors = reader->diagnostics->errors;
    reader_read_record(reader, NULL, filler->home.root, form->type, record, form->noun,
                       (const char *[]){form->key, "$schema", NULL});

    KilnDocument none = {0};
    KilnPack pack = {.documents = &none, .count = 1};
    KilnValidator validator = {
        {reader->arena},
        &pack,
        &none,
        .reporter = {report, is_unread, .context = filler, .most = SIZE_MAX}};
    kiln_record_walk(form->type, record, kiln_validate_value, &validator);
    if (form->check && reader->diagnostics->errors == errors) {
        form->check(&validator.check, record);
    }
}

bool form_read(const Form *form, const Source *source, void *record, Diagnostics *diagnostics) {
    size_t errors = diagnostics->errors;
    json_t *root = source_parse_json(source, diagnostics);
    Filler filler = {form,
                     record,
                     {root, .source = source},
                     {&filler.home, root, ""},
                     {&filler.scope, diagnostics, diagnostics->arena}};
    if (root && !json_is_object(root)) {
        reader_report_type(&filler.reader, NULL, root, "an object");
    } else if (root && check_version(&filler)) {
        fill(&filler, record);
    }
    json_decref(root);
    diagnostics_sort(diagnostics);
    if (diagnostics->errors > errors) {
        memset(record, 0, form->type->size);
        kiln_record_reset(form->type, record);
    }
    return diagnostics->errors == errors;
}

json_t *form_schema(const Form *form, KilnArena *arena) {
    json_t *schema =
        json_pack("{ss ss+ ss}", "$schema", "https://json-schema.org/draft/2020-12/schema", "title",
                  "Kiln ", form->key, "description", form->summary);
    json_object_update_new(schema, schema_of_record(form->type, arena));
    json_object_update_new(json_object_get(schema, "properties"),
                           json_pack("{s{ss} s{si ss}}", "$schema", "type", "string", form->key,
                                     "const", FORM_VERSION, "description",
                                     "The version of this format."));
    json_object_update_missing_new(schema, json_pack("{s[]}", "required"));
    json_array_append_new(json_object_get(schema, "required"), json_string(form->key));
    json_object_set_new(schema, "$defs", schema_definitions(arena));
    return schema;
}

const char *form_format(const Form *form, json_t *json, KilnArena *arena) {
    order_keys(json, (const char *[]){"$schema", form->key, NULL}, arena);
    order_value(json, form->type, arena);
    return format_json(json, arena);
}
