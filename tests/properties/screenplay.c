// A film grows by drafts. What the compiler refuses is struck out of a draft until it is valid.
#include "screenplay.h"

#include "author/compile.h"
#include "document/engine.h"

enum { BLOCKS_EACH_DRAFT = 7, MOST_REVISIONS = 8, TAKE_TICKS = 130 };

typedef struct Writer {
    Inventor inventor;
    json_t *film; // The last draft that was valid.
    KilnPack *pack;
    uint32_t named; // How many ids have been given out.
} Writer;

static uint32_t below(Writer *writer, size_t count) {
    return (uint32_t)(kiln_random_next(&writer->inventor.random) % count);
}

// Puts null in place of the value at a path, or of the nearest one above it that there is.
static void strike(json_t *film, const char *path, KilnArena *arena) {
    json_t *parent = NULL;
    const char *key = NULL;
    for (json_t *value = film; path && *path;) {
        const char *step = pointer_step(arena, &path);
        json_t *child = json_is_array(value) ? json_array_get(value, strtoul(step, NULL, 10))
                                             : json_object_get(value, step);
        if (!child) {
            break;
        }
        parent = value;
        key = step;
        value = child;
    }
    if (json_is_array(parent)) {
        json_array_set_new(parent, strtoul(key, NULL, 10), json_null());
    } else if (parent) {
        json_object_set_new(parent, key, json_null());
    }
}

// Removes every null, and each block that has lost its parameters.
static void sweep(json_t *value) {
    for (size_t i = json_array_size(value); i-- > 0;) {
        json_t *item = json_array_get(value, i);
        if (json_is_null(item) || json_is_null(json_object_get(item, "p"))) {
            json_array_remove(value, i);
        } else {
            sweep(item);
        }
    }
    const char *key;
    json_t *member;
    void *next;
    json_object_foreach_safe(value, next, key, member) {
        if (json_is_null(member)) {
            json_object_del(value, key);
        } else {
            sweep(member);
        }
    }
}

// Takes the draft, and makes it the film if it can be made valid.
static void revise(Writer *writer, json_t *draft) {
    const KilnEngine *engine = writer->inventor.engine;
    for (int i = 0; i < MOST_REVISIONS && draft != writer->film; i++) {
        KilnArena arena = {0};
        sweep(draft);
        size_t size = json_dumpb(draft, NULL, 0, JSON_COMPACT);
        char *text = KILN_NEW(&arena, char, size + 1);
        json_dumpb(draft, text, size, JSON_COMPACT);
        Diagnostics found = {.arena = &arena};
        KilnBytes bytes =
            compile_sources(&(CompileDesc){engine, &(Source){"test", text, size}, 1}, &found).pack;
        if (bytes.data) {
            kiln_pack_destroy(writer->pack);
            assert_int_equal(kiln_pack_load(engine, bytes, &writer->pack, NULL), KILN_OK);
            writer->inventor.document = kiln_pack_document(writer->pack, 0);
            writer->inventor.film = kiln_document_film(writer->inventor.document);
            json_decref(writer->film);
            writer->film = json_incref(draft);
        }
        for (size_t j = 0; j < found.count && !bytes.data; j++) {
            if (found.items[j].severity == SEVERITY_ERROR) {
                strike(draft, found.items[j].path, &arena);
            }
        }
        kiln_arena_release(&arena);
    }
    json_decref(draft);
}

static const KilnBlock *block_called(const Writer *writer, const char *name) {
    const KilnBlock *const *block = writer->inventor.engine->blocks;
    while (strcmp((*block)->name, name) != 0) {
        block++;
    }
    return *block;
}

static const KilnField *field_called(const KilnType *type, const char *name) {
    const KilnField *field = type->fields;
    while (strcmp(field->name, name) != 0) {
        field++;
    }
    return field;
}

static json_t *invent_parameters(Writer *writer, const KilnType *type) {
    writer->inventor.clock = 0;
    return invent_record(&writer->inventor, type);
}

// Gives the new block's parameters.
static json_t *add_block(Writer *writer, json_t *draft, const KilnBlock *block) {
    json_t *parameters = invent_parameters(writer, block->params);
    json_array_append_new(json_object_get(draft, block->section ? block->section : "blocks"),
                          block->section
                              ? parameters
                              : json_pack("{ss so so}", "b", block->name, "id",
                                          json_sprintf("n%u", writer->named++), "p", parameters));
    return parameters;
}

