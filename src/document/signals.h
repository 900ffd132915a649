// The signals of a document: the engine's, the game's, and then each node's.
#ifndef KILN_DOCUMENT_SIGNALS_H
#define KILN_DOCUMENT_SIGNALS_H

#include "kiln/block.h"

typedef enum KilnEngineSlot {
    KILN_SLOT_ZERO,
    KILN_SLOT_TIME,
    KILN_SLOT_PACE,
    KILN_SLOT_HAZARDS,
    KILN_SLOT_GORE,
    KILN_SLOT_TIER,
    KILN_SLOT_PLATFORM,
    KILN_FIRST_GAME_SLOT,
} KilnEngineSlot;

// Fills in the engine's and the game's signals, by slot, and gives their number. With no `signals`
// it only counts them. The profile may be NULL.
uint32_t kiln_game_signals(KilnArena *arena, const KilnDocument *profile, KilnSignal *signals);

// What a row of state carries, as a signal.
KilnSignalType kiln_row_signal_type(const KilnField *row);

// "ID.SIGNAL" or "game.SIGNAL".
const char *kiln_signal_name(KilnArena *arena, const KilnSignal *signal);

// The names of a node's states. Its parameters must be valid.
KilnSignal kiln_node_states(KilnArena *arena, const KilnNode *node);

// The number that a constant is on a signal of this sort. Gives NULL, or else what it must be.
const char *kiln_signal_number(KilnArena *arena, const KilnSignal *signal,
                               const KilnQuantity *constant, int32_t *number);

// What a node calls one of its block's signals or verbs.
const char *kiln_node_alias(const KilnNode *node, const char *name);

#endif
