// The rules between a score's parts, which its rows cannot state.
#include "kits/common/checks.h"

#include "base/text.h"
#include "document/formula.h"
#include "kits/audio/jingle.h"
#include "kits/audio/score/score.h"

#include <string.h>

#define ONLY_THE_GAME "music that maps share can follow only the game's signals and the time"
#define GAME_SIGNALS "`kiln docs game` lists them. A map's music block can follow that map's own."

// A score runs in the world of whichever map plays it, where only the game's signals are its own.
static void check_level(KilnCheck *check, const KilnValue *value) {
    const KilnSignal *signals = check->node->document->signals;
    bool foreign = value->source == KILN_FROM_CURVE || value->source == KILN_FROM_DRIVER;
    for (uint32_t i = 0; value->formula && i < value->formula->load_count; i++) {
        const KilnLoad *load = &value->formula->loads[i];
        foreign |= load->feed == KILN_FEED_SINCE || load->feed == KILN_FEED_DISTANCE ||
                   signals[load->slot].node;
    }
    if (foreign) {
        kiln_check_report(
            check, (KilnProblem){KILN_PLACE(*value), "wrong-signal", ONLY_THE_GAME, GAME_SIGNALS});
    }
}

static void check_when(KilnCheck *check, const KilnWire *when) {
    const KilnSignal *signal = &check->node->document->signals[when->slot];
    if (signal->node) {
        kiln_check_report(
            check, (KilnProblem){KILN_PLACE(*when), "wrong-signal", ONLY_THE_GAME, GAME_SIGNALS});
    } else if (signal->type == KILN_SIGNAL_EVENT) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(*when), "wrong-signal",
                                               "an event lasts one tick, and music moves by bars",
                                               "Use a signal that stays, such as a count."});
    }
}

// Sections and layers both begin with their name.
typedef struct Names {
    const char *noun;
    const void *items;
    size_t size;
    uint32_t count;
} Names;

static const KilnName *name_at(Names names, uint32_t index) {
    return (const KilnName *)((const char *)names.items + index * names.size);
}

static uint32_t find_name(Names names, const char *name) {
    uint32_t index = 0;
    while (index < names.count && strcmp(*name_at(names, index), name) != 0) {
        index++;
    }
    return index;
}

static void check_unique(KilnCheck *check, Names names) {
    for (uint32_t i = 0; i < names.count; i++) {
        const KilnName *name = name_at(names, i);
        if (find_name(names, *name) < i) {
            const char *message =
                kiln_arena_print(check->arena, "an earlier %s is called %s", names.noun, *name);
            kiln_check_report(check, (KilnProblem){KILN_PLACE(*name), "duplicate-id", message,
                                                   "Give each its own name."});
        }
    }
}

static void check_known(KilnCheck *check, Names names, const KilnName *name) {
    if (find_name(names, *name) < names.count) {
        return;
    }
    KilnGuess guess = {.word = *name};
    const char *listed = "";
    for (uint32_t i = 0; i < names.count; i++) {
        kiln_guess_offer(&guess, *name_at(names, i));
        listed =
            kiln_arena_print(check->arena, "%s%s%s", listed, i ? ", " : "", *name_at(names, i));
    }
    kiln_check_report(
        check, (KilnProblem){
                   KILN_PLACE(*name), "unknown-reference",
                   kiln_arena_print(check->arena, "no %s is called %s", names.noun, *name),
                   guess.best ? kiln_arena_print(check->arena, "Did you mean \"%s\"?", guess.best)
                              : kiln_arena_print(check->arena, "Add it to the %ss.", names.noun),
                   names.count ? listed : NULL, guess.doubtful ? NULL : guess.best});
}

