// Cosmetics: what players wear. docs/cosmetics.md is the tour.
//
// All of it is look. A game tells an outfit what its wearer did, and has it draw. Nothing comes
// back, and an outfit is told of no other player.
#ifndef KILN_COSMETIC_H
#define KILN_COSMETIC_H

#include "kiln/film.h"

KILN_API_BEGIN

// Each is drawn over those after it. An outfit that is over its budget gives up the last first.
#define KILN_WEAR_SLOTS(V) \
    V(KILN_WEAR_WEAPON, "weapon", "A skin for some weapons. Each weapon has its own.") \
    V(KILN_WEAR_HAT, "hat", "On top of the head.") \
    V(KILN_WEAR_FACE, "face", "Glasses, a mask or a moustache.") \
    V(KILN_WEAR_HAIR, "hair", "Under the hat.") \
    V(KILN_WEAR_OUTFIT, "outfit", "Clothes.") \
    V(KILN_WEAR_BODY, "body", "Gloves, boots, a belt or a medal.") \
    V(KILN_WEAR_COLOR, "colour", "A material on the body itself. An outfit takes its place.") \
    V(KILN_WEAR_BACK, "back", "A pack, a cape or wings.") \
    V(KILN_WEAR_PLATE, "plate", "Behind the player's card on the screen.") \
    V(KILN_WEAR_KILL_FX, "kill-fx", "What happens when its wearer knocks someone out.") \
    V(KILN_WEAR_WIN_DANCE, "win-dance", "Worn only while celebrating a win.") \
    V(KILN_WEAR_EMOTE, "emote", "Worn only during an emote.") \
    V(KILN_WEAR_POSE, "pose", "Worn only in a portrait, as on the screen of results.") \
    V(KILN_WEAR_AURA, "aura", "Light round the body.") \
    V(KILN_WEAR_TRAIL, "trail", "What its wearer leaves behind.")
KILN_ENUM(KilnWearSlot, KILN_WEAR_SLOTS);

enum {
    KILN_WEAR_SLOT_COUNT = KILN_WEAR_TRAIL + 1,
    KILN_MAX_WEAPONS = 16, // In a profile.
    KILN_MAX_WORN = KILN_WEAR_SLOT_COUNT - 1 + KILN_MAX_WEAPONS,
};

// The most that one item may have. docs/cosmetics.md gives the reasons.
typedef struct KilnSlotCaps {
    uint32_t shapes; // Of its art, apart from particles, ribbons and auras.
    KilnFix reach;   // Of a rig from its anchor, to either side, up or down.

    // The gate measures these.
    KilnFix area;   // In square metres: what it adds to its wearer.
    KilnFix opaque; // Of that, what nothing shows through and is over 15cm from the body.
    KilnFix face; // The share of its player's colour that it hides on the lower front of the head.
    KilnFix fade; // The share of what shows of its wearer that it may lose against an arena.
} KilnSlotCaps;

KilnSlotCaps kiln_slot_caps(KilnWearSlot slot);

// What a cosmetic comes to, once its blocks have had their say.

#define KILN_OFFERINGS(V) \
    V(KILN_OFFER_SHOP, "shop", "It is bought with coins.") \
    V(KILN_OFFER_PASS, "pass", "It is a reward of a season pass.") \
    V(KILN_OFFER_EVENT, "event", "It is given for taking part in an event.") \
    V(KILN_OFFER_FREE, "free", "Every player has it.")
KILN_ENUM(KilnOffering, KILN_OFFERINGS);

#define KILN_FILM_MODES(V) \
    V(KILN_FILM_SHOWS, "show", "As in a fight.") \
    V(KILN_FILM_KNOCKS_OFF, "knock-off", \
      "What is on the head flies off at a blow to the head, or at a fall.") \
    V(KILN_FILM_STILLS, "still", "Only its art: no particles, ribbons or auras.") \
    V(KILN_FILM_HIDES, "hide", "Not at all.")
KILN_ENUM(KilnFilmMode, KILN_FILM_MODES);

typedef struct KilnFilmRule {
    KilnFilmMode mode;
    int32_t particles; // The most that it keeps alive.
    KilnGore gore;     // Above this level, films leave it out.
} KilnFilmRule;

// Read-only, and lives as long as its pack.
typedef struct KilnCosmetic {
    const KilnDocument *document;
    const KilnBodyFigures *body;
    KilnWearSlot slot;
    KilnRarity rarity;
    KilnOffering source;
    const char *description, *set; // Each may be "".
    const char *variant_of;        // Another item's id, or "".
    KilnColor showcase;
    bool hidden;
    KilnRefs weapons; // Of a weapon skin. With none, it is for all.
    bool premium;     // It has flourishes.
    const char *film; // The id of the one that it carries, or "builtin:film/NAME", or "".
    KilnFilmRule rule;
} KilnCosmetic;

