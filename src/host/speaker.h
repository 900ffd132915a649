// The audio device, and the mixer that feeds it from SDL's audio thread.
#ifndef KILN_HOST_SPEAKER_H
#define KILN_HOST_SPEAKER_H

#include "kiln/app.h"
#include "studio/assets/clips.h"

#include <SDL.h>

// All zero is one that is silent. It must stay where it is while it is open.
typedef struct Speaker {
    SDL_AudioDeviceID device;
    KilnMixer *mixer;
    Clips *clips;

    // The audio thread writes these, under the device's lock.
    uint64_t busy; // On SDL's performance counter.
    uint64_t frames;
    float peak;
} Speaker;

KilnStatus speaker_open(Speaker *speaker, KilnError *error);
void speaker_close(Speaker *speaker);

void speaker_hear(Speaker *speaker, const KilnSoundList *list);
void speaker_play(Speaker *speaker, KilnSound sound);
void speaker_hold(Speaker *speaker, KilnHold hold);
void speaker_set_volumes(Speaker *speaker, const KilnPreferences *preferences);

// Call it before destroying content that may have been heard.
void speaker_forget(Speaker *speaker);

// Loads the content's sound files in place of those that it had.
void speaker_load_clips(Speaker *speaker, Call *call, const Content *content);

// Seconds spent mixing since the last call.
double speaker_take_time(Speaker *speaker);

#endif
