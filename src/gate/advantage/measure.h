// Measures, from pixels, what a cosmetic does to the sight of its wearer.
#ifndef KILN_GATE_ADVANTAGE_MEASURE_H
#define KILN_GATE_ADVANTAGE_MEASURE_H

#include "gate/advantage/backdrops.h"

#define NEAR_BODY 0.15F // Metres.

// Each is zero for a bare figure, and more is worse. Areas are in square metres, and the rest are
// shares.
typedef enum Measure {
    MEASURE_AREA,   // That it adds, with each pixel counted by its opacity.
    MEASURE_OPAQUE, // The area that nothing shows through, further than NEAR_BODY from the body.
    MEASURE_FACE,   // Of the player's own colour that is lost from the lower front of the head.
    MEASURE_COLOR,  // Of the body that has one other player's colour.
    MEASURE_DECOY,  // The likeness of some part of it to a second figure.
    MEASURE_FADE,   // Of what stands out from an arena that is lost.
    MEASURE_WEAPON, // The same for the weapon in hand, which may also be covered.
    MEASURE_BULLET, // Of a plain streak's area that a themed bullet lacks, against an arena.
    MEASURE_CARD,   // The area of a neighbour's card that a plate covers.
    MEASURE_COUNT,
} Measure;

typedef struct Reading {
    float value;
    const char *arena; // That it was worst against, or NULL.
    uint32_t player;   // Whose colour it has.
    uint32_t wearer;   // Whose colour it should have.
} Reading;

typedef struct Stencils Stencils;

// All that is the same for every sample.
typedef struct Setup {
    Backdrops backdrops;
    Shade colors[KILN_MAX_PLAYERS];
    const Stencils *stencils; // Of a figure at rest.
} Setup;

typedef struct Gauge Gauge;

const Setup *gauge_set_up(GateWork *work); // It lies in the work's arena.

// It lies in the darkroom's arena.
Gauge *gauge_create(Darkroom *room, const Setup *setup);

void gauge_read(Gauge *gauge, const Sample *sample, Reading readings[MEASURE_COUNT]);

// decoy.c: how nearly what `worn` adds to `bare` is a figure like the stencil's, at some place,
// size and facing. From 0 to 1. All the photos are of one size and scale. Memory is a tool's.
const Stencils *decoy_stencils(const Photo *figure, KilnArena *memory);
float decoy_likeness(const Stencils *stencils, const Photo *bare, const Photo *worn);

#endif
