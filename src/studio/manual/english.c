#include "studio/manual/english.h"

#include "base/text.h"

static const char empty_words[] =
    "a about across after again all also am an and any are around as at be been before but by can "
    "could do does each every everyone for from get gets give gives go goes has have how i if in "
    "into is it its just let like make makes me much my need no of on onto or s should so some "
    "somebody someone something t than that the their them then there these they thing things "
    "this those to too use using very want was we what when where which while who why will with "
    "would you your";

static const char vague_words[] =
    "add arena block blocks character characters create down fighter fighters game kiln level "
    "levels many map maps match off out people person player players put second seconds set stage "
    "up work works write";

static const char *const synonyms[] = {
    "player players fighter fighters character characters people person",
    "color colors colour colours",
    "maximum max limit limits cap budget",
    "flip flipped mirror mirrored symmetric symmetrical",
    "video movie film footage mp4",
    "cosmetic cosmetics skin skins costume wearable",
    "picture image screenshot still thumbnail png",
    "danger dangerous hazard hazards trap traps",
    "kill kills deadly lethal death die dies",
    "hurt hurts damage damages harm harms",
    "break breaks broken destroy destroyed destructible shatter shatters smash",
    "shoot shoots shot shots bullet bullets",
    "launch launches throw throws fling flings catapult",
    "spin spins spinning rotate rotates rotating turn turns revolve",
    "vanish vanishes disappear disappears fade fades",
    "pull pulls suck sucks attract attracts",
    "push pushes blow blows shove",
    "fast faster quick speed",
    "dark darkness dim unlit",
    "big large huge wide",
    "small tiny little",
    "begin begins start starts",
    "finish finishes end ends over",
    "test tests playtest playtests automated",
    "fair fairness unfair balance balanced advantage",
    "error errors diagnostic diagnostics mistake problem",
    "formula formulas expression equation depends",
    "ai bot bots npc computer",
    "gun guns weapon weapons",
    "loud quiet volume loudness",
    "ship publish release export",
    "revert undo rollback",
    "copy duplicate repeat reuse",
    "swear profanity rude offensive",
    "controller gamepad joystick pad",
    "lag slow performance cost",
};

bool english_is_empty(const char *word) {
    return kiln_words_contain(empty_words, word);
}

bool english_is_vague(const char *word) {
    return kiln_words_contain(vague_words, word);
}

const char *english_synonyms(const char *word) {
    for (size_t i = 0; i < KILN_COUNT(synonyms); i++) {
        if (kiln_words_contain(synonyms[i], word)) {
            return synonyms[i];
        }
    }
    return NULL;
}
