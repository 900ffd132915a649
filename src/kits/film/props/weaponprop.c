// One of the game's real weapons: put in a hand, taken out of it, or sent on its way.
#include "kiln/profile.h"
#include "kits/film/props/stations.h"

enum { WEAPON_SHAPES = 64 };

#define WEAPON_USES(V) \
    V(WEAPON_PLACED, "placed", "It leaves its owner's hand, and follows its path.") \
    V(WEAPON_WIELDED, "wielded", "Its owner holds it, aims it and fires it.") \
    V(WEAPON_HIDDEN, "hidden", "Its owner's hand is empty.")
KILN_ENUM(WeaponUse, WEAPON_USES);

enum { PLACED = KILN_KIND(WEAPON_PLACED) };

#define WEAPONPROP_PARAMS(F, R) \
    F(R, 1, WeaponUse, kind, "What is done with it.", .def = "placed") \
    F(R, 2, OptionalRole, whose, "Its owner. With none, it is an extra weapon.") \
    F(R, 3, KilnRef, weapon, "The weapon. With none, the one that its owner had in the fight.", \
      .to = "weapon", .def = "", .only = PLACED | KILN_KIND(WEAPON_WIELDED)) \
    WINDOW_ROWS(F, R, 4) \
    F(R, 6, Stations, path, "Where it goes, in order.", STATIONS, .only = PLACED) \
    F(R, 7, KilnTicks, ink, INK_DOC, .max = "2s", .def = "0s", .only = PLACED) \
    F(R, 8, KilnTicks, stays, "How long it stays after the film, unless another film plays.", \
      .max = "30s", .def = "0s", .only = PLACED) \
    F(R, 9, KilnLayer, layer, "What it lies in front of.", .def = "over", .only = PLACED)
KILN_RECORD(WeaponPropParams, WEAPONPROP_PARAMS);

static Itinerary itinerary_of(const WeaponPropParams *prop) {
    return (Itinerary){&prop->path, prop->from, prop->until, &prop->ink, &prop->stays, prop->layer};
}

static void weaponprop_plan(KilnPlanning *planning, const void *params) {
    const WeaponPropParams *prop = params;
    if (!prop->whose.given && (prop->kind != WEAPON_PLACED || !prop->weapon.node)) {
        kiln_check_report(planning->check,
                          (KilnProblem){{0},
                                        "missing-key",
                                        "it does not say whose weapon it is",
                                        "Add \"whose\": \"killer\" or \"victim\"."});
    }
    if (prop->kind == WEAPON_PLACED) {
        kiln_itinerary_check(planning, itinerary_of(prop));
    }
}

static void weaponprop_lint(KilnCheck *check, const void *params) {
    const WeaponPropParams *prop = params;
    bool killers = prop->whose.given && prop->whose.value == KILN_KILLER && !prop->weapon.node;
    if (killers && prop->stays > 0 && !kiln_document_film(check->node->document)->handoff.disarms) {
        kiln_check_report(
            check, (KilnProblem){KILN_PLACE(prop->stays), "two-weapons",
                                 "the killer has this weapon back, while it is still lying there",
                                 "Give film.handoff \"disarm\": true, or remove \"stays\".",
                                 .warning = true});
    }
}

// NULL when its owner had none.
static const KilnNode *weapon_of(const KilnInstant *now, const WeaponPropParams *prop) {
    return prop->weapon.node ? prop->weapon.node : now->showing->weapons[prop->whose.value];
}

static const KilnPicture *picture_of(const KilnInstant *now, const WeaponPropParams *prop) {
    const KilnNode *weapon = weapon_of(now, prop);
    return weapon ? ((const KilnItemParams *)weapon->params)->look.node->picture : NULL;
}

static void weaponprop_act(KilnInstant *now, const void *params) {
    const WeaponPropParams *prop = params;
    if (prop->whose.given && kiln_instant_within(now, prop->from, prop->until)) {
        now->actors[prop->whose.value].weapon =
            prop->kind == WEAPON_WIELDED ? weapon_of(now, prop) : NULL;
    }
}

static KilnTransform weaponprop_place(const KilnInstant *now, const void *params) {
    static const KilnPicture nothing = {0};
    const WeaponPropParams *prop = params;
    const KilnPicture *picture = picture_of(now, prop);
    return prop->kind == WEAPON_PLACED
               ? kiln_itinerary_place(now, prop->path, picture ? picture : &nothing)
               : kiln_actor_grip(&now->actors[prop->whose.value]);
}

static void weaponprop_draw(KilnCanvas *canvas, const void *params, const void *state) {
    (void)state;
    const WeaponPropParams *prop = params;
    const KilnInstant *now = canvas->instant;
    const KilnPicture *picture = picture_of(now, prop);
    if (prop->kind != WEAPON_PLACED || !picture || canvas->layer != prop->layer) {
        return;
    }

    // It has its owner's skin for as long as it is whole.
    bool skinned =
        prop->whose.given && kiln_instant_presence(now, prop->from, prop->until, prop->ink) >= 1;
    if (!skinned || !kiln_canvas_weapon(canvas, prop->whose.value, weapon_of(now, prop),
                                        weaponprop_place(now, prop))) {
        kiln_itinerary_draw(canvas, itinerary_of(prop), picture);
    }
}

static KilnCost weaponprop_cost(const void *params) {
    (void)params;
    return (KilnCost){.shapes = WEAPON_SHAPES};
}

const KilnBlock kiln_film_weaponprop = {
    .name = "film.weaponprop",
    .id = 11,
    .summary = "One of the game's weapons in a film: holstered, lent, thrown, dropped or hidden.",
    .known_as = "gun, sword, disarm, holster, throw the weapon, drop the gun",
    .details = "Without it the killer holds the weapon that they won with, and the victim holds "
               "nothing. On \"killer.grip\" or \"victim.grip\" it lies as it would in that hand. "
               "It goes with a hand that is cut off. To swing a rifle by its barrel, like a bat, "
               "give it the offset [\"0.75m\", \"0m\"] there and the angle 180deg.",
    FILM_LOOK,
    .params = &WeaponPropParams_type,
    .noun = "element art",
    .most = 8,
    .cost_rule = "64 shapes.",
    .sentence = "has [{weapon}][!weapon:the {whose}'s weapon] {kind} from {from} until {until}"
                "[: {path}]",
    .lint = weaponprop_lint,
    .cost = weaponprop_cost,
    .draw = weaponprop_draw,
    FILM_HOOKS(.plan = weaponprop_plan, .act = weaponprop_act, .place = weaponprop_place,
               .lingers = true),
};
