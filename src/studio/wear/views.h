// The pictures that between them show all there is to a cosmetic.
#ifndef KILN_STUDIO_WEAR_VIEWS_H
#define KILN_STUDIO_WEAR_VIEWS_H

#include "studio/wear/booth.h"

typedef struct View {
    Tableau tableau;
    const char *caption;
} View;

typedef struct Views {
    View *items;
    size_t count;
} Views;

// Each of these starts from the tableau that shows the item best.

// Each pose in which something shows, in the players' colours by turns. With fewer than `count`,
// each is seen at several times.
Views views_of_poses(const Booth *booth, Tableau best, size_t count);

// Each weapon that has a skin, each flourish, a plate that is worn too, and each reaction.
Views views_of_details(Booth *booth, Tableau best);

// The best, and then those in which two versions differ most, if they do, up to `count` in all.
Views views_of_changes(Booth *old, Booth *new, Tableau best, size_t count);

#endif
