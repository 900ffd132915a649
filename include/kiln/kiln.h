// All of libkiln's API. docs/embedding.md is the tour.
#ifndef KILN_KILN_H
#define KILN_KILN_H

#include "kiln/app.h"
#include "kiln/art.h"
#include "kiln/block.h"
#include "kiln/compare.h"
#include "kiln/film_art.h"
#include "kiln/game.h"
#include "kiln/lower.h"
#include "kiln/profile.h"
#include "kiln/replica.h"
#include "kiln/room.h"
#include "kiln/wear_art.h"
#include "kiln/words.h"

#endif
