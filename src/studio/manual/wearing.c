#include "studio/manual/wearing.h"

#include "author/member.h"
#include "author/written.h"
#include "kiln/profile.h"
#include "kits/common/rig.h"
#include "kits/cosmetic/cosmetic.h"

#include <math.h>

enum { SKETCH_COMMANDS = 1024 };

static json_t *list_slots(void) {
    json_t *slots = json_array();
    for (KilnWearSlot slot = KILN_WEAR_WEAPON; slot <= KILN_WEAR_TRAIL; slot++) {
        KilnSlotCaps caps = kiln_slot_caps(slot);
        json_t *anchors = json_array();
        for (uint32_t anchor = 0; anchor < KILN_COUNT(KilnAnchor_choices); anchor++) {
            if (kiln_slot_anchors(slot) & KILN_KIND(anchor)) {
                json_array_append_new(anchors, json_string(KilnAnchor_choices[anchor].name));
            }
        }
        json_array_append_new(
            slots, json_pack("{ss ss si si sf sf si si so}", "name",
                             KilnWearSlot_choices[slot].name, "doc", KilnWearSlot_choices[slot].doc,
                             "shapes", (int)caps.shapes, "reach", kiln_to_millimetres(caps.reach),
                             "area", kiln_to_millimetres(caps.area) / 1000.0, "opaque",
                             kiln_to_millimetres(caps.opaque) / 1000.0, "face",
                             kiln_to_millimetres(caps.face) / 10, "fade",
                             kiln_to_millimetres(caps.fade) / 10, "anchors", anchors));
    }
    return slots;
}

static json_t *list_anchors(void) {
    json_t *anchors = json_array();
    for (uint32_t i = 0; i < KILN_COUNT(KilnAnchor_choices); i++) {
        json_array_append_new(anchors, json_pack("{ss ss}", "name", KilnAnchor_choices[i].name,
                                                 "doc", KilnAnchor_choices[i].doc));
    }
    return anchors;
}

static json_t *millimetres(KilnPoint point) {
    return json_pack("[ii]", (int)lroundf(point.x * 1000), (int)lroundf(point.y * 1000));
}

// Without its outline, which is no part of what a new colour covers.
static KilnRect bounds_of(Figure figure, KilnDrawList *list) {
    figure.stroke = 0;
    kiln_draw_list_clear(list);
    kiln_figure_draw(list, &figure);
    return kiln_draw_list_bounds(list, 0);
}

static const char *place_words(KilnArena *arena, KilnRect part, KilnRect whole) {
    KilnPoint middle = kiln_point_lerp(part.min, part.max, 0.5F);
    float along = (middle.x - whole.min.x) / (whole.max.x - whole.min.x);
    float up = (middle.y - whole.min.y) / (whole.max.y - whole.min.y);
    bool held = part.min.x <= 0 && part.max.x >= 0 && part.min.y <= 0 && part.max.y >= 0;
    return kiln_arena_print(arena, "%s%s",
                            held           ? "at the grip"
                            : along < 0.3F ? "at the back"
                            : along > 0.7F ? "at the front"
                                           : "in the middle",
                            held         ? ""
                            : up > 0.8F  ? ", on top"
                            : up < 0.35F ? ", underneath"
                                         : "");
}

static json_t *list_parts(const KilnNode *weapon, KilnDrawList *list, KilnArena *arena) {
    const KilnNode *look = ((const KilnItemParams *)weapon->params)->look.node;
    Figures figures = kiln_rig_parts(look);
    json_t *parts = json_array();
    for (uint32_t i = 0; i < figures.count; i++) {
        const Figure *figure = &figures.items[i];
        KilnRect bounds = bounds_of(*figure, list);
        json_array_append_new(
            parts, json_pack("{ss ss ss so so}", "kind", FigureKind_choices[figure->kind].name,
                             "fill", written_color(arena, figure->fill.color), "place",
                             place_words(arena, bounds, look->picture->bounds), "min",
                             millimetres(bounds.min), "max", millimetres(bounds.max)));
    }
    return parts;
}

json_t *wearing_topic_describe(const Call *call) {
    json_t *poses = json_array();
    for (uint32_t i = 0; i < call->game->pose_count; i++) {
        json_array_append_new(poses, json_string(call->game->poses[i].name));
    }
    json_t *budgets = json_object();
    for (KilnTier tier = KILN_TIER_LOW; tier <= KILN_TIER_HIGH; tier++) {
        json_object_set_new(budgets, KilnTier_choices[tier].name,
                            json_integer(kiln_outfit_budget(tier)));
    }
    KilnDrawList list;
    kiln_draw_list_init(&list, call->arena, SKETCH_COMMANDS);
    json_t *weapons = json_array();
    for (uint32_t i = 0; kiln_engine_weapon(call->engine, i); i++) {
        const KilnNode *weapon = kiln_engine_weapon(call->engine, i);
        json_array_append_new(weapons, json_pack("{ss so}", "name", weapon->id, "parts",
                                                 list_parts(weapon, &list, call->arena)));
    }
    return json_pack("{so so so so so}", "slots", list_slots(), "budgets", budgets, "anchors",
                     list_anchors(), "poses", poses, "weapons", weapons);
}

