#include "studio/svg/wearing.h"

#include "kiln/profile.h"
#include "kits/cosmetic/cosmetic.h"

// A stroke that is given round ends grows a little.
#define REACH_SHARE 0.95

// A glove is drawn with its fingers up, and these run along the forearm.
enum {
    HANDS = KILN_KIND(KILN_ON_HANDS) | KILN_KIND(KILN_ON_FRONT_HAND) | KILN_KIND(KILN_ON_BACK_HAND)
};

static bool read_choice(Call *call, const char *option, const KilnType *type, uint32_t *index) {
    const char **names = KILN_NEW(call->arena, const char *, type->count);
    for (uint32_t i = 0; i < type->count; i++) {
        names[i] = type->choices[i].name;
    }
    return call_choice(call, option, names, type->count, index);
}

static bool read_weapon(Call *call, Wearing *wearing) {
    const char *names[KILN_MAX_WEAPONS];
    uint32_t count = 0;
    for (; count < KILN_MAX_WEAPONS && kiln_engine_weapon(call->engine, count); count++) {
        names[count] = kiln_engine_weapon(call->engine, count)->id;
    }
    if (!call_given(call, "weapon")) {
        return call_fail(call, "usage",
                         count > 0 ? kiln_arena_print(call->arena, "Add one, such as --weapon %s.",
                                                      names[count - 1])
                                   : "Add a profile.weapon block to the game's profile.",
                         "--slot weapon needs --weapon, to say which it stands in for");
    }
    if (call_given(call, "on")) {
        return call_fail(call, "usage", "Leave it out.", "--on is not for a weapon, which is held");
    }
    uint32_t index = 0;
    if (!call_choice(call, "weapon", names, count, &index)) {
        return false;
    }
    wearing->weapon = kiln_engine_weapon(call->engine, index);
    return true;
}

static bool read_anchor(Call *call, Wearing *wearing) {
    static const struct {
        KilnWearSlot slot;
        KilnAnchor anchor;
    } usual[] = {
        {KILN_WEAR_HAT, KILN_ON_CROWN},    {KILN_WEAR_FACE, KILN_ON_FACE},
        {KILN_WEAR_HAIR, KILN_ON_HEAD},    {KILN_WEAR_BODY, KILN_ON_CHEST},
        {KILN_WEAR_OUTFIT, KILN_ON_CHEST}, {KILN_WEAR_BACK, KILN_ON_BACK},
        {KILN_WEAR_PLATE, KILN_ON_PLATE},
    };
    if (call_given(call, "weapon")) {
        return call_fail(call, "usage", "Leave it out.", "--weapon is for --slot weapon");
    }
    if (call_given(call, "on")) {
        uint32_t index = 0;
        bool known = read_choice(call, "on", &KilnAnchor_type, &index);
        wearing->anchor = (KilnAnchor)index;
        return known &&
               (index != KILN_ON_ORBIT ||
                call_fail(call, "usage",
                          "Import it with a small --size and --budget, and then edit its cos.art.",
                          "--on cannot be orbit, which draws the art many times"));
    }
    for (size_t i = 0; i < KILN_COUNT(usual); i++) {
        if (usual[i].slot == wearing->slot) {
            wearing->anchor = usual[i].anchor;
            return true;
        }
    }
    return call_fail(call, "usage", "Say where it goes, as in --on front-hand.",
                     "the %s slot has no usual place for art", call_text(call, "slot"));
}

static SvgBox box_about(double x, double y, double width, double height) {
    return (SvgBox){{x - width / 2, y - height / 2}, {x + width / 2, y + height / 2}};
}

static SvgBox room_at(KilnAnchor anchor, double head) {
    switch (anchor) {
    case KILN_ON_HEAD:
        return box_about(0, 0.25 * head, 2.6 * head, 2.6 * head);
    case KILN_ON_FACE:
        return box_about(0, 0, 1.7 * head, 1.5 * head);
    case KILN_ON_BACK:
        return box_about(-0.9 * head, -0.3 * head, 3 * head, 3 * head);
    case KILN_ON_PLATE:
        return box_about(0, 0, 1, 0.28);
    default:
        return box_about(0, 0, 1.6 * head, 1.6 * head);
    }
}

// It takes the length of the weapon's own art, and lies along the line from the grip to the tip.
static void fit_weapon(const KilnNode *weapon, double reach, SvgFitting *fitting) {
    const KilnItemParams *item = weapon->params;
    KilnRect own = item->look.node->picture->bounds;
    double line = kiln_float(item->tip.y) / 2;
    fitting->seat = SVG_HELD;
    fitting->room =
        (SvgBox){{own.min.x + fitting->outline, line}, {own.max.x - fitting->outline, line}};
    fitting->limit =
        (SvgBox){{own.min.x - reach, own.min.y - reach}, {own.max.x + reach, own.max.y + reach}};
}

bool wearing_read(Call *call, Wearing *wearing, SvgFitting *fitting) {
    const KilnDocument *profile = kiln_engine_profile(call->engine);
    const KilnBodyFigures *body =
        profile ? kiln_document_single(profile, &kiln_profile_body) : NULL;
    if (!body) {
        return call_fail(call, "unsupported", "Add a profile.body block to its profile.",
                         "%s has no body to dress", call->game->name);
    }
    uint32_t slot = 0;
    if (!read_choice(call, "slot", &KilnWearSlot_type, &slot)) {
        return false;
    }
    *wearing = (Wearing){(KilnWearSlot)slot};
    if (!(slot == KILN_WEAR_WEAPON ? read_weapon(call, wearing) : read_anchor(call, wearing))) {
        return false;
    }
    fitting->outline = kiln_float(body->head) / 10;
    wearing->budget = kiln_slot_caps(wearing->slot).shapes;
    double reach = kiln_slot_reach(wearing->slot, wearing->anchor) * REACH_SHARE;
    if (wearing->weapon) {
        fit_weapon(wearing->weapon, reach, fitting);
    } else {
        fitting->head = kiln_float(body->head);
        fitting->seat = wearing->anchor == KILN_ON_CROWN ? SVG_WORN : SVG_CENTRED;
        fitting->room = room_at(wearing->anchor, fitting->head);
        fitting->limit = box_about(0, 0, 2 * reach, 2 * reach);
        fitting->usual_angle = HANDS & KILN_KIND(wearing->anchor) ? -SVG_TURN / 4 : 0;
        wearing->budget /= PAIRED_ANCHORS & KILN_KIND(wearing->anchor) ? 2 : 1;
    }
    return true;
}

static json_t *block(const char *name, const char *id, json_t *params) {
    return json_pack("{ss ss so}", "b", name, "id", id, "p", params);
}

void wearing_add_blocks(const Wearing *wearing, json_t *blocks) {
    json_t *item = json_pack("{ss}", "slot", KilnWearSlot_choices[wearing->slot].name);
    json_t *art;
    if (wearing->weapon) {
        json_object_set_new(item, "weapons",
                            json_sprintf("builtin:weapon/%s", wearing->weapon->id));
        art = json_pack("{ss ss sb}", "kind", "weapon", "overlay", "main", "replace", true);
    } else {
        art = json_pack("{ss ss}", "rig", "main", "on", KilnAnchor_choices[wearing->anchor].name);
    }
    json_array_insert_new(blocks, 0, block("cos.item", "item", item));
    json_array_insert_new(blocks, 1, block("cos.art", "art", art));
    if (wearing->slot == KILN_WEAR_HAT) {
        json_array_insert_new(
            blocks, 2, block("cos.filmrule", "films", json_pack("{ss}", "mode", "knock-off")));
    }
}