// What its wearer is about. Some slots are worn on only one of these.
typedef enum KilnOccasion {
    KILN_FIGHTING,
    KILN_CELEBRATING,
    KILN_EMOTING,
    KILN_POSING,
    KILN_ACTING, // In a film, or as one has left it. Its joints are then in the film's set.
} KilnOccasion;

// NULL when the document is not a cosmetic.
const KilnCosmetic *kiln_document_cosmetic(const KilnDocument *document);

// The weapon is a block of any engine's copy of the profile, or NULL.
bool kiln_cosmetic_skins(const KilnCosmetic *cosmetic, const KilnNode *weapon);

// Whether the film is the one that it carries.
bool kiln_cosmetic_carries(const KilnCosmetic *cosmetic, const KilnDocument *film);

// The profile's weapons in order, from 0, and then NULL.
const KilnNode *kiln_engine_weapon(const KilnEngine *engine, uint32_t index);
uint32_t kiln_weapon_index(const KilnNode *weapon);

// Whether it shows then, with that in hand.
bool kiln_cosmetic_shows(const KilnCosmetic *cosmetic, KilnOccasion occasion,
                         const KilnNode *weapon);

// Wearing some.

// A pack's bytes, and the hash that others know it by.
typedef struct KilnPackFile {
    KilnBytes bytes;
    const char *hash;
} KilnPackFile;

typedef struct KilnItemName {
    const char *pack; // A hash.
    const char *id;
} KilnItemName;

// What one player wears. Of two items for one slot, or for one weapon, the first counts.
typedef struct KilnLoadout {
    const KilnPackFile *packs; // Those of the items, each after the libraries that it uses.
    const KilnItemName *items; // Up to KILN_MAX_WORN.
    uint32_t pack_count, item_count;
} KilnLoadout;

#define KILN_DEEDS(V) \
    V(KILN_DEED_FIRE, "fire", "It fires a weapon.") \
    V(KILN_DEED_RELOAD, "reload", "It begins to reload.") \
    V(KILN_DEED_HIT_DEALT, "hit-dealt", "It hits someone.") \
    V(KILN_DEED_HIT_TAKEN, "hit-taken", "It is hit.") \
    V(KILN_DEED_KNOCK_OUT, "knock-out", "It knocks someone out.") \
    V(KILN_DEED_DEATH, "death", "It is knocked out.") \
    V(KILN_DEED_JUMP, "jump", "It jumps.") \
    V(KILN_DEED_LAND, "land", "It lands.") \
    V(KILN_DEED_PICKUP, "pickup", "It picks something up.") \
    V(KILN_DEED_WIN, "win", "It wins the round.") \
    V(KILN_DEED_IDLE, "idle", "It has stood still for a time.") \
    V(KILN_DEED_LOW_HEALTH, "low-health", "Its health falls below a level.")
KILN_ENUM(KilnDeed, KILN_DEEDS);

// The wearer in one tick.
typedef struct KilnConduct {
    KilnActor actor;
    KilnOccasion occasion;
    uint32_t deeds; // A mask of KILN_KIND(deed). Kiln works out the last two for itself.
    int32_t health; // From 0 to 100.
    bool airborne;
    KilnPoint knock_out; // With that deed: where.
} KilnConduct;

// What one player wears, loaded, with what it remembers. One thread at a time may use it, and
// nothing allocates after its creation. Wherever one is taken, NULL is a player who wears nothing.
typedef struct KilnOutfit KilnOutfit;

// The loadout is not kept. The engine must outlive the outfit.
KilnStatus kiln_outfit_create(const KilnEngine *engine, const KilnLoadout *loadout,
                              KilnVariant variant, KilnOutfit **outfit, KilnError *error);
void kiln_outfit_destroy(KilnOutfit *outfit);

// Those of its match. With `no_formulas`, each of its formulas gives its fallback too.
void kiln_outfit_set_rules(KilnOutfit *outfit, KilnRules rules);

// Forgets all that has happened, as a round starts.
void kiln_outfit_restart(KilnOutfit *outfit, uint64_t seed);

void kiln_outfit_step(KilnOutfit *outfit, const KilnConduct *conduct);

// For rollback: makes `copy` all that `outfit` is. If their loadouts differ, it only restarts.
void kiln_outfit_copy(KilnOutfit *copy, const KilnOutfit *outfit);

