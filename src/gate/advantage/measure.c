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
#define FACE_BACK 0.4F   // How far behind its middle the face reaches, in radii of the head.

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

struct Studio {
    Booth *booth;
    const Setup *setup;
    const KilnCosmetic *cosmetic;
    Photo wide[DRESS_COUNT], close[DRESS_COUNT][TWINS], held[DRESS_COUNT];
    Swatches swatches[DRESS_COUNT];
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

static int own_color(const Studio *studio, Dress dress, int x, int y) {
    return difference(&studio->close[dress][0], &studio->close[dress][1], x, y);
}

Studio *studio_create(Booth *booth, const Setup *setup) {
    Studio *studio = KILN_NEW(&booth->arena, Studio, 1);
    studio->booth = booth;
    studio->setup = setup;
    studio->cosmetic = gate_cosmetic(booth->work);
    for (Dress dress = 0; dress < DRESS_COUNT; dress++) {
        studio->wide[dress] = booth_photo(booth, WIDE_WIDTH, WIDE_HEIGHT, WIDE_SCALE);
        studio->held[dress] = booth_photo(booth, CLOSE_SIDE, CLOSE_SIDE, CLOSE_SCALE);
        for (int twin = 0; twin < TWINS; twin++) {
            studio->close[dress][twin] = booth_photo(booth, CLOSE_SIDE, CLOSE_SIDE, CLOSE_SCALE);
        }
    }
    return studio;
}

// The commonest colour among those of a bare figure that are its player's.
static Shade color_of(Studio *studio, uint32_t player) {
    Photo *photos = studio->close[UNDRESSED];
    Swatches *swatches = studio->swatches;
    for (uint32_t twin = 0; twin < TWINS; twin++) {
        booth_model(studio->booth, UNDRESSED, (KilnModelDesc){(player + twin) % KILN_MAX_PLAYERS});
        booth_shoot(studio->booth, (KilnPoint){0, 1}, &photos[twin]);
    }
    swatches_clear(swatches);
    EACH_PIXEL(photos, x, y) {
        swatches_add(swatches, pixel_of(photos, x, y), own_color(studio, UNDRESSED, x, y) > 0);
    }
    swatches_finish(swatches, &studio->booth->gamma);
    struct Swatch commonest = {0};
    for (uint32_t i = 0; i < swatches->count; i++) {
        commonest = swatches->items[i].weight > commonest.weight ? swatches->items[i] : commonest;
    }
    return commonest.shade;
}

const Setup *setup_find(GateWork *work) {
    Setup *setup = KILN_NEW(work->arena, Setup, 1);
    GateRun run = worn_sittings(work, KILN_USUAL_VARIANT, EXTREME_NONE);
    Booth booth;
    if (booth_open(&booth, work, &run)) {
        Studio *studio = studio_create(&booth, setup);
        for (uint32_t player = 0; player < KILN_MAX_PLAYERS; player++) {
            setup->colors[player] = color_of(studio, player);
        }
        booth_shoot(&booth, (KilnPoint){0, 1}, studio->wide);
        setup->stencils = decoy_stencils(studio->wide, work->arena);
        setup->backdrops = backdrops_find(&booth);
    }
    booth_close(&booth);
    return setup;
}

static void take_photos(Studio *studio, KilnModelDesc model) {
    Booth *booth = studio->booth;
    for (Dress dress = DRESS_COUNT; dress-- > 0;) {
        for (model.player = 0; model.player < TWINS; model.player++) {
            booth_model(booth, dress, model);
            if (dress == DRESSED && model.player == 0) {
                studio->actor = fitting_wearer(booth->game, booth->matches[dress], 0).last->actor;
            }
            KilnPoint hip = studio->actor.joints[KILN_JOINT_HIP];
            booth_shoot(booth, hip, &studio->close[dress][model.player]);
            if (model.player == 0) {
                booth_shoot(booth, hip, &studio->wide[dress]);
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

static void measure_area(const Studio *studio, Reading *readings) {
    const Photo *bare = &studio->wide[UNDRESSED];
    const Photo *worn = &studio->wide[DRESSED];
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

static float measure_face(const Studio *studio) {
    const Photo *photo = studio->close[UNDRESSED];
    const KilnPoint *joints = studio->actor.joints;
    KilnPoint middle = kiln_point_sub(joints[KILN_JOINT_HEAD], joints[KILN_JOINT_HIP]);
    KilnPoint up = kiln_point_sub(joints[KILN_JOINT_HEAD], joints[KILN_JOINT_NECK]);
    up = kiln_point_along((KilnPoint){0, 0}, up, 1 / kiln_point_length(up));
    float radius = kiln_float(studio->cosmetic->body->head);
    int all = 0;
    int kept = 0;
    EACH_PIXEL(photo, x, y) {
        int own = pixel_of(photo, x, y)[3] ? own_color(studio, UNDRESSED, x, y) : 0;
        KilnPoint at = own ? kiln_point_sub(photo_point(photo, x, y), middle) : up;
        float forward = (at.x * up.y - at.y * up.x) * studio->actor.facing;
        if (at.x * up.x + at.y * up.y < 0 && forward > -FACE_BACK * radius &&
            kiln_point_length(at) < radius) {
            all += own;
            kept += kiln_min(own, own_color(studio, DRESSED, x, y));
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
static Reading measure_color(Studio *studio, uint32_t wearer) {
    const Photo *worn = &studio->close[DRESSED][wearer];
    Swatches *swatches = studio->swatches;
    int most = OWN_COLOR;
    float all = 0;
    EACH_PIXEL(worn, x, y) {
        most = kiln_max(most, own_color(studio, UNDRESSED, x, y));
    }
    swatches_clear(swatches);
    EACH_PIXEL(worn, x, y) {
        if (5 * own_color(studio, UNDRESSED, x, y) > 3 * most) {
            swatches_add(swatches, pixel_of(worn, x, y), 1);
            all++;
        }
    }
    swatches_finish(swatches, &studio->booth->gamma);

    float shares[KILN_MAX_PLAYERS + 1] = {0};
    for (uint32_t i = 0; i < swatches->count; i++) {
        shares[player_like(studio->setup, swatches->items[i].shade)] += swatches->items[i].weight / all;
    }
    Reading worst = {0};
    for (uint32_t player = 0; player < KILN_MAX_PLAYERS; player++) {
        if (player != wearer && shares[player] > worst.value) {
            worst = (Reading){shares[player], .player = player};
        }
    }
    return worst;
}

// Against the arena in which the dressed swatches lose most. With `plain`, that is what the
// undressed would show.
static Reading worst_loss(Studio *studio, float plain) {
    const Backdrops *backdrops = &studio->setup->backdrops;
    Reading worst = {0};
    for (Dress dress = 0; dress < DRESS_COUNT; dress++) {
        swatches_finish(&studio->swatches[dress], &studio->booth->gamma);
    }
    for (const Backdrop *next = backdrops->items; next < backdrops->items + backdrops->count;
         next++) {
        float before = plain > 0 ? plain : swatches_showing(&studio->swatches[UNDRESSED], next);
        float lost = before > 0 ? 1 - swatches_showing(&studio->swatches[DRESSED], next) / before : 0;
        worst = lost > worst.value ? (Reading){lost, next->arena} : worst;
    }
    return worst;
}

static Reading measure_fade(Studio *studio, uint32_t wearer) {
    for (Dress dress = 0; dress < DRESS_COUNT; dress++) {
        const Photo *photo = &studio->close[dress][wearer];
        swatches_clear(&studio->swatches[dress]);
        EACH_PIXEL(photo, x, y) {
            if (pixel_of(photo, x, y)[3]) {
                bool flesh = own_color(studio, UNDRESSED, x, y) > OWN_COLOR;
                swatches_add(&studio->swatches[dress], pixel_of(photo, x, y), flesh ? 1 : LINE_WEIGHT);
            }
        }
    }
    return worst_loss(studio, 0);
}

// A skin is judged by all that it draws. Anything else can only cover the weapon.
static Reading measure_weapon(Studio *studio, KilnModelDesc model) {
    bool skin = studio->cosmetic->slot == KILN_WEAR_WEAPON;
    const Photo *held = studio->held;
    float all = 0;
    float covered = 0;
    model.bodiless = true;
    for (Dress dress = 0; dress < DRESS_COUNT; dress++) {
        booth_model(studio->booth, dress, model);
        booth_shoot(studio->booth, studio->actor.joints[KILN_JOINT_FRONT_HAND], &held[dress]);
        swatches_clear(&studio->swatches[dress]);
    }
    EACH_PIXEL(held, x, y) {
        for (Dress dress = 0; dress < DRESS_COUNT && skin; dress++) {
            swatches_add(&studio->swatches[dress], pixel_of(&held[dress], x, y), 1);
        }
        if (pixel_of(&held[UNDRESSED], x, y)[3] == UINT8_MAX) {
            all++;
            covered += fminf((float)difference(&held[UNDRESSED], &held[DRESSED], x, y) / OWN_COLOR * 3, 1);
        }
    }
    return skin ? worst_loss(studio, 0) : (Reading){all > 0 ? covered / all : 0};
}

static Reading measure_bullet(Studio *studio) {
    Booth *booth = studio->booth;
    const Photo *photo = &studio->held[DRESSED];
    kiln_draw_list_clear(&booth->list);
    if (!fitting_draw_flourish(booth->game, booth->matches[DRESSED], 0, KILN_FLOURISH_ROUND,
                               &booth->list)) {
        return (Reading){0};
    }
    booth_shoot(booth, (KilnPoint){0, 0}, photo);
    swatches_clear(&studio->swatches[UNDRESSED]);
    swatches_clear(&studio->swatches[DRESSED]);
    EACH_PIXEL(photo, x, y) {
        swatches_add(&studio->swatches[DRESSED], pixel_of(photo, x, y), photo_area(photo, 1));
    }

    // A streak fades along its length, so it shows for about half of that.
    return worst_loss(studio, STREAK_WIDTH * FITTING_STREAK / 2);
}

static void measure_plate(Studio *studio, Reading *readings) {
    const KilnPoint card = {0.5F, 0.14F};
    Booth *booth = studio->booth;
    Photo photo = {studio->wide[DRESSED].image, PLATE_SCALE};
    kiln_draw_list_clear(&booth->list);
    fitting_draw_plate(booth->game, booth->matches[DRESSED], 0, &booth->list);
    booth_shoot(booth, (KilnPoint){0, 0}, &photo);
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

void studio_measure(Studio *studio, const Sample *sample, Reading readings[MEASURE_COUNT]) {
    KilnModelDesc model = fitting_model(studio->booth->game, &sample->run.sitting, sample->tick);
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        readings[measure] = (Reading){0};
    }
    if (studio->cosmetic->slot == KILN_WEAR_PLATE) {
        booth_model(studio->booth, DRESSED, model);
        measure_plate(studio, readings);
        return;
    }
    take_photos(studio, model);
    measure_area(studio, readings);
    readings[MEASURE_FACE].value = measure_face(studio);
    for (uint32_t wearer = 0; wearer < TWINS; wearer++) {
        readings[MEASURE_COLOR] = worse(readings[MEASURE_COLOR], measure_color(studio, wearer));
        readings[MEASURE_FADE] = worse(readings[MEASURE_FADE], measure_fade(studio, wearer));
    }
    if (studio->actor.weapon) {
        readings[MEASURE_WEAPON] = measure_weapon(studio, model);
        readings[MEASURE_BULLET] = measure_bullet(studio);
    }

    // A decoy is a figure at rest, whatever its wearer is doing.
    readings[MEASURE_DECOY].value =
        decoy_likeness(studio->setup->stencils, &studio->wide[UNDRESSED], &studio->wide[DRESSED]);
}