static int number_at(const json_t *object, const char *key) {
    return (int)json_integer_value(json_object_get(object, key));
}

static double metres_at(const json_t *part, const char *key, size_t axis) {
    return (double)json_integer_value(json_array_get(json_object_get(part, key), axis)) / 1000;
}

static void write_names(FILE *out, const json_t *names) {
    for (size_t i = 0; i < json_array_size(names); i++) {
        fprintf(out, "%s`%s`", i ? ", " : "", json_string_value(json_array_get(names, i)));
    }
}

static void write_slots(FILE *out, const json_t *description) {
    const json_t *slots = json_object_get(description, "slots");
    fputs("| Slot | What it is | Shapes | Reach | Area | Opaque | Face | Fade | Anchors "
          "|\n|---|---|---|---|---|---|---|---|---|\n",
          out);
    for (size_t i = 0; i < json_array_size(slots); i++) {
        const json_t *slot = json_array_get(slots, i);
        const json_t *anchors = json_object_get(slot, "anchors");
        fprintf(out, "| `%s` | %s | %d | %gm | %gm\u00b2 | ", member_text(slot, "name"),
                member_text(slot, "doc"), number_at(slot, "shapes"),
                number_at(slot, "reach") / 1000.0, json_real_value(json_object_get(slot, "area")));
        if (number_at(slot, "fade") > 0) {
            fprintf(out, "%gm\u00b2 | %d%% | %d%% | ",
                    json_real_value(json_object_get(slot, "opaque")), number_at(slot, "face"),
                    number_at(slot, "fade"));
        } else {
            fputs("| | | ", out);
        }

        // Where it may use most of them, it is shorter to say which it may not.
        bool most = 4 * json_array_size(anchors) > 3 * KILN_COUNT(KilnAnchor_choices);
        const char *lead = "All but";
        for (uint32_t anchor = 0; most && anchor < KILN_COUNT(KilnAnchor_choices); anchor++) {
            if (!(kiln_slot_anchors((KilnWearSlot)i) & KILN_KIND(anchor))) {
                fprintf(out, "%s `%s`", lead, KilnAnchor_choices[anchor].name);
                lead = ",";
            }
        }
        write_names(out, most ? NULL : anchors);
        fputs(" |\n", out);
    }
    const json_t *budgets = json_object_get(description, "budgets");
    fprintf(
        out,
        "\nShapes are those of its art, without particles, ribbons and auras. Reach is that of a "
        "rig from its anchor, in each direction. Area is what it may add to its wearer, and opaque "
        "the part of that which may be solid away from the body. Face is how much of the player's "
        "colour it may hide there, and fade how much of its wearer it may lose against an arena. A "
        "whole "
        "outfit may take %d shapes on the low tier, %d on medium and %d on high.\n",
        number_at(budgets, "low"), number_at(budgets, "medium"), number_at(budgets, "high"));
}

static void write_weapons(FILE *out, const json_t *weapons) {
    fputs("\nA weapon's `parts` go from back to front. It points right, and its grip is at the "
          "origin.\n\n"
          "| Weapon | Part | Looks like | Left to right | Bottom to top |\n|---|---|---|---|---|\n",
          out);
    for (size_t i = 0; i < json_array_size(weapons); i++) {
        const json_t *weapon = json_array_get(weapons, i);
        const json_t *parts = json_object_get(weapon, "parts");
        for (size_t j = 0; j < json_array_size(parts); j++) {
            const json_t *part = json_array_get(parts, j);
            fprintf(out, "| `%s` | %zu | A `%s` %s %s | %.2fm to %.2fm | %.2fm to %.2fm |\n",
                    member_text(weapon, "name"), j, member_text(part, "fill"),
                    member_text(part, "kind"), member_text(part, "place"),
                    metres_at(part, "min", 0), metres_at(part, "max", 0), metres_at(part, "min", 1),
                    metres_at(part, "max", 1));
        }
    }
}

void wearing_topic_write(FILE *out, const json_t *description) {
    fputs("\n## For cosmetics\n\n", out);
    write_slots(out, description);
    fputs("\nOn an anchor, x is forward and y is up the body, unless it says otherwise.\n\n"
          "| Anchor | Where it is |\n|---|---|\n",
          out);
    const json_t *anchors = json_object_get(description, "anchors");
    for (size_t i = 0; i < json_array_size(anchors); i++) {
        const json_t *anchor = json_array_get(anchors, i);
        fprintf(out, "| `%s` | %s |\n", member_text(anchor, "name"), member_text(anchor, "doc"));
    }
    fputs("\nPoses, for `--pose`: ", out);
    write_names(out, json_object_get(description, "poses"));
    fputs(".\n", out);
    write_weapons(out, json_object_get(description, "weapons"));
}
