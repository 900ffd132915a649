// A content list as one player sees it: which packs they may play, and which revision they get.
#ifndef KILN_CLIENT_VIEW_H
#define KILN_CLIENT_VIEW_H

#include "client/state.h"

// The list is the state's own, or one that the state has stock for.
typedef struct View {
    const Setup *setup;
    const State *state;
    const ContentList *list;
} View;

bool kiln_view_fits(View view, const ListedPack *pack);   // It is for this platform and this app.
bool kiln_view_allows(View view, const ListedPack *pack); // Nor is it pulled or set aside.
bool kiln_view_holds(View view, const ListedPack *pack);  // All of it is here, and vouched for.

bool kiln_view_vouched(View view, const Stock *stock);

// An item's revisions that fit, best first: those that the player is offered, and then the rest.
typedef struct Candidates {
    const Revision *revisions[LIST_MOST_REVISIONS];
    uint32_t count, offered;
} Candidates;

Candidates kiln_view_candidates(View view, const ListedItem *item);

const ListedPack *kiln_list_pack(const ContentList *list, const char *hash); // Or NULL.
const ListedItem *kiln_list_item(const ContentList *list, const char *id);   // Or NULL.

// Works the state's catalogue out again.
void kiln_view_refresh(const Setup *setup, State *state);

#endif
