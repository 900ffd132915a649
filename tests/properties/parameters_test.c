// No parameter is accepted and then ignored: for each, some other value must change what can be
// noticed of one of the block's examples, or of the further maps in tests/properties/cases.
#include "impression.h"
#include "invent.h"

#include "document/engine.h"
#include "document/value.h"

#include <glob.h>
#include <string.h>

enum { GUESSES = 60, PLAYS = 4 }; // For one parameter of one use, and how many of those are played.

static const Setting settings[] = {
    {{KILN_GORE_MEDIUM, KILN_TIER_HIGH}, {.players = 4, .seed = 1}},
    {{KILN_GORE_EXTREME, KILN_TIER_LOW, .season = "winter", .language = "fr"},
     {.players = 8, .mode = 1, .seed = 2, .rules.pace = KILN_PACE_CHAOS}},
    {{KILN_GORE_LOW, KILN_TIER_MEDIUM}, {.players = 2, .seed = 3, .rules.pace = KILN_PACE_CALM}},
    {{KILN_GORE_MEDIUM, KILN_TIER_HIGH}, {.players = 2, .seed = 4, .rules.no_hazards = true}},
};

typedef struct Trial {
    Inventor inventor;
    json_t *map;
    size_t setting;
    Impression usual;
    json_t *untried; // The block's parameters, as "a" or "a/b", that have not yet had an effect.
} Trial;

static bool has_fields(const KilnField *field) {
    return kiln_type_inner(field->type)->kind == KILN_TYPE_RECORD &&
           field->type->kind != KILN_TYPE_TABLE;
}

// A kind that decides which other keys are required cannot be changed alone, nor be ignored.
static bool demands_keys(const KilnType *type, const KilnField *field) {
    bool demands = false;
    for (uint32_t i = 0; i < type->count && field == type->fields; i++) {
        demands |= type->fields[i].only && kiln_field_required(&type->fields[i]);
    }
    return demands;
}

static void list_parameters(json_t *names, const char *prefix, const KilnType *type,
                            KilnArena *arena) {
    for (const KilnField *field = type->fields; field < type->fields + type->count; field++) {
        const char *name = kiln_arena_print(arena, "%s%s", prefix, field->name);
        if (has_fields(field)) {
            list_parameters(names, kiln_arena_print(arena, "%s/", name),
                            kiln_type_inner(field->type), arena);
        } else if (!demands_keys(type, field)) {
            json_object_set_new(names, name, json_true());
        }
    }
}

// The first guess leaves it out, and the second shortens a list or a table.
static void guess(Trial *trial, json_t *record, const KilnField *field, json_t *given, int number) {
    json_t *value = number == 0 ? NULL : invent_value(&trial->inventor, field, field->type);
    if (number == 1 && json_array_size(given) > 1 && field->type->kind == KILN_TYPE_LIST) {
        json_decref(value);
        value = json_copy(given);
        json_array_remove(value, 0);
    } else if (number == 1 && json_object_size(given) > 1 && field->type->kind == KILN_TYPE_TABLE) {
        json_decref(value);
        value = json_copy(given);
        json_object_del(value, json_object_iter_key(json_object_iter(given)));
    }
    if (value) {
        json_object_set_new(record, field->name, value);
    } else {
        json_object_del(record, field->name);
    }
}

static bool has_effect(Trial *trial, json_t *record, const KilnField *field) {
    json_t *given = json_incref(json_object_get(record, field->name));
    bool differs = false;
    for (int number = given ? 0 : 1, played = 0; number < GUESSES && played < PLAYS && !differs;
         number++) {
        KilnArena arena = {0};
        trial->inventor.wildness = number % 2 ? 0 : 60;
        guess(trial, record, field, given, number);
        KilnBytes pack = json_equal(given, json_object_get(record, field->name))
                             ? (KilnBytes){0}
                             : compile_json(trial->inventor.engine, trial->map, &arena);
        if (pack.data) {
            played++;
            differs = impression_take(trial->inventor.engine, pack, trial->inventor.document,
                                      settings[trial->setting], &trial->usual, &(Impression){0});
        }

        // The effect of a name is that others can use it, and then cannot once it has changed.
        // A motion's bones are likewise known by their joints, and it must have one for each.
        bool names = strcmp(field->name, "name") == 0 ||
                     (strcmp(field->name, "joint") == 0 && json_object_get(record, "angle"));
        differs |= !pack.data && number > 0 && names &&
                   !json_equal(given, json_object_get(record, field->name));
        kiln_arena_release(&arena);
    }
    json_object_del(record, field->name);
    if (given) {
        json_object_set_new(record, field->name, given);
    }
    return differs;
}

