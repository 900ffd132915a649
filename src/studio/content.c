#include "studio/content.h"

#include "base/text.h"
#include "gate/builtin.h"
#include "gate/fitting.h"
#include "kiln/block.h"
#include "studio/arenas.h"
#include "studio/assets/store.h"
#include "studio/choices.h"

#include <string.h>

enum { USUAL_BOTS = 4 };

const KilnBuiltin *content_find_builtin(Call *call, const char *name) {
    const KilnGame *game = call->game;
    const KilnBuiltin *builtin = builtin_find(game, name);
    const char **names = KILN_NEW(call->arena, const char *, game->builtin_count);
    for (uint32_t i = 0; i < game->builtin_count && !builtin; i++) {
        names[i] = kiln_arena_print(call->arena, BUILTIN_PREFIX "%s", game->builtins[i].name);
    }
    if (!builtin) {
        call_fail_unknown(call, "built-in", name, names, game->builtin_count);
    }
    return builtin;
}

Source content_builtin_source(const Call *call, const KilnBuiltin *builtin, const char *id) {
    KilnArena *arena = call->arena;
    KilnBytes pack =
        builtin_pack(call->engine, builtin, id ? id : builtin_id(builtin, arena), arena);
    return (Source){kiln_arena_print(arena, BUILTIN_PREFIX "%s", builtin->name),
                    kiln_arena_copy(arena, pack.size ? (const char *)pack.data : "", pack.size),
                    pack.size};
}

bool content_read_operand(Call *call, const char *operand, Source *source) {
    if (!kiln_text_after(operand, BUILTIN_PREFIX)) {
        return source_read(source, operand, MAX_DOCUMENT_MEGABYTES, call->diagnostics);
    }
    const KilnBuiltin *builtin = content_find_builtin(call, operand);
    if (builtin) {
        *source = content_builtin_source(call, builtin, NULL);
    }
    return builtin != NULL;
}

// Of packs alone, the content is the last to load, as it comes after all that it uses.
static void take_pack(Content *content) {
    Libraries *libraries = &content->libraries;
    uint32_t last = --libraries->count;
    content->file = libraries->sources[last].file;
    content->bytes = libraries->files[last].bytes;
    content->pack = (KilnPack *)libraries->loaded[last].pack;
}

static void compile(Call *call, Content *content) {
    const Libraries *libraries = &content->libraries;
    CompileDesc desc = content->compile;
    const Source *documents = desc.sources;
    size_t count = desc.count;
    desc.lint = content->lint;
    desc.inspector = content->check_assets ? assets_inspector(call->arena) : (Inspector){0};
    Compiled compiled = compile_sources(&desc, call->diagnostics);
    content->file = documents[0].file;
    content->bytes = compiled.pack;
    content->subject = compiled.subject;

    KilnPackDesc pack = {content->bytes, content->variant, libraries->loaded, libraries->count};
    KilnError error;
    if (pack.bytes.data &&
        kiln_pack_load_with(call->engine, &pack, &content->pack, &error) != KILN_OK) {
        refuse_pack(call, content->file, &error);
    }
    content->homes = KILN_NEW(call->arena, const char *, count);
    for (size_t i = 0; content->pack && i < count; i++) {
        const KilnDocument *document = kiln_pack_find(content->pack, compiled.ids[i]);
        content->homes[document - kiln_pack_document(content->pack, 0)] = documents[i].file;
    }
}

const char *content_file_of(const Content *content, const KilnDocument *document) {
    const Libraries *libraries = &content->libraries;
    for (uint32_t i = 0; document && i < libraries->count; i++) {
        if (kiln_pack_find(libraries->loaded[i].pack, document->header.id) == document) {
            return source_file_of(&libraries->sources[i], document->header.id);
        }
    }
    return content->homes ? content->homes[document - kiln_pack_document(content->pack, 0)]
                          : content->file;
}

