// Gathers each level's quads, and turns them into passes.
//
// Most of a frame's pixels are in a few long runs of fields and covered pieces: the sky, and the
// insides of hills and floors. The largest runs get passes of their own, for the plain shader.
#include "batch/batcher.h"

#include <string.h>

// A run that covers less of the target is not worth its draw calls.
#define LEAST_RUN_SHARE 0.05F

// Nor is any, in a frame that already has this many.
enum { MOST_PASSES_FOR_RUNS = 2 * MOST_PLAIN_RUNS };

static void end_run(KilnBatch *batch) {
    Run run = batch->run;
    batch->run = (Run){0};
    if (!(run.pixels > LEAST_RUN_SHARE * (float)batch->width * (float)batch->height)) {
        return;
    }
    Run *runs = batch->runs;
    if (batch->run_count == MOST_PLAIN_RUNS) {
        uint32_t least = 0;
        for (uint32_t i = 1; i < MOST_PLAIN_RUNS; i++) {
            least = runs[i].pixels < runs[least].pixels ? i : least;
        }
        if (runs[least].pixels >= run.pixels) {
            return;
        }
        memmove(&runs[least], &runs[least + 1], (--batch->run_count - least) * sizeof *runs);
    }
    runs[batch->run_count++] = run;
}

static void append(KilnBatch *batch, int level, Instance instance) {
    Instance *room = PILE_ADD(batch, &batch->levels[level].instances, Instance, 1);
    if (room) {
        *room = instance;
    }
}

void kiln_level_add(KilnBatch *batch, int level, Instance instance) {
    append(batch, level, instance);
    if (level == 0) {
        end_run(batch);
    }
}

void kiln_level_add_plain(KilnBatch *batch, int level, Instance instance, float pixels) {
    uint32_t index = batch->levels[level].instances.count;
    append(batch, level, instance);
    if (level == 0) {
        Run run = batch->run;
        batch->run = (Run){run.end > 0 ? run.first : index, index + 1, run.pixels + pixels};
    }
}

static KilnShader shader_for(const KilnBatch *batch, const Instance *instances, uint32_t count) {
    for (uint32_t i = 0; batch->glazed && i < count; i++) {
        const PlacementRecord *placement = store_at(batch, instances[i].placement);
        if (placement->coat_count > 0) {
            return KILN_SHADER_GLAZED;
        }
    }
    return KILN_SHADER_WHOLE;
}

static void add_pass(KilnBatch *batch, int index, uint32_t first, uint32_t end, bool plain) {
    if (first >= end || batch->error.status != KILN_OK) {
        return;
    }
    Level *level = &batch->levels[index];
    uint32_t start = batch->instances.count;
    uint32_t count = end - first;
    Instance *instances = PILE_ADD(batch, &batch->instances, Instance, count);
    KilnBatchPass *pass = PILE_ADD(batch, &batch->passes, KilnBatchPass, 1);
    if (instances && pass) {
        memcpy(instances, (Instance *)level->instances.items + first, count * sizeof *instances);
        *pass = (KilnBatchPass){(uint32_t)index, start, count, index > 0 && !level->cleared,
                                plain ? KILN_SHADER_PLAIN : shader_for(batch, instances, count)};
    }
    level->cleared = true;
}

void kiln_levels_flush(KilnBatch *batch, int level) {
    for (int index = KILN_MAX_DRAW_DEPTH; index >= level; index--) {
        Level *flushed = &batch->levels[index];
        add_pass(batch, index, 0, flushed->instances.count, false);
        flushed->instances.count = 0;
        if (index > level) {
            *flushed = (Level){flushed->instances};
        }
    }
    if (level == 0) {
        batch->run = (Run){0};
        batch->run_count = 0;
    }
}

void kiln_levels_finish(KilnBatch *batch) {
    Pile *instances = &batch->levels[0].instances;
    uint32_t next = 0;
    kiln_levels_flush(batch, 1);
    end_run(batch);
    for (uint32_t i = 0; i < batch->run_count && batch->passes.count < MOST_PASSES_FOR_RUNS; i++) {
        Run run = batch->runs[i];
        add_pass(batch, 0, next, run.first, false);
        add_pass(batch, 0, run.first, run.end, true);
        next = run.end;
    }
    add_pass(batch, 0, next, instances->count, false);
    instances->count = 0;
    kiln_levels_flush(batch, 0);
}
