// A client's copy of a world that only its host steps.
//
// It keeps two worlds. `told` follows the host's bytes, and never goes back, so its look blocks see
// each tick once. `shown` is a copy of that, which runs ahead.
#include "kiln/replica.h"

#include "document/signals.h"
#include "kiln/compare.h"
#include "runtime/world.h"

#include <string.h>

enum {
    REPLICA_FORMAT = 1,
    NO_HAZARDS = 1,
    NO_FORMULAS = 2,
    MOST_BODY_ID = 32767,
    CHECKSUM_SIZE = 8,
    FURTHEST = 8192 * KILN_ONE, // Sums of a few of these still fit.
};

// What the host's last step was given, apart from what happens only once, and how far it took each
// part, which a snapshot cannot tell.
typedef struct Surroundings {
    KilnRules rules;
    KilnBody *bodies;
    uint32_t body_count;
    int16_t *signals;
    KilnStop *moved;
} Surroundings;

struct KilnReplica {
    KilnArena arena;
    const KilnScene *scene;
    KilnWorld *told, *shown;
    uint32_t told_serial, shown_serial;
    bool begun, stale;
    Surroundings now, arriving;
};

// A world's motions are its movers', and then its anchors'.
static uint32_t motion_count(const KilnSceneData *data) {
    return data->scene.mover_count + data->posers.count;
}

static KilnMotion *motion_at(const KilnWorld *world, uint32_t index) {
    uint32_t movers = world->data->scene.mover_count;
    return index < movers ? &world->movers[index] : &world->anchors[index - movers];
}

static void checksum(const uint8_t *bytes, size_t size, uint8_t sum[CHECKSUM_SIZE]) {
    uint64_t hash = kiln_hash_bytes(KILN_HASH_START, bytes, size);
    for (int i = 0; i < CHECKSUM_SIZE; i++) {
        sum[i] = (uint8_t)(hash >> 8 * i);
    }
}

// Writing.

static bool can_be_read(const KilnScene *scene, const KilnTickDesc *tick) {
    bool sound = tick->body_count <= KILN_MAX_REPLICATED_BODIES;
    for (uint32_t i = 0; sound && i < tick->body_count; i++) {
        const KilnBody *body = &tick->bodies[i];
        sound = body->id <= MOST_BODY_ID && body->kind <= KILN_BODY_ITEM &&
                body->ground <= scene->collider_count && body->marker <= scene->marker_count &&
                body->source <= scene->document->node_count && body->size.x >= 0 &&
                body->size.y >= 0;
    }
    return sound;
}

static void write_vector(KilnWriter *writer, KilnVec2 vector) {
    kiln_write_signed(writer, kiln_clamp(vector.x, -FURTHEST, FURTHEST));
    kiln_write_signed(writer, kiln_clamp(vector.y, -FURTHEST, FURTHEST));
}

static void write_body(KilnWriter *writer, const KilnBody *body) {
    const uint32_t numbers[] = {body->id,     body->kind, body->ground, body->marker,
                                body->source, body->team, body->bot};
    for (size_t i = 0; i < KILN_COUNT(numbers); i++) {
        kiln_write_unsigned(writer, numbers[i]);
    }
    write_vector(writer, body->at);
    write_vector(writer, body->size);
    write_vector(writer, body->velocity);
}

static void write_moved(KilnWriter *writer, KilnStop moved) {
    bool moving = moved.offset.x != 0 || moved.offset.y != 0 || moved.angle != 0;
    kiln_write_unsigned(writer, moving);
    if (moving) {
        write_vector(writer, moved.offset);
        kiln_write_signed(writer, moved.angle);
    }
}

bool kiln_write_replica(KilnWriter *writer, const KilnWorld *world, const KilnTickDesc *tick,
                        uint32_t serial) {
    tick = tick ? tick : &(KilnTickDesc){0};
    if (!can_be_read(&world->data->scene, tick) ||
        kiln_world_overflows(world, &(KilnDifference){0})) {
        return false;
    }
    size_t start = writer->size;
    KilnRules rules = kiln_world_rules(world);
    kiln_write_unsigned(writer, REPLICA_FORMAT);
    kiln_write_unsigned(writer, serial);
    kiln_write_unsigned(writer, rules.pace);
    kiln_write_unsigned(writer, rules.no_hazards * NO_HAZARDS | rules.no_formulas * NO_FORMULAS);
    for (uint32_t i = 0; i < world->data->game_signal_count; i++) {
        kiln_write_signed(writer, tick->signals ? tick->signals[i] : 0);
    }
    kiln_write_unsigned(writer, tick->body_count);
    for (uint32_t i = 0; i < tick->body_count; i++) {
        write_body(writer, &tick->bodies[i]);
    }
    for (uint32_t i = 0; i < motion_count(world->data); i++) {
        write_moved(writer, motion_at(world, i)->moved);
    }
    kiln_write_snapshot(writer, world);

    uint8_t sum[CHECKSUM_SIZE] = {0};
    if (kiln_writer_fits(writer)) {
        checksum(writer->data + start, writer->size - start, sum);
    }
    kiln_write_bytes(writer, sum, sizeof sum);
    return true;
}

