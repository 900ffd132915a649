// The advantage stage: what a player wears makes them no harder to see, to tell apart or to read,
// and hides little else. docs/gate.md gives the reasons for its limits.
#include "gate/advantage/measure.h"

#include <math.h>
#include <string.h>

#define SMALL_PART \
    0.2F // Of the body, that what is worn along with an outfit may give another colour.

enum { FAST_EXTREMES = 6, FULL_MIXTURES = 8 };

// Most runs see the first two players, in every pose.
typedef enum Task { TASK_POSES, TASK_OTHER_PLAYERS } Task;

typedef struct Rule {
    const char *key, *code;
    bool area;   // Otherwise a share.
    float limit; // Unless it is the slot's own.
    const char *what, *hint;
} Rule;

static const Rule rules[MEASURE_COUNT] = {
    [MEASURE_AREA] =
        {"area", "too-much-area", true, 0, "adds %s to its wearer",
         "Make it smaller, fainter or shorter-lived. Each part counts by its opacity."},
    [MEASURE_OPAQUE] = {"opaque", "too-opaque", true, 0,
                        "has %s that nothing shows through, over 15cm from its wearer",
                        "Bring it closer to the body, or keep it under 90% opaque where its layers "
                        "overlap."},
    [MEASURE_FACE] = {"face", "hides-face", false, 0,
                      "hides %s of its player's colour on the lower front of the head",
                      "Raise it, move it back or cut it away. Players tell each other by that "
                      "colour, and every slot has a share of it."},
    [MEASURE_COLOR] = {"colour", "other-colour", false, 0.55F, "gives %s of the body the colour of",
                       "Change its hue, make it much darker or paler, or cover less of the body."},
    [MEASURE_DECOY] =
        {"decoy", "decoy", false, 0.7F, "has a likeness of %s to a second figure",
         "Give it another outline, or make it under two thirds of a player's height."},
    [MEASURE_FADE] = {"fade", "blends-in", false, 0, "takes away %s of what shows of its wearer",
                      "Leave more of the body and its outline uncovered, or add bold "
                      "parts that are far lighter or darker than that arena."},
    [MEASURE_WEAPON] = {"weapon", "weapon-hidden", false, 0.6F,
                        "takes away %s of what shows of the weapon",
                        "Keep the weapon solid and uncovered, with both light and dark in it."},
    [MEASURE_BULLET] =
        {"bullet", "bullet-hidden", false, 0.5F, "has a bullet that shows %s less than a plain one",
         "Give its trail, and its round, a colour that is further from that arena's."},
    [MEASURE_CARD] = {"card", "covers-card", true, 0.003F, "covers %s of the next player's card",
                      "Keep all of it within 57cm of the middle of its own card, to either side."},
};

typedef struct Worst {
    Reading reading;
    Sample sample;
} Worst;

typedef struct Result {
    const Setup *setup;
    Worst worst[MEASURE_COUNT];
    size_t samples;
} Result;

static float limit_of(const GateWork *work, Measure measure) {
    KilnWearSlot slot = gate_cosmetic(work)->slot;
    KilnSlotCaps caps = kiln_slot_caps(slot);
    if (measure == MEASURE_COLOR && slot == KILN_WEAR_BODY) {
        return SMALL_PART;
    }
    return measure == MEASURE_AREA     ? kiln_float(caps.area)
           : measure == MEASURE_OPAQUE ? kiln_float(caps.opaque)
           : measure == MEASURE_FACE   ? kiln_float(caps.face)
           : measure == MEASURE_FADE   ? kiln_float(caps.fade)
                                       : rules[measure].limit;
}

// Nobody aims at a wearer once the round is over, and a plate is not in the arena.
static bool bears(const GateWork *work, Measure measure) {
    const KilnCosmetic *cosmetic = gate_cosmetic(work);
    if (measure == MEASURE_AREA) {
        return true;
    }
    if (measure == MEASURE_CARD || cosmetic->slot == KILN_WEAR_PLATE) {
        return measure == MEASURE_CARD && cosmetic->slot == KILN_WEAR_PLATE;
    }
    return cosmetic->slot != KILN_WEAR_WIN_DANCE && cosmetic->slot != KILN_WEAR_POSE &&
           (measure != MEASURE_BULLET || cosmetic->premium);
}

