// What is fixed to a wearer: items and their slots, anchors and art, and what is refused.
#include "mannequin.h"

#include "kiln/profile.h"

#include <math.h>
#include <stdio.h>

#define RED "#ff0000"
#define GREEN "#00ff00"
#define ANCHORS(params) BLOCK("cos.anchors", "spot", params)
#define CLOTH(more) WORN("outfit") ART("'kind':'cloth'," more)
#define WEAPON_ART(id, more) BLOCK("cos.art", id, "'kind':'weapon'" more)
#define BAR(length) RIG("bar", "'kind':'box','size':['" length "','8cm'],'fill':'" GREEN "'")
#define LAYERS(list) BLOCK("mat.layers", "coat", "'layers':[" list "]")
#define LAYER(kind, colors, more) "{'kind':'" kind "','colors':" colors more "}"
#define BASE LAYER("base", "'" RED "'", "")
#define ANIMATE(kind, target, more) \
    BLOCK("mat.animate", "move", "'kind':'" kind "','target':'" target "','period':'1s'" more)
#define COATED(material) WORN("hat") DOT_ON("crown", "#ffffff", ",'material':" material)
#define PREMIUM(params) BLOCK("cos.premium", "extras", params)
#define SIX(part) part "," part "," part "," part "," part "," part
#define SPECK "{'kind':'circle','radius':'1cm'}"

static char text[1024];
#define FORMAT(...) (snprintf(text, sizeof text, __VA_ARGS__), text)

// cos.item

TEST(every_slot_can_be_worn_and_shows_when_it_should) {
    static const char *const anchors[KILN_WEAR_SLOT_COUNT] = {[KILN_WEAR_WEAPON] = "grip",
                                                              [KILN_WEAR_HAT] = "crown",
                                                              [KILN_WEAR_FACE] = "face",
                                                              [KILN_WEAR_HAIR] = "head",
                                                              [KILN_WEAR_PLATE] = "plate"};
    static const KilnOccasion only[KILN_WEAR_SLOT_COUNT] = {[KILN_WEAR_WIN_DANCE] =
                                                                KILN_CELEBRATING,
                                                            [KILN_WEAR_EMOTE] = KILN_EMOTING,
                                                            [KILN_WEAR_POSE] = KILN_POSING};
    for (int slot = 0; slot < KILN_WEAR_SLOT_COUNT; slot++) {
        Mannequin *wearer = mannequin_wear(
            ITEMS(FORMAT(WORN("%s") DOT_ON("%s", RED, ""), KilnWearSlot_choices[slot].name,
                         anchors[slot] ? anchors[slot] : "neck")));
        wearer->conduct.actor.weapon = weapon_called("sword");
        for (KilnOccasion occasion = KILN_FIGHTING; occasion <= KILN_ACTING; occasion++) {
            wearer->conduct.occasion = occasion;
            bool shows = slot != KILN_WEAR_PLATE && (!only[slot] || only[slot] == occasion);
            assert_int_equal(mannequin_draw().count, shows);

            KilnWearing wearing = mannequin_wearing();
            kiln_draw_list_clear(&wearer->list);
            kiln_outfit_draw_plate(wearer->outfit, &wearing, &wearer->list);
            assert_int_equal(marks_in(&wearer->list, NULL).count, slot == KILN_WEAR_PLATE);
        }
    }
}

TEST(a_hat_is_over_hair_and_the_first_item_for_a_slot_or_a_weapon_counts) {
    mannequin_wear(ITEMS(WORN("hat") DOT_ON("head", RED, ""),
                         WORN("hair") DOT_ON("head", GREEN, ""),
                         WORN("hat") DOT_ON("head", "#0000ff", "")));
    Marks marks = mannequin_draw();
    assert_int_equal(marks.count, 2);
    assert_int_equal(rgb_of(marks.items[1].color), 0xff0000);

    Mannequin *wearer = mannequin_wear(
        ITEMS(SKIN("smg") DOT_ON("grip", RED, ""), WORN("weapon") DOT_ON("grip", GREEN, "")));
    assert_int_equal(mannequin_draw().count, 0);
    for (int smg = 0; smg < 2; smg++) {
        wearer->conduct.actor.weapon = weapon_called(smg ? "smg" : "rifle");
        marks = mannequin_draw();
        assert_int_equal(marks.count, 1);
        assert_int_equal(rgb_of(marks.items[0].color), smg ? 0xff0000 : 0x00ff00);
    }
}

