// Music that is played as it is needed, and that follows the game.
#include "kits/audio/score/score.h"

#include "kits/audio/jingle.h"

#include <string.h>

int32_t kiln_score_beats(const ScoreParams *score) {
    static const int32_t beats[] = {2, 3, 4, 5, 6, 7, 9, 12};
    return beats[score->meter];
}

int32_t kiln_section_bars(const Section *section) {
    return section->bars.given ? section->bars.value : kiln_line_bars(LINE_WORDS, section->chords);
}

bool kiln_stem_is_in(const Stem *stem, const Section *section) {
    for (uint32_t i = 0; i < stem->in.count; i++) {
        if (strcmp(stem->in.items[i], section->name) == 0) {
            return true;
        }
    }
    return stem->in.count == 0;
}

int32_t kiln_stem_floor(const Stem *stem) {
    static const char *const usual[] = {
        [STEM_NOTES] = "C4",    [STEM_DRUM] = "",     [STEM_BASS] = "A1", [STEM_PAD] = "G3",
        [STEM_ARPEGGIO] = "G4", [STEM_MELODY] = "C5", [STEM_RISER] = "",  [STEM_HIT] = ""};
    int32_t key = OWN_PITCH;
    kiln_key_read(stem->floor && *stem->floor ? stem->floor : usual[stem->kind], &key);
    return key;
}

uint32_t kiln_stem_layer(const ScoreParams *score, const Stem *stem) {
    uint32_t index = stem->layer.given ? 0 : score->layers.count;
    while (index < score->layers.count &&
           strcmp(score->layers.items[index].name, stem->layer.value) != 0) {
        index++;
    }
    return index;
}

static const char *score_label(const void *params, uint32_t index) {
    const Sections *sections = &((const ScoreParams *)params)->sections;
    return index < sections->count ? sections->items[index].name : NULL;
}

const KilnBlock kiln_score = {
    .name = "score",
    .id = 30,
    .summary = "Music in sections and stems, which follows the game.",
    .known_as = "compose, song, melody, tune",
    .details = "At each bar line, the first section whose `when` holds is played, and it goes "
               "round until another takes over. Wires and formulas may read only the game's "
               "signals. It makes no sound until a music block or the game plays it.",
    .determinism = KILN_LOOK,
    .params = &ScoreParams_type,
    .kinds = "score",
    .noun = "score",
    .cost_rule = "One voice while it plays. All that plays shares 48 notes.",
    .sentence = "is music in {key} {mode}, at {tempo} beats a minute in {meter}",
    .check = kiln_score_check,
    .lint = kiln_score_lint,
    .label = score_label,
    .voicing = &kiln_score_voicing,
};
