// Chooses a face for each character of a line, and shapes the runs that result.
#include "media/fonts.h"

#include "media/bidi.h"
#include "media/face.h"
#include "media/scratch.h"

#include <stdlib.h>
#include <unistd.h>

typedef struct FontFile {
    const char *path; // Under the font folder.
    const char *package;
    hb_script_t script; // The one that it is for, or HB_SCRIPT_COMMON for any.
} FontFile;

#define NOTO(name, script) \
    { "truetype/noto/NotoSans" name ".ttf", "fonts-noto-core", script }

// In order of preference, after the font that a label asks for.
static const FontFile files[] = {
    [KILN_FONT_INTERFACE] = {"opentype/inter/Inter-Bold.otf", "fonts-inter", HB_SCRIPT_COMMON},
    [KILN_FONT_COMIC] = {"opentype/comic-neue/ComicNeue-Bold.otf", "fonts-comic-neue",
                         HB_SCRIPT_LATIN},
    NOTO("Arabic-Bold", HB_SCRIPT_ARABIC),
    NOTO("Armenian-Bold", HB_SCRIPT_ARMENIAN),
    NOTO("Bengali-Bold", HB_SCRIPT_BENGALI),
    NOTO("CanadianAboriginal-Bold", HB_SCRIPT_CANADIAN_SYLLABICS),
    NOTO("Cherokee-Bold", HB_SCRIPT_CHEROKEE),
    NOTO("Devanagari-Bold", HB_SCRIPT_DEVANAGARI),
    NOTO("Ethiopic-Bold", HB_SCRIPT_ETHIOPIC),
    NOTO("Georgian-Bold", HB_SCRIPT_GEORGIAN),
    NOTO("Gujarati-Bold", HB_SCRIPT_GUJARATI),
    NOTO("Gurmukhi-Bold", HB_SCRIPT_GURMUKHI),
    NOTO("Hebrew-Bold", HB_SCRIPT_HEBREW),
    NOTO("Kannada-Bold", HB_SCRIPT_KANNADA),
    NOTO("Khmer-Bold", HB_SCRIPT_KHMER),
    NOTO("Lao-Bold", HB_SCRIPT_LAO),
    NOTO("Malayalam-Bold", HB_SCRIPT_MALAYALAM),
    NOTO("Myanmar-Bold", HB_SCRIPT_MYANMAR),
    NOTO("Oriya-Bold", HB_SCRIPT_ORIYA),
    NOTO("Sinhala-Bold", HB_SCRIPT_SINHALA),
    NOTO("Tamil-Bold", HB_SCRIPT_TAMIL),
    NOTO("Telugu-Bold", HB_SCRIPT_TELUGU),
    NOTO("Thaana-Bold", HB_SCRIPT_THAANA),
    NOTO("Thai-Bold", HB_SCRIPT_THAI),
    NOTO("Tifinagh-Regular", HB_SCRIPT_TIFINAGH),
    NOTO("-Bold", HB_SCRIPT_COMMON),
    NOTO("Symbols-Bold", HB_SCRIPT_COMMON),
    NOTO("Symbols2-Regular", HB_SCRIPT_COMMON),
    NOTO("Math-Regular", HB_SCRIPT_COMMON),
};

// What a character is set in.
typedef struct Setting {
    Face *face;
    hb_script_t script;
} Setting;

struct Fonts {
    KilnArena arena;
    const char *paths[KILN_COUNT(files)];
    Face faces[KILN_COUNT(files)];
    FT_Library library;
    hb_buffer_t *buffer;
    Scratch characters, settings, runs, glyphs;

    bool lenient;
    bool lacking[KILN_COUNT(files)];
    KilnError trouble;
};

// The line being shaped.
typedef struct Shaping {
    Fonts *fonts;
    KilnError *error;
    Face *preferred;
    BidiCharacter *characters;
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
                     files[index].package, fonts->paths[index]);
}

