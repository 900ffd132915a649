#include "studio/mcp/tools.h"

#include "base/text.h"
#include "studio/choices.h"
#include "studio/rpc/params.h"

#include <glib.h>
#include <string.h>

static const char instructions[] =
    "Kiln makes content for a 2D game. Maps, films, sounds and the like are JSON documents made of "
    "built-in blocks, kept under packs/ in a content repository. Paths are from its root, and "
    "cannot leave it.\n"
    "To make a map, first read docs [\"playbook/map\"] and show [\"brief.json\"]. Then: new, edit, "
    "validate, preview (look at the picture), play, gate. Find blocks with docs search, and read a "
    "block's page before using it. Quantities are strings with units, such as \"2.5m\" or \"3s\". "
    "x runs right and y up.\n"
    "A film, the finisher that ends a round, is made by the same steps: first read docs "
    "[\"playbook/film\"], and docs [\"game\"] for its poses, takes and weapons.\n"
    "So is a cosmetic, such as a hat or a weapon's skin: first read docs [\"playbook/skin\"].\n"
    "Docs and hints quote command lines. `kiln play a.json --bots 2` is the tool play with "
    "{\"operands\": [\"a.json\"], \"bots\": 2}, or give the whole line to run. Use run for a "
    "command that is not a tool, and help in place of --help.\n"
    "edit saves at once. To have a person review a change first, run propose.";

static const char no_repository[] =
    "There is no content repository here yet. Make one first, in a new or empty folder: run "
    "{\"command\": \"init\", \"arguments\": {\"operands\": [\"content\"]}}.\n";

#define MAP_FILE \
    "The document's file, such as packs/core/yard.json. What it refers to is found for you."

static const Tool tools[] = {
    {"docs", TOOL_COMMAND, EFFECT_NONE,
     "Read Kiln's manual. Start with \"playbook/map\" or \"playbook/film\": the steps and rules. "
     "With no "
     "arguments it lists every block and page. A block's page has its parameters and examples.",
     "A block (map.door), a page (authoring, logic, gate#words), a folder (recipes) or a document "
     "in one (recipes/map/vault).",
     "search no-examples", "output"},
    {"list", TOOL_COMMAND, EFFECT_NONE,
     "List the repository's packs, and the documents and playtests in each, with their files.",
     "Nothing, or one pack's folder.", ""},
    {"new", TOOL_COMMAND, EFFECT_ADDS,
     "Start a document from a template that already works, and return its file. Give pack to put "
     "it in the repository. With list, it shows the templates and recipes instead.",
     "The kind and a new id, such as [\"map\", \"core.map.yard\"].", "pack template recipe list",
     "force"},
    {"show", TOOL_COMMAND, EFFECT_NONE,
     "Read a JSON or Markdown file of the repository, with the hash that edit takes.", "One file.",
     "block"},
    {"edit", TOOL_COMMAND, EFFECT_CHANGES,
     "Change a document with a JSON Patch, or write a whole one. It is saved and then validated, "
     "so read saved and diagnostics. A patch: [{\"op\": \"replace\", \"path\": "
     "\"/blocks/ground/p/size\", \"value\": [\"24m\", \"1m\"]}, {\"op\": \"add\", \"path\": "
     "\"/blocks/-\", \"value\": {\"b\": \"map.solid\", \"id\": \"ledge\", \"p\": {...}}}].",
     "One file.", "patch content base"},
    {"validate", TOOL_COMMAND, EFFECT_CHANGES,
     "Report every error, each with its place, a hint and often a patch that fixes it. Only fix "
     "changes files. When it is clean, run the command lint for what is valid but unfair.",
     "Files or folders.", "fix"},
    {"preview", TOOL_COMMAND, EFFECT_NONE,
     "See a map as the game draws it, with bots fighting. Returns an image; several times give one "
     "contact sheet. To check a layout use cam fit, bots 0 and overlay grid. A film with no "
     "options gives a sheet of its whole story, and a cosmetic one of its poses, tiers and arenas.",
     MAP_FILE, "at every until cam overlay bots size seed arena weapon gore pose icon", "record"},
    {"play", TOOL_COMMAND, EFFECT_NONE,
     "Have bots play a map, and get wins by spawn, deaths by cause, round length in ticks (60 a "
     "second), time spent stuck, and ground that nobody can reach. For a film, get how often it "
     "plays in each arena, and why it does not.",
     MAP_FILE, "bots rounds pace seed heatmap arena", "record"},
    {"gate", TOOL_COMMAND, EFFECT_NONE,
     "Run every check that content must pass to be published. Work is done when ok is true; "
     "otherwise diagnostics say what to mend. Use fast while editing, as a full run can take a "
     "minute or more.",
     "Files, or a pack's folder such as packs/core.", "fast only seed",
     "output sheet device report"},
    {"run", TOOL_RUN, EFFECT_CHANGES,
     "Run any Kiln command, with any of its options. help gives each one's arguments. Or give as "
     "the command a whole line that a page or a hint quotes, such as \"kiln lint packs/core\". "
     "Pictures that it makes come back as images.",
     NULL,
     "{\"command\": {\"type\": \"string\"}, \"arguments\": {\"type\": \"object\", \"description\": "
     "\"operands, and options by their long names, such as {\\\"operands\\\": "
     "[\\\"packs/core/yard.json\\\"], \\\"until\\\": \\\"5s\\\"}.\", \"additionalProperties\": "
     "true}}"},
    {"help", TOOL_HELP, EFFECT_NONE,
     "Get every option of a command, or with no command, a line about each of them.", NULL,
     "{\"command\": {\"type\": \"string\", \"description\": \"Such as probe, or import tiled.\"}}"},
    {"more", TOOL_MORE, EFFECT_NONE,
     "Get what a long result left out. Such a result has a list named cut: pass one of its entries "
     "as it is. Any other path into that result works too, and one to a picture's name gives the "
     "image.",
     NULL,
     "{\"result\": {\"type\": \"string\"}, \"path\": {\"type\": \"string\", \"description\": \"A "
     "JSON Pointer.\"}, \"from\": {\"type\": \"integer\", \"description\": \"How many items, keys "
     "or bytes to skip.\"}}"},
};

