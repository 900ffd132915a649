// One font file: HarfBuzz's view of it for shaping, and FreeType's for outlines.
#ifndef KILN_MEDIA_FACE_H
#define KILN_MEDIA_FACE_H

#include "media/fonts.h"

#include <hb.h>

#include <ft2build.h>
#include FT_FREETYPE_H

// All zero is a face that has not been loaded.
typedef struct Face {
    hb_font_t *font;
    FT_Face outlines;
    float ems_per_unit;
    float capital_height; // In ems.
    Glyph *glyphs;        // By id. `curves` is NULL until a glyph is first asked for.
    KilnArena arena;
} Face;

// False, leaving the face all zero, when the file is not a font or there is no memory.
bool face_load(Face *face, FT_Library library, const char *path);
void face_release(Face *face);

bool face_has(const Face *face, hb_codepoint_t character);

// A glyph at the origin, kept as long as the face. NULL when it cannot be read or stored.
const Glyph *face_glyph(Face *face, uint32_t id);

#endif
