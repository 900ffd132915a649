// Draws a word. Within its group the unit is the em, and the origin is the middle of the line.
#include "kiln/art.h"
#include "kits/common/ease.h"
#include "kits/common/strings.h"

#include <math.h>

#define CAPITAL_HEIGHT 0.7F // In ems.

enum { BURST_TIPS = 14, EDGE_COLOR = 0x1b1730 };

static void draw_burst(KilnDrawList *list, const KilnInscription *word, float width) {
    KilnColor color = word->burst.color;
    KilnRandom random = kiln_hash_text(KILN_HASH_START, word->grain);
    KilnPoint radii = {width * 0.55F + 0.45F, 0.72F + width * 0.06F};
    KilnPoint points[2 * BURST_TIPS];
    for (int i = 0; i < 2 * BURST_TIPS; i++) {
        float turn = ((float)i + kiln_random_float(&random, -0.25F, 0.25F)) / (2 * BURST_TIPS);
        float reach = i % 2 ? 0 : kiln_random_float(&random, 0.4F, 0.75F);
        KilnPoint way = kiln_direction(turn);
        points[i] = (KilnPoint){way.x * (radii.x + reach), way.y * (radii.y + reach)};
    }
    kiln_draw_stroke(list, (KilnStroke){points, 2 * BURST_TIPS, 0.14F, true},
                     kiln_flat(kiln_rgb(EDGE_COLOR)));
    kiln_draw_path(list, (KilnPath){.points = points, .count = 2 * BURST_TIPS},
                   kiln_radial((KilnPoint){0, 0}, kiln_color_shade(color, 0.4F), radii.x, color));
}

static void draw_plate(KilnDrawList *list, float width) {
    KilnRoundBox plate = {.half_size = {width / 2 + 0.5F, 0.78F}, .corner = 0.36F};
    kiln_draw_box(list, plate, kiln_flat(kiln_color_fade(kiln_rgb(0xffffff), 0.35F)));
    plate = (KilnRoundBox){.half_size = {width / 2 + 0.44F, 0.72F}, .corner = 0.3F};
    kiln_draw_box(list, plate,
                  kiln_linear((KilnPoint){0, 0.72F}, kiln_rgb(0x353055), (KilnPoint){0, -0.72F},
                              kiln_rgb(EDGE_COLOR)));
}

static void draw_letters(KilnDrawList *list, const KilnInscription *word, float room) {
    bool comic = word->style == KILN_LETTERS_COMIC;
    KilnColor fill = word->fill;
    KilnLabel label = {.text = word->text,
                       .at = {0, -CAPITAL_HEIGHT / 2},
                       .size = 1,
                       .max_width = room,
                       .grow = comic && !kiln_strings_intricate(word->text) ? 0.025F : 0,
                       .font = comic ? KILN_FONT_COMIC : KILN_FONT_INTERFACE,
                       .align = KILN_ALIGN_CENTRE};
    KilnLabel edge = label;
    edge.grow = comic ? 0.11F : 0.06F;
    if (word->style != KILN_LETTERS_BANNER) {
        kiln_draw_label(list, edge, kiln_flat(kiln_rgb(EDGE_COLOR)));
    }
    if (comic) {
        edge.at = kiln_point_offset(edge.at, 0.04F, -0.07F);
        kiln_draw_label(list, edge, kiln_flat(kiln_rgb(EDGE_COLOR)));
    }
    kiln_draw_label(list, label,
                    kiln_linear((KilnPoint){0, 0.3F}, kiln_color_shade(fill, comic ? 0.35F : 0),
                                (KilnPoint){0, -0.1F}, fill));
}

void kiln_art_word(KilnDrawList *list, const KilnInscription *word, KilnTransform place,
                   KilnFix presence) {
    bool springs = word->style == KILN_LETTERS_COMIC;
    float full_em = word->size / CAPITAL_HEIGHT;
    float em = full_em * (springs ? kiln_float(kiln_ease(EASE_BACK, presence)) : 1);
    KilnGroup group = kiln_group(kiln_transform_compose(
        place, kiln_transform((KilnPoint){0, 0}, word->angle, em, word->backward)));
    group.opacity = fminf(kiln_float(presence) * (springs ? 2 : 1), 1);

    float most = word->width > 0 ? word->width / full_em : INFINITY;
    float width = fminf(kiln_strings_width(word->text), most);
    kiln_draw_begin(list, group);
    if (word->burst.given) {
        draw_burst(list, word, width);
    }
    if (word->style == KILN_LETTERS_BANNER) {
        draw_plate(list, width);
    }
    draw_letters(list, word, fminf(width * 1.1F + 0.3F, most));
    kiln_draw_end(list);
}
