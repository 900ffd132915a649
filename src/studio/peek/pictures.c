// The frames of a peek, and their contact sheet.
#include "author/member.h"
#include "studio/output.h"
#include "studio/peek/peek.h"
#include "studio/preview/contact.h"
#include "studio/preview/preview.h"

#include <math.h>
#include <string.h>

enum { SHEET_COMMANDS = 64 };

static const char *text_in(const json_t *state, const char *key, const char *otherwise) {
    const char *text = member_text(state, key);
    return text && *text ? text : otherwise;
}

// The mean of the pixels from one corner up to, and not including, the other.
static void average(const Image *image, int left, int top, int right, int bottom, uint8_t *mean) {
    uint32_t count = (uint32_t)((right - left) * (bottom - top));
    for (int channel = 0; channel < IMAGE_PIXEL_SIZE; channel++) {
        uint32_t sum = count / 2;
        for (int y = top; y < bottom; y++) {
            for (int x = left; x < right; x++) {
                sum += image_at(image, x, y)[channel];
            }
        }
        mean[channel] = (uint8_t)(sum / count);
    }
}

// A frame fills its place even if the window's size has changed since the first.
static void paste(const Contact *contact, size_t index, const Image *frame, Image *sheet) {
    KilnPoint at = contact_place(contact, index);
    int width = (int)(contact->size.x * contact->scale);
    int height = (int)(contact->size.y * contact->scale);
    int left = kiln_clamp((int)lroundf(at.x), 0, sheet->width - width);
    int top = kiln_clamp(sheet->height - (int)lroundf(at.y) - height, 0, sheet->height - height);
    for (int y = 0; y < height; y++) {
        int from_y = y * frame->height / height;
        int to_y = kiln_max(from_y + 1, (y + 1) * frame->height / height);
        for (int x = 0; x < width; x++) {
            int from_x = x * frame->width / width;
            int to_x = kiln_max(from_x + 1, (x + 1) * frame->width / width);
            average(frame, from_x, from_y, to_x, to_y, image_at(sheet, left + x, top + y));
        }
    }
}

static void draw_words(const Contact *contact, const Glimpse *glimpses, size_t count,
                       KilnArena *arena, KilnDrawList *list) {
    const json_t *last = glimpses[count - 1].state;
    const char *id = text_in(last, "id", "");
    bool broken = json_is_false(json_object_get(json_object_get(last, "reload"), "ok"));
    const char *details = kiln_arena_print(arena, "%s  \u00b7  %s", id,
                                           broken ? "live, on its last good version" : "live");
    contact_draw_paper(contact, text_in(last, "name", id), details, list);
    for (size_t i = 0; i < count; i++) {
        const json_t *tick = json_object_get(glimpses[i].state, "tick");
        const char *caption = text_in(glimpses[i].state, "screen", "");
        if (json_is_integer(tick)) {
            caption = kiln_arena_print(
                arena, "%s  \u00b7  %s",
                contact_tick_text(arena, (KilnTicks)json_integer_value(tick)), caption);
        }
        contact_draw_caption(contact, i, caption, list);
    }
}

static bool write_sheet(Call *call, const Glimpse *glimpses, size_t count, const char *file) {
    const Image *first = &glimpses->image;
    Contact contact =
        contact_lay_out((KilnPoint){(float)first->width, (float)first->height}, count);
    KilnDrawList list;
    kiln_draw_list_init(&list, call->arena, SHEET_COMMANDS);
    draw_words(&contact, glimpses, count, call->arena, &list);

    Fonts *fonts = fonts_open_leniently();
    Raster *raster = fonts ? raster_create(fonts) : NULL;
    Image sheet = {0};
    bool drawn = raster && image_create(&sheet, first->width, first->height) &&
                 raster_draw(raster, &list, &sheet);
    for (size_t i = 0; drawn && i < count; i++) {
        paste(&contact, i, &glimpses[i].image, &sheet);
    }
    bool written = drawn ? preview_write_png(call, &sheet, file)
                         : call_fail(call, "render-failed", NULL, "cannot draw the contact sheet");
    image_release(&sheet);
    raster_destroy(raster);
    fonts_close(fonts);
    return written;
}

void peek_write_pictures(Call *call, const Glimpse *glimpses, size_t count, const char *file) {
    if (count == 1 ? !preview_write_png(call, &glimpses->image, file)
                   : !write_sheet(call, glimpses, count, file)) {
        return;
    }
    output_list(call, file);
    int stem = (int)(strrchr(file, '.') - file);
    for (size_t i = 0; count > 1 && i < count; i++) {
        const char *name = kiln_arena_print(call->arena, "%.*s-%zu.png", stem, file, i + 1);
        if (!preview_write_png(call, &glimpses[i].image, name)) {
            return;
        }
        output_list(call, name);
    }
}
