// kiln tune: how bots' rounds change as one number of a map does.
#include "studio/tune/tune.h"

#include "kiln/block.h"
#include "studio/output.h"

#include <math.h>
#include <string.h>

enum { USUAL_STEPS = 7, MOST_ROUNDS = 10000 };

static bool choose_values(Sweep *sweep) {
    Call *call = sweep->call;
    int32_t from = 0;
    int32_t to = 0;
    uint64_t steps = USUAL_STEPS;
    if (!knob_read(call, &sweep->knob, "from", &from) ||
        !knob_read(call, &sweep->knob, "to", &to) ||
        (call_given(call, "steps") && !call_number(call, "steps", 2, SWEEP_MOST_STEPS, &steps))) {
        return false;
    }
    double span = fabs((double)to - from);
    if (span == 0) {
        return call_fail(call, "usage", "For one value, use `kiln play`.",
                         "--from and --to are the same");
    }
    if ((double)steps > span + 1 && call_given(call, "steps")) {
        return call_fail(call, "usage", "Ask for fewer steps.",
                         "there are only %.0f values in that range, as they go by %s", span + 1,
                         kiln_unit_info(sweep->knob.unit)->grid);
    }
    sweep->count = (uint32_t)fmin((double)steps, span + 1);
    for (uint32_t i = 0; i < sweep->count; i++) {
        sweep->values[i] = (int32_t)(kiln_min(from, to) + llround(span * i / (sweep->count - 1)));
    }
    return true;
}

// The operands, of which one is the map's.
typedef struct Texts {
    Source *sources;
    Source *map;
} Texts;

// The text with that value is nowhere for its author to see, so a fault is not given a line in it.
static bool open_value(const Sweep *sweep, Texts texts, int32_t value, Content *content) {
    Call *call = sweep->call;
    texts.map->text = knob_turn(&sweep->knob, value, call->arena);
    texts.map->size = strlen(texts.map->text);

    Call aside = aside_begin(call);
    const char *id = sweep->content.scene->document->header.id;
    bool opened = content_load(&aside, texts.sources, call->operand_count, content) &&
                  content_open_scene(&aside, content, kiln_pack_find(content->pack, id)) &&
                  content_plan_match(&aside, content, false, &(KilnMatchDesc){0});
    const Diagnostic *fault = aside_end(call, &aside, false);
    return opened || call_fail(call, fault->code, "Keep the sweep to values that the map can have.",
                               "%s cannot be %s: %s", sweep->knob.name,
                               knob_print(&sweep->knob, value, call->arena), fault->message);
}

// With `playing` false it only checks that the map is valid with each.
static bool try_values(Sweep *sweep, Texts texts, bool playing) {
    Call *call = sweep->call;
    bool sound = true;
    for (uint32_t i = 0; i < sweep->count && sound; i++) {
        Content content = {0};
        sound = open_value(sweep, texts, sweep->values[i], &content) &&
                (!playing || (content_open_stage(call, &content) &&
                              sample_take(call, &content, &sweep->scenario, sweep->threads,
                                          call->game->survey, &sweep->samples[i])));
        content_release(call, &content);
    }
    return sound;
}

// Values are swept as they are written, so the knob is found in the map before any mirroring.
static bool find_knob(Sweep *sweep, Texts *texts) {
    Call *call = sweep->call;
    const KilnDocument *map = sweep->content.scene->document;
    if (!sweep->content.subject) {
        call_fail(call, "usage", "Give the documents that it was made from.",
                  "a pack has no source to tune");
        return false;
    }
    texts->map = texts->sources;
    while (texts->map->file != content_file_of(&sweep->content, map)) {
        texts->map++;
    }
    Content written = {.switched = true, .variant = KILN_USUAL_VARIANT};
    Call quiet = aside_begin(call);
    bool found =
        content_load(&quiet, texts->sources, call->operand_count, &written) &&
        knob_find(call, texts->map, kiln_pack_find(written.pack, map->header.id), &sweep->knob);
    aside_end(call, &quiet, false);
    content_release(call, &written);
    return found;
}

static void run(Call *call) {
    Sweep sweep = {call, .scenario.length = SCENARIO_LONGEST};
    uint64_t rounds = 0;
    bool asked = call_threads(call, &sweep.threads) &&
                 call_number(call, "rounds", 2, MOST_ROUNDS, &rounds) && call_can_play(call) &&
                 (!call_given(call, "output") || output_check_picture(call, "output"));
    sweep.scenario.runs = (uint32_t)rounds;
    Texts texts = {asked ? content_read(call) : NULL};
    if (texts.sources && content_load(call, texts.sources, call->operand_count, &sweep.content) &&
        content_choose_map(call, &sweep.content) &&
        content_plan_match(call, &sweep.content, false, &sweep.scenario.match) &&
        find_knob(&sweep, &texts) && choose_values(&sweep) && try_values(&sweep, texts, false) &&
        try_values(&sweep, texts, true)) {
        sweep_report(&sweep);
        if (call_given(call, "output")) {
            sweep_write_chart(&sweep, call_text(call, "output"));
        }
    }
    json_decref(sweep.knob.root);
    content_release(call, &sweep.content);
}

static const Option options[] = {
    {"param", "BLOCK.PARAM", "The number to sweep, such as lava.from or ground.size.x.",
     .required = true},
    {"from", "VALUE", "Its first value, with its unit.", .required = true},
    {"to", "VALUE", "Its last.", .required = true},
    {"steps", "N", "How many values, evenly spaced: 7 if left out, or as many as there are."},
    {"output", "FILE", "Write a PNG chart of the metrics.", .letter = 'o', .picture = true},
    {"bots", "N", "How many fight: 4 if left out, or as near as the map allows."},
    {"rounds", "N", "How many for each value. Every value has the same seeds.", "40"},
    OPTION_SEED,
    OPTION_MODE,
    OPTIONS_RULES,
    OPTION_THREADS,
    OPTION_ID,
    {0},
};

const Command command_tune = {
    "tune",  "DOC...", 1, ANY_NUMBER, "Sweep one number of a map with bots, and chart the metrics.",
    options, run};
