// Shots in flight, and the sparks, dust and blasts of recent moments.
#include "brawl/core/draw/draw.h"
#include "brawl/core/finale/finale.h"

#include <math.h>

#define BARREL_LENGTH 1.0F // A shot starts at the shoulder, and is not drawn until it is past this.

enum { SMOKE = 0x6d6785, DUST = 0xf5efe0, SPLINTER = 0xd9a05b, BLOOD = 0xc8102e };

static KilnPaint faded(uint32_t hex, float opacity) {
    return kiln_flat(kiln_color_fade(kiln_rgb(hex), opacity));
}

static void draw_flame(KilnDrawList *list, KilnPoint at, float spent) {
    KilnColor color = spent < 0.5F ? kiln_color_mix(kiln_rgb(FLASH), kiln_rgb(FIRE), spent * 2)
                                   : kiln_color_mix(kiln_rgb(FIRE), kiln_rgb(EMBER), spent * 2 - 1);
    float opacity = kiln_clampf(3.2F * (1 - spent), 0, 0.92F);
    kiln_draw_glow(list, at, 0.3F + spent * 0.7F, faded(FIRE, 0.35F * opacity));
    kiln_draw_circle(list, at, 0.04F + spent * 0.42F, kiln_flat(kiln_color_fade(color, opacity)));
}

static void draw_rocket(KilnDrawList *list, KilnPoint at, KilnPoint heading, float flown) {
    for (int puff = 6; puff > 0; puff--) {
        float behind = 0.5F + 0.36F * (float)puff;
        if (behind < flown) {
            kiln_draw_circle(list, kiln_point_along(at, heading, -behind),
                             0.08F + 0.03F * (float)puff, faded(DUST, 0.75F - 0.11F * (float)puff));
        }
    }
    KilnPoint tail = kiln_point_along(at, heading, -0.3F);
    kiln_draw_glow(list, tail, 0.7F, faded(FIRE, 0.6F));
    kiln_draw_capsule(list, tail, kiln_point_along(tail, heading, -0.35F), 0.07F, faded(FLASH, 1));
    kiln_draw_capsule(list, at, tail, 0.125F, faded(INK, 1));
    kiln_draw_capsule(list, at, tail, 0.09F, faded(0x6b8f4a, 1));
    kiln_draw_circle(list, at, 0.09F, faded(EMBER, 1));
}

void draw_shots(const KilnMatch *match, KilnDrawList *list) {
    const Round *round = &match->now.round;
    for (const Shot *shot = round->shots; shot < round->shots + round->shot_count; shot++) {
        const Weapon *weapon = weapon_of(match, shot->type);
        KilnPoint at = kiln_point(shot->at);
        KilnPoint heading = kiln_point(kiln_vec2_resize(shot->velocity, KILN_ONE));
        float speed = kiln_point_length(kiln_point(shot->velocity));
        float flown = speed * (float)shot->age - BARREL_LENGTH;
        if (flown <= 0) {
            continue;
        }
        KilnFlourish themed = {KILN_FLOURISH_ROUND, profile_node(match, shot->type), at,
                               kiln_float(kiln_vec2_angle(shot->velocity)),
                               fminf(flown, speed * 2)};
        if (weapon->ammunition == AMMUNITION_FLAME) {
            draw_flame(list, at, (float)shot->age / (float)weapon->flight);
        } else if (weapon->ammunition == AMMUNITION_ROCKET) {
            draw_rocket(list, at, heading, flown);
        } else if (!kiln_outfit_flourish(outfit_of(match, shot->owner), &themed, list)) {
            KilnPoint tail = kiln_point_along(at, heading, -themed.age);
            kiln_draw_capsule(
                list, tail, at, 0.062F,
                kiln_linear(tail, kiln_color_fade(kiln_rgb(FIRE), 0), at, kiln_rgb(EMBER)));
            kiln_draw_capsule(list, kiln_point_lerp(tail, at, 0.55F), at, 0.034F, faded(FLASH, 1));
        }
    }
}

// One moment at one age.
typedef struct Burst {
    KilnDrawList *list;
    KilnPoint at;
    float heading; // Of what caused it.
    float age;     // 0 to 1.
    float flown;   // 0 to 1, quickly at first.
    KilnColor color;
    KilnRandom random;
    KilnGore gore;
    bool flashes;
    const char *knock_out;    // The word for it.
    const KilnOutfit *outfit; // Of whoever dealt it.
    const KilnNode *weapon;
} Burst;

// Whether the weapon's skin has drawn its own.
static bool draw_themed(const Burst *burst, KilnFlourishKind kind) {
    return kiln_outfit_flourish(
        burst->outfit,
        &(KilnFlourish){kind, burst->weapon, burst->at, burst->heading, burst->age, burst->random},
        burst->list);
}

static float roll(Burst *burst, float low, float high) {
    return kiln_random_float(&burst->random, low, high);
}

