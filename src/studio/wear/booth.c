#include "studio/wear/booth.h"

#include "gate/extremes.h"
#include "gate/fitting.h"
#include "gate/look/lens.h"
#include "gate/rows.h"
#include "studio/choices.h"
#include "studio/wear/attire.h"

#include <string.h>

enum { PROBE_SIDE = 192, FAINTEST = 12, BOOTH_COMMANDS = 8192, SITTERS = 4, REACTION_AGE = 10 };

#define BETTER 1.6F         // Another pose must show this much more of an item, to be preferred.
#define LEAST_CLOSE_UP 1.0F // In metres.
#define LONGEST_WAKE 1.7F
#define ROUND_TRAIL 0.9F
#define SPRAY_AGE 0.35F

// Where any model, with all that trails behind it, is looked for.
static const KilnRect floor_area = {{-4, -2}, {3, 5}};
static const KilnRect nothing = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};

void booth_begin_fitted(KilnDrawList *list, KilnRect area, KilnRect cell) {
    KilnPoint room = rect_size(cell);
    float scale = fminf(room.x / rect_size(area).x, room.y / rect_size(area).y);
    KilnPoint origin = kiln_point_along(rect_middle(cell), rect_middle(area), -scale);
    KilnGroup group = kiln_group(kiln_transform(origin, 0, scale, false));
    group.clipped = true;
    group.clip = rect_about(rect_middle(area), (KilnPoint){room.x / scale, room.y / scale});
    kiln_draw_begin(list, group);
}

static bool dress_armoury(Booth *booth) {
    Content armed = *booth->content;
    KilnItemName *skins = KILN_NEW(booth->call->arena, KilnItemName, armed.worn.item_count);
    uint32_t count = 0;
    for (const KilnItemName *name = armed.worn.items;
         name < armed.worn.items + armed.worn.item_count; name++) {
        bool skin = false;
        for (uint32_t i = 0; attire_item(booth->outfit, i); i++) {
            const KilnCosmetic *item = attire_item(booth->outfit, i);
            skin |=
                item->slot == KILN_WEAR_WEAPON && strcmp(item->document->header.id, name->id) == 0;
        }
        skins[count] = *name;
        count += skin;
    }
    armed.worn.items = skins;
    armed.worn.item_count = count;
    return attire_dress(booth->call, &armed, booth->armoury, booth->players);
}

bool booth_open(Booth *booth, Call *call, const Content *content, KilnTier tier, uint64_t seed) {
    const KilnGame *game = call->game;
    *booth = (Booth){call, content};
    booth->players = (uint32_t)kiln_clamp(SITTERS, content->fewest, content->most);
    booth->raster = raster_create(NULL);
    kiln_draw_list_init(&booth->list, call->arena, BOOTH_COMMANDS);
    if (!booth->raster || !image_create(&booth->probes[0], PROBE_SIDE, PROBE_SIDE) ||
        !image_create(&booth->probes[1], PROBE_SIDE, PROBE_SIDE)) {
        return call_fail(call, "render-failed", NULL, "no memory for the picture");
    }
    KilnStageDesc stage = content_stage_desc(content);
    stage.variant.tier = tier;
    KilnMatchDesc match = {booth->players, .seed = seed, .drawn = true};
    KilnError error;
    bool started = game->stage_open(&stage, &booth->stage, &error) == KILN_OK &&
                   game->match_start(booth->stage, &match, &booth->match, &error) == KILN_OK &&
                   game->match_start(booth->stage, &match, &booth->armoury, &error) == KILN_OK &&
                   kiln_outfit_create(call->engine, &content->worn, stage.variant, &booth->outfit,
                                      &error) == KILN_OK;
    extremes_hold_outfit(booth->outfit, content->extreme);
    return started
               ? attire_dress(call, content, booth->match, booth->players) && dress_armoury(booth)
               : refuse_pack(call, content->file, &error);
}

void booth_close(Booth *booth) {
    if (booth->match) {
        booth->call->game->match_end(booth->match);
    }
    if (booth->armoury) {
        booth->call->game->match_end(booth->armoury);
    }
    if (booth->stage) {
        booth->call->game->stage_close(booth->stage);
    }
    kiln_outfit_destroy(booth->outfit);
    raster_destroy(booth->raster);
    image_release(&booth->probes[0]);
    image_release(&booth->probes[1]);
    *booth = (Booth){0};
}

