// Chooses a face for each character of a line, and shapes the runs that result.
#include "media/fonts.h"

#include "media/bidi.h"
#include "media/face.h"
#include "media/font_files.h"

#include <stdlib.h>
#include <unistd.h>

// What a character is set in.
typedef struct Setting {
    Face *face;
    hb_script_t script;
} Setting;

struct Fonts {
    KilnArena arena;
    const char *paths[FONT_FILE_COUNT];
    Face faces[FONT_FILE_COUNT];
    FT_Library library;
    hb_buffer_t *buffer;
    hb_language_t language;
    Bidi bidi;
    Scratch codes, settings, glyphs;
    uint32_t missing;

    bool lenient;
    bool lacking[FONT_FILE_COUNT];
    KilnError trouble;
};

// The line being shaped.
typedef struct Shaping {
    Fonts *fonts;
    KilnError *error;
    Face *preferred;
    hb_codepoint_t *codes;
    Setting *settings;
    uint32_t count;
    TextLine line;
} Shaping;

static KilnStatus no_memory(KilnError *error) {
    return kiln_fail(error, KILN_OUT_OF_MEMORY, "there is no memory for text");
}

static KilnStatus check_present(const Fonts *fonts, size_t index, KilnError *error) {
    if (access(fonts->paths[index], R_OK) == 0) {
        return KILN_OK;
    }
    return kiln_fail(error, KILN_NOT_FOUND,
                     "a font is missing: install the Debian package %s to get %s",
                     font_files[index].package, fonts->paths[index]);
}

static KilnStatus find_files(Fonts *fonts, const char *folder, KilnError *error) {
    KilnStatus status = KILN_OK;
    for (size_t i = 0; i < FONT_FILE_COUNT && status == KILN_OK; i++) {
        fonts->paths[i] = kiln_arena_print(&fonts->arena, "%s/%s", folder, font_files[i].path);
        if (fonts->arena.exhausted) {
            return no_memory(error);
        }
        status =
            fonts->lenient || font_files[i].optional ? KILN_OK : check_present(fonts, i, error);
    }
    return status;
}

static Fonts *open_fonts(const char *folder, bool lenient, KilnError *error) {
    Fonts *fonts = calloc(1, sizeof *fonts);
    if (!fonts || FT_Init_FreeType(&fonts->library) != 0) {
        no_memory(error);
        free(fonts);
        return NULL;
    }
    fonts->buffer = hb_buffer_create();
    hb_buffer_set_cluster_level(fonts->buffer, HB_BUFFER_CLUSTER_LEVEL_CHARACTERS);
    fonts->lenient = lenient;
    if (find_files(fonts, folder, error) != KILN_OK) {
        fonts_close(fonts);
        return NULL;
    }
    return fonts;
}

static const char *usual_folder(void) {
    const char *folder = getenv("KILN_FONTS");
    return folder && *folder ? folder : KILN_FONT_FOLDER;
}

Fonts *fonts_open(KilnError *error) {
    return open_fonts(usual_folder(), false, error);
}

Fonts *fonts_open_folder(const char *folder, KilnError *error) {
    return open_fonts(folder, false, error);
}

Fonts *fonts_open_leniently(void) {
    return open_fonts(usual_folder(), true, NULL);
}

const KilnError *fonts_trouble(const Fonts *fonts) {
    return fonts->trouble.status != KILN_OK ? &fonts->trouble : NULL;
}

void fonts_set_language(Fonts *fonts, const char *language) {
    fonts->language = hb_language_from_string(language, -1);
    bidi_set_language(&fonts->bidi, language);
}

uint32_t fonts_take_missing(Fonts *fonts) {
    uint32_t missing = fonts->missing;
    fonts->missing = 0;
    return missing;
}

void fonts_close(Fonts *fonts) {
    if (!fonts) {
        return;
    }
    for (size_t i = 0; i < FONT_FILE_COUNT; i++) {
        face_release(&fonts->faces[i]);
    }
    FT_Done_FreeType(fonts->library);
    hb_buffer_destroy(fonts->buffer);
    scratch_release(&fonts->codes);
    scratch_release(&fonts->settings);
    bidi_release(&fonts->bidi);
    scratch_release(&fonts->glyphs);
    kiln_arena_release(&fonts->arena);
    free(fonts);
}

