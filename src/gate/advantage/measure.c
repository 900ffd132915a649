// A pixel has its player's own colour in so far as it differs between two players. So nothing here
// needs to know how a game paints its figures.
#include "gate/advantage/measure.h"

#include "kiln/profile.h"

#include <math.h>
#include <stdlib.h>

#define WIDE_SCALE 14.0F // Pixels a metre.
#define CLOSE_SCALE 36.0F
#define PLATE_SCALE 64.0F
#define OPAQUE 0.9F
#define LINE_WEIGHT 0.4F // An outline is a pixel wide on a phone, and shows less than its area.
#define SLEEVE 1.4F      // The radius of a thick one, in those of a limb.
#define GLOVE 2.4F       // Likewise.
#define FACE_BACK 0.2F   // How far behind its middle the face reaches, in radii of the head.

// Colours that are this near in Oklab's chroma over lightness, and in lightness, pass for one
// another in light and shade.
#define SAME_TINT 0.065F
#define SAME_LIGHTNESS 0.18F

#define STREAK_WIDTH 0.12F // Of a plain bullet.
#define CARD_GAP 0.075F    // The least between two cards, as a share of one's width.

enum {
    WIDE_WIDTH = 256,
    WIDE_HEIGHT = 96,
    CLOSE_SIDE = 112,
    OWN_COLOR = 120, // The least that such a pixel differs by, over its three channels.
    TWINS = 2,
};

struct Gauge {
    Darkroom *room;
    const Setup *setup;
    const KilnCosmetic *cosmetic;
    Photo wide[DRESS_COUNT], close[DRESS_COUNT][TWINS], held[DRESS_COUNT];
    Swatches swatches[DRESS_COUNT];
    uint32_t first;  // The player whose twins those are, with the next.
    KilnActor actor; // The close photos are centred on its hip.
};

#define EACH_PIXEL(photo, x, y) \
    for (int y = 0; y < (photo)->image.height; y++) \
        for (int x = 0; x < (photo)->image.width; x++)

static const uint8_t *pixel_of(const Photo *photo, int x, int y) {
    return image_at(&photo->image, x, y);
}

static int difference(const Photo *first, const Photo *second, int x, int y) {
    const uint8_t *a = pixel_of(first, x, y);
    const uint8_t *b = pixel_of(second, x, y);
    return abs(a[0] - b[0]) + abs(a[1] - b[1]) + abs(a[2] - b[2]);
}

static int own_color(const Gauge *gauge, Dress dress, int x, int y) {
    return difference(&gauge->close[dress][0], &gauge->close[dress][1], x, y);
}

Gauge *gauge_create(Darkroom *room, const Setup *setup) {
    Gauge *gauge = KILN_NEW(&room->arena, Gauge, 1);
    gauge->room = room;
    gauge->setup = setup;
    gauge->cosmetic = gate_cosmetic(room->work);
    for (Dress dress = 0; dress < DRESS_COUNT; dress++) {
        gauge->wide[dress] = darkroom_photo(room, WIDE_WIDTH, WIDE_HEIGHT, WIDE_SCALE);
        gauge->held[dress] = darkroom_photo(room, CLOSE_SIDE, CLOSE_SIDE, CLOSE_SCALE);
        for (int twin = 0; twin < TWINS; twin++) {
            gauge->close[dress][twin] = darkroom_photo(room, CLOSE_SIDE, CLOSE_SIDE, CLOSE_SCALE);
        }
    }
    return gauge;
}

// The commonest colour among those of a bare figure that are its player's.
static Shade color_of(Gauge *gauge, uint32_t player) {
    Photo *photos = gauge->close[UNDRESSED];
    Swatches *swatches = gauge->swatches;
    for (uint32_t twin = 0; twin < TWINS; twin++) {
        darkroom_model(gauge->room, UNDRESSED, (KilnModelDesc){(player + twin) % KILN_MAX_PLAYERS});
        darkroom_shoot(gauge->room, (KilnPoint){0, 1}, &photos[twin]);
    }
    swatches_clear(swatches);
    EACH_PIXEL(photos, x, y) {
        swatches_add(swatches, pixel_of(photos, x, y), own_color(gauge, UNDRESSED, x, y) > 0);
    }
    swatches_finish(swatches, &gauge->room->gamma);
    struct Swatch commonest = {0};
    for (uint32_t i = 0; i < swatches->count; i++) {
        commonest = swatches->items[i].weight > commonest.weight ? swatches->items[i] : commonest;
    }
    return commonest.shade;
}

