// Turns a line of text into glyph outlines.
#ifndef KILN_MEDIA_FONTS_H
#define KILN_MEDIA_FONTS_H

#include "batch/glyphs.h"

// Not for two threads at once.
typedef struct Fonts Fonts;

// Checks that every required font file is there, but reads none until some text needs it. NULL on
// failure. The first uses the folder in the variable KILN_FONTS, or else the build's
// KILN_FONT_FOLDER.
Fonts *fonts_open(KilnError *error);
Fonts *fonts_open_folder(const char *folder, KilnError *error);

// For a game, which must go on: another face stands in for one that is missing or damaged, and with
// none a line is empty. NULL only when there is no memory.
Fonts *fonts_open_leniently(void);

// The first face that such fonts have needed and gone without, or NULL.
const KilnError *fonts_trouble(const Fonts *fonts);

// Chooses among a font's regional forms, such as Chinese and Japanese ones, and the direction of a
// line that mixes both. NULL is none.
void fonts_set_language(Fonts *fonts, const char *language);

// The first character since the last call that no font had, or zero.
uint32_t fonts_take_missing(Fonts *fonts);

// A diagnostic's message and hint for such a character.
#define FONTS_MISSING_FORMAT "no installed font has the character U+%04X"
const char *fonts_advice(uint32_t character);

// Accepts NULL.
void fonts_close(Fonts *fonts);

// Shapes UTF-8 in any mix of scripts and directions. A character that no font has becomes the
// font's sign for a missing glyph. The line lasts until the next call.
KilnStatus fonts_shape(Fonts *fonts, KilnFont font, const char *text, TextLine *line,
                       KilnError *error);

#endif
