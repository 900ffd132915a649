#include "invent.h"

#include "author/compile.h"
#include "document/engine.h"
#include "document/signals.h"
#include "document/unit.h"
#include "document/value.h"

#include <string.h>

static uint32_t below(Inventor *inventor, size_t count) {
    return (uint32_t)(kiln_random_next(&inventor->random) % count);
}

static bool chance(Inventor *inventor, int32_t hundredths) {
    return (int32_t)below(inventor, 100) < hundredths;
}

#define ONE_OF(inventor, array) ((array)[below(inventor, KILN_COUNT(array))])

static int32_t invent_number(Inventor *inventor, const KilnField *field) {
    static const int32_t usual_most[] = {[KILN_UNIT_NONE] = 6,
                                         [KILN_UNIT_LENGTH] = 8 * KILN_ONE,
                                         [KILN_UNIT_SPEED] = 12 * KILN_ONE,
                                         [KILN_UNIT_ACCELERATION] = 40 * KILN_ONE,
                                         [KILN_UNIT_TIME] = 3 * KILN_TICK_RATE,
                                         [KILN_UNIT_ANGLE] = KILN_ONE / 2,
                                         [KILN_UNIT_SPIN] = KILN_ONE / 2,
                                         [KILN_UNIT_RATIO] = 2 * KILN_ONE,
                                         [KILN_UNIT_DURATION] = KILN_ONE,
                                         [KILN_UNIT_FREQUENCY] = 2000 * KILN_ONE,
                                         [KILN_UNIT_LEVEL] = 12 * KILN_ONE,
                                         [KILN_UNIT_INTERVAL] = 12 * KILN_ONE};
    int32_t low;
    int32_t high;
    kiln_field_range(field, &low, &high);
    if (chance(inventor, inventor->wildness)) {
        const int32_t ends[] = {low, high, kiln_clamp(0, low, high)};
        return ONE_OF(inventor, ends);
    }
    int32_t most = kiln_max(usual_most[kiln_field_unit(field)],
                            low < INT32_MAX / 2 ? 2 * kiln_max(low, 0) : high);
    return kiln_random_between(&inventor->random, kiln_clamp(-most, low, high),
                               kiln_clamp(most, low, high));
}

static json_t *number_json(Inventor *inventor, const KilnField *field) {
    KilnUnit unit = kiln_field_unit(field);
    int32_t number = invent_number(inventor, field);
    return unit == KILN_UNIT_NONE ? json_integer(number)
                                  : json_string(kiln_unit_print(inventor->arena, unit, number));
}

static const KilnNode *any_node(Inventor *inventor) {
    return &inventor->document->nodes[below(inventor, inventor->document->node_count)];
}

static json_t *invent_wire(Inventor *inventor, bool counts) {
    const KilnSignal *signal =
        &inventor->document->signals[1 + below(inventor, inventor->document->signal_count - 1)];
    const char *name = kiln_signal_name(inventor->arena, signal);
    if (counts) {
        return json_string(name);
    }
    if (chance(inventor, 40)) {
        return chance(inventor, 50)
                   ? json_boolean(chance(inventor, 50))
                   : json_sprintf("game.time %s %ut", chance(inventor, 50) ? ">" : "<",
                                  below(inventor, 300));
    }
    switch (signal->type) {
    case KILN_SIGNAL_STATE:
        return json_sprintf("%s == %s", name, signal->labels[below(inventor, signal->label_count)]);
    case KILN_SIGNAL_COUNT:
    case KILN_SIGNAL_TIME:
        return json_sprintf("%s >= %u%s", name, below(inventor, 4),
                            signal->type == KILN_SIGNAL_TIME ? "s" : "");
    default:
        return json_sprintf("%s%s", chance(inventor, 30) ? "!" : "", name);
    }
}

static json_t *invent_action(Inventor *inventor) {
    const KilnNode *node = any_node(inventor);
    for (int tries = 0; tries < 20 && !node->block->verbs; tries++) {
        node = any_node(inventor);
    }
    if (!node->block->verbs) {
        return json_null();
    }
    const KilnVerb *verb = &node->block->verbs[below(inventor, node->block->verb_count)];
    static const char *const counts[] = {":1", ":2", ":-32767", ":32767"};
    const char *argument = !verb->argument                      ? ""
                           : verb->argument == KILN_SIGNAL_TIME ? ":1s"
                                                                : ONE_OF(inventor, counts);
    if (verb->argument == KILN_SIGNAL_STATE) {
        KilnSignal states = kiln_node_states(inventor->arena, node);
        argument = kiln_arena_print(
            inventor->arena, ":%s",
            states.label_count ? states.labels[below(inventor, states.label_count)] : "");
    }
    return json_sprintf("%s.%s%s", node->id, verb->name, argument);
}

