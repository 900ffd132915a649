// kiln credits: who made each asset and on what terms, and what a store asks about AI.
#include "author/text_buffer.h"
#include "base/text.h"
#include "studio/assets/provenance.h"
#include "studio/content.h"
#include "studio/output.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct Credits {
    const KilnAsset **items; // By author and licence, and then by source and block.
    size_t count;
} Credits;

// What is unstated comes last.
static int compare_stated(const char *a, const char *b) {
    return !*a || !*b ? !*a - !*b : strcmp(a, b);
}

static int compare_terms(const KilnProvenance *a, const KilnProvenance *b) {
    int order = compare_stated(a->author, b->author);
    return order != 0 ? order : compare_stated(a->licence, b->licence);
}

static int compare_assets(const void *first, const void *second) {
    const KilnAsset *a = *(const KilnAsset *const *)first;
    const KilnAsset *b = *(const KilnAsset *const *)second;
    int orders[] = {compare_terms(a->provenance, b->provenance),
                    compare_stated(a->provenance->source, b->provenance->source),
                    strcmp(a->node->document->header.id, b->node->document->header.id),
                    strcmp(a->node->id, b->node->id), strcmp(a->file->hash, b->file->hash)};
    size_t deciding = 0;
    while (deciding + 1 < KILN_COUNT(orders) && orders[deciding] == 0) {
        deciding++;
    }
    return orders[deciding];
}

// A library's assets ship with the content, so they are credited too.
static Credits gather(const Content *content, KilnArena *arena) {
    const Libraries *libraries = &content->libraries;
    Credits credits = {0};
    for (uint32_t pack = 0; pack <= libraries->count; pack++) {
        KilnAssets assets = kiln_pack_assets(pack < libraries->count ? libraries->loaded[pack].pack
                                                                     : content->pack);
        for (uint32_t i = 0; i < assets.count; i++) {
            credits.items =
                kiln_arena_grow(arena, credits.items, credits.count, sizeof(KilnAsset *));
            credits.items[credits.count++] = &assets.items[i];
        }
    }
    if (credits.count > 0) {
        qsort(credits.items, credits.count, sizeof(KilnAsset *), compare_assets);
    }
    return credits;
}

static bool starts_group(Credits credits, size_t index) {
    return index == 0 || compare_terms(credits.items[index - 1]->provenance,
                                       credits.items[index]->provenance) != 0;
}

static const char *id_of(const KilnAsset *asset, KilnArena *arena) {
    return kiln_arena_print(arena, "%s/%s", asset->node->document->header.id, asset->node->id);
}

static const char *stated(const char *text) {
    return *text ? text : NULL;
}

static json_t *describe_asset(const KilnAsset *asset, const char *id) {
    KilnAiUse ai = asset->provenance->ai;
    return json_pack("{ss ss? ss ss si ss? so}", "id", id, "name", stated(asset->file->name),
                     "type", kiln_media_type(asset->media), "hash", asset->file->hash, "bytes",
                     asset->file->bytes, "source", stated(asset->provenance->source), "ai",
                     ai == KILN_AI_UNSTATED ? json_null() : json_boolean(ai == KILN_AI_YES));
}

static void set_result(Call *call, Credits credits) {
    json_t *groups = json_array();
    json_t *by_ai = json_pack("{s[] s[] s[]}", "yes", "no", "unstated");
    json_t *unstated = json_array();
    json_t *members = NULL;
    for (size_t i = 0; i < credits.count; i++) {
        const KilnProvenance *provenance = credits.items[i]->provenance;
        const char *id = id_of(credits.items[i], call->arena);
        if (starts_group(credits, i)) {
            members = json_array();
            json_array_append_new(
                groups, json_pack("{ss? ss? so}", "author", stated(provenance->author), "licence",
                                  stated(provenance->licence), "assets", members));
        }
        json_array_append_new(members, describe_asset(credits.items[i], id));
        json_array_append_new(json_object_get(by_ai, KilnAiUse_choices[provenance->ai].name),
                              json_string(id));
        json_t *fields = json_array();
        for (const char *const *name = provenance_unstated(provenance, call->arena); *name;
             name++) {
            json_array_append_new(fields, json_string(*name));
        }
        if (json_array_size(fields) > 0) {
            json_array_append_new(unstated, json_pack("{ss sO}", "id", id, "fields", fields));
        }
        json_decref(fields);
    }
    call_set(call, "credits", groups);
    call_set(call, "ai", by_ai);
    call_set(call, "unstated", unstated);
}

typedef struct Page {
    FILE *out;
    KilnArena *arena;
    bool markdown;
} Page;

// Markdown takes any ASCII punctuation after a backslash as itself. Marks that can mean nothing
// where they stand are left alone, so that the file reads well too.
static void put_text(Page page, const char *text) {
    for (const char *next = text; *next; next++) {
        bool within_word = next > text && isalnum((unsigned char)next[-1]);
        bool harmless = strchr(",;/'\"?%=", *next) ||
                        (strchr(".-", *next) && within_word && isalnum((unsigned char)next[1]));
        if (page.markdown && *next == ' ' && next == text) {
            fputs("&#32;", page.out);
            continue;
        }
        if (page.markdown && ispunct((unsigned char)*next) && !harmless) {
            fputc('\\', page.out);
        }
        fputc(*next, page.out);
    }
}

