// Has an outfit's blocks draw and sound.
#include "kiln/profile.h"
#include "runtime/wear/outfit.h"

#define LIVE_DISTANCE 0.5F // Between ticks, a body is drawn no further than this from its last.

enum { MEASURED_COMMANDS = 1024 };

static const KilnTransform unmoved = {{1, 0}, {0, 1}, {0, 0}};

// One garment as it is drawn.
typedef struct Showing {
    const KilnGarment *garment;
    KilnWearer wearer;
    KilnCanvas canvas;
} Showing;

static bool is_live(const KilnRecollection *past, const KilnWearing *wearing) {
    const KilnConduct *last = kiln_recall(past, past->tick);
    if (!last || last->occasion != wearing->occasion ||
        !(wearing->actor.bones & KILN_KIND(KILN_JOINT_HIP))) {
        return false;
    }
    KilnPoint way =
        kiln_point_sub(wearing->actor.joints[KILN_JOINT_HIP], last->actor.joints[KILN_JOINT_HIP]);
    return kiln_point_length(way) < LIVE_DISTANCE;
}

static void begin_showing(Showing *showing, const KilnOutfit *outfit, const KilnGarment *garment,
                          const KilnWearing *wearing, KilnDrawList *list) {
    showing->garment = garment;
    showing->wearer = (KilnWearer){
        garment->cosmetic, *wearing, .past = is_live(&outfit->past, wearing) ? &outfit->past : NULL,
        .time = kiln_clampf((float)outfit->past.tick - wearing->lag, 0, 1e9F)};
    showing->canvas = kiln_scenery_canvas(garment->scenery, garment->world, NULL);
    showing->canvas.list = list;
    showing->canvas.wearer = &showing->wearer;
}

// False when the block is left out.
static bool turn_to(Showing *showing, const KilnNode *node) {
    uint32_t allowance = node->block->wear->weigh ? showing->garment->allowances[node->index] : 1;
    kiln_canvas_turn(&showing->canvas, showing->garment->scenery, node);
    showing->wearer.ration = allowance - 1;
    return allowance > 0;
}

static void credit(const Showing *showing, uint32_t first) {
    kiln_draw_credit(showing->canvas.list, first,
                     (KilnOrigin){(uint16_t)(showing->canvas.node->index + 1), KILN_LAYER_FIGHTERS,
                                  .worn = true});
}

static void draw_garment(Showing *showing) {
    const KilnGarment *garment = showing->garment;
    KILN_EACH_WORN(node, garment->cosmetic->document, draw) {
        uint32_t first = showing->canvas.list->count;
        if (turn_to(showing, node)) {
            node->block->wear->draw(&showing->canvas, node->params,
                                    kiln_world_node_state(garment->world, node));
            credit(showing, first);
        }
    }
}

// Its blocks are not metered yet, and so are asked directly.
bool kiln_garment_measure(const KilnOutfit *outfit, KilnGarment *garment) {
    const KilnWearing wearing = {
        {.joints[KILN_JOINT_NECK] = {0, -1}, .bones = KILN_KIND(KILN_JOINT_HEAD), .facing = 1},
        KILN_ACTING};
    KilnArena scratch = {.allocator = outfit->arena.allocator};
    KilnDrawList list;
    bool made = kiln_draw_list_init(&list, &scratch, MEASURED_COMMANDS);
    Showing showing;
    begin_showing(&showing, outfit, garment, &wearing, &list);
    for (int depth = KILN_DEPTH_WAKE; made && depth <= KILN_DEPTH_WEAPON; depth++) {
        showing.wearer.depth = (KilnDepth)depth;
        KILN_EACH_WORN(node, garment->cosmetic->document, draw) {
            kiln_canvas_turn(&showing.canvas, garment->scenery, node);
            node->block->wear->draw(&showing.canvas, node->params,
                                    kiln_world_node_state(garment->world, node));
        }
    }
    KilnRect bounds = made ? kiln_draw_list_bounds(&list, 0) : garment->extent;
    garment->extent = bounds.min.x <= bounds.max.x ? bounds : garment->extent;
    kiln_arena_release(&scratch);
    return made;
}

// What has been knocked off lies apart from the body, and is drawn along with the piece that has
// the hip.
static void draw_in_film(Showing *showing) {
    KilnWearer *wearer = &showing->wearer;
    KilnActor head;
    if (wearer->cosmetic->rule.mode != KILN_FILM_KNOCKS_OFF ||
        !kiln_loose_head(&wearer->wearing.actor, showing->garment->extent, &head)) {
        draw_garment(showing);
        return;
    }
    wearer->wearing.actor.bones &= ~KILN_KIND(KILN_JOINT_HEAD);
    draw_garment(showing);
    if (wearer->wearing.actor.bones & KILN_KIND(KILN_JOINT_HIP)) {
        wearer->wearing.actor = head;
        wearer->past = NULL;
        draw_garment(showing);
    }
}

