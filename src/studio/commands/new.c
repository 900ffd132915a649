// kiln new: a document from a template, a recipe or the proof of a built-in.
#include "author/disk.h"
#include "author/format.h"
#include "base/text.h"
#include "document/value.h"
#include "gate/builtin.h"
#include "gate/playtest/playtest.h"
#include "studio/choices.h"
#include "studio/content.h"
#include "studio/manual/manual.h"
#include "studio/output.h"
#include "studio/workspace/starting.h"

#include <string.h>

enum { MOST_TEMPLATES = 128 };

// From the file FOLDER/KIND/NAME.json.
typedef struct Template {
    const char *kind, *name, *text;
} Template;

// Templates are whole items to make one's own. Recipes are the least that shows one job.
typedef struct Shelf {
    const char *noun, *folder; // Also the names of its option and of its list in a result.
    Template items[MOST_TEMPLATES];
    size_t count;
} Shelf;

static void fill_shelf(KilnArena *arena, Shelf *shelf) {
    const char *prefix = kiln_arena_print(arena, "%s/", shelf->folder);
    for (size_t i = 0; studio_files[i][0] && shelf->count < MOST_TEMPLATES; i++) {
        const char *kind = kiln_text_after(studio_files[i][0], prefix);
        if (kind) {
            const char *name = strchr(kind, '/') + 1;
            shelf->items[shelf->count++] =
                (Template){kiln_arena_copy(arena, kind, strcspn(kind, "/")),
                           kiln_arena_copy(arena, name, strcspn(name, ".")), studio_files[i][1]};
        }
    }
}

// Returns how many there were.
static size_t list_shelf(Call *call, const Shelf *shelf) {
    json_t *list = json_array();
    for (const Template *next = shelf->items; next < shelf->items + shelf->count; next++) {
        if (call->operand_count > 0 && strcmp(next->kind, call->operands[0]) != 0) {
            continue;
        }
        json_t *document = json_loads(next->text, 0, NULL);
        const char *notes =
            json_string_value(json_object_get(json_object_get(document, "studio"), "notes"));
        int length = (int)strcspn(notes, ".") + 1;
        json_array_append_new(list, json_pack("{ss ss ss#}", "kind", next->kind, "name", next->name,
                                              "summary", notes, length));
        fprintf(call->text, "%-9s--%-9s%-12s%.*s\n", next->kind, shelf->noun, next->name, length,
                notes);
        json_decref(document);
    }
    call_set(call, shelf->folder, list);
    return json_array_size(list);
}

static const Template *choose_template(Call *call, const Shelf *shelf) {
    const char *wanted = call_text(call, shelf->noun);
    wanted = wanted ? wanted : strcmp(call->operands[0], "cosmetic") == 0 ? "hat" : "basic";
    const char *kinds[MOST_TEMPLATES];
    const char *names[MOST_TEMPLATES];
    size_t kind_count = 0;
    size_t name_count = 0;
    for (const Template *next = shelf->items; next < shelf->items + shelf->count; next++) {
        if (kind_count == 0 || strcmp(kinds[kind_count - 1], next->kind) != 0) {
            kinds[kind_count++] = next->kind;
        }
        if (strcmp(next->kind, call->operands[0]) == 0) {
            names[name_count++] = next->name;
            if (strcmp(next->name, wanted) == 0) {
                return next;
            }
        }
    }
    if (name_count == 0) {
        call_fail_unknown(call, kiln_arena_print(call->arena, "%s of the kind", shelf->noun),
                          call->operands[0], kinds, kind_count);
    } else {
        call_fail_unknown(call, shelf->noun, wanted, names, name_count);
    }
    return NULL;
}

// The document that proves a built-in, or NULL.
static const char *find_proof(KilnArena *arena, const KilnBuiltin *builtin) {
    return embedded_text(studio_files, kiln_arena_print(arena, "proof/%s.json", builtin->name));
}

static bool is_of_kind(const KilnBuiltin *builtin, const char *kind) {
    const char *rest = kiln_text_after(builtin->name, kind);
    return rest && *rest == '/';
}

static void list_builtins(Call *call) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < call->game->builtin_count; i++) {
        const KilnBuiltin *builtin = &call->game->builtins[i];
        if (find_proof(call->arena, builtin) &&
            (call->operand_count == 0 || is_of_kind(builtin, call->operands[0]))) {
            json_array_append_new(list, json_sprintf(BUILTIN_PREFIX "%s", builtin->name));
            fprintf(call->text, "%-9.*s--from " BUILTIN_PREFIX "%s\n",
                    (int)strcspn(builtin->name, "/"), builtin->name, builtin->name);
        }
    }
    call_set(call, "builtins", list);
}

static const char *choose_proof(Call *call) {
    const char *name = call_text(call, "from");
    const KilnBuiltin *builtin = content_find_builtin(call, name);
    const char *text =
        builtin && is_of_kind(builtin, call->operands[0]) ? find_proof(call->arena, builtin) : NULL;
    if (builtin && !text) {
        call_fail(call, "usage", "`kiln new --list` shows what there is to start from.",
                  "there is no %s document for %s", call->operands[0], name);
    }
    return text;
}