bool content_load(Call *call, const Source *sources, size_t count, Content *content) {
    if (!content->switched && !switches_read(call, &content->rules, &content->variant)) {
        return false;
    }
    const Libraries *libraries = &content->libraries;
    bool whole = libraries_load(call, sources, count, content->variant, &content->libraries);
    content->compile = libraries_compile_desc(call, sources, count, libraries);
    if (content->compile.count > 0) {
        compile(call, content);
    } else if (whole) {
        take_pack(content);
        whole = !content->check_assets || assets_check_pack(call, content->pack, content->file);
    }
    if (!whole || !content->pack) {
        return false;
    }
    for (uint32_t i = 0; i < libraries->count && call->diagnostics->errors == 0; i++) {
        if (!libraries_need(libraries, content->pack, i)) {
            return call_fail(
                call, "usage",
                "Give documents or one pack, and only the library packs that they use.",
                "%s is a pack that %s does not use", libraries->sources[i].file, content->file);
        }
    }
    return true;
}

const KilnDocument *content_find_map(Call *call, const Content *content, const char *wanted) {
    const char **ids = KILN_NEW(call->arena, const char *, kiln_pack_count(content->pack));
    size_t count = 0;
    bool worn = false;
    for (uint32_t i = 0; i < kiln_pack_count(content->pack); i++) {
        const KilnDocument *document = kiln_pack_document(content->pack, i);
        worn |= document->kind->worn;
        if (document->kind->playable && (!wanted || strcmp(document->header.id, wanted) == 0)) {
            return document;
        }
        ids[count] = document->header.id;
        count += document->kind->playable;
    }
    if (count > 0) {
        call_fail_unknown(call, "map", wanted, ids, count);
        return NULL;
    }
    diagnostics_add(
        call->diagnostics,
        (Diagnostic){
            .code = "no-map",
            .file = content->file,
            .message = "there is no map here",
            .hint = worn ? "A cosmetic changes nothing in play. `kiln preview` shows one, and "
                           "`kiln probe` lists its signals."
                         : "To see a rig, palette or theme, give it with a map that uses it. To "
                           "hear sounds, preview them to a WAV file."});
    return NULL;
}

bool content_open_scene(Call *call, Content *content, const KilnDocument *map) {
    if (content->variant.mirror && map->kind->worn) {
        return call_fail(call, "usage", "It turns with its wearer.",
                         "--mirror does nothing for a cosmetic");
    }
    if (content->variant.mirror && !map->mirrorable && !map->kind->staged) {
        return call_fail(call, "usage", "Add \"variants\": {\"mirror\": true} to it.",
                         "%s cannot be mirrored", map->header.id);
    }
    KilnError error;
    if (kiln_scene_create(call->engine, map, &content->scene, &error) != KILN_OK) {
        return refuse_pack(call, content->file, &error);
    }
    content->fewest = content->scene->frame.min_players;
    content->most = content->scene->frame.max_players;
    return true;
}

bool content_open(Call *call, Content *content) {
    const Source *sources = content_read(call);
    return sources && content_load(call, sources, call->operand_count, content);
}

bool content_open_map(Call *call, Content *content) {
    return content_open(call, content) && content_choose_map(call, content);
}

bool content_choose_map(Call *call, Content *content) {
    const char *wanted = call_given(call, "id") ? call_text(call, "id") : content->subject;
    bool worn =
        wanted && wanted == content->subject && kiln_pack_find(content->pack, wanted)->kind->worn;
    const KilnDocument *map = content_find_map(call, content, worn ? NULL : wanted);
    if (!map) {
        return false;
    }
    call_set(call, "id", json_string(map->header.id));
    return content_open_scene(call, content, map);
}

bool content_choose_shown(Call *call, Content *content) {
    const char *wanted = call_given(call, "id") ? call_text(call, "id") : content->subject;
    const KilnDocument *shown = NULL;
    bool has_map = false;
    for (uint32_t i = kiln_pack_count(content->pack); i-- > 0;) {
        const KilnDocument *document = kiln_pack_document(content->pack, i);
        if (!wanted || strcmp(document->header.id, wanted) == 0) {
            shown = kiln_kind_runs(document->kind) ? document : shown;
            has_map |= document->kind->playable;
        }
    }
    if (!shown || has_map) {
        return content_choose_map(call, content);
    }
    call_set(call, "id", json_string(shown->header.id));
    return content_open_scene(call, content, shown) && content_furnish(call, content);
}

