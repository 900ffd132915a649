// Reads classes and custom properties, in each form that Tiled has written them.
#include "import/tiled/map.h"

#include <string.h>

const char *tiled_read_type(Node node, const char *fallback) {
    const char *type = node_text(node, "class", "");
    return *type ? type : node_text(node, "type", fallback);
}

static double *travel_field(TiledTravel *travel, const char *name) {
    const struct {
        const char *name;
        double *field;
    } fields[] = {
        {"boundary_left", &travel->left},     {"boundary_right", &travel->right},
        {"boundary_bottom", &travel->bottom}, {"boundary_top", &travel->top},
        {"change_x", &travel->change_x},      {"change_y", &travel->change_y},
    };
    for (size_t i = 0; i < KILN_COUNT(fields); i++) {
        if (strcmp(name, fields[i].name) == 0) {
            return fields[i].field;
        }
    }
    return NULL;
}

// As XML would have it, as far as marks can tell: of the numbers, only 0 and 1 mean anything.
static const char *value_as_text(const json_t *value) {
    if (json_is_boolean(value)) {
        return json_is_true(value) ? "true" : "false";
    }
    if (json_is_number(value)) {
        double number = json_number_value(value);
        return number == 0 ? "0" : number == 1 ? "1" : "";
    }
    return json_is_string(value) ? json_string_value(value) : "";
}

// The value is the field `key` of `holder`.
static void read_property(const char *name, Node holder, const char *key, Marks *marks,
                          TiledTravel *travel) {
    double *field = travel ? travel_field(travel, name) : NULL;
    if (field) {
        *field = node_number(holder, key, *field);
    } else {
        marks_add_property(marks, name, value_as_text(json_object_get(holder.json, key)));
    }
}

void tiled_read_properties(Node node, const char *key, Marks *marks, TiledTravel *travel) {
    Node properties = {node.file, json_object_get(node.json, key)};
    if (json_is_object(properties.json)) {
        const char *name = NULL;
        json_t *value = NULL;
        json_object_foreach(properties.json, name, value) {
            read_property(name, properties, name, marks, travel);
        }
        return;
    }

    properties = node_list(node, key);
    for (size_t i = 0; node_within(properties, i); i++) {
        Node property = node_item(properties, i);
        const char *name = node_text(property, "name", "");
        if (strcmp(node_text(property, "type", ""), "class") == 0) {
            // Engines with components name such a property for what it makes the object.
            marks->kind |= senses_in(name);
        } else {
            read_property(name, property, "value", marks, travel);
        }
    }
}