static json_t *invent_changes(Writer *writer, uint32_t count, uint32_t most) {
    json_t *changes = json_array();
    for (uint32_t i = 0; i < count; i++) {
        json_array_append_new(changes, json_integer((json_int_t)below(writer, 2 * most) - most));
    }
    return changes;
}

// Its lists must all be as long, which chance would never see to.
static void write_motion(Writer *writer) {
    uint32_t frames = 2 + below(writer, 40);
    uint32_t most = below(writer, 4) ? 100 : 30000;
    json_t *draft = json_deep_copy(writer->film);
    json_t *motion = add_block(writer, draft, block_called(writer, "motion"));
    json_t *bones = json_array();
    for (int joint = 0; joint < KILN_JOINT_COUNT; joint++) {
        if (joint != KILN_JOINT_HIP) {
            json_array_append_new(bones,
                                  json_pack("{ss so}", "joint", KilnJoint_choices[joint].name,
                                            "angle", invent_changes(writer, frames, 30000)));
        }
    }
    json_object_set_new(motion, "x", invent_changes(writer, frames, most));
    json_object_set_new(motion, "y", invent_changes(writer, frames, most));
    json_object_set_new(motion, "bones", bones);
    revise(writer, draft);
}

// Keys stay near the origin, or the take would seldom fit on the floor.
static json_t *invent_keys(Writer *writer, const KilnType *key, uint32_t length) {
    json_t *keys = json_array();
    for (uint32_t at = below(writer, 20); at <= length; at += 1 + below(writer, length)) {
        json_t *made = invent_parameters(writer, key);
        json_object_set_new(made, "at", json_sprintf("%ut", at));
        json_object_set_new(made, "x", json_sprintf("%dcm", (int)below(writer, 800) - 400));
        json_array_append_new(keys, made);
    }
    return keys;
}

static void write_take(Writer *writer) {
    const KilnType *type = block_called(writer, "film.take")->params;
    const KilnType *key = field_called(type, "killer")->type->item;
    uint32_t length = 30 + below(writer, TAKE_TICKS);
    json_t *take = json_pack("{so s[]}", "length", json_sprintf("%ut", length), "cues");
    for (uint32_t at = below(writer, 30); at <= length; at += below(writer, length / 2)) {
        json_t *cue = invent_parameters(writer, field_called(type, "cues")->type->item);
        json_object_set_new(cue, "name", json_sprintf("cue%u", writer->named++));
        json_object_set_new(cue, "at", json_sprintf("%ut", at));
        json_array_append_new(json_object_get(take, "cues"), cue);
    }
    json_object_set_new(take, "killer", invent_keys(writer, key, length));
    json_object_set_new(take, "victim", invent_keys(writer, key, length));

    // Other keys for a level, which end as the usual ones do.
    json_t *ending = json_pack("{ss ss ss ss}", "at", "end", "pose", "builtin:pose/down-back", "x",
                               "1m", "facing", "left");
    json_t *other = invent_keys(writer, key, length - 1);
    json_array_append(other, ending);
    if (below(writer, 2)) {
        json_array_append(json_object_get(take, "victim"), ending);
        const char *gore = KilnGore_choices[below(writer, 3)].name;
        json_object_set_new(take, "levels", json_pack("[{ss sO}]", "gore", gore, "victim", other));
    }
    json_decref(other);
    json_decref(ending);

    json_t *draft = json_deep_copy(writer->film);
    json_object_set_new(json_array_get(json_object_get(draft, "blocks"), 0), "p", take);
    revise(writer, draft);
}

// What the ladder is about, and art for other blocks to use, come in most films.
static void write_gore(Writer *writer) {
    static const char *const names[] = {"film.blood", "film.cut", "film.cut", "rig"};
    json_t *draft = json_deep_copy(writer->film);
    for (size_t i = 0; i < KILN_COUNT(names); i++) {
        if (below(writer, 5)) {
            add_block(writer, draft, block_called(writer, names[i]));
        }
    }
    const char *gory = kiln_arena_print(writer->inventor.arena, "n%u", writer->named);
    json_t *rig = add_block(writer, draft, block_called(writer, "rig"));
    json_object_set_new(rig, "depicts", json_string(below(writer, 3) ? "blood" : "cuts"));
    revise(writer, draft);

    draft = json_deep_copy(writer->film);
    for (uint32_t i = below(writer, 3); i > 0; i--) {
        json_t *prop = add_block(writer, draft, block_called(writer, "film.prop"));
        json_object_set_new(prop, "look", json_string(gory));
    }
    revise(writer, draft);
}

