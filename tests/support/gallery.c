#include "support/gallery.h"

#include "author/compile.h"

#include <string.h>

enum { MOST_MARKS = 16384 };

static Gallery gallery;
static KilnArena arena;
static KilnEngine *engine;
static KilnPack *pack;
static KilnDrawList list;
static Mark marks[MOST_MARKS];
static int mark_count;

static Source source_of(const char *name, const char *text) {
    char *json = kiln_arena_copy(&arena, text, strlen(text));
    for (char *quote = strchr(json, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return (Source){name, json, strlen(json)};
}

static KilnBytes compile(Blocks blocks, const char *shared, Diagnostics *diagnostics) {
    gallery_close(NULL);
    engine = brawl_engine();
    const char *text = "{'doc':'map','id':'gallery','variants':{'mirror':true},'blocks':[{'b':'map."
                       "frame','id':'frame','p':{'size':['80m','30m'],'camera':'follow'}}";
    for (; *blocks; blocks++) {
        text = kiln_arena_print(&arena, "%s%s", text, *blocks);
    }
    Source sources[] = {source_of("map", kiln_arena_print(&arena, "%s]}", text)),
                        source_of("shared", shared ? shared : "")};
    *diagnostics = (Diagnostics){.arena = &arena};
    return compile_sources(&(CompileDesc){engine, sources, shared ? 2 : 1}, diagnostics).pack;
}

Gallery *gallery_open(Blocks blocks, GalleryDesc desc) {
    Diagnostics diagnostics;
    KilnBytes bytes = compile(blocks, desc.shared, &diagnostics);
    for (size_t i = 0; i < diagnostics.count && !bytes.data; i++) {
        print_error("%s: %s\n", diagnostics.items[i].path, diagnostics.items[i].message);
    }
    assert_non_null(bytes.data);
    assert_int_equal(kiln_pack_load_with(engine, &(KilnPackDesc){bytes, desc.variant}, &pack, NULL),
                     KILN_OK);
    assert_int_equal(
        kiln_scene_create(engine, kiln_pack_find(pack, "gallery"), &gallery.scene, NULL), KILN_OK);
    assert_int_equal(kiln_scenery_create(gallery.scene, desc.budget, &gallery.scenery, NULL),
                     KILN_OK);
    KilnWorldDesc world = {desc.seed, desc.rules, .shown = true};
    assert_int_equal(kiln_world_create(gallery.scene, &world, &gallery.world, NULL), KILN_OK);
    assert_true(kiln_draw_list_init(&list, &arena, MOST_MARKS));
    gallery.view = (KilnView){{1200, 675}, {0, 5}, 50};
    return &gallery;
}

int gallery_close(void **state) {
    (void)state;
    kiln_world_destroy(gallery.world);
    kiln_scenery_destroy(gallery.scenery);
    kiln_scene_destroy(gallery.scene);
    kiln_pack_destroy(pack);
    kiln_engine_destroy(engine);
    kiln_arena_release(&arena);
    gallery = (Gallery){0};
    arena = (KilnArena){0};
    pack = NULL;
    engine = NULL;
    return 0;
}

const char *gallery_problems(Blocks blocks) {
    Diagnostics diagnostics;
    compile(blocks, NULL, &diagnostics);
    const char *codes = "";
    for (size_t i = 0; i < diagnostics.count; i++) {
        codes = kiln_arena_print(&arena, "%s%s%s", codes, i ? " " : "", diagnostics.items[i].code);
    }
    return codes;
}

void gallery_run_to(KilnTicks tick) {
    assert_true(kiln_world_tick(gallery.world) <= tick);
    while (kiln_world_tick(gallery.world) < tick) {
        kiln_world_step(gallery.world, &(KilnTickDesc){gallery.bodies, gallery.body_count});
    }
    gallery.view.time = (float)tick / KILN_TICK_RATE;
}

int gallery_signal(const char *name) {
    uint32_t slot = kiln_document_slot(gallery.scene->document, name);
    assert_int_not_equal(slot, 0);
    return kiln_world_signals(gallery.world)[slot];
}

float gallery_value(const char *id, const char *parameter, uint32_t instance) {
    const KilnDocument *document = gallery.scene->document;
    const KilnNode *node = document->nodes;
    while (strcmp(node->id, id) != 0) {
        assert_true(++node < document->nodes + document->node_count);
    }
    const KilnType *type = node->block->params;
    const KilnField *field = type->fields;
    while (strcmp(field->name, parameter) != 0) {
        assert_true(++field < type->fields + type->count);
    }
    const KilnValue *value = (const void *)((const uint8_t *)node->params + field->offset);
    return kiln_canvas_value_of(&(KilnCanvas){.world = gallery.world}, value, instance);
}

static KilnGroup within(KilnGroup outer, KilnGroup inner) {
    inner.transform = kiln_transform_compose(outer.transform, inner.transform);
    inner.tone = kiln_tone_compose(outer.tone, inner.tone);
    inner.opacity *= outer.opacity;
    inner.clip = inner.clipped ? kiln_rect_transform(inner.clip, inner.transform) : outer.clip;
    inner.clipped |= outer.clipped;
    return inner;
}

// Gives the command after the end of the group.
static const KilnCommand *flatten(const KilnCommand *next, const KilnCommand *end,
                                  KilnGroup group) {
    while (next < end) {
        const KilnCommand *command = next++;
        if (command->kind == KILN_DRAW_END_GROUP) {
            break;
        }
        if (command->kind == KILN_DRAW_BEGIN_GROUP) {
            next = flatten(next, end, within(group, *command->group));
        } else if (command->kind == KILN_DRAW_PICTURE) {
            const KilnPicture *picture = command->placed.picture;
            flatten(picture->commands, picture->commands + picture->count,
                    within(group, kiln_group(command->placed.transform)));
        } else {
            KilnRect bounds = kiln_rect_transform(kiln_command_bounds(command), group.transform);
            assert_true(mark_count < MOST_MARKS);
            marks[mark_count++] = (Mark){command,
                                         group.transform,
                                         kiln_point_lerp(bounds.min, bounds.max, 0.5F),
                                         bounds,
                                         kiln_tone_apply(&group.tone, command->paint.color),
                                         group.opacity,
                                         group.clipped,
                                         group.clip};
        }
    }
    return next;
}

Marks gallery_draw(KilnLayer layer) {
    kiln_draw_list_clear(&list);
    kiln_scenery_draw(gallery.scenery, gallery.world, &gallery.view, layer, layer, &list);
    assert_int_equal(list.dropped, 0);

    // The layer's own group goes from metres to pixels, which is left out.
    KilnGroup whole = *list.commands[0].group;
    whole.transform = kiln_translation((KilnPoint){0, 0});
    mark_count = 0;
    flatten(list.commands + 1, list.commands + list.count, whole);
    return (Marks){marks, mark_count};
}

Marks marks_in(const KilnDrawList *drawn, const KilnOrigin *origin) {
    static KilnCommand kept[MOST_MARKS];
    assert_true(drawn->count <= MOST_MARKS);
    uint32_t count = 0;
    for (uint32_t i = 0; i < drawn->count; i++) {
        kept[count] = drawn->commands[i];
        count +=
            !origin || kept[count].kind >= KILN_DRAW_BEGIN_GROUP ||
            (drawn->origins[i].block == origin->block && drawn->origins[i].film == origin->film);
    }
    mark_count = 0;
    flatten(kept, kept + count, kiln_group(kiln_translation((KilnPoint){0, 0})));
    return (Marks){marks, mark_count};
}

uint32_t shapes_in(Marks drawn) {
    uint32_t shapes = 0;
    for (int i = 0; i < drawn.count; i++) {
        const KilnCommand *command = drawn.items[i].command;
        uint32_t points = command->kind == KILN_DRAW_PATH     ? command->path.count
                          : command->kind == KILN_DRAW_STROKE ? command->stroke.count
                                                              : 0;
        shapes += 1 + points / 8;
    }
    return shapes;
}

Marks gallery_top(void) {
    return gallery_draw(KILN_LAYER_TOP);
}

const char *gallery_words(KilnLayer layer) {
    for (int i = gallery_draw(layer).count; i-- > 0;) {
        if (marks[i].command->kind == KILN_DRAW_TEXT) {
            return marks[i].command->label.text;
        }
    }
    return "";
}

KilnSoundList gallery_listen(void) {
    KilnSoundList sounds = {0};
    kiln_scenery_listen(gallery.scenery, gallery.world, &gallery.view, &sounds);
    return without_music(sounds, gallery.scene->engine);
}
