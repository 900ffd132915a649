#include "studio/manual/ranking.h"

#include "base/text.h"
#include "studio/manual/english.h"

#include <ctype.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SATURATION 1.5    // The weighted count at which a word gives half of all that it can.
#define USUAL_LENGTH 80.0 // Of prose, in words. Each word of longer prose counts for less.
#define TOGETHER 0.35     // What two words add, as a share of their rarity, by being side by side.
#define MISSPELT 0.8      // What a corrected word is worth.
#define SYNONYM 0.75      // What a word of like meaning is worth.
#define VAGUE 0.3         // What a vague word is worth.

enum { SHORTEST_MISSPELLING = 4, LONG_WORD = 8, BREAK = 0 };

static const double part_weights[PART_COUNT] = {6, 5, 3, 0.7};

// A text as the numbers of its stems, with BREAK where punctuation parts them.
typedef struct Terms {
    uint32_t *items;
    size_t count;
} Terms;

typedef struct Lexicon {
    KilnArena *arena;
    Stemmer *stemmer;
    json_t *words, *stems; // The number of each, from 1. An empty word's is BREAK.
} Lexicon;

typedef struct Studied {
    Terms parts[PART_COUNT];
} Studied;

// Reading.

static bool is_letter(char letter) {
    return isalnum((uint8_t)letter) || (uint8_t)letter > INT8_MAX;
}

// The next word in lower case, or NULL. Moves past it.
static const char *next_word(KilnArena *arena, const char **text, bool *parted) {
    for (*parted = false; **text && !is_letter(**text); ++*text) {
        *parted |= strchr(",;:|", **text) || kiln_text_after(*text, ". ");
    }
    size_t length = 0;
    while (is_letter((*text)[length])) {
        length++;
    }
    char *word = kiln_arena_copy(arena, *text, length);
    for (size_t i = 0; i < length; i++) {
        word[i] = (char)tolower((uint8_t)word[i]);
    }
    *text += length;
    return length > 0 ? word : NULL;
}

static uint32_t find_term(const Lexicon *lexicon, const char *word) {
    return (uint32_t)json_integer_value(
        json_object_get(lexicon->stems, stemmer_stem(lexicon->stemmer, word)));
}

static uint32_t learn_term(Lexicon *lexicon, const char *word) {
    const json_t *known = json_object_get(lexicon->words, word);
    if (known) {
        return (uint32_t)json_integer_value(known);
    }
    uint32_t term = find_term(lexicon, word);
    if (english_is_empty(word)) {
        term = BREAK;
    } else if (term == BREAK) {
        term = (uint32_t)json_object_size(lexicon->stems) + 1;
        json_object_set_new_nocheck(lexicon->stems, stemmer_stem(lexicon->stemmer, word),
                                    json_integer(term));
    }
    json_object_set_new_nocheck(lexicon->words, word, json_integer(term));
    return term;
}

static void add_term(Terms *terms, uint32_t term, KilnArena *arena) {
    terms->items = kiln_arena_grow(arena, terms->items, terms->count, sizeof term);
    terms->items[terms->count++] = term;
}

static Terms study(Lexicon *lexicon, const char *text) {
    Terms terms = {0};
    bool parted = false;
    for (const char *word; text && (word = next_word(lexicon->arena, &text, &parted));) {
        uint32_t term = learn_term(lexicon, word);
        if (parted) {
            add_term(&terms, BREAK, lexicon->arena);
        }
        if (term != BREAK) {
            add_term(&terms, term, lexicon->arena);
        }
    }
    return terms;
}

// A slip is one letter, or two in a long word, and is seldom the first.
static const char *correct(const Lexicon *lexicon, const char *word) {
    size_t length = strlen(word);
    KilnGuess guess = {.word = word};
    for (void *next = json_object_iter(lexicon->words); next && length >= SHORTEST_MISSPELLING;
         next = json_object_iter_next(lexicon->words, next)) {
        const char *known = json_object_iter_key(next);
        if (*known == *word && json_integer_value(json_object_iter_value(next)) != BREAK) {
            kiln_guess_offer(&guess, known);
        }
    }
    bool near = guess.best && guess.distance <= (length >= LONG_WORD ? 2U : 1U);
    return near ? kiln_arena_print(lexicon->arena, "%s", guess.best) : NULL;
}

// The stemmer leaves "snowy" and "foggy" apart from "snow" and "fog".
static const char *find_root(const Lexicon *lexicon, const char *word) {
    size_t length = strlen(word);
    if (length < SHORTEST_MISSPELLING || word[length - 1] != 'y') {
        return NULL;
    }
    length -= word[length - 2] == word[length - 3] ? 2 : 1;
    const char *root = kiln_arena_copy(lexicon->arena, word, length);
    return find_term(lexicon, root) != BREAK ? root : NULL;
}

