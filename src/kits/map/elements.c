// What an author says that an arena's elements are, for films and tools that look for a place.
#include "kiln/block.h"

#define ELEMENT_KINDS(V) \
    V(ELEMENT_FLOOR, "floor", "Ground to stand on.") \
    V(ELEMENT_WALL, "wall", "An upright face.") \
    V(ELEMENT_CEILING, "ceiling", "A roof.") \
    V(ELEMENT_PLATFORM, "platform", "A ledge with air beneath it.") \
    V(ELEMENT_DROP, "drop", "An edge with a long fall.") \
    V(ELEMENT_GAP, "gap", "A break in the ground.") \
    V(ELEMENT_STAIRS, "stairs", "Steps.") \
    V(ELEMENT_SLOPE, "slope", "A ramp.") \
    V(ELEMENT_PILLAR, "pillar", "A narrow upright.") \
    V(ELEMENT_OPENING, "opening", "A doorway, a window or a portal.") \
    V(ELEMENT_HANGING, "hanging", "Something heavy overhead.") \
    V(ELEMENT_EXPLOSIVE, "explosive", "It can blow up.") \
    V(ELEMENT_BREAKABLE, "breakable", "It can be smashed.") \
    V(ELEMENT_SHARP, "sharp", "Spikes or a blade.") \
    V(ELEMENT_HOT, "hot", "Fire or lava.") \
    V(ELEMENT_ELECTRIC, "electric", "Live wires or a beam.") \
    V(ELEMENT_LIQUID, "liquid", "Something to fall into.") \
    V(ELEMENT_MOVING, "moving", "It travels or turns.") \
    V(ELEMENT_BOUNCY, "bouncy", "It throws what meets it.") \
    V(ELEMENT_CLIMBABLE, "climbable", "A ladder or a vine.") \
    V(ELEMENT_FIELD, "field", "Wind, or a change of gravity.") \
    V(ELEMENT_CONTROL, "control", "A plate, a switch or a sensor.") \
    V(ELEMENT_SUPPLY, "supply", "Where things appear.") \
    V(ELEMENT_DANGER, "danger", "It harms in some other way.") \
    V(ELEMENT_OTHER, "other", "None of these.")
KILN_ENUM(ElementKind, ELEMENT_KINDS);

#define TAG(F, R) \
    F(R, 1, KilnRefs, of, "The elements that it describes.", .to = "element", .names = true, \
      .lone = true, .fewest = 1, .most = 32) \
    F(R, 2, ElementKind, kind, "What they are.") \
    F(R, 3, KilnInt, tier, "How much they stand out, from 1, the most.", .min = "1", .max = "3", \
      .def = "2") \
    F(R, 4, KilnBool, hazard, "Whether they are something to be afraid of.", .def = "false") \
    F(R, 5, KilnNames, uses, "What a film may do with them, such as \"slam\".", .lone = true, \
      .most = 8)
KILN_RECORD(Tag, TAG);
KILN_LIST(Tags, Tag);

#define ELEMENTS_PARAMS(F, R) \
    F(R, 1, Tags, tags, "At most one for each element.", .fewest = 1, .most = 64)
KILN_RECORD(ElementsParams, ELEMENTS_PARAMS);

static const KilnRef *first_mention(Tags tags, const KilnNode *node) {
    for (const Tag *tag = tags.items; tag < tags.items + tags.count; tag++) {
        for (uint32_t i = 0; i < tag->of.count; i++) {
            if (tag->of.items[i].node == node) {
                return &tag->of.items[i];
            }
        }
    }
    return NULL;
}

static void elements_check(KilnCheck *check, const void *params) {
    Tags tags = ((const ElementsParams *)params)->tags;
    for (const Tag *tag = tags.items; tag < tags.items + tags.count; tag++) {
        for (const KilnRef *of = tag->of.items; of < tag->of.items + tag->of.count; of++) {
            if (of->node && of->node->document != check->node->document) {
                kiln_check_report(check,
                                  (KilnProblem){KILN_PLACE(*of), "no-effect",
                                                "this element is in another map", "Tag it there."});
            } else if (of->node && first_mention(tags, of->node) != of) {
                kiln_check_report(check, (KilnProblem){KILN_PLACE(*of), "duplicate-id",
                                                       "this element has a tag already",
                                                       "Keep one of the two."});
            }
        }
    }
}

static void elements_build(KilnBuild *build, const void *params) {
    Tags tags = ((const ElementsParams *)params)->tags;
    for (const Tag *tag = tags.items; tag < tags.items + tags.count; tag++) {
        for (uint32_t i = 0; i < tag->of.count; i++) {
            kiln_build_tag(build,
                           (KilnTag){tag->of.items[i].node, ElementKind_choices[tag->kind].name,
                                     tag->tier, tag->hazard, tag->uses.items, tag->uses.count});
        }
    }
}

const KilnBlock kiln_map_elements = {
    .name = "map.elements",
    .id = 34,
    .summary = "Tags that say what an arena's elements are, and what a film may do with them.",
    .known_as = "labels, metadata",
    .details = "They change nothing in play. `kiln export geometry` lists a tag for every element, "
               "and works out from its shape and its zones any that is not given here.",
    .determinism = KILN_SIM,
    .params = &ElementsParams_type,
    .kinds = "map",
    .most = 1,
    .sentence = "tags the arena's elements for films and tools",
    .check = elements_check,
    .build = elements_build,
};
