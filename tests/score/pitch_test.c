// The pitches that scales, chords and generators sound at.
#include "stand.h"

#include <math.h>
#include <stdio.h>

#define CENT 0.01

static const char *print(const char *format, const char *first, const char *second) {
    static char text[1024];
    snprintf(text, sizeof text, format, first, second);
    return text;
}

// Of the eighth note with this number, at 120 beats a minute.
static double key_of_step(int step) {
    return stand_key(0.25 * step + 0.03, 0.25 * step + 0.2);
}

// Zero ends the keys.
static void assert_plays(const char *params, const int *keys) {
    stand_open(params);
    stand_play(LOOP(), 4);
    for (int step = 0; keys[step]; step++) {
        assert_near(key_of_step(step), keys[step], CENT);
    }
}

#define PLAYS(params, ...) assert_plays(params, (const int[]){__VA_ARGS__, 0})

TEST(each_mode_has_its_own_steps) {
    static const char *const modes[][2] = {{"major", "2212221"},
                                           {"dorian", "2122212"},
                                           {"phrygian", "1222122"},
                                           {"lydian", "2221221"},
                                           {"mixolydian", "2212212"},
                                           {"minor", "2122122"},
                                           {"locrian", "1221222"},
                                           {"harmonic-minor", "2122131"},
                                           {"pentatonic-major", "2232322"},
                                           {"pentatonic-minor", "3223232"}};
    for (size_t mode = 0; mode < KILN_COUNT(modes); mode++) {
        int keys[9] = {62};
        for (int i = 0; i < 7; i++) {
            keys[i + 1] = keys[i] + modes[mode][1][i] - '0';
        }
        assert_plays(print("'key':'D','mode':'%s','tempo':120" ONE_SECTION("I")
                               STEMS(TONE("'notes':'1 2 3 4 5 6 7 8'")),
                           modes[mode][0], ""),
                     keys);
    }
}

TEST(each_key_has_its_tonic) {
    static const char *const names[] = {"C",  "C#", "Db", "D",  "D#", "Eb", "E",  "F", "F#",
                                        "Gb", "G",  "G#", "Ab", "A",  "A#", "Bb", "B"};
    for (size_t i = 0; i < KILN_COUNT(names); i++) {
        const char *keyboard = "C.D.EF.G.A.B";
        int natural = (int)(strchr(keyboard, names[i][0]) - keyboard);
        PLAYS(print("'key':'%s','mode':'major','tempo':120" ONE_SECTION("I")
                        STEMS(TONE("'notes':'1:8'")),
                    names[i], ""),
              60 + natural + (names[i][1] == '#') - (names[i][1] == 'b'));
    }
}

TEST(notes_are_names_or_degrees_with_accidentals_and_octaves) {
    PLAYS(IN_C ONE_SECTION("I")
              STEMS(TONE("'floor':'A3','notes':'A4 F#5 Bb2 b3 #4 7, 2\\u0027:2'")),
          69, 78, 46, 63, 66, 59, 74, 74);
    PLAYS("'key':'A','mode':'minor','tempo':120" ONE_SECTION("i")
              STEMS(TONE("'notes':'3 b3 #3 7 b7 #7 b2 b5'")),
          72, 72, 73, 79, 79, 80, 70, 75);
}

// The letters of the keys from G3 to F#4 that sound, with a small letter for a sharp.
static void assert_chord(double from, const char *expected) {
    char heard[13] = "";
    for (int key = 55; key < 67; key++) {
        double amplitude = stand_amplitude(key, from + 0.05, from + 0.4);
        assert_true(amplitude > 0.07 || amplitude < 0.005);
        heard[strlen(heard)] = amplitude > 0.07 ? "CcDdEFfGgAaB"[key % 12] : '\0';
    }
    assert_string_equal(heard, expected);
}

TEST(a_numeral_sounds_as_its_chord) {
    static const char *const chords[][3] = {{"major", "I", "GCE"},
                                            {"major", "ii", "ADF"},
                                            {"major", "II", "ADf"},
                                            {"major", "V7", "GBDF"},
                                            {"major", "Imaj7", "GBCE"},
                                            {"major", "I6", "GACE"},
                                            {"major", "IVadd9", "GACF"},
                                            {"major", "Isus2", "GCD"},
                                            {"major", "Vsus4", "GCD"},
                                            {"major", "I5", "GC"},
                                            {"major", "viidim", "BDF"},
                                            {"major", "viidim7", "gBDF"},
                                            {"major", "viim7b5", "ABDF"},
                                            {"major", "Iaug", "gCE"},
                                            {"major", "bVII", "aDF"},
                                            {"minor", "i", "GCd"},
                                            {"minor", "VI", "gCd"},
                                            {"minor", "bVI", "gCd"},
                                            {"minor", "#viidim", "BDF"},
                                            {"dorian", "vi", "ACE"},
                                            {"phrygian", "II", "gcF"},
                                            {"pentatonic-major", "IV", "ACF"},
                                            {"pentatonic-minor", "VI", "gCd"}};
    for (size_t i = 0; i < KILN_COUNT(chords); i++) {
        stand_open(print("'key':'C','mode':'%s','tempo':120" ONE_SECTION("%s")
                             STEMS(TONE("'kind':'pad'")),
                         chords[i][0], chords[i][1]));
        stand_play(LOOP(), 0.5);
        assert_chord(0, chords[i][2]);
    }
}

