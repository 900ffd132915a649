#include "import/svg/page.h"

#include <cairo-svg.h>
#include <librsvg/rsvg.h>
#include <math.h>
#include <string.h>

enum {
    DOTS_PER_INCH = 96,
    USUAL_SIDE = 1000, // What percentages are of, in a drawing that has no size.
    MOST_PLAIN_BYTES = 32 * 1024 * 1024,
};

// Any of the first three would make cairo give up on paths, and write pixels. Markers that have
// markers multiply without end.
#define PLAIN_STYLE \
    "* { filter: none !important; mask: none !important; mix-blend-mode: normal !important }" \
    "marker * { marker: none !important }"

static bool fail(Notes *notes, GError *error) {
    note_error(notes, "bad-svg", "Save it again from your editor, as a plain SVG.",
               "it cannot be drawn: %s", error ? g_strchomp(error->message) : "it is not valid");
    g_clear_error(&error);
    return false;
}

// The page is the viewBox, or else the size, or else whatever is drawn.
static bool find_page(SvgPage *page, GError **error) {
    gboolean boxed = FALSE;
    RsvgRectangle shown = {0};
    rsvg_handle_get_intrinsic_dimensions(page->handle, NULL, NULL, NULL, NULL, &boxed, &shown);
    double width = 0;
    double height = 0;
    if (rsvg_handle_get_intrinsic_size_in_pixels(page->handle, &width, &height)) {
        shown = (RsvgRectangle){0, 0, width, height};
        boxed = TRUE;
    }
    RsvgRectangle viewport = {0, 0, boxed ? shown.width : USUAL_SIDE,
                              boxed ? shown.height : USUAL_SIDE};
    if (boxed) {
        shown = viewport;
    } else if (!rsvg_handle_get_geometry_for_layer(page->handle, NULL, &viewport, &shown, NULL,
                                                   error)) {
        return false;
    }
    double scale = SVG_PAGE_SIDE / fmax(shown.width, shown.height);
    page->width = shown.width * scale;
    page->height = shown.height * scale;
    page->viewport = (cairo_rectangle_t){0, 0, viewport.width, viewport.height};
    cairo_matrix_init(&page->to_page, scale, 0, 0, scale, -shown.x * scale, -shown.y * scale);
    return true;
}

bool svg_page_open(SvgPage *page, const char *text, const char *color, Notes *notes) {
    // With no base address, librsvg refuses to load any file or URL that the text still names.
    GError *error = NULL;
    GInputStream *stream = g_memory_input_stream_new_from_data(text, (gssize)strlen(text), NULL);
    *page = (SvgPage){
        rsvg_handle_new_from_stream_sync(stream, NULL, RSVG_HANDLE_FLAGS_NONE, NULL, &error)};
    g_object_unref(stream);
    if (!page->handle) {
        return fail(notes, error);
    }
    const char *style =
        color ? kiln_arena_print(notes->arena, "%s * { color: %s !important }", PLAIN_STYLE, color)
              : PLAIN_STYLE;
    rsvg_handle_set_dpi(page->handle, DOTS_PER_INCH);
    if (!rsvg_handle_set_stylesheet(page->handle, (const guint8 *)style, strlen(style), &error) ||
        !find_page(page, &error)) {
        return fail(notes, error);
    }
    return (page->width >= 1 && page->height >= 1) ||
           note_error(notes, "empty", "Give it shapes, and a width and a height above zero.",
                      "its page has no area");
}

void svg_page_close(SvgPage *page) {
    g_clear_object(&page->handle);
}

static bool render(const SvgPage *page, cairo_surface_t *surface, const cairo_matrix_t *matrix,
                   GError **error) {
    cairo_t *cairo = cairo_create(surface);
    cairo_transform(cairo, matrix);
    cairo_rectangle(cairo, 0, 0, page->width, page->height);
    cairo_clip(cairo);
    cairo_transform(cairo, &page->to_page);
    RsvgRectangle viewport = {0, 0, page->viewport.width, page->viewport.height};
    bool drawn = rsvg_handle_render_document(page->handle, cairo, &viewport, error);
    cairo_destroy(cairo);
    return drawn;
}

static cairo_status_t take_bytes(void *context, const unsigned char *data, unsigned int size) {
    GString *text = context;
    g_string_append_len(text, (const char *)data, size);
    return text->len <= MOST_PLAIN_BYTES ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_WRITE_ERROR;
}

KilnBytes svg_page_plain(const SvgPage *page, Notes *notes) {
    GString *text = g_string_new("");
    cairo_surface_t *surface = cairo_svg_surface_create_for_stream(
        take_bytes, text, ceil(page->width), ceil(page->height));
    cairo_matrix_t same;
    cairo_matrix_init_identity(&same);
    GError *error = NULL;
    bool drawn = render(page, surface, &same, &error);
    cairo_surface_finish(surface);
    cairo_surface_destroy(surface);

    KilnBytes plain = {0};
    if (!drawn) {
        fail(notes, error);
    } else if (text->len > MOST_PLAIN_BYTES) {
        note_error(notes, "too-complex", "Simplify its paths in your editor.",
                   "its paths come to far more than a rig can hold");
    } else {
        plain = (KilnBytes){kiln_arena_copy(notes->arena, text->str, text->len), text->len};
    }
    g_string_free(text, TRUE);
    return plain;
}

void svg_page_draw(const SvgPage *page, const cairo_matrix_t *to_pixels, Image *image) {
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        image->pixels, CAIRO_FORMAT_ARGB32, image->width, image->height, (int)image->stride);
    render(page, surface, to_pixels, NULL); // svg_page_plain() has reported any fault.
    cairo_surface_destroy(surface);
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            uint32_t word;
            memcpy(&word, image_at(image, x, y), sizeof word);
            KilnColor color = kiln_rgb(word);
            color.a = (uint8_t)(word >> 24);
            memcpy(image_at(image, x, y), &color, sizeof color);
        }
    }
}