static void draw_sparks(Burst *burst, int count, float heading, float fan, float reach,
                        KilnColor color) {
    for (int i = 0; i < count; i++) {
        KilnPoint direction = kiln_direction(heading + roll(burst, -fan, fan));
        float distance = reach * roll(burst, 0.5F, 1);
        KilnPoint tip =
            kiln_point_along(burst->at, direction, distance * (0.3F + 0.7F * burst->flown));
        KilnPoint tail = kiln_point_along(tip, direction, -distance * 0.3F * (1 - burst->age));
        kiln_draw_capsule(burst->list, tail, tip, 0.04F * (1 - burst->age), kiln_flat(color));
    }
}

static void draw_pop(Burst *burst, float size) {
    float radius = size * (1.05F - 1.5F * burst->age);
    float angle = roll(burst, 0, 1);
    if (radius > 0 && burst->flashes) {
        kiln_draw_star(burst->list, (KilnStar){burst->at, radius, radius * 0.45F, angle, 8},
                       faded(FIRE, 1));
        kiln_draw_star(burst->list, (KilnStar){burst->at, radius * 0.72F, radius * 0.32F, angle, 8},
                       faded(WHITE, 1));
    }
}

// Round drops that arc away from a hit. Low gore has none, and extreme has twice as many.
static void draw_blood(Burst *burst, int count, float reach) {
    bool extreme = burst->gore == KILN_GORE_EXTREME;
    for (int i = 0; i < count * (int)burst->gore; i++) {
        KilnPoint direction = kiln_direction(burst->heading + roll(burst, -0.13F, 0.13F));
        float distance = reach * roll(burst, 0.35F, extreme ? 1.4F : 1);
        float radius = roll(burst, 0.035F, extreme ? 0.085F : 0.06F);
        KilnPoint at = kiln_point_along(burst->at, direction, 0.15F + distance * burst->flown);
        at.y += burst->age * (0.5F - burst->age);
        kiln_draw_circle(burst->list, at, radius * (1 - burst->age * burst->age), faded(BLOOD, 1));
    }
}

static void draw_dust(Burst *burst) {
    for (int i = 0; i < 6; i++) {
        float across =
            (i % 2 ? 1.0F : -1.0F) * roll(burst, 0.25F, 0.8F) * (0.3F + 0.7F * burst->flown);
        KilnPoint at =
            kiln_point_offset(burst->at, across, 0.06F + roll(burst, 0.05F, 0.3F) * burst->age);
        kiln_draw_circle(burst->list, at, roll(burst, 0.09F, 0.17F) * (1 - burst->age * burst->age),
                         faded(DUST, 0.7F));
    }
}

static void draw_blow(Burst *burst) {
    kiln_draw_ring(burst->list, burst->at, 0.3F + 0.55F * burst->flown, 0.06F * (1 - burst->age),
                   faded(WHITE, 0.85F));
    if (!draw_themed(burst, KILN_FLOURISH_SPARKS)) {
        draw_sparks(burst, 8, burst->heading, 0.16F, 1.4F, kiln_rgb(FLASH));
    }
    draw_pop(burst, 0.45F);
    draw_blood(burst, 2, 1);
}

static void draw_wound(Burst *burst) {
    if (!draw_themed(burst, KILN_FLOURISH_SPARKS)) {
        draw_sparks(burst, 5, burst->heading, 0.12F, 1.1F, kiln_color_shade(burst->color, 0.25F));
    }
    draw_pop(burst, 0.26F);
    draw_blood(burst, 4, 1.1F);
}

static void draw_ricochet(Burst *burst) {
    if (!draw_themed(burst, KILN_FLOURISH_IMPACT)) {
        draw_sparks(burst, 4, burst->heading + 0.5F, 0.2F, 0.6F, kiln_rgb(FLASH));
    }
    draw_pop(burst, 0.17F);
}

static void draw_splinters(Burst *burst) {
    for (int i = 0; i < 9; i++) {
        KilnPoint direction = kiln_direction(roll(burst, 0, 0.5F));
        float reach = roll(burst, 1, 3) * burst->age + 0.2F;
        float length = roll(burst, 0.12F, 0.3F);
        float spin = roll(burst, -2, 2) * (burst->age + 0.2F);
        KilnPoint at = kiln_point_along(burst->at, direction, reach);
        at.y -= 2.4F * burst->age * burst->age;
        kiln_draw_box(burst->list, (KilnRoundBox){at, {length, 0.05F}, spin},
                      faded(SPLINTER, 4 * (1 - burst->age)));
    }
}

static void draw_pickup(Burst *burst) {
    KilnPoint at = kiln_point_offset(burst->at, 0, 0.4F);
    kiln_draw_ring(burst->list, at, 0.25F + 0.55F * burst->flown, 0.09F * (1 - burst->age),
                   faded(FLASH, 0.9F));
}

