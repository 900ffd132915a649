// Takes a frame apart: draws what some of its origins drew, in a small part of it.
#ifndef KILN_GATE_LOOK_LENS_H
#define KILN_GATE_LOOK_LENS_H

#include "kiln/game.h"
#include "render/cpu/raster.h"

// The commands that a frame of this map may take.
uint32_t frame_capacity(const KilnDocument *map);

// A frame whose list keeps origins.
typedef struct Frame {
    KilnDrawList list;
    KilnView view;
} Frame;

// Which commands to draw. Those that are the game's own, such as sparks and shots, are only with
// `all`.
typedef struct Pick {
    uint32_t player;     // One more than the number of a player whose body is drawn, or zero.
    bool map;            // What blocks drew, unless one of these leaves it out:
    uint32_t block;      // If not zero, one more than the index of the only node.
    uint32_t first, end; // A range of commands. An end of zero is the list's.
    KilnLayer from_layer;
    bool film; // `block` is one of a film's nodes, and its arena is left out.
    bool all;  // Every command, whatever the rest say.
} Pick;

typedef struct Lens {
    Raster *raster;
    KilnCommand *picked; // Room for a frame's commands, and one more at each end.
    bool failed;         // The rasteriser has, and says why.
} Lens;

// Clears the image, and draws in it an area of the world that has the same proportions.
void lens_draw(Lens *lens, const Frame *frame, Pick pick, KilnRect area, Image *image);

// The node that shows most of itself in that area, among those from the command `first` to before
// `end`. NULL if none draws there. It works in the image.
const KilnNode *lens_blame(Lens *lens, const Frame *frame, const KilnDocument *map, uint32_t first,
                           uint32_t end, KilnRect area, Image *image);

// The index of the first command of a player's body, or the list's count.
uint32_t frame_find_player(const Frame *frame, uint32_t player);

// The world in view, and an area of it in shares of the frame from its bottom left.
KilnRect frame_world(const Frame *frame);
KilnRect frame_shares(const Frame *frame, KilnRect area);

// The image's mean opacity, from 0 to 1.
float image_cover(const Image *image);

#endif
