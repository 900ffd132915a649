#include "studio/tune/knob.h"

#include "author/format.h"
#include "author/member.h"
#include "author/reader.h"
#include "author/written.h"
#include "document/value.h"

#include <stdlib.h>
#include <string.h>

// Goes down a knob's name, one step at a time.
typedef struct Search {
    Call *call;
    Knob *knob;
    const char *rest; // Of the name.
} Search;

static const char *const axes[] = {"x", "y", NULL};

static const char *take_step(Search *search) {
    size_t length = strcspn(search->rest, ".");
    const char *step = kiln_arena_copy(search->call->arena, search->rest, length);
    search->rest += length + (search->rest[length] == '.');
    return step;
}

static bool refuse(const Search *search, const char *what, const char *hint) {
    const char *name = search->knob->name;
    int length = (int)(search->rest - name) - (*search->rest != 0);
    return call_fail(search->call, "usage", hint, "%.*s %s", length, name, what);
}

static bool need_part(const Search *search, const char *example) {
    return refuse(search, "is not one number",
                  kiln_arena_print(search->call->arena, "Name a part of it, as in %s.%s.",
                                   search->knob->name, example));
}

static json_t *held(const Knob *knob) {
    return knob->key ? json_object_get(knob->holder, knob->key)
                     : json_array_get(knob->holder, knob->index);
}

static void hold(const Knob *knob, json_t *value) {
    if (knob->key) {
        json_object_set_new(knob->holder, knob->key, value);
    } else {
        json_array_set_new(knob->holder, knob->index, value);
    }
}

static void enter(Knob *knob, const char *key, size_t index) {
    knob->holder = held(knob);
    knob->key = key;
    knob->index = index;
}

// Enters an item of a list, by its number or, for a pair, its axis.
static bool enter_item(Search *search, size_t count) {
    if (!*search->rest) {
        return need_part(search, count == 2 ? "x" : "0");
    }
    const char *step = take_step(search);
    char *end = NULL;
    size_t index = strtoul(step, &end, 10);
    if (count == 2 && word_index(axes, step) >= 0) {
        index = (size_t)word_index(axes, step);
    } else if (!*step || *end || index >= count) {
        return refuse(search, "does not exist",
                      kiln_arena_print(search->call->arena,
                                       "The list has %zu, numbered from 0. A pair has x and y.",
                                       count));
    }
    enter(search->knob, NULL, index);
    return true;
}

// Values with no row to say what they are.

static bool is_whole(const char *text) {
    return kiln_unit_parse(KILN_UNIT_NONE, text, strlen(text), &(int32_t){0}) && !strchr(text, '.');
}

static bool parse(const Knob *knob, const char *text, int32_t *steps) {
    KilnQuantity quantity = {0};
    bool read = knob->unit == KILN_UNIT_RATIO
                    ? kiln_quantity_parse(text, &quantity) && !quantity.label &&
                          quantity.unit == KILN_UNIT_RATIO
                    : kiln_unit_parse(knob->unit, text, strlen(text), &quantity.value) &&
                          (knob->unit != KILN_UNIT_NONE || is_whole(text));
    *steps = kiln_unit_to_steps(knob->unit, quantity.value);
    return read;
}

// The unit is that of the present value, or else of --from.
static bool find_untyped(Search *search) {
    Call *call = search->call;
    Knob *knob = search->knob;
    while (json_is_array(held(knob)) || json_is_object(held(knob))) {
        if (json_is_array(held(knob))) {
            if (!enter_item(search, json_array_size(held(knob)))) {
                return false;
            }
        } else if (*search->rest) {
            enter(knob, take_step(search), 0);
        } else {
            return need_part(search, "KEY");
        }
    }
    const char *from = call_text(call, "from");
    const char *present = held(knob) ? json_excerpt(call->arena, held(knob)) : NULL;
    const char *model = present ? present : from;
    KilnQuantity quantity;
    if (*search->rest || !kiln_quantity_parse(model, &quantity) || quantity.label) {
        return refuse(search, "is not a number, and has no parts", "Name a number.");
    }
    knob->bare = kiln_number_length(model) == strlen(model);
    bool whole = is_whole(model) && is_whole(from) && is_whole(call_text(call, "to"));
    knob->unit = whole ? KILN_UNIT_NONE : quantity.unit;
    knob->settled = present && parse(knob, present, &knob->present);
    return true;
}

