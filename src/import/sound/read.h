// Reads a sound file, of any rate, depth and number of channels.
#ifndef KILN_IMPORT_SOUND_READ_H
#define KILN_IMPORT_SOUND_READ_H

#include "author/source.h"
#include "import/sound/audio.h"

enum {
    MAX_SOUND_SECONDS = 300,
    MIN_SOUND_RATE = 1000,
    MAX_SOUND_RATE = 768000,
};

typedef struct Original {
    const char *container, *encoding; // Such as "WAV" and "24-bit PCM".
    size_t channels;                  // In the file.
    const char *mixdown;              // How they became fewer, or NULL.
    size_t clipped_runs;              // Of samples stuck at full scale.
    Audio audio;
} Original;

// The samples are kept in `scratch`. Reports a file that is of another format, damaged, cut short,
// empty or over a limit.
bool sound_read(Original *original, const Source *source, KilnArena *scratch,
                Diagnostics *diagnostics);

// Reports a problem with a sound file. Returns false.
bool sound_refuse(Diagnostics *diagnostics, const char *file, const char *code, const char *hint,
                  const char *format, ...) KILN_PRINTF(5);

// Tells the format by its bytes, and checks what libsndfile would pass over in silence. Gives the
// format's name and the bytes without any tag in front, or reports why not and gives NULL.
const char *container_check(const Source *source, KilnBytes *bytes, Diagnostics *diagnostics);

// What each of a file's channels adds to the left and the right, or to the only one.
typedef struct Mixdown {
    size_t channels; // That come of it.
    float (*weights)[2];
    const char *description; // NULL when there is nothing to mix.
} Mixdown;

// `speakers` has an SF_CHANNEL_MAP value for each channel, or is NULL when the file names none.
Mixdown mixdown_plan(size_t channels, const int *speakers, bool vorbis_order, KilnArena *arena);

#define COPY_HINT "Copy, download or export it again."
#define CONVERT_HINT \
    "Convert it to WAV or FLAC first, as in `ffmpeg -i FILE sound.flac`, or export it again from " \
    "the original."

#endif