static const char *read_word(const Lexicon *lexicon, const char *word) {
    if (find_term(lexicon, word) != BREAK || english_synonyms(word)) {
        return word;
    }
    const char *root = find_root(lexicon, word);
    return root ? root : correct(lexicon, word);
}

static Query read_query(const Lexicon *lexicon, const char *text) {
    Query query = {0};
    bool parted = false;
    for (const char *word; (word = next_word(lexicon->arena, &text, &parted));) {
        if (!english_is_empty(word)) {
            query.words =
                kiln_arena_grow(lexicon->arena, query.words, query.count, sizeof(QueryWord));
            query.words[query.count++] = (QueryWord){word, read_word(lexicon, word)};
        }
    }
    return query;
}

// Scoring.

// How often a term comes, or with `before`, comes straight after that one.
static double weighted_count(const Studied *article, uint32_t before, uint32_t term) {
    double total = 0;
    for (Part part = 0; part < PART_COUNT; part++) {
        const Terms *terms = &article->parts[part];
        double count = 0;
        for (size_t i = 0; i < terms->count; i++) {
            count += terms->items[i] == term &&
                     (before == BREAK || (i > 0 && terms->items[i - 1] == before));
        }

        // Only prose says more by saying a word again.
        count = part == PART_PROSE ? count / (0.5 + 0.5 * (double)terms->count / USUAL_LENGTH)
                                   : fmin(count, 1);
        total += part_weights[part] * count;
    }
    return total;
}

static double saturate(double count) {
    return count / (count + SATURATION);
}

// One word of a query.
typedef struct Sought {
    uint32_t term;
    Terms synonyms;
    double weight;
} Sought;

// From 0 to 1.
static double presence(const Studied *article, const Sought *sought) {
    double best =
        sought->term != BREAK ? saturate(weighted_count(article, BREAK, sought->term)) : 0;
    for (size_t i = 0; i < sought->synonyms.count; i++) {
        best = fmax(best,
                    SYNONYM * saturate(weighted_count(article, BREAK, sought->synonyms.items[i])));
    }
    return best;
}

static Sought seek(Lexicon *lexicon, const QueryWord *word, const Studied *studied, size_t count) {
    Sought sought = {find_term(lexicon, word->read), study(lexicon, english_synonyms(word->read))};
    double holders = 0;
    for (size_t i = 0; i < count; i++) {
        holders += sought.term != BREAK ? weighted_count(&studied[i], BREAK, sought.term) > 0
                                        : presence(&studied[i], &sought) > 0;
    }
    sought.weight = log(1 + ((double)count - holders + 0.5) / (holders + 0.5)) *
                    (word->read == word->typed ? 1 : MISSPELT) *
                    (english_is_vague(word->read) ? VAGUE : 1);
    return sought;
}

static double score(const Studied *article, const Sought *sought, size_t count) {
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        total += sought[i].weight * presence(article, &sought[i]);
        if (i > 0 && sought[i - 1].term != BREAK && sought[i].term != BREAK) {
            total += TOGETHER * (sought[i - 1].weight + sought[i].weight) *
                     saturate(weighted_count(article, sought[i - 1].term, sought[i].term));
        }
    }
    return total;
}

static int compare_articles(const void *first, const void *second) {
    const Article *a = first;
    const Article *b = second;
    int order = (a->score < b->score) - (a->score > b->score);
    return order != 0 ? order : strcmp(a->name, b->name);
}

Query ranking_sort(Articles articles, const char *text, Stemmer *stemmer, KilnArena *arena) {
    Lexicon lexicon = {arena, stemmer, json_object(), json_object()};
    Studied *studied = KILN_NEW(arena, Studied, articles.count);
    for (size_t i = 0; i < articles.count; i++) {
        for (Part part = 0; part < PART_COUNT; part++) {
            studied[i].parts[part] = study(&lexicon, articles.items[i].parts[part]);
        }
    }

    Query query = read_query(&lexicon, text);
    Sought *sought = KILN_NEW(arena, Sought, query.count);
    size_t count = 0;
    for (const QueryWord *word = query.words; word < query.words + query.count; word++) {
        if (word->read) {
            sought[count++] = seek(&lexicon, word, studied, articles.count);
        }
    }
    for (size_t i = 0; i < articles.count; i++) {
        articles.items[i].score = articles.items[i].standing * score(&studied[i], sought, count);
    }
    qsort(articles.items, articles.count, sizeof(Article), compare_articles);

    json_decref(lexicon.words);
    json_decref(lexicon.stems);
    return query;
}
