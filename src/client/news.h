// Fetches the signed files, and decides whether to believe them.
#ifndef KILN_CLIENT_NEWS_H
#define KILN_CLIENT_NEWS_H

#include "client/fetch.h"

typedef struct News {
    Papers papers; // The root is set as soon as it is believed, and the rest only together.
    Root root;
    ContentList list;
} News;

// It reads only those parts of the state that never change. The news lies in the arena.
KilnStatus kiln_news_fetch(Fetcher *fetcher, const State *state, KilnArena *arena, News *news,
                           KilnError *error);

// Gives the gate key that has signed for a pack.
KilnStatus kiln_news_vouch(Fetcher *fetcher, const News *news, const ListedPack *pack,
                           PublicKey *voucher, KilnError *error);

#endif