// One of the uses that a block has for any document that names them, or NULL.
static const char *invent_stock(Inventor *inventor, const KilnField *field) {
    const char *name = NULL;
    uint32_t offered = 0;
    for (uint32_t i = 0; i < inventor->engine->block_count; i++) {
        const KilnBlock *block = inventor->engine->blocks[i];
        for (uint32_t j = 0;
             block->stock && kiln_block_is(block, field->to) && block->stock(j, NULL); j++) {
            name = below(inventor, ++offered) == 0 ? block->stock(j, NULL) : name;
        }
    }
    return name;
}

// Each that would do takes the pick from those before it with an even chance overall.
static json_t *invent_reference(Inventor *inventor, const KilnField *field) {
    bool stocked = inventor->film || inventor->document->kind->worn;
    const char *name = stocked && chance(inventor, 50) ? invent_stock(inventor, field) : NULL;
    if (name) {
        return json_string(name);
    }
    name = "";
    uint32_t offered = 0;
    const KilnPack *builtins = inventor->engine->builtins[inventor->document->kind->staged];
    for (uint32_t i = 0; i < kiln_pack_count(builtins); i++) {
        const KilnDocument *shared = kiln_pack_document(builtins, i);
        if (strstr(field->to, shared->kind->name) && below(inventor, ++offered) == 0) {
            name = kiln_arena_print(inventor->arena, "builtin:%s/%s", shared->kind->name,
                                    strrchr(shared->header.id, '.') + 1);
        }
        for (uint32_t j = 0; shared->kind->catalogue && j < shared->node_count; j++) {
            const KilnNode *node = &shared->nodes[j];
            if (kiln_block_is(node->block, field->to) && below(inventor, ++offered) == 0) {
                name =
                    kiln_arena_print(inventor->arena, "builtin:%s/%s", node->block->noun, node->id);
            }
        }
    }
    const KilnDocument *documents[] = {inventor->engine->profile, inventor->document};
    for (size_t i = 0; i < KILN_COUNT(documents); i++) {
        for (const KilnNode *node = documents[i]->nodes;
             node < documents[i]->nodes + documents[i]->node_count; node++) {
            if (kiln_block_is(node->block, field->to) && below(inventor, ++offered) == 0) {
                name = i == 0 ? kiln_arena_print(inventor->arena, "builtin:%s/%s",
                                                 node->block->noun, node->id)
                              : node->id;
            }
        }
    }
    return json_string(name);
}

static json_t *invent_target(Inventor *inventor) {
    for (int tries = 0; tries < 200; tries++) {
        const KilnNode *node = any_node(inventor);
        const KilnField *field =
            &node->block->params->fields[below(inventor, node->block->params->count)];
        if (field->type->kind == KILN_TYPE_VALUE ||
            (node->look && strcmp(field->name, "at") == 0)) {
            return json_sprintf("%s.%s", node->id, field->name);
        }
    }
    return json_null();
}

static json_t *invent_changing(Inventor *inventor, const KilnField *field) {
    KilnUnit unit = kiln_field_unit(field);
    const char *from = kiln_unit_print(inventor->arena, unit, invent_number(inventor, field));
    const char *to = kiln_unit_print(inventor->arena, unit, invent_number(inventor, field));
    json_t *text = chance(inventor, 50)
                       ? json_sprintf("lerp(%s, %s, time / 4s)", from, to)
                       : json_sprintf("%s * (%s - 3) * (time / 1s)", to,
                                      inventor->document->kind->worn ? "item.health" : "alive");
    return json_pack("{so so}", "expr", text, "else", number_json(inventor, field));
}

static json_t *invent_list(Inventor *inventor, const KilnField *field, const KilnType *type) {
    static const char *const keys[] = {"a", "b", "en", "turf"};
    uint32_t count =
        chance(inventor, inventor->wildness / 2) ? field->most : field->fewest + below(inventor, 4);
    count = (uint32_t)kiln_min((int32_t)count, kiln_min((int32_t)field->most, 64));
    json_t *list = type->kind == KILN_TYPE_TABLE ? json_object() : json_array();
    for (uint32_t i = 0; i < count; i++) {
        if (type->kind == KILN_TYPE_TABLE) {
            const KilnField *column = &type->item->fields[1];
            json_object_set_new(list, keys[i % KILN_COUNT(keys)],
                                invent_value(inventor, column, column->type));
        } else {
            json_array_append_new(list, invent_value(inventor, field, type->item));
        }
    }
    return list;
}

