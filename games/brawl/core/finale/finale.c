// Picks a film for the last knock-out, plays it out, and takes the two fighters back.
#include "brawl/core/finale/finale.h"

enum {
    WANDER = 6 * KILN_ONE, // How far from the arena's middle a rehearsal may be, for variety.
    STAY_BACK = KILN_ONE,  // How much further off it puts a killer who may stay there.
};

static uint64_t seed_of(const KilnMatch *match) {
    return kiln_world_seed_named(match->world, "finale");
}

// Only a blow from a winner to the last of the losers is worth a film. A blast may take one of the
// winners in the same tick, so that need not be the last death.
static const Death *last_blow(const KilnMatch *match) {
    const Round *round = &match->now.round;
    const Death *last = NULL;
    for (const Death *death = round->deaths; death < round->deaths + round->death_count; death++) {
        last = team_of(match, death->player) != round->winner ? death : last;
    }
    bool dealt = last && last->cause < CAUSE_RING_OUT && last->attacker != NOBODY &&
                 team_of(match, last->attacker) == round->winner;
    return dealt ? last : NULL;
}

// The victim's weapon is the film's now, and shots that are in the air are over.
static void begin(KilnMatch *match, const Death *death, KilnFilmChoice choice) {
    Round *round = &match->now.round;
    round->finale = (Finale){choice.refusal};
    if (choice.refusal != KILN_FITS) {
        return;
    }
    round->finale =
        (Finale){KILN_FITS, (int32_t)choice.film + 1, .spot = choice.spot,
                 .players = {death->attacker, death->player},
                 .weapons = {round->fighters[death->attacker].gear.type, death->dropped}};
    round->shot_count = 0;
    for (Item *item = round->items; item < round->items + MOST_ITEMS; item++) {
        if (item->age <= 1 && item->gear.type == death->dropped && item->source == 0) {
            *item = (Item){0};
        }
    }
}

static KilnKill kill_of(const KilnMatch *match, const Death *death) {
    const Fighter *killer = &match->now.round.fighters[death->attacker];
    const KilnNode *weapon = profile_node(match, killer->gear.type);
    return (KilnKill){{killer->motion.body.at, death->at},
                      weapon,
                      weapon ? match->desc.finishers[death->attacker][kiln_weapon_index(weapon)]
                             : 0};
}

KilnFilmReport finale_report(const KilnMatch *match) {
    const Finale *finale = &match->now.round.finale;
    const Death *death = last_blow(match);
    if (!death || finale->refusal == KILN_NO_KILL) {
        return (KilnFilmReport){KILN_NO_KILL};
    }
    return (KilnFilmReport){finale->refusal, (uint32_t)kiln_max(finale->film - 1, 0), finale->spot,
                            finale->time, kill_of(match, death)};
}

void finale_choose(KilnMatch *match) {
    const KilnStage *stage = match->stage;
    const Death *death = last_blow(match);
    KilnFilmChoice choice = {KILN_NO_KILL};
    if (death && match->now.round.fighters[death->attacker].health > 0) {
        KilnKill kill = kill_of(match, death);
        choice =
            kiln_film_choose(stage->films, stage->film_count, match->world, &kill, seed_of(match));
    }
    begin(match, death, choice);
}

// The safe footholds are tried, and the fit nearest to some place about the middle is kept.
static KilnFilmChoice find_stage(const KilnMatch *match, const KilnFilm *film, bool mirrored) {
    const KilnSurvey *survey = &match->stage->nav.survey;
    const KilnFitting *fitting = &film->fitting;
    KilnRandom random = seed_of(match);
    KilnBox bounds = match->stage->scene->frame.bounds;
    KilnVec2 wanted = {kiln_box_centre(bounds).x + kiln_random_between(&random, -WANDER, WANDER),
                       bounds.min.y};
    KilnFix gap = -film->take.tracks[KILN_KILLER]->joints[KILN_JOINT_HIP].x;
    gap = kiln_clamp(gap + (fitting->stay ? STAY_BACK : 0), fitting->gap.x + 1, fitting->gap.y - 1);

    KilnFilmChoice best = {KILN_NO_GROUND};
    int64_t least = INT64_MAX;
    for (const KilnFoothold *foothold = survey->footholds;
         foothold < survey->footholds + survey->foothold_count; foothold++) {
        KilnVec2 at = foothold->at;
        int64_t distance = (int64_t)kiln_abs(at.x - wanted.x) + kiln_abs(at.y - wanted.y);
        if (!foothold->safe || !foothold->reached || distance >= least) {
            continue;
        }
        KilnFilmChoice choice = {0};
        KilnKill kill = {{{at.x + (mirrored ? gap : -gap), at.y}, at}};
        choice.refusal = kiln_film_fit(film, match->world, &kill, &choice.spot);
        if (choice.refusal == KILN_FITS && !choice.spot.realm) {
            best = choice;
            least = distance;
        } else if (best.refusal != KILN_FITS &&
                   (choice.refusal == KILN_FITS || choice.refusal > best.refusal)) {
            best = choice;
        }
    }
    return best;
}