static const char *choose_text(Call *call, const Shelf *templates, const Shelf *recipes) {
    if (call_given(call, "from")) {
        return choose_proof(call);
    }
    const Template *chosen =
        choose_template(call, call_given(call, "recipe") ? recipes : templates);
    return chosen ? chosen->text : NULL;
}

// Reports a failure and returns NULL.
static const char *choose_file(Call *call, const char *id) {
    bool keep = !call_given(call, "force");
    if (call_given(call, "output")) {
        return output_claim(call, keep) ? call_text(call, "output") : NULL;
    }
    const char *file = pack_place(call, call_text(call, "pack"), call->operands[0], id);
    if (file && keep && disk_exists(file)) {
        call_fail(call, "exists", "Choose another id, or replace it with --force.",
                  "%s has the id %s already", file, id);
        return NULL;
    }
    return file;
}

static void run(Call *call) {
    Shelf templates = {"template", "templates"};
    Shelf recipes = {"recipe", "recipes"};
    Shelf tests = {"template", "tests"};
    fill_shelf(call->arena, &tests);
    fill_shelf(call->arena, &templates);
    fill_shelf(call->arena, &recipes);
    if (call_given(call, "list")) {
        size_t listed = list_shelf(call, &templates);
        listed += list_shelf(call, &recipes);
        if (listed + list_shelf(call, &tests) == 0) {
            choose_template(call, &templates); // It says which kinds have templates.
        }
        list_builtins(call);
        return;
    }
    if (call_given(call, "recipe") + call_given(call, "template") + call_given(call, "from") > 1) {
        call_fail(call, "usage", "Give only one of those.",
                  "a document starts from a template or from a recipe, or from a built-in");
        return;
    }
    if (call->operand_count < 2 || call_given(call, "output") == call_given(call, "pack")) {
        call_fail(call, "usage",
                  "For example: kiln new map my.map.yard -o yard.json. In a content repository, "
                  "give --pack core in place of -o.",
                  "new needs KIND, ID and --output, or --pack in its place");
        return;
    }
    const char *id = call->operands[1];
    if (!kiln_is_name(id, true)) {
        call_fail(call, "usage",
                  "Use ASCII letters, digits, \"-\" and \"_\" in parts joined by dots.",
                  "\"%s\" is not a valid id", id);
        return;
    }
    bool playtest = strcmp(call->operands[0], PLAYTEST_KIND) == 0;
    if (!playtest && call_given(call, "map")) {
        call_fail(call, "usage", "Leave it out.", "--map is for a playtest");
        return;
    }
    const char *text = choose_text(call, playtest ? &tests : &templates, &recipes);
    const char *file = text ? choose_file(call, id) : NULL;
    if (!file) {
        return;
    }
    json_t *document = json_loads(text, 0, NULL);
    json_object_del(document, "proves"); // It is there to be changed.
    json_object_set_new(document, "id", json_string(id));
    if (playtest) {
        json_object_set_new(document, "map", json_text(call->arena, call_text(call, "map")));
    }
    if (output_write_text(call, file,
                          playtest ? playtest_format(document, call->arena)
                                   : format_document(call->engine, document, call->arena))) {
        output_list(call, file);
        pack_welcome(call, file);
    }
    json_decref(document);
}

// Of every kind, as only the operand can tell which is meant.
static Choices shelved(const Call *call, const char *folders, bool kinds) {
    Choices names = {0};
    for (size_t i = 0; studio_files[i][0]; i++) {
        const char *file = studio_files[i][0];
        if (kiln_words_contain(folders, kiln_arena_copy(call->arena, file, strcspn(file, "/")))) {
            const char *name = (kinds ? strchr(file, '/') : strrchr(file, '/')) + 1;
            choices_add(&names, kiln_arena_copy(call->arena, name, strcspn(name, "/.")),
                        call->arena);
        }
    }
    return names;
}

static Choices kind_choices(const Call *call) {
    return shelved(call, "templates recipes tests", true);
}

static Choices template_choices(const Call *call) {
    return shelved(call, "templates tests", false);
}

static Choices recipe_choices(const Call *call) {
    return shelved(call, "recipes", false);
}

static const Option options[] = {
    {"template", "NAME", "What to start from: basic, or hat for a cosmetic. --list has the rest.",
     .choices = template_choices},
    {"recipe", "NAME", "A recipe to start from instead: the least that shows one job.",
     .choices = recipe_choices},
    {"from", "builtin:KIND/ID", "One of the game's own to start from instead, as a document."},
    {"map", "MAP", "For a playtest: its map's id, or file from the playtest's folder.",
     "my-map.json"},
    {"output", "DOC", "Where to write it.", .letter = 'o'},
    {"pack", "NAME", "Write it in this pack of the repository instead, which is made if need be."},
    {"force", NULL, "Replace the file if it exists."},
    {"list", NULL, "List the templates and recipes, or those of KIND, instead."},
    {0},
};

const Command command_new = {"new",
                             "KIND ID",
                             0,
                             2,
                             "Start a document from a template or a recipe.",
                             options,
                             run,
                             .choices = kind_choices};