static bool draw_flourish(const Booth *booth, const KilnCosmetic *cosmetic, KilnFlourishKind kind,
                          KilnDrawList *list) {
    KilnFlourish flourish = {kind, fitting_weapon(booth->call->engine, cosmetic),
                             .age = kind == KILN_FLOURISH_ROUND ? ROUND_TRAIL : SPRAY_AGE};
    return kiln_outfit_flourish(booth->outfit, &flourish, list);
}

bool booth_has_flourish(Booth *booth, const KilnCosmetic *cosmetic, KilnFlourishKind kind) {
    kiln_draw_list_clear(&booth->list);
    return draw_flourish(booth, cosmetic, kind, &booth->list);
}

// No body has a plate, so the outfit is told of a player who stands still.
static void draw_plate(const Booth *booth, KilnTicks time, uint32_t deeds, KilnDrawList *list) {
    static const KilnPhysique physique = {0};
    KilnConduct conduct = {.actor.facing = 1, .health = 100};
    kiln_outfit_restart(booth->outfit, 1);
    for (KilnTicks tick = 1; tick <= time; tick++) {
        conduct.deeds = tick % (KILN_TICK_RATE / 2) == 1 ? deeds : 0;
        kiln_outfit_step(booth->outfit, &conduct);
    }
    KilnWearing wearing = {conduct.actor, KILN_FIGHTING, kiln_rgb(0xffffff), &physique};
    kiln_outfit_draw_plate(booth->outfit, &wearing, list);
}

void booth_draw(const Booth *booth, const Tableau *tableau, KilnDrawList *list) {
    if (tableau->flourished) {
        draw_flourish(booth, tableau->cosmetic, tableau->flourish, list);
    } else if (tableau->cosmetic->slot == KILN_WEAR_PLATE) {
        draw_plate(booth, tableau->model.time, tableau->model.deeds, list);
    } else {
        bool bare = tableau->model.bodiless && tableau->cosmetic->slot == KILN_WEAR_WEAPON;
        booth->call->game->model(bare ? booth->armoury : booth->match, &tableau->model, list);
    }
}

void booth_frame(const Booth *booth, const Tableau *tableau, KilnRect area, KilnRect cell,
                 KilnDrawList *list) {
    booth_begin_fitted(list, area, cell);
    booth_draw(booth, tableau, list);
    kiln_draw_end(list);
}

void booth_draw_backdrop(KilnRect cell, KilnColor color, KilnDrawList *list) {
    float radius = kiln_point_length(rect_size(cell)) / 2;
    kiln_draw_rect(list, cell, 0,
                   kiln_radial(rect_middle(cell), kiln_color_shade(color, 0.24F), radius,
                               kiln_color_shade(color, -0.1F)));
}

static void probe(Booth *booth, const Tableau *tableau, KilnRect area, Image *image) {
    kiln_draw_list_clear(&booth->list);
    booth_frame(booth, tableau, area, (KilnRect){.max = {PROBE_SIDE, PROBE_SIDE}}, &booth->list);
    memset(image->pixels, 0, image->stride * PROBE_SIDE);
    raster_draw(booth->raster, &booth->list, image);
}

// A command's own bounds are generous, so it is the pixels that are measured. The area is square.
static KilnRect measure_within(Booth *booth, const Tableau *tableau, KilnRect area) {
    const Image *image = &booth->probes[0];
    float pixel = rect_size(area).x / PROBE_SIDE;
    KilnRect seen = nothing;
    probe(booth, tableau, area, &booth->probes[0]);
    for (int y = 0; y < PROBE_SIDE; y++) {
        for (int x = 0; x < PROBE_SIDE; x++) {
            if (image_at(image, x, y)[3] >= FAINTEST) {
                KilnPoint low = {area.min.x + (float)x * pixel,
                                 area.max.y - (float)(y + 1) * pixel};
                seen = rect_union(seen, (KilnRect){low, kiln_point_offset(low, pixel, pixel)});
            }
        }
    }
    return seen;
}

KilnRect booth_measure(Booth *booth, const Tableau *tableau) {
    KilnRect rough = measure_within(booth, tableau, floor_area);
    if (rect_is_empty(rough)) {
        return rough;
    }
    float side = fmaxf(rect_size(rough).x, rect_size(rough).y) + 0.2F;
    return measure_within(booth, tableau, rect_about(rect_middle(rough), (KilnPoint){side, side}));
}

