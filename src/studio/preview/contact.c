#include "studio/preview/contact.h"

#include "document/unit.h"

#include <math.h>

enum { PAPER = 0x17152a, BRIGHT = 0xf2f0ff, QUIET = 0x9c98bd };

Contact contact_lay_out(KilnPoint size, size_t count) {
    Contact contact = {size, .unit = fminf(size.x / 1280, size.y / 720), .columns = 1};
    float gap = 10 * contact.unit;
    float caption = 22 * contact.unit;
    KilnPoint room = {size.x - gap, size.y - 46 * contact.unit};
    for (size_t columns = 1; columns <= count; columns++) {
        size_t rows = (count + columns - 1) / columns;
        float scale = fminf((room.x / (float)columns - gap) / size.x,
                            (room.y / (float)rows - caption) / size.y);
        if (scale > contact.scale) {
            contact.scale = scale;
            contact.columns = columns;
            contact.pitch = (KilnPoint){size.x * scale + gap, size.y * scale + caption};
            contact.corner = (KilnPoint){(size.x - contact.pitch.x * (float)columns + gap) / 2,
                                         (room.y + contact.pitch.y * (float)rows) / 2};
        }
    }
    return contact;
}

KilnPoint contact_place(const Contact *contact, size_t index) {
    size_t row = index / contact->columns;
    return kiln_point_offset(contact->corner, contact->pitch.x * (float)(index % contact->columns),
                             -contact->pitch.y * (float)row - contact->size.y * contact->scale);
}

void contact_draw_paper(const Contact *contact, const char *title, const char *details,
                        KilnDrawList *list) {
    KilnPoint size = contact->size;
    kiln_draw_rect(list, (KilnRect){{-1, -1}, {size.x + 1, size.y + 1}}, 0,
                   kiln_flat(kiln_rgb(PAPER)));
    KilnLabel label = {title,
                       {12 * contact->unit, size.y - 30 * contact->unit},
                       20 * contact->unit,
                       size.x * 0.45F};
    kiln_draw_label(list, label, kiln_flat(kiln_rgb(BRIGHT)));
    label.text = details;
    label.at.x = size.x - label.at.x;
    label.size *= 0.7F;
    label.align = KILN_ALIGN_RIGHT;
    kiln_draw_label(list, label, kiln_flat(kiln_rgb(QUIET)));
}

void contact_draw_caption(const Contact *contact, size_t index, const char *text,
                          KilnDrawList *list) {
    KilnPoint at = kiln_point_offset(contact_place(contact, index), 0, -15 * contact->unit);
    kiln_draw_label(list,
                    (KilnLabel){text, at, 12.5F * contact->unit, contact->size.x * contact->scale},
                    kiln_flat(kiln_rgb(QUIET)));
}

const char *contact_tick_text(KilnArena *arena, KilnTicks tick) {
    return kiln_arena_print(arena, "%s  \u00b7  tick %d",
                            kiln_unit_print(arena, KILN_UNIT_TIME, tick), tick);
}
