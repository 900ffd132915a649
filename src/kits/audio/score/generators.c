// What each kind of stem plays at a step. Chance comes from the seed and the place alone, so a
// section is the same each time round.
#include "kits/audio/score/score.h"

enum { MELODY_RANGE = 16, PHRASE_BARS = 4 };

// A stem at one of its steps.
typedef struct Turn {
    const ScoreParams *score;
    const Stem *stem;
    const Moment *now;
    StemPlay *play;
    int32_t step, steps; // Of the bar.
    int32_t floor;
} Turn;

typedef enum Choice { CHOICE_STRENGTH, CHOICE_RHYTHM, CHOICE_PITCH } Choice;

// From 0 to one less than `count`.
static int32_t choose(const Turn *turn, Choice choice, int32_t bar, int32_t step, int32_t count) {
    const int64_t parts[] = {turn->score->seed,
                             turn->stem - turn->score->stems.items,
                             turn->now->section,
                             choice,
                             bar,
                             step};
    KilnRandom stream = KILN_HASH_START;
    for (size_t i = 0; i < KILN_COUNT(parts); i++) {
        stream = kiln_hash_number(stream, (uint64_t)parts[i]);
    }
    return kiln_random_between(&stream, 0, count - 1);
}

static Strike one_note(int32_t steps) {
    return (Strike){.count = 1, .strength = USUAL_STRENGTH, .steps = steps};
}

// What the stem's line has at this step, which is nothing in the middle of a held note.
static Strike written(const Turn *turn, LineKind kind, const char *line) {
    Strike strike = {0};
    Mark mark;
    if (!kiln_bar_mark(kind, kiln_line_bar(kind, line, turn->now->bar), turn->step, &mark)) {
        return strike;
    }
    if (kind == LINE_PATTERN) {
        kiln_pattern_strike(mark, &strike);
    } else {
        kiln_notes_strike(mark, kiln_score_scale(turn->score), turn->floor, &strike);
    }
    return strike;
}

static int32_t bass_key(const Turn *turn) {
    const Chord *chord = &turn->now->chord;
    int32_t root = kiln_tones_next(chord->root, turn->floor, 1);
    if (turn->play->strikes % 2 == 0 || turn->stem->figure == FIGURE_ROOTS) {
        return root;
    }
    return turn->stem->figure == FIGURE_OCTAVES ? root + OCTAVE
                                                : kiln_tones_next(chord->fifth, root, 1);
}

// The chord's keys in the octave above the floor, rising. Gives how many.
static int32_t voice_chord(const Turn *turn, int32_t keys[MOST_CHORD_TONES]) {
    int32_t count = 0;
    for (int32_t key = turn->floor; key < turn->floor + OCTAVE; key++) {
        if (kiln_tones_hold(turn->now->chord.tones, key)) {
            keys[count++] = key;
        }
    }
    return count;
}

static int32_t arpeggio_key(const Turn *turn) {
    int32_t keys[MOST_CHORD_TONES] = {0};
    int32_t count = kiln_max(voice_chord(turn, keys), 2);
    int32_t all = count * turn->stem->octaves;
    int32_t strikes = turn->play->strikes;
    int32_t *place = &turn->play->last;
    switch (turn->stem->order) {
    case ORDER_UP:
        *place = strikes % all;
        break;
    case ORDER_DOWN:
        *place = all - 1 - strikes % all;
        break;
    case ORDER_UP_DOWN:
        *place = all - 1 - kiln_abs(strikes % (2 * all - 2) - (all - 1));
        break;
    case ORDER_RANDOM:
        *place =
            (*place + 1 + choose(turn, CHOICE_PITCH, turn->now->bar, turn->step, all - 1)) % all;
        break;
    }
    return keys[*place % count] + OCTAVE * (*place / count);
}

// A phrase is a motif, an answer, the motif again and a close, and each phrase has the same motif.
static int32_t motif_of(const Moment *now) {
    return now->bar % 2 == 0 ? 0 : now->bar;
}

static bool is_closing_bar(const Moment *now) {
    return now->bar % PHRASE_BARS == PHRASE_BARS - 1 || (now->bar > 0 && now->bar == now->bars - 1);
}

// The steps between the accents of a bar.
static int32_t accent_steps(const Turn *turn) {
    int32_t beats = kiln_score_beats(turn->score);
    return turn->stem->steps * (beats % 3 == 0 ? 3 : 2);
}

// Notes come most often on accents and beats, and a closing bar rests on its last.
static bool melody_strikes(const Turn *turn, int32_t step) {
    if (step == 0 || (is_closing_bar(turn->now) && 2 * step > turn->steps)) {
        return step == 0;
    }
    int32_t beat = turn->stem->steps;
    int32_t chance = step % accent_steps(turn) == 0 ? 80
                     : step % beat == 0             ? 65
                     : 2 * step % beat == 0         ? 45
                                                    : 20;
    return choose(turn, CHOICE_RHYTHM, motif_of(turn->now), step, 100) < chance;
}

static Strike melody_rhythm(const Turn *turn) {
    int32_t until = turn->step + 1;
    while (until < turn->steps && !melody_strikes(turn, until)) {
        until++;
    }
    return melody_strikes(turn, turn->step) ? one_note(until - turn->step) : (Strike){0};
}

// The nearest within the melody's range, which is over an octave and so has every tone.
static int32_t nearest_key(const Turn *turn, Tones tones, int32_t key) {
    int32_t above = kiln_tones_next(tones, key, 1);
    int32_t below = kiln_tones_next(tones, key, -1);
    bool rise =
        below < turn->floor || (above - key < key - below && above <= turn->floor + MELODY_RANGE);
    return rise ? above : below;
}