// Reading.

static int32_t read_within(KilnReader *reader, int32_t least, int32_t most) {
    int32_t value = kiln_read_signed(reader);
    reader->failed |= value < least || value > most;
    return reader->failed ? 0 : value;
}

static KilnVec2 read_vector(KilnReader *reader, KilnFix least) {
    KilnFix x = read_within(reader, least, FURTHEST);
    return (KilnVec2){x, read_within(reader, least, FURTHEST)};
}

static void read_body(KilnReader *reader, const KilnScene *scene, KilnBody *body) {
    body->id = kiln_read_unsigned(reader, MOST_BODY_ID);
    body->kind = (KilnBodyKind)kiln_read_unsigned(reader, KILN_BODY_ITEM);
    body->ground = kiln_read_unsigned(reader, scene->collider_count);
    body->marker = kiln_read_unsigned(reader, scene->marker_count);
    body->source = kiln_read_unsigned(reader, scene->document->node_count);
    body->team = (uint8_t)kiln_read_unsigned(reader, UINT8_MAX);
    body->bot = kiln_read_unsigned(reader, 1);
    body->at = read_vector(reader, -FURTHEST);
    body->size = read_vector(reader, 0);
    body->velocity = read_vector(reader, -FURTHEST);
}

static KilnStop read_moved(KilnReader *reader) {
    if (!kiln_read_unsigned(reader, 1)) {
        return (KilnStop){0};
    }
    KilnVec2 offset = read_vector(reader, -FURTHEST);
    return (KilnStop){offset, read_within(reader, -KILN_ONE / 2, KILN_ONE / 2)};
}

static void read_surroundings(KilnReader *reader, const KilnScene *scene, Surroundings *into) {
    into->rules.pace = (KilnPace)kiln_read_unsigned(reader, KilnPace_type.count - 1);
    uint32_t switches = kiln_read_unsigned(reader, NO_HAZARDS | NO_FORMULAS);
    into->rules.no_hazards = switches & NO_HAZARDS;
    into->rules.no_formulas = switches & NO_FORMULAS;
    for (uint32_t i = 0; i < kiln_scene_data(scene)->game_signal_count; i++) {
        int32_t value = read_within(reader, INT16_MIN, INT16_MAX);
        bool event = scene->document->signals[KILN_FIRST_GAME_SLOT + i].type == KILN_SIGNAL_EVENT;
        into->signals[i] = (int16_t)(event ? 0 : value);
    }
    into->body_count = kiln_read_unsigned(reader, KILN_MAX_REPLICATED_BODIES);
    for (uint32_t i = 0; i < into->body_count; i++) {
        read_body(reader, scene, &into->bodies[i]);
    }
    for (uint32_t i = 0; i < motion_count(kiln_scene_data(scene)); i++) {
        into->moved[i] = read_moved(reader);
    }
}

static void predict(KilnWorld *world, const Surroundings *held, uint32_t ticks) {
    KilnTickDesc tick = {held->bodies, held->body_count, .signals = held->signals};
    for (uint32_t i = 0; i < ticks && i < KILN_LONGEST_PREDICTION; i++) {
        kiln_world_step(world, &tick);
    }
}

// The snapshot is known to be sound.
static void take(KilnReplica *replica, uint32_t serial, KilnBytes snapshot) {
    if (replica->begun) {
        predict(replica->told, &replica->now, serial - replica->told_serial);
    }
    Surroundings spare = replica->now;
    replica->now = replica->arriving;
    replica->arriving = spare;

    KilnWorld *told = replica->told;
    kiln_world_set_rules(told, replica->now.rules);
    kiln_snapshot_read(told, snapshot, NULL);
    memcpy(&told->signals[KILN_FIRST_GAME_SLOT], replica->now.signals,
           told->data->game_signal_count * sizeof *told->signals);
    kiln_world_settle(told);
    for (uint32_t i = 0; i < motion_count(told->data); i++) {
        motion_at(told, i)->moved = replica->now.moved[i];
    }
    replica->told_serial = serial;
    replica->begun = replica->stale = true;
}

