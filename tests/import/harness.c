// The harness measures with the engine's geometry, which shares no code with the importer's.
#include "harness.h"

#include "base/text.h"
#include "kiln/geometry.h"

#include <ftw.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PLAYER_MILLIMETRES = 1800, OPEN_FOLDERS = 8 };

static KilnArena arena;
static const char *folder;
static json_t *reports; // Keeps each level's lists alive after `level_release`.

int harness_setup(void **state) {
    (void)state;
    arena = tool_arena();
    reports = json_array();
    const char *parent = getenv("TMPDIR");
    folder = mkdtemp((char *)format("%s/kiln-import-XXXXXX", parent ? parent : "/tmp"));
    return folder ? 0 : -1;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status;
    (void)type;
    (void)walk;
    return remove(path);
}

int harness_teardown(void **state) {
    (void)state;
    int result = nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    json_decref(reports);
    kiln_arena_release(&arena);
    return result;
}

const char *format(const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    const char *text = kiln_arena_vprint(&arena, pattern, arguments);
    va_end(arguments);
    return text;
}

static const char *samples_folder(void) {
    const char *samples = getenv("KILN_SAMPLES");
    return samples ? samples : "../shared/samples";
}

bool has_samples(void) {
    bool found = access(samples_folder(), R_OK) == 0;
    if (!found) {
        printf("No samples in %s. Set KILN_SAMPLES.\n", samples_folder());
    }
    return found;
}

const char *sample_path(const char *name) {
    return format("%s/%s", samples_folder(), name);
}

const char *repeated(const char *text, size_t times) {
    size_t length = strlen(text);
    char *result = KILN_NEW(&arena, char, (length * times) + 1);
    for (size_t i = 0; i < length * times; i++) {
        result[i] = text[i % length];
    }
    return result;
}

const char *base64(const void *bytes, size_t size) {
    size_t room = sodium_base64_encoded_len(size, sodium_base64_VARIANT_ORIGINAL);
    return sodium_bin2base64(KILN_NEW(&arena, char, room), room, bytes, size,
                             sodium_base64_VARIANT_ORIGINAL);
}

const char *write_bytes(const char *name, const void *bytes, size_t size) {
    for (const char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/')) {
        mkdir(format("%s/%.*s", folder, (int)(slash - name), name), S_IRWXU);
    }
    const char *path = format("%s/%s", folder, name);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return path;
}

const char *write_text(const char *name, const char *text) {
    char *copy = kiln_arena_copy(&arena, text, strlen(text));
    for (char *next = copy; *next; next++) {
        *next = (char)(*next == '\'' ? '"' : *next);
    }
    return write_bytes(name, copy, strlen(copy));
}

static KilnVec2 to_fixed(LevelPoint point) {
    return (KilnVec2){KILN_MILLI(point.x), KILN_MILLI(point.y)};
}

static KilnPolygon to_polygon(const LevelSolid *solid, KilnVec2 points[LEVEL_MAX_POINTS]) {
    for (size_t i = 0; i < solid->count; i++) {
        points[i] = to_fixed(solid->points[i]);
    }
    return (KilnPolygon){points, (uint32_t)solid->count};
}

static void check_contract(const LevelSolid *solid) {
    assert_in_range(solid->count, 3, LEVEL_MAX_POINTS);
    KilnVec2 points[LEVEL_MAX_POINTS];
    KilnPolygon polygon = to_polygon(solid, points);
    uint32_t edge = 0;
    assert_true(kiln_polygon_area(polygon) > 0);
    assert_false(kiln_polygon_crosses_itself(polygon, &edge));
    for (size_t i = 0; i < solid->count; i++) {
        for (size_t j = 0; j < i; j++) {
            assert_false(points[i].x == points[j].x && points[i].y == points[j].y);
        }
    }
}

static Diagnostics *read_level(Level *level, const char *path, LevelOptions options) {
    Diagnostics *diagnostics = KILN_NEW(&arena, Diagnostics, 1);
    diagnostics->arena = &arena;
    options.player_millimetres = PLAYER_MILLIMETRES;
    LevelReader *reader = strstr(path, ".ldtk") ? ldtk_read_level : tiled_read_level;
    bool read = reader(level, path, &options, diagnostics);
    assert_int_equal(diagnostics->count, read ? 0 : 1);
    return diagnostics;
}

const Level *import_file(const char *path, LevelOptions options) {
    Level level;
    const Diagnostics *diagnostics = read_level(&level, path, options);
    if (diagnostics->count > 0) {
        fail_msg("refused: %s", diagnostics->items[0].message);
    }
    const Level *kept = kiln_arena_copy(&arena, &level, sizeof level);
    json_array_append_new(reports, json_pack("[OOO]", level.choices, level.mapped, level.skipped));
    level_release(&level);
    for (size_t i = 0; i < kept->solid_count; i++) {
        check_contract(&kept->solids[i]);
    }
    return kept;
}

