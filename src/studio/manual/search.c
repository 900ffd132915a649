#include "studio/manual/search.h"

#include "author/describe.h"
#include "author/text_buffer.h"
#include "base/text.h"
#include "document/engine.h"
#include "studio/content.h"
#include "studio/manual/builtins.h"
#include "studio/manual/manual.h"
#include "studio/manual/ranking.h"
#include "studio/manual/topics.h"

#include <string.h>

// An author wants something to put in a document more often than something to read.
#define BLOCK_STANDING 1.0
#define PROFILE_STANDING 0.6
#define RECIPE_STANDING 1.0
#define TEMPLATE_STANDING 0.8
#define BUILTIN_STANDING 0.75
#define SECTION_STANDING 0.9

#define WEAKEST_SHOWN 0.4 // As a share of the best score.

enum { MOST_HITS = 6, LONGEST_QUERY = 500 };

// Gathering.

static void add(Articles *articles, Article article, KilnArena *arena) {
    articles->items = kiln_arena_grow(arena, articles->items, articles->count, sizeof article);
    articles->items[articles->count++] = article;
}

// Every text within some JSON that is under one of these keys.
static void print_texts(FILE *out, json_t *json, const char *keys) {
    for (size_t i = 0; i < json_array_size(json); i++) {
        print_texts(out, json_array_get(json, i), keys);
    }
    for (void *next = json_object_iter(json); next; next = json_object_iter_next(json, next)) {
        json_t *value = json_object_iter_value(next);
        if (!json_is_string(value)) {
            print_texts(out, value, keys);
        } else if (kiln_words_contain(keys, json_object_iter_key(next))) {
            fprintf(out, "%s, ", json_string_value(value));
        }
    }
}

// Takes the JSON.
static const char *texts_of(json_t *json, const char *keys, KilnArena *arena) {
    TextBuffer buffer;
    print_texts(text_buffer_open(&buffer), json, keys);
    json_decref(json);
    return text_buffer_close(&buffer, arena);
}

// Some blocks are only for the game's programmers, to describe the game with.
static double standing_of(const KilnEngine *engine, const KilnBlock *block) {
    for (uint32_t i = 0; i < engine->kind_count; i++) {
        if (!engine->kinds[i]->profile && kiln_block_allowed(block, engine->kinds[i])) {
            return BLOCK_STANDING;
        }
    }
    return PROFILE_STANDING;
}

// Their names say what people make with it.
static const char *name_examples(const KilnBlock *block, KilnArena *arena) {
    const char *folder = kiln_arena_print(arena, "examples/%s/", block->name);
    json_t *examples = json_array();
    for (size_t i = 0; studio_files[i][0]; i++) {
        if (kiln_text_after(studio_files[i][0], folder)) {
            json_array_append_new(examples, json_loads(studio_files[i][1], 0, NULL));
        }
    }
    return texts_of(examples, "name notes id", arena);
}

static void add_blocks(Articles *articles, const Call *call) {
    KilnArena *arena = call->arena;
    for (uint32_t i = 0; i < call->engine->block_count; i++) {
        const KilnBlock *block = call->engine->blocks[i];
        const char *dot = strchr(block->name, '.');
        const char *prose = kiln_arena_print(
            arena, "%s%s",
            texts_of(describe_block(call->engine, block, arena), "details name doc", arena),
            name_examples(block, arena));
        add(articles,
            (Article){"block",
                      block->name,
                      block->summary,
                      {dot ? dot + 1 : block->name, block->known_as, block->summary, prose},
                      standing_of(call->engine, block)},
            arena);
    }
    const char *summary = "The game's signals, the inputs of formulas, and a document's limits.";
    const char *prose = texts_of(describe_game(call->engine, arena), "name doc", arena);
    add(articles,
        (Article){"manual", GAME_TOPIC, summary, {NULL, NULL, summary, prose}, SECTION_STANDING},
        arena);
}

static void add_documents(Articles *articles, KilnArena *arena, const char *folder,
                          const char *kind, double standing) {
    for (size_t i = 0; studio_files[i][0]; i++) {
        const char *path = studio_files[i][0];
        if (kiln_text_after(path, folder)) {
            json_t *document = json_loads(studio_files[i][1], 0, NULL);
            const char *name = kiln_arena_copy(arena, path, (size_t)(strrchr(path, '.') - path));
            const char *summary = topics_summary(arena, document);
            const char *prose = texts_of(document, "notes name id", arena);
            add(articles, (Article){kind, name, summary, {NULL, name, summary, prose}, standing},
                arena);
        }
    }
}

