// Stills, and the contact sheet that shows them together.
#include "media/png.h"
#include "studio/output.h"
#include "studio/preview/preview.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { PAPER = 0x17152a, BRIGHT = 0xf2f0ff, QUIET = 0x9c98bd, SHEET_COMMANDS = 64 };

typedef struct Sheet {
    Image image;
    KilnDrawList list;
    float unit;  // Its margins and text grow with it.
    float scale; // Of each still.
    size_t columns;
    KilnPoint corner, pitch; // The top left of the first still, and the step to the next.
} Sheet;

bool preview_write_png(Call *call, const Image *image, const char *file) {
    KilnArena scratch = tool_arena();
    KilnBytes png = png_encode(&scratch, image);
    bool written = png.data ? output_write(call, file, png)
                            : call_fail(call, "out-of-memory", NULL, "no memory for the PNG");
    kiln_arena_release(&scratch);
    return written;
}

// Picks the number of columns that makes the stills largest.
static void lay_out(Sheet *sheet, KilnPoint size, size_t count) {
    sheet->unit = fminf(size.x / 1280, size.y / 720);
    float gap = 10 * sheet->unit;
    float caption = 22 * sheet->unit;
    KilnPoint room = {size.x - gap, size.y - 46 * sheet->unit};
    for (size_t columns = 1; columns <= count; columns++) {
        size_t rows = (count + columns - 1) / columns;
        float scale = fminf((room.x / (float)columns - gap) / size.x,
                            (room.y / (float)rows - caption) / size.y);
        if (scale > sheet->scale) {
            sheet->scale = scale;
            sheet->columns = columns;
            sheet->pitch = (KilnPoint){size.x * scale + gap, size.y * scale + caption};
            sheet->corner = (KilnPoint){(size.x - sheet->pitch.x * (float)columns + gap) / 2,
                                        (room.y + sheet->pitch.y * (float)rows) / 2};
        }
    }
}

static bool start_sheet(Preview *preview, Sheet *sheet, size_t count) {
    Call *call = preview->call;
    KilnPoint size = preview->shot.size;
    const KilnScene *scene = preview->content.scene;
    const KilnHeader *header = &scene->document->header;
    if (!image_create(&sheet->image, preview->image.width, preview->image.height)) {
        return call_fail(call, "out-of-memory", NULL, "no memory for the contact sheet");
    }
    lay_out(sheet, size, count);
    kiln_draw_list_init(&sheet->list, call->arena, SHEET_COMMANDS);
    kiln_draw_rect(&sheet->list, (KilnRect){{-1, -1}, {size.x + 1, size.y + 1}}, 0,
                   kiln_flat(kiln_rgb(PAPER)));

    KilnLabel title = {*header->name ? header->name : header->id,
                       {12 * sheet->unit, size.y - 30 * sheet->unit},
                       20 * sheet->unit,
                       size.x * 0.45F};
    kiln_draw_label(&sheet->list, title, kiln_flat(kiln_rgb(BRIGHT)));
    title.text = kiln_arena_print(
        call->arena, "%s  \u00b7  rev %d  \u00b7  %s map  \u00b7  %u %s  \u00b7  seed %" PRIu64,
        header->id, header->rev, scene->frame.badge, preview->desc.players,
        preview->desc.humans ? "players" : "bots", preview->desc.seed);
    title.at.x = size.x - title.at.x;
    title.size *= 0.7F;
    title.align = KILN_ALIGN_RIGHT;
    kiln_draw_label(&sheet->list, title, kiln_flat(kiln_rgb(QUIET)));
    return preview_rasterise(preview, &sheet->list, &sheet->image);
}

// The frame is drawn again, small, so that it stays sharp.
static bool add_to_sheet(Preview *preview, Sheet *sheet, size_t index) {
    KilnPoint size = preview->shot.size;
    size_t row = index / sheet->columns;
    KilnPoint at =
        kiln_point_offset(sheet->corner, sheet->pitch.x * (float)(index % sheet->columns),
                          -sheet->pitch.y * (float)row - size.y * sheet->scale);
    KilnPicture frame = {preview->list.commands, preview->list.count, {{0, 0}, size}};
    KilnGroup cell = kiln_group(kiln_transform(at, 0, sheet->scale, false));
    cell.clipped = true;
    cell.clip = frame.bounds;

    kiln_draw_list_clear(&sheet->list);
    kiln_draw_begin(&sheet->list, cell);
    kiln_draw_picture(&sheet->list, &frame, kiln_translation((KilnPoint){0, 0}));
    kiln_draw_end(&sheet->list);
    KilnArena *arena = preview->call->arena;
    const char *text =
        kiln_arena_print(arena, "%s  \u00b7  tick %d",
                         kiln_unit_print(arena, KILN_UNIT_TIME, preview->tick), preview->tick);
    kiln_draw_label(&sheet->list,
                    (KilnLabel){text, kiln_point_offset(at, 0, -15 * sheet->unit),
                                12.5F * sheet->unit, size.x * sheet->scale},
                    kiln_flat(kiln_rgb(QUIET)));
    return preview_rasterise(preview, &sheet->list, &sheet->image);
}

static void write_sheet(Preview *preview, const KilnTicks *times, size_t count, const char *file) {
    Call *call = preview->call;
    const char *dot = strrchr(file, '.');
    int stem = (int)(dot && !strchr(dot, '/') ? (size_t)(dot - file) : strlen(file));
    const char **stills = KILN_NEW(call->arena, const char *, count);
    Sheet sheet = {0};
    bool written = start_sheet(preview, &sheet, count);
    for (size_t i = 0; i < count && written; i++) {
        stills[i] = kiln_arena_print(call->arena, "%.*s-%05dt.png", stem, file, times[i]);
        written = preview_shoot(preview, times[i]) &&
                  preview_write_png(call, &preview->image, stills[i]) &&
                  add_to_sheet(preview, &sheet, i);
    }
    sight_apply(preview->sight, &sheet.image);
    if (written && preview_write_png(call, &sheet.image, file)) {
        output_list(call, file);
        for (size_t i = 0; i < count; i++) {
            output_list(call, stills[i]);
        }
    }
    image_release(&sheet.image);
}

void preview_write_stills(Preview *preview, const KilnTicks *times, size_t count,
                          const char *file) {
    if (count > 1) {
        write_sheet(preview, times, count, file);
    } else if (preview_shoot(preview, times[0]) &&
               preview_write_png(preview->call, &preview->image, file)) {
        output_list(preview->call, file);
    }
}
