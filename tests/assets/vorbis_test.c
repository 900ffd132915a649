// Ogg Vorbis files, whole, damaged and forged.
#include "tone.h"

#include "author/diagnostics.h"
#include "media/vorbis.h"

#include <math.h>
#include <ogg/ogg.h>

enum { RATE = 48000, PAGE_HEADER = 27, GRANULE_AT = 6, CHANNELS_AT = 39, RATE_AT = 40 };

static KilnBytes encoded_tone(KilnArena *arena, size_t frames, size_t channels) {
    return audio_encode(tone_make(arena, (Audio){NULL, frames, channels, RATE}, 440, 0.5), arena);
}

static ogg_page page_at(uint8_t *start) {
    ogg_page page = {start, PAGE_HEADER + start[PAGE_HEADER - 1]};
    page.body = start + page.header_len;
    for (long i = PAGE_HEADER; i < page.header_len; i++) {
        page.body_len += start[i];
    }
    return page;
}

static ogg_page page_around(uint8_t *file, size_t offset) {
    ogg_page page = page_at(file);
    while (page.body + page.body_len <= file + offset) {
        page = page_at(page.body + page.body_len);
    }
    return page;
}

// A copy with a little-endian number written into it, and the checksum to match.
static KilnBytes forged(KilnArena *arena, KilnBytes file, size_t offset, size_t size,
                        uint64_t number) {
    uint8_t *copy = kiln_arena_copy(arena, file.data, file.size);
    ogg_page page = page_around(copy, offset);
    for (size_t i = 0; i < size; i++) {
        copy[offset + i] = (uint8_t)(number >> 8 * i);
    }
    ogg_page_checksum_set(&page);
    return (KilnBytes){copy, file.size};
}

static size_t last_page_of(KilnBytes file) {
    return (size_t)(page_around((uint8_t *)file.data, file.size - 1).header - file.data);
}

TEST(every_length_comes_back_exactly) {
    static const size_t lengths[] = {1, 2, 127, 128, 129, 1024, 1025, 4096, 4097, 48000, 200001};
    KilnArena arena = tool_arena();
    for (size_t i = 0; i < KILN_COUNT(lengths); i++) {
        size_t channels = 1 + i % 2;
        KilnBytes file = encoded_tone(&arena, lengths[i], channels);
        KilnAudioFormat format;
        assert_null(vorbis_measure(file, &format));
        assert_int_equal(format.frames, lengths[i]);
        assert_int_equal(format.channels, channels);
        assert_int_equal(format.rate, RATE);
        assert_null(vorbis_decode(file, format, KILN_NEW(&arena, float, lengths[i] * channels)));
    }
    kiln_arena_release(&arena);
}

TEST(a_tone_comes_back_in_step_and_in_its_own_channel) {
    KilnArena arena = tool_arena();
    Audio tone = tone_make(&arena, (Audio){NULL, RATE / 2, 2, RATE}, 440, 0.5);
    for (size_t i = 0; i < tone.frames; i++) {
        tone.samples[2 * i + 1] = 0;
    }
    float *back = KILN_NEW(&arena, float, 2 * tone.frames);
    assert_null(
        vorbis_decode(audio_encode(tone, &arena), (KilnAudioFormat){RATE / 2, 2, RATE}, back));
    for (size_t i = 0; i < 2 * tone.frames; i++) {
        assert_near(back[i], tone.samples[i], 0.03);
    }
    kiln_arena_release(&arena);
}

TEST(a_file_cut_anywhere_is_refused) {
    KilnArena arena = tool_arena();
    KilnBytes file = encoded_tone(&arena, RATE / 4, 1);
    for (size_t size = 0; size < file.size; size++) {
        assert_ptr_equal(ogg_check_pages((KilnBytes){file.data, size}), ogg_cut_short);
    }
    assert_ptr_equal(
        vorbis_measure((KilnBytes){file.data, last_page_of(file)}, &(KilnAudioFormat){0}),
        ogg_cut_short);
    kiln_arena_release(&arena);
}

TEST(a_changed_byte_anywhere_is_noticed) {
    KilnArena arena = tool_arena();
    KilnBytes file = encoded_tone(&arena, RATE / 4, 1);
    uint8_t *copy = kiln_arena_copy(&arena, file.data, file.size);
    for (size_t i = 0; i < file.size; i++) {
        copy[i] ^= 0x10;
        assert_non_null(ogg_check_pages((KilnBytes){copy, file.size}));
        copy[i] ^= 0x10;
    }
    kiln_arena_release(&arena);
}

