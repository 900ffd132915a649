// The logic kit: the nodes of the logic graph, rules and state machines.
#include "kits/kits.h"

#define BLOCKS(B) \
    B(kiln_logic_and) \
    B(kiln_logic_or) \
    B(kiln_logic_xor) \
    B(kiln_logic_not) \
    B(kiln_logic_compare) \
    B(kiln_cond) \
    B(kiln_logic_edge) \
    B(kiln_logic_latch) \
    B(kiln_logic_toggle) \
    B(kiln_logic_once) \
    B(kiln_logic_delay) \
    B(kiln_logic_pulse) \
    B(kiln_logic_cooldown) \
    B(kiln_logic_timer) \
    B(kiln_logic_counter) \
    B(kiln_counter) \
    B(kiln_logic_sequence) \
    B(kiln_logic_select) \
    B(kiln_rng) \
    B(kiln_rng_stream) \
    B(kiln_logic_rule) \
    B(kiln_logic_machine)

BLOCKS(KILN_DECLARE_BLOCK)
static const KilnBlock *const blocks[] = {BLOCKS(KILN_LIST_BLOCK)};

static const KilnKind logic = {"logic", 1, "Groups of blocks and wires that other documents use.",
                               .groups = true};
static const KilnKind *const kinds[] = {&logic};

const KilnKit kiln_logic_kit = {"logic", 1, blocks, KILN_COUNT(blocks), kinds, KILN_COUNT(kinds)};
