#include "kits/map/art/spray.h"

#define TAIL 0.1F // The share of its life that a particle is smeared over.

static KilnPoint flight(const Spray *spray, KilnPoint way, float age) {
    return kiln_point_offset(kiln_point_along(spray->at, way, age * (1.5F - 0.5F * age)), 0,
                             -spray->fall * age * age);
}

static void draw_particle(KilnDrawList *list, const Spray *spray, KilnRandom random, float age) {
    float angle = spray->heading + kiln_random_float(&random, -spray->spread, spray->spread);
    float reach = spray->reach * kiln_random_float(&random, 0.4F, 1);
    float size = spray->size * kiln_random_float(&random, 0.5F, 1);
    KilnPoint way = kiln_point_along((KilnPoint){0}, kiln_direction(angle), reach);
    kiln_draw_capsule(list, flight(spray, way, fmaxf(age - TAIL, 0)), flight(spray, way, age),
                      size * (1 - age * age),
                      kiln_flat(kiln_color_mix(spray->color, spray->end_color, age)));
}

void kiln_spray_burst(KilnDrawList *list, Spray spray, float age) {
    for (int i = 0; i < spray.count && age >= 0 && age < 1; i++) {
        draw_particle(list, &spray, kiln_hash_number(spray.seed, (uint64_t)i), age);
    }
}

void kiln_spray_stream(KilnDrawList *list, Spray spray, float time) {
    for (int i = 0; i < spray.count; i++) {
        float lives = fabsf(time) + (float)i / (float)spray.count;
        KilnRandom random = kiln_hash_number(spray.seed + (uint64_t)i, (uint64_t)lives);
        draw_particle(list, &spray, random, kiln_fraction(lives));
    }
}
