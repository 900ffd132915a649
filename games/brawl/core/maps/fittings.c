// How the fittings behave.
#include "brawl/core/maps/fittings.h"

enum { BRUISE_TICKS = MS(500), SWEEP_MARGIN = KILN_MILLI(10) };

bool event_step(const Event *event, bool called, void *phase, KilnTicks *time) {
    uint32_t *now = phase;
    bool over =
        *now == EVENT_AT_REST ? called : ++*time == event->lengths.items[*now - EVENT_WARNING];
    if (over) {
        *now = (*now + 1) % (event->lengths.count + 1);
        *time = 0;
    }
    return over;
}

bool cue_given(const KilnStep *step, KilnTicks cue, KilnTicks loop) {
    return (step->tick - 1) % kiln_step_paced(step, loop) == kiln_step_paced(step, cue);
}

int32_t event_roll(const KilnStep *step, const char *name, int32_t most) {
    KilnRandom random =
        kiln_hash_number(kiln_world_seed_named(step->world, name), (uint64_t)step->tick);
    return kiln_random_between(&random, 0, most);
}

// Bots are told to mind the whole circle round it.
void breakable_build(KilnBuild *build, const Breakable *breakable) {
    KilnBox box = kiln_box_standing(breakable->foot, breakable->size);
    KilnVec2 middle = kiln_box_centre(box);
    KilnVec2 corner = {kiln_max(middle.x - box.min.x, box.max.x - middle.x),
                       kiln_max(middle.y - box.min.y, box.max.y - middle.y)};
    KilnBox range =
        kiln_box_grow((KilnBox){middle, middle}, kiln_vec2_length(corner) + SWEEP_MARGIN);
    level_build_box(
        build, box,
        (KilnCollider){
            .one_way = breakable->one_way, .passage = KILN_WALK, .pivot = middle, .range = range});
}

void breakable_set(const KilnStep *step, Condition wanted, Condition *condition, Wear *wear) {
    wear->changed = *condition == wanted ? wear->changed : step->tick;
    wear->blows = 0;
    *condition = wanted;
}

void breakable_step(const KilnStep *step, const Breakable *breakable, Condition *condition,
                    Wear *wear) {
    if (*condition == BROKEN) {
        if (breakable->mending > 0 &&
            step->tick - wear->changed >= kiln_step_paced(step, breakable->mending)) {
            breakable_set(step, WHOLE, condition, wear);
        }
        return;
    }
    KilnBox box = kiln_box_standing(breakable->foot, breakable->size);
    for (uint32_t i = 0; i < step->hit_count; i++) {
        const KilnHit *hit = &step->hits[i];
        if (kiln_box_near_line(box, hit->from, hit->to, hit->radius)) {
            wear->blows += hit->kind == KILN_HIT_BLAST ? breakable->strength : 1;
        }
    }
    if (wear->blows >= breakable->strength) {
        breakable_set(step, BROKEN, condition, wear);
    }
}

void hurt(KilnStep *step, Bruises bruises, const KilnBody *body, KilnEffect harm) {
    Bruise *oldest = bruises;
    for (Bruise *bruise = bruises; bruise < bruises + Bruises_type.count; bruise++) {
        if (bruise->body == (int32_t)body->id && step->tick < bruise->until) {
            return;
        }
        oldest = bruise->until < oldest->until ? bruise : oldest;
    }
    *oldest = (Bruise){(int32_t)body->id, step->tick + BRUISE_TICKS};
    harm.kind = KILN_EFFECT_HARM;
    harm.body = body->id;
    harm.at = kiln_box_centre(kiln_body_box(body));
    kiln_step_emit(step, harm);
}