bool content_rehearse(Call *call, Content *content) {
    const char *lacking = rehearsal_lacks(call->game);
    if (!content_needs(call, !lacking, lacking) ||
        (!content->arena.name && !arena_choose(call, content, &content->arena))) {
        return false;
    }
    KilnStageDesc film = content_own_desc(content);
    content->rehearsal = rehearsal_stage(&film, &content->arena, call->arena);
    return true;
}

bool content_furnish(Call *call, Content *content) {
    if (!content_cosmetic(content) || content->rehearsal.id) {
        return true;
    }
    const char *lacking = fitting_lacks(call->game);
    Content map = {.switched = true, .variant = content->variant};
    bool found = content_needs(call, !lacking, lacking) &&
                 (content->arena.name || arena_choose(call, content, &content->arena)) &&
                 arena_open(call, &content->arena, &map);
    content->fewest = map.fewest;
    content->most = map.most;
    content_release(call, &map);
    content->rehearsal = content->arena.stage;
    content->rehearsal.variant = content->variant;
    if (content->worn.item_count == 0) {
        KilnStageDesc item = content_own_desc(content);
        fitting_add(&content->worn, &item, call->arena);
    }
    return found;
}

KilnStageDesc content_stage_desc(const Content *content) {
    return content_film(content) || content_cosmetic(content) ? content->rehearsal
                                                              : content_own_desc(content);
}

KilnStageDesc content_own_desc(const Content *content) {
    return (KilnStageDesc){content->bytes, content->scene->document->header.id, content->variant,
                           content->libraries.files, content->libraries.count};
}

bool content_open_stage(Call *call, Content *content) {
    if (content_film(content) ? !content_rehearse(call, content)
                              : !content_furnish(call, content)) {
        return false;
    }
    KilnStageDesc desc = content_stage_desc(content);
    KilnError error;
    call_set(call, "game", json_sprintf("%s %s", call->game->name, call->game->build));
    return call->game->stage_open(&desc, &content->stage, &error) == KILN_OK ||
           refuse_pack(call, content->file, &error);
}

void content_release(const Call *call, Content *content) {
    if (content->stage) {
        call->game->stage_close(content->stage);
    }
    kiln_scene_destroy(content->scene);
    kiln_pack_destroy(content->pack);
    libraries_release(&content->libraries);
    *content = (Content){0};
}

Choices mode_choices(const Call *call) {
    return (Choices){call->game->modes, call->game->mode_count};
}

bool content_plan_rules(Call *call, const Content *content, KilnMatchDesc *desc) {
    if (!call_chosen(call, "mode", &desc->mode) ||
        !call_number(call, "seed", 0, LARGEST_SEED, &desc->seed)) {
        return false;
    }
    desc->rules = content->rules;
    call_set(call, "seed", json_integer((json_int_t)desc->seed));
    call_set(call, "mode", json_string(call->game->modes[desc->mode]));
    return true;
}

bool content_plan_match(Call *call, const Content *content, bool empty, KilnMatchDesc *desc) {
    if (content_film(content)) {
        desc->players = KILN_ROLE_COUNT;
        return (!call_given(call, "bots") || call_fail(call, "usage", "A film has two players.",
                                                       "--bots does nothing for a film")) &&
               content_plan_rules(call, content, desc);
    }
    uint64_t bots = (uint64_t)kiln_clamp(USUAL_BOTS, content->fewest, content->most);
    if ((call_given(call, "bots") &&
         !call_number(call, "bots", empty ? 0 : 2, KILN_MAX_PLAYERS, &bots)) ||
        !content_plan_rules(call, content, desc)) {
        return false;
    }
    if (bots > 0 && (bots < (uint64_t)content->fewest || bots > (uint64_t)content->most)) {
        return call_fail(call, "usage", "Change --bots, or `players` in map.frame.",
                         "the map is for %d to %d players", content->fewest, content->most);
    }
    desc->players = (uint32_t)bots;
    call_set(call, "bots", json_integer(desc->players));
    return bots == 0 || content_needs(call, call->game->bot, "bots");
}

bool content_needs(Call *call, bool present, const char *part) {
    return present ||
           call_fail(call, "unsupported", "Fill in that part of its KilnGame.",
                     "%s has no %s, which %s needs", call->game->name, part, call->command->name);
}
