#include "media/bidi.h"

#include <fribidi.h>
#include <string.h>
#include <strings.h>

void bidi_set_language(Bidi *bidi, const char *language) {
    static const char *const backwards[] = {"ar", "ckb", "dv", "fa", "he",
                                            "ps", "sd",  "ug", "ur", "yi"};
    size_t length = language ? strcspn(language, "-_") : 0;
    bidi->backwards = false;
    for (size_t i = 0; language && i < KILN_COUNT(backwards); i++) {
        bidi->backwards |=
            strlen(backwards[i]) == length && strncasecmp(backwards[i], language, length) == 0;
    }
}

static bool is_plain(const uint32_t *codes, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        FriBidiCharType type = fribidi_get_bidi_type(codes[i]);
        if (FRIBIDI_IS_RTL(type) || FRIBIDI_IS_ARABIC(type)) {
            return false;
        }
    }
    return true;
}

static const BidiPlace *keep_order(Bidi *bidi, uint32_t count) {
    BidiPlace *places = SCRATCH_RESERVE(&bidi->plain, BidiPlace, count);
    for (uint32_t i = 0; places && i < count; i++) {
        places[i] = (BidiPlace){i};
    }
    return places;
}

static bool ask_fribidi(const uint32_t *codes, uint32_t count, bool backwards, BidiPlace *places) {
    KilnArena arena = {0};
    FriBidiCharType *types = KILN_NEW(&arena, FriBidiCharType, count);
    FriBidiBracketType *brackets = KILN_NEW(&arena, FriBidiBracketType, count);
    FriBidiLevel *levels = KILN_NEW(&arena, FriBidiLevel, count);
    FriBidiStrIndex *order = KILN_NEW(&arena, FriBidiStrIndex, count);
    FriBidiStrIndex length = (FriBidiStrIndex)count;
    FriBidiParType direction = backwards ? FRIBIDI_PAR_RTL : FRIBIDI_PAR_ON;

    bool done = !arena.exhausted;
    if (done) {
        for (FriBidiStrIndex i = 0; i < length; i++) {
            order[i] = i;
        }
        fribidi_get_bidi_types(codes, length, types);
        fribidi_get_bracket_types(codes, length, types, brackets);
        done = fribidi_get_par_embedding_levels_ex(types, brackets, length, &direction, levels) &&
               fribidi_reorder_line(0, types, length, 0, direction, levels, NULL, order);
    }
    for (uint32_t i = 0; done && i < count; i++) {
        places[i] = (BidiPlace){(uint32_t)order[i], (uint8_t)levels[order[i]]};
    }
    kiln_arena_release(&arena);
    return done;
}

const BidiPlace *bidi_order(Bidi *bidi, const uint32_t *codes, uint32_t count) {
    if (is_plain(codes, count)) {
        return keep_order(bidi, count);
    }
    for (const BidiLine *line = bidi->kept; line < bidi->kept + BIDI_KEPT_LINES; line++) {
        if (line->count == count && line->backwards == bidi->backwards &&
            memcmp(line->codes.data, codes, count * sizeof *codes) == 0) {
            return line->places.data;
        }
    }
    BidiLine *line = &bidi->kept[bidi->oldest++ % BIDI_KEPT_LINES];
    uint32_t *copy = SCRATCH_RESERVE(&line->codes, uint32_t, count);
    BidiPlace *places = SCRATCH_RESERVE(&line->places, BidiPlace, count);
    line->count = 0;
    if (!copy || !places || !ask_fribidi(codes, count, bidi->backwards, places)) {
        return NULL;
    }
    memcpy(copy, codes, count * sizeof *codes);
    line->count = count;
    line->backwards = bidi->backwards;
    return places;
}

void bidi_release(Bidi *bidi) {
    for (BidiLine *line = bidi->kept; line < bidi->kept + BIDI_KEPT_LINES; line++) {
        scratch_release(&line->codes);
        scratch_release(&line->places);
    }
    scratch_release(&bidi->plain);
}
