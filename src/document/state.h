// Walks state through its declared fields, as integers of known widths.
#ifndef KILN_DOCUMENT_STATE_H
#define KILN_DOCUMENT_STATE_H

#include "kiln/block.h"

// One integer of state. `value` points to a bool if `flag`, and otherwise to 32 bits.
typedef struct KilnCell {
    void *value;
    bool flag;
    KilnRange range;
} KilnCell;

int32_t kiln_cell_get(KilnCell cell);
void kiln_cell_set(KilnCell cell, int32_t number);

typedef void KilnCellVisit(void *context, KilnCell cell);

// Visits every integer of a node's state, in an order that is the same on every platform.
void kiln_node_state_walk(const KilnNode *node, void *state, KilnCellVisit *visit, void *context);

void kiln_stream_walk(KilnRandom *stream, KilnCellVisit *visit, void *context);

// What every KilnSmall of a node's state must stay within.
KilnRange kiln_node_smalls(const KilnNode *node);

// The bits that hold any number of the range.
uint32_t kiln_range_bits(KilnRange range);

// What a node's state takes in a snapshot.
uint32_t kiln_node_state_bits(const KilnNode *node);

#endif
