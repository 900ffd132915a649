// kiln import: a level from another editor as a map, and colours as a palette.
#include "author/format.h"
#include "author/member.h"
#include "import/arena.h"
#include "import/draft.h"
#include "import/palette/palette.h"
#include "kiln/profile.h"
#include "studio/content.h"
#include "studio/naming.h"
#include "studio/output.h"

#include <string.h>

enum { USUAL_PLAYER_MILLIMETRES = 1800 };

// Levels of different projects are often called the same, so the file's name stays if it fits.
static const char *level_name(KilnArena *arena, const char *file, const Level *level) {
    const char *name = naming_from_file(arena, file);
    if (!level->name) {
        return name;
    }
    const char *both = kiln_arena_print(arena, "%s: %s", name, level->name);
    return naming_fits(both) ? both : naming_fits(level->name) ? level->name : name;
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

// The input may take any time to arrive, so others are made to wait only now.
static bool write_document(Call *call, json_t *document) {
    const char *file = call_text(call, "output");
    if (!output_claim(call, !call_given(call, "force")) ||
        !output_write_text(call, file, format_document(call->engine, document, call->arena))) {
        return false;
    }
    call_set(call, "id", json_incref(json_object_get(document, "id")));
    return true;
}

static void report(Call *call, json_t *choices, json_t *mapped, json_t *skipped) {
    call_set(call, "choices", json_incref(choices));
    call_set(call, "mapped", json_incref(mapped));
    call_set(call, "skipped", json_incref(skipped));

    size_t index;
    json_t *row;
    json_array_foreach(choices, index, row) {
        fprintf(call->text, "Chose    %s: %s (%s)\n", member_text(row, "about"),
                member_text(row, "choice"), member_text(row, "why"));
    }
    json_array_foreach(mapped, index, row) {
        fprintf(call->text, "Mapped   %s: %lld as %s\n", member_text(row, "layer"),
                json_integer_value(json_object_get(row, "count")), member_text(row, "as"));
    }
    json_array_foreach(skipped, index, row) {
        fprintf(call->text, "Left out %s: %lld (%s)\n", member_text(row, "layer"),
                json_integer_value(json_object_get(row, "count")), member_text(row, "why"));
    }
    output_list(call, call_text(call, "output"));
}

static void write_map(Call *call, Level *level) {
    const char *theme = call_text(call, "theme");
    ArenaOptions options = {call->game, call->engine, call->operands[0],
                            .name = level_name(call->arena, call->operands[0], level)};
    options.id = naming_choose_id(call, "map", options.name);
    options.theme = theme && !strchr(theme, ':')
                        ? kiln_arena_print(call->arena, "builtin:theme/%s", theme)
                        : theme;
    if (!options.id || !naming_is_plain(call, "theme")) {
        return;
    }
    json_t *document = arena_from_level(level, &options, call->diagnostics);
    if (document && write_document(call, document)) {
        call_set(call, "tile", json_real(level->tile_millimetres));
        call_set(call, "origin", json_pack("[ii]", level->origin.x, level->origin.y));
        report(call, level->choices, level->mapped, level->skipped);
    }
    json_decref(document);
}

static void import_level(Call *call, LevelReader *read, const char *wanted) {
    LevelOptions options = {.level = wanted};
    Level level;
    if (read_options(call, &options) &&
        output_check_path(call, "output", !call_given(call, "force")) &&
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

static void run_palette(Call *call) {
    const char *file = call->operands[0];
    Palette palette;
    if (!output_check_path(call, "output", !call_given(call, "force")) ||
        !palette_read(&palette, file, call->diagnostics)) {
        return;
    }
    const char *name = naming_from_file(call->arena, file);
    const char *id = naming_choose_id(call, "palette", name);
    if (!id) {
        return;
    }
    name = palette.title && naming_fits(palette.title) ? palette.title : name;

    json_t *choices = json_array();
    json_t *mapped = json_pack("[{ss ss sI}]", "layer", "colours", "as", "slots", "count",
                               (json_int_t)palette.count);
    json_t *skipped = json_array();
    json_t *document = palette_document(&palette, id, name, choices, call->arena);
    if (draft_compile(call->engine, document, file, call->diagnostics).data &&
        write_document(call, document)) {
        report(call, choices, mapped, skipped);
    }
    json_decref(document);
    json_decref(choices);
    json_decref(mapped);
    json_decref(skipped);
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

static const Option palette_options[] = {
    {"output", "DOC", "Where to write the palette.", .letter = 'o', .required = true},
    {"id", "ID", "The document's id. Made from the file's name if left out."},
    {"force", NULL, "Replace the file if it exists."},
    {0},
};

const Command command_import_tiled = {
    "import tiled", "FILE",   1, 1, "Make a playable map from a Tiled level, TMX or JSON.",
    tiled_options,  run_tiled};

const Command command_import_ldtk = {
    "import ldtk", "FILE",  1, 1, "Make a playable map from a level of an LDtk project.",
    ldtk_options,  run_ldtk};

const Command command_import_palette = {
    "import palette", "FILE",     1, 1, "Make a palette from a GIMP .gpl or a Lospec .hex file.",
    palette_options,  run_palette};
