#include "gate/exact/draws.h"

#include <string.h>

static void list_streams(KilnStreams *streams, const KilnGame *game, const KilnMatch *match) {
    streams->count = 0;
    if (game->streams) {
        game->streams(match, streams);
    }
}

Draws draws_begin(const KilnGame *game, const KilnMatch *match, KilnArena *arena) {
    KilnStreams counted = {0};
    list_streams(&counted, game, match);
    uint32_t count = counted.count;
    Draws draws = {{KILN_NEW(arena, KilnStream, count), count},
                   {KILN_NEW(arena, KilnStream, count), count},
                   KILN_NEW(arena, int32_t, count)};
    list_streams(&draws.streams, game, match);
    return draws;
}

void draws_count(Draws *draws, const KilnGame *game, const KilnMatch *match) {
    KilnStreams room = draws->earlier;
    draws->earlier = draws->streams;
    draws->streams = room;
    list_streams(&draws->streams, game, match);
    for (uint32_t i = 0; i < draws->streams.count; i++) {
        draws->counts[i] = kiln_max(
            kiln_random_draws(draws->earlier.items[i].state, draws->streams.items[i].state), 0);
    }
}

int32_t draws_at(const Draws *draws, const KilnWhere *where) {
    for (uint32_t i = 0; i < draws->streams.count; i++) {
        const KilnWhere *own = &draws->streams.items[i].where;
        if (strcmp(own->block ? own->block : "", where->block ? where->block : "") == 0 &&
            strcmp(own->field, where->field) == 0) {
            return draws->counts[i];
        }
    }
    return -1;
}

const char *where_name(const KilnWhere *where, KilnArena *arena) {
    return kiln_arena_print(arena, "%s%s%s", where->block ? where->block : "",
                            where->block ? "." : "", where->field);
}