TEST(an_item_tells_a_shop_of_itself_and_its_blocks_of_its_wearer) {
    Mannequin *wearer = mannequin_wear(ITEMS(
        WORN_WITH("hat", ",'rarity':'epic','source':'pass','description':'Tall.','set':'gala',"
                         "'showcase':'#102030','hidden':true,'variantOf':'my.hat'")));
    const KilnCosmetic *item = mannequin_first_item(wearer);
    assert_string_equal(KilnRarity_choices[item->rarity].name, "epic");
    assert_true(item->source == KILN_OFFER_PASS && item->hidden && !item->premium);
    assert_string_equal(FORMAT("%s %s %s", item->description, item->set, item->variant_of),
                        "Tall. gala my.hat");
    assert_int_equal(rgb_of(item->showcase), 0x102030);
    assert_int_equal(mannequin_signal(0, "item.health"), 100);

    mannequin_wait(30);
    assert_int_equal(mannequin_signal(0, "item.still"), 30);
    assert_false(mannequin_signal(0, "item.armed") || mannequin_signal(0, "item.airborne"));
    wearer->conduct.health = 40;
    wearer->conduct.airborne = true;
    wearer->conduct.actor.weapon = weapon_called("smg");
    mannequin_run(1, 3.5F / KILN_TICK_RATE); // Half of Brawl's run.
    assert_int_equal(mannequin_signal(0, "item.health"), 40);
    assert_int_equal(mannequin_signal(0, "item.speed"), 50);
    assert_int_equal(mannequin_signal(0, "item.still"), 0);
    assert_true(mannequin_signal(0, "item.armed") && mannequin_signal(0, "item.airborne"));
    mannequin_run(1, 10); // Through a portal.
    assert_int_equal(mannequin_signal(0, "item.speed"), 0);
}

// cos.anchors

