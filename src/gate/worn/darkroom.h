// Where a wearer is photographed beside the same figure with nothing on.
#ifndef KILN_GATE_WORN_DARKROOM_H
#define KILN_GATE_WORN_DARKROOM_H

#include "gate/look/sight.h"
#include "gate/worn/worn.h"
#include "render/cpu/raster.h"

// A clear image of a part of the world.
typedef struct Photo {
    Image image;
    float scale; // Pixels a metre.
} Photo;

typedef enum Dress { UNDRESSED, DRESSED, DRESS_COUNT } Dress;

typedef struct Darkroom {
    GateWork *work;
    const KilnGame *game;
    KilnArena arena;
    KilnMatch *matches[DRESS_COUNT];
    KilnDrawList list;
    KilnCommand *picked;
    Raster *raster;
    Gamma gamma;
    const KilnNode *omitted; // What this block draws is left out of photos, to see what it does.
    bool failed;
} Darkroom;

// For a run of sittings, at its extreme. False after gate_fail. Close it in either case.
bool darkroom_open(Darkroom *room, GateWork *work, const GateRun *run);
void darkroom_close(Darkroom *room); // Calls gate_fail if some photo could not be taken.

// It lasts as long as the darkroom. Each side is a multiple of IMAGE_BLOCK.
Photo darkroom_photo(Darkroom *room, int width, int height, float scale);

// Makes `list` that of a figure.
void darkroom_model(Darkroom *room, Dress dress, KilnModelDesc model);

// Of `list`, about a point.
void darkroom_shoot(Darkroom *room, KilnPoint centre, const Photo *photo);

// From 0 to 1, and nothing outside it. Rows count from the top.
static inline float photo_opacity(const Photo *photo, int x, int y) {
    bool inside = x >= 0 && y >= 0 && x < photo->image.width && y < photo->image.height;
    return inside ? (float)image_at(&photo->image, x, y)[3] / UINT8_MAX : 0;
}

// The middle of a pixel, from the photo's centre.
static inline KilnPoint photo_point(const Photo *photo, int x, int y) {
    return (KilnPoint){((float)x + 0.5F - (float)photo->image.width / 2) / photo->scale,
                       ((float)photo->image.height / 2 - (float)y - 0.5F) / photo->scale};
}

// In square metres.
static inline float photo_area(const Photo *photo, float pixels) {
    return pixels / (photo->scale * photo->scale);
}

#endif
