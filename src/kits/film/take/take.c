// The two bodies' movement, and the cues that the rest of a film is timed by.
#include "kits/film/take/take.h"

#include "document/unit.h"
#include "runtime/film/screening.h"

#include <string.h>

#define TAKE_STATE(F, R) \
    F(R, 1, KilnTicks, time, "How much of the take has played.", .signal = true) \
    F(R, 2, KilnInt, cue, "The last cue to have come, or \"start\".", .signal = true, \
      .labelled = true)
KILN_RECORD(TakeState, TAKE_STATE);

static void report(KilnCheck *check, KilnPlace place, const char *code, const char *message,
                   const char *hint) {
    kiln_check_report(check, (KilnProblem){place, code, message, hint});
}

static void check_cue(KilnCheck *check, const TakeParams *take, const TakeCue *cue) {
    bool taken = strcmp(cue->name, "start") == 0 || strcmp(cue->name, "end") == 0 ||
                 kiln_number_length(cue->name) > 0;
    for (const TakeCue *other = take->cues.items; other < cue; other++) {
        taken |= strcmp(other->name, cue->name) == 0;
    }
    if (taken) {
        report(check, KILN_PLACE(cue->name), "duplicate-id", "this already names a time",
               "Give each cue a name of its own that starts with a letter, and is not \"start\" or "
               "\"end\".");
    }
    if (cue->at > take->length.value) {
        report(check, KILN_PLACE(cue->at), "out-of-range", "the take is over by then",
               "Move the cue, or raise \"length\".");
    } else if (cue > take->cues.items && cue->at < cue[-1].at) {
        report(check, KILN_PLACE(cue->at), "unsorted", "this cue is earlier than the one before it",
               "List cues in order.");
    } else if (cue->flight > cue->at) {
        report(check, KILN_PLACE(cue->flight), "out-of-range", "it would be fired before the start",
               "Shorten its flight, or move the cue.");
    }
    if (cue->kind == KILN_CUE_MARK && !cue->sound.node) {
        kiln_check_part_needs(check, &TakeCue_type, cue, KILN_PLACE(cue->volume), "sound");
    }
}

// `outline` is a film that has only the take's length and cues.
static void check_keys(KilnCheck *check, const KilnFilm *outline, TakeKeys keys) {
    KilnMoment before = {0};
    if (keys.count > 0) {
        kiln_take_first_key_check(check, keys.items);
    }
    for (const TakeKey *key = keys.items; key < keys.items + keys.count; key++) {
        KilnMoment *at = (KilnMoment *)&key->at;
        kiln_check_take_time(check, at);
        kiln_moment_resolve(check, outline, at);
        if (before.text && kiln_check_is_sound(check, check->node)) {
            kiln_check_later(check, at, &before);
        }
        kiln_take_key_check(check, key);
        before = *at;
    }
}

static void list_cues(KilnFilm *film, const TakeParams *take) {
    film->take.length = take->length.value;
    for (const TakeCue *cue = take->cues.items; cue < take->cues.items + take->cues.count; cue++) {
        film->cues[film->cue_count++] =
            (KilnFilmCue){cue->name,
                          cue->kind,
                          {cue->name, cue->at * KILN_ONE},
                          {cue->name, (cue->at - cue->flight) * KILN_ONE},
                          cue->target,
                          cue->wound,
                          cue->sound.node,
                          kiln_float(cue->volume)};
    }
}

static void take_check(KilnCheck *check, const void *params) {
    const TakeParams *take = params;
    const KilnPlace own[] = {KILN_PLACE(take->length), KILN_PLACE(take->cues),
                             KILN_PLACE(take->killer), KILN_PLACE(take->victim),
                             KILN_PLACE(take->grips),  KILN_PLACE(take->levels)};
    for (size_t i = 0; take->like.node && i < KILN_COUNT(own); i++) {
        kiln_check_needs(check, own[i], "a take that is not `like` another");
    }
    if (take->like.node) {
        return;
    }
    if (!take->length.given || take->killer.count == 0 || take->victim.count == 0) {
        report(check, (KilnPlace){0}, "missing-key",
               "a take needs a length, and a key for the killer and for the victim",
               "Add \"length\", \"killer\" and \"victim\", or name a shared take as \"like\".");
        return;
    }
    for (uint32_t i = 0; i < take->cues.count; i++) {
        check_cue(check, take, &take->cues.items[i]);
    }
    KilnFilm outline = {0};
    list_cues(&outline, take);
    check_keys(check, &outline, take->killer);
    check_keys(check, &outline, take->victim);
    for (uint32_t i = 0; i < take->grips.count; i++) {
        check_keys(check, &outline, take->grips.items[i].killer);
    }
    uint32_t levels = 0;
    for (const TakeLevel *level = take->levels.items;
         level < take->levels.items + take->levels.count; level++) {
        check_keys(check, &outline, level->victim);
        if (levels & KILN_KIND(level->gore)) {
            report(check, KILN_PLACE(level->gore), "duplicate-id", "this level has keys already",
                   "Merge the two.");
        }
        levels |= KILN_KIND(level->gore);
    }
}

