// Runs a match, whether it is played now or comes from a replay, and draws its frames.
#include "gate/look/lens.h"
#include "kiln/cinema.h"
#include "studio/preview/preview.h"
#include "studio/wear/attire.h"

#include <string.h>

enum { NAV_COMMANDS = 16384, FILM_COMMANDS = 8192, OUTFIT_COMMANDS = 2048 };

static void fit_list(Preview *preview) {
    const Content *content = &preview->content;
    const Playback *playback = preview->playback;
    const ReplayLeg *leg = playback ? &playback->replay->legs[playback->leg] : NULL;
    bool dressed = content->worn.item_count > 0 || (leg && leg->dressing_count > 0);
    bool has_films = (leg && leg->stage.film_count > 0) ||
                     (content_cosmetic(content) && content->rehearsal.film_count > 0);

    uint32_t capacity = frame_capacity(content->scene->document);
    capacity += dressed ? KILN_MAX_PLAYERS * OUTFIT_COMMANDS : 0;
    capacity = has_films ? (KILN_MAX_PANELS + 1) * (capacity + FILM_COMMANDS) : capacity;
    capacity += preview->overlays[OVERLAY_NAV] ? NAV_COMMANDS : 0;
    if (capacity > preview->list.capacity) {
        kiln_draw_list_init(&preview->list, preview->call->arena, capacity);
    }
}

// Makes the content, the description and the match those of the playback's leg.
static bool follow_leg(Preview *preview) {
    Call *call = preview->call;
    Content *content = &preview->content;
    const ReplayLeg *leg = &preview->playback->replay->legs[preview->playback->leg];
    preview->desc = leg->match;
    preview->match = preview->playback->match;

    content_release(call, content);
    if (!recording_load_leg(call, leg, content) ||
        !content_open_scene(call, content, kiln_pack_find(content->pack, leg->stage.id))) {
        return false;
    }
    fit_list(preview);
    return true;
}

static bool start_match(Preview *preview) {
    Call *call = preview->call;
    KilnError error;
    fit_list(preview);
    if (preview->booth.match) {
        return true;
    }
    if (call->game->match_start(preview->content.stage, &preview->desc, &preview->match, &error) !=
        KILN_OK) {
        return call_fail(call, "game-failed", NULL, "%s", error.message);
    }
    return attire_dress(call, &preview->content, preview->match, preview->desc.players) &&
           (!content_film(&preview->content) || preview_check_fit(preview));
}

bool preview_start(Preview *preview) {
    KilnError error = {KILN_OUT_OF_MEMORY, "no memory for the picture"};
    preview->fonts = fonts_open(&error);
    preview->raster = preview->fonts ? raster_create(preview->fonts) : NULL;
    if (!preview->raster ||
        !image_create(&preview->image, (int)preview->shot.size.x, (int)preview->shot.size.y)) {
        return call_fail(preview->call, "render-failed", NULL, "%s", error.message);
    }
    fonts_set_language(preview->fonts, preview->content.variant.language);
    return preview->playback ? follow_leg(preview) : start_match(preview);
}

static void report_missing_glyph(const Preview *preview) {
    uint32_t missing = preview->fonts ? fonts_take_missing(preview->fonts) : 0;
    if (missing) {
        const char *message = kiln_arena_print(preview->call->arena, FONTS_MISSING_FORMAT, missing);
        diagnostics_add(preview->call->diagnostics,
                        (Diagnostic){SEVERITY_WARNING, "missing-glyph", .message = message,
                                     .hint = fonts_advice(missing)});
    }
}

void preview_finish(Preview *preview) {
    report_missing_glyph(preview);
    if (preview->match && !preview->playback) {
        preview->call->game->match_end(preview->match);
    }
    booth_close(&preview->booth);
    recorder_destroy(preview->recorder);
    image_release(&preview->image);
    raster_destroy(preview->raster);
    fonts_close(preview->fonts);
    content_release(preview->call, &preview->content);
}

bool preview_step(Preview *preview) {
    Playback *playback = preview->playback;
    preview->tick++;
    if (!playback) {
        tape_tick(&preview->tape, &preview->head, preview->call->game, preview->match,
                  preview->desc.players, preview->recorder);
        return true;
    }
    uint32_t leg = playback->leg;
    return playback_step(playback) && (playback->leg == leg || follow_leg(preview));
}

bool preview_rasterise(Preview *preview, const KilnDrawList *list, Image *image) {
    return raster_draw(preview->raster, list, image) ||
           call_fail(preview->call, "render-failed", NULL, "%s",
                     raster_error(preview->raster)->message);
}

bool preview_shoot(Preview *preview, KilnTicks tick) {
    const KilnGame *game = preview->call->game;
    while (preview->match && preview->tick < tick) {
        if (!preview_step(preview)) {
            return false;
        }
    }
    fit_list(preview);
    kiln_draw_list_clear(&preview->list);
    if (preview->match) {
        KilnView view = game->draw(preview->match, preview->shot, &preview->list);
        preview_draw_overlays(preview, &view);
    } else {
        memset(preview->image.pixels, 0, preview->image.stride * (size_t)preview->image.height);
        preview_draw_pose(preview, tick);
    }
    if (preview->list.dropped > 0 && preview->call->diagnostics->warnings == 0) {
        diagnostics_add(
            preview->call->diagnostics,
            (Diagnostic){SEVERITY_WARNING, "crowded",
                         .message = "a frame has too many shapes, and some are left out",
                         .hint = "Use fewer overlays, or a closer camera."});
    }
    bool drawn = preview_rasterise(preview, &preview->list, &preview->image);
    sight_apply(preview->sight, &preview->image);
    return drawn;
}
