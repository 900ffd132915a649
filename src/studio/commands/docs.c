// kiln docs and kiln schema: what the descriptors say.
#include "author/describe.h"
#include "author/format.h"
#include "author/member.h"
#include "author/text_buffer.h"
#include "base/text.h"
#include "document/engine.h"
#include "gate/playtest/playtest.h"
#include "studio/choices.h"
#include "studio/content.h"
#include "studio/manual/examples.h"
#include "studio/manual/game.h"
#include "studio/manual/search.h"
#include "studio/manual/topics.h"
#include "studio/output.h"
#include "studio/preview/preview.h"

#include <string.h>

static const char *in_folder(const Call *call, const char *name) {
    return kiln_arena_print(call->arena, "%s/%s", call_text(call, "output"), name);
}

static bool write_page(Call *call, const char *name, const char *text) {
    const char *file = in_folder(call, kiln_arena_print(call->arena, "%s.md", name));
    bool written = output_write_text(call, file, text);
    if (written) {
        output_list(call, file);
    }
    return written;
}

// An example may say when to take it, to leave the fighters out, and how a cosmetic is worn.
static bool write_picture(Call *call, const KilnBlock *block, const Source *source, json_t *example,
                          const char *name) {
    json_t *thumb = pointer_get(example, "/studio/thumb", call->arena);
    const char *time = member_text(thumb, "at");
    Thumb wanted = {block, -1, json_is_false(json_object_get(thumb, "bots")),
                    member_text(thumb, "pose"), member_text(thumb, "weapon")};
    if (time &&
        (!kiln_unit_parse(KILN_UNIT_TIME, time, strlen(time), &wanted.at) || wanted.at < 0)) {
        return call_fail(call, "bad-example", "Write a time such as \"3s\".",
                         "%s cannot be taken at \"%s\"", name, time);
    }
    return preview_write_thumbnail(call, source, wanted, in_folder(call, name));
}

static Examples examples_wanted(const Call *call, const KilnBlock *block) {
    return call_given(call, "no-examples") ? (Examples){0} : examples_of(call, block);
}

static bool write_block(Call *call, const KilnBlock *block) {
    Examples examples = examples_wanted(call, block);
    json_t *description = describe_with_examples(call, block, examples);
    const char **pictures = KILN_NEW(call->arena, const char *, examples.count);
    bool written = true;
    for (size_t i = 0; i < examples.count && written; i++) {
        const Source *source = &examples.items[i];
        json_t *example = json_array_get(json_object_get(description, "examples"), i);
        const char *name = member_text(example, "doc");
        const KilnKind *kind = name ? kiln_engine_kind(call->engine, name) : NULL;
        if (kind && kiln_kind_runs(kind)) {
            pictures[i] = kiln_arena_print(call->arena, "%s-%.*s.png", block->name,
                                           (int)strcspn(source->file, "."), source->file);
            written = call_given(call, "no-pictures") ||
                      write_picture(call, block, source, example, pictures[i]);
        }
    }
    written =
        written && write_page(call, block->name, describe_page(description, pictures, call->arena));
    json_decref(description);
    return written;
}

static void document_game(Call *call) {
    json_t *description = game_topic_describe(call);
    const char *page = game_topic_page(description, call->arena);
    if (call_given(call, "output")) {
        write_page(call, GAME_TOPIC, page);
    } else {
        fputs(page, call->text);
        json_object_update(call->result, description);
    }
    json_decref(description);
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
            fprintf(call->text, "%-17s%s\n", block->name, block->summary);
        } else if (!write_block(call, block)) {
            return;
        }
    }
    if (call_given(call, "output")) {
        document_game(call);
    } else {
        topics_list(call);
    }
}

// The words need no quotes, so all but the first may come as operands.
static void run_search(Call *call) {
    if (call_given(call, "output") || call_given(call, "no-pictures")) {
        call_fail(call, "usage", "Give only --search.", "a search writes no pages");
        return;
    }
    TextBuffer buffer;
    FILE *out = text_buffer_open(&buffer);
    fputs(call_text(call, "search"), out);
    for (size_t i = 0; i < call->operand_count; i++) {
        fprintf(out, " %s", call->operands[i]);
    }
    search_run(call, text_buffer_close(&buffer, call->arena));
}