static bool find_argument(Search *search, json_t *use) {
    Knob *knob = search->knob;
    const char *name = member_text(use, "use");
    json_t *usual =
        json_object_get(json_object_get(json_object_get(knob->root, "groups"), name), "args");
    const char *argument = take_step(search);
    if (strcmp(argument, "at") == 0 && !json_object_get(usual, argument)) {
        json_object_update_missing_new(use, json_pack("{s[ss]}", "at", "0m", "0m"));
        *knob = (Knob){knob->name, .root = knob->root, .holder = use, .key = "at"};
        return find_untyped(search);
    }
    if (usual && !json_object_get(usual, argument)) {
        const char **names =
            KILN_NEW(search->call->arena, const char *, json_object_size(usual) + 1);
        size_t count = 0;
        for (void *next = json_object_iter(usual); next;
             next = json_object_iter_next(usual, next)) {
            names[count++] = json_object_iter_key(next);
        }
        names[count++] = "at";
        return call_fail_unknown(search->call, "argument of that group called", argument, names,
                                 count);
    }
    json_object_update_missing_new(use, json_pack("{s{}}", "with"));
    knob->holder = json_object_get(use, "with");
    knob->key = argument;
    if (!held(knob) && usual) {
        hold(knob, json_deep_copy(json_object_get(usual, argument)));
    }
    return find_untyped(search);
}

// A block's parameters.

static bool find_value(Search *search, const KilnField *field, const KilnType *type,
                       const void *value);

static bool find_row(Search *search, const KilnType *type, const void *record) {
    const char **names = KILN_NEW(search->call->arena, const char *, type->count + 1);
    size_t count = 0;
    for (const KilnField *row = type->fields; row < type->fields + type->count; row++) {
        names[count] = kiln_field_applies(row, type, record) ? row->name : NULL;
        count += names[count] != NULL;
    }
    if (!*search->rest && count > 0) {
        return need_part(search, names[count > 1]);
    }
    const char *step = take_step(search);
    if (word_index(names, step) < 0) {
        return call_fail_unknown(search->call, "parameter", step, names, count);
    }
    const KilnField *row = record_field(type, step);
    if (row->look) {
        return refuse(search, "is only seen or heard", "Name something that bears on play.");
    }
    enter(search->knob, row->name, 0);
    return find_value(search, row, row->type, KILN_OFFSET(record, row->offset));
}

static bool find_number(Search *search, const KilnField *field, bool settled, int32_t number) {
    Knob *knob = search->knob;
    knob->field = field;
    knob->unit = kiln_field_unit(field);
    knob->settled = settled;
    knob->present = kiln_unit_to_steps(knob->unit, number);
    return !*search->rest || refuse(search, "has no parts", "Leave out what follows it.");
}

// What the author left out, or wrote without its brackets, is written out on the way down.
static bool find_value(Search *search, const KilnField *field, const KilnType *type,
                       const void *value) {
    Knob *knob = search->knob;
    if (type->kind == KILN_TYPE_OPTIONAL && *(const bool *)value) {
        return find_value(search, field, type->item, KILN_OFFSET(value, type->item_offset));
    }
    if (type->kind == KILN_TYPE_OPTIONAL) {
        return type->item->kind == KILN_TYPE_NUMBER || type->item->kind == KILN_TYPE_VALUE
                   ? find_number(search, field, false, 0)
                   : refuse(search, "is left out", "Give it a value in the document first.");
    }
    if (!held(knob) || (type->kind == KILN_TYPE_LIST && !json_is_array(held(knob)))) {
        KilnField part = *field;
        part.type = type;
        hold(knob, written_field(search->call->arena, &part, value));
    }
    const KilnValue *varying = value;
    const KilnVec2 *pair = value;
    switch (type->kind) {
    case KILN_TYPE_NUMBER:
        return find_number(search, field, true, *(const int32_t *)value);
    case KILN_TYPE_VALUE:
        return find_number(search, field, varying->source == KILN_FROM_CONSTANT, varying->constant);
    case KILN_TYPE_VEC2:
        return enter_item(search, 2) &&
               find_number(search, field, true, knob->index ? pair->y : pair->x);
    case KILN_TYPE_RECORD:
        return find_row(search, type, value);
    case KILN_TYPE_LIST:
        return enter_item(search, kiln_list_get(value).count) &&
               find_value(search, field, type->item,
                          KILN_OFFSET(kiln_list_get(value).items, knob->index * type->item->size));
    case KILN_TYPE_QUANTITY:
    case KILN_TYPE_TABLE:
        return find_untyped(search);
    default:
        return refuse(search, "is not a number", "Name a number, or a part of a pair or a list.");
    }
}