// It moves mostly by step, takes a note of the chord on an accent, and closes on the root.
static int32_t melody_key(const Turn *turn, const Strike *strike) {
    static const int32_t moves[] = {-2, -1, -1, -1, 1, 1, 1, 2};
    const Moment *now = turn->now;
    Tones scale = kiln_scale_tones(kiln_score_scale(turn->score));
    int32_t move =
        moves[choose(turn, CHOICE_PITCH, motif_of(now), turn->step, (int32_t)KILN_COUNT(moves))];
    int32_t key = turn->play->last;
    if (key == 0) {
        key = turn->floor + MELODY_RANGE / 2 + 2 * move;
    } else if (key + 3 * move < turn->floor || key + 3 * move > turn->floor + MELODY_RANGE) {
        move = -move;
    }
    for (int32_t i = 0; i < kiln_abs(move) && turn->play->last != 0; i++) {
        key = kiln_tones_next(scale, key + kiln_sign(move), kiln_sign(move));
    }

    bool closes = is_closing_bar(now) && turn->step + strike->steps == turn->steps;
    bool rests = turn->step % accent_steps(turn) == 0 || strike->steps > turn->stem->steps;
    Tones fitting = scale & (closes ? now->chord.root : now->chord.tones);
    key = kiln_clamp(key, turn->floor, turn->floor + MELODY_RANGE);
    turn->play->last = nearest_key(turn, (closes || rests) && fitting ? fitting : scale, key);
    return turn->play->last;
}

// With a tune, it climbs the scale so as to arrive on the tonic at the bar line.
static Strike riser(const Turn *turn) {
    Scale scale = kiln_score_scale(turn->score);
    float share = (float)(turn->step + 1) / (float)turn->steps;
    Strike strike = {{OWN_PITCH}, 1, share * share};
    if (turn->floor != OWN_PITCH) {
        int32_t top = kiln_tones_next(kiln_scale_tonic(scale), turn->floor, 1) + OCTAVE;
        int32_t key = top;
        for (int32_t step = turn->step; step < turn->steps; step++) {
            key = kiln_tones_next(kiln_scale_tones(scale), key - 1, -1);
            key += key < top - OCTAVE ? OCTAVE : 0;
        }
        strike.keys[0] = key;
    }
    return strike;
}

static Strike hit(const Turn *turn) {
    bool tuned = turn->floor != OWN_PITCH;
    return (Strike){
        {tuned ? kiln_tones_next(turn->now->chord.root, turn->floor, 1) : OWN_PITCH}, 1, 1};
}

static Strike rhythm(const Turn *turn) {
    const Stem *stem = turn->stem;
    const Moment *now = turn->now;
    if (*stem->pattern) {
        return written(turn, LINE_PATTERN, stem->pattern);
    }
    if (stem->kind == STEM_PAD) {
        int32_t steps = (now->chord_until - now->pulse) * stem->steps / PULSES_PER_BEAT;
        return now->pulse == now->chord_from ? one_note(steps) : (Strike){0};
    }
    return stem->kind == STEM_MELODY ? melody_rhythm(turn) : one_note(1);
}

static Strike generated(const Turn *turn) {
    StemPlay *play = turn->play;
    play->strikes = turn->now->pulse == turn->now->chord_from ? 0 : play->strikes;
    play->last = turn->step == 0 ? 0 : play->last;
    Strike strike = rhythm(turn);
    if (strike.count == 0) {
        return strike;
    }
    switch (turn->stem->kind) {
    case STEM_BASS:
        strike.keys[0] = bass_key(turn);
        break;
    case STEM_PAD:
        strike.count = voice_chord(turn, strike.keys);
        break;
    case STEM_ARPEGGIO:
        strike.keys[0] = arpeggio_key(turn);
        break;
    case STEM_MELODY:
        strike.keys[0] = melody_key(turn, &strike);
        break;
    default:
        strike = (Strike){{OWN_PITCH}, 1, strike.strength};
        break;
    }
    play->strikes++;
    return strike;
}

static bool is_due(const ScoreParams *score, const Stem *stem, const Moment *now) {
    const Section *sections = score->sections.items;
    if (stem->kind == STEM_HIT) {
        return now->changed && now->pulse == 0 && kiln_stem_is_in(stem, &sections[now->section]);
    }
    bool rising = stem->kind == STEM_RISER;
    return now->pulse % (PULSES_PER_BEAT / stem->steps) == 0 &&
           (!rising || now->coming != now->section) &&
           kiln_stem_is_in(stem, &sections[rising ? now->coming : now->section]);
}

Strike kiln_stem_strike(const ScoreParams *score, const Stem *stem, const Moment *now,
                        StemPlay *play) {
    if (!is_due(score, stem, now)) {
        return (Strike){0};
    }
    Turn turn = {score,
                 stem,
                 now,
                 play,
                 now->pulse * stem->steps / PULSES_PER_BEAT,
                 kiln_score_beats(score) * stem->steps,
                 kiln_stem_floor(stem)};
    Strike strike = stem->kind == STEM_NOTES   ? written(&turn, LINE_WORDS, stem->notes)
                    : stem->kind == STEM_RISER ? riser(&turn)
                    : stem->kind == STEM_HIT   ? hit(&turn)
                                               : generated(&turn);
    float slack = (float)choose(&turn, CHOICE_STRENGTH, now->bar, turn.step, 100) / 100;
    strike.strength *= 1 - slack * kiln_float(stem->loose);
    return strike;
}
