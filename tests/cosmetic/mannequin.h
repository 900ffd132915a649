// A wearer that belongs to no game, in cosmetics that are written in the test.
#ifndef KILN_TESTS_COSMETIC_MANNEQUIN_H
#define KILN_TESTS_COSMETIC_MANNEQUIN_H

#include "support/gallery.h"

#include "kiln/wear.h"

// One cosmetic is the text of its blocks, which begins with WORN.
#define WORN_WITH(slot, more) "{'b':'cos.item','id':'item','p':{'slot':'" slot "'" more "}}"
#define WORN(slot) WORN_WITH(slot, "")
#define SKIN(weapon) WORN_WITH("weapon", ",'weapons':'builtin:weapon/" weapon "'")
#define ITEMS(...) MAP(__VA_ARGS__)

#define RIG(id, part) BLOCK("rig", id, "'parts':[{" part "}]")
#define ART(params) BLOCK("cos.art", "art", params)
#define REACT(id, event, more) BLOCK("cos.react", id, "'event':'" event "'" more)
#define EMITTER(id, on, more) BLOCK("cos.emitter", id, "'preset':'snow','on':'" on "'" more)
#define FILM_RULE(params) BLOCK("cos.filmrule", "rule", params)
#define CHIME BLOCK("synth", "chime", "'layers':[{'pitch':'660Hz'}]")

// A disc with a radius of 5 cm, and that on an anchor.
#define DOT(fill) RIG("dot", "'kind':'circle','radius':'5cm','fill':'" fill "'")
#define DOT_ON(on, fill, more) DOT(fill) ART("'rig':'dot','on':'" on "'" more)

#define assert_at(point, wanted_x, wanted_y) \
    do { \
        KilnPoint found = (point); \
        assert_near(found.x, wanted_x, 0.002); \
        assert_near(found.y, wanted_y, 0.002); \
    } while (0)

enum { WEARER_COLOR = 0x3080f0, WEARER_INK = 0x101020, EVERY_DEPTH = -1 };

typedef struct Mannequin {
    KilnOutfit *outfit;
    KilnConduct conduct; // It stands at the origin, unarmed, until a test changes it.
    float lag;
    bool no_flashes;
    KilnDrawList list; // What was last drawn.
} Mannequin;

// Limbs have a radius of 7 cm, hands 9 cm and the trunk 10 cm. Outlines are 4 cm wide.
extern const KilnPhysique mannequin_physique;

// Each item has a pack of its own. The loadout lasts until the mannequin is closed.
KilnLoadout mannequin_loadout(Blocks items);

// Takes off what it wore before.
Mannequin *mannequin_wear_for(Blocks items, KilnVariant variant);
Mannequin *mannequin_wear_on(Blocks items, KilnTier tier);
Mannequin *mannequin_wear(Blocks items); // On the high tier.
int mannequin_close(void **state);

const KilnEngine *mannequin_engine(void);
const KilnNode *weapon_called(const char *id);

// The codes of an item's errors, joined by spaces.
const char *mannequin_problems(const char *item);

// Moves right by so many metres before each tick.
void mannequin_run(int ticks, float stride);
void mannequin_wait(int ticks);
void mannequin_do(KilnDeed deed); // In one tick.
void mannequin_turn(void);        // To face the other way, mirrored about x = 0.

// "ID.SIGNAL" of one of its items, counted in order of slot.
int mannequin_signal(uint32_t item, const char *name);

KilnWearing mannequin_wearing(void);

// In metres.
Marks mannequin_draw_at(int depth);
Marks mannequin_draw(void);
Marks mannequin_draw_weapon(void);

// That of the first group that has one, in what was last drawn, or an empty one.
KilnGlaze mannequin_glaze(void);

int count_of(Marks marks, KilnCommandKind kind);
int count_colored(Marks marks, uint32_t rgb);
KilnRect bounds_of(Marks marks);
uint64_t digest_of(Marks marks); // Of their kinds, places and colours.

static inline uint32_t rgb_of(KilnColor color) {
    return (uint32_t)color.r << 16 | (uint32_t)color.g << 8 | color.b;
}
const KilnCosmetic *mannequin_first_item(const Mannequin *wearer);
KilnSoundList mannequin_listen(const Mannequin *wearer);

#endif
