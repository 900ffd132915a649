// Picks a film for a knock-out, and says how it leaves the two bodies.
#include "kiln/profile.h"
#include "runtime/film/screening.h"

#include <string.h>

enum { MYTHIC_TICKETS = 10000 };

static bool has_class(KilnNames classes, const KilnNode *weapon) {
    const char *type = weapon ? ((const KilnItemParams *)weapon->params)->type : KILN_UNARMED;
    bool found = false;
    for (uint32_t i = 0; i < classes.count; i++) {
        found |= strcmp(classes.items[i], type) == 0;
    }
    return found;
}

bool kiln_film_takes_weapon(const KilnFilm *film, const KilnNode *weapon) {
    const KilnCasting *casting = &film->casting;
    bool found = casting->weapons.count + casting->classes.count == 0;
    for (uint32_t i = 0; i < casting->weapons.count; i++) {
        found |= casting->weapons.items[i].node == weapon;
    }
    return found || has_class(casting->classes, weapon);
}

static bool is_taken(const KilnFilm *film, const KilnNode *node) {
    return node->block == &kiln_profile_weapon && kiln_film_takes_weapon(film, node);
}

uint32_t kiln_film_weapon_count(const KilnFilm *film, const KilnEngine *engine) {
    const KilnDocument *profile = kiln_engine_profile(engine);
    uint32_t count = 0;
    for (uint32_t i = 0; i < profile->node_count; i++) {
        count += is_taken(film, &profile->nodes[i]);
    }
    return count + (count == 0 || kiln_film_takes_weapon(film, NULL));
}

const KilnNode *kiln_film_weapon(const KilnFilm *film, const KilnEngine *engine, uint32_t turn) {
    const KilnDocument *profile = kiln_engine_profile(engine);
    turn %= kiln_film_weapon_count(film, engine);
    for (uint32_t i = 0; i < profile->node_count; i++) {
        if (is_taken(film, &profile->nodes[i]) && turn-- == 0) {
            return &profile->nodes[i];
        }
    }
    return NULL;
}

static KilnRefusal audition(const KilnFilm *film, const KilnKill *kill, bool carried,
                            KilnRandom *random) {
    const KilnCasting *casting = &film->casting;
    if (!kiln_film_takes_weapon(film, kill->weapon)) {
        return KILN_WRONG_WEAPON;
    }
    if (casting->slot == KILN_FILM_SKIN && !carried) {
        return KILN_WRONG_SKIN;
    }
    bool drawn = casting->slot != KILN_FILM_MYTHIC ||
                 kiln_random_between(random, 1, MYTHIC_TICKETS) <= casting->odds;
    return drawn ? KILN_FITS : KILN_NOT_DRAWN;
}

// A skin may carry a round-end film too, but cannot make a mythic certain.
static KilnFilmSlot slot_of(const KilnFilm *film, bool carried) {
    return carried && film->casting.slot == KILN_FILM_ROUND_END ? KILN_FILM_SKIN
                                                                : film->casting.slot;
}

// One of those that have odds, or `count` when none has.
static uint32_t draw_lot(const int32_t *odds, uint32_t count, KilnRandom *random) {
    int32_t total = 0;
    for (uint32_t i = 0; i < count; i++) {
        total += odds[i];
    }
    int32_t ticket = total > 0 ? kiln_random_between(random, 1, total) : 1;
    uint32_t index = 0;
    while (index < count && ticket > odds[index]) {
        ticket -= odds[index++];
    }
    return index;
}

KilnFilmChoice kiln_film_choose(const KilnFilm *const *films, uint32_t count,
                                const KilnWorld *arena, const KilnKill *kill, uint64_t seed) {
    static const KilnFilmSlot slots[] = {KILN_FILM_MYTHIC, KILN_FILM_SKIN, KILN_FILM_ROUND_END};
    KilnRandom random = seed;
    KilnRefusal nearest = KILN_NO_FILM;
    count = count < KILN_MAX_FILMS ? count : KILN_MAX_FILMS;
    for (size_t turn = 0; turn < KILN_COUNT(slots); turn++) {
        int32_t odds[KILN_MAX_FILMS] = {0};
        for (uint32_t i = 0; i < count; i++) {
            bool carried = kill->finisher == i + 1;
            if (slot_of(films[i], carried) == slots[turn]) {
                KilnRefusal refusal = audition(films[i], kill, carried, &random);
                odds[i] = refusal == KILN_FITS ? films[i]->casting.odds : 0;
                nearest = refusal > nearest ? refusal : nearest;
            }
        }
        for (uint32_t i; (i = draw_lot(odds, count, &random)) < count; odds[i] = 0) {
            KilnFilmChoice choice = {.film = i};
            KilnRefusal refusal = kiln_film_fit(films[i], arena, kill, &choice.spot);
            if (refusal == KILN_FITS) {
                return choice;
            }
            nearest = refusal > nearest ? refusal : nearest;
        }
    }
    return (KilnFilmChoice){nearest};
}

const KilnPosture *kiln_film_grip(const KilnFilm *film, const KilnNode *weapon) {
    for (uint32_t i = 0; i < film->take.grip_count; i++) {
        if (has_class(film->take.grips[i].classes, weapon)) {
            return film->take.grips[i].track;
        }
    }
    return film->take.tracks[KILN_KILLER];
}

KilnPosture kiln_film_posture(const KilnFilm *film, KilnSpot spot, const KilnNode *weapon,
                              KilnRole role, KilnTicks tick) {
    const KilnPosture *track =
        role == KILN_KILLER ? kiln_film_grip(film, weapon) : film->take.tracks[role];
    KilnPosture posture = track[kiln_clamp(tick, 0, film->take.length)];
    for (KilnVec2 *joint = posture.joints; joint < posture.joints + KILN_JOINT_COUNT; joint++) {
        joint->x += role == KILN_KILLER ? spot.stay : 0;
        *joint = kiln_spot_point(spot, *joint);
    }
    posture.facing *= spot.mirrored ? -1 : 1;
    return posture;
}
