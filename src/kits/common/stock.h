// The ready-made shapes.
#ifndef KILN_KITS_COMMON_STOCK_H
#define KILN_KITS_COMMON_STOCK_H

#include "kiln/block.h"

#define PARTS(V) \
    V(PART_CHAIN, "chain", "`count` links that hang from the origin.") \
    V(PART_FLAME, "flame", "`count` tongues that stand on the origin, and waver if anchored.") \
    V(PART_SPIKE, "spike", "`count` spikes that stand in a row on the origin.") \
    V(PART_GEAR, "gear", "A wheel of `count` teeth about the origin.") \
    V(PART_STAR, "star", "A bevelled star of `count` tips about the origin.") \
    V(PART_CRACK, "crack", "`count` splits that run out from the origin.") \
    V(PART_DRIP, "drip", "`count` runs of liquid that hang from the origin.") \
    V(PART_BOLT, "bolt", "A lightning bolt of `count` jags about the origin.")
KILN_ENUM(Part, PARTS);

enum { STOCK_MOST = 32 };

typedef struct Stock {
    Part part;
    int count;  // Up to STOCK_MOST.
    float size; // A chain's, flame's, spike's, drip's or bolt's height, or the others' width.
    KilnColor fill, accent, outline;
    float time; // Seconds.
} Stock;

// With the part's own count and colours, one metre in size.
Stock kiln_stock(Part part);

uint32_t kiln_stock_shapes(Stock stock);
void kiln_stock_draw(KilnDrawList *list, Stock stock);

#endif
