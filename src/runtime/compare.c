// Names the fields of state: those that differ, those out of range, and the random streams.
#include "kiln/compare.h"

#include "document/state.h"
#include "document/value.h"
#include "runtime/world.h"

#include <stdio.h>
#include <string.h>

// The way down to a value, from its end. It is put into words only when it is reported.
typedef struct Trail {
    const struct Trail *up;
    const char *name; // NULL for an item of an array.
    uint32_t index;
} Trail;

// One field of a record, item of an array or half of a pair.
typedef struct Part {
    const KilnType *type;
    size_t offset;
    Trail trail;
} Part;

static uint32_t count_parts(const KilnType *type) {
    bool compound = type->kind == KILN_TYPE_RECORD || type->kind == KILN_TYPE_ARRAY;
    return compound ? type->count : type->kind == KILN_TYPE_VEC2 ? 2 : 0;
}

static Part part_of(const KilnType *type, uint32_t index, const Trail *up) {
    if (type->kind == KILN_TYPE_RECORD) {
        const KilnField *field = &type->fields[index];
        return (Part){field->type, field->offset, {up, field->name}};
    }
    if (type->kind == KILN_TYPE_ARRAY) {
        return (Part){type->item, index * type->item->size, {up, NULL, index}};
    }
    return (Part){&KilnFix_type, index * sizeof(KilnFix), {up, index == 0 ? "x" : "y"}};
}

static void write_trail(KilnWhere *where, const Trail *trail) {
    if (!trail) {
        where->field[0] = '\0';
        return;
    }
    write_trail(where, trail->up);
    size_t used = strlen(where->field);
    size_t room = sizeof where->field - used;
    int length = trail->name
                     ? snprintf(where->field + used, room, "%s%s", used ? "." : "", trail->name)
                     : snprintf(where->field + used, room, "[%u]", (unsigned)trail->index);
    if ((size_t)length >= room) {
        memcpy(where->field + sizeof where->field - sizeof "...", "...", sizeof "...");
    }
}

// Five decimal places tell any two fixed-point numbers apart.
static void write_value(KilnDifference *difference, int side, const KilnType *type,
                        const void *value) {
    char *text = difference->values[side];
    size_t room = sizeof difference->values[side];
    if (type->kind == KILN_TYPE_BOOL) {
        snprintf(text, room, "%s", *(const bool *)value ? "true" : "false");
        return;
    }
    if (type->kind == KILN_TYPE_RANDOM) {
        snprintf(text, room, "%016llx", (unsigned long long)*(const KilnRandom *)value);
        return;
    }
    int32_t number;
    memcpy(&number, value, sizeof number);
    if (type->kind == KILN_TYPE_ENUM && (uint32_t)number < type->count) {
        snprintf(text, room, "%s", type->choices[number].name);
    } else if (type == &KilnFix_type) {
        snprintf(text, room, "%.5f", (double)number / KILN_ONE);
    } else {
        snprintf(text, room, "%d", (int)number);
    }
}

static void describe(KilnDifference *difference, const KilnType *type, const Trail *trail,
                     const void *first, const void *second) {
    difference->where.block = NULL;
    write_trail(&difference->where, trail);
    write_value(difference, 0, type, first);
    write_value(difference, 1, type, second);
}

// Equal bytes are equal fields. Unequal ones may be only padding, so they are looked into.
static bool differs(const KilnType *type, const Trail *trail, const void *first, const void *second,
                    KilnDifference *difference) {
    if (memcmp(first, second, type->size) == 0) {
        return false;
    }
    if (count_parts(type) == 0) {
        describe(difference, type, trail, first, second);
        return true;
    }
    for (uint32_t i = 0; i < count_parts(type); i++) {
        Part part = part_of(type, i, trail);
        if (differs(part.type, &part.trail, KILN_OFFSET(first, part.offset),
                    KILN_OFFSET(second, part.offset), difference)) {
            return true;
        }
    }
    return false;
}

bool kiln_state_differs(const KilnType *type, const char *name, const void *first,
                        const void *second, KilnDifference *difference) {
    return differs(type, &(Trail){.name = name}, first, second, difference);
}

