// Lays out a world's state, and turns a document's graph into the lists that a tick runs down.
#include "document/signals.h"
#include "kiln/cinema.h"
#include "runtime/scene.h"

enum { STATE_ALIGNMENT = 8 };

void kiln_nodes_add(KilnNodes *nodes, KilnArena *arena, const KilnNode *node) {
    const KilnNode **items = kiln_arena_grow(arena, nodes->items, nodes->count, sizeof *items);
    if (items) {
        items[nodes->count++] = node;
        nodes->items = items;
    }
}

static uint32_t reserve(KilnSceneData *data, size_t size) {
    size_t offset = data->state_size;
    data->state_size += (size + STATE_ALIGNMENT - 1) / STATE_ALIGNMENT * STATE_ALIGNMENT;
    return (uint32_t)offset;
}

// A gate's signal is worked out afresh each tick, so it keeps nothing.
static void lay_out_state(KilnSceneData *data, bool look) {
    const KilnDocument *document = data->scene.document;
    for (const KilnNode *node = document->nodes; node < document->nodes + document->node_count;
         node++) {
        const KilnBlock *block = node->block;
        KilnSeat *seat = &data->seats[node->index];
        if (block->state && !block->gates && node->look == look) {
            seat->state = reserve(data, block->state->size);
        }
        if (block->verbs && node->timed != look) {
            seat->told = reserve(data, sizeof(KilnTicks));
        }
        if (seat->state && !look) {
            kiln_nodes_add(&data->simulated, &data->arena, node);
        }
    }
}

static void add_latches(KilnSceneData *data, KilnLatches *latches, const KilnNode *node) {
    const KilnType *state = node->block->state;
    uint32_t offset = data->seats[node->index].state;
    uint16_t slot = (uint16_t)node->first_slot;
    for (uint32_t i = 0; offset && i < state->count; i++) {
        const KilnField *row = &state->fields[i];
        KilnLatch *items = row->signal ? kiln_arena_grow(&data->arena, latches->items,
                                                         latches->count, sizeof *items)
                                       : NULL;
        if (items) {
            items[latches->count++] =
                (KilnLatch){offset + (uint32_t)row->offset, slot++,
                            row->type->kind != KILN_TYPE_BOOL, row->type->event};
            latches->items = items;
        }
    }
}

void kiln_build_gate(KilnBuild *build, uint8_t table, const KilnWire *a, const KilnWire *b) {
    KilnSceneData *data = build->data;
    const KilnWire own = {.slot = build->node->first_slot, .inverted = true};
    a = a ? a : &own;
    b = b ? b : &own;

    KilnGate gate = {a->test, b->test, (uint16_t)a->slot, (uint16_t)b->slot, (uint16_t)own.slot};
    unsigned flips = (unsigned)a->inverted + 2U * b->inverted;
    for (unsigned inputs = 0; inputs < 4; inputs++) {
        gate.table |= (uint16_t)((table >> (inputs ^ flips) & 1U) << inputs);
    }
    KilnGate *gates = kiln_arena_grow(&data->arena, data->gates, data->gate_count, sizeof gate);
    if (gates) {
        gates[data->gate_count++] = gate;
        data->gates = gates;
    }
}

static void plan_instants(KilnSceneData *data) {
    const KilnDocument *document = data->scene.document;
    KilnWave *wave = data->waves = KILN_NEW(&data->arena, KilnWave, document->instant_count + 1);
    for (uint32_t i = 0; wave && i < document->instant_count; i++) {
        const KilnNode *node = document->instants[i];
        if (node->block->gates) {
            uint32_t before = data->gate_count;
            node->block->gates(&(KilnBuild){data, node}, node->params);
            wave->gate_count += data->gate_count - before;
        } else if (node->block->step) {
            wave->node = node;
            add_latches(data, &wave->latches, node);
            wave++;
        }
    }
}

static uint32_t carrier_depth(const KilnNode *node) {
    return node->carrier ? 1 + carrier_depth(node->carrier) : 0;
}

static void plan_posers(KilnSceneData *data) {
    const KilnDocument *document = data->scene.document;
    bool deeper = true;
    for (uint32_t depth = 0; deeper; depth++) {
        deeper = false;
        for (const KilnNode *node = document->nodes; node < document->nodes + document->node_count;
             node++) {
            bool placed = node->block->film && node->block->film->place;
            bool poses = placed || node->block->pose || (node->carrier && node->block->build);
            deeper |= poses && carrier_depth(node) > depth;
            if (poses && carrier_depth(node) == depth) {
                kiln_nodes_add(&data->posers, &data->arena, node);
                data->seats[node->index].poser = data->posers.count;
            }
        }
    }
}

void kiln_scene_plan(KilnSceneData *data) {
    const KilnDocument *document = data->scene.document;
    reserve(data, sizeof(KilnClock));
    lay_out_state(data, false);
    data->sim_size = data->state_size;
    lay_out_state(data, true);

    for (uint32_t slot = KILN_FIRST_GAME_SLOT;
         slot < document->signal_count && !document->signals[slot].node; slot++) {
        data->game_signal_count++;
    }
    for (const KilnNode *node = document->nodes; node < document->nodes + document->node_count;
         node++) {
        if (!node->block->instant || !node->block->step) {
            add_latches(data, &data->latches, node);
        }
        if (!node->block->instant && node->block->step) {
            kiln_nodes_add(&data->steppers, &data->arena, node);
        }
    }
    plan_instants(data);
    plan_posers(data);
}
