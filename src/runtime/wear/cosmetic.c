// Works out what a cosmetic's blocks come to, and holds it to what gives its wearer no advantage.
#include "base/text.h"
#include "document/signals.h"
#include "kiln/profile.h"
#include "runtime/wear/outfit.h"

#include <string.h>

enum { MOST_PARTICLES = 24 };

#define CAPS(shapes, reach, area, opaque, face, fade) \
    { \
        shapes, KILN_MILLI(reach), KILN_MILLI(area), KILN_MILLI(opaque), KILN_MILLI(face), \
            KILN_MILLI(fade) \
    }

// The shares of the face leave some of it when they are added up. Only the area counts for a plate,
// and for what is worn once a round is over.
KilnSlotCaps kiln_slot_caps(KilnWearSlot slot) {
    static const KilnSlotCaps caps[KILN_WEAR_SLOT_COUNT] = {
        [KILN_WEAR_WEAPON] = CAPS(64, 300, 350, 150, 110, 200),
        [KILN_WEAR_HAT] = CAPS(64, 500, 350, 250, 50, 200),
        [KILN_WEAR_FACE] = CAPS(24, 300, 80, 30, 480, 200),
        [KILN_WEAR_HAIR] = CAPS(32, 550, 250, 150, 20, 200),
        [KILN_WEAR_OUTFIT] = CAPS(64, 500, 400, 100, 50, 400),
        [KILN_WEAR_BODY] = CAPS(40, 300, 250, 80, 20, 200),
        [KILN_WEAR_COLOR] = CAPS(24, 300, 100, 20, 10, 400),
        [KILN_WEAR_BACK] = CAPS(48, 750, 550, 350, 10, 200),
        [KILN_WEAR_PLATE] = CAPS(48, 600, 300, 0, 0, 0),
        [KILN_WEAR_KILL_FX] = CAPS(32, 750, 1000, 500, 10, 200),
        [KILN_WEAR_WIN_DANCE] = CAPS(64, 750, 1500, 0, 0, 0),
        [KILN_WEAR_EMOTE] = CAPS(48, 500, 800, 400, 50, 200),
        [KILN_WEAR_POSE] = CAPS(64, 750, 1500, 0, 0, 0),
        [KILN_WEAR_AURA] = CAPS(24, 500, 1200, 120, 20, 200),
        [KILN_WEAR_TRAIL] = CAPS(16, 300, 1200, 120, 10, 200),
    };
    return caps[slot];
}

const KilnCosmetic *kiln_document_cosmetic(const KilnDocument *document) {
    return document->kind->worn ? document->settled : NULL;
}

const KilnNode *kiln_engine_weapon(const KilnEngine *engine, uint32_t index) {
    const KilnDocument *profile = kiln_engine_profile(engine);
    for (uint32_t i = 0; profile && i < profile->node_count; i++) {
        if (profile->nodes[i].block == &kiln_profile_weapon && index-- == 0) {
            return &profile->nodes[i];
        }
    }
    return NULL;
}

uint32_t kiln_weapon_index(const KilnNode *weapon) {
    uint32_t index = 0;
    for (const KilnNode *node = weapon->document->nodes; node < weapon; node++) {
        index += node->block == &kiln_profile_weapon;
    }
    return index;
}

bool kiln_cosmetic_skins(const KilnCosmetic *cosmetic, const KilnNode *weapon) {
    if (!weapon || cosmetic->slot != KILN_WEAR_WEAPON) {
        return false;
    }
    bool listed = cosmetic->weapons.count == 0;
    for (uint32_t i = 0; i < cosmetic->weapons.count; i++) {
        listed |= cosmetic->weapons.items[i].node->index == weapon->index;
    }
    return listed;
}

// A film that a game has as code has the id "builtin.film.NAME".
bool kiln_cosmetic_carries(const KilnCosmetic *cosmetic, const KilnDocument *film) {
    const char *wanted = kiln_text_after(cosmetic->film, "builtin:film/");
    const char *id = wanted ? kiln_text_after(film->header.id, "builtin.film.") : film->header.id;
    return id && kiln_document_film(film) && strcmp(id, wanted ? wanted : cosmetic->film) == 0;
}

bool kiln_cosmetic_shows(const KilnCosmetic *cosmetic, KilnOccasion occasion,
                         const KilnNode *weapon) {
    const KilnFilmRule *rule = &cosmetic->rule;
    if (occasion == KILN_ACTING &&
        (rule->mode == KILN_FILM_HIDES || cosmetic->document->variant.gore > rule->gore)) {
        return false;
    }
    switch (cosmetic->slot) {
    case KILN_WEAR_WEAPON:
        return kiln_cosmetic_skins(cosmetic, weapon);
    case KILN_WEAR_WIN_DANCE:
        return occasion == KILN_CELEBRATING;
    case KILN_WEAR_EMOTE:
        return occasion == KILN_EMOTING;
    case KILN_WEAR_POSE:
        return occasion == KILN_POSING;
    default:
        return true;
    }
}