static void start_heading(Page page) {
    fputs(page.markdown ? "\n## " : "\n", page.out);
}

static void end_heading(Page page) {
    fputs(page.markdown ? "\n\n" : "\n", page.out);
}

static void put_item(Page page, const KilnAsset *asset) {
    fputs(page.markdown ? "- " : "  ", page.out);
    put_text(page, *asset->file->name ? asset->file->name : asset->node->id);
    fputs(" (", page.out);
    put_text(page, asset->node->document->header.id);
    fputc('/', page.out);
    put_text(page, asset->node->id);
    fputc(')', page.out);
}

static void put_groups(Page page, Credits credits) {
    for (size_t i = 0; i < credits.count; i++) {
        const KilnProvenance *provenance = credits.items[i]->provenance;
        if (starts_group(credits, i)) {
            start_heading(page);
            put_text(page, *provenance->author ? provenance->author : "Author not stated");
            fputs(" (", page.out);
            put_text(page, *provenance->licence ? provenance->licence : "licence not stated");
            fputc(')', page.out);
            end_heading(page);
        }
        put_item(page, credits.items[i]);
        fputs(*provenance->source ? ", from " : "", page.out);
        put_text(page, provenance->source);
        fputc('\n', page.out);
    }
}

static size_t count_ai(Credits credits, KilnAiUse ai) {
    size_t count = 0;
    for (size_t i = 0; i < credits.count; i++) {
        count += credits.items[i]->provenance->ai == ai;
    }
    return count;
}

static void put_ai(Page page, Credits credits) {
    start_heading(page);
    fputs("Made with AI", page.out);
    end_heading(page);
    fprintf(page.out, "%sYes: %zu. No: %zu. Not stated: %zu.\n", page.markdown ? "" : "  ",
            count_ai(credits, KILN_AI_YES), count_ai(credits, KILN_AI_NO),
            count_ai(credits, KILN_AI_UNSTATED));
    fputs(page.markdown && count_ai(credits, KILN_AI_YES) > 0 ? "\n" : "", page.out);
    for (size_t i = 0; i < credits.count; i++) {
        if (credits.items[i]->provenance->ai == KILN_AI_YES) {
            put_item(page, credits.items[i]);
            fputc('\n', page.out);
        }
    }
}

static void put_unstated(Page page, Credits credits) {
    bool begun = false;
    for (size_t i = 0; i < credits.count; i++) {
        const char *const *names = provenance_unstated(credits.items[i]->provenance, page.arena);
        if (!*names) {
            continue;
        }
        if (!begun) {
            start_heading(page);
            fputs("Not stated", page.out);
            end_heading(page);
            begun = true;
        }
        put_item(page, credits.items[i]);
        for (size_t j = 0; names[j]; j++) {
            fprintf(page.out, "%s %s", j ? "," : ":", names[j]);
        }
        fputc('\n', page.out);
    }
}

static void put_page(Page page, Credits credits) {
    fputs(page.markdown ? "# Credits\n" : "Credits\n", page.out);
    if (credits.count == 0) {
        fputs("\nThere are no imported assets.\n", page.out);
        return;
    }
    put_groups(page, credits);
    put_ai(page, credits);
    put_unstated(page, credits);
}

static void write_markdown(Call *call, Credits credits) {
    const char *file = call_text(call, "output");
    TextBuffer buffer;
    put_page((Page){text_buffer_open(&buffer), call->arena, true}, credits);
    if (output_write_text(call, file, text_buffer_close(&buffer, call->arena))) {
        output_list(call, file);
    }
}

static bool check_output(Call *call) {
    const char *extension = strrchr(call_text(call, "output"), '.');
    if (extension && kiln_words_contain(".json .sbp", extension)) {
        return call_fail(call, "usage", "Name it with .md. Standard output carries the JSON.",
                         "the file is Markdown, and must not replace a document or a pack");
    }
    return output_check(call, "output");
}

static void run(Call *call) {
    bool to_file = call_given(call, "output");
    if (to_file && !check_output(call)) {
        return;
    }
    const Source *sources = content_read(call);
    Content content = {0};
    if (sources && content_load(call, sources, call->operand_count, &content)) {
        Credits credits = gather(&content, call->arena);
        set_result(call, credits);
        if (to_file) {
            write_markdown(call, credits);
        } else {
            put_page((Page){call->text, call->arena}, credits);
        }
    }
    content_release(call, &content);
}

static const Option options[] = {
    {"output", "FILE", "Where to write them, as Markdown.", .letter = 'o'},
    {0},
};

const Command command_credits = {"credits",
                                 "DOC...|PACK",
                                 1,
                                 ANY_NUMBER,
                                 "List who made each asset, its licence, and whether AI made it.",
                                 options,
                                 run};