// A game draws each depth just after the part of its own figure that the depth is named for.
#define KILN_DEPTHS(V) \
    V(KILN_DEPTH_WAKE, "wake", "Behind every player.") \
    V(KILN_DEPTH_BEHIND, "behind", "Behind the whole body.") \
    V(KILN_DEPTH_BACK_LIMBS, "back-limbs", "On the far arm and leg.") \
    V(KILN_DEPTH_TRUNK, "trunk", "On the trunk, and behind the head.") \
    V(KILN_DEPTH_HEAD, "head", "On the head, and behind the eyes and the near arm.") \
    V(KILN_DEPTH_FRONT_LIMBS, "front-limbs", "On the near arm and leg.") \
    V(KILN_DEPTH_FRONT, "front", "In front of the body and its face.") \
    V(KILN_DEPTH_WEAPON, "weapon", "In front of the weapon too.")
KILN_ENUM(KilnDepth, KILN_DEPTHS);

// How a game draws its figure, for cloth to fit it.
typedef struct KilnPhysique {
    float radii[KILN_JOINT_COUNT]; // Of each joint's bone. The neck's is the trunk.
    float hand;                    // Its radius.
    float shoulder;                // The share of the way down the trunk at which arms join it.
    float outline;                 // The width of the dark line round it all.
    KilnColor ink;                 // That line's colour.
} KilnPhysique;

// The wearer in one frame.
typedef struct KilnWearing {
    KilnActor actor;
    KilnOccasion occasion;
    KilnColor color; // The player's own.
    const KilnPhysique *physique;
    float lag; // It is shown this share of a tick ago.
    bool no_flashes;
} KilnWearing;

// In metres.
void kiln_outfit_draw(const KilnOutfit *outfit, const KilnWearing *wearing, KilnDepth depth,
                      KilnDrawList *list);

// Draws the actor's weapon about its grip, pointing right: in its skin, or else as it is.
void kiln_outfit_draw_weapon(const KilnOutfit *outfit, const KilnWearing *wearing,
                             KilnDrawList *list);

// What the plate slot has, about the middle of a card that counts as 1m wide and 28cm tall.
void kiln_outfit_draw_plate(const KilnOutfit *outfit, const KilnWearing *wearing,
                            KilnDrawList *list);

typedef enum KilnFlourishKind {
    KILN_FLOURISH_ROUND,  // A bullet in flight.
    KILN_FLOURISH_IMPACT, // Where one has hit the arena.
    KILN_FLOURISH_SPARKS, // Where the weapon has hit someone.
    KILN_FLOURISH_BURST,  // Where it has knocked someone out.
    KILN_FLOURISH_ICON,   // What stands for it in the kill feed, within a square of 1m.
} KilnFlourishKind;

// Something of a game's own that a premium skin may draw instead.
typedef struct KilnFlourish {
    KilnFlourishKind kind;
    const KilnNode *weapon;
    KilnPoint at;
    float heading; // Of the bullet or the blow.
    float age;     // From 0 to 1. Of a round, the length of its trail in metres.
    KilnRandom seed;
    KilnOccasion occasion;
} KilnFlourish;

// False when the weapon's skin has none of that kind.
bool kiln_outfit_flourish(const KilnOutfit *outfit, const KilnFlourish *flourish,
                          KilnDrawList *list);

// Appends the sounds of its last step, as those of one of the game's own sources.
void kiln_outfit_listen(const KilnOutfit *outfit, const KilnView *view, uint32_t source,
                        KilnSoundList *list);

// The shapes that one outfit may take. Eight of them come to half of a frame's.
static inline uint32_t kiln_outfit_budget(KilnTier tier) {
    return kiln_tier_budget(tier) / 16;
}

// Lowers its budget to so many shapes, for an arena that leaves less than that. It keeps half.
void kiln_outfit_limit(KilnOutfit *outfit, uint32_t shapes);

// What it costs on an occasion with a weapon in hand, which may be NULL. Over its budget it leaves
// out particles, then ribbons, then auras, and then whole items.
typedef struct KilnOutfitMeter {
    uint32_t budget;
    uint32_t wanted, shapes; // Before and after any were left out.
} KilnOutfitMeter;

KilnOutfitMeter kiln_outfit_meter(const KilnOutfit *outfit, KilnOccasion occasion,
                                  const KilnNode *weapon);

// For tools: its items in order of slot from 0, and then NULL.
const KilnWorld *kiln_outfit_world(const KilnOutfit *outfit, uint32_t index);

KILN_API_END

#endif