const Level *import_with(const char *text, LevelOptions options) {
    return import_file(write_text("map", text), options);
}

const Level *import(const char *text) {
    return import_with(text, (LevelOptions){0});
}

const Diagnostic *refuse_file(const char *path, LevelOptions options, const char *code,
                              const char *words) {
    Level level;
    const Diagnostics *diagnostics = read_level(&level, path, options);
    assert_int_equal(diagnostics->errors, 1);
    const Diagnostic *error = &diagnostics->items[0];
    if (strcmp(error->code, code) != 0 || !strstr(error->message, words)) {
        fail_msg("wanted %s with \"%s\", got %s: %s", code, words, error->code, error->message);
    }
    assert_non_null(error->file);
    assert_non_null(error->hint);
    return error;
}

const Diagnostic *refuse(const char *text, const char *code, const char *words) {
    return refuse_file(write_text("map", text), (LevelOptions){0}, code, words);
}

double solid_area(const LevelSolid *solid) {
    KilnVec2 points[LEVEL_MAX_POINTS];
    return (double)kiln_polygon_area(to_polygon(solid, points)) / 2 / KILN_ONE / KILN_ONE;
}

double level_area(const Level *level) {
    double area = 0;
    for (size_t i = 0; i < level->solid_count; i++) {
        area += solid_area(&level->solids[i]);
    }
    return area;
}

bool is_solid_at(const Level *level, int32_t x, int32_t y) {
    for (size_t i = 0; i < level->solid_count; i++) {
        KilnVec2 points[LEVEL_MAX_POINTS];
        KilnPolygon polygon = to_polygon(&level->solids[i], points);
        if (kiln_polygon_contains(polygon, to_fixed((LevelPoint){x, y}))) {
            return true;
        }
    }
    return false;
}

static bool solid_has_corner(const LevelSolid *solid, int32_t x, int32_t y) {
    for (size_t i = 0; i < solid->count; i++) {
        if (solid->points[i].x == x && solid->points[i].y == y) {
            return true;
        }
    }
    return false;
}

bool has_corner(const Level *level, int32_t x, int32_t y) {
    for (size_t i = 0; i < level->solid_count; i++) {
        if (solid_has_corner(&level->solids[i], x, y)) {
            return true;
        }
    }
    return false;
}

static bool has_box(const Level *level, LevelBox box, bool one_way) {
    for (size_t i = 0; i < level->solid_count; i++) {
        const LevelSolid *solid = &level->solids[i];
        if (solid->count == 4 && solid->one_way == one_way &&
            solid_has_corner(solid, box.min.x, box.min.y) &&
            solid_has_corner(solid, box.max.x, box.min.y) &&
            solid_has_corner(solid, box.max.x, box.max.y) &&
            solid_has_corner(solid, box.min.x, box.max.y)) {
            return true;
        }
    }
    return false;
}

bool has_block(const Level *level, int32_t left, int32_t bottom, int32_t right, int32_t top) {
    return has_box(level, (LevelBox){{left, bottom}, {right, top}}, false);
}

bool has_ledge(const Level *level, int32_t left, int32_t bottom, int32_t right, int32_t top) {
    return has_box(level, (LevelBox){{left, bottom}, {right, top}}, true);
}

static const char *text_of(const json_t *entry, const char *key) {
    const char *text = json_string_value(json_object_get(entry, key));
    assert_non_null(text);
    return text;
}

static int count_entries(const json_t *list, const char *layer, const char *key,
                         const char *words) {
    int count = 0;
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *entry = json_array_get(list, i);
        if (strcmp(text_of(entry, "layer"), layer) == 0 && strstr(text_of(entry, key), words)) {
            count += (int)json_integer_value(json_object_get(entry, "count"));
        }
    }
    return count;
}

int skipped_count(const Level *level, const char *layer, const char *words) {
    return count_entries(level->skipped, layer, "why", words);
}

int mapped_count(const Level *level, const char *layer, const char *as) {
    return count_entries(level->mapped, layer, "as", as);
}

bool has_choice(const Level *level, const char *about, const char *words) {
    for (size_t i = 0; i < json_array_size(level->choices); i++) {
        const json_t *entry = json_array_get(level->choices, i);
        const char *text = format("%s: %s", text_of(entry, "choice"), text_of(entry, "why"));
        if (strcmp(text_of(entry, "about"), about) == 0 && strstr(text, words)) {
            return true;
        }
    }
    return false;
}