// Whether some number of its signal turns the section's wire on, and no earlier one's.
static bool can_lead(const ScoreParams *score, const Section *section) {
    const KilnWire *when = &section->when;
    for (const Section *edge = score->sections.items; edge <= section; edge++) {
        KilnTest test = edge->when.test;
        const int32_t numbers[] = {test.low - 1, test.low, test.low + test.span,
                                   test.low + test.span + 1};
        for (size_t i = 0; i < KILN_COUNT(numbers); i++) {
            int16_t number = (int16_t)kiln_clamp(numbers[i], -KILN_SIGNAL_MAX, KILN_SIGNAL_MAX);
            bool leads = kiln_test_passes(when->test, number) != when->inverted;
            for (const Section *earlier = score->sections.items; earlier < section; earlier++) {
                leads &= earlier->when.slot != when->slot ||
                         kiln_test_passes(earlier->when.test, number) == earlier->when.inverted;
            }
            if (leads) {
                return true;
            }
        }
    }
    return false;
}

static void check_section(KilnCheck *check, const ScoreParams *score, const Section *section) {
    KilnArena *arena = check->arena;
    int32_t bars = kiln_check_line(check, score, NULL, &section->chords);
    if (section->bars.given && bars > 0 && section->bars.value % bars != 0) {
        kiln_check_report(
            check,
            (KilnProblem){KILN_PLACE(section->bars), "bad-bar",
                          kiln_arena_print(arena, "its %d bars of chords do not fill %d", bars,
                                           section->bars.value),
                          "Leave `bars` out, or let the chords go round a whole number of times.",
                          kiln_arena_print(arena, "a multiple of %d", bars)});
    }
    if (section->phrase > 0 && bars > 0 && section->phrase >= kiln_section_bars(section)) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(section->phrase), "no-effect",
                                               "the section has no second phrase to go on from",
                                               "Make it shorter than the section, or remove it."});
    }

    check_when(check, &section->when);
    bool last = section == &score->sections.items[score->sections.count - 1];
    if (last != kiln_wire_always(&section->when)) {
        kiln_check_report(
            check,
            (KilnProblem){last ? KILN_PLACE(section->when) : KILN_PLACE(section->name), "no-effect",
                          last ? "the last section plays whenever no other does"
                               : "this section always holds, so those after it never play",
                          "Give a `when` to every section but the last."});
    } else if (section->when.slot != 0 && !can_lead(score, section)) {
        kiln_check_report(
            check,
            (KilnProblem){KILN_PLACE(section->when), "no-effect",
                          "whenever this holds an earlier section does too, so it never plays",
                          "Put the section with the narrower `when` first.", .warning = true});
    }
}

static bool has_degrees(const Stem *stem) {
    for (const char *next = stem->notes; *next; next++) {
        bool starts = next == stem->notes || strchr(" |+", next[-1]);
        if (starts && strchr("#b123456789", *next)) {
            return true;
        }
    }
    return false;
}

static void check_playing(KilnCheck *check, const ScoreParams *score, const Stem *stem) {
    if (stem->kind != STEM_DRUM && *stem->floor &&
        kiln_key_read(stem->floor, &(int32_t){0}) != strlen(stem->floor)) {
        kiln_check_report(
            check,
            (KilnProblem){KILN_PLACE(stem->floor), "bad-note", "this is not the name of a note",
                          "Write a capital, perhaps \"#\" or \"b\", and an octave. Middle C is C4.",
                          "C0 to B8"});
    } else if (stem->kind != STEM_HIT && PULSES_PER_BEAT % stem->steps != 0) {
        kiln_check_report(
            check, (KilnProblem){KILN_PLACE(stem->steps), "out-of-range",
                                 "a beat cannot have this many steps",
                                 "Use 2 for halves of a beat, 3 for triplets or 4 for quarters.",
                                 "1, 2, 3, 4, 6 or 8"});
    } else if (stem->kind == STEM_NOTES) {
        kiln_check_line(check, score, stem, &stem->notes);
        if (!has_degrees(stem)) {
            kiln_check_part_needs(check, &Stem_type, stem, KILN_PLACE(stem->floor),
                                  "a degree among its notes");
        }
    } else if (!(KILN_KIND(stem->kind) & CHANGE_STEMS) && *stem->pattern) {
        kiln_check_line(check, score, stem, &stem->pattern);
    } else if (stem->kind == STEM_DRUM) {
        kiln_check_report(
            check, (KilnProblem){KILN_PLACE(stem->kind), "bad-pattern", "a drum needs a pattern",
                                 "Give it a sign for each step, as in \"X.x. X.xo\"."});
    } else if (stem->kind == STEM_PAD) {
        kiln_check_part_needs(check, &Stem_type, stem, KILN_PLACE(stem->steps), "pattern");
    }
    if (KILN_KIND(stem->kind) & CHANGE_STEMS && score->sections.count == 1) {
        kiln_check_report(check,
                          (KilnProblem){KILN_PLACE(stem->kind), "no-effect",
                                        "it marks a change of section, and there is only one",
                                        "Add a section, or remove this stem."});
    }
}