const Setup *gauge_set_up(GateWork *work) {
    Setup *setup = KILN_NEW(work->arena, Setup, 1);
    GateRun run = worn_sittings(work, KILN_USUAL_VARIANT, EXTREME_NONE);
    Darkroom room;
    if (darkroom_open(&room, work, &run)) {
        Gauge *gauge = gauge_create(&room, setup);
        for (uint32_t player = 0; player < KILN_MAX_PLAYERS; player++) {
            setup->colors[player] = color_of(gauge, player);
        }
        darkroom_shoot(&room, (KilnPoint){0, 1}, gauge->wide);
        setup->stencils = decoy_stencils(gauge->wide, work->arena);
        setup->backdrops = backdrops_find(&room);
    }
    darkroom_close(&room);
    return setup;
}

static void take_photos(Gauge *gauge, KilnModelDesc model) {
    Darkroom *room = gauge->room;
    for (Dress dress = DRESS_COUNT; dress-- > 0;) {
        for (uint32_t twin = 0; twin < TWINS; twin++) {
            model.player = gauge->first + twin;
            darkroom_model(room, dress, model);
            if (dress == DRESSED && twin == 0) {
                gauge->actor =
                    fitting_wearer(room->game, room->matches[dress], model.player).last->actor;
            }
            KilnPoint hip = gauge->actor.joints[KILN_JOINT_HIP];
            darkroom_shoot(room, hip, &gauge->close[dress][twin]);
            if (twin == 0) {
                darkroom_shoot(room, hip, &gauge->wide[dress]);
            }
        }
    }
}

static bool is_near_body(const Photo *bare, int x, int y) {
    int reach = (int)ceilf(NEAR_BODY * bare->scale);
    for (int down = -reach; down <= reach; down++) {
        for (int across = -reach; across <= reach; across++) {
            if (across * across + down * down <= reach * reach &&
                photo_opacity(bare, x + across, y + down) > 0.5F) {
                return true;
            }
        }
    }
    return false;
}

static void measure_area(const Gauge *gauge, Reading *readings) {
    const Photo *bare = &gauge->wide[UNDRESSED];
    const Photo *worn = &gauge->wide[DRESSED];
    float added = 0;
    float opaque = 0;
    EACH_PIXEL(worn, x, y) {
        if (pixel_of(worn, x, y)[3] > pixel_of(bare, x, y)[3]) {
            added += photo_opacity(worn, x, y) - photo_opacity(bare, x, y);
            opaque += photo_opacity(worn, x, y) >= OPAQUE && !is_near_body(bare, x, y) ? 1 : 0;
        }
    }
    readings[MEASURE_AREA].value = photo_area(worn, added);
    readings[MEASURE_OPAQUE].value = photo_area(worn, opaque);
}

static float distance_to(KilnPoint point, KilnPoint from, KilnPoint to) {
    KilnPoint way = kiln_point_sub(to, from);
    KilnPoint off = kiln_point_sub(point, from);
    float along = (off.x * way.x + off.y * way.y) / fmaxf(way.x * way.x + way.y * way.y, 1e-6F);
    return kiln_point_length(kiln_point_along(off, way, -kiln_clampf(along, 0, 1)));
}

// Whether a sleeve or a glove may be there, on the arm that crosses in front of the head.
static bool is_on_arm(const Gauge *gauge, KilnPoint at) {
    const KilnPoint *joints = gauge->actor.joints;
    KilnPoint elbow = joints[KILN_JOINT_FRONT_ELBOW];
    return fminf(distance_to(at, joints[KILN_JOINT_NECK], elbow),
                 distance_to(at, elbow, joints[KILN_JOINT_FRONT_HAND])) <
           SLEEVE * kiln_float(gauge->cosmetic->body->limb);
}

static float measure_face(const Gauge *gauge) {
    const Photo *photo = gauge->close[UNDRESSED];
    const KilnPoint *joints = gauge->actor.joints;
    KilnPoint middle = kiln_point_sub(joints[KILN_JOINT_HEAD], joints[KILN_JOINT_HIP]);
    KilnPoint up = kiln_point_sub(joints[KILN_JOINT_HEAD], joints[KILN_JOINT_NECK]);
    up = kiln_point_along((KilnPoint){0, 0}, up, 1 / kiln_point_length(up));
    float radius = kiln_float(gauge->cosmetic->body->head);
    int all = 0;
    int kept = 0;
    EACH_PIXEL(photo, x, y) {
        int own = pixel_of(photo, x, y)[3] ? own_color(gauge, UNDRESSED, x, y) : 0;
        KilnPoint at = own ? kiln_point_sub(photo_point(photo, x, y), middle) : up;
        float forward = (at.x * up.y - at.y * up.x) * gauge->actor.facing;
        if (at.x * up.x + at.y * up.y < 0 && forward > -FACE_BACK * radius &&
            kiln_point_length(at) < radius &&
            !is_on_arm(gauge, kiln_point_add(at, joints[KILN_JOINT_HEAD]))) {
            all += own;
            kept += kiln_min(own, own_color(gauge, DRESSED, x, y));
        }
    }
    return all > 0 ? 1 - (float)kept / (float)all : 0;
}

