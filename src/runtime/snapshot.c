// Saves, hashes and packs a world's state. What leaves the process goes through the declared
// fields, and the writer takes only integers.
#include "document/state.h"
#include "kiln/compare.h"
#include "runtime/world.h"

#include <assert.h>
#include <string.h>

enum { CHECKSUM_SIZE = 4, CLOCK_BITS = 96, WORD_BITS = 32 };

KilnBytes kiln_world_state(const KilnWorld *world) {
    return (KilnBytes){world->state, world->data->sim_size};
}

void kiln_world_restore(KilnWorld *world, const void *state) {
    memcpy(world->state, state, world->data->sim_size);
    kiln_world_settle(world);
}

void kiln_world_copy(KilnWorld *copy, const KilnWorld *world) {
    const KilnSceneData *data = world->data;
    const KilnScene *scene = &data->scene;
    copy->step.rules = world->step.rules;
    memcpy(copy->state, world->state, data->state_size);
    memcpy(copy->signals, world->signals, scene->document->signal_count * sizeof *copy->signals);
    memcpy(copy->anchors, world->anchors, data->posers.count * sizeof *copy->anchors);
    memcpy(copy->movers, world->movers, scene->mover_count * sizeof *copy->movers);
    memcpy(copy->zones, world->zones, scene->zone_count * sizeof *copy->zones);
}

// The tick in which a node was last told something, if the simulation reads it.
static KilnTicks *simulated_told(const KilnWorld *world, const KilnNode *node) {
    return node->timed ? kiln_world_told(world, node) : NULL;
}

uint64_t kiln_world_hash(const KilnWorld *world) {
    const KilnClock *clock = kiln_world_clock(world);
    uint64_t hash = kiln_hash_number(clock->seed, (uint64_t)clock->tick);
    for (uint32_t i = 0; i < world->data->simulated.count; i++) {
        const KilnNode *node = world->data->simulated.items[i];
        const KilnTicks *told = simulated_told(world, node);
        hash = kiln_hash_state(hash, node->block->state, kiln_world_node_state(world, node));
        hash = told ? kiln_hash_number(hash, (uint64_t)*told) : hash;
    }
    return hash;
}

static void walk_world(const KilnWorld *world, KilnCellVisit *visit, void *context) {
    const KilnRange ticks = {0, INT32_MAX};
    KilnClock *clock = kiln_world_clock(world);
    visit(context, (KilnCell){&clock->tick, false, ticks});
    kiln_stream_walk(&clock->seed, visit, context);
    for (uint32_t i = 0; i < world->data->simulated.count; i++) {
        const KilnNode *node = world->data->simulated.items[i];
        kiln_node_state_walk(node, kiln_world_node_state(world, node), visit, context);
        if (simulated_told(world, node)) {
            visit(context, (KilnCell){simulated_told(world, node), false, ticks});
        }
    }
}

size_t kiln_snapshot_size(const KilnScene *scene) {
    const KilnNodes *nodes = &kiln_scene_data(scene)->simulated;
    size_t bits = CLOCK_BITS;
    for (uint32_t i = 0; i < nodes->count; i++) {
        bits += kiln_node_state_bits(nodes->items[i]) + (nodes->items[i]->timed ? WORD_BITS : 0);
    }
    return (bits + 7) / 8 + CHECKSUM_SIZE;
}

// It covers the document's id, so that another map's snapshot is refused.
static void checksum(const KilnWorld *world, const uint8_t *body, size_t size,
                     uint8_t sum[CHECKSUM_SIZE]) {
    uint64_t hash = kiln_hash_bytes(
        kiln_hash_text(KILN_HASH_START, world->data->scene.document->header.id), body, size);
    for (int i = 0; i < CHECKSUM_SIZE; i++) {
        sum[i] = (uint8_t)((hash ^ hash >> WORD_BITS) >> 8 * i);
    }
}

typedef struct BitWriter {
    uint8_t *bytes;
    size_t next;
} BitWriter;

// Each integer goes as its distance above the least that it can be, low bit first.
static void write_cell(void *context, KilnCell cell) {
    BitWriter *writer = context;
    int32_t number = kiln_cell_get(cell);
    assert(number >= cell.range.low && number <= cell.range.high);
    uint32_t above = (uint32_t)number - (uint32_t)cell.range.low;
    for (uint32_t bits = kiln_range_bits(cell.range); bits > 0;
         bits--, above >>= 1, writer->next++) {
        writer->bytes[writer->next / 8] |= (uint8_t)((above & 1) << writer->next % 8);
    }
}

void kiln_snapshot_write(const KilnWorld *world, uint8_t *snapshot) {
    size_t size = kiln_snapshot_size(&world->data->scene) - CHECKSUM_SIZE;
    memset(snapshot, 0, size);
    walk_world(world, write_cell, &(BitWriter){snapshot});
    checksum(world, snapshot, size, snapshot + size);
}

bool kiln_write_snapshot(KilnWriter *writer, const KilnWorld *world) {
    if (kiln_world_overflows(world, &(KilnDifference){0})) {
        return false;
    }
    size_t size = kiln_snapshot_size(&world->data->scene);
    kiln_write_unsigned(writer, size);
    writer->size += size;
    if (kiln_writer_fits(writer)) {
        kiln_snapshot_write(world, writer->data + writer->size - size);
    }
    return true;
}

typedef struct BitReader {
    const uint8_t *bytes;
    bool storing; // Otherwise it only checks.
    size_t next;
    bool out_of_range;
} BitReader;

static void read_cell(void *context, KilnCell cell) {
    BitReader *reader = context;
    int64_t number = cell.range.low;
    uint32_t bits = kiln_range_bits(cell.range);
    for (uint32_t bit = 0; bit < bits; bit++, reader->next++) {
        number += (int64_t)(reader->bytes[reader->next / 8] >> reader->next % 8 & 1) << bit;
    }
    reader->out_of_range |= number > cell.range.high;
    if (reader->storing) {
        kiln_cell_set(cell, (int32_t)number);
    }
}

KilnStatus kiln_snapshot_read(KilnWorld *world, KilnBytes snapshot, KilnError *error) {
    size_t size = kiln_snapshot_size(&world->data->scene);
    if (snapshot.size != size) {
        return kiln_fail(error, KILN_CORRUPT,
                         "the snapshot has %zu bytes, and this scene's have %zu", snapshot.size,
                         size);
    }
    uint8_t sum[CHECKSUM_SIZE];
    checksum(world, snapshot.data, size - sizeof sum, sum);
    BitReader trial = {snapshot.data};
    walk_world(world, read_cell, &trial);
    if (trial.out_of_range || memcmp(sum, snapshot.data + size - sizeof sum, sizeof sum) != 0) {
        return kiln_fail(error, KILN_CORRUPT,
                         "the snapshot has been altered, or is of another document");
    }
    KilnClock before = *kiln_world_clock(world);
    walk_world(world, read_cell, &(BitReader){snapshot.data, true});
    const KilnClock *now = kiln_world_clock(world);
    if (world->shown && (now->seed != before.seed || now->tick < before.tick)) {
        kiln_world_restart_look(world);
    }
    kiln_world_settle(world);
    return KILN_OK;
}