static void draw_licks(Burst *burst) {
    for (int i = 0; i < 4; i++) {
        KilnPoint root = kiln_point_offset(burst->at, roll(burst, -0.25F, 0.25F), 0);
        root.y += roll(burst, -0.8F, 0.2F) + 0.7F * burst->age;
        KilnColor color = kiln_color_mix(kiln_rgb(FLASH), kiln_rgb(EMBER), burst->age);
        kiln_draw_glow(burst->list, root, 0.45F, faded(FIRE, 0.4F * (1 - burst->age)));
        kiln_draw_ellipse(burst->list,
                          (KilnEllipse){root, {0.12F * (1 - burst->age), 0.22F * (1 - burst->age)}},
                          kiln_flat(color));
    }
}

static void draw_explosion(Burst *burst) {
    static const uint32_t coats[] = {SMOKE, EMBER, FIRE, FLASH};
    KilnRandom puffs = burst->random;
    if (burst->flashes) {
        kiln_draw_glow(burst->list, burst->at, 4, faded(FIRE, 0.75F * (1 - burst->flown)));
    }
    kiln_draw_ring(burst->list, burst->at, 1 + 2 * burst->flown, 0.2F * (1 - burst->flown),
                   faded(WHITE, 0.7F));

    // The same puffs in each colour; the hotter the colour, the sooner it shrinks away.
    for (size_t coat = 0; coat < KILN_COUNT(coats); coat++) {
        float heat = (float)coat;
        float size = (1 - 0.14F * heat) * (1 - burst->age * burst->age * (1 + heat * 1.7F));
        burst->random = puffs;
        for (int i = 0; i < 9 && size > 0; i++) {
            float reach = i == 0 ? 0
                                 : roll(burst, 0.7F, 1.5F) * (0.45F + 0.55F * burst->flown) *
                                       (1 - 0.1F * heat);
            KilnPoint at = kiln_point_along(
                burst->at, kiln_direction((float)i / 8 + roll(burst, 0, 0.08F)), reach);
            kiln_draw_circle(burst->list, kiln_point_offset(at, 0, burst->age * 0.7F),
                             (i == 0 ? 1 : roll(burst, 0.45F, 0.8F)) * size, faded(coats[coat], 1));
        }
    }
    draw_sparks(burst, 14, 0, 0.5F, 3.4F, kiln_rgb(FLASH));
}

static void draw_knock_out(Burst *burst) {
    if (!draw_themed(burst, KILN_FLOURISH_BURST)) {
        draw_sparks(burst, 12, 0, 0.5F, 1.9F, burst->color);
    }
    float size = 0.72F * fminf(0.6F + burst->age * 6, 1);
    KilnPoint at = kiln_point_offset(burst->at, 0, 1 + 0.5F * burst->flown);
    kiln_draw_begin(burst->list,
                    kiln_group(kiln_transform(at, roll(burst, -0.035F, 0.035F), 1, false)));
    draw_caption(burst->list,
                 (KilnLabel){burst->knock_out, .size = size, .grow = 0.015F,
                             .font = KILN_FONT_COMIC, .align = KILN_ALIGN_CENTRE},
                 kiln_color_fade(kiln_rgb(FLASH), 5 * (1 - burst->age)));
    kiln_draw_end(burst->list);
}

void draw_moments(const KilnMatch *match, const KilnView *view, KilnDrawList *list) {
    static const struct {
        void (*draw)(Burst *burst);
        KilnTicks life;
    } sorts[] = {
        [MOMENT_DUST] = {draw_dust, 18},           [MOMENT_BLOW] = {draw_blow, 15},
        [MOMENT_WOUND] = {draw_wound, 13},         [MOMENT_RICOCHET] = {draw_ricochet, 11},
        [MOMENT_SPLINTERS] = {draw_splinters, 36}, [MOMENT_PICKUP] = {draw_pickup, 14},
        [MOMENT_FLAME] = {draw_licks, 22},         [MOMENT_EXPLOSION] = {draw_explosion, 34},
        [MOMENT_KNOCK_OUT] = {draw_knock_out, 50},
    };
    const Spectacle *spectacle = match->spectacle;
    uint32_t first =
        spectacle->moment_count > MOST_MOMENTS ? spectacle->moment_count - MOST_MOMENTS : 0;
    for (uint32_t i = first; i < spectacle->moment_count; i++) {
        const Moment *moment = &spectacle->moments[i % MOST_MOMENTS];
        float ticks = (float)(match->now.round.tick - moment->tick) - spectacle->lag;
        float age = fmaxf(ticks, 0) / (float)sorts[moment->kind].life;
        if (age < 1) {
            Burst burst = {list,
                           kiln_point(moment->at),
                           kiln_float(kiln_vec2_angle(moment->direction)),
                           age,
                           1 - (1 - age) * (1 - age) * (1 - age),
                           player_color(match, kiln_max(moment->player, 0)),
                           kiln_hash_number((uint64_t)moment->tick, (uint32_t)moment->at.x),
                           match->stage->scene->document->variant.gore,
                           !view->no_flashes,
                           match_words(match, "knock-out"),
                           outfit_of(match, moment->attacker),
                           profile_node(match, moment->weapon)};
            sorts[moment->kind].draw(&burst);
        }
    }
}
