// The profile kit: how a game describes itself to content and to tools.
#include "kiln/cosmetic.h"
#include "kiln/profile.h"
#include "kits/kits.h"

const KilnBlock kiln_profile_player = {
    .name = "profile.player",
    .id = 1,
    .summary = "The size of the game's players, and how they move.",
    .details = "Importers take their scale from it, and spawn points are checked against it.",
    .determinism = KILN_SIM,
    .params = &KilnPlayerFigures_type,
    .kinds = "profile",
    .most = 1,
    .presence = KILN_REQUIRED_BLOCK,
};

const KilnBlock kiln_profile_weapon = {
    .name = "profile.weapon",
    .id = 2,
    .summary = "One of the game's weapons.",
    .known_as = "gun",
    .details = "Content names it as \"builtin:weapon/ID\".",
    .determinism = KILN_SIM,
    .params = &KilnItemParams_type,
    .kinds = "profile",
    .noun = "weapon",
    .most = KILN_MAX_WEAPONS,
};

const KilnBlock kiln_profile_pickup = {
    .name = "profile.pickup",
    .id = 3,
    .summary = "Something that a player uses up by touching it.",
    .known_as = "item, power-up, health pack",
    .details = "Content names it as \"builtin:pickup/ID\".",
    .determinism = KILN_SIM,
    .params = &KilnItemParams_type,
    .kinds = "profile",
    .noun = "pickup",
};

const KilnBlock kiln_profile_signal = {
    .name = "profile.signal",
    .id = 4,
    .summary = "Something that the game tells content each tick.",
    .details = "Wires and formulas name it as \"game.ID\". The game gives its signals in the order "
               "that its profile lists them, and they must be the same for every player.",
    .determinism = KILN_SIM,
    .params = &KilnSignalParams_type,
    .kinds = "profile",
    .noun = "signal",
    .most = 64,
};

const KilnBlock kiln_profile_style = {
    .name = "profile.style",
    .id = 6,
    .summary = "The colours and the words that suit the game.",
    .details =
        "`kiln lint` warns of content that strays from it, and `kiln gate` refuses the words.",
    .determinism = KILN_LOOK,
    .params = &KilnStyleParams_type,
    .kinds = "profile",
    .most = 1,
};

const KilnBlock kiln_profile_rating = {
    .name = "profile.rating",
    .id = 7,
    .summary = "The most that the game's age rating allows.",
    .details = "`kiln gate` refuses content that has any other flag. With no such block, it only "
               "checks that each flag that is used is declared.",
    .determinism = KILN_LOOK,
    .params = &KilnRatingParams_type,
    .kinds = "profile",
    .most = 1,
};

const KilnBlock kiln_profile_body = {
    .name = "profile.body",
    .id = 8,
    .summary = "The sizes of the figure that films pose.",
    .known_as = "skeleton, bones",
    .details = "A game that has none cannot show films. Imported motion is fitted to it.",
    .determinism = KILN_SIM,
    .params = &KilnBodyFigures_type,
    .kinds = "profile",
    .most = 1,
};

static const KilnBlock *const blocks[] = {
    &kiln_profile_player, &kiln_profile_weapon, &kiln_profile_pickup, &kiln_profile_signal,
    &kiln_profile_style,  &kiln_profile_rating, &kiln_profile_body};

static const KilnKind profile = {"profile", 1, "What a game offers to content.", .profile = true};
static const KilnKind *const kinds[] = {&profile};

const KilnKit kiln_profile_kit = {"profile",          1,     blocks,
                                  KILN_COUNT(blocks), kinds, KILN_COUNT(kinds)};