static float tint_distance(Shade first, Shade second) {
    if (fabsf(first.lightness - second.lightness) > SAME_LIGHTNESS || first.lightness <= 0) {
        return INFINITY;
    }
    return hypotf(first.a / first.lightness - second.a / second.lightness,
                  first.b / first.lightness - second.b / second.lightness);
}

// The player whose colour it is, or KILN_MAX_PLAYERS.
static uint32_t player_like(const Setup *setup, Shade shade) {
    uint32_t likest = KILN_MAX_PLAYERS;
    float least = SAME_TINT;
    for (uint32_t player = 0; player < KILN_MAX_PLAYERS; player++) {
        float distance = tint_distance(shade, setup->colors[player]);
        likest = distance < least ? player : likest;
        least = fminf(distance, least);
    }
    return likest;
}

// Only pixels that are well inside the body count, as those at its edge are mixed with its outline.
static Reading measure_color(Gauge *gauge, uint32_t wearer) {
    const Photo *worn = &gauge->close[DRESSED][wearer];
    Swatches *swatches = gauge->swatches;
    int most = OWN_COLOR;
    float all = 0;
    EACH_PIXEL(worn, x, y) {
        most = kiln_max(most, own_color(gauge, UNDRESSED, x, y));
    }
    swatches_clear(swatches);
    EACH_PIXEL(worn, x, y) {
        if (5 * own_color(gauge, UNDRESSED, x, y) > 3 * most) {
            swatches_add(swatches, pixel_of(worn, x, y), 1);
            all++;
        }
    }
    swatches_finish(swatches, &gauge->room->gamma);

    float shares[KILN_MAX_PLAYERS + 1] = {0};
    for (uint32_t i = 0; i < swatches->count; i++) {
        shares[player_like(gauge->setup, swatches->items[i].shade)] +=
            swatches->items[i].weight / all;
    }
    Reading worst = {0};
    for (uint32_t player = 0; player < KILN_MAX_PLAYERS; player++) {
        if (player != gauge->first + wearer && shares[player] > worst.value) {
            worst = (Reading){shares[player], .player = player, gauge->first + wearer};
        }
    }
    return worst;
}

static int compare_losses(const void *first, const void *second) {
    float a = *(const float *)first;
    float b = *(const float *)second;
    return (a < b) - (a > b);
}

// The loss that there is at a third of an arena's spots, as anything may match one wall. With
// `plain`, that is what the undressed would show.
static float loss_against(const Gauge *gauge, const Backdrop *backdrop, float plain) {
    float losses[BACKDROP_SPOTS];
    for (int i = 0; i < BACKDROP_SPOTS; i++) {
        Shade spot = backdrop->spots[i];
        float before = plain > 0 ? plain : swatches_showing(&gauge->swatches[UNDRESSED], spot);
        losses[i] = before > 0 ? 1 - swatches_showing(&gauge->swatches[DRESSED], spot) / before : 0;
    }
    qsort(losses, BACKDROP_SPOTS, sizeof *losses, compare_losses);
    return losses[BACKDROP_SPOTS / 3 - 1];
}

static Reading worst_loss(Gauge *gauge, float plain) {
    const Backdrops *backdrops = &gauge->setup->backdrops;
    Reading worst = {0};
    for (Dress dress = 0; dress < DRESS_COUNT; dress++) {
        swatches_finish(&gauge->swatches[dress], &gauge->room->gamma);
    }
    for (size_t i = 0; i < backdrops->count; i++) {
        float lost = loss_against(gauge, &backdrops->items[i], plain);
        worst = lost > worst.value ? (Reading){lost, backdrops->items[i].arena} : worst;
    }
    return worst;
}

static Reading measure_fade(Gauge *gauge, uint32_t wearer) {
    for (Dress dress = 0; dress < DRESS_COUNT; dress++) {
        const Photo *photo = &gauge->close[dress][wearer];
        swatches_clear(&gauge->swatches[dress]);
        EACH_PIXEL(photo, x, y) {
            if (pixel_of(photo, x, y)[3]) {
                bool flesh = own_color(gauge, UNDRESSED, x, y) > OWN_COLOR;
                swatches_add(&gauge->swatches[dress], pixel_of(photo, x, y),
                             flesh ? 1 : LINE_WEIGHT);
            }
        }
    }
    return worst_loss(gauge, 0);
}

