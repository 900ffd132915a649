// kiln import: a level from another editor as a map, and colours as a palette.
#include "author/format.h"
#include "base/text.h"
#include "import/arena.h"
#include "kiln/profile.h"
#include "studio/content.h"
#include "studio/output.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_NAME = 60, USUAL_PLAYER_MILLIMETRES = 1800 };

static bool is_fit_name(const char *name) {
    int32_t length = kiln_text_length(name);
    return length > 0 && length <= LONGEST_NAME;
}

// The file's name with no folder or extension, if that can be a document's name.
static const char *name_from(KilnArena *arena, const char *file) {
    const char *start = strrchr(file, '/') ? strrchr(file, '/') + 1 : file;
    const char *dot = strrchr(start, '.');
    const char *name = kiln_arena_copy(arena, start, dot ? (size_t)(dot - start) : strlen(start));
    return is_fit_name(name) && strcmp(name, "-") != 0 ? name : "imported";
}

// Levels of different projects are often called the same, so the file's name stays if it fits.
static const char *level_name(KilnArena *arena, const char *file, const Level *level) {
    const char *name = name_from(arena, file);
    if (!level->name) {
        return name;
    }
    const char *both = kiln_arena_print(arena, "%s: %s", name, level->name);
    return is_fit_name(both) ? both : is_fit_name(level->name) ? level->name : name;
}

// A name with no ASCII letters is told apart from others by its hash.
static const char *id_from(KilnArena *arena, const char *name) {
    char *slug = KILN_NEW(arena, char, strlen(name) + 1);
    size_t length = 0;
    bool parted = false;
    for (const unsigned char *next = (const unsigned char *)name; *next; next++) {
        if (isalnum(*next) && parted && length > 0) {
            slug[length++] = '-';
        }
        parted = !isalnum(*next);
        if (!parted) {
            slug[length++] = (char)tolower(*next);
        }
    }
    return length > 0 ? kiln_arena_print(arena, "eng.map.%s", slug)
                      : kiln_arena_print(arena, "eng.map.%08x",
                                         (uint32_t)kiln_hash_text(KILN_HASH_START, name));
}

static bool read_options(Call *call, LevelOptions *options) {
    const KilnDocument *profile = kiln_engine_profile(call->engine);
    const KilnPlayerFigures *player =
        profile ? kiln_document_single(profile, &kiln_profile_player) : NULL;
    KilnFix tile = 0;
    if (call_given(call, "tile") && !call_quantity(call, "tile", call_text(call, "tile"),
                                                   KILN_UNIT_LENGTH, "1cm", "100m", &tile)) {
        return false;
    }
    options->tile_millimetres = kiln_to_millimetres(tile);
    options->player_millimetres =
        player ? kiln_to_millimetres(player->size.y) : USUAL_PLAYER_MILLIMETRES;
    options->solid_layers = call_values(call, "solid");
    while (options->solid_layers[options->solid_layer_count]) {
        options->solid_layer_count++;
    }
    return true;
}

static const char *text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static void report(Call *call, const Level *level) {
    call_set(call, "tile", json_real(level->tile_millimetres));
    call_set(call, "origin", json_pack("[ii]", level->origin.x, level->origin.y));
    call_set(call, "choices", json_incref(level->choices));
    call_set(call, "mapped", json_incref(level->mapped));
    call_set(call, "skipped", json_incref(level->skipped));

    size_t index;
    json_t *row;
    json_array_foreach(level->choices, index, row) {
        fprintf(call->text, "Chose    %s: %s (%s)\n", text_at(row, "about"), text_at(row, "choice"),
                text_at(row, "why"));
    }
    json_array_foreach(level->mapped, index, row) {
        fprintf(call->text, "Mapped   %s: %lld as %s\n", text_at(row, "layer"),
                json_integer_value(json_object_get(row, "count")), text_at(row, "as"));
    }
    json_array_foreach(level->skipped, index, row) {
        fprintf(call->text, "Left out %s: %lld (%s)\n", text_at(row, "layer"),
                json_integer_value(json_object_get(row, "count")), text_at(row, "why"));
    }
}

static void write_map(Call *call, Level *level) {
    const char *theme = call_text(call, "theme");
    ArenaOptions options = {call->game, call->engine, call->operands[0],
                            .name = level_name(call->arena, call->operands[0], level)};
    options.id =
        call_given(call, "id") ? call_text(call, "id") : id_from(call->arena, options.name);
    options.theme = theme && !strchr(theme, ':')
                        ? kiln_arena_print(call->arena, "builtin:theme/%s", theme)
                        : theme;
    if (kiln_text_length(options.id) < 0 || (theme && kiln_text_length(theme) < 0)) {
        call_fail(call, "usage", "Use ASCII letters.", "--id and --theme must be plain text");
        return;
    }
    json_t *document = arena_from_level(level, &options, call->diagnostics);
    const char *file = call_text(call, "output");
    if (document &&
        output_write_text(call, file, format_document(call->engine, document, call->arena))) {
        call_set(call, "id", json_string(options.id));
        report(call, level);
        output_list(call, file);
    }
    json_decref(document);
}

static void import_level(Call *call, LevelReader *read, const char *wanted) {
    LevelOptions options = {.level = wanted};
    Level level;
    if (read_options(call, &options) && output_check(call, !call_given(call, "force")) &&
        content_needs(call, call->game->survey, "survey") &&
        read(&level, call->operands[0], &options, call->diagnostics)) {
        write_map(call, &level);
        level_release(&level);
    }
}

static void run_tiled(Call *call) {
    import_level(call, tiled_read_level, NULL);
}

static void run_ldtk(Call *call) {
    import_level(call, ldtk_read_level, call_text(call, "level"));
}

static const Option tiled_options[] = {
    {"output", "DOC", "Where to write the map.", .letter = 'o', .required = true},
    {"tile", "LENGTH", "The width of a tile, such as 1m. Worked out if left out."},
    {"solid", "LAYER", "A layer that is solid. Worked out if left out.", .repeats = true},
    {"theme", "NAME", "A built-in theme. Picked by the file's name if left out."},
    {"id", "ID", "The document's id. Made from the file's name if left out."},
    {"force", NULL, "Replace the file if it exists."},
    {0},
};

static const Option ldtk_options[] = {
    {"output", "DOC", "Where to write the map.", .letter = 'o', .required = true},
    {"level", "NAME", "The level, or WORLD/LEVEL. The first with a player if left out."},
    {"tile", "LENGTH", "The width of a solid cell, such as 1m. Worked out if left out."},
    {"solid", "LAYER", "A layer, or LAYER:VALUE, that is solid. Worked out if left out.",
     .repeats = true},
    {"theme", "NAME", "A built-in theme. Picked by the level's and file's names if left out."},
    {"id", "ID", "The document's id. Made from those names if left out."},
    {"force", NULL, "Replace the file if it exists."},
    {0},
};

const Command command_import_tiled = {
    "import tiled", "FILE",   1, 1, "Make a playable map from a Tiled level, TMX or JSON.",
    tiled_options,  run_tiled};

const Command command_import_ldtk = {
    "import ldtk", "FILE",  1, 1, "Make a playable map from a level of an LDtk project.",
    ldtk_options,  run_ldtk};