static void draw_depth(const KilnOutfit *outfit, const KilnWearing *wearing, KilnDepth depth,
                       bool carded, KilnDrawList *list) {
    kiln_outfit_meter(outfit, wearing->occasion, wearing->actor.weapon);
    for (uint32_t i = outfit ? outfit->count : 0; i-- > 0;) {
        const KilnGarment *garment = &outfit->garments[i];
        if ((garment->cosmetic->slot == KILN_WEAR_PLATE) == carded &&
            kiln_garment_shows(garment, wearing->occasion, wearing->actor.weapon)) {
            Showing showing;
            begin_showing(&showing, outfit, garment, wearing, list);
            showing.wearer.depth = depth;
            showing.wearer.carded = carded;
            showing.wearer.past = carded ? &outfit->past : showing.wearer.past;
            (wearing->actor.instant ? draw_in_film : draw_garment)(&showing);
        }
    }
}

void kiln_outfit_draw(const KilnOutfit *outfit, const KilnWearing *wearing, KilnDepth depth,
                      KilnDrawList *list) {
    draw_depth(outfit, wearing, depth, false, list);
}

void kiln_outfit_draw_plate(const KilnOutfit *outfit, const KilnWearing *wearing,
                            KilnDrawList *list) {
    for (int depth = KILN_DEPTH_WAKE; depth <= KILN_DEPTH_WEAPON; depth++) {
        draw_depth(outfit, wearing, (KilnDepth)depth, true, list);
    }
}

// NULL when the weapon has none.
static const KilnGarment *skin_of(const KilnOutfit *outfit, KilnOccasion occasion,
                                  const KilnNode *weapon) {
    for (uint32_t i = 0; outfit && i < outfit->count; i++) {
        const KilnGarment *garment = &outfit->garments[i];
        if (garment->weapons && kiln_garment_shows(garment, occasion, weapon)) {
            return garment;
        }
    }
    return NULL;
}

void kiln_outfit_draw_weapon(const KilnOutfit *outfit, const KilnWearing *wearing,
                             KilnDrawList *list) {
    const KilnNode *weapon = wearing->actor.weapon;
    const KilnGarment *skin = skin_of(outfit, wearing->occasion, weapon);
    if (skin) {
        Showing showing;
        kiln_outfit_meter(outfit, wearing->occasion, weapon);
        begin_showing(&showing, outfit, skin, wearing, list);
        KILN_EACH_WORN(node, skin->cosmetic->document, weapon) {
            uint32_t first = list->count;
            if (turn_to(&showing, node) &&
                node->block->wear->weapon(&showing.canvas, node->params,
                                          kiln_world_node_state(skin->world, node))) {
                credit(&showing, first);
                return;
            }
        }
    }
    if (weapon) {
        kiln_draw_picture(list, ((const KilnItemParams *)weapon->params)->look.node->picture,
                          unmoved);
    }
}

bool kiln_outfit_flourish(const KilnOutfit *outfit, const KilnFlourish *flourish,
                          KilnDrawList *list) {
    const KilnGarment *skin = skin_of(outfit, flourish->occasion, flourish->weapon);
    if (!skin) {
        return false;
    }
    Showing showing;
    begin_showing(&showing, outfit, skin, &(KilnWearing){.actor.weapon = flourish->weapon}, list);
    KILN_EACH_WORN(node, skin->cosmetic->document, flourish) {
        uint32_t first = list->count;
        kiln_canvas_turn(&showing.canvas, skin->scenery, node);
        if (node->block->wear->flourish(&showing.canvas, node->params, flourish)) {
            credit(&showing, first);
            return true;
        }
    }
    return false;
}

void kiln_outfit_listen(const KilnOutfit *outfit, const KilnView *view, uint32_t source,
                        KilnSoundList *list) {
    const KilnConduct *last = outfit ? kiln_recall(&outfit->past, outfit->past.tick) : NULL;
    uint32_t first = list->count;
    for (uint32_t i = 0; last && i < outfit->count; i++) {
        const KilnGarment *garment = &outfit->garments[i];
        KilnCanvas canvas = kiln_scenery_canvas(garment->scenery, garment->world, view);
        for (uint32_t j = 0; j < garment->scenery->senses.count; j++) {
            const KilnNode *node = garment->scenery->senses.items[j];
            kiln_canvas_turn(&canvas, garment->scenery, node);
            if (node->block->listen) {
                node->block->listen(&canvas, node->params,
                                    kiln_world_node_state(garment->world, node), list);
            }
        }
    }
    for (uint32_t i = first; last && i < list->count; i++) {
        KilnSound *sound = &list->items[i];
        if (last->occasion != KILN_ACTING) {
            *sound = kiln_sound_placed(*sound, view, last->actor.joints[KILN_JOINT_HIP]);
        }
        sound->tick = list->tick;
        sound->source = source;
        sound->ordinal = i - first;
    }
}
