// Holds ids, types, units, defaults, enum values and built-in names to the committed ledger, so
// that a pack never changes its meaning. KILN_LEDGER=append adds what is new.
#include "support/content.h"

#include "author/source.h"
#include "author/text_buffer.h"
#include "document/engine.h"
#include "document/pack.h"
#include "document/signals.h"
#include "document/unit.h"
#include "document/value.h"

#include <string.h>

static const char *type_text(KilnArena *arena, const KilnType *type) {
    static const char *const kinds[] = {
        "bool",   "number", "pair",  "enum",     "color",    "ink",  "text",  "name",   "ref",
        "record", "list",   "table", "optional", "quantity", "wire", "value", "action", "target"};
    return type->item
               ? kiln_arena_print(arena, "%s:%s", kinds[type->kind], type_text(arena, type->item))
               : kinds[type->kind];
}

static void write_record(FILE *out, const KilnType *type, const char *owner, KilnArena *arena) {
    for (const KilnField *field = type->fields; field < type->fields + type->count; field++) {
        const KilnType *inner = kiln_type_inner(field->type);
        const char *path = kiln_arena_print(arena, "%s/%s", owner, field->name);
        bool numeric = inner->kind == KILN_TYPE_NUMBER || inner->kind == KILN_TYPE_VEC2 ||
                       inner->kind == KILN_TYPE_VALUE;
        fprintf(out, "field %s %u %s", path, field->id, type_text(arena, field->type));
        if (numeric) {
            fprintf(out, " by %s", kiln_unit_info(kiln_field_unit(field))->grid);
        }
        if (field->def) {
            fprintf(out, " = \"%s\"", field->def);
        }
        fputs(kiln_field_required(field) ? " required\n" : "\n", out);
        for (uint32_t i = 0; inner->kind == KILN_TYPE_ENUM && i < inner->count; i++) {
            fprintf(out, "value %s %u %s\n", path, i, inner->choices[i].name);
        }
        if (inner->kind == KILN_TYPE_RECORD) {
            write_record(out, inner, path, arena);
        }
    }
}

static const char *current_ledger(const KilnEngine *engine, KilnArena *arena) {
    TextBuffer buffer;
    FILE *out = text_buffer_open(&buffer);
    write_record(out, &KilnHeader_type, "document", arena);
    for (uint32_t i = 0; i < engine->kind_count; i++) {
        const KilnKind *kind = engine->kinds[i];
        fprintf(out, "kind %s %u %s\n", kiln_engine_kind_kit(engine, kind)->name, kind->id,
                kind->name);
    }
    for (uint32_t i = 0; i < engine->block_count; i++) {
        const KilnBlock *block = engine->blocks[i];
        fprintf(out, "block %s %u %s\n", kiln_engine_block_kit(engine, block)->name, block->id,
                block->name);
        write_record(out, block->params, block->name, arena);
        for (uint32_t row = 0; block->state && row < block->state->count; row++) {
            const KilnField *field = &block->state->fields[row];
            if (field->signal) {
                fprintf(out, "signal %s.%s %s\n", block->name, field->name,
                        KilnSignalType_choices[kiln_row_signal_type(field)].name);
            }
        }
        for (uint32_t verb = 0; verb < block->verb_count; verb++) {
            fprintf(out, "action %s.%s %d\n", block->name, block->verbs[verb].name,
                    block->verbs[verb].argument);
        }
    }
    for (uint32_t i = 0; i < engine->builtins[0]->count; i++) {
        fprintf(out, "builtin %s\n", engine->builtins[0]->documents[i].header.id);
    }
    for (const KilnNode *node = engine->profile->nodes;
         node < engine->profile->nodes + engine->profile->node_count; node++) {
        if (node->block->noun && !node->block->sketch) {
            fprintf(out, "builtin %s/%s\n", node->block->noun, node->id);
        }
    }
    return text_buffer_close(&buffer, arena);
}

// Writes the lines of `text` that `other` lacks, and counts them.
static int write_missing(FILE *out, const char *prefix, const char *text, const char *other,
                         KilnArena *arena) {
    const char *haystack = kiln_arena_print(arena, "\n%s", other);
    int count = 0;
    for (const char *line = text; *line; line = strchr(line, '\n') + 1) {
        const char *needle = kiln_arena_print(arena, "\n%.*s\n", (int)strcspn(line, "\n"), line);
        if (!strstr(haystack, needle)) {
            fprintf(out, "%s%s", prefix, needle + 1);
            count++;
        }
    }
    return count;
}

TEST(nothing_in_a_ledger_changes_and_nothing_is_missing_from_them) {
    KilnArena arena = tool_arena();
    KilnEngine *engine = brawl_engine();
    const char *current = current_ledger(engine, &arena);
    const char *recorded = "";
    Source ledger = {0};
    for (int api = 1; api <= KILN_ENGINE_API; api++) {
        const char *file = kiln_arena_print(&arena, "tests/document/ledger/engine-%d.txt", api);
        assert_true(source_read(&ledger, file, 1, &(Diagnostics){.arena = &arena}));
        recorded = kiln_arena_print(&arena, "%s%s", recorded, ledger.text);
    }
    assert_int_equal(write_missing(stderr, "changed or gone: ", recorded, current, &arena), 0);

    FILE *file = getenv("KILN_LEDGER") ? fopen(ledger.file, "a") : NULL;
    if (file) {
        write_missing(file, "", current, recorded, &arena);
        assert_int_equal(fclose(file), 0);
    } else {
        assert_int_equal(write_missing(stderr, "not in the ledger: ", current, recorded, &arena),
                         0);
    }
    kiln_engine_destroy(engine);
    kiln_arena_release(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_in_a_ledger_changes_and_nothing_is_missing_from_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
