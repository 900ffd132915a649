#include "gate/tally.h"

#include "kiln/block.h"

enum { MOST_CELLS_ACROSS = 256, SMALLEST_CELL = KILN_ONE / 4 };

Tally *tally_create(const KilnScene *scene, KilnArena *arena) {
    const KilnDocument *document = scene->document;
    Tally *tally = KILN_NEW(arena, Tally, 1);
    tally->scene = scene;
    tally->blocks = KILN_NEW(arena, BlockTally, document->node_count);
    tally->events = KILN_NEW(arena, uint32_t, document->signal_count);
    for (uint32_t slot = 0; slot < document->signal_count; slot++) {
        const KilnSignal *signal = &document->signals[slot];
        if (signal->type == KILN_SIGNAL_EVENT && signal->node && !signal->node->look) {
            tally->events[tally->event_count++] = slot;
        }
    }
    tally->firings = KILN_NEW(arena, uint64_t, tally->event_count);

    KilnBox area = kiln_box_union(scene->frame.view, scene->frame.bounds);
    KilnVec2 size = kiln_box_size(area);
    tally->origin = area.min;
    tally->cell_size = kiln_max(kiln_max(size.x, size.y) / MOST_CELLS_ACROSS, SMALLEST_CELL);
    tally->columns = size.x / tally->cell_size + 1;
    tally->rows = size.y / tally->cell_size + 1;
    tally->cells = KILN_NEW(arena, Cell, tally->columns * tally->rows);
    return tally;
}

// The cell that holds a point, or else the nearest.
static Cell *cell_at(const Tally *tally, KilnVec2 point) {
    KilnVec2 from = kiln_vec2_sub(point, tally->origin);
    int32_t column = kiln_clamp(from.x / tally->cell_size, 0, tally->columns - 1);
    int32_t row = kiln_clamp(from.y / tally->cell_size, 0, tally->rows - 1);
    return &tally->cells[row * tally->columns + column];
}

// A bit for each player who is near the zone.
static uint32_t players_near(const KilnZone *zone, const KilnObservation *seen) {
    uint32_t players = 0;
    for (uint32_t i = 0; i < seen->player_count; i++) {
        KilnBox around = kiln_box_grow(kiln_body_box(&seen->players[i]), TALLY_NEAR);
        players |= (uint32_t)kiln_zone_touches(zone, around) << i;
    }
    return players;
}

// A block's zones lie together, and a fighter who is near several of them counts once.
static void sample_dangers(Tally *tally, const KilnObservation *seen) {
    const KilnScene *scene = tally->scene;
    for (uint32_t next = 0; next < scene->zone_count;) {
        const KilnNode *node = scene->zones[next].node;
        bool active = false;
        uint32_t players = 0;
        for (; next < scene->zone_count && scene->zones[next].node == node; next++) {
            const KilnZone *zone = &seen->zones[next];
            if (zone->kind == KILN_ZONE_DANGER && !zone->off) {
                active = true;
                players |= players_near(zone, seen);
            }
        }
        tally->blocks[node->index].active += active;
        for (; players != 0; players &= players - 1) {
            tally->blocks[node->index].near++;
        }
    }
}

void tally_tick(Tally *tally, const KilnGame *game, const KilnMatch *match, KilnTicks tick) {
    bool sampling = tick % TALLY_INTERVAL == 0;
    if (!game->observe || (!sampling && tally->event_count == 0)) {
        return;
    }
    KilnObservation seen;
    game->observe(match, &seen);
    for (uint32_t i = 0; i < tally->event_count; i++) {
        tally->firings[i] += seen.signals[tally->events[i]] != 0;
    }
    if (!sampling) {
        return;
    }
    tally->samples++;
    tally->fighters += seen.player_count;
    for (uint32_t i = 0; i < seen.player_count; i++) {
        cell_at(tally, seen.players[i].at)->visits++;
    }
    sample_dangers(tally, &seen);
}

void tally_finish(Tally *tally, const KilnGame *game, const KilnMatch *match,
                  const KilnRoundReport *round) {
    const KilnDocument *document = tally->scene->document;
    for (const KilnDeath *death = round->deaths; death < round->deaths + round->death_count;
         death++) {
        cell_at(tally, death->at)->deaths++;
        if (death->source > 0 && death->source <= document->node_count) {
            tally->blocks[death->source - 1].deaths++;
        }
    }
    if (!game->observe) {
        return;
    }
    KilnObservation seen;
    game->observe(match, &seen);
    for (uint32_t i = 0; i < tally->event_count; i++) {
        bool late = !document->signals[tally->events[i]].node->block->instant;
        tally->firings[i] += late && seen.signals[tally->events[i]] != 0;
    }
}

void tally_add(Tally *total, const Tally *part) {
    total->samples += part->samples;
    total->fighters += part->fighters;
    for (uint32_t i = 0; i < total->scene->document->node_count; i++) {
        total->blocks[i].deaths += part->blocks[i].deaths;
        total->blocks[i].active += part->blocks[i].active;
        total->blocks[i].near += part->blocks[i].near;
    }
    for (uint32_t i = 0; i < total->event_count; i++) {
        total->firings[i] += part->firings[i];
    }
    for (int32_t i = 0; i < total->columns * total->rows; i++) {
        total->cells[i].visits += part->cells[i].visits;
        total->cells[i].deaths += part->cells[i].deaths;
    }
}

static bool visited_near(const Tally *tally, KilnVec2 point) {
    for (int32_t across = -2; across <= 2; across++) {
        for (int32_t up = -1; up <= 1; up++) {
            KilnVec2 step = {across * tally->cell_size, up * tally->cell_size};
            if (cell_at(tally, kiln_vec2_add(point, step))->visits > 0) {
                return true;
            }
        }
    }
    return false;
}

double tally_coverage(const Tally *tally, KilnSurvey survey) {
    uint32_t reachable = 0;
    uint32_t visited = 0;
    for (uint32_t i = 0; i < survey.foothold_count; i++) {
        reachable += survey.footholds[i].reached;
        visited += survey.footholds[i].reached && visited_near(tally, survey.footholds[i].at);
    }
    return reachable > 0 ? (double)visited / reachable : 0;
}