static json_t *invent_moment(Inventor *inventor) {
    const KilnFilm *film = inventor->film;
    if (!film) {
        return json_sprintf("%ut", below(inventor, 2 * KILN_TICK_RATE));
    }
    if (chance(inventor, inventor->wildness)) {
        uint32_t cue = below(inventor, film->cue_count + 2);
        return json_string(cue < film->cue_count ? film->cues[cue].name
                           : cue % 2             ? "start"
                                                 : "end");
    }
    KilnTicks left = film->take.length - inventor->clock;
    inventor->clock += left > 0 ? 1 + (KilnTicks)below(inventor, (size_t)(left + 1) / 2) : 0;
    return json_sprintf("%dt%s", inventor->clock, chance(inventor, 10) ? " screen" : "");
}

json_t *invent_value(Inventor *inventor, const KilnField *field, const KilnType *type) {
    static const char *const names[] = {"a", "b", "c", "en", "winter"};
    static const char *const quantities[] = {"0",  "1",      "2",    "50%",   "-32767",  "1s",
                                             "2m", "-1000m", "3m/s", "45deg", "90deg/s", "a"};
    switch (type->kind) {
    case KILN_TYPE_BOOL:
        return json_boolean(chance(inventor, 50));
    case KILN_TYPE_VEC2: {
        json_t *x = number_json(inventor, field);
        return json_pack("[oo]", x,
                         chance(inventor, 15) ? json_string(kiln_unit_print(
                                                    inventor->arena, kiln_field_unit(field), 0))
                                              : number_json(inventor, field));
    }
    case KILN_TYPE_ENUM:
        return json_string(type->choices[below(inventor, type->count)].name);
    case KILN_TYPE_COLOR:
    case KILN_TYPE_INK:
        return json_sprintf("#%06x", below(inventor, 0x1000000));
    case KILN_TYPE_TEXT:
    case KILN_TYPE_NAME:
        return type->moment ? invent_moment(inventor) : json_string(ONE_OF(inventor, names));
    case KILN_TYPE_QUANTITY:
        return json_string(ONE_OF(inventor, quantities));
    case KILN_TYPE_REF:
        return invent_reference(inventor, field);
    case KILN_TYPE_RECORD:
        return invent_record(inventor, type);
    case KILN_TYPE_LIST:
    case KILN_TYPE_TABLE:
        return invent_list(inventor, field, type);
    case KILN_TYPE_OPTIONAL:
        return invent_value(inventor, field, type->item);
    case KILN_TYPE_WIRE:
        return invent_wire(inventor, field->counts);
    case KILN_TYPE_ACTION:
        return invent_action(inventor);
    case KILN_TYPE_TARGET:
        return invent_target(inventor);
    default:
        return type->kind == KILN_TYPE_VALUE && chance(inventor, 20)
                   ? invent_changing(inventor, field)
                   : number_json(inventor, field);
    }
}

json_t *invent_record(Inventor *inventor, const KilnType *type) {
    const KilnType *tag = type->fields[0].type;
    uint32_t kind = tag->kind == KILN_TYPE_ENUM ? below(inventor, tag->count) : 0;
    int32_t fullness = (int32_t)below(inventor, 80);
    json_t *record = json_object();
    for (const KilnField *field = type->fields; field < type->fields + type->count; field++) {
        if (field == type->fields && tag->kind == KILN_TYPE_ENUM) {
            json_object_set_new(record, field->name, json_string(tag->choices[kind].name));
        } else if ((!field->only || field->only & KILN_KIND(kind)) &&
                   (kiln_field_required(field) || chance(inventor, fullness))) {
            json_object_set_new(record, field->name, invent_value(inventor, field, field->type));
        }
    }
    return record;
}

KilnBytes compile_json(const KilnEngine *engine, const json_t *document, KilnArena *arena) {
    size_t size = json_dumpb(document, NULL, 0, JSON_COMPACT);
    char *text = KILN_NEW(arena, char, size + 1);
    json_dumpb(document, text, size, JSON_COMPACT);
    return compile_sources(&(CompileDesc){engine, &(Source){"test", text, size}, 1},
                           &(Diagnostics){.arena = arena})
        .pack;
}