// A hidden body needs no room, but the game takes the killer back wherever they end.
static void extend(KilnTake *take, const KilnBodyFigures *body, KilnRole role,
                   const KilnPosture *track) {
    for (const KilnPosture *posture = track; track && posture <= track + take->length; posture++) {
        bool there = !posture->hidden || (role == KILN_KILLER && posture == track + take->length);
        for (int joint = 0; joint < KILN_JOINT_COUNT && there; joint++) {
            KilnVec2 at = posture->joints[joint];
            take->extent = kiln_box_union(
                take->extent,
                kiln_box_grow((KilnBox){at, at}, kiln_joint_clearance(body, (KilnJoint)joint)));
        }
    }
}

static void check_ending(KilnPlanning *planning, const TakeLevel *level, const KilnPosture *track) {
    const KilnTake *take = &planning->film->take;
    const KilnPosture *usual = &take->tracks[KILN_VICTIM][take->length];
    const KilnPosture *own = &track[take->length];
    if (memcmp(usual->joints, own->joints, sizeof own->joints) != 0 ||
        usual->facing != own->facing) {
        const char *message = kiln_arena_print(
            planning->check->arena,
            "at %s gore the victim ends otherwise than as usual, at tick %d of the take",
            KilnGore_choices[level->gore].name, (int)take->length);
        report(planning->check, KILN_PLACE(level->victim), "uneven-ending", message,
               "Players at every level go on from one state. End these keys with the same pose, "
               "place and facing as \"victim\".");
    }
}

static void bake_alternatives(KilnPlanning *planning, const TakeParams *params, Baking *bakings) {
    KilnFilm *film = planning->film;
    KilnGrip *grips = KILN_NEW(planning->arena, KilnGrip, params->grips.count);
    for (uint32_t i = 0; grips && i < params->grips.count; i++) {
        const TakeGrip *grip = &params->grips.items[i];
        kiln_check_classes(planning, grip->classes);
        grips[film->take.grip_count++] = (KilnGrip){
            grip->classes, kiln_keys_bake(&bakings[KILN_KILLER], grip->killer, planning->arena)};
        extend(&film->take, film->body, KILN_KILLER, grips[i].track);
    }
    film->take.grips = grips;
    for (uint32_t i = 0; i < params->levels.count; i++) {
        const TakeLevel *level = &params->levels.items[i];
        bool shown = level->gore == film->document->variant.gore;
        const KilnPosture *track = kiln_keys_bake(&bakings[KILN_VICTIM], level->victim,
                                                  shown ? planning->arena : planning->check->arena);
        if (track) {
            check_ending(planning, level, track);
            extend(&film->take, film->body, KILN_VICTIM, track);
        }
        film->take.shown = shown ? track : film->take.shown;
    }
}

static bool is_sound_throughout(KilnCheck *check, const KilnNode *take) {
    if (!kiln_check_is_sound(check, take)) {
        return false;
    }
    const KilnNode *like = ((const TakeParams *)take->params)->like.node;
    return !like || is_sound_throughout(check, like);
}

// Each body reaches for where the other would be if that reached for nothing.
void kiln_plan_take(KilnPlanning *planning, const KilnNode *take) {
    if (!is_sound_throughout(planning->check, take)) {
        return;
    }
    const TakeParams *params = kiln_take_params(take->params);
    KilnFilm *film = planning->film;
    KilnArena *scratch = planning->check->arena;
    list_cues(film, params);

    Baking bakings[] = {{film, KILN_KILLER}, {film, KILN_VICTIM}};
    const KilnPosture *unreaching = kiln_keys_bake(&bakings[KILN_KILLER], params->killer, scratch);
    bakings[KILN_KILLER].other = kiln_keys_bake(&bakings[KILN_VICTIM], params->victim, scratch);
    bakings[KILN_VICTIM].other = unreaching;
    for (KilnRole role = 0; role < (KilnRole)KILN_ROLE_COUNT; role++) {
        TakeKeys keys = role == KILN_KILLER ? params->killer : params->victim;
        film->take.tracks[role] = kiln_keys_bake(&bakings[role], keys, planning->arena);
        extend(&film->take, film->body, role, film->take.tracks[role]);
    }
    if (!planning->arena->exhausted) {
        film->take.shown = film->take.tracks[KILN_VICTIM];
        bake_alternatives(planning, params, bakings);
    }
    film->take.shown = planning->arena->exhausted || scratch->exhausted ? NULL : film->take.shown;
}

