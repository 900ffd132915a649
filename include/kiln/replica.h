// For a game that is not deterministic. Only its host steps a world, and writes what came of that.
// Each client poses and predicts the map from those bytes alone. docs/online.md is the tour.
#ifndef KILN_REPLICA_H
#define KILN_REPLICA_H

#include "kiln/world.h"

KILN_API_BEGIN

enum { KILN_MAX_REPLICATED_BODIES = 256, KILN_LONGEST_PREDICTION = 2 * KILN_TICK_RATE };

// Call it after a step, with what that step was given. `serial` is the host's own count of its
// steps, which goes on rising when the world restarts. Returns false, and writes nothing, for too
// many bodies, for one with a field out of range, or when kiln_world_overflows. Whether there was
// room is for kiln_writer_fits to say.
bool kiln_write_replica(KilnWriter *writer, const KilnWorld *world, const KilnTickDesc *tick,
                        uint32_t serial);

// A client's copy of the host's world. Nothing allocates after creation.
typedef struct KilnReplica KilnReplica;

// The scene must outlive it, and may have been loaded for any look.
KilnStatus kiln_replica_create(const KilnScene *scene, KilnReplica **replica, KilnError *error);
void kiln_replica_destroy(KilnReplica *replica);

// Bytes may be lost, or come twice or out of order: any that are no newer than the last are passed
// over. Those that are damaged, or of another map, are KILN_CORRUPT and change nothing.
KilnStatus kiln_replica_read(KilnReplica *replica, KilnBytes bytes, KilnError *error);

typedef struct KilnReplicaView {
    const KilnWorld *world; // To draw, to hear and to collide with. NULL until the first read.
    uint32_t serial;        // Of the step that it shows.

    // As the host last sent them.
    const KilnBody *bodies;
    uint32_t body_count;
} KilnReplicaView;

// The world at one of the host's steps, or as near to it as can be: no earlier than the last that
// was read, and no more than KILN_LONGEST_PREDICTION after that. Time goes on, while the bodies and
// the game's signals stay as they were. The view is valid until the next call on the replica.
KilnReplicaView kiln_replica_show(KilnReplica *replica, uint32_t serial);

KILN_API_END

#endif