static KilnStatus find_files(Fonts *fonts, const char *folder, KilnError *error) {
    KilnStatus status = KILN_OK;
    for (size_t i = 0; i < KILN_COUNT(files) && status == KILN_OK; i++) {
        fonts->paths[i] = kiln_arena_print(&fonts->arena, "%s/%s", folder, files[i].path);
        if (fonts->arena.exhausted) {
            return no_memory(error);
        }
        status = fonts->lenient ? KILN_OK : check_present(fonts, i, error);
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

void fonts_close(Fonts *fonts) {
    if (!fonts) {
        return;
    }
    for (size_t i = 0; i < KILN_COUNT(files); i++) {
        face_release(&fonts->faces[i]);
    }
    FT_Done_FreeType(fonts->library);
    hb_buffer_destroy(fonts->buffer);
    scratch_release(&fonts->characters);
    scratch_release(&fonts->settings);
    scratch_release(&fonts->runs);
    scratch_release(&fonts->glyphs);
    kiln_arena_release(&fonts->arena);
    free(fonts);
}

static KilnStatus unreadable(const Fonts *fonts, const Face *face, KilnError *error) {
    size_t index = (size_t)(face - fonts->faces);
    return kiln_fail(error, KILN_CORRUPT,
                     "a font cannot be read: install the Debian package %s again to mend %s",
                     files[index].package, fonts->paths[index]);
}

// When the fonts are lenient this never fails, but it may leave the face empty.
static KilnStatus load(const Shaping *shaping, size_t index) {
    Fonts *fonts = shaping->fonts;
    Face *face = &fonts->faces[index];
    if (face->font || fonts->lacking[index] ||
        face_load(face, fonts->library, fonts->paths[index])) {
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
    for (size_t i = 0; i < KILN_COUNT(files) && status == KILN_OK && !shaping->preferred->font;
         i++) {
        if (files[i].script == HB_SCRIPT_COMMON || files[i].script == HB_SCRIPT_LATIN) {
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
    shaping->characters = SCRATCH_RESERVE(&fonts->characters, BidiCharacter, count);
    shaping->settings = SCRATCH_RESERVE(&fonts->settings, Setting, count);
    if (!shaping->characters || !shaping->settings ||
        !hb_buffer_allocation_successful(fonts->buffer)) {
        return no_memory(shaping->error);
    }
    shaping->count = count;
    for (unsigned i = 0; i < count; i++) {
        shaping->characters[i].code = decoded[i].codepoint;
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
    for (size_t i = 0; i < KILN_COUNT(files); i++) {
        if (files[i].script != setting->script && files[i].script != HB_SCRIPT_COMMON) {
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
        status = choose_setting(shaping, shaping->characters[i].code, &setting);
        shaping->settings[i] = setting;
    }
    return status;
}

static bool continues_run(const Shaping *shaping, uint32_t i) {
    return i > 0 && shaping->characters[i].level == shaping->characters[i - 1].level &&
           shaping->settings[i].face == shaping->settings[i - 1].face &&
           shaping->settings[i].script == shaping->settings[i - 1].script;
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
        KilnPoint offset = {(float)positions[i].x_offset, (float)positions[i].y_offset};
        KilnPoint at = kiln_point_along((KilnPoint){line->width, 0}, offset, face->ems_per_unit);
        glyphs[line->count++] = (Glyph){at, glyph->curves, glyph->curve_count};
        line->width += (float)positions[i].x_advance * face->ems_per_unit;
    }
    return KILN_OK;
}

// The language is left unset, so that the process's locale cannot change a picture.
static KilnStatus shape_run(Shaping *shaping, BidiRun run) {
    hb_buffer_t *buffer = shaping->fonts->buffer;
    Setting setting = shaping->settings[run.first];
    hb_buffer_clear_contents(buffer);
    hb_buffer_set_content_type(buffer, HB_BUFFER_CONTENT_TYPE_UNICODE);
    hb_buffer_set_direction(buffer, run.level % 2 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, setting.script);
    for (uint32_t i = run.first; i < run.first + run.count; i++) {
        hb_buffer_add(buffer, shaping->characters[i].code, i);
    }
    hb_shape(setting.face->font, buffer, NULL, 0);
    return place_glyphs(shaping, setting.face);
}

static KilnStatus shape_runs(Shaping *shaping) {
    BidiRun *runs = SCRATCH_RESERVE(&shaping->fonts->runs, BidiRun, shaping->count);
    if (!runs) {
        return no_memory(shaping->error);
    }
    bidi_resolve(shaping->characters, shaping->count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < shaping->count; i++) {
        if (!continues_run(shaping, i)) {
            runs[count++] = (BidiRun){.first = i, .level = shaping->characters[i].level};
        }
        runs[count - 1].count++;
    }
    bidi_reorder(runs, count);

    KilnStatus status = KILN_OK;
    for (uint32_t i = 0; i < count && status == KILN_OK; i++) {
        status = shape_run(shaping, runs[i]);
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