static void take_stage(KilnPlanning *planning, const void *params) {
    (void)params;
    if (planning->film->take.shown) {
        report(planning->check, (KilnPlace){0}, "too-many", "a film has only one take",
               "Merge the two, or move this one to a motion document.");
    } else {
        kiln_plan_take(planning, planning->check->node);
    }
}

static void warn_of_reach(KilnCheck *check, const KilnFilm *film, KilnRole role, const TakeKey *key,
                          const Reach *reach) {
    enum { NEAR_ENOUGH = KILN_MILLI(120) };
    KilnTicks tick = key->at.take / KILN_ONE;
    KilnVec2 tip = film->take.tracks[role][tick].joints[kiln_limb_tip(reach->limb)];
    KilnVec2 target = film->take.tracks[kiln_other_role(role)][tick].joints[reach->to];
    KilnFix short_by = kiln_vec2_length(kiln_vec2_sub(kiln_vec2_add(target, reach->offset), tip));
    if (short_by > NEAR_ENOUGH) {
        const char *message = kiln_arena_print(
            check->arena, "the %s's %s falls short of the %s by %s", KilnRole_choices[role].name,
            Limb_choices[reach->limb].name, KilnJoint_choices[reach->to].name,
            kiln_unit_print(check->arena, KILN_UNIT_LENGTH, short_by));
        kiln_check_report(check, (KilnProblem){KILN_PLACE(reach->to), "out-of-reach", message,
                                               "Bring the two nearer at this key, with its \"x\".",
                                               .warning = true});
    }
}

static void take_lint(KilnCheck *check, const void *params) {
    const TakeParams *take = params;
    const KilnFilm *film = kiln_document_film(check->node->document);
    for (KilnRole role = 0; film && role < (KilnRole)KILN_ROLE_COUNT; role++) {
        TakeKeys keys = role == KILN_KILLER ? take->killer : take->victim;
        for (const TakeKey *key = keys.items; key < keys.items + keys.count; key++) {
            for (uint32_t i = 0; i < key->reach.count; i++) {
                warn_of_reach(check, film, role, key, &key->reach.items[i]);
            }
        }
    }
}

static const char *take_label(const void *params, uint32_t index) {
    const TakeCues *cues = &kiln_take_params(params)->cues;
    return index == 0 ? "start" : index <= cues->count ? cues->items[index - 1].name : NULL;
}

static void take_step(KilnStep *step, const void *params, void *state) {
    (void)params;
    const KilnInstant *now = step->instant;
    TakeState *take = state;
    take->time = (KilnTicks)now->take;
    while ((uint32_t)take->cue < now->film->cue_count &&
           kiln_instant_reached(now, now->film->cues[take->cue].moment)) {
        take->cue++;
    }
}

const KilnBlock kiln_film_take = {
    .name = "film.take",
    .id = 3,
    .summary = "What the two bodies do, as keyed poses or recorded motion, and its cues.",
    .known_as = "choreography, fight, animation, keyframes, track, finisher",
    .details =
        "The set's origin is where the victim stands, and the floor is at 0m. A key starts from "
        "its `pose`, or from the key before, and changes whatever else it gives. Feet that are on "
        "the floor step from key to key. Whole turns of `spin` and `aim` are over once they have "
        "been made, so each \"1turn\" is another flip. A shot flashes, flies and sounds as the "
        "killer's weapon, "
        "and a cue with a `wound` strikes sparks; film.blood makes those bleed. Every moment in a "
        "film can be measured from a cue, so moving one moves all that goes with it.",
    .determinism = KILN_SIM,
    .params = &TakeParams_type,
    .state = &TakeState_type,
    .kinds = "film motion",
    .noun = "take",
    .most = 16,
    .instant = true,
    .gore_rule = "`levels` gives the victim other keys. The length, the cues and the ending are "
                 "the same at every level.",
    .sentence = "[plays {like}][lasts {length}][, with the cues {cues}][, other keys for {grips}]"
                "[, and others at {levels} gore]",
    .check = take_check,
    .lint = take_lint,
    .label = take_label,
    .step = take_step,
    FILM_HOOKS(.stage = take_stage),
};