static void plan(GateWork *work) {
    const Setup *setup = gauge_set_up(work);
    GateVariants variants = worn_variants(work);
    for (size_t i = 0; i < variants.count; i++) {
        const KilnDocument *document = gate_document(work, variants.items[i]);
        uint32_t count = document ? extremes_count(document) : 0;
        if (work->gate->fast) {
            count = (uint32_t)kiln_min((int32_t)count, i == 0 ? FAST_EXTREMES : EXTREME_LEAST);
        } else if (count > 1) {
            count += FULL_MIXTURES;
        }
        for (uint32_t extreme = 0; extreme < count; extreme++) {
            Result *result =
                gate_plan(work, worn_sittings(work, variants.items[i], extreme), TASK_POSES);
            result->setup = setup;
        }
    }
    for (uint32_t extreme = 0; extreme <= EXTREME_MOST && extreme < extremes_count(work->document);
         extreme++) {
        GateRun run = worn_sittings(work, variants.items[0], extreme);
        run.match.players = gate_usual_run(work, KILN_MAX_PLAYERS).match.players;
        ((Result *)gate_plan(work, run, TASK_OTHER_PLAYERS))->setup = setup;
    }
}

static Samples samples_of(GateWork *work, const GateItem *item) {
    Samples samples = worn_samples(work, &item->run);
    if (item->task == TASK_OTHER_PLAYERS && samples.count > 0) {
        Sample first = samples.items[0];
        samples = (Samples){KILN_NEW(work->arena, Sample, KILN_MAX_PLAYERS)};
        for (first.player = 2; first.player + 1 < item->run.match.players; first.player += 2) {
            samples.items[samples.count++] = first;
        }
    }
    return samples;
}

// A hand or a spark may cross the face for a moment, so that alone is judged by its mean.
static void run(GateWork *work, const GateItem *item) {
    Result *result = item->result;
    Darkroom room;
    if (darkroom_open(&room, work, &item->run)) {
        Gauge *gauge = gauge_create(&room, result->setup);
        Samples samples = samples_of(work, item);
        float face = 0;
        for (const Sample *next = samples.items; next < samples.items + samples.count; next++) {
            Reading readings[MEASURE_COUNT];
            gauge_read(gauge, next, readings);
            face += readings[MEASURE_FACE].value / (float)samples.count;
            for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
                if (readings[measure].value > result->worst[measure].reading.value) {
                    result->worst[measure] = (Worst){readings[measure], *next};
                }
            }
        }
        result->worst[MEASURE_FACE].reading.value = item->task == TASK_POSES ? face : 0;
        result->samples = samples.count;
    }
    darkroom_close(&room);
}

static bool draws(const KilnNode *node, Measure measure) {
    const KilnWearHooks *hooks = node->block->wear;
    return hooks && (measure == MEASURE_BULLET ? hooks->flourish != NULL : hooks->draw != NULL);
}

// The block without which the reading changes most.
static const KilnNode *blame(GateWork *work, const Setup *setup, Measure measure,
                             const Sample *sample) {
    const KilnDocument *document = work->document;
    const KilnNode *culprit = NULL;
    Darkroom room;
    if (darkroom_open(&room, work, &sample->run)) {
        Gauge *gauge = gauge_create(&room, setup);
        Reading whole[MEASURE_COUNT];
        gauge_read(gauge, sample, whole);
        float most = -1;
        for (uint32_t i = 0; i < document->node_count; i++) {
            room.omitted = &document->nodes[i];
            if (draws(room.omitted, measure)) {
                Reading without[MEASURE_COUNT];
                gauge_read(gauge, sample, without);
                float change = fabsf(without[measure].value - whole[measure].value);
                culprit = change > most ? room.omitted : culprit;
                most = fmaxf(change, most);
            }
        }
    }
    darkroom_close(&room);
    return culprit;
}