TEST(chords_share_their_bar_or_take_the_beats_that_they_say) {
    stand_open(IN_C ONE_SECTION("| I V | vi:3 IV:1 |") STEMS(TONE("'kind':'pad','gate':'98%'")));
    stand_play(LOOP(), 4.5);
    static const char *const beats[] = {"GCE", "GCE", "GBD", "GBD", "ACE",
                                        "ACE", "ACE", "ACF", "GCE"};
    for (size_t beat = 0; beat < KILN_COUNT(beats); beat++) {
        assert_chord(0.5 * (double)beat, beats[beat]);
    }
}

TEST(notes_that_are_joined_sound_together) {
    stand_open(IN_C ONE_SECTION("I") STEMS(TONE("'notes':'A3+1+3+F#4:8'")));
    stand_play(LOOP(), 0.5);
    assert_chord(0, "ACEf");
}

#define OVER_C_AND_G(stem) IN_C ONE_SECTION("I V") STEMS(TONE(stem))

TEST(a_bass_plays_its_figure_on_each_root) {
    PLAYS(OVER_C_AND_G("'kind':'bass'"), 36, 36, 36, 36, 43, 43, 43, 43);
    PLAYS(OVER_C_AND_G("'kind':'bass','figure':'octaves','floor':'E2'"), 48, 60, 48, 60, 43, 55);
    PLAYS(OVER_C_AND_G("'kind':'bass','figure':'fifths','pattern':'x_xx xx__'"), 36, 36, 43, 36, 43,
          50, 50);
}

TEST(an_arpeggio_takes_its_chord_in_order) {
    PLAYS(OVER_C_AND_G("'kind':'arpeggio','floor':'C4'"), 60, 64, 67, 60, 62, 67, 71, 62);
    PLAYS(OVER_C_AND_G("'kind':'arpeggio','floor':'C4','order':'down','octaves':2"), 79, 76, 72, 67,
          83);
    PLAYS(IN_C ONE_SECTION("I") STEMS(TONE("'kind':'arpeggio','floor':'C4','order':'up-down'")), 60,
          64, 67, 64, 60, 64);

    stand_open(IN_C ONE_SECTION("I")
                   STEMS(TONE("'kind':'arpeggio','floor':'C4','order':'random'")));
    stand_play(LOOP(), 2);
    for (int step = 1; step < 8; step++) {
        long key = lround(key_of_step(step));
        assert_true(key == 60 || key == 64 || key == 67);
        assert_int_not_equal(key, lround(key_of_step(step - 1)));
    }
}

enum { MELODY_STEPS = 32 };

static void hear_melody(const char *mode, int seed, long keys[2 * MELODY_STEPS]) {
    char number[16];
    snprintf(number, sizeof number, "%d", seed);
    stand_open(print("'key':'C','mode':'%s','tempo':120,'seed':%s" ONE_SECTION("I | vi | V | I")
                         STEMS(TONE("'kind':'melody','floor':'C5','gate':'99%%'")),
                     mode, number));
    stand_play(LOOP(), 16);
    for (int step = 0; step < 2 * MELODY_STEPS; step++) {
        keys[step] = lround(key_of_step(step));
    }
}

static bool is_among(long key, const char *letters) {
    return strchr(letters, "CcDdEFfGgAaB"[key % 12]) != NULL;
}

TEST(a_melody_keeps_to_its_scale_and_range_and_rests_on_its_chords) {
    static const char *const chords[] = {"CEG", "ACE", "GBD", "CEG"};
    long keys[2 * MELODY_STEPS] = {0};
    for (int seed = 0; seed < test_repeats(6, 200); seed++) {
        long before[MELODY_STEPS];
        memcpy(before, keys, sizeof before);
        hear_melody(seed / 2 % 2 ? "pentatonic-major" : "major", seed, keys);
        for (int step = 0; step < MELODY_STEPS; step++) {
            assert_in_range(keys[step], 72, 88);
            assert_true(is_among(keys[step], seed / 2 % 2 ? "CDEGA" : "CDEFGAB"));
            assert_true(step % 8 != 0 || is_among(keys[step], chords[step / 8]));
        }
        assert_true(is_among(keys[MELODY_STEPS - 1], "C"));
        assert_memory_equal(keys, keys + MELODY_STEPS, sizeof before);
        assert_memory_not_equal(keys, before, sizeof before);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mode_has_its_own_steps),
        cmocka_unit_test(each_key_has_its_tonic),
        cmocka_unit_test(notes_are_names_or_degrees_with_accidentals_and_octaves),
        cmocka_unit_test(a_numeral_sounds_as_its_chord),
        cmocka_unit_test(chords_share_their_bar_or_take_the_beats_that_they_say),
        cmocka_unit_test(notes_that_are_joined_sound_together),
        cmocka_unit_test(a_bass_plays_its_figure_on_each_root),
        cmocka_unit_test(an_arpeggio_takes_its_chord_in_order),
        cmocka_unit_test(a_melody_keeps_to_its_scale_and_range_and_rests_on_its_chords),
    };
    return cmocka_run_group_tests(tests, NULL, stand_close);
}