static void add_builtins(Articles *articles, const Call *call) {
    Builtins builtins = builtins_list(call);
    for (const Builtin *next = builtins.items; next < builtins.items + builtins.count; next++) {
        const char *name = strchr(next->reference, ':') + 1;
        const char *sort = next->block->known_as ? next->block->known_as : "";
        const char *about = next->summary == next->block->summary
                                ? sort
                                : kiln_arena_print(call->arena, "%s, %s", next->summary, sort);
        add(articles,
            (Article){
                "built-in", next->reference, next->summary, {name, NULL, about}, BUILTIN_STANDING},
            call->arena);
    }
}

static void add_page(Articles *articles, const Call *call, const char *path, const char *text) {
    KilnArena *arena = call->arena;
    const char *page = topics_page_name(call, path);
    PageSections sections = manual_sections(arena, text);
    const PageSection *top = sections.items;
    for (const PageSection *next = top; next < top + sections.count; next++) {
        const char *name =
            next == top ? page : kiln_arena_print(arena, "%s#%s", page, next->anchor);
        const char *summary =
            next == top ? top->title : kiln_arena_print(arena, "%s: %s", top->title, next->title);
        const char *prose = kiln_arena_copy(arena, next->start, next->own_length);
        add(articles,
            (Article){"manual",
                      name,
                      summary,
                      {next == top ? page : NULL, next->title, NULL, prose},
                      SECTION_STANDING},
            arena);
    }
}

static Articles gather(const Call *call) {
    Articles articles = {0};
    add_blocks(&articles, call);
    add_documents(&articles, call->arena, "recipes/", "recipe", RECIPE_STANDING);
    add_documents(&articles, call->arena, "templates/", "template", TEMPLATE_STANDING);
    add_documents(&articles, call->arena, "proof/", "built-in", BUILTIN_STANDING);
    add_builtins(&articles, call);
    for (size_t i = 0; manual_files[i][0]; i++) {
        add_page(&articles, call, manual_files[i][0], manual_files[i][1]);
    }
    return articles;
}

// Reporting.

static size_t report_hits(Call *call, Articles articles) {
    json_t *hits = json_array();
    call_set(call, "hits", hits);
    for (size_t i = 0; i < articles.count && i < MOST_HITS; i++) {
        const Article *hit = &articles.items[i];
        if (hit->score > 0 && hit->score >= WEAKEST_SHOWN * articles.items[0].score) {
            const char *command = kiln_arena_print(call->arena, "kiln docs %s", hit->name);
            json_array_append_new(hits,
                                  json_pack("{ss ss ss ss}", "kind", hit->kind, "name", hit->name,
                                            "summary", hit->summary, "command", command));
            fprintf(call->text, "%-9s%-37s %s\n", hit->kind, command, hit->summary);
        }
    }
    return json_array_size(hits);
}

// Returns whether any word was unknown.
static bool report_words(Call *call, Query query) {
    json_t *corrected = json_object();
    json_t *unknown = json_array();
    call_set(call, "corrected", corrected);
    call_set(call, "unknown", unknown);
    for (const QueryWord *word = query.words; word < query.words + query.count; word++) {
        if (!word->read) {
            json_array_append_new(unknown, json_string(word->typed));
            fprintf(call->text, "Nothing mentions \"%s\".\n", word->typed);
        } else if (word->read != word->typed) {
            json_object_set_new(corrected, word->typed, json_string(word->read));
            fprintf(call->text, "Read \"%s\" as \"%s\".\n", word->typed, word->read);
        }
    }
    return json_array_size(unknown) > 0;
}

void search_run(Call *call, const char *text) {
    int32_t length = kiln_text_length(text);
    if (length < 0 || length > LONGEST_QUERY) {
        call_fail(call, "usage", "Say what you want in a few words of English.",
                  "a search is one line of UTF-8, of at most %d characters", LONGEST_QUERY);
        return;
    }
    KilnError error;
    Stemmer *stemmer = stemmer_open(call->arena, &error);
    if (!stemmer) {
        call_fail(call, "missing-library", "Install the Debian package libstemmer0d.", "%s",
                  error.message);
        return;
    }
    Articles articles = gather(call);
    Query query = ranking_sort(articles, text, stemmer, call->arena);
    stemmer_close(stemmer);
    if (query.count == 0) {
        call_fail(call, "usage", "Say what you want, as in --search \"moving platform\".",
                  "\"%s\" has no word to search for", text);
        return;
    }
    bool unknown = report_words(call, query);
    if (report_hits(call, articles) == 0 || unknown) {
        const char *hint = "Try other words. If no block can do it, `kiln request` records what "
                           "is lacking for the game's programmers.";
        call_set(call, "hint", json_string(hint));
        fprintf(call->text, "%s\n", hint);
    }
}