// A head has a radius of 24 cm. The pistol's tip is 35 cm ahead of its grip, and 10 cm above it.
TEST(every_anchor_is_where_it_says_facing_either_way) {
    static const struct {
        const char *name;
        int count;
        struct {
            KilnPoint at, along;
            KilnDepth depth;
        } mounts[2];
    } anchors[] = {
        {"crown", 1, {{{0, 1.88F}, {1, 0}, KILN_DEPTH_FRONT}}},
        {"head", 1, {{{0, 1.64F}, {1, 0}, KILN_DEPTH_HEAD}}},
        {"face", 1, {{{0.074F, 1.64F}, {1, 0}, KILN_DEPTH_FRONT}}},
        {"neck", 1, {{{0, 1.4F}, {1, 0}, KILN_DEPTH_TRUNK}}},
        {"chest", 1, {{{0, 1.15F}, {1, 0}, KILN_DEPTH_TRUNK}}},
        {"back", 1, {{{0, 1.25F}, {1, 0}, KILN_DEPTH_BEHIND}}},
        {"hips", 1, {{{0, 0.9F}, {1, 0}, KILN_DEPTH_TRUNK}}},
        {"shoulders",
         2,
         {{{0, 1.35F}, {-1, 0}, KILN_DEPTH_BACK_LIMBS},
          {{0, 1.35F}, {1, 0}, KILN_DEPTH_FRONT_LIMBS}}},
        {"elbows",
         2,
         {{{-0.3F, 1.35F}, {-1, 0}, KILN_DEPTH_BACK_LIMBS},
          {{0.3F, 1.35F}, {1, 0}, KILN_DEPTH_FRONT_LIMBS}}},
        {"hands",
         2,
         {{{-0.3F, 1.05F}, {0, -1}, KILN_DEPTH_BACK_LIMBS},
          {{0.6F, 1.35F}, {1, 0}, KILN_DEPTH_WEAPON}}},
        {"front-hand", 1, {{{0.6F, 1.35F}, {1, 0}, KILN_DEPTH_WEAPON}}},
        {"back-hand", 1, {{{-0.3F, 1.05F}, {0, -1}, KILN_DEPTH_BACK_LIMBS}}},
        {"knees",
         2,
         {{{0, 0.5F}, {0, -1}, KILN_DEPTH_BACK_LIMBS},
          {{0.4F, 0.9F}, {1, 0}, KILN_DEPTH_FRONT_LIMBS}}},
        {"feet",
         2,
         {{{0, 0.07F}, {1, 0}, KILN_DEPTH_BACK_LIMBS},
          {{0.4F, 0.5F}, {1, 0}, KILN_DEPTH_FRONT_LIMBS}}},
        {"grip", 1, {{{0.6F, 1.35F}, {1, 0}, KILN_DEPTH_WEAPON}}},
        {"muzzle", 1, {{{0.95F, 1.45F}, {1, 0}, KILN_DEPTH_WEAPON}}},
        {"ground", 1, {{{0, 0}, {1, 0}, KILN_DEPTH_WAKE}}},
    };
    for (size_t i = 0; i < KILN_COUNT(anchors); i++) {
        Mannequin *wearer =
            mannequin_wear(ITEMS(FORMAT(WORN("kill-fx") DOT_ON("%s", RED, ""), anchors[i].name)));
        wearer->conduct.actor.weapon = weapon_called("pistol");
        for (int turn = 0; turn < 2; turn++, mannequin_turn()) {
            float facing = wearer->conduct.actor.facing;
            assert_int_equal(mannequin_draw().count, anchors[i].count);
            for (int j = 0; j < anchors[i].count; j++) {
                KilnPoint along = anchors[i].mounts[j].along;
                Marks marks = mannequin_draw_at((int)anchors[i].mounts[j].depth);
                assert_int_equal(marks.count, 1);
                KilnTransform place = marks.items[0].transform;
                assert_at(place.origin, facing * anchors[i].mounts[j].at.x,
                          anchors[i].mounts[j].at.y);
                assert_at(place.x_axis, facing * along.x, along.y);
                assert_at(place.y_axis, facing * -along.y, along.x);
                assert_int_equal(marks.items[0].color.r < 255, // The far side is in shade.
                                 anchors[i].mounts[j].depth == KILN_DEPTH_BACK_LIMBS);
            }
        }
        wearer->conduct.actor.bones = 0;
        assert_int_equal(mannequin_draw().count, 0);
    }
}

TEST(a_weapons_anchors_lie_on_it_and_turn_with_its_aim) {
    Mannequin *wearer = mannequin_wear(ITEMS(WORN("weapon") DOT_ON("stock", RED, "") BLOCK(
        "cos.art", "clip", "'rig':'dot','on':'magazine'")));
    wearer->conduct.actor.weapon = weapon_called("rifle");
    KilnRect rifle = bounds_of(mannequin_draw_weapon());
    wearer->conduct.actor.aim = 0.25F; // Straight up, from the hand at (0.6 m, 1.35 m).
    for (int turn = 0; turn < 2; turn++, mannequin_turn()) {
        float facing = wearer->conduct.actor.facing;
        Marks marks = mannequin_draw();
        assert_at(marks.items[0].centre, facing * 0.5F, 1.35F + rifle.min.x);
        KilnPoint magazine = marks.items[1].centre;
        assert_true(magazine.y > 1.35F && magazine.y < 1.35F + rifle.max.x / 2);
        assert_true(facing * magazine.x > 0.6F && facing * magazine.x < 0.6F - rifle.min.y);
    }
}

TEST(an_anchor_is_offset_along_its_bone_and_may_stay_upright) {
    for (int turns = 0; turns < 2; turns++) {
        Mannequin *wearer = mannequin_wear(
            ITEMS(FORMAT(WORN("hat") ANCHORS("'kind':'head','offset':['0m','30cm'],'turns':%s")
                             DOT_ON("spot", RED, ""),
                         turns ? "true" : "false")));
        wearer->conduct.actor.joints[KILN_JOINT_HEAD] = (KilnPoint){0.24F, 1.4F}; // A deep bow.
        KilnTransform place = mannequin_draw().items[0].transform;
        assert_at(place.origin, 0.54, 1.4);
        assert_at(place.y_axis, turns, !turns);
    }
}

