// A contact sheet: frames in rows under a title, each with a caption, at the size of one frame.
#ifndef KILN_STUDIO_PREVIEW_CONTACT_H
#define KILN_STUDIO_PREVIEW_CONTACT_H

#include "kiln/draw.h"

typedef struct Contact {
    KilnPoint size;
    float unit;  // Its margins and text grow with it.
    float scale; // Of each frame.
    size_t columns;
    KilnPoint corner, pitch; // The top left of the first frame, and the step to the next.
} Contact;

// Picks the number of columns that makes the frames largest.
Contact contact_lay_out(KilnPoint size, size_t count);

// A frame's bottom left.
KilnPoint contact_place(const Contact *contact, size_t index);

// The text must last until the list is rendered.
void contact_draw_paper(const Contact *contact, const char *title, const char *details,
                        KilnDrawList *list);
void contact_draw_caption(const Contact *contact, size_t index, const char *text,
                          KilnDrawList *list);

// "2s · tick 120".
const char *contact_tick_text(KilnArena *arena, KilnTicks tick);

#endif