static void run_docs(Call *call) {
    bool of_blocks = call->operand_count > 0 ? topics_find_block(call, call->operands[0]) != NULL
                                             : call_given(call, "output");
    if (call_given(call, "no-examples") && (!of_blocks || call_given(call, "search"))) {
        call_fail(call, "usage", "Only the pages of blocks have examples.",
                  "--no-examples needs a block");
        return;
    }
    if (call_given(call, "search")) {
        run_search(call);
        return;
    }
    if (call->operand_count > 1) {
        call_fail(call, "usage", "Name one topic, or find one with --search WORDS.",
                  "\"%s\" is one argument too many", call->operands[1]);
        return;
    }
    if (call_given(call, "output") && !output_check(call, "output")) {
        return;
    }
    if (call_given(call, "no-pictures") && !call_given(call, "output")) {
        call_fail(call, "usage", "Pictures are drawn only for pages that are written.",
                  "--no-pictures needs --output");
        return;
    }
    if (call->operand_count == 0) {
        list_blocks(call);
        return;
    }
    if (strcmp(call->operands[0], GAME_TOPIC) == 0) {
        document_game(call);
        return;
    }
    const KilnBlock *block = topics_find_block(call, call->operands[0]);
    if (!block && call_given(call, "output")) {
        call_fail(call, "usage", "Leave out --output, or name a block that `kiln docs` lists.",
                  "only the pages of blocks are written, and \"%s\" is not a block",
                  call->operands[0]);
    } else if (!block) {
        topics_show(call, call->operands[0]);
    } else if (call_given(call, "output")) {
        write_block(call, block);
    } else {
        json_t *description = describe_with_examples(call, block, examples_wanted(call, block));
        fputs(describe_page(description, NULL, call->arena), call->text);
        json_object_update_new(call->result, description);
        topics_mention_page(call, block->name);
    }
}

static const Option docs_options[] = {
    {"search", "WORDS", "Find blocks, recipes, built-ins and pages by what they are for."},
    {"output", "FOLDER", "Write Markdown pages and their pictures there instead.", .letter = 'o'},
    {"no-examples", NULL, "Leave the examples out of a block's page, for a much shorter one."},
    {"no-pictures", NULL, "Write only the pages."},
    {0},
};

const Command command_docs = {
    "docs",
    "[TOPIC]",
    0,
    ANY_NUMBER,
    "Show a block, a page of the manual, a template or a recipe, or list them.",
    docs_options,
    run_docs};

static Choices kind_choices(const Call *call) {
    Choices names = {0};
    for (uint32_t i = 0; i < call->engine->kind_count; i++) {
        choices_add(&names, call->engine->kinds[i]->name, call->arena);
    }
    choices_add(&names, PLAYTEST_KIND, call->arena);
    return names;
}

static void run_schema(Call *call) {
    const KilnEngine *engine = call->engine;
    uint32_t index = 0;
    if (!call_chosen(call, "kind", &index)) {
        return;
    }
    json_t *schema = index < engine->kind_count
                         ? describe_schema(engine, engine->kinds[index], call->arena)
                         : playtest_schema(call->game, call->arena);
    const char *text = format_json(schema, call->arena);
    const char *file = call_text(call, "output");
    call_set(call, "schema", schema);
    if (!file) {
        fputs(text, call->text);
    } else if (output_check(call, "output") && output_write_text(call, file, text)) {
        output_list(call, file);
    }
}

static const Option schema_options[] = {
    {"kind", "KIND", "The kind of document.", .required = true, .choices = kind_choices},
    {"output", "FILE", "Write the bare schema there too.", .letter = 'o'},
    {0},
};

const Command command_schema = {
    "schema", "", 0, 0, "Print the JSON Schema of a kind of document.", schema_options, run_schema};