static KilnStatus unreadable(const Fonts *fonts, const Face *face, KilnError *error) {
    size_t index = (size_t)(face - fonts->faces);
    return kiln_fail(error, KILN_CORRUPT,
                     "a font cannot be read: install the Debian package %s again to mend %s",
                     font_files[index].package, fonts->paths[index]);
}

// This leaves the face empty if it is optional and not installed, or if the fonts are lenient.
static KilnStatus load(const Shaping *shaping, size_t index) {
    Fonts *fonts = shaping->fonts;
    Face *face = &fonts->faces[index];
    if (face->font || fonts->lacking[index] ||
        face_load(face, fonts->library, fonts->paths[index])) {
        return KILN_OK;
    }
    if (font_files[index].optional && check_present(fonts, index, NULL) != KILN_OK) {
        fonts->lacking[index] = true;
        return KILN_OK;
    }
    if (!fonts->lenient) {
        return unreadable(fonts, face, shaping->error);
    }
    fonts->lacking[index] = true;
    if (!fonts_trouble(fonts) && check_present(fonts, index, &fonts->trouble) == KILN_OK) {
        unreadable(fonts, face, &fonts->trouble);
    }
    return KILN_OK;
}

// The face that a label asks for, or else the first that can stand in for it.
static KilnStatus load_preferred(Shaping *shaping, KilnFont font) {
    Face *faces = shaping->fonts->faces;
    shaping->preferred = &faces[font];
    KilnStatus status = load(shaping, font);
    for (size_t i = 0; i < FONT_FILE_COUNT && status == KILN_OK && !shaping->preferred->font; i++) {
        if (font_files[i].script == HB_SCRIPT_COMMON || font_files[i].script == HB_SCRIPT_LATIN) {
            shaping->preferred = &faces[i];
            status = load(shaping, i);
        }
    }
    return status;
}

// HarfBuzz decodes, and replaces what is not UTF-8.
static KilnStatus decode(Shaping *shaping, const char *text) {
    Fonts *fonts = shaping->fonts;
    hb_buffer_clear_contents(fonts->buffer);
    hb_buffer_add_utf8(fonts->buffer, text, -1, 0, -1);

    unsigned count = 0;
    const hb_glyph_info_t *decoded = hb_buffer_get_glyph_infos(fonts->buffer, &count);
    shaping->codes = SCRATCH_RESERVE(&fonts->codes, hb_codepoint_t, count);
    shaping->settings = SCRATCH_RESERVE(&fonts->settings, Setting, count);
    if (!shaping->codes || !shaping->settings || !hb_buffer_allocation_successful(fonts->buffer)) {
        return no_memory(shaping->error);
    }
    shaping->count = count;
    for (unsigned i = 0; i < count; i++) {
        shaping->codes[i] = decoded[i].codepoint;
    }
    return KILN_OK;
}

// Moves `setting` on from the previous character to this one. Punctuation continues the script
// before it, and accents and joiners continue the face as well.
static KilnStatus choose_setting(const Shaping *shaping, hb_codepoint_t code, Setting *setting) {
    hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), code);
    if (script == HB_SCRIPT_INHERITED && face_has(setting->face, code)) {
        return KILN_OK;
    }
    if (script != HB_SCRIPT_INHERITED && script != HB_SCRIPT_COMMON) {
        setting->script = script;
    }
    setting->face = shaping->preferred;
    if (face_has(setting->face, code)) {
        return KILN_OK;
    }
    for (size_t i = 0; i < FONT_FILE_COUNT; i++) {
        if (font_files[i].script != setting->script && font_files[i].script != HB_SCRIPT_COMMON) {
            continue;
        }
        KilnStatus status = load(shaping, i);
        if (status != KILN_OK || face_has(&shaping->fonts->faces[i], code)) {
            setting->face = &shaping->fonts->faces[i];
            return status;
        }
    }
    return KILN_OK;
}

static KilnStatus choose_settings(Shaping *shaping) {
    Setting setting = {shaping->preferred, HB_SCRIPT_LATIN};
    KilnStatus status = KILN_OK;
    for (uint32_t i = 0; i < shaping->count && status == KILN_OK; i++) {
        status = choose_setting(shaping, shaping->codes[i], &setting);
        shaping->settings[i] = setting;
    }
    return status;
}

