// Takes an outfit through all that its wearer can do, with no game, which is far quicker.
#ifndef KILN_TESTS_PARADE_H
#define KILN_TESTS_PARADE_H

#include "support/content.h"

enum { PARADE_TICKS = 720 };

// It stands still for five seconds, and then runs, tumbles and does every deed on every occasion,
// as its health falls. It takes up each weapon in turn.
KilnConduct parade_conduct(const KilnEngine *engine, KilnTicks tick);

// Each appends to the list: all that an outfit's meter counts, and then all that it does not.
void parade_draw(const KilnOutfit *outfit, const KilnConduct *conduct, float lag,
                 KilnDrawList *list);
void parade_draw_extras(const KilnOutfit *outfit, const KilnConduct *conduct, KilnDrawList *list);

KilnSoundList parade_listen(const KilnOutfit *outfit);

#endif