void kiln_score_check(KilnCheck *check, const void *params) {
    const ScoreParams *score = params;
    Names sections = {"section", score->sections.items, sizeof(Section), score->sections.count};
    Names layers = {"layer", score->layers.items, sizeof(ScoreLayer), score->layers.count};
    check_unique(check, sections);
    check_unique(check, layers);
    for (uint32_t i = 0; i < sections.count; i++) {
        check_section(check, score, &score->sections.items[i]);
    }
    for (uint32_t i = 0; i < layers.count; i++) {
        check_when(check, &score->layers.items[i].when);
        check_level(check, &score->layers.items[i].level);
    }

    bool seeded = false;
    for (const Stem *stem = score->stems.items; stem < score->stems.items + score->stems.count;
         stem++) {
        check_playing(check, score, stem);
        for (uint32_t i = 0; i < stem->in.count; i++) {
            check_known(check, sections, &stem->in.items[i]);
        }
        if (stem->layer.given) {
            check_known(check, layers, &stem->layer.value);
        }
        seeded |= stem->loose > 0 || stem->kind == STEM_MELODY ||
                  (stem->kind == STEM_ARPEGGIO && stem->order == ORDER_RANDOM);
    }
    if (!seeded) {
        kiln_check_needs(check, KILN_PLACE(score->seed), "a melody, a random arpeggio or `loose`");
    }
}

static void lint_fit(KilnCheck *check, const Stem *stem, const Section *section) {
    bool notes = stem->kind == STEM_NOTES;
    const KilnText *text = notes ? &stem->notes : &stem->pattern;
    int32_t bars = kiln_line_bars(notes ? LINE_WORDS : LINE_PATTERN, *text);
    if (bars > 0 && kiln_section_bars(section) % bars != 0) {
        const char *message =
            kiln_arena_print(check->arena, "its %d bars are cut short by the %d of %s", bars,
                             kiln_section_bars(section), section->name);
        kiln_check_report(
            check, (KilnProblem){KILN_PLACE(*text), "cut-short", message,
                                 "Name the sections that it fits with `in`, or change a length.",
                                 .warning = true});
    }
}

void kiln_score_lint(KilnCheck *check, const void *params) {
    const ScoreParams *score = params;
    uint32_t used = 0;
    for (const Stem *stem = score->stems.items; stem < score->stems.items + score->stems.count;
         stem++) {
        used |= 1U << kiln_stem_layer(score, stem);
        for (uint32_t i = 0; i < score->sections.count && !(KILN_KIND(stem->kind) & CHANGE_STEMS);
             i++) {
            if (kiln_stem_is_in(stem, &score->sections.items[i])) {
                lint_fit(check, stem, &score->sections.items[i]);
            }
        }
    }
    for (uint32_t i = 0; i < score->layers.count; i++) {
        if (!(used >> i & 1)) {
            kiln_check_report(check, (KilnProblem){KILN_PLACE(score->layers.items[i].name),
                                                   "unused", "no stem is in this layer",
                                                   "Name it as a stem's `layer`, or remove it.",
                                                   .warning = true});
        }
    }
}