// Appends the glyphs that HarfBuzz has left in the buffer.
static KilnStatus place_glyphs(Shaping *shaping, Face *face) {
    Fonts *fonts = shaping->fonts;
    TextLine *line = &shaping->line;
    unsigned count = 0;
    const hb_glyph_info_t *ids = hb_buffer_get_glyph_infos(fonts->buffer, &count);
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(fonts->buffer, NULL);
    Glyph *glyphs = SCRATCH_RESERVE(&fonts->glyphs, Glyph, (size_t)line->count + count);
    if (!glyphs || !hb_buffer_allocation_successful(fonts->buffer)) {
        return no_memory(shaping->error);
    }
    line->glyphs = glyphs;
    for (unsigned i = 0; i < count; i++) {
        const Glyph *glyph = face_glyph(face, ids[i].codepoint);
        if (!glyph) {
            return face->arena.exhausted ? no_memory(shaping->error)
                                         : unreadable(fonts, face, shaping->error);
        }
        if (ids[i].codepoint == 0 && !fonts->missing) {
            fonts->missing = shaping->codes[ids[i].cluster];
        }
        KilnPoint offset = {(float)positions[i].x_offset, (float)positions[i].y_offset};
        KilnPoint at = kiln_point_along((KilnPoint){line->width, 0}, offset, face->ems_per_unit);
        glyphs[line->count++] = (Glyph){at, glyph->curves, glyph->curve_count};
        line->width += (float)positions[i].x_advance * face->ems_per_unit;
    }
    return KILN_OK;
}

// The process's locale is never asked for the language, so that it cannot change a picture.
static KilnStatus shape_run(Shaping *shaping, const BidiPlace *run, uint32_t count) {
    hb_buffer_t *buffer = shaping->fonts->buffer;
    bool backwards = run->level % 2;
    uint32_t first = run[backwards ? count - 1 : 0].index;
    Setting setting = shaping->settings[first];
    hb_buffer_clear_contents(buffer);
    hb_buffer_set_direction(buffer, backwards ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, setting.script);
    hb_buffer_set_language(buffer, shaping->fonts->language);
    hb_buffer_add_codepoints(buffer, shaping->codes, (int)shaping->count, first, (int)count);
    hb_shape(setting.face->font, buffer, NULL, 0);
    return place_glyphs(shaping, setting.face);
}

static bool shaped_together(const Shaping *shaping, BidiPlace left, BidiPlace right) {
    const Setting *settings = shaping->settings;
    return left.level == right.level &&
           right.index == (left.level % 2 ? left.index - 1 : left.index + 1) &&
           settings[left.index].face == settings[right.index].face &&
           settings[left.index].script == settings[right.index].script;
}

static KilnStatus shape_runs(Shaping *shaping) {
    const BidiPlace *places = bidi_order(&shaping->fonts->bidi, shaping->codes, shaping->count);
    if (!places) {
        return no_memory(shaping->error);
    }
    KilnStatus status = KILN_OK;
    for (uint32_t first = 0, end = 1; end <= shaping->count && status == KILN_OK; end++) {
        if (end == shaping->count || !shaped_together(shaping, places[end - 1], places[end])) {
            status = shape_run(shaping, places + first, end - first);
            first = end;
        }
    }
    return status;
}

KilnStatus fonts_shape(Fonts *fonts, KilnFont font, const char *text, TextLine *line,
                       KilnError *error) {
    *line = (TextLine){0};
    if (font != KILN_FONT_INTERFACE && font != KILN_FONT_COMIC) {
        return kiln_fail(error, KILN_MISUSE, "there is no font number %d", (int)font);
    }
    Shaping shaping = {.fonts = fonts, .error = error};
    KilnStatus status = load_preferred(&shaping, font);
    if (status != KILN_OK || !shaping.preferred->font) {
        return status;
    }
    status = decode(&shaping, text);
    if (status == KILN_OK) {
        status = choose_settings(&shaping);
    }
    if (status == KILN_OK) {
        status = shape_runs(&shaping);
    }
    if (status == KILN_OK) {
        *line = shaping.line;
        line->capital_height = shaping.preferred->capital_height;
    }
    return status;
}