static const char *figure_of(KilnArena *arena, const Rule *rule, float value) {
    return rule->area ? kiln_arena_print(arena, "%.3g square metres", (double)value)
                      : kiln_arena_print(arena, "%.3g%%", 100 * (double)value);
}

static const char *describe(GateWork *work, Measure measure, const Worst *worst,
                            const KilnNode *node) {
    KilnArena *arena = work->arena;
    const Rule *rule = &rules[measure];
    const char *mark = strstr(rule->what, "%s");
    const char *where = worst->reading.arena
                            ? kiln_arena_print(arena, " in the arena \"%s\"", worst->reading.arena)
                        : measure == MEASURE_COLOR
                            ? kiln_arena_print(arena, " player %u when player %u wears it",
                                               worst->reading.player + 1, worst->reading.wearer + 1)
                            : "";
    const char *limit =
        rule->limit > 0 ? "the limit is"
                        : kiln_arena_print(arena, "the %s slot allows",
                                           KilnWearSlot_choices[gate_cosmetic(work)->slot].name);
    return kiln_arena_print(
        arena, "%sit %.*s%s%s%s, and %s %s; %s does most",
        worst->sample.run.sitting.extreme ? "as its wires and formulas can make it, " : "",
        (int)(mark - rule->what), rule->what, figure_of(arena, rule, worst->reading.value),
        mark + 2, where, limit, figure_of(arena, rule, limit_of(work, measure)),
        node ? node->id : "no block");
}

static double rounded(float value) {
    return round((double)value * 1000) / 1000;
}

// The cosmetic's sheet has its wearer at play size in an arena, and its bullet.
static Sample shown_by(Measure measure, const Worst *worst) {
    Sample sample = worst->sample;
    if (measure == MEASURE_FADE || measure == MEASURE_BULLET) {
        sample.run.arena = worst->reading.arena;
        sample.run.sitting = (Sitting){.extreme = sample.run.sitting.extreme};
        sample.tick = GATE_WHOLE_SHEET;
    }
    return sample;
}

// What is over the limit as it was written is shown so, though some extreme may be further over.
static void judge(GateWork *work, const GateItem *items, size_t count, Measure measure) {
    float limit = limit_of(work, measure);
    Worst worst = {0};
    Worst written = {0};
    for (const GateItem *item = items; item < items + count; item++) {
        const Worst *next = &((const Result *)item->result)->worst[measure];
        worst = next->reading.value > worst.reading.value ? *next : worst;
        if (item->run.sitting.extreme == EXTREME_NONE &&
            next->reading.value > written.reading.value) {
            written = *next;
        }
    }
    gate_metric(
        work, rules[measure].key,
        json_pack("{sf sf}", "peak", rounded(worst.reading.value), "limit", rounded(limit)));
    if (measure == MEASURE_AREA && worst.reading.value > 0 && worst.reading.value <= limit) {
        gate_flag(work, &worst.sample.run, worst.sample.tick, "At its largest");
    }
    if (worst.reading.value <= limit) {
        return;
    }
    worst = written.reading.value > limit ? written : worst;
    const KilnNode *node =
        blame(work, ((const Result *)items->result)->setup, measure, &worst.sample);
    worst.sample = shown_by(measure, &worst);
    json_t *details =
        json_pack("{sf sf}", "measured", rounded(worst.reading.value), "limit", rounded(limit));
    gate_find(work, (GateFinding){rules[measure].code, describe(work, measure, &worst, node),
                                  rules[measure].hint, .node = node, .run = &worst.sample.run,
                                  .tick = worst.sample.tick, .details = details});
    json_decref(details);
}

static void conclude(GateWork *work, const GateItem *items, size_t count) {
    json_int_t samples = 0;
    for (size_t i = 0; i < count; i++) {
        samples += (json_int_t)((const Result *)items[i].result)->samples;
    }
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        if (bears(work, measure)) {
            judge(work, items, count, measure);
        }
    }
    gate_metric(work, "samples", json_integer(samples));
}

const GateStage gate_advantage = {"advantage", worn_applies,   worn_lacks, plan,
                                  run,         sizeof(Result), conclude};