TEST(a_second_stream_is_refused_and_a_trailing_tag_is_not) {
    KilnArena arena = tool_arena();
    KilnBytes file = encoded_tone(&arena, 1000, 1);
    uint8_t *longer = KILN_NEW(&arena, uint8_t, 2 * file.size);
    memcpy(longer, file.data, file.size);
    assert_null(ogg_check_pages((KilnBytes){longer, file.size + 128}));
    memcpy(longer + file.size, file.data, file.size);
    assert_ptr_equal(ogg_check_pages((KilnBytes){longer, 2 * file.size}), ogg_several_streams);
    kiln_arena_release(&arena);
}

TEST(a_stated_length_that_the_packets_do_not_hold_is_refused) {
    static const uint64_t lies[] = {100, RATE + 5000, INT32_MAX, INT64_MAX, UINT64_MAX};
    KilnArena arena = tool_arena();
    KilnBytes file = encoded_tone(&arena, RATE, 2);
    for (size_t i = 0; i < KILN_COUNT(lies); i++) {
        KilnBytes lie = forged(&arena, file, last_page_of(file) + GRANULE_AT, 8, lies[i]);
        assert_mentions(vorbis_measure(lie, &(KilnAudioFormat){0}), "states a length");
    }
    kiln_arena_release(&arena);
}

TEST(decoding_writes_no_more_than_was_asked_for) {
    KilnArena arena = tool_arena();
    KilnBytes file = encoded_tone(&arena, RATE, 1);
    float *samples = KILN_NEW(&arena, float, 2 * RATE);
    assert_non_null(vorbis_decode(file, (KilnAudioFormat){5000, 1, RATE}, samples));
    assert_non_null(vorbis_decode(forged(&arena, file, CHANNELS_AT, 1, 255),
                                  (KilnAudioFormat){5000, 1, RATE}, samples));
    assert_near(tone_peak((Audio){samples, 2 * RATE, 1}, 0, 5000, 2 * RATE), 0, 0);
    assert_non_null(vorbis_decode(file, (KilnAudioFormat){RATE + 1, 1, RATE}, samples));
    assert_non_null(vorbis_measure(forged(&arena, file, RATE_AT, 4, 0), &(KilnAudioFormat){0}));
    kiln_arena_release(&arena);
}

TEST(a_forged_file_is_refused_or_gives_bounded_numbers) {
    KilnArena lasting = tool_arena();
    KilnBytes file = encoded_tone(&lasting, 6000, 2);
    KilnRandom random = 1;
    int refused = 0;
    int tries = test_repeats(600, 30000);
    for (int i = 0; i < tries; i++) {
        KilnArena arena = tool_arena();
        uint32_t offset = (uint32_t)(kiln_random_next(&random) % file.size);
        KilnBytes forgery = forged(&arena, file, offset, 1, kiln_random_next(&random));
        Audio audio = {calloc(6000, 2 * sizeof(float)), 6000, 2};
        bool measured = !vorbis_measure(forgery, &(KilnAudioFormat){0});
        refused +=
            vorbis_decode(forgery, (KilnAudioFormat){6000, 2, RATE}, audio.samples) || !measured;
        for (size_t j = 0; j < 2 * audio.frames; j++) {
            assert_true(fabsf(audio.samples[j]) <= 4);
        }
        free(audio.samples);
        kiln_arena_release(&arena);
    }
    assert_in_range(refused, 1, tries - 1);
    kiln_arena_release(&lasting);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_length_comes_back_exactly),
        cmocka_unit_test(a_tone_comes_back_in_step_and_in_its_own_channel),
        cmocka_unit_test(a_file_cut_anywhere_is_refused),
        cmocka_unit_test(a_changed_byte_anywhere_is_noticed),
        cmocka_unit_test(a_second_stream_is_refused_and_a_trailing_tag_is_not),
        cmocka_unit_test(a_stated_length_that_the_packets_do_not_hold_is_refused),
        cmocka_unit_test(decoding_writes_no_more_than_was_asked_for),
        cmocka_unit_test(a_forged_file_is_refused_or_gives_bounded_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
