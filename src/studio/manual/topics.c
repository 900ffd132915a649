#include "studio/manual/topics.h"

#include "author/member.h"
#include "base/text.h"
#include "document/engine.h"
#include "studio/content.h"
#include "studio/manual/builtins.h"
#include "studio/manual/manual.h"

#include <string.h>

#define PAGE_ENDING ".md"
#define DOCUMENT_ENDING ".json"

static const char *without_ending(KilnArena *arena, const char *name, const char *ending) {
    size_t length = strlen(name);
    size_t cut = strlen(ending);
    bool has_it = length > cut && strcmp(name + length - cut, ending) == 0;
    return kiln_arena_copy(arena, name, has_it ? length - cut : length);
}

// Pages link to each other by relative paths, which are accepted as they are written.
static const char *within_manual(const char *link) {
    while (kiln_text_after(link, "../")) {
        link = kiln_text_after(link, "../");
    }
    return kiln_text_after(link, "docs/") ? kiln_text_after(link, "docs/") : link;
}

const KilnBlock *topics_find_block(const Call *call, const char *name) {
    const char *page = kiln_text_after(within_manual(name), "blocks/");
    return kiln_engine_block(call->engine,
                             page ? without_ending(call->arena, page, PAGE_ENDING) : name);
}

const char *topics_page_name(const Call *call, const char *path) {
    const char *bare = without_ending(call->arena, path, PAGE_ENDING);
    return strcmp(bare, GAME_TOPIC) == 0 || kiln_engine_block(call->engine, bare) ? path : bare;
}

const char *topics_summary(KilnArena *arena, json_t *document) {
    const char *text =
        json_string_value(json_object_get(json_object_get(document, "studio"), "notes"));
    text = text ? text : member_text(document, "name");
    text = text ? text : "";
    const char *stop = strstr(text, ". ");
    return kiln_arena_copy(arena, text, stop ? (size_t)(stop + 1 - text) : strlen(text));
}

void topics_list(Call *call) {
    json_t *pages = json_array();
    call_set(call, "pages", pages);
    fputs("\nThe manual:\n", call->text);
    for (size_t i = 0; manual_files[i][0]; i++) {
        const char *name = topics_page_name(call, manual_files[i][0]);
        const char *title = manual_sections(call->arena, manual_files[i][1]).items[0].title;
        json_array_append_new(pages, json_pack("{ss ss}", "name", name, "title", title));
        fprintf(call->text, "%-17s%s\n", name, title);
    }
    fputs("\n`kiln docs NAME` shows any of those, and `kiln docs PAGE#SECTION` a part of a page.\n"
          "`kiln docs " GAME_TOPIC
          "` lists the game's signals, the inputs of formulas and the limits.\n"
          "`kiln docs templates` and `kiln docs recipes` list documents to start from.\n"
          "`kiln docs builtin:` lists the themes, rigs, sounds and weapons that a map can name.\n"
          "`kiln docs --search WORDS` finds any of these by what it is for.\n",
          call->text);
}

void topics_mention_page(Call *call, const char *name) {
    const char *path = kiln_arena_print(call->arena, "%s" PAGE_ENDING, name);
    if (embedded_text(manual_files, path)) {
        call_set(call, "page", json_string(path));
        fprintf(call->text, "\n`kiln docs %s` is the manual's page on this.\n", path);
    }
}

static void show_section(Call *call, const char *path, PageSections sections, size_t index) {
    const PageSection *shown = &sections.items[index];
    const char *page = topics_page_name(call, path);
    json_t *within = json_array();
    for (size_t i = index + 1; i < sections.count && sections.items[i].depth > shown->depth; i++) {
        json_array_append_new(within, json_sprintf("%s#%s", page, sections.items[i].anchor));
    }
    call_set(call, "page", json_string(page));
    call_set(call, "title", json_string(shown->title));
    call_set(call, "sections", within);
    call_set(call, "text", json_stringn(shown->start, shown->length));
    fwrite(shown->start, 1, shown->length, call->text);
}

// False when there is no such page.
static bool show_page(Call *call, const char *link) {
    const char *anchor = strchr(link, '#');
    const char *page = kiln_arena_copy(call->arena, link, strcspn(link, "#"));
    const char *path = kiln_arena_print(call->arena, "%s" PAGE_ENDING,
                                        without_ending(call->arena, page, PAGE_ENDING));
    const char *text = embedded_text(manual_files, path);
    if (!text) {
        return false;
    }
    PageSections sections = manual_sections(call->arena, text);
    const char **anchors = KILN_NEW(call->arena, const char *, sections.count);
    for (size_t i = 0; i < sections.count; i++) {
        anchors[i] = sections.items[i].anchor;
        if (!anchor || strcmp(anchor + 1, anchors[i]) == 0) {
            show_section(call, path, sections, i);
            return true;
        }
    }
    call_fail_unknown(call, "section", anchor + 1, anchors, sections.count);
    return true;
}

static bool show_document(Call *call, const char *name) {
    name = without_ending(call->arena, name, DOCUMENT_ENDING);
    const char *text =
        embedded_text(studio_files, kiln_arena_print(call->arena, "%s" DOCUMENT_ENDING, name));
    if (text) {
        call_set(call, "name", json_string(name));
        call_set(call, "document", json_loads(text, 0, NULL));
        fputs(text, call->text);
    }
    return text != NULL;
}

static bool show_folder(Call *call, const char *name) {
    const char *folder =
        kiln_arena_print(call->arena, "%s/", without_ending(call->arena, name, "/"));
    json_t *list = json_array();
    for (size_t i = 0; studio_files[i][0]; i++) {
        if (kiln_text_after(studio_files[i][0], folder)) {
            json_t *document = json_loads(studio_files[i][1], 0, NULL);
            const char *path = without_ending(call->arena, studio_files[i][0], DOCUMENT_ENDING);
            const char *summary = topics_summary(call->arena, document);
            json_array_append_new(list, json_pack("{ss ss}", "name", path, "summary", summary));
            fprintf(call->text, "%-31s %s\n", path, summary);
            json_decref(document);
        }
    }
    bool found = json_array_size(list) > 0;
    if (found) {
        json_object_set(call->result, "documents", list);
    }
    json_decref(list);
    return found;
}

static void report_unknown(Call *call, const char *name) {
    KilnGuess guess = {.word = name};
    for (uint32_t i = 0; i < call->engine->block_count; i++) {
        kiln_guess_offer(&guess, call->engine->blocks[i]->name);
    }
    for (size_t i = 0; manual_files[i][0]; i++) {
        kiln_guess_offer(&guess, topics_page_name(call, manual_files[i][0]));
    }
    for (size_t i = 0; studio_files[i][0]; i++) {
        kiln_guess_offer(&guess, without_ending(call->arena, studio_files[i][0], DOCUMENT_ENDING));
    }
    Builtins builtins = builtins_list(call);
    for (size_t i = 0; i < builtins.count; i++) {
        kiln_guess_offer(&guess, builtins.items[i].reference);
    }
    const char *hint = guess.best
                           ? kiln_arena_print(call->arena, "Did you mean \"%s\"?", guess.best)
                           : "`kiln docs --search WORDS` finds one by what it is for.";
    call_fail(call, "usage", hint, "there is no block, page, template, recipe or built-in \"%s\"",
              name);
}

void topics_show(Call *call, const char *name) {
    if (!show_page(call, within_manual(name)) && !show_document(call, name) &&
        !show_folder(call, name) && !builtins_show(call, name)) {
        report_unknown(call, name);
    }
}