bool booth_stands_alone(const KilnCosmetic *cosmetic) {
    return KILN_KIND(cosmetic->slot) &
           (KILN_KIND(KILN_WEAR_WEAPON) | KILN_KIND(KILN_WEAR_HAT) | KILN_KIND(KILN_WEAR_FACE) |
            KILN_KIND(KILN_WEAR_BACK) | KILN_KIND(KILN_WEAR_PLATE) | KILN_KIND(KILN_WEAR_KILL_FX));
}

KilnRect booth_close_up(Booth *booth, Tableau *tableau) {
    tableau->model.bodiless |=
        tableau->cosmetic->slot == KILN_WEAR_WEAPON && tableau->model.pose == 0;
    Tableau alone = *tableau;
    alone.model.bodiless = true;
    KilnRect whole = booth_measure(booth, tableau);
    if (rect_is_empty(whole)) {
        return (KilnRect){{-0.2F, -0.2F}, {0.2F, 0.2F}};
    }
    if (tableau->model.bodiless || tableau->flourished ||
        tableau->cosmetic->slot == KILN_WEAR_PLATE) {
        return rect_scaled(whole, 1.3F);
    }
    KilnRect item = booth_measure(booth, &alone);
    whole.min.x = fmaxf(whole.min.x, fminf(-LONGEST_WAKE, whole.max.x - 1));
    KilnPoint size = rect_size(item);
    if (rect_is_empty(item) || tableau->cosmetic->slot == KILN_WEAR_KILL_FX ||
        fmaxf(size.x, size.y) > 0.65F * rect_size(whole).y) {
        return rect_scaled(whole, 1.16F);
    }

    // What is at an end of the body is seen with the part that is next to it.
    size = (KilnPoint){fmaxf(size.x * 1.45F, LEAST_CLOSE_UP), fmaxf(size.y * 1.7F, LEAST_CLOSE_UP)};
    KilnPoint inward = kiln_point_sub(rect_middle(whole), rect_middle(item));
    return rect_about(kiln_point_offset(rect_middle(item),
                                        kiln_clampf(inward.x, -size.x / 10, size.x / 10),
                                        kiln_clampf(inward.y, -size.y / 7, size.y / 7)),
                      size);
}

static uint32_t count_differences(const Image *first, const Image *second) {
    uint32_t count = 0;
    for (int y = 0; y < PROBE_SIDE; y++) {
        for (int x = 0; x < PROBE_SIDE; x++) {
            count += memcmp(image_at(first, x, y), image_at(second, x, y), IMAGE_PIXEL_SIZE) != 0;
        }
    }
    return count;
}

uint32_t booth_difference(Booth *first, Booth *second, const Tableau *tableau) {
    Tableau framed = *tableau;
    KilnRect area = booth_close_up(first, &framed);
    area = rect_union(area, booth_close_up(second, &framed));
    probe(first, &framed, area, &first->probes[0]);
    probe(second, &framed, area, &second->probes[0]);
    return count_differences(&first->probes[0], &second->probes[0]);
}

KilnTicks booth_reaction_time(const Booth *booth, KilnDeed deed) {
    KilnTicks time = 0;
    for (uint32_t i = 0; attire_item(booth->outfit, i); i++) {
        const KilnCosmetic *item = attire_item(booth->outfit, i);
        const KilnDocument *document = item->document;
        time = item->slot == KILN_WEAR_KILL_FX && deed == KILN_DEED_KNOCK_OUT ? BOOTH_AFTER_DEED
                                                                              : time;
        for (const KilnNode *node = document->nodes; node < document->nodes + document->node_count;
             node++) {
            if (node_deed(node) && *node_deed(node) == deed) {
                const KilnTicks *wait = node_row(node, "after", KILN_TYPE_NUMBER);
                time = deed == KILN_DEED_IDLE && wait ? *wait + REACTION_AGE : BOOTH_AFTER_DEED;
            }
        }
    }
    return time;
}

// Idleness and low health are no deeds that a model can be told to do.
void booth_provoke(const Booth *booth, Tableau *tableau) {
    KilnModelDesc *model = &tableau->model;
    KilnTicks idle = booth_reaction_time(booth, KILN_DEED_IDLE);
    for (KilnDeed deed = KILN_DEED_FIRE; deed < KILN_DEED_IDLE; deed++) {
        model->deeds |= booth_reaction_time(booth, deed) ? KILN_KIND(deed) : 0;
    }
    model->time = model->deeds ? BOOTH_AFTER_DEED : idle ? idle : model->time;
}

