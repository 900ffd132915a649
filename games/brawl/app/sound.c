// What is heard on each screen, and the captions that stand in for it.
#include "brawl/app/page.h"
#include "kiln/words.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { CAPTION_TICKS = 120, MENU_SOURCE = 2 * KILN_GAME_SOURCE };

static const char *const cue_sounds[CUE_COUNT] = {
    [CUE_MOVE] = "ui-move", [CUE_ACCEPT] = "ui-accept", [CUE_BACK] = "ui-back",
    [CUE_DENY] = "ui-deny", [CUE_JOIN] = "ui-join",
};

// Brawl's words have a built-in sound's caption under "caption-ID". A map's own is as it wrote it.
static const char *translate_caption(const App *app, const KilnSound *sound) {
    const char *caption = kiln_sound_caption(sound);
    char key[80];
    snprintf(key, sizeof key, "caption-%s", sound->clip->id);
    const char *original = kiln_strings_find(app->words, NULL, key);
    return original && strcmp(original, caption) == 0 ? app_words(app, key) : caption;
}

// One that is showing already is renewed where it is, so that the list does not jump about.
static void add_caption(App *app, const KilnSound *sound) {
    Caption fresh = {.pan = sound->pan, .left = CAPTION_TICKS};
    snprintf(fresh.text, sizeof fresh.text, "%s", translate_caption(app, sound));
    Caption *place = app->captions;
    for (Caption *caption = app->captions; caption < app->captions + MOST_CAPTIONS; caption++) {
        if (caption->left > 0 && strcmp(caption->text, fresh.text) == 0) {
            place = caption;
            break;
        }
        place = caption->left < place->left ? caption : place;
    }
    *place = fresh;
}

static void hear_match(App *app) {
    KilnSoundList list = {0};
    if (app->host->online.room) {
        kiln_room_listen(app->host->online.room, &list);
    } else {
        brawl_game.listen(app->host->match, &list);
    }
    app->host->hear(app->host, &list);

    for (Caption *caption = app->captions; caption < app->captions + MOST_CAPTIONS; caption++) {
        caption->left = kiln_max(caption->left - 1, 0);
    }
    for (const KilnSound *sound = list.items; sound < list.items + list.count; sound++) {
        if (sound->clip && sound->tick == list.tick && *kiln_sound_caption(sound)) {
            add_caption(app, sound);
        }
    }
}

static void hear_menus(App *app) {
    KilnSoundList list = {.count = 1, .tick = ++app->menu_ticks, .round = MENU_SOURCE};
    list.items[0] = (KilnSound){kiln_engine_sound(app->host->engine, "menu"), 1,
                                .source = MENU_SOURCE, .loop = true, .fade_in = 0.5F};
    app->host->hear(app->host, &list);
}

void sound_tick(App *app) {
    KilnHost *host = app->host;
    if (app->stepped) {
        hear_match(app);
    } else if (!host->match) {
        hear_menus(app);
    }
    app->menu_ticks = host->match ? 0 : app->menu_ticks;

    bool held = host->match && app->visits[app->depth - 1].screen != &screen_fight;
    host->hold(host, held ? KILN_HOLD_MUFFLED : KILN_HOLD_NONE);
    if (app->cue) {
        host->play(host, (KilnSound){kiln_engine_sound(host->engine, cue_sounds[app->cue]), 1});
        app->cue = CUE_NONE;
    }
}

// An arrow says which side a sound came from.
void sound_draw_captions(const Page *page, float bottom) {
    const App *app = page->app;
    float size = 17 * page->text;
    for (int i = 0; i < MOST_CAPTIONS && app->settings.chosen[OPTION_CAPTIONS]; i++) {
        const Caption *caption = &app->captions[i];
        if (caption->left == 0) {
            continue;
        }
        float half = fminf(page_room_for(caption->text, size) / 2, PAGE_WIDTH / 2 - 4 * size);
        KilnPoint at = {PAGE_WIDTH / 2, bottom + size * 0.85F};
        bottom += size * 1.9F;
        KilnRect box = {kiln_point_offset(at, -half, -size * 0.85F),
                        kiln_point_offset(at, half, size * 0.85F)};
        kiln_draw_rect(page->list,
                       (KilnRect){kiln_point_offset(box.min, -1.5F * size, 0),
                                  kiln_point_offset(box.max, 1.5F * size, 0)},
                       size * 0.4F, page_tint(INK, 0.88F));
        page_text(page, caption->text, box, size, KILN_ALIGN_CENTRE, kiln_rgb(WHITE));
        if (fabsf(caption->pan) > 0.15F) {
            float side = caption->pan < 0 ? -1 : 1;
            page_arrow(page, kiln_point_offset(at, side * (half + size), 0), side * size * 0.5F,
                       kiln_rgb(AMBER));
        }
    }
}
