// Compares the random streams that both sides keep: how many draws each made, and which.
#include "gate/proof/duet.h"

#include <inttypes.h>
#include <string.h>

typedef struct Streams {
    KilnStreams sides[SIDES];
    KilnRandom *before; // Where they were a tick ago, which was the same on both sides.
} Streams;

static Streams *find_streams(const Duet *duet) {
    Streams *streams = KILN_NEW(duet->arena, Streams, 1);
    for (int side = 0; side < SIDES; side++) {
        KilnStreams *own = &streams->sides[side];
        duet->game->streams(duet->sides[side].match, own);
        *own = (KilnStreams){KILN_NEW(duet->arena, KilnStream, own->count), own->count};
    }
    streams->before = KILN_NEW(duet->arena, KilnRandom, streams->sides[DOCUMENT].capacity);
    return streams;
}

static const KilnNode *find_node(const KilnDocument *document, const char *id) {
    for (uint32_t i = 0; id && i < document->node_count; i++) {
        if (strcmp(document->nodes[i].id, id) == 0) {
            return &document->nodes[i];
        }
    }
    return NULL;
}

static const char *describe(KilnArena *arena, const Streams *streams, int side, uint32_t index) {
    if (index >= streams->sides[side].count) {
        return "missing";
    }
    KilnRandom state = streams->sides[side].items[index].state;
    int32_t draws = kiln_random_draws(streams->before[index], state);
    return draws < 0 ? kiln_arena_print(arena, "seeded with %016" PRIx64, state)
                     : kiln_arena_print(arena, "drawn from %d times", (int)draws);
}

static bool report(Duet *duet, uint32_t index) {
    const Streams *streams = duet->streams;
    const KilnStreams *own = &streams->sides[DOCUMENT];
    if (index >= own->count) {
        return duet_differ(duet, (Mismatch){"random", "a stream", {"missing", "present"}});
    }
    const KilnWhere *where = &own->items[index].where;
    return duet_differ(duet,
                       (Mismatch){"random",
                                  kiln_arena_print(duet->arena, "the stream \"%s\"", where->field),
                                  {describe(duet->arena, streams, DOCUMENT, index),
                                   describe(duet->arena, streams, BUILTIN, index)},
                                  find_node(duet->sides[DOCUMENT].scene->document, where->block)});
}

bool streams_differ(Duet *duet) {
    Streams *streams = duet->streams = duet->streams ? duet->streams : find_streams(duet);
    for (int side = 0; side < SIDES; side++) {
        streams->sides[side].count = 0;
        duet->game->streams(duet->sides[side].match, &streams->sides[side]);
    }
    const KilnStreams *own = &streams->sides[DOCUMENT];
    const KilnStreams *others = &streams->sides[BUILTIN];
    for (uint32_t i = 0; i < own->count || i < others->count; i++) {
        if (i >= own->count || i >= others->count ||
            own->items[i].state != others->items[i].state) {
            return report(duet, i);
        }
        duet->result->draws +=
            (uint64_t)kiln_max(kiln_random_draws(streams->before[i], own->items[i].state), 0);
        streams->before[i] = own->items[i].state;
    }
    return false;
}
