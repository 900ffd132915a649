// Works out what a command's players wear, and which films go with it.
#ifndef KILN_STUDIO_WEAR_ATTIRE_H
#define KILN_STUDIO_WEAR_ATTIRE_H

#include "studio/content.h"

#define OPTION_WEAR \
    { "wear", "DOC|PACK", "Cosmetics for every player to wear.", .repeats = true }

// Fills in the content's `worn`, once its scene is open: the cosmetic that is shown, and unless
// --id or --icon picks that, the others of its pack, and then those of --wear. It warns of each
// that an earlier one leaves no place for. Reports a failure.
bool attire_choose(Call *call, Content *content);

// Dresses a drawn match's players in that, if it is anything. Reports a failure.
bool attire_dress(Call *call, const Content *content, KilnMatch *match, uint32_t players);

// The cosmetic that an outfit has at an index, or NULL.
const KilnCosmetic *attire_item(const KilnOutfit *outfit, uint32_t index);

// The film that a premium skin carries, described as if it were a map. It is looked for in the
// game, the content, and then the skin's repository or folder. False when it is nowhere, or has
// errors.
bool attire_find_film(Call *call, const Content *content, const KilnCosmetic *skin,
                      KilnStageDesc *film);

// Adds that film to the stage of the cosmetic that is shown, and has every player's skin carry it.
void attire_carry_film(Call *call, Content *content, KilnMatchDesc *match);

#endif