const Tool *tool_named(const char *name) {
    for (const Tool *tool = tools; tool < tools + KILN_COUNT(tools); tool++) {
        if (strcmp(tool->name, name) == 0) {
            return tool;
        }
    }
    return NULL;
}

bool tools_allow(const Call *server, const Command *command) {
    static const char *const decisions[] = {"changes approve", "changes reject", "changes undo",
                                            NULL};
    return !g_strv_contains(decisions, command->name) || call_given(server, "allow-decisions");
}

json_t *tools_instructions(bool has_repository) {
    return json_sprintf("%s%s", has_repository ? "" : no_repository, instructions);
}

static json_t *word_schema(Choices choices) {
    json_t *names = choices.count > 0 ? json_array() : NULL;
    for (size_t i = 0; i < choices.count; i++) {
        json_array_append_new(names, json_string(choices.names[i]));
    }
    return json_pack("{ss so*}", "type", "string", "enum", names);
}

static json_t *value_schema(const Call *call, const Option *option) {
    if (!option->value) {
        return json_pack("{ss}", "type", "boolean");
    }
    if (strcmp(option->value, "JSON") == 0) {
        return json_pack("{s[{ss s{ss}} {ss} {ss}]}", "anyOf", "type", "array", "items", "type",
                         "object", "type", "object", "type", "string");
    }
    json_t *one = strcmp(option->value, "N") == 0 ? json_pack("{ss}", "type", "integer")
                                                  : word_schema(option_choices(call, option));
    bool several = option->repeats || option_is_list(option);
    return several ? json_pack("{ss so}", "type", "array", "items", one) : one;
}

// Some clients refuse "default" in a schema, so it is said in words.
static json_t *option_schema(const Call *call, const Option *option, bool names_files) {
    KilnArena *arena = call->arena;
    json_t *schema = value_schema(call, option);
    const char *text = option->help;
    if (option->picture && names_files) {
        json_object_set_new(schema, "type", json_pack("[ss]", "string", "boolean"));
        text = kiln_arena_print(arena, "%s Give true to have it named for you.", text);
    } else if (option->picture) {
        json_object_set_new(schema, "type", json_string("boolean"));
    } else if (option->value && kiln_text_after(option->value, "TIME")) {
        text = option->def ? text : kiln_arena_print(arena, "%s A time is like \"1.5s\".", text);
    }
    if (option->def) {
        text = kiln_arena_print(arena, "%s Default: %s.", text, option->def);
    }
    json_object_set_new(schema, "description", json_string(text));
    return schema;
}

