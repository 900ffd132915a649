// A playtest's JSON Schema, and its one layout.
#include "author/format.h"
#include "author/schema.h"
#include "gate/playtest/playtest.h"

#define TAPE_INPUT(F, R) \
    F(R, 1, KilnOptionalTicks, at, "When it takes hold.", .max = TAPE_LONGEST) \
    F(R, 2, KilnOptionalInt, f, "The same in ticks.", .min = "0", .max = "36000") \
    F(R, 3, KilnInt, player, "Who presses.", .min = "0", .max = "7", .def = "0") \
    F(R, 4, KilnNames, press, "Controls to hold.", .most = KILN_MAX_CONTROLS, .lone = true) \
    F(R, 5, KilnNames, release, "Controls to let go.", .most = KILN_MAX_CONTROLS, .lone = true) \
    F##_AS(R, 6, KilnOptionalTicks, length, "for", "How long the press lasts.", PLAYTEST_TIME)
KILN_RECORD(TapeInput, TAPE_INPUT);

static json_t *tape_schema(const KilnGame *game, KilnArena *arena) {
    json_t *names = json_array();
    for (uint32_t i = 0; i < game->control_count; i++) {
        json_array_append_new(names, json_string(game->controls[i].name));
    }
    json_t *controls = json_pack("{s[{sO}{ss s{so}}]}", "anyOf", "enum", names, "type", "array",
                                 "items", "enum", names);
    json_t *input = schema_of_record(&TapeInput_type, arena);
    json_object_update_new(json_object_get(input, "properties"),
                           json_pack("{sO so}", "press", controls, "release", controls));
    json_t *properties = json_pack("{s{si} s{ss si si} sb s{ss so}}", "tape", "const", 1, "players",
                                   "type", "integer", "minimum", 1, "maximum", KILN_MAX_PLAYERS,
                                   "notes", true, "inputs", "type", "array", "items", input);
    return json_pack(
        "{s[{ss si}o] ss}", "anyOf", "type", "string", "minLength", 1,
        schema_of_object(properties, json_pack("[s]", "inputs")), "description",
        "What the first players press: a tape, or its file from the playtest's folder.");
}

json_t *playtest_schema(const KilnGame *game, KilnArena *arena) {
    json_t *schema =
        json_pack("{ss ss ss}", "$schema", "https://json-schema.org/draft/2020-12/schema", "title",
                  kiln_arena_print(arena, "Kiln " PLAYTEST_KIND ", engine %d", KILN_ENGINE_API),
                  "description", "Who plays a map, and what must come of it. Never packed.");
    json_object_update_new(schema, schema_of_record(&PlaytestRows_type, arena));
    json_t *properties = json_object_get(schema, "properties");
    json_object_update_new(properties,
                           json_pack("{s{ss} s{ss} so s{ss}}", "$schema", "type", "string", "doc",
                                     "const", PLAYTEST_KIND, "tape", tape_schema(game, arena),
                                     "studio", "type", "object"));
    json_object_update_new(json_object_get(properties, "id"),
                           json_pack("{ss}", "pattern", "^" PATH_PATTERN "$"));
    json_object_update_new(json_object_get(properties, "engine"),
                           json_pack("{si}", "maximum", KILN_ENGINE_API));
    json_array_append_new(json_object_get(schema, "required"), json_string("doc"));
    json_object_set_new(schema, "$defs", schema_definitions(arena));
    return schema;
}

const char *playtest_format(json_t *document, KilnArena *arena) {
    json_t *tape = json_object_get(document, "tape");
    const json_t *inputs = json_object_get(tape, "inputs");
    order_keys(tape, (const char *[]){"tape", "players", "notes", "inputs", NULL}, arena);
    for (size_t i = 0; i < json_array_size(inputs); i++) {
        order_value(json_array_get(inputs, i), &TapeInput_type, arena);
    }
    order_keys(document, (const char *[]){"$schema", "doc", NULL}, arena);
    order_value(document, &PlaytestRows_type, arena);
    order_keys(document,
               (const char *[]){"tape", "assert", "require", "forbid", "metrics", "studio", NULL},
               arena);
    return format_json(document, arena);
}