static void try_record(Trial *trial, json_t *record, const char *prefix, const KilnType *type) {
    for (const KilnField *field = type->fields; record && field < type->fields + type->count;
         field++) {
        const char *name = kiln_arena_print(trial->inventor.arena, "%s%s", prefix, field->name);
        json_t *value = json_object_get(record, field->name);
        for (size_t i = 0;
             has_fields(field) && i < (json_is_array(value) ? json_array_size(value) : 1); i++) {
            try_record(trial, json_is_array(value) ? json_array_get(value, i) : value,
                       kiln_arena_print(trial->inventor.arena, "%s/", name),
                       kiln_type_inner(field->type));
        }
        if (json_object_get(trial->untried, name) && has_effect(trial, record, field)) {
            json_object_del(trial->untried, name);
        }
    }
}

static void try_map(Trial *trial, const KilnBlock *block) {
    const KilnEngine *engine = trial->inventor.engine;
    KilnPack *pack = NULL;
    KilnBytes bytes = compile_json(engine, trial->map, trial->inventor.arena);
    assert_int_equal(kiln_pack_load(engine, bytes, &pack, NULL), KILN_OK);
    trial->inventor.document = kiln_pack_document(pack, 0);
    impression_take(engine, bytes, trial->inventor.document, settings[trial->setting], NULL,
                    &trial->usual);

    size_t index;
    json_t *entry;
    json_array_foreach(json_object_get(trial->map, "blocks"), index, entry) {
        const char *name = json_string_value(json_object_get(entry, "b"));
        if (name && strcmp(name, block->name) == 0) {
            json_object_update_missing_new(entry, json_pack("{s{}}", "p"));
            try_record(trial, json_object_get(entry, "p"), "", block->params);
        }
    }
    json_array_foreach(block->section ? json_object_get(trial->map, block->section) : NULL, index,
                       entry) {
        try_record(trial, entry, "", block->params);
    }
    kiln_pack_destroy(pack);
}

// Gives how many of its parameters have no effect.
static size_t try_block(const KilnEngine *engine, const KilnBlock *block) {
    KilnArena arena = {0};
    Trial trial = {{&arena, 1, engine}, .untried = json_object()};
    list_parameters(trial.untried, "", block->params, &arena);
    glob_t files = {0};
    glob(kiln_arena_print(&arena, "tests/properties/cases/%s/*.json", block->name), 0, NULL,
         &files);
    glob(kiln_arena_print(&arena, "content/examples/%s/*.json", block->name), GLOB_APPEND, NULL,
         &files);
    for (size_t i = 0;
         i < KILN_COUNT(settings) * files.gl_pathc && json_object_size(trial.untried) > 0; i++) {
        trial.setting = i / files.gl_pathc;
        trial.map = json_load_file(files.gl_pathv[i % files.gl_pathc], 0, NULL);
        const char *kind = json_string_value(json_object_get(trial.map, "doc"));
        if (kiln_kind_runs(kiln_engine_kind(engine, kind))) {
            try_map(&trial, block);
        }
        json_decref(trial.map);
    }
    size_t idle = json_object_size(trial.untried);
    for (void *next = json_object_iter(trial.untried); next;
         next = json_object_iter_next(trial.untried, next)) {
        print_error("%s: %s changes nothing\n", block->name, json_object_iter_key(next));
    }
    globfree(&files);
    json_decref(trial.untried);
    kiln_arena_release(&arena);
    return idle;
}

// The short form tries every third block, and KILN_BLOCK only that one.
TEST(every_parameter_of_every_block_has_an_effect) {
    const char *only = getenv("KILN_BLOCK");
    KilnEngine *engine = brawl_engine();
    size_t idle = 0;
    for (uint32_t i = 0; i < engine->block_count; i++) {
        const KilnBlock *block = engine->blocks[i];
        if ((kiln_block_allowed(block, kiln_engine_kind(engine, "map")) ||
             kiln_block_allowed(block, kiln_engine_kind(engine, "film")) ||
             kiln_block_allowed(block, kiln_engine_kind(engine, "cosmetic"))) &&
            (only ? strcmp(only, block->name) == 0 : i % (uint32_t)test_repeats(3, 1) == 0)) {
            idle += try_block(engine, block);
        }
    }
    kiln_engine_destroy(engine);
    assert_int_equal(idle, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_parameter_of_every_block_has_an_effect),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
