#include "stand.h"

#include "audio/limiter.h"

#include <math.h>

#define TAU 6.283185307179586
#define SILENCE 1e-3F

enum { DELAY = KILN_LOOK_AHEAD * KILN_VOICE_FRAMES };

static struct {
    KilnEngine *engine;
    KilnPack *pack;
    KilnMixer *mixer;
    float *samples;
    size_t frames;
} stand;

void stand_open(const char *params) {
    stand_close(NULL);
    KilnArena arena = {0};
    const char *text = kiln_arena_print(
        &arena,
        "{'doc':'score','id':'test','blocks':[{'b':'score','id':'main','p':{%s}},"
        "{'b':'synth','id':'tone','p':{'layers':{'attack':'1ms','sustain':'100%%','release':'5ms'}}"
        "},"
        "{'b':'synth','id':'swell','p':{'layers':{'attack':'20ms','sustain':'100%%','release':'1s'}"
        "}},"
        "{'b':'synth','id':'tick','p':{'layers':{'pitch':'1kHz','attack':'1ms','decay':'10ms'}}}]}",
        params);
    stand.engine = brawl_engine();
    assert_int_equal(
        kiln_pack_load(stand.engine, compile_text(stand.engine, text, &arena), &stand.pack, NULL),
        KILN_OK);
    assert_int_equal(kiln_mixer_create(&(KilnMixerDesc){.rate = STAND_RATE}, &stand.mixer, NULL),
                     KILN_OK);
    kiln_arena_release(&arena);
}

int stand_close(void **state) {
    (void)state;
    kiln_mixer_destroy(stand.mixer);
    kiln_pack_destroy(stand.pack);
    kiln_engine_destroy(stand.engine);
    free(stand.samples);
    memset(&stand, 0, sizeof stand);
    return 0;
}

const KilnNode *stand_score(void) {
    return &kiln_pack_document(stand.pack, 0)->nodes[0];
}

void stand_play(KilnSound sound, double until) {
    size_t frames = (size_t)(until * STAND_RATE) + DELAY;
    float *samples = realloc(stand.samples, 2 * frames * sizeof(float));
    assert_non_null(samples);
    stand.samples = samples;
    sound.clip = sound.clip ? sound.clip : stand_score();
    kiln_mixer_hear(stand.mixer, &(KilnSoundList){{sound}, 1});
    kiln_mixer_render(stand.mixer, samples + 2 * stand.frames, (uint32_t)(frames - stand.frames));
    stand.frames = frames;
}

static size_t frame_at(double seconds) {
    size_t frame = (size_t)(seconds * STAND_RATE) + DELAY;
    assert_true(frame <= stand.frames);
    return frame;
}

static float sample(size_t frame) {
    return stand.samples[2 * frame];
}

float stand_peak(double from, double to) {
    float peak = 0;
    for (size_t frame = frame_at(from), end = frame_at(to); frame < end; frame++) {
        peak = fmaxf(peak, fabsf(sample(frame)));
    }
    return peak;
}

float stand_bend(double from, double to) {
    float bend = 0;
    for (size_t frame = frame_at(from), end = frame_at(to); frame < end; frame++) {
        bend = fmaxf(bend, fabsf(sample(frame) - 2 * sample(frame - 1) + sample(frame - 2)));
    }
    return bend;
}

double stand_key(double from, double to) {
    double first = 0;
    double last = 0;
    int cycles = -1;
    for (size_t frame = frame_at(from), end = frame_at(to); frame < end; frame++) {
        if (sample(frame - 1) < 0 && sample(frame) >= 0) {
            last = (double)frame - sample(frame) / (sample(frame) - sample(frame - 1));
            first = ++cycles == 0 ? last : first;
        }
    }
    assert_true(cycles > 1 && stand_peak(from, to) > SILENCE);
    return 69 + 12 * log2(cycles * STAND_RATE / (last - first) / 440);
}

double stand_amplitude(int key, double from, double to) {
    double step = TAU * 440 * exp2((key - 69) / 12.0) / STAND_RATE;
    size_t start = frame_at(from);
    size_t count = frame_at(to) - start;
    double real = 0;
    double imaginary = 0;
    for (size_t i = 0; i < count; i++) {
        double windowed = sample(start + i) * (1 - cos(TAU * (double)i / (double)count));
        real += windowed * cos(step * (double)i);
        imaginary += windowed * sin(step * (double)i);
    }
    return 2 * hypot(real, imaginary) / (double)count;
}

double stand_onset(double from) {
    size_t frame = frame_at(from);
    while (frame < stand.frames && fabsf(sample(frame)) < SILENCE) {
        frame++;
    }
    return frame < stand.frames ? (double)(frame - DELAY) / STAND_RATE : INFINITY;
}

uint64_t stand_hash(void) {
    return kiln_hash_bytes(KILN_HASH_START, stand.samples, 2 * stand.frames * sizeof(float));
}