TEST(an_orbit_goes_round_the_head_and_behind_it) {
    mannequin_wear(ITEMS(WORN("hat") ANCHORS(
        "'kind':'orbit','count':2,'radius':'40cm','period':'2s'") DOT_ON("spot", RED, "")));
    KilnRect across = bounds_of(mannequin_draw());
    assert_at(across.min, -0.45, 1.59);
    assert_at(across.max, 0.45, 1.69);
    mannequin_wait(30);
    assert_at(mannequin_draw_at(KILN_DEPTH_BEHIND).items[0].centre, 0, 1.76);
    assert_at(mannequin_draw_at(KILN_DEPTH_FRONT).items[0].centre, 0, 1.52);
}

TEST(the_ground_is_lost_in_the_air_and_a_knock_out_is_kept_for_two_seconds) {
    Mannequin *wearer = mannequin_wear(ITEMS(WORN("aura") DOT_ON("ground", RED, "")));
    wearer->conduct.airborne = true;
    mannequin_wait(1);
    assert_int_equal(mannequin_draw().count, 0);

    mannequin_wear(ITEMS(WORN("kill-fx") DOT_ON("knock-out", RED, "")));
    mannequin_wait(5);
    assert_int_equal(mannequin_draw().count, 0);
    wearer->conduct.knock_out = (KilnPoint){7, 2};
    mannequin_do(KILN_DEED_KNOCK_OUT);
    wearer->conduct.knock_out = (KilnPoint){0, 0};
    mannequin_run(120, 0.1F);
    assert_at(mannequin_draw().items[0].centre, 7, 2);
    mannequin_wait(1);
    assert_int_equal(mannequin_draw().count, 0);
}

// cos.art

TEST(a_rig_is_placed_turned_and_sized_and_shows_by_its_wire_and_tier) {
    Blocks hat = ITEMS(WORN("hat") DOT_ON(
        "crown", RED,
        ",'at':['10cm','5cm'],'angle':'90deg','scale':'200%','depth':'behind','tier':'medium',"
        "'zoom':{'expr':'item.health / 100','else':'100%'},'show':'!item.airborne'"));
    Mannequin *wearer = mannequin_wear_on(hat, KILN_TIER_MEDIUM);
    wearer->conduct.health = 25;
    mannequin_wait(1);
    KilnTransform place = mannequin_draw_at(KILN_DEPTH_BEHIND).items[0].transform;
    assert_at(place.origin, 0.1, 1.93);
    assert_at(place.x_axis, 0, 0.5);
    assert_int_equal(mannequin_draw().count, 1);
    wearer->conduct.airborne = true;
    mannequin_wait(1);
    assert_int_equal(mannequin_draw().count, 0);

    mannequin_wear_on(hat, KILN_TIER_LOW);
    assert_int_equal(mannequin_draw().count, 0);
    assert_int_equal(kiln_outfit_meter(wearer->outfit, KILN_FIGHTING, NULL).shapes, 0);
}

TEST(cloth_covers_its_stretch_of_a_bone_within_the_bodys_outline) {
    Mannequin *wearer = mannequin_wear(ITEMS(
        CLOTH("'bones':'front-knee','fill':'" RED "','thickness':'2cm','from':'25%','to':'75%'")));
    const Mark *sleeve = mannequin_draw_at(KILN_DEPTH_FRONT_LIMBS).items;
    assert_at(sleeve->command->capsule.from, 0.1, 0.9);
    assert_at(sleeve->command->capsule.to, 0.3, 0.9);
    assert_near(sleeve->command->capsule.radius, 0.09, 0.001);
    assert_int_equal(rgb_of(sleeve->color), 0xff0000);
    const Mark *outline = mannequin_draw_at(KILN_DEPTH_BEHIND).items;
    assert_near(outline->command->capsule.radius, 0.13, 0.001);
    assert_int_equal(rgb_of(outline->color), WEARER_INK);
    wearer->conduct.actor.bones &= ~KILN_KIND(KILN_JOINT_FRONT_KNEE);
    assert_int_equal(mannequin_draw().count, 0);

    mannequin_wear(ITEMS(CLOTH("'bones':'neck'")));
    Marks trunk = mannequin_draw();
    assert_int_equal(trunk.count, 1);
    assert_int_equal(rgb_of(trunk.items[0].color), WEARER_COLOR);
    assert_near(trunk.items[0].command->capsule.radius, 0.1, 0.001);
}