// All of the command's, unless a tool says which.
static json_t *command_schema(const Call *call, const Command *command, const Tool *tool) {
    json_t *properties = json_object();
    json_t *required = json_array();
    if (command->most > 0) {
        json_object_set_new(properties, PARAM_OPERANDS,
                            json_pack("{ss s{ss} ss}", "type", "array", "items", "type", "string",
                                      "description", tool ? tool->operands : command->operands));
    }
    if (command->fewest > 0) {
        json_array_append_new(required, json_string(PARAM_OPERANDS));
    }
    for (const Option *option = command->options; option && option->name; option++) {
        if (tool && !kiln_words_contain(tool->shown, option->name)) {
            continue;
        }
        json_object_set_new(properties, option->name, option_schema(call, option, !tool));
        if (option->required && !option->picture) {
            json_array_append_new(required, json_string(option->name));
        }
    }
    json_t *schema = json_pack("{ss so}", "type", "object", "properties", properties);
    if (json_array_size(required) > 0) {
        json_object_set(schema, "required", required);
    }
    json_decref(required);
    return schema;
}

static const char *commands_without_tools(const Call *server, KilnArena *arena) {
    Choices names = {0};
    for (const Command *const *command = studio_commands; *command; command++) {
        if (!(*command)->server && !(*command)->bare && !tool_named((*command)->name) &&
            tools_allow(server, *command)) {
            choices_add(&names, (*command)->name, arena);
        }
    }
    return choices_join(names, ", ", arena);
}

static json_t *own_schema(const Call *server, const Tool *tool, KilnArena *arena) {
    json_t *properties = json_loads(tool->shown, 0, NULL);
    json_t *schema = json_pack("{ss so}", "type", "object", "properties", properties);
    if (tool->kind != TOOL_HELP) {
        const char *first = json_object_iter_key(json_object_iter(properties));
        json_object_set_new(schema, "required", json_pack("[s]", first));
    }
    if (tool->kind == TOOL_RUN) {
        json_object_set_new(
            json_object_get(properties, "command"), "description",
            json_sprintf("A tool's name, or one of: %s.", commands_without_tools(server, arena)));
    }
    return schema;
}

static json_t *annotations(Effect effect) {
    json_t *hints =
        json_pack("{sb sb}", "readOnlyHint", effect == EFFECT_NONE, "openWorldHint", false);
    if (effect != EFFECT_NONE) {
        json_object_set_new(hints, "destructiveHint", json_boolean(effect == EFFECT_CHANGES));
    }
    return hints;
}

json_t *tools_list(const Call *server) {
    KilnArena arena = tool_arena();
    Call call = {.game = server->game, .engine = server->engine, .arena = &arena};
    json_t *list = json_array();
    for (const Tool *tool = tools; tool < tools + KILN_COUNT(tools); tool++) {
        json_t *schema = tool->kind == TOOL_COMMAND
                             ? command_schema(&call, command_named(tool->name), tool)
                             : own_schema(server, tool, &arena);
        json_array_append_new(list, json_pack("{ss ss so so}", "name", tool->name, "description",
                                              tool->description, "inputSchema", schema,
                                              "annotations", annotations(tool->effect)));
    }
    kiln_arena_release(&arena);
    return list;
}

static json_t *outline(const Command *command) {
    return json_pack("{ss ss ss}", "name", command->name, "operands", command->operands, "summary",
                     command->summary);
}

void tools_help(Call *call, const Call *server, const Command *command) {
    if (command) {
        json_object_update_new(call->result, outline(command));
        call_set(call, "arguments", command_schema(call, command, NULL));
        return;
    }
    json_t *list = json_array();
    for (const Command *const *next = studio_commands; *next; next++) {
        if (!(*next)->server && tools_allow(server, *next)) {
            json_array_append_new(list, outline(*next));
        }
    }
    call_set(call, "commands", list);
    call_set(call, "note",
             json_string("To give a command JSON or text in place of a file, such as a tape, name "
                         "the file \"-\" and add the argument \"" PARAM_STDIN "\"."));
}
