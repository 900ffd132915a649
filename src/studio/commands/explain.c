// kiln explain: what a document does, in plain sentences.
#include "author/explain/explain.h"
#include "author/member.h"

#include "author/text_buffer.h"
#include "kiln/block.h"
#include "studio/subject.h"

#include <string.h>

enum { LINE_WIDTH = 100 };

// Breaks lines between words, and indents each after the first by `hang`.
static void print_wrapped(FILE *out, const char *lead, int hang, const char *text) {
    int column = fprintf(out, "%s", lead);
    for (const char *word = text; *word; word += strspn(word, " ")) {
        int length = (int)strcspn(word, " ");
        if (word != text && column + 1 + length > LINE_WIDTH) {
            column = fprintf(out, "\n%*s", hang, "") - 1;
        } else if (word != text) {
            column += fprintf(out, " ");
        }
        column += fprintf(out, "%.*s", length, word);
        word += length;
    }
    fputc('\n', out);
}

static void print_list(FILE *out, const char *heading, const json_t *list) {
    if (json_array_size(list) > 0) {
        fprintf(out, "\n%s\n", heading);
    }
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        print_wrapped(
            out, "- ", 2,
            json_string_value(json_is_object(item) ? json_object_get(item, "text") : item));
    }
}

static void report(Call *call, const KilnDocument *document, const KilnScene *scene) {
    json_t *account = explain_document(document, scene, call->arena);
    TextBuffer buffer;
    FILE *out = text_buffer_open(&buffer);
    print_wrapped(out, "", 0, member_text(account, "summary"));
    print_list(out,
               kiln_document_film(document) ? "Timeline, in screen time"
                                            : "Timeline, at the normal pace",
               json_object_get(account, "timeline"));
    print_list(out, "What the blocks do", json_object_get(account, "blocks"));
    print_list(out, "Who acts on whom", json_object_get(account, "links"));
    const char *text = text_buffer_close(&buffer, call->arena);

    call_set(call, "id", json_string(document->header.id));
    json_object_update(call->result, account);
    call_set(call, "text", json_string(text));
    fputs(text, call->text);
    json_decref(account);
}

static void run(Call *call) {
    const Source *sources = content_read(call);
    Content content = {0};
    if (sources && content_load(call, sources, call->operand_count, &content)) {
        const KilnDocument *document = subject_choose(call, &content);
        if (document &&
            (!kiln_kind_runs(document->kind) || content_open_scene(call, &content, document))) {
            report(call, document, content.scene);
        }
    }
    content_release(call, &content);
}

static const Option options[] = {OPTION_SUBJECT, {0}};

const Command command_explain = {"explain",
                                 "DOC...|PACK",
                                 1,
                                 ANY_NUMBER,
                                 "Say in plain sentences what happens, and when.",
                                 options,
                                 run};