TEST(a_glove_is_over_the_weapon_that_it_holds) {
    Mannequin *wearer = mannequin_wear(
        ITEMS(CLOTH("'bones':'front-hand','fill':'" RED "','thickness':'1cm','from':'70%'")));
    for (int armed = 0; armed < 2; armed++) {
        wearer->conduct.actor.weapon = armed ? weapon_called("pistol") : NULL;
        assert_int_equal(mannequin_draw().count, 4);
        assert_int_equal(count_colored(mannequin_draw_at(KILN_DEPTH_WEAPON), 0xff0000), armed);
        assert_int_equal(count_colored(mannequin_draw_at(KILN_DEPTH_WEAPON), WEARER_INK), armed);
    }
}

TEST(a_weapon_is_drawn_by_the_first_art_that_is_for_it_and_shows) {
    Mannequin *wearer = mannequin_wear(
        ITEMS(WORN("weapon") BAR("40cm")
                  WEAPON_ART("last-stand", ",'weapons':'builtin:weapon/pistol','overlay':'bar',"
                                           "'replace':true,'show':'item.health < 50'")
                      WEAPON_ART("decal", ",'overlay':'bar','at':['20cm','5cm'],'scale':'50%'")));
    KilnOutfit *outfit = wearer->outfit;
    wearer->conduct.actor.weapon = weapon_called("pistol");
    wearer->outfit = NULL;
    int own = mannequin_draw_weapon().count;
    wearer->outfit = outfit;

    Marks marks = mannequin_draw_weapon();
    assert_int_equal(marks.count, own + 1);
    assert_at(marks.items[own].bounds.min, 0.1, 0.03);
    wearer->conduct.health = 10;
    mannequin_wait(1);
    assert_int_equal(mannequin_draw_weapon().count, 1);
    wearer->conduct.actor.weapon = weapon_called("smg");
    assert_true(mannequin_draw_weapon().count > 1);
}

TEST(a_part_of_any_weapon_is_recoloured_and_nothing_moves) {
    for (uint32_t i = 0; kiln_engine_weapon(mannequin_engine(), i); i++) {
        const KilnNode *weapon = kiln_engine_weapon(mannequin_engine(), i);
        Mannequin *wearer = mannequin_wear(ITEMS(WORN("hat")));
        wearer->conduct.actor.weapon = weapon;
        int count = mannequin_draw_weapon().count;
        KilnRect bounds = bounds_of(mannequin_draw_weapon());

        mannequin_wear(ITEMS(FORMAT(
            SKIN("%s") WEAPON_ART("skin", ",'parts':[{'part':1,'fill':'#123456'}]"), weapon->id)));
        wearer->conduct.actor.weapon = weapon;
        Marks marks = mannequin_draw_weapon();
        assert_int_equal(marks.count, count);
        assert_int_equal(count_colored(marks, 0x123456), 1);
        assert_at(bounds_of(marks).max, bounds.max.x, bounds.max.y);
    }
}

TEST(a_glint_runs_toward_the_muzzle_every_two_and_a_half_seconds) {
    Mannequin *wearer = mannequin_wear(ITEMS(WORN("weapon") WEAPON_ART("skin", ",'glint':'60%'")));
    wearer->conduct.actor.weapon = weapon_called("rifle");
    KilnGlaze glazes[16];
    for (size_t i = 0; i < KILN_COUNT(glazes); i++) {
        mannequin_wait(10);
        mannequin_draw_weapon();
        glazes[i] = mannequin_glaze();
    }
    assert_near(glazes[0].washes[0].strength, 0.6, 0.001);
    assert_true(glazes[1].washes[0].place.origin.x > glazes[0].washes[0].place.origin.x + 0.2F);
    assert_int_equal(glazes[7].count, 0);
    assert_near(glazes[15].washes[0].place.origin.x, glazes[0].washes[0].place.origin.x, 0.001);
}