static bool is_intact(KilnBytes bytes) {
    uint8_t sum[CHECKSUM_SIZE];
    if (bytes.size < sizeof sum) {
        return false;
    }
    checksum(bytes.data, bytes.size - sizeof sum, sum);
    return memcmp(sum, bytes.data + bytes.size - sizeof sum, sizeof sum) == 0;
}

KilnStatus kiln_replica_read(KilnReplica *replica, KilnBytes bytes, KilnError *error) {
    KilnReader reader = {bytes};
    reader.failed |= kiln_read_unsigned(&reader, REPLICA_FORMAT) != REPLICA_FORMAT;
    uint32_t serial = kiln_read_unsigned(&reader, UINT32_MAX);
    read_surroundings(&reader, replica->scene, &replica->arriving);
    KilnBytes snapshot = kiln_read_block(&reader);
    kiln_read_bytes(&reader, CHECKSUM_SIZE);
    if (!kiln_reader_done(&reader) || !is_intact(bytes)) {
        return kiln_fail(error, KILN_CORRUPT,
                         "the bytes are damaged, or are not this map's replicated state");
    }
    if (replica->begun && serial <= replica->told_serial) {
        return KILN_OK;
    }

    // It is tried on the world that is about to be replaced in any case.
    KilnStatus status = kiln_snapshot_read(replica->shown, snapshot, error);
    if (status == KILN_OK) {
        take(replica, serial, snapshot);
    }
    return status;
}

KilnReplicaView kiln_replica_show(KilnReplica *replica, uint32_t serial) {
    if (!replica->begun) {
        return (KilnReplicaView){0};
    }
    uint32_t ahead = serial > replica->told_serial ? serial - replica->told_serial : 0;
    serial =
        replica->told_serial + (ahead < KILN_LONGEST_PREDICTION ? ahead : KILN_LONGEST_PREDICTION);
    if (replica->stale || serial < replica->shown_serial) {
        kiln_world_copy(replica->shown, replica->told);
        replica->shown_serial = replica->told_serial;
        replica->stale = false;
    }
    predict(replica->shown, &replica->now, serial - replica->shown_serial);
    replica->shown_serial = serial;
    return (KilnReplicaView){replica->shown, serial, replica->now.bodies, replica->now.body_count};
}

// Making and destroying.

static Surroundings make_surroundings(KilnArena *arena, const KilnScene *scene) {
    return (Surroundings){
        .bodies = KILN_NEW(arena, KilnBody, KILN_MAX_REPLICATED_BODIES),
        .signals = KILN_NEW(arena, int16_t, kiln_scene_data(scene)->game_signal_count),
        .moved = KILN_NEW(arena, KilnStop, motion_count(kiln_scene_data(scene))),
    };
}

KilnStatus kiln_replica_create(const KilnScene *scene, KilnReplica **replica, KilnError *error) {
    KilnArena arena = {.allocator = kiln_engine_allocator(scene->engine)};
    KilnReplica *made = KILN_NEW(&arena, KilnReplica, 1);
    Surroundings now = make_surroundings(&arena, scene);
    Surroundings arriving = make_surroundings(&arena, scene);
    *replica = NULL;
    if (arena.exhausted) {
        kiln_arena_release(&arena);
        return kiln_fail(error, KILN_OUT_OF_MEMORY, "no memory for the replica");
    }
    *made = (KilnReplica){arena, scene, .now = now, .arriving = arriving};
    KilnWorldDesc desc = {.shown = true};
    KilnStatus status = kiln_world_create(scene, &desc, &made->told, error);
    if (status == KILN_OK) {
        status = kiln_world_create(scene, &desc, &made->shown, error);
    }
    if (status != KILN_OK) {
        kiln_replica_destroy(made);
        return status;
    }
    *replica = made;
    return KILN_OK;
}

void kiln_replica_destroy(KilnReplica *replica) {
    if (replica) {
        kiln_world_destroy(replica->told);
        kiln_world_destroy(replica->shown);
        kiln_arena_release(&replica->arena);
    }
}
