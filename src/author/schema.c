// Generates the JSON Schema of a kind of document.
#include "author/schema.h"

#include "author/describe.h"
#include "author/groups.h"
#include "document/engine.h"
#include "document/value.h"

// Whether its parameters can be left out altogether.
static bool has_usable_defaults(const KilnType *type, KilnArena *arena) {
    void *record = kiln_arena_alloc(arena, 1, type->size);
    kiln_record_reset(type, record);
    for (uint32_t i = 0; i < type->count; i++) {
        if (kiln_field_applies(&type->fields[i], type, record) &&
            kiln_field_required(&type->fields[i])) {
            return false;
        }
    }
    return true;
}

static json_t *block_rule(const KilnBlock *block, KilnArena *arena) {
    json_t *then = json_pack("{s{s{ss+}}}", "properties", "p", "$ref", "#/$defs/", block->name);
    if (!has_usable_defaults(block->params, arena)) {
        json_object_set_new(then, "required", json_pack("[s]", "p"));
    }
    return json_pack("{so so}", "if", schema_key_is("b", block->name, true), "then", then);
}

static json_t *any(const char *type) {
    return json_pack("{ss}", "type", type);
}

static json_t *has_use(void) {
    return json_pack("{ss s{sb} s[s]}", "type", "object", "properties", "use", true, "required",
                     "use");
}

static json_t *use_schema(KilnArena *arena) {
    json_t *schema = schema_of_record(&Use_type, arena);
    json_object_update_new(json_object_get(schema, "properties"),
                           json_pack("{s{ss ss} s{ss ss}}", "use", "type", "string", "description",
                                     "GROUP, DOCUMENT/GROUP or LIBRARY:DOCUMENT/GROUP.", "with",
                                     "type", "object", "description", "The group's arguments."));
    return schema;
}

static json_t *node_schema(json_t *names, json_t *rules) {
    if (json_array_size(names) == 0) {
        json_decref(names);
        json_decref(rules);
        return json_false();
    }
    json_t *schema =
        schema_of_object(json_pack("{s{so} so so}", "b", "enum", names, "id",
                                   schema_of_name("^" NAME_PATTERN "$"), "p", any("object")),
                         json_pack("[ss]", "b", "id"));
    json_object_set_new(schema, "allOf", rules);
    return schema;
}

// A group may supply a block that the document needs, and the schema cannot see into it.
static void add_count_rules(json_t *rules, const KilnBlock *block) {
    if (block->most) {
        json_array_append_new(rules, json_pack("{so si si}", "contains",
                                               schema_key_is("b", block->name, true), "minContains",
                                               0, "maxContains", block->most));
    }
    if (block->presence == KILN_REQUIRED_BLOCK) {
        json_array_append_new(rules, json_pack("{s{s[oo]}}", "contains", "anyOf",
                                               schema_key_is("b", block->name, true), has_use()));
    }
}

static json_t *blocks_schema(const KilnEngine *engine, const KilnKind *kind, json_t *definitions,
                             KilnArena *arena) {
    json_t *names = json_array();
    json_t *rules = json_array();
    json_t *counts = json_pack("[b]", true);
    for (uint32_t i = 0; i < engine->block_count; i++) {
        const KilnBlock *block = engine->blocks[i];
        if (!kiln_block_allowed(block, kind)) {
            continue;
        }
        json_t *params = schema_of_record(block->params, arena);
        json_object_set_new(params, "description", json_string(block->summary));
        json_object_set_new(definitions, block->name, params);
        json_array_append_new(names, json_string(block->name));
        json_array_append_new(rules, block_rule(block, arena));
        add_count_rules(counts, block);
    }
    json_t *entry = json_pack("{so so so}", "if", has_use(), "then", use_schema(arena), "else",
                              node_schema(names, rules));
    json_t *schema = schema_of_list(entry, 0, KILN_MAX_BLOCKS);
    json_object_set_new(schema, "allOf", counts);
    return schema;
}

