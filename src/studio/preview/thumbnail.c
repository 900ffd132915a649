// Small stills of examples, for the reference pages.
#include "studio/preview/preview.h"

enum { THUMBNAIL_WIDTH = 480, THUMBNAIL_HEIGHT = 270, THUMBNAIL_SEED = 1 };

bool preview_write_thumbnail(Call *call, const Source *source, KilnTicks at, bool empty,
                             const char *file) {
    Preview preview = {
        .call = call,
        .desc = {.seed = THUMBNAIL_SEED, .drawn = true},
        .shot = {{THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT}, .whole_map = true},
    };
    Content *content = &preview.content;
    size_t errors = call->diagnostics->errors;
    if (content_needs(call, call->game->draw, "drawing") && content_load(call, source, 1, content) &&
        content_open_scene(call, content, kiln_pack_document(content->pack, 0)) &&
        content_open_stage(call, content)) {
        bool bots = !empty && call->game->bot;
        preview.desc.players = bots ? (uint32_t)content->scene->frame.min_players : 0;
        if (preview_start(&preview)) {
            preview_write_stills(&preview, &at, 1, file);
        }
    }
    preview_finish(&preview);
    return call->diagnostics->errors == errors;
}
