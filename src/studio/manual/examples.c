#include "studio/manual/examples.h"

#include "author/describe.h"
#include "base/text.h"
#include "studio/content.h"

#include <string.h>

Examples examples_of(const Call *call, const KilnBlock *block) {
    const char *folder = kiln_arena_print(call->arena, "examples/%s/", block->name);
    Examples examples = {0};
    for (size_t i = 0; studio_files[i][0]; i++) {
        const char *name = kiln_text_after(studio_files[i][0], folder);
        if (name) {
            examples.items =
                kiln_arena_grow(call->arena, examples.items, examples.count, sizeof(Source));
            examples.items[examples.count++] =
                (Source){name, studio_files[i][1], strlen(studio_files[i][1])};
        }
    }
    return examples;
}

json_t *describe_with_examples(const Call *call, const KilnBlock *block, Examples examples) {
    json_t *documents = json_array();
    for (size_t i = 0; i < examples.count; i++) {
        json_array_append_new(documents, json_loads(examples.items[i].text, 0, NULL));
    }
    json_t *description = describe_block(call->engine, block, call->arena);
    json_object_set_new(description, "examples", documents);
    return description;
}
