#include "import/ldtk/meaning.h"

#include <string.h>

static const char MATERIALS[] =
    "dirt soil earth mud grass sand stone rock brick concrete wood metal "
    "steel ice snow land block";

// Games keep these in their collision grid, and a player gets through them.
static const char OPENINGS[] = "door gate exit goal portal teleporter empty air void";

// A group speaks for a value whose own name says nothing, and qualifies one named as ground:
// "wall" in the group "background" is scenery.
Marks ldtk_value_marks(const char *identifier, const char *group) {
    Marks marks = {.type = senses_in(identifier)};
    Role role = marks_role(marks);
    if (role == ROLE_NONE && name_has_word(identifier, OPENINGS)) {
        marks.type |= SENSE_PASSABLE;
    } else if (role == ROLE_NONE || role == ROLE_SOLID) {
        marks.type |= senses_in(group);
    }
    return marks;
}

bool ldtk_is_material(const char *identifier) {
    return name_has_word(identifier, MATERIALS);
}

// Fields also hold what an entity carries, and a player with hasKey is no key. So a switch counts
// only where it speaks of how the entity collides.
static void add_fields(Marks *marks, Node fields) {
    for (size_t i = 0; node_within(fields, i); i++) {
        Node field = node_item(fields, i);
        const json_t *value = json_object_get(field.json, "__value");
        const char *name = node_text(field, "__identifier", "");
        if (json_is_boolean(value)) {
            marks_add_property(marks, name, json_is_true(value) ? "true" : "false");
        } else if (json_is_string(value)) {
            marks_add_property(marks, name, json_string_value(value));
        }
    }
    marks->affirmed &= SENSES_OF_GROUND | SENSE_DYNAMIC | SENSE_LADDER;
}

Marks ldtk_entity_marks(Node entity) {
    bool is_placed = node_has(entity, "__identifier");
    const char *identifier = node_text(entity, is_placed ? "__identifier" : "identifier", "");
    Marks marks = {.type = senses_in(identifier)};
    if (!(senses_at_end(identifier) & SENSES_OF_GROUND)) {
        marks.type &= ~(Senses)(SENSE_TERRAIN | SENSE_PLATFORM);
    }

    Role role = marks_role(marks);
    Node tags = node_list(entity, is_placed ? "__tags" : "tags");
    for (size_t i = 0; (role == ROLE_NONE || role == ROLE_SOLID) && node_within(tags, i); i++) {
        const char *tag = json_string_value(json_array_get(tags.json, i));
        marks.type |= tag ? senses_in(tag) : 0;
    }
    add_fields(&marks, node_list(entity, "fieldInstances"));
    return marks;
}

void ldtk_add_custom_data(Marks *marks, const char *data, KilnArena *arena) {
    static const char breaks[] = ",;{}[]\r\n";
    static const char padding[] = " \t\"'";
    char *rest = NULL;
    char *text = kiln_arena_copy(arena, data, strlen(data));
    for (char *item = strtok_r(text, breaks, &rest); item; item = strtok_r(NULL, breaks, &rest)) {
        char *value = strpbrk(item, ":=");
        if (!value) {
            marks->type |= senses_in(item);
            continue;
        }
        *value++ = 0;
        value += strspn(value, padding);
        size_t length = strlen(value);
        while (length > 0 && strchr(padding, value[length - 1])) {
            value[--length] = 0;
        }
        if (length > 0) {
            marks_add_property(marks, item, value);
        }
    }
}