// An outfit is never given these, so they would only ever be zero.
static bool refuse_game_signals(KilnCheck *check, const KilnDocument *document) {
    bool refused = false;
    for (const KilnLink *link = document->links; link < document->links + document->link_count;
         link++) {
        bool read = link->kind == KILN_LINK_WIRE || link->kind == KILN_LINK_FORMULA;
        bool of_match = link->slot >= KILN_FIRST_GAME_SLOT || link->slot == KILN_SLOT_PACE ||
                        link->slot == KILN_SLOT_HAZARDS;
        if (read && !link->from && of_match) {
            const char *name = kiln_signal_name(check->arena, &document->signals[link->slot]);
            check->node = link->to;
            kiln_check_report(
                check, (KilnProblem){
                           .code = "not-the-wearer",
                           kiln_arena_print(check->arena,
                                            "%s reads %s, and a cosmetic may know only its wearer",
                                            link->inlet, name),
                           "Read a signal of its cos.item or of a cos.react instead, or "
                           "game.time, game.tier, game.gore or game.platform."});
            refused = true;
        }
    }
    return refused;
}

// With one weapon in hand, or none. False when it is too heavy.
static bool check_weight(KilnCheck *check, const KilnCosmetic *cosmetic, const KilnNode *weapon) {
    uint32_t shapes = 0;
    uint32_t heaviest = 0;
    KILN_EACH_WORN(node, cosmetic->document, weigh) {
        uint32_t own =
            node->block->shedding == KILN_NEVER_SHED
                ? node->block->wear->weigh(node->params, (KilnWeighing){KILN_TIER_HIGH, 0, weapon})
                : 0;
        check->node = own > heaviest ? node : check->node;
        heaviest = own > heaviest ? own : heaviest;
        shapes += own;
    }
    uint32_t most = kiln_slot_caps(cosmetic->slot).shapes;
    if (shapes > most) {
        kiln_check_report(
            check,
            (KilnProblem){
                .code = "too-costly",
                kiln_arena_print(check->arena,
                                 "its art takes %u shapes, which is %u over the %u of the %s slot",
                                 (unsigned)shapes, (unsigned)(shapes - most), (unsigned)most,
                                 KilnWearSlot_choices[cosmetic->slot].name),
                kiln_arena_print(check->arena,
                                 "This block has %u of them. A figure is one shape, an outline "
                                 "another, and every 8 "
                                 "points one more, so drop small parts and outlines first. `kiln "
                                 "import svg --slot` "
                                 "simplifies art to fit.",
                                 (unsigned)heaviest)});
    }
    return shapes <= most;
}

const void *kiln_cosmetic_settle(KilnCheck *check, const KilnEngine *engine,
                                 const KilnDocument *document, KilnArena *arena) {
    for (uint32_t i = 0; i < document->node_count; i++) {
        if (!kiln_check_is_sound(check, &document->nodes[i])) {
            return NULL;
        }
    }
    const KilnDocument *profile = kiln_engine_profile(engine);
    const KilnBodyFigures *body =
        profile ? kiln_document_single(profile, &kiln_profile_body) : NULL;
    if (!body) {
        kiln_check_report(check, (KilnProblem){.code = "no-body",
                                               "the game's profile has no profile.body to dress",
                                               "Add one to the profile."});
        return NULL;
    }
    KilnCosmetic *cosmetic = KILN_NEW(arena, KilnCosmetic, 1);
    if (!cosmetic || refuse_game_signals(check, document)) {
        return NULL;
    }
    *cosmetic = (KilnCosmetic){document,
                               body,
                               .description = "",
                               .set = "",
                               .variant_of = "",
                               .film = "",
                               .rule = {KILN_FILM_SHOWS, MOST_PARTICLES, KILN_GORE_EXTREME}};

    KilnTailoring tailoring = {check, engine, arena, cosmetic};
    bool planned = false;
    KILN_EACH_WORN(node, document, plan) {
        check->node = node;
        node->block->wear->plan(&tailoring, node->params);
        planned |= node->block->presence == KILN_REQUIRED_BLOCK;
    }
    if (!planned) {
        return NULL; // It lacks the block that says what it is, and that has been reported.
    }
    KILN_EACH_WORN(node, document, fit) {
        check->node = node;
        node->block->wear->fit(&tailoring, node->params);
    }
    bool light = check_weight(check, cosmetic, NULL);
    for (uint32_t i = 0; light && kiln_engine_weapon(engine, i); i++) {
        light = check_weight(check, cosmetic, kiln_engine_weapon(engine, i));
    }
    return cosmetic;
}