// The block with this number among those that a film allows, which go round again.
static const KilnBlock *film_block(const Writer *writer, uint32_t number) {
    const KilnEngine *engine = writer->inventor.engine;
    const KilnKind *kind = writer->inventor.document->kind;
    for (uint32_t i = 0;; i = (i + 1) % engine->block_count) {
        if (kiln_block_allowed(engine->blocks[i], kind) && number-- == 0) {
            return engine->blocks[i];
        }
    }
}

// One film in five is a single block, over and over.
static void write_blocks(Writer *writer, uint32_t seed, uint32_t turn) {
    json_t *draft = json_deep_copy(writer->film);
    for (uint32_t i = 0; i < BLOCKS_EACH_DRAFT; i++) {
        uint32_t number = seed % 5 == 4 ? seed / 5
                          : i % 2       ? seed * 9 + turn * 3 + i / 2
                                        : below(writer, 1000);
        add_block(writer, draft, film_block(writer, number));
    }
    revise(writer, draft);
}

// A parameter that is given afresh can name any block, so this is where loops come from.
static void write_changes(Writer *writer) {
    json_t *draft = json_deep_copy(writer->film);
    json_t *blocks = json_object_get(draft, "blocks");
    for (int i = 0; i < 8 && json_array_size(blocks) > 1; i++) {
        json_t *entry = json_array_get(blocks, 1 + below(writer, json_array_size(blocks) - 1));
        const KilnType *type =
            block_called(writer, json_string_value(json_object_get(entry, "b")))->params;
        const KilnField *field = &type->fields[below(writer, type->count)];
        writer->inventor.clock = 0;
        json_t *change =
            json_pack("{so}", field->name, invent_value(&writer->inventor, field, field->type));
        if (i % 2) {
            json_object_update_new(json_object_get(entry, "p"), change);
            continue;
        }
        const char *id = json_string_value(json_object_get(entry, "id"));
        const char *level = i ? KilnGore_choices[below(writer, 3)].name : "low";
        json_t *patch =
            json_pack("{s{s{s{so}}}}", "variants", i ? "gore" : "tier", level, id, change);
        json_object_update_recursive(draft, patch);
        json_decref(patch);
    }
    revise(writer, draft);
}

static void write_timeline(Writer *writer) {
    json_t *draft = json_deep_copy(writer->film);
    for (int i = 0; i < 5; i++) {
        json_t *rule = add_block(writer, draft, block_called(writer, "film.rule"));
        json_object_del(rule, "on");
        json_object_update_missing_new(rule, json_pack("{so}", "at", json_sprintf("%dt", 6 * i)));
    }
    revise(writer, draft);
}

// A film that fits nowhere would show nothing.
static void write_last_resort(Writer *writer) {
    json_t *draft = json_deep_copy(writer->film);
    json_t *blocks = json_object_get(draft, "blocks");
    json_t *fit = NULL;
    for (size_t i = 0; i < json_array_size(blocks); i++) {
        json_t *entry = json_array_get(blocks, i);
        bool found = strcmp(json_string_value(json_object_get(entry, "b")), "film.fit") == 0;
        fit = found ? json_object_get(entry, "p") : fit;
    }
    fit = fit ? fit : add_block(writer, draft, block_called(writer, "film.fit"));
    json_object_set_new(fit, "lastResort", json_string("realm"));
    revise(writer, draft);
}

json_t *invent_film(const KilnEngine *engine, int seed, KilnArena *arena) {
    Writer writer = {{arena, (KilnRandom)seed, engine, .wildness = seed % 2 ? 30 : 5}};
    revise(&writer,
           json_pack("{ss ss s[{ss ss s{ss}}] s[]}", "doc", "film", "id", "film", "blocks", "b",
                     "film.take", "id", "take", "p", "like",
                     seed % 8 ? "builtin:take/gunshot" : "builtin:take/uppercut", "timeline"));
    assert_non_null(writer.film);
    if (seed % 4 == 1) {
        write_motion(&writer);
    }
    if (seed % 4) {
        write_take(&writer);
    }
    write_gore(&writer);
    for (uint32_t turn = 0; turn < 3; turn++) {
        write_blocks(&writer, (uint32_t)seed, turn);
    }
    write_timeline(&writer);
    write_changes(&writer);
    if (seed % 3) {
        write_last_resort(&writer);
    }
    kiln_pack_destroy(writer.pack);
    return writer.film;
}
