// Small stills of examples, for the reference pages.
#include "kiln/wear.h"
#include "media/png.h"
#include "studio/output.h"
#include "studio/wear/lookbook.h"

#include <string.h>

enum {
    THUMBNAIL_WIDTH = 480,
    THUMBNAIL_HEIGHT = 270,
    THUMBNAIL_SEED = 1,
    USUAL_TIME = 2 * KILN_TICK_RATE
};

// These files are kept in repositories, and fewer shades make them much smaller.
static void coarsen(Image *image) {
    enum { STEP = 5, CHANNELS = 3 };
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            uint8_t *pixel = image_at(image, x, y);
            for (int channel = 0; channel < CHANNELS; channel++) {
                pixel[channel] = (uint8_t)((pixel[channel] + STEP / 2) / STEP * STEP);
            }
        }
    }
}

static bool write_small_png(Call *call, Image *image, const char *file) {
    coarsen(image);
    KilnBytes png = png_encode_tight(call->arena, image);
    if (!png.data) {
        return call_fail(call, "out-of-memory", NULL, "no memory for the PNG");
    }
    bool written = output_write(call, file, png);
    if (written) {
        output_list(call, file);
    }
    return written;
}

static bool shoot_match(Preview *preview, Thumb thumb) {
    Content *content = &preview->content;
    bool bots = !thumb.empty && preview->call->game->bot;
    preview->desc.players = bots ? (uint32_t)content->fewest : 0;
    preview->desc.players = content_film(content) ? KILN_ROLE_COUNT : preview->desc.players;
    return content_open_stage(preview->call, content) && preview_start(preview) &&
           preview_shoot(preview, thumb.at < 0 ? USUAL_TIME : thumb.at);
}

static bool is_for_films(const KilnBlock *block) {
    const KilnType *type = block->params;
    bool found = false;
    for (const KilnField *row = type->fields; row < type->fields + type->count; row++) {
        found |= row->type->kind == KILN_TYPE_ENUM &&
                 strcmp(row->type->name, KilnFilmMode_type.name) == 0;
    }
    return found;
}

// It is seen doing whatever it reacts to, as that is often what an example is of.
static bool shoot_cosmetic(Preview *preview, Thumb thumb) {
    if (!content_furnish(preview->call, &preview->content) ||
        !preview_pose(preview, thumb.pose, thumb.weapon) || !preview_start(preview)) {
        return false;
    }
    KilnModelDesc *model = &preview->tableau.model;
    booth_provoke(&preview->booth, &preview->tableau);
    model->time = thumb.at >= 0 ? thumb.at : model->time;
    if (thumb.block->wear && thumb.block->wear->flourish) {
        return lookbook_draw_details(preview);
    }
    if (is_for_films(thumb.block) && !thumb.pose && thumb.at < 0) {
        return lookbook_draw_scene(preview);
    }
    preview->unlit = true; // Coarsening would make rings of the light.
    preview->area = booth_close_up(&preview->booth, &preview->tableau);
    return preview_shoot(preview, model->time);
}

bool preview_write_thumbnail(Call *call, const Source *source, Thumb thumb, const char *file) {
    Preview preview = {
        .call = call,
        .desc = {.seed = THUMBNAIL_SEED, .drawn = true},
        .shot = {{THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT}, .whole_map = true},
    };
    Content *content = &preview.content;
    bool written = content_needs(call, call->game->draw, "drawing") &&
                   content_load(call, source, 1, content) &&
                   content_open_scene(call, content, kiln_pack_document(content->pack, 0)) &&
                   (content_cosmetic(content) ? shoot_cosmetic : shoot_match)(&preview, thumb) &&
                   write_small_png(call, &preview.image, file);
    preview_finish(&preview);
    return written;
}
