// Holds a run of frames to the general flash and red flash thresholds of WCAG 2.2.
#ifndef KILN_GATE_LOOK_FLASH_H
#define KILN_GATE_LOOK_FLASH_H

#include "gate/look/sight.h"
#include "kiln/draw.h"

enum {
    FLASH_COLUMNS = 48, // Frames are this many pixels a side.
    FLASH_ROWS = 27,
    FLASH_TRANSITIONS = 7, // In one second: more than three flashes, of two each.
};

// The most of any 10 degree field of view that may flash. A field is a third of the screen each
// way.
#define FLASH_AREA_LIMIT 0.25F

typedef enum FlashKind { FLASH_GENERAL, FLASH_RED, FLASH_KIND_COUNT } FlashKind;

// One pixel's way up and down in luminance, or in redness.
typedef struct Swing {
    Light valley, peak; // Since its last transition.
    int direction;      // Of that transition: 1, -1, or 0 if there has been none.
    uint32_t count;
    KilnTicks ticks[FLASH_TRANSITIONS]; // A ring of its latest transitions.
} Swing;

// All zero is a meter that has seen nothing.
typedef struct FlashMeter {
    bool started;
    uint32_t pixels[FLASH_ROWS][FLASH_COLUMNS];
    Swing swings[FLASH_KIND_COUNT][FLASH_ROWS][FLASH_COLUMNS];
} FlashMeter;

typedef struct FlashReading {
    float share; // Of the worst field: how much has flashed over three times in the last second.
    FlashKind kind;
    KilnRect area; // Around all such pixels, in shares of the frame from its bottom left.
    bool jolted;   // Enough of some field to matter made a transition in this frame.
} FlashReading;

// Ticks must rise. Leaving frames out can hide a flash, but never makes one.
FlashReading flash_measure(FlashMeter *meter, const Gamma *gamma, const Image *frame,
                           KilnTicks tick);

// Blurs a frame over an area a little smaller than the least that counts. A flash survives that,
// and the outlines of things that only move across the picture do not.
void flash_soften(const Image *frame, Image *softened);

// The next frame is of another view, so what differs in it is no transition.
static inline void flash_cut(FlashMeter *meter) {
    meter->started = false;
}

#endif
