// The work that importing does on samples.
#include "tone.h"

#include "author/diagnostics.h"

#include <math.h>

enum { RATE = 48000 };

// A sine's second difference is this times its amplitude.
static double bend_of(double hertz, double rate) {
    return 2 - 2 * cos(2 * M_PI * hertz / rate);
}

// EBU Tech 3341, case 1: a 1 kHz sine at -23 dBFS in both channels reads -23 LUFS.
TEST(loudness_is_that_of_the_standard_and_mono_counts_for_both_speakers) {
    KilnArena arena = tool_arena();
    for (size_t channels = 1; channels <= 2; channels++) {
        Audio tone =
            tone_make(&arena, (Audio){NULL, RATE, channels, RATE}, 1000, pow(10, -23 / 20.0));
        Loudness loudness = audio_measure(tone, false);
        assert_near(loudness.integrated, -23, 0.1);
        assert_near(loudness.peak, -23, 0.1);
    }
    kiln_arena_release(&arena);
}

TEST(a_short_sound_is_measured_over_400_ms_and_a_short_loop_as_it_repeats) {
    KilnArena arena = tool_arena();
    Audio tone = tone_make(&arena, (Audio){NULL, RATE / 25, 2, RATE}, 1000, 0.1);
    assert_near(audio_measure(tone, false).integrated, -20 + 10 * log10(40 / 400.0), 0.1);
    assert_near(audio_measure(tone, true).integrated, -20, 0.1);
    kiln_arena_release(&arena);
}

TEST(a_sound_in_the_last_unfinished_block_is_not_missed) {
    KilnArena arena = tool_arena();
    Audio tone = tone_make(&arena, (Audio){NULL, RATE * 44 / 100, 1, RATE}, 1000, 0.1);
    memset(tone.samples, 0, RATE * 40 / 100 * sizeof(float));
    assert_near(audio_measure(tone, false).integrated, -30, 0.1);
    kiln_arena_release(&arena);
}

// Sampled at 45 degrees, a tone at a quarter of the rate never shows more than 0.707 of itself.
TEST(the_true_peak_is_found_between_samples) {
    KilnArena arena = tool_arena();
    Audio tone = tone_make(&arena, (Audio){NULL, RATE, 1, RATE}, 0, 0);
    for (size_t i = 0; i < tone.frames; i++) {
        double swell = sin(M_PI * (double)i / RATE);
        tone.samples[i] = (float)(0.5 * swell * sin(M_PI / 2 * (double)i + M_PI / 4));
    }
    assert_near(tone_peak(tone, 0, 0, tone.frames), 0.5 * M_SQRT1_2, 0.001);
    assert_near(audio_measure(tone, false).peak, 20 * log10(0.5), 0.3);
    kiln_arena_release(&arena);
}

TEST(resampling_keeps_a_tone_and_its_timing) {
    static const uint32_t rates[] = {1000, 8000, 22050, 44100, 96000, 768000};
    KilnArena arena = tool_arena();
    Audio ideal = tone_make(&arena, (Audio){NULL, RATE / 2, 2, RATE}, 200, 0.5);
    for (size_t i = 0; i < KILN_COUNT(rates); i++) {
        Audio tone = tone_make(&arena, (Audio){NULL, rates[i] / 2, 2, rates[i]}, 200, 0.5);
        tone = audio_resample(tone, RATE, false, &arena);
        assert_int_equal(tone.frames, ideal.frames);

        // Half a frame early or late, a 200 Hz tone of this size differs by 0.0066.
        for (size_t j = RATE / 4; j < RATE * 3 / 4; j++) {
            assert_near(tone.samples[j], ideal.samples[j], 0.007);
        }
    }
    kiln_arena_release(&arena);
}

TEST(resampling_leaves_out_what_the_new_rate_cannot_hold) {
    KilnArena arena = tool_arena();
    Audio tone = tone_make(&arena, (Audio){NULL, 96000, 1, 96000}, 30000, 0.5);
    tone = audio_resample(tone, RATE, false, &arena);
    assert_true(tone_peak(tone, 0, 1000, tone.frames - 1000) < 0.0005);
    kiln_arena_release(&arena);
}

// 1,000 frames at 44.1 kHz are not a whole number at 48 kHz. The loop starts at a crest.
TEST(a_clean_loop_is_still_clean_at_another_rate) {
    KilnArena arena = tool_arena();
    Audio tone = tone_make(&arena, (Audio){NULL, 1025, 1, 44100}, 441, 0.5);
    tone = (Audio){tone.samples + 25, 1000, 1, 44100};
    assert_false(audio_seam_clicks(tone));
    tone = audio_resample(tone, RATE, true, &arena);
    assert_true(tone_sharpest_bend(tone, 0, 0, 2 * tone.frames) < 1.05 * 0.5 * bend_of(441, RATE));
    kiln_arena_release(&arena);
}

TEST(a_seam_that_clicks_is_mended_with_no_change_but_in_its_last_10_ms) {
    KilnArena arena = tool_arena();
    for (size_t extra = 3; extra < 100; extra += 7) {
        Audio tone = tone_make(&arena, (Audio){NULL, RATE / 4 + extra, 2, RATE}, 480, 0.5);
        const float *before =
            kiln_arena_copy(&arena, tone.samples, 2 * tone.frames * sizeof *tone.samples);
        assert_true(audio_seam_clicks(tone));
        audio_mend_seam(tone, &arena);
        assert_false(audio_seam_clicks(tone));
        assert_memory_equal(tone.samples, before, 2 * (tone.frames - RATE / 100) * sizeof *before);
        assert_true(tone_sharpest_bend(tone, 1, 0, 2 * tone.frames) <
                    1.2 * 0.5 * bend_of(480, RATE));
        assert_true(tone_peak(tone, 1, 0, tone.frames) < 0.501);
    }
    kiln_arena_release(&arena);
}

TEST(a_saw_whose_edge_falls_on_the_seam_does_not_click) {
    KilnArena arena = tool_arena();
    Audio saw = tone_make(&arena, (Audio){NULL, 4800, 1, RATE}, 0, 0);
    for (size_t i = 0; i < saw.frames; i++) {
        saw.samples[i] = (float)(i % 480) / 480 - 0.5F;
    }
    assert_false(audio_seam_clicks(saw));
    kiln_arena_release(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loudness_is_that_of_the_standard_and_mono_counts_for_both_speakers),
        cmocka_unit_test(a_short_sound_is_measured_over_400_ms_and_a_short_loop_as_it_repeats),
        cmocka_unit_test(a_sound_in_the_last_unfinished_block_is_not_missed),
        cmocka_unit_test(the_true_peak_is_found_between_samples),
        cmocka_unit_test(resampling_keeps_a_tone_and_its_timing),
        cmocka_unit_test(resampling_leaves_out_what_the_new_rate_cannot_hold),
        cmocka_unit_test(a_clean_loop_is_still_clean_at_another_rate),
        cmocka_unit_test(a_seam_that_clicks_is_mended_with_no_change_but_in_its_last_10_ms),
        cmocka_unit_test(a_saw_whose_edge_falls_on_the_seam_does_not_click),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
