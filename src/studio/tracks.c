#include "studio/tracks.h"

#include <assert.h>

void tracks_note(Tracks *tracks, const KilnObservation *seen, KilnTicks tick) {
    for (const KilnBody *body = seen->players; body < seen->players + seen->player_count; body++) {
        assert(body->id < KILN_MAX_PLAYERS && "an observed player's id is their number");
        Track *track = &tracks->players[body->id];
        track->last = (Sighting){tick, body->at};
        if (tick % tracks->every == 0) {
            track->samples =
                kiln_arena_grow(tracks->arena, track->samples, track->count, sizeof(Sighting));
            track->samples[track->count++] = track->last;
        }
    }
}

static json_t *list_samples(const Track *track) {
    json_t *list = json_array();
    for (size_t i = 0; i < track->count; i++) {
        const Sighting *sample = &track->samples[i];
        json_array_append_new(list,
                              json_pack("[iii]", sample->tick, kiln_to_millimetres(sample->at.x),
                                        kiln_to_millimetres(sample->at.y)));
    }
    return list;
}

void tracks_report(Call *call, const Tracks *tracks, uint32_t players, KilnTicks last_tick) {
    json_t *positions = json_array();
    for (uint32_t player = 0; player < players; player++) {
        const Track *track = &tracks->players[player];
        int32_t x = kiln_to_millimetres(track->last.at.x);
        int32_t y = kiln_to_millimetres(track->last.at.y);
        bool alive = track->last.tick == last_tick;
        json_array_append_new(positions, json_pack("{si so s{si s[ii] sb}}", "player", player,
                                                   "track", list_samples(track), "end", "tick",
                                                   track->last.tick, "at", x, y, "alive", alive));
        fprintf(call->text, "player %u %s at %s, %s", player, alive ? "ends" : "is last seen",
                kiln_unit_print(call->arena, KILN_UNIT_LENGTH, track->last.at.x),
                kiln_unit_print(call->arena, KILN_UNIT_LENGTH, track->last.at.y));
        if (!alive) {
            fprintf(call->text, ", after %s",
                    kiln_unit_print(call->arena, KILN_UNIT_TIME, track->last.tick));
        }
        fputc('\n', call->text);
    }
    call_set(call, "positions", positions);
}