static void stand(KilnMatch *match, int32_t player, const KilnPosture *posture, KilnFix floor) {
    Fighter *fighter = &match->now.round.fighters[player];
    Body body = {{posture->joints[KILN_JOINT_HIP].x, floor}};
    body_fit(&match->terrain, match->stage->physics.size, body.at, &body);
    *fighter = (Fighter){.motion.body = body,
                         .health = fighter->health,
                         .spawn = fighter->spawn,
                         .facing = posture->facing,
                         .aim = {posture->facing * KILN_ONE, 0},
                         .gear = fighter->gear,
                         .attacker = NOBODY,
                         .since_hit = LONG_AGO,
                         .since_shot = LONG_AGO,
                         .since_landing = LONG_AGO};
}

// The first player kills the second, with the rest already out.
void finale_rehearse(KilnMatch *match) {
    Round *round = &match->now.round;
    const KilnFilm *film = match->stage->films[0];
    const KilnNode *weapon =
        kiln_film_weapon(film, match->stage->engine, (uint32_t)round->number / 2);
    const KilnNode *held = kiln_engine_profile(match->stage->engine)->nodes;
    while (!weapon_of(match, (int32_t)held->index + 1)) {
        held++;
    }
    arena_step(match); // A film reads the game's signals as the arena last had them.
    KilnFilmChoice choice = find_stage(match, film, round->number % 2);
    for (int32_t player = 0; player < KILN_ROLE_COUNT && choice.refusal == KILN_FITS; player++) {
        KilnPosture first = kiln_film_posture(film, choice.spot, weapon, (KilnRole)player, 0);
        stand(match, player, &first, choice.spot.origin.y);
    }
    round->fighters[KILN_KILLER].gear =
        gear_new(match, weapon ? (int32_t)weapon->index + 1 : NOTHING);
    round->fighters[KILN_VICTIM].gear = gear_new(match, (int32_t)held->index + 1);
    for (int32_t player = match->players - 1; player > 0; player--) {
        fighter_hurt(match, player, (Hit){KILN_KILLER, FULL_HEALTH});
    }
    round->decided = round->tick = 1;
    round->winner = team_of(match, KILN_KILLER);
    match->now.scores[round->winner]++;
    begin(match, last_blow(match), choice);
}

static void hand_back(KilnMatch *match, const KilnFilm *film) {
    Round *round = &match->now.round;
    const Finale *finale = &round->finale;
    const KilnNode *weapon = profile_node(match, finale->weapons[KILN_KILLER]);
    KilnTicks end = film->take.length;
    KilnPosture killer = kiln_film_posture(film, finale->spot, weapon, KILN_KILLER, end);
    stand(match, finale->players[KILN_KILLER], &killer, finale->spot.origin.y);
    if (film->handoff.disarms) {
        round->fighters[finale->players[KILN_KILLER]].gear = (Gear){0};
    }

    KilnPosture body = kiln_film_posture(film, finale->spot, weapon, KILN_VICTIM, end);
    Fighter *victim = &round->fighters[finale->players[KILN_VICTIM]];
    victim->facing = body.facing;
    ragdoll_lay(&victim->ragdoll, body.joints, finale->spot.origin.y,
                film->handoff.victim == KILN_REMAINS_RAGDOLL);
}

void finale_step(KilnMatch *match) {
    Finale *finale = &match->now.round.finale;
    const KilnFilm *film = finale_film(match);
    match->effects = (KilnEffects){0};
    if (++finale->time < film->length) {
        return;
    }
    if (!finale->spot.realm) {
        hand_back(match, film);
    }
    spectacle_reset(match);
}
