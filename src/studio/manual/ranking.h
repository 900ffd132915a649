// Ranks short articles by how well they answer a few words of English. It is BM25F over Snowball's
// stems, with a bonus for words that stand together.
#ifndef KILN_STUDIO_RANKING_H
#define KILN_STUDIO_RANKING_H

#include "studio/manual/stemmer.h"

typedef enum Part { PART_NAME, PART_OTHER_NAMES, PART_SUMMARY, PART_PROSE, PART_COUNT } Part;

typedef struct Article {
    const char *kind, *name, *summary; // To show.
    const char *parts[PART_COUNT];     // To search. Any may be NULL.
    double standing;                   // Multiplies its score.
    double score;
} Article;

typedef struct Articles {
    Article *items;
    size_t count;
} Articles;

typedef struct QueryWord {
    const char *typed;
    const char *read; // The same, or what it is a misspelling of. NULL when no article has it.
} QueryWord;

typedef struct Query {
    QueryWord *words; // All but those, such as "the", that say nothing.
    size_t count;
} Query;

// Scores the articles and sorts them, best first. The arena is a tool's.
Query ranking_sort(Articles articles, const char *text, Stemmer *stemmer, KilnArena *arena);

#endif