// A skin is judged by all that it draws. Anything else can only cover the weapon, beyond the hand.
static Reading measure_weapon(Gauge *gauge, KilnModelDesc model) {
    bool skin = gauge->cosmetic->slot == KILN_WEAR_WEAPON;
    const Photo *held = gauge->held;
    float glove = GLOVE * kiln_float(gauge->cosmetic->body->limb);
    float all = 0;
    float covered = 0;
    model.bodiless = true;
    for (Dress dress = 0; dress < DRESS_COUNT; dress++) {
        darkroom_model(gauge->room, dress, model);
        darkroom_shoot(gauge->room, gauge->actor.joints[KILN_JOINT_FRONT_HAND], &held[dress]);
        swatches_clear(&gauge->swatches[dress]);
    }
    EACH_PIXEL(held, x, y) {
        for (Dress dress = 0; dress < DRESS_COUNT && skin; dress++) {
            swatches_add(&gauge->swatches[dress], pixel_of(&held[dress], x, y), 1);
        }
        if (pixel_of(&held[UNDRESSED], x, y)[3] == UINT8_MAX &&
            kiln_point_length(photo_point(held, x, y)) > glove) {
            all++;
            covered +=
                fminf((float)difference(&held[UNDRESSED], &held[DRESSED], x, y) / OWN_COLOR * 3, 1);
        }
    }
    return skin ? worst_loss(gauge, 0) : (Reading){all > 0 ? covered / all : 0};
}

static Reading measure_bullet(Gauge *gauge) {
    Darkroom *room = gauge->room;
    const Photo *photo = &gauge->held[DRESSED];
    kiln_draw_list_clear(&room->list);
    if (!fitting_draw_flourish(room->game, room->matches[DRESSED], 0, KILN_FLOURISH_ROUND,
                               &room->list)) {
        return (Reading){0};
    }
    darkroom_shoot(room, (KilnPoint){0, 0}, photo);
    swatches_clear(&gauge->swatches[UNDRESSED]);
    swatches_clear(&gauge->swatches[DRESSED]);
    EACH_PIXEL(photo, x, y) {
        swatches_add(&gauge->swatches[DRESSED], pixel_of(photo, x, y), photo_area(photo, 1));
    }

    // A streak fades along its length, so it shows for about half of that.
    return worst_loss(gauge, STREAK_WIDTH * FITTING_STREAK / 2);
}

static void measure_plate(Gauge *gauge, Reading *readings) {
    const KilnPoint card = {0.5F, 0.14F};
    Darkroom *room = gauge->room;
    Photo photo = {gauge->wide[DRESSED].image, PLATE_SCALE};
    kiln_draw_list_clear(&room->list);
    fitting_draw_plate(room->game, room->matches[DRESSED], 0, &room->list);
    darkroom_shoot(room, (KilnPoint){0, 0}, &photo);
    EACH_PIXEL(&photo, x, y) {
        KilnPoint at = photo_point(&photo, x, y);
        float area = photo_area(&photo, photo_opacity(&photo, x, y));
        bool level = fabsf(at.y) < card.y;
        readings[MEASURE_AREA].value += level && fabsf(at.x) < card.x ? 0 : area;
        readings[MEASURE_CARD].value += level && fabsf(at.x) > card.x + CARD_GAP ? area : 0;
    }
}

static Reading worse(Reading first, Reading second) {
    return second.value > first.value ? second : first;
}

void gauge_read(Gauge *gauge, const Sample *sample, Reading readings[MEASURE_COUNT]) {
    KilnModelDesc model = fitting_model(gauge->room->game, &sample->run.sitting, sample->tick);
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        readings[measure] = (Reading){0};
    }
    if (gauge->cosmetic->slot == KILN_WEAR_PLATE) {
        darkroom_model(gauge->room, DRESSED, model);
        measure_plate(gauge, readings);
        return;
    }
    gauge->first = sample->player;
    take_photos(gauge, model);
    measure_area(gauge, readings);
    readings[MEASURE_FACE].value = measure_face(gauge);
    for (uint32_t wearer = 0; wearer < TWINS; wearer++) {
        readings[MEASURE_COLOR] = worse(readings[MEASURE_COLOR], measure_color(gauge, wearer));
        readings[MEASURE_FADE] = worse(readings[MEASURE_FADE], measure_fade(gauge, wearer));
    }
    if (gauge->actor.weapon) {
        readings[MEASURE_WEAPON] = measure_weapon(gauge, model);
        readings[MEASURE_BULLET] = measure_bullet(gauge);
    }

    // A decoy is a figure at rest, whatever its wearer is doing.
    readings[MEASURE_DECOY].value =
        decoy_likeness(gauge->setup->stencils, &gauge->wide[UNDRESSED], &gauge->wide[DRESSED]);
}