static bool node_differs(const KilnWorld *first, const KilnWorld *second, uint32_t index,
                         KilnDifference *difference) {
    const KilnNode *one = first->data->simulated.items[index];
    const KilnNode *other = second->data->simulated.items[index];
    return differs(one->block->state, NULL, kiln_world_node_state(first, one),
                   kiln_world_node_state(second, other), difference) ||
           (one->timed && other->timed &&
            kiln_state_differs(&KilnTicks_type, "(last told)", kiln_world_told(first, one),
                               kiln_world_told(second, other), difference));
}

bool kiln_world_differs(const KilnWorld *first, const KilnWorld *second,
                        KilnDifference *difference) {
    const KilnClock *clocks[] = {kiln_world_clock(first), kiln_world_clock(second)};
    const KilnNodes *nodes[] = {&first->data->simulated, &second->data->simulated};
    if (kiln_state_differs(&KilnTicks_type, "clock.tick", &clocks[0]->tick, &clocks[1]->tick,
                           difference) ||
        kiln_state_differs(&KilnRandom_type, "clock.seed", &clocks[0]->seed, &clocks[1]->seed,
                           difference) ||
        kiln_state_differs(&KilnInt_type, "(blocks with state)", &nodes[0]->count, &nodes[1]->count,
                           difference)) {
        return true;
    }
    for (uint32_t i = 0; i < nodes[0]->count; i++) {
        const KilnNode *node = nodes[0]->items[i];
        const KilnBlock *other = nodes[1]->items[i]->block;
        if (node->block != other) {
            *difference = (KilnDifference){{node->id, "(block)"}};
            snprintf(difference->values[0], sizeof difference->values[0], "%s", node->block->name);
            snprintf(difference->values[1], sizeof difference->values[1], "%s", other->name);
            return true;
        }
        if (node_differs(first, second, i, difference)) {
            difference->where.block = node->id;
            return true;
        }
    }
    return false;
}

static bool overflows(const KilnType *type, const Trail *trail, const void *state, KilnRange smalls,
                      KilnDifference *difference) {
    if (type->small || type->kind == KILN_TYPE_ENUM) {
        KilnRange range = type->small ? smalls : (KilnRange){0, (int32_t)type->count - 1};
        int32_t number;
        memcpy(&number, state, sizeof number);
        int32_t bound = kiln_clamp(number, range.low, range.high);
        return differs(type, trail, &number, &bound, difference);
    }
    for (uint32_t i = 0; i < count_parts(type); i++) {
        Part part = part_of(type, i, trail);
        if (overflows(part.type, &part.trail, KILN_OFFSET(state, part.offset), smalls,
                      difference)) {
            return true;
        }
    }
    return false;
}

bool kiln_world_overflows(const KilnWorld *world, KilnDifference *difference) {
    for (uint32_t i = 0; i < world->data->simulated.count; i++) {
        const KilnNode *node = world->data->simulated.items[i];
        if (overflows(node->block->state, NULL, kiln_world_node_state(world, node),
                      kiln_node_smalls(node), difference)) {
            difference->where.block = node->id;
            return true;
        }
    }
    return false;
}

static void list_streams(const KilnType *type, const char *block, const Trail *trail,
                         const void *state, KilnStreams *streams) {
    if (type->kind == KILN_TYPE_RANDOM && streams->count++ < streams->capacity) {
        KilnStream *stream = &streams->items[streams->count - 1];
        stream->where.block = block;
        stream->state = *(const KilnRandom *)state;
        write_trail(&stream->where, trail);
    }
    uint32_t before = streams->count;
    for (uint32_t i = 0; i < count_parts(type); i++) {
        Part part = part_of(type, i, trail);
        list_streams(part.type, block, &part.trail, KILN_OFFSET(state, part.offset), streams);

        // If an array's first item holds none, nor do the rest.
        if (type->kind != KILN_TYPE_RECORD && streams->count == before) {
            return;
        }
    }
}

void kiln_state_streams(const KilnType *type, const char *name, const void *state,
                        KilnStreams *streams) {
    list_streams(type, NULL, &(Trail){.name = name}, state, streams);
}

void kiln_world_streams(const KilnWorld *world, KilnStreams *streams) {
    for (uint32_t i = 0; i < world->data->simulated.count; i++) {
        const KilnNode *node = world->data->simulated.items[i];
        list_streams(node->block->state, node->id, NULL, kiln_world_node_state(world, node),
                     streams);
    }
}
