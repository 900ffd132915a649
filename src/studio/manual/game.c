#include "studio/manual/game.h"

#include "author/describe.h"
#include "author/explain/words.h"
#include "author/member.h"
#include "author/text_buffer.h"
#include "base/text.h"
#include "kiln/profile.h"
#include "studio/arenas.h"
#include "studio/manual/builtins.h"
#include "studio/manual/wearing.h"

static json_t *list_classes(const KilnDocument *profile) {
    json_t *classes = json_pack("{s[]}", KILN_UNARMED);
    for (uint32_t i = 0; i < profile->node_count; i++) {
        const KilnNode *node = &profile->nodes[i];
        if (node->block != &kiln_profile_weapon) {
            continue;
        }
        const char *type = ((const KilnItemParams *)node->params)->type;
        if (!json_object_get(classes, type)) {
            json_object_set_new(classes, type, json_array());
        }
        json_array_append_new(json_object_get(classes, type), json_string(node->id));
    }
    return classes;
}

static json_t *list_names(Builtins builtins, const char *prefix) {
    json_t *names = json_array();
    for (size_t i = 0; i < builtins.count; i++) {
        const char *name = kiln_text_after(builtins.items[i].reference, prefix);
        if (name) {
            json_array_append_new(names, json_string(name));
        }
    }
    return names;
}

static json_t *list_takes(Builtins builtins, KilnArena *arena) {
    json_t *takes = json_array();
    for (const Builtin *next = builtins.items; next < builtins.items + builtins.count; next++) {
        const char *name = kiln_text_after(next->reference, "builtin:take/");
        if (name) {
            const KilnNode *node = next->nodes;
            const char *does =
                sentence_fill(&(Speaker){arena, node->document}, node->block->sentence,
                              node->block->params, node->params, &(uint64_t){0});
            json_array_append_new(
                takes, json_pack("{ss so}", "name", name, "doc", json_sprintf("It %s.", does)));
        }
    }
    return takes;
}

static json_t *list_arenas(const Call *call) {
    Choices arenas = arena_choices(call);
    json_t *names = json_array();
    for (size_t i = 0; i < arenas.count; i++) {
        json_array_append_new(names, json_string(arenas.names[i]));
    }
    return names;
}

json_t *game_topic_describe(const Call *call) {
    json_t *description = describe_game(call->engine, call->arena);
    const KilnDocument *profile = kiln_engine_profile(call->engine);
    if (profile && call->game->shows_films) {
        Builtins builtins = builtins_list(call);
        json_object_set_new(description, "films",
                            json_pack("{so so so so}", "classes", list_classes(profile), "poses",
                                      list_names(builtins, "builtin:pose/"), "takes",
                                      list_takes(builtins, call->arena), "arenas",
                                      list_arenas(call)));
    }
    if (profile && call->game->dress) {
        json_object_set_new(description, "cosmetics", wearing_topic_describe(call));
    }
    return description;
}

static void write_names(FILE *out, const json_t *names) {
    for (size_t i = 0; i < json_array_size(names); i++) {
        fprintf(out, "%s`%s`", i ? ", " : "", json_string_value(json_array_get(names, i)));
    }
    fputs(json_array_size(names) > 0 ? "" : "none", out);
}

static void write_line(FILE *out, const char *lead, const json_t *names) {
    fprintf(out, "\n%s: ", lead);
    write_names(out, names);
    fputs(".\n", out);
}

static void write_films(FILE *out, json_t *films) {
    fputs("\n## For films\n\n| Class | Weapons, as `builtin:weapon/ID` |\n|---|---|\n", out);
    json_t *classes = json_object_get(films, "classes");
    for (void *next = json_object_iter(classes); next;
         next = json_object_iter_next(classes, next)) {
        fprintf(out, "| `%s` | ", json_object_iter_key(next));
        write_names(out, json_object_iter_value(next));
        fputs(" |\n", out);
    }
    const json_t *takes = json_object_get(films, "takes");
    for (size_t i = 0; i < json_array_size(takes); i++) {
        const json_t *take = json_array_get(takes, i);
        fprintf(out, "%s| `%s` | %s |\n",
                i ? "" : "\n| Take, as `builtin:take/ID` | What it does |\n|---|---|\n",
                member_text(take, "name"), member_text(take, "doc"));
    }
    write_line(out, "Poses, as `builtin:pose/ID`", json_object_get(films, "poses"));
    write_line(out, "Arenas, for `--arena`", json_object_get(films, "arenas"));
}

const char *game_topic_page(json_t *description, KilnArena *arena) {
    TextBuffer buffer;
    FILE *out = text_buffer_open(&buffer);
    fputs(describe_game_page(description, arena), out);
    if (json_object_get(description, "films")) {
        write_films(out, json_object_get(description, "films"));
    }
    if (json_object_get(description, "cosmetics")) {
        wearing_topic_write(out, json_object_get(description, "cosmetics"));
    }
    return text_buffer_close(&buffer, arena);
}
