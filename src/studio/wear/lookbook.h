// A cosmetic's sheet: labelled cells in rows, which show it every way that a player will see it.
#ifndef KILN_STUDIO_WEAR_LOOKBOOK_H
#define KILN_STUDIO_WEAR_LOOKBOOK_H

#include "studio/preview/preview.h"

// Makes the preview's image the sheet, at its shot's size or, if that is zero, at the sheet's own.
// The preview's booth is open. Reports a failure.
bool lookbook_draw(Preview *preview);

// Fills the preview's image, which is small, with the item's weapon and flourishes, or a frame of a
// film.
bool lookbook_draw_details(Preview *preview);
bool lookbook_draw_scene(Preview *preview);

// What its parts share. Lengths are in the sheet's own pixels, upward from its bottom left.
typedef struct Lookbook {
    Preview *preview;
    KilnTransform page; // To the image's pixels.
    KilnDrawList list;
    json_t *cells; // Each one's caption, for the result, or NULL.
} Lookbook;

// A cell is drawn into the list between these. The second labels it and renders it.
KilnDrawList *lookbook_begin(Lookbook *book);
bool lookbook_end(Lookbook *book, KilnRect cell, const char *caption);

// One of `count` cells that share an area from left to right.
KilnRect lookbook_column(KilnRect area, size_t index, size_t count);

// The cells that the game draws whole frames for. These report a failure.
bool lookbook_draw_arenas(Lookbook *book, KilnRect area);
bool lookbook_draw_film(Lookbook *book, KilnRect area, bool brief); // Brief is one frame.
bool lookbook_draw_card(Lookbook *book, const KilnCosmetic *plate, KilnRect cell);

#endif
