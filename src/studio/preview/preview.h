// What the parts of `kiln preview` share.
#ifndef KILN_STUDIO_PREVIEW_H
#define KILN_STUDIO_PREVIEW_H

#include "render/cpu/raster.h"
#include "studio/content.h"

typedef enum Overlay {
    OVERLAY_GRID,
    OVERLAY_COLLIDERS,
    OVERLAY_NAV,
    OVERLAY_IDS,
    OVERLAY_COUNT
} Overlay;

// A match being filmed.
typedef struct Preview {
    Call *call;
    Content content;
    KilnMatchDesc desc;
    KilnShot shot;
    bool overlays[OVERLAY_COUNT];

    KilnMatch *match;
    KilnTicks tick;
    Fonts *fonts;
    Raster *raster;
    KilnDrawList list;
    Image image;
} Preview;

// Starts the match, once the content's stage is open. Finish it whatever has failed.
bool preview_start(Preview *preview);
void preview_finish(Preview *preview);

// Plays on to a tick, and leaves its frame in the list and the image. These report a failure.
bool preview_shoot(Preview *preview, KilnTicks tick);
bool preview_rasterise(Preview *preview, const KilnDrawList *list, Image *image);

bool preview_write_png(Call *call, const Image *image, const char *file);

// `times` rise. One gives a still; more give a still each, and a contact sheet in `file`.
void preview_write_stills(Preview *preview, const KilnTicks *times, size_t count, const char *file);
void preview_write_video(Preview *preview, KilnTicks length, const char *file);

// A small still of a playable document's whole map, with its fewest players unless it is `empty`.
bool preview_write_thumbnail(Call *call, const Source *source, KilnTicks at, bool empty,
                             const char *file);

void preview_draw_overlays(Preview *preview, const KilnView *view);

#endif
