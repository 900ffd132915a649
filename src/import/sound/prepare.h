// Makes a sound file into an asset: at the mixer's rate, at the usual level, and encoded.
#ifndef KILN_IMPORT_SOUND_PREPARE_H
#define KILN_IMPORT_SOUND_PREPARE_H

#include "import/sound/read.h"
#include "kiln/asset.h"

enum {
    SOUND_RATE = 48000,
    TARGET_LOUDNESS = -18, // LUFS.
    HIGHEST_PEAK = -1,     // dBTP. It leaves room for what lossy coding adds.
};

typedef struct SoundOptions {
    bool keep_level, loop;
} SoundOptions;

typedef enum Seam { SEAM_NONE, SEAM_CLEAN, SEAM_MENDED } Seam;

typedef struct Sound {
    Original original; // Without its samples.
    Loudness before;   // After any mixing down.
    double gain;       // In decibels.
    bool peak_bound;   // Its peak, and not its loudness, set the gain.
    Seam seam;

    KilnBytes bytes; // In the diagnostics' arena.
    KilnAudioFormat format;
    Loudness after; // Of those bytes, decoded again.
} Sound;

// Reports what is wrong with the file or unwise, and says whether it could be imported.
bool sound_prepare(Sound *sound, const char *file, SoundOptions options, Diagnostics *diagnostics);

// Adds a row for each thing that was done to it.
void sound_list_choices(const Sound *sound, const char *id, SoundOptions options, json_t *choices,
                        KilnArena *arena);

// The figures, before and after. The caller owns the result.
json_t *sound_describe(const Sound *sound);

#endif
