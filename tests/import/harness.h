// Writes small maps to a temporary folder, imports them, and measures the levels that result.
#ifndef KILN_TESTS_IMPORT_HARNESS_H
#define KILN_TESTS_IMPORT_HARNESS_H

#include "support/test.h"

#include "import/level.h"

// A map of 10 by 10 cells of 10 px. At a metre a tile, the pixel (x, y) is at (100 x, 10000 - 100
// y) millimetres. Fixtures write ' for ", which `write_text` puts back.
#define TMX(body) "<map width='10' height='10' tilewidth='10' tileheight='10'>" body "</map>"
#define TMJ(fields) "{'width': 10, 'height': 10, 'tilewidth': 10, 'tileheight': 10, " fields "}"

#define TILESET(tiles) \
    "<tileset firstgid='1' tilewidth='10' tileheight='10' tilecount='9'>" tiles "</tileset>"
#define SHAPED_TILE(id, shapes) "<tile id='" #id "'><objectgroup>" shapes "</objectgroup></tile>"
#define SLOPE "<object><polygon points='0,10 10,10 10,0'/></object>"
#define PROPERTY(name, value) \
    "<properties><property name='" name "' value='" value "'/></properties>"

#define TILES(name, width, height, csv) \
    "<layer name='" name "' width='" #width "' height='" #height "'>" \
    "<data encoding='csv'>" csv "</data></layer>"
#define OBJECTS(name, objects) "<objectgroup name='" name "'>" objects "</objectgroup>"

// An object of a cell's size at the top left, and a floor for maps that are about something else.
#define SQUARE(attributes) "<object width='10' height='10' " attributes "/>"
#define FLOOR OBJECTS("collision", "<object y='90' width='100' height='10'/>")

#define SOLID_LAYERS(...) \
    ((LevelOptions){.solid_layers = (const char *[]){__VA_ARGS__}, \
                    .solid_layer_count = KILN_COUNT(((const char *[]){__VA_ARGS__}))})

// Everything that these functions return lasts until the group of tests ends.
int harness_setup(void **state);
int harness_teardown(void **state);

const char *format(const char *pattern, ...) KILN_PRINTF(1);
const char *repeated(const char *text, size_t times);
const char *base64(const void *bytes, size_t size);

// Names are relative to the temporary folder. Both return the whole path.
const char *write_bytes(const char *name, const void *bytes, size_t size);
const char *write_text(const char *name, const char *text);

// Third-party samples may be absent, and then `has_samples` says so. It needs no setup.
bool has_samples(void);
const char *sample_path(const char *name);

// A file named *.ldtk is read as LDtk, and any other as Tiled.
// These fail the test unless the import succeeds and every solid keeps the contract in level.h.
const Level *import_file(const char *path, LevelOptions options);
const Level *import_with(const char *text, LevelOptions options);
const Level *import(const char *text);

// These fail the test unless the import gives one error, with a hint, that has the code and whose
// message holds the words.
const Diagnostic *refuse_file(const char *path, LevelOptions options, const char *code,
                              const char *words);
const Diagnostic *refuse(const char *text, const char *code, const char *words);

// In square metres. Overlaps count twice.
double solid_area(const LevelSolid *solid);
double level_area(const Level *level);

bool is_solid_at(const Level *level, int32_t x, int32_t y);
bool has_corner(const Level *level, int32_t x, int32_t y);

// Whether a solid is exactly this rectangle, and is solid from all sides or is one-way.
bool has_block(const Level *level, int32_t left, int32_t bottom, int32_t right, int32_t top);
bool has_ledge(const Level *level, int32_t left, int32_t bottom, int32_t right, int32_t top);

// How many things of a layer were skipped for a reason that holds the words.
int skipped_count(const Level *level, const char *layer, const char *words);
int mapped_count(const Level *level, const char *layer, const char *as);
bool has_choice(const Level *level, const char *about, const char *words);

#define assert_point(point, expected_x, expected_y) \
    do { \
        assert_int_equal((point).x, expected_x); \
        assert_int_equal((point).y, expected_y); \
    } while (0)

#define assert_box(box, left, bottom, right, top) \
    do { \
        assert_point((box).min, left, bottom); \
        assert_point((box).max, right, top); \
    } while (0)

#endif