static const KilnNode *node_called(const KilnDocument *map, const char *id) {
    const KilnNode *node = map->nodes;
    while (node < map->nodes + map->node_count && strcmp(node->id, id) != 0) {
        node++;
    }
    return node < map->nodes + map->node_count ? node : NULL;
}

static bool find_entry(Search *search, const KilnDocument *map) {
    KilnArena *arena = search->call->arena;
    Knob *knob = search->knob;
    const char *id = take_step(search);
    json_t *blocks = json_object_get(knob->root, "blocks");
    size_t count = json_array_size(blocks);
    const char **ids = KILN_NEW(arena, const char *, count + 1);
    for (size_t i = 0; i < count; i++) {
        ids[i] = json_string_value(json_object_get(json_array_get(blocks, i), "id"));
    }
    int index = word_index(ids, id);
    const KilnNode *node = node_called(map, id);
    if (index >= 0 && !node) {
        return find_argument(search, json_array_get(blocks, (size_t)index));
    }
    if (index >= 0) {
        knob->holder = json_array_get(blocks, (size_t)index);
        knob->key = "p";
        json_object_update_missing_new(knob->holder, json_pack("{s{}}", "p"));
    } else if (json_is_array(json_object_get(knob->root, id))) {
        // A section's entries are called by their places in it, as in "timeline.0".
        knob->holder = knob->root;
        knob->key = id;
        if (!enter_item(search, json_array_size(held(knob)))) {
            return false;
        }
        node = node_called(map, kiln_arena_print(arena, "%s.%zu", id, knob->index));
    }
    if (!node || !held(knob)) {
        return call_fail_unknown(search->call, "block", id, ids, count);
    }
    return node->look
               ? refuse(search, "is only seen or heard", "Name something that bears on play.")
               : find_row(search, node->block->params, node->params);
}

bool knob_find(Call *call, const Source *source, const KilnDocument *map, Knob *knob) {
    *knob = (Knob){call_text(call, "param"), .root = source_parse_json(source, call->diagnostics)};
    return knob->root && find_entry(&(Search){call, knob, knob->name}, map);
}

bool knob_read(Call *call, const Knob *knob, const char *option, int32_t *value) {
    const char *text = call_text(call, option);
    const KilnUnitInfo *info = kiln_unit_info(knob->unit);
    if (!parse(knob, text, value)) {
        const char *hint = kiln_arena_print(call->arena, "Give %s as a %s, such as %s.", knob->name,
                                            info->name, info->example);
        return call_fail(call, "usage", hint, "--%s cannot be \"%s\"", option, text);
    }
    int32_t least = INT32_MIN;
    int32_t most = INT32_MAX;
    int32_t given = kiln_unit_from_steps(knob->unit, *value);
    if (knob->field) {
        kiln_field_range(knob->field, &least, &most);
    }
    return (given >= least && given <= most) ||
           call_fail(call, "out-of-range", "Keep the sweep within that.",
                     "--%s is %s, and %s must be %s to %s", option, text, knob->name,
                     kiln_field_min_text(knob->field), kiln_field_max_text(knob->field));
}

const char *knob_print(const Knob *knob, int32_t value, KilnArena *arena) {
    int32_t number = kiln_unit_from_steps(knob->unit, value);
    return knob->bare ? kiln_quantity_print(arena, (KilnQuantity){knob->unit, number})
                      : kiln_unit_print(arena, knob->unit, number);
}

json_t *knob_json(const Knob *knob, int32_t value, KilnArena *arena) {
    const char *text = knob_print(knob, value, arena);
    return *knob_suffix(knob) ? json_string(text) : json_loads(text, JSON_DECODE_ANY, NULL);
}

const char *knob_turn(const Knob *knob, int32_t value, KilnArena *arena) {
    hold(knob, knob_json(knob, value, arena));
    return format_json(knob->root, arena);
}

double knob_number(const Knob *knob, int32_t value) {
    const KilnUnitInfo *info = kiln_unit_info(knob->unit);
    return knob->bare && info->steps_per_one
               ? (double)value / info->steps_per_one
               : (double)value * info->suffixes->denominator / info->suffixes->numerator;
}

const char *knob_suffix(const Knob *knob) {
    return knob->bare ? "" : kiln_unit_info(knob->unit)->suffixes->text;
}
