// Plans the rehearsals that prove a film, and plays them round by round.
#include "gate/play.h"
#include "gate/proof/film.h"
#include "gate/rehearsal.h"

static ProofRun screening_of(ProofRun usual, int gore, int tier, uint32_t first, uint32_t rounds) {
    usual.variant.gore = (KilnGore)gore;
    usual.variant.tier = (KilnTier)tier;
    usual.match.first_round = first;
    usual.rounds = rounds;
    return usual;
}

// Each round has a seed of its own, so no two runs play the same rounds.
uint32_t plan_screenings(const KilnFilm *film, const KilnEngine *engine, ProofRun usual, bool fast,
                         ProofRun *runs) {
    uint32_t weapons = kiln_film_weapon_count(film, engine);
    uint32_t all = rehearsal_round(weapons, false);
    usual.match.players = KILN_ROLE_COUNT;
    usual.match.drawn = true;
    if (fast) {
        runs[0] = screening_of(usual, KILN_GORE_EXTREME, KILN_TIER_HIGH, 0, 1);
        runs[1] = screening_of(usual, KILN_GORE_MEDIUM, KILN_TIER_MEDIUM,
                               all + rehearsal_round(weapons / 2, true), 1);
        runs[2] = screening_of(usual, KILN_GORE_LOW, KILN_TIER_LOW,
                               2 * all + rehearsal_round(weapons - 1, false), 1);
        runs[2].thorough = true;
        return 3;
    }
    uint32_t count = 0;
    usual.thorough = true;
    for (int tier = KILN_TIER_HIGH; tier >= KILN_TIER_LOW; tier--) {
        for (int gore = KILN_GORE_EXTREME; gore >= KILN_GORE_LOW; gore--) {
            runs[count] = screening_of(usual, gore, tier, count * all, all);
            count++;
        }
    }
    runs[count] = screening_of(usual, KILN_GORE_EXTREME, KILN_TIER_HIGH, 0, 1);
    runs[count].match.rules.no_formulas = true;
    return count + 1;
}

// A film has signals of its own, in place of the arena's. False when either side shows no film.
static bool observe(Duet *duet) {
    bool shown = true;
    for (Performer *side = duet->sides; side < duet->sides + SIDES; side++) {
        duet->game->observe(side->match, &side->seen);
        if (side->seen.screening) {
            side->seen.signals = kiln_world_signals(kiln_screening_world(side->seen.screening));
            side->film = kiln_screening_instant(side->seen.screening)->film;
        }
        shown &= side->seen.screening != NULL;
    }
    return shown;
}

static void note_showing(Duet *duet, const KilnShowing *showing) {
    const KilnNode *weapon = showing->weapons[KILN_KILLER];
    duet_note(duet,
              kiln_arena_print(duet->arena, "weapon == %s", weapon ? weapon->id : KILN_UNARMED));
    duet_note(duet, showing->spot.mirrored ? "mirrored == true" : "mirrored == false");
    if (showing->spot.realm) {
        duet_note(duet, "it plays in its realm");
    }
}

// Causes come before their consequences, so that the first mismatch is the most telling.
static bool tick_differs(Duet *duet, KilnTicks tick) {
    return (tick == 0 && plans_differ(duet)) || phases_differ(duet) || instants_differ(duet) ||
           streams_differ(duet) || games_differ(duet) || sounds_differ(duet) || frames_differ(duet);
}

// The next rehearsal would clear a film's marks away, so copies are played on until they have gone.
static KilnStatus follow_marks(Duet *duet, KilnError *error) {
    KilnStatus status = KILN_OK;
    for (int i = 0; i < SIDES && status == KILN_OK; i++) {
        Performer *side = &duet->sides[i];
        status =
            kiln_screening_create(side->film, instant_of(duet, i)->arena, &side->aftermath, error);
        if (status == KILN_OK) {
            kiln_screening_copy(side->aftermath, side->seen.screening);
            side->seen.screening = side->aftermath;
        }
    }
    KilnTicks end = duet->sides[BUILTIN].film->length;
    bool left = status == KILN_OK;
    for (KilnTicks tick = end; left && tick <= end + KILN_LONGEST_MARK; tick++) {
        uint64_t shapes = duet->result->shapes;
        kiln_screening_seek(duet->sides[DOCUMENT].aftermath, tick);
        kiln_screening_seek(duet->sides[BUILTIN].aftermath, tick);
        left = !frames_differ(duet) && duet->result->shapes > shapes;
        duet->result->mismatch.tick = tick;
    }
    for (Performer *side = duet->sides; side < duet->sides + SIDES; side++) {
        kiln_screening_destroy(side->aftermath);
        side->aftermath = NULL;
        side->seen.screening = NULL;
    }
    return status;
}

static void note_refusals(Duet *duet) {
    Mismatch mismatch = {"plan", "the fit"};
    for (int side = 0; side < SIDES; side++) {
        KilnRefusal refusal = duet->game->report(duet->sides[side].match).film.refusal;
        mismatch.values[side] = KilnRefusal_choices[refusal].name;
    }
    if (mismatch.values[DOCUMENT] != mismatch.values[BUILTIN]) {
        duet_differ(duet, mismatch);
    }
}

KilnStatus perform_film(Duet *duet, const ProofRun *run, KilnError *error) {
    ProofResult *result = duet->result;
    Happening *handed_back = &result->happenings[result->happening_count - 1];
    uint32_t rounds = 0;
    for (KilnTicks tick = 0; tick < PROOF_LONGEST; tick++) {
        if (!observe(duet)) {
            note_refusals(duet);
            return KILN_OK;
        }
        const KilnInstant *now = instant_of(duet, BUILTIN);
        if (now->screen == 0) {
            if (rounds >= run->rounds && !proof_unseen(run, result)) {
                return KILN_OK;
            }
            result->round = run->match.first_round + rounds++;
            note_showing(duet, now->showing);
        }
        if (tick_differs(duet, tick)) {
            result->mismatch.tick = (KilnTicks)now->screen;
            return KILN_OK;
        }
        if (now->screen == (float)now->film->length) {
            handed_back->count++;
            KilnStatus status = follow_marks(duet, error);
            if (status != KILN_OK || result->mismatch.aspect) {
                return status;
            }
        }
        result->ticks++;
        for (Performer *side = duet->sides; side < duet->sides + SIDES; side++) {
            play_tick(duet->game, side->match, run->match.players);
        }
    }
    return KILN_OK;
}
