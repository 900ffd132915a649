// All of Kiln's public API. docs/embedding.md is the tour.
#ifndef KILN_KILN_H
#define KILN_KILN_H

#include "kiln/app.h"
#include "kiln/art.h"
#include "kiln/block.h"
#include "kiln/compare.h"
#include "kiln/game.h"
#include "kiln/profile.h"
#include "kiln/words.h"

#endif
