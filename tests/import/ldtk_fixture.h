// Writes small LDtk projects. Levels are 100 px square, so with cells of 10 px at a metre each, the
// pixel (x, y) is at (100 x, 10000 - 100 y) millimetres.
#ifndef KILN_TESTS_IMPORT_LDTK_FIXTURE_H
#define KILN_TESTS_IMPORT_LDTK_FIXTURE_H

#include "harness.h"

#define VALUE(number, identifier) "{'value': " #number ", 'identifier': '" identifier "'}"

// A layer in a level, and its definition. Only `name` and one of `rows`, `tiles`, `auto_tiles` and
// `entities` are needed.
typedef struct Layer {
    const char *name;
    const char *rows;   // An IntGrid from its top left: digits and dots, with "/" between rows.
    const char *values; // Items of "intGridValues".
    const char *tiles, *auto_tiles;
    const char *entities;
    int grid, offset_x, offset_y;
    const char *definition; // More of its fields, each after a comma.
} Layer;

// A list of layers, which ends with one that has no name.
#define LAYERS(...) ((const Layer[]){__VA_ARGS__, {0}})

// One metre of ground at the top left, for levels that are about something else.
#define ROCK \
    { "Rock", "1", VALUE(1, "wall") }

// Tile `id` in the cell at a column and a row.
#define TILE(id, column, row) "{'t': " #id ", 'px': [" #column "e1, " #row "e1]}"

// An entity of this size whose pivot, the middle of its bottom, is at (x, y). `more` is fields,
// each after a comma.
#define ENTITY(identifier, x, y, width, height, more) \
    "{'__identifier': '" identifier "', 'px': [" #x ", " #y "], '__pivot': [0.5, 1], " \
    "'width': " #width ", 'height': " #height more "}"
#define FIELD(identifier, type, value) \
    ", 'fieldInstances': [{'__identifier': '" identifier "', '__type': '" type "', " \
    "'__value': " value "}]"

// The text of a level, and of a project's "defs" for its layers. `tileset` is fields of the one
// tileset, each after a comma.
const char *level_text(const char *name, const Layer *layers);
const char *definitions_text(const Layer *layers, const char *tileset);

// Each gives the path of a project. `rest` is its fields besides "defs".
const char *write_project(const Layer *layers, const char *rest);
const char *write_level(const Layer *layers);
const char *write_tagged_level(const Layer *layers, const char *tileset);

const Level *import_layers(const Layer *layers);

#endif
