// Stills, and the contact sheet that shows them together.
#include "media/png.h"
#include "studio/output.h"
#include "studio/preview/contact.h"
#include "studio/preview/preview.h"

#include <inttypes.h>
#include <string.h>

enum { SHEET_COMMANDS = 64 };

typedef struct Sheet {
    Image image;
    KilnDrawList list;
    Contact contact;
} Sheet;

bool preview_write_png(Call *call, const Image *image, const char *file) {
    KilnArena scratch = tool_arena();
    KilnBytes png = png_encode(&scratch, image);
    bool written = png.data ? output_write(call, file, png)
                            : call_fail(call, "out-of-memory", NULL, "no memory for the PNG");
    kiln_arena_release(&scratch);
    return written;
}

static bool start_sheet(Preview *preview, Sheet *sheet, size_t count) {
    Call *call = preview->call;
    const KilnScene *scene = preview->content.scene;
    const KilnHeader *header = &scene->document->header;
    if (!image_create(&sheet->image, preview->image.width, preview->image.height)) {
        return call_fail(call, "out-of-memory", NULL, "no memory for the contact sheet");
    }
    sheet->contact = contact_lay_out(preview->shot.size, count);
    kiln_draw_list_init(&sheet->list, call->arena, SHEET_COMMANDS);
    const char *details = kiln_arena_print(
        call->arena, "%s  \u00b7  rev %d  \u00b7  %s map  \u00b7  %u %s  \u00b7  seed %" PRIu64,
        header->id, header->rev, scene->frame.badge ? scene->frame.badge : "",
        preview->desc.players, preview->desc.humans ? "players" : "bots", preview->desc.seed);
    if (content_film(&preview->content)) {
        const KilnVariant *variant = &scene->document->variant;
        details = kiln_arena_print(
            call->arena, "%s  \u00b7  rev %d  \u00b7  in %s  \u00b7  %s gore  \u00b7  %s tier",
            header->id, header->rev, preview->content.arena.name,
            KilnGore_choices[variant->gore].name, KilnTier_choices[variant->tier].name);
    } else if (content_cosmetic(&preview->content)) {
        const char *setting =
            preview->match ? kiln_arena_print(call->arena, "in %s", preview->content.arena.name)
                           : call->game->poses[preview->tableau.model.pose].name;
        details = kiln_arena_print(call->arena, "%s  \u00b7  rev %d  \u00b7  %s  \u00b7  %s tier",
                                   header->id, header->rev, setting,
                                   KilnTier_choices[preview->content.variant.tier].name);
    }
    contact_draw_paper(&sheet->contact, *header->name ? header->name : header->id, details,
                       &sheet->list);
    return preview_rasterise(preview, &sheet->list, &sheet->image);
}

// A match goes on after a round ends, so a late still may be of another.
static const char *caption_of(const Preview *preview) {
    KilnArena *arena = preview->call->arena;
    const char *time = contact_tick_text(arena, preview->tick);
    if (content_film(&preview->content)) {
        const char *cue = preview_film_caption(preview);
        return cue ? kiln_arena_print(arena, "%s  \u00b7  %s", time, cue) : time;
    }
    const KilnGame *game = preview->call->game;
    KilnRoundReport round = game->report && preview->match
                                ? game->report(preview->match)
                                : (KilnRoundReport){.ticks = preview->tick};
    return round.over ? kiln_arena_print(arena, "%s  \u00b7  the round is over", time)
           : round.ticks < preview->tick
               ? kiln_arena_print(arena, "%s  \u00b7  %s into a later round", time,
                                  kiln_unit_print(arena, KILN_UNIT_TIME, round.ticks))
               : time;
}

// The frame is drawn again, small, so that it stays sharp.
static bool add_to_sheet(Preview *preview, Sheet *sheet, size_t index) {
    const Contact *contact = &sheet->contact;
    KilnPicture frame = {preview->list.commands, preview->list.count, {{0, 0}, contact->size}};
    KilnGroup cell =
        kiln_group(kiln_transform(contact_place(contact, index), 0, contact->scale, false));
    cell.clipped = true;
    cell.clip = frame.bounds;

    kiln_draw_list_clear(&sheet->list);
    kiln_draw_begin(&sheet->list, cell);
    kiln_draw_picture(&sheet->list, &frame, kiln_translation((KilnPoint){0, 0}));
    kiln_draw_end(&sheet->list);
    contact_draw_caption(contact, index, caption_of(preview), &sheet->list);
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
