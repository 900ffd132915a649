// kiln docs and kiln schema: what the descriptors say.
#include "author/describe.h"
#include "author/format.h"
#include "base/text.h"
#include "document/engine.h"
#include "studio/content.h"
#include "studio/output.h"

static json_t *describe_with_examples(const Call *call, const KilnBlock *block) {
    const char *folder = kiln_arena_print(call->arena, "examples/%s/", block->name);
    json_t *examples = json_array();
    for (size_t i = 0; studio_files[i][0]; i++) {
        if (kiln_text_after(studio_files[i][0], folder)) {
            json_array_append_new(examples, json_loads(studio_files[i][1], 0, NULL));
        }
    }
    json_t *description = describe_block(call->engine, block, call->arena);
    json_object_set_new(description, "examples", examples);
    return description;
}

static bool write_page(Call *call, const KilnBlock *block) {
    json_t *description = describe_with_examples(call, block);
    const char *file =
        kiln_arena_print(call->arena, "%s/%s.md", call_text(call, "output"), block->name);
    bool written = output_write_text(call, file, describe_page(description, call->arena));
    json_decref(description);
    if (written) {
        output_list(call, file);
    }
    return written;
}

static void list_blocks(Call *call) {
    const KilnEngine *engine = call->engine;
    json_t *list = json_array();
    call_set(call, "blocks", list);
    for (uint32_t i = 0; i < engine->block_count; i++) {
        const KilnBlock *block = engine->blocks[i];
        json_array_append_new(list, json_pack("{ss ss ss}", "id", block->name, "kit",
                                              kiln_engine_block_kit(engine, block)->name, "summary",
                                              block->summary));
        if (!call_given(call, "output")) {
            fprintf(call->text, "%-16s%s\n", block->name, block->summary);
        } else if (!write_page(call, block)) {
            return;
        }
    }
}

static void run_docs(Call *call) {
    const KilnEngine *engine = call->engine;
    if (call_given(call, "output") && !output_check(call, false)) {
        return;
    }
    if (call->operand_count == 0) {
        list_blocks(call);
        return;
    }
    const KilnBlock *block = kiln_engine_block(engine, call->operands[0]);
    if (!block) {
        const char **names = KILN_NEW(call->arena, const char *, engine->block_count);
        for (uint32_t i = 0; i < engine->block_count; i++) {
            names[i] = engine->blocks[i]->name;
        }
        call_fail_unknown(call, "block", call->operands[0], names, engine->block_count);
    } else if (call_given(call, "output")) {
        write_page(call, block);
    } else {
        json_t *description = describe_with_examples(call, block);
        fputs(describe_page(description, call->arena), call->text);
        json_object_update_new(call->result, description);
    }
}

static const Option docs_options[] = {
    {"output", "FOLDER", "Write Markdown pages there instead.", .letter = 'o'},
    {0},
};

const Command command_docs = {
    "docs",       "[BLOCK]", 0, 1, "List the blocks, or describe one with examples.",
    docs_options, run_docs};

static void run_schema(Call *call) {
    const KilnEngine *engine = call->engine;
    const char **names = KILN_NEW(call->arena, const char *, engine->kind_count);
    for (uint32_t i = 0; i < engine->kind_count; i++) {
        names[i] = engine->kinds[i]->name;
    }
    uint32_t index = 0;
    if (!call_choice(call, "kind", names, engine->kind_count, &index)) {
        return;
    }
    json_t *schema = describe_schema(engine, engine->kinds[index], call->arena);
    const char *text = format_json(schema, call->arena);
    const char *file = call_text(call, "output");
    call_set(call, "schema", schema);
    if (!file) {
        fputs(text, call->text);
    } else if (output_check(call, false) && output_write_text(call, file, text)) {
        output_list(call, file);
    }
}

static const Option schema_options[] = {
    {"kind", "KIND", "The kind of document.", .required = true},
    {"output", "FILE", "Write the bare schema there too.", .letter = 'o'},
    {0},
};

const Command command_schema = {
    "schema", "", 0, 0, "Print the JSON Schema of a kind of document.", schema_options, run_schema};