// How much of what is worn shows, leaving out the weapon that any player would have.
static float showing(Booth *booth, Tableau tableau) {
    tableau.model.bodiless = true;
    KilnDrawList *list = &booth->list;
    list->origins = KILN_NEW(booth->call->arena, KilnOrigin, list->capacity);
    kiln_draw_list_clear(list);
    booth_frame(booth, &tableau, floor_area, (KilnRect){.max = {PROBE_SIDE, PROBE_SIDE}}, list);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->origins[i].worn || list->commands[i].kind >= KILN_DRAW_BEGIN_GROUP) {
            list->commands[kept++] = list->commands[i];
        }
    }
    list->count = kept;
    list->origins = NULL;
    Image *image = &booth->probes[0];
    memset(image->pixels, 0, image->stride * PROBE_SIDE);
    raster_draw(booth->raster, list, image);
    return image_cover(image);
}

// The first pose, unless a later one shows much more. Gives how much that is.
static float choose_pose(Booth *booth, Tableau *tableau) {
    const KilnGame *game = booth->call->game;
    Tableau tried = *tableau;
    float most = 0;
    for (tried.model.pose = 0; tried.model.pose < game->pose_count; tried.model.pose++) {
        float shown = showing(booth, tried);
        if (shown > most * BETTER) {
            most = shown;
            *tableau = tried;
        }
    }
    return most;
}

Tableau booth_choose(Booth *booth, const KilnCosmetic *cosmetic) {
    const KilnEngine *engine = booth->call->engine;
    const KilnNode *weapon = fitting_weapon(engine, cosmetic);
    weapon = weapon ? weapon : fitting_weapon(engine, attire_item(booth->outfit, 0));
    Tableau tableau = {{.pose = fitting_pose(booth->call->game, cosmetic),
                        .time = BOOTH_IN_ACTION,
                        .weapon = weapon ? weapon->id : NULL},
                       cosmetic};
    if (choose_pose(booth, &tableau) > 0) {
        return tableau;
    }
    Tableau tried = tableau;
    booth_provoke(booth, &tried);
    if (choose_pose(booth, &tried) > 0) {
        return tried;
    }
    tried = tableau;
    tried.model.weapon = kiln_engine_weapon(engine, 0) ? kiln_engine_weapon(engine, 0)->id : NULL;
    return !weapon && choose_pose(booth, &tried) > 0 ? tried : tableau;
}

static bool direct_weapon(Call *call, const char *name, Tableau *tableau) {
    bool skin = tableau->cosmetic->slot == KILN_WEAR_WEAPON;
    Choices names = {0};
    for (uint32_t i = 0; kiln_engine_weapon(call->engine, i); i++) {
        const KilnNode *weapon = kiln_engine_weapon(call->engine, i);
        if (!skin || kiln_cosmetic_skins(tableau->cosmetic, weapon)) {
            choices_add(&names, weapon->id, call->arena);
        } else if (strcmp(weapon->id, name) == 0) {
            return call_fail(call, "usage", "Name one of its `weapons`.",
                             "%s is not a skin for the %s", tableau->cosmetic->document->header.id,
                             name);
        }
    }
    if (!skin) {
        choices_add(&names, KILN_UNARMED, call->arena);
    }
    uint32_t index = 0;
    tableau->model.weapon = strcmp(name, KILN_UNARMED) == 0 ? NULL : name;
    return choices_find(call, names, "weapon", name, &index);
}

bool booth_direct(Booth *booth, const char *pose, const char *weapon, Tableau *tableau) {
    Call *call = booth->call;
    return (!pose || choices_find(call, pose_choices(call), "pose", pose, &tableau->model.pose)) &&
           (!weapon || direct_weapon(call, weapon, tableau));
}

const KilnNode *booth_weapon(const Booth *booth, const KilnModelDesc *model) {
    const KilnEngine *engine = booth->call->engine;
    for (uint32_t i = 0; model->weapon && kiln_engine_weapon(engine, i); i++) {
        if (strcmp(kiln_engine_weapon(engine, i)->id, model->weapon) == 0) {
            return kiln_engine_weapon(engine, i);
        }
    }
    return NULL;
}

Choices pose_choices(const Call *call) {
    Choices names = {0};
    for (uint32_t i = 0; i < call->game->pose_count; i++) {
        choices_add(&names, call->game->poses[i].name, call->arena);
    }
    return names;
}
