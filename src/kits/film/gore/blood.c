// Makes a take's wounds and open cuts bleed.
#include "kits/film/props/stations.h"
#include "kits/film/take/take.h"

extern const KilnBlock kiln_film_take;

#define BLOOD_PARAMS(F, R) \
    F(R, 1, KilnOptionalInk, color, "Its colour. If left out, the game's own.") \
    F(R, 2, KilnOptionalInk, dark, "That of what has landed. If left out, a darker one.") \
    F(R, 3, KilnInt, drops, "From each wound. An open cut sheds twice as many.", .min = "1", \
      .max = "24", .def = "14") \
    F(R, 4, KilnInt, splats, "How many of each wound's leave a mark where they land.", .min = "0", \
      .max = "24", .def = "8") \
    F(R, 5, KilnGore, gore, "The least level that shows it.", .def = "medium") \
    STAYS_ROW(F, R, 6, "2.5s")
KILN_RECORD(BloodParams, BLOOD_PARAMS);

// The first wound or open cut, or else the start.
static KilnMoment first_blood(const KilnFilm *film) {
    KilnMoment first = {.screen = INT32_MAX};
    for (const KilnFilmCue *cue = film->cues; cue < film->cues + film->cue_count; cue++) {
        first = cue->wound.given && cue->moment.screen < first.screen ? cue->moment : first;
    }
    for (const KilnCut *cut = film->cuts; cut < film->cuts + film->cut_count; cut++) {
        KilnMoment opened = cut->sealed ? cut->opens : cut->moment;
        first = opened.screen < first.screen ? opened : first;
    }
    return first.screen <= film->length ? first : (KilnMoment){0};
}

static void blood_plan(KilnPlanning *planning, const void *params) {
    const BloodParams *blood = params;
    if (blood->color.given) {
        planning->film->blood = blood->color.value.color;
    }
}

// By now every block has planned its cuts.
static void blood_edit(KilnPlanning *planning, const void *params) {
    const BloodParams *blood = params;
    kiln_check_ladder(planning->check, KILN_PLACE(blood->gore), KILN_CONTENT_BLOOD, blood->gore,
                      first_blood(planning->film));
}

// At any level: the film's own cues and cuts are only those of one.
static bool draws_blood(const KilnNode *node) {
    if (node->block != &kiln_film_take) {
        return node->block->implies &&
               node->block->implies(node->params) & KILN_KIND(KILN_CONTENT_CUTS);
    }
    TakeCues cues = kiln_take_params(node->params)->cues;
    bool wounds = false;
    for (uint32_t i = 0; i < cues.count; i++) {
        wounds |= cues.items[i].wound.given;
    }
    return wounds;
}

static void blood_lint(KilnCheck *check, const void *params) {
    (void)params;
    const KilnDocument *document = check->node->document;
    bool bleeds = false;
    for (uint32_t i = 0; i < document->node_count; i++) {
        bleeds |= draws_blood(&document->nodes[i]);
    }
    if (!bleeds) {
        kiln_check_report(check, (KilnProblem){{0},
                                               "no-effect",
                                               "nothing in the film bleeds",
                                               "Give one of the take's cues a \"wound\".",
                                               .warning = true});
    }
}

static void blood_draw(KilnCanvas *canvas, const void *params, const void *state) {
    (void)state;
    const BloodParams *blood = params;
    KilnColor color = canvas->instant->film->blood;
    if (canvas->gore >= blood->gore) {
        kiln_art_blood(canvas,
                       (KilnBleeding){color,
                                      blood->dark.given ? blood->dark.value.color
                                                        : kiln_color_shade(color, -0.3F),
                                      blood->drops, blood->splats,
                                      kiln_instant_lingering(canvas->instant, blood->stays)});
    }
}

static uint32_t blood_implies(const void *params) {
    (void)params;
    return KILN_KIND(KILN_CONTENT_BLOOD);
}

static KilnCost blood_cost(const void *params) {
    uint32_t at_extreme = (3 * (uint32_t)((const BloodParams *)params)->drops + 1) / 2;
    return (KilnCost){.shapes = at_extreme * (KILN_MAX_CUES + 2 * KILN_MAX_CUTS)};
}

const KilnBlock kiln_film_blood = {
    .name = "film.blood",
    .id = 15,
    .summary = "Makes a take's wounds and open cuts bleed, in round cartoon drops.",
    .known_as = "gore, splatter, spray, bleed",
    .details = "Drops fly on from each cue that has a `wound`, and mark only the level floor. With "
               "no such block, a film has no blood at any level but the ends of its cuts.",
    FILM_LOOK,
    .params = &BloodParams_type,
    .most = 1,
    .tempers_gore = true,
    .cost_rule = "One shape for each drop.",
    .tier_rule = "Low has 40% of the drops and splats, and medium 70%.",
    .gore_rule = "Low has none, whatever the document says. Extreme has half as much again.",
    .sentence = "sheds {drops} drops from each wound, at {gore} gore and above",
    .lint = blood_lint,
    .implies = blood_implies,
    .cost = blood_cost,
    .draw = blood_draw,
    FILM_HOOKS(.plan = blood_plan, .edit = blood_edit, .lingers = true),
};