// Any value in a group may be an argument, so only its outline can be stated.
static json_t *groups_schema(const KilnEngine *engine) {
    json_t *arguments = schema_of_table(schema_of_name("^[A-Za-z][A-Za-z0-9_]*$"), json_true());
    json_object_set_new(arguments, "maxProperties", json_integer(MAX_ARGUMENTS));
    json_t *list = schema_of_list(
        json_pack("{s[oo]}", "anyOf", any("object"), schema_of_text("^\\$")), 0, KILN_MAX_BLOCKS);
    json_t *properties = json_pack("{so so}", "args", arguments, "blocks", list);
    for (uint32_t i = 0; i < engine->block_count; i++) {
        if (engine->blocks[i]->section) {
            json_object_set(properties, engine->blocks[i]->section, list);
        }
    }
    json_t *schema =
        schema_of_table(schema_of_name("^" NAME_PATTERN "$"), schema_of_object(properties, NULL));
    json_object_update_new(schema, json_pack("{si ss}", "maxProperties", MAX_GROUPS, "description",
                                             "Blocks with arguments, which \"use\" places."));
    return schema;
}

static json_t *patches_schema(void) {
    return schema_of_table(schema_of_name("^" PATH_PATTERN "$"), any("object"));
}

static json_t *axis_schema(const KilnType *levels) {
    json_t *properties = json_object();
    for (uint32_t i = 0; i < levels->count; i++) {
        json_object_set_new(properties, levels->choices[i].name, patches_schema());
    }
    return schema_of_object(properties, NULL);
}

static json_t *variants_schema(const KilnKind *kind) {
    json_t *mirror = kind->playable
                         ? json_pack("{s[oo]}", "anyOf", any("boolean"), patches_schema())
                         : json_pack("{sb}", "const", false);
    json_t *schema =
        schema_of_object(json_pack("{so so so}", "gore", axis_schema(&KilnGore_type), "tier",
                                   axis_schema(&KilnTier_type), "mirror", mirror),
                         NULL);
    json_object_set_new(schema, "description",
                        json_string("Other values for blocks' parameters, by the blocks' ids."));
    return schema;
}

static void add_sections(const KilnEngine *engine, const KilnKind *kind, json_t *properties) {
    for (uint32_t i = 0; i < engine->block_count; i++) {
        const KilnBlock *block = engine->blocks[i];
        if (block->section && kiln_block_allowed(block, kind)) {
            json_t *entry = json_pack("{ss+}", "$ref", "#/$defs/", block->name);
            json_object_set_new(properties, block->section,
                                schema_of_list(entry, 0, KILN_MAX_BLOCKS));
        }
    }
}

json_t *describe_schema(const KilnEngine *engine, const KilnKind *kind, KilnArena *arena) {
    json_t *schema =
        json_pack("{ss ss ss}", "$schema", "https://json-schema.org/draft/2020-12/schema", "title",
                  kiln_arena_print(arena, "Kiln %s, engine %d", kind->name, KILN_ENGINE_API),
                  "description", kind->summary);
    json_object_update_new(schema, schema_of_record(&KilnHeader_type, arena));

    json_t *definitions = schema_definitions(arena);
    json_t *properties = json_object_get(schema, "properties");
    json_object_set_new(json_object_get(properties, "id"), "pattern",
                        json_string("^" PATH_PATTERN "$"));
    json_object_set_new(json_object_get(properties, "engine"), "maximum",
                        json_integer(KILN_ENGINE_API));
    json_object_update_new(properties, json_pack("{s{ss} s{ss} so s{ss ss}}", "$schema", "type",
                                                 "string", "doc", "const", kind->name, "blocks",
                                                 blocks_schema(engine, kind, definitions, arena),
                                                 "studio", "type", "object", "description",
                                                 "Notes and editor data. Never packed."));
    add_sections(engine, kind, properties);
    json_object_set_new(properties, "groups", groups_schema(engine));
    json_object_set_new(properties, "variants", variants_schema(kind));
    json_array_append_new(json_object_get(schema, "required"), json_string("doc"));
    if (!kind->groups) {
        json_array_append_new(json_object_get(schema, "required"), json_string("blocks"));
    }
    json_object_set_new(schema, "$defs", definitions);
    return schema;
}
