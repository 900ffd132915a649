#include "host/speaker.h"

#include <math.h>

enum { RATE = 48000, CHANNELS = 2, BUFFER_FRAMES = 512 };

static void fill(void *context, Uint8 *bytes, int size) {
    Speaker *speaker = context;
    float *samples = (float *)bytes;
    uint32_t frames = (uint32_t)size / (CHANNELS * sizeof *samples);
    uint64_t start = SDL_GetPerformanceCounter();
    kiln_mixer_render(speaker->mixer, samples, frames);
    for (uint32_t i = 0; i < frames * CHANNELS; i++) {
        speaker->peak = fmaxf(speaker->peak, fabsf(samples[i]));
    }
    speaker->frames += frames;
    speaker->busy += SDL_GetPerformanceCounter() - start;
}

KilnStatus speaker_open(Speaker *speaker, KilnError *error) {
    KilnMixerDesc desc = {.rate = RATE, .samples = clips_host(&speaker->clips)};
    KilnStatus status = kiln_mixer_create(&desc, &speaker->mixer, error);
    if (status != KILN_OK) {
        return status;
    }
    SDL_AudioSpec wanted = {.freq = RATE,
                            .format = AUDIO_F32SYS,
                            .channels = CHANNELS,
                            .samples = BUFFER_FRAMES,
                            .callback = fill,
                            .userdata = speaker};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
        speaker->device = SDL_OpenAudioDevice(NULL, false, &wanted, NULL, 0);
    }
    if (!speaker->device) {
        return kiln_fail(error, KILN_NOT_FOUND, "%s", SDL_GetError());
    }
    SDL_PauseAudioDevice(speaker->device, false);
    return KILN_OK;
}

void speaker_close(Speaker *speaker) {
    if (speaker->device) {
        SDL_CloseAudioDevice(speaker->device);
    }
    kiln_mixer_destroy(speaker->mixer);
    clips_release(speaker->clips);
    *speaker = (Speaker){.frames = speaker->frames, .peak = speaker->peak};
}

// False when it is silent, and so there is nothing to lock.
static bool lock(const Speaker *speaker) {
    if (speaker->device) {
        SDL_LockAudioDevice(speaker->device);
    }
    return speaker->device != 0;
}

void speaker_hear(Speaker *speaker, const KilnSoundList *list) {
    if (lock(speaker)) {
        kiln_mixer_hear(speaker->mixer, list);
        SDL_UnlockAudioDevice(speaker->device);
    }
}

void speaker_play(Speaker *speaker, KilnSound sound) {
    if (lock(speaker)) {
        kiln_mixer_play(speaker->mixer, sound);
        SDL_UnlockAudioDevice(speaker->device);
    }
}

void speaker_hold(Speaker *speaker, KilnHold hold) {
    if (lock(speaker)) {
        kiln_mixer_hold(speaker->mixer, hold);
        SDL_UnlockAudioDevice(speaker->device);
    }
}

// Loudness is heard as roughly the square root of gain, so a slider's steps sound even.
void speaker_set_volumes(Speaker *speaker, const KilnPreferences *preferences) {
    if (lock(speaker)) {
        kiln_mixer_set_master(speaker->mixer, preferences->volume * preferences->volume);
        for (int bus = 0; bus < KILN_BUS_COUNT; bus++) {
            float volume = bus == KILN_BUS_MUSIC ? preferences->music : preferences->effects;
            kiln_mixer_set_volume(speaker->mixer, bus, volume * volume);
        }
        SDL_UnlockAudioDevice(speaker->device);
    }
}

void speaker_forget(Speaker *speaker) {
    if (lock(speaker)) {
        kiln_mixer_forget(speaker->mixer);
        SDL_UnlockAudioDevice(speaker->device);
    }
}

void speaker_load_clips(Speaker *speaker, Call *call, const Content *content) {
    if (!speaker->device) {
        return;
    }
    Clips *before = speaker->clips;
    Clips *next = clips_load(call, content, before);
    SDL_LockAudioDevice(speaker->device);
    kiln_mixer_forget(speaker->mixer);
    speaker->clips = next;
    SDL_UnlockAudioDevice(speaker->device);
    clips_release(before);
}

double speaker_take_time(Speaker *speaker) {
    uint64_t busy = 0;
    if (lock(speaker)) {
        busy = speaker->busy;
        speaker->busy = 0;
        SDL_UnlockAudioDevice(speaker->device);
    }
    return (double)busy / (double)SDL_GetPerformanceFrequency();
}