// Refusals. A hat may reach 50 cm, and a face may have 24 shapes.

TEST(what_does_not_suit_its_slot_or_would_give_an_advantage_is_refused) {
    static const char *const cases[][2] = {
        {WORN("hat") DOT_ON("crown", RED, ",'at':['45cm','0m']"), ""},
        {WORN("hat") DOT_ON("crown", RED, ",'at':['46cm','0m']"), "too-large"},
        {WORN("hat") DOT_ON("spot", RED, "") ANCHORS("'kind':'crown','offset':['0m','46cm']"),
         "too-large"},
        {WORN("hat") DOT_ON("spot", RED, "") ANCHORS("'kind':'orbit','radius':'46cm'"),
         "too-large"},
        {WORN("hat") BAR("90cm") ART("'rig':'bar','on':'crown','at':['0m','40cm']"), ""},
        {WORN("hat") BAR("90cm") ART("'rig':'bar','on':'crown','at':['0m','40cm'],'angle':{'expr':'"
                                     "item.health * 1deg','else':'0deg'}"),
         "too-large"},
        {WORN("hat") BAR("90cm") ART("'rig':'bar','on':'crown','at':['0m','40cm']")
             BLOCK("variance", "tilt", "'target':'art.angle','range':'90deg'"),
         "too-large"},

        // Shrinking draws art toward its origin, which is far from the wearer.
        {WORN("hat") RIG("far", "'kind':'circle','radius':'40cm','at':['-2m','0m']")
             ART("'rig':'far','on':'crown','at':['2m','0m'],'zoom':'30%'"),
         "too-large"},
        {WORN("hat") RIG("far", "'kind':'circle','radius':'40cm','at':['-2m','0m']")
             ART("'rig':'far','on':'crown','at':['2m','0m'],'zoom':{'expr':'item.health / "
                 "100','else':'100%'}"),
         "too-large"},

        {WORN("face") BLOCK("rig", "six", "'parts':[" SIX(SPECK) "]")
             BLOCK("rig", "all", "'parts':[" SIX("{'kind':'rig','rig':'six'}") "]")
                 ART("'rig':'all','on':'face'"),
         "too-costly"},
        {WORN("hat") DOT_ON("feet", RED, ""), "wrong-slot"},
        {WORN("aura") DOT_ON("knock-out", RED, ""), "wrong-slot"},
        {WORN("hat") ART("'kind':'cloth','bones':'neck'"), "wrong-slot"},
        {WORN("hat") WEAPON_ART("skin", ""), "wrong-slot"},
        {WORN("hat") PREMIUM(""), "wrong-slot"},
        {WORN("outfit") FILM_RULE("'mode':'knock-off'"), "wrong-slot"},
        {WORN("face") EMITTER("dust", "feet", ""), "wrong-slot"},
        {WORN("face") BLOCK("cos.ribbon", "tail", "'on':'face','colors':'#fff000','widths':'5cm'"),
         "wrong-slot"},
        {WORN("hat") BLOCK("cos.aura", "glow", "'layers':[{'kind':'shell','fill':'#fff000'}]"),
         "wrong-slot"},
        {WORN("aura")
             BLOCK("cos.aura", "glow", "'layers':[{'kind':'ring','fill':'#fff000','on':'hands'}]"),
         "ambiguous"},
        {CLOTH("'bones':'head'"), "hides-wearer"},
        {CLOTH("'bones':'hip'"), "no-effect"},
        {CLOTH("'bones':'neck','from':'50%','to':'50%'"), "out-of-order"},
        {SKIN("rifle") BAR("40cm") WEAPON_ART("skin", ",'overlay':'bar','replace':true"),
         "too-small"},
        {SKIN("pistol") BAR("2m") WEAPON_ART("skin", ",'overlay':'bar'"), "too-large"},
        {SKIN("pistol") WEAPON_ART("skin", ",'weapons':'builtin:weapon/smg'"), "no-effect"},
        {SKIN("pistol") WEAPON_ART("skin", ",'parts':[{'part':99,'fill':'#123456'}]"),
         "out-of-range"},
        {SKIN("pistol") WEAPON_ART("skin", ",'parts':[{'part':0,'fill':'#12345600'}]"),
         "hides-wearer"},
        {SKIN("pistol")
             WEAPON_ART("skin", ",'parts':[{'part':0,'fill':'#123456','shade':'#12345680'}]"),
         "hides-wearer"},
        {WORN("weapon") WEAPON_ART("skin", ",'parts':[{'part':0,'fill':'#123456'}]"), "ambiguous"},
        {WORN("weapon") PREMIUM("'film':'films/My Film.json'"), "bad-id"},
        {WORN("weapon") BAR("50cm") PREMIUM("'ammo':{'trail':'#123456','round':'bar'}"),
         "too-large"},
        {WORN("weapon") BLOCK("rig", "all", "'parts':[" SIX(SPECK) "," SIX(SPECK) "]")
             PREMIUM("'ammo':{'trail':'#123456','round':'all'}"),
         "too-costly"},
        {COATED("['coat','coat']") LAYERS(BASE), "too-many"},
        {COATED("'coat'") LAYERS(LAYER("gradient", "'#123456'", "")), "too-few"},
        {COATED("'coat'") LAYERS(LAYER("rim", "['#123456','#654321']", "")), "too-many"},
        {COATED("'coat'") LAYERS(BASE) ANIMATE("scroll", "coat", ""), "no-effect"},
        {WORN("hat") DOT_ON("crown", RED, ",'show':'game.time > 1s'"), ""},
        {WORN("hat") DOT_ON("crown", RED, ",'show':'game.alive > 2'"), "not-the-wearer"},
        {WORN("hat") DOT_ON("crown", RED, ",'zoom':{'expr':'alive / 8','else':'100%'}"),
         "not-the-wearer"},
        {WORN("hat") EMITTER("dust", "crown", "") BLOCK("logic.not", "spy", "'in':'game.shot'"),
         "not-the-wearer"},
    };
    int wrong = 0;
    for (size_t i = 0; i < KILN_COUNT(cases); i++) {
        const char *codes = mannequin_problems(cases[i][0]);
        if (strcmp(codes, cases[i][1]) != 0) {
            print_error("%s gives \"%s\", and not \"%s\"\n", cases[i][0], codes, cases[i][1]);
            wrong++;
        }
    }
    assert_int_equal(wrong, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_slot_can_be_worn_and_shows_when_it_should),
        cmocka_unit_test(a_hat_is_over_hair_and_the_first_item_for_a_slot_or_a_weapon_counts),
        cmocka_unit_test(an_item_tells_a_shop_of_itself_and_its_blocks_of_its_wearer),
        cmocka_unit_test(every_anchor_is_where_it_says_facing_either_way),
        cmocka_unit_test(a_weapons_anchors_lie_on_it_and_turn_with_its_aim),
        cmocka_unit_test(an_anchor_is_offset_along_its_bone_and_may_stay_upright),
        cmocka_unit_test(an_orbit_goes_round_the_head_and_behind_it),
        cmocka_unit_test(the_ground_is_lost_in_the_air_and_a_knock_out_is_kept_for_two_seconds),
        cmocka_unit_test(a_rig_is_placed_turned_and_sized_and_shows_by_its_wire_and_tier),
        cmocka_unit_test(cloth_covers_its_stretch_of_a_bone_within_the_bodys_outline),
        cmocka_unit_test(a_glove_is_over_the_weapon_that_it_holds),
        cmocka_unit_test(a_weapon_is_drawn_by_the_first_art_that_is_for_it_and_shows),
        cmocka_unit_test(a_part_of_any_weapon_is_recoloured_and_nothing_moves),
        cmocka_unit_test(a_glint_runs_toward_the_muzzle_every_two_and_a_half_seconds),
        cmocka_unit_test(what_does_not_suit_its_slot_or_would_give_an_advantage_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, mannequin_close);
}
