// The audio kit: what sounds are made from, and what plays them.
#include "kits/kits.h"

#define BLOCKS(B) B(kiln_synth) B(kiln_sound) B(kiln_clip) B(kiln_score) B(kiln_music)

BLOCKS(KILN_DECLARE_BLOCK)
static const KilnBlock *const blocks[] = {BLOCKS(KILN_LIST_BLOCK)};

static const KilnKind soundset = {"soundset", 1, "Sounds that other documents share.",
                                  .catalogue = true};
static const KilnKind score = {"score", 2, "Music that other documents share.", .catalogue = true,
                               .follows = true};
static const KilnKind *const kinds[] = {&soundset, &score};

const KilnKit kiln_audio_kit = {"audio", 1, blocks, KILN_COUNT(blocks), kinds, KILN_COUNT(kinds)};
