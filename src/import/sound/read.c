#include "import/sound/read.h"

#include "base/text.h"
#include "kiln/asset.h"
#include "media/scratch.h"

#include <math.h>
#include <sndfile.h>
#include <string.h>

enum { FRAMES_AT_ONCE = 4096, SHORTEST_CLIPPED_RUN = 4 };

#define FULL_SCALE 0.99F // The top of the range of 8 bits is a little above this.

// Some programs scale floats as if they were 16-bit integers, and no sound is louder than those.
#define LOUDEST_SAMPLE 65536.0F

bool sound_refuse(Diagnostics *diagnostics, const char *file, const char *code, const char *hint,
                  const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = kiln_arena_vprint(diagnostics->arena, format, arguments);
    va_end(arguments);
    return diagnostics_add(
        diagnostics, (Diagnostic){.code = code, .file = file, .message = message, .hint = hint});
}

typedef struct Cursor {
    KilnBytes bytes;
    sf_count_t at;
} Cursor;

static sf_count_t cursor_length(void *context) {
    return (sf_count_t)((const Cursor *)context)->bytes.size;
}

static sf_count_t cursor_tell(void *context) {
    return ((const Cursor *)context)->at;
}

static sf_count_t cursor_seek(sf_count_t offset, int whence, void *context) {
    Cursor *cursor = context;
    sf_count_t length = cursor_length(cursor);
    sf_count_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? cursor->at : length;
    cursor->at = offset < -from ? 0 : offset > length - from ? length : from + offset;
    return cursor->at;
}

static sf_count_t cursor_read(void *into, sf_count_t count, void *context) {
    Cursor *cursor = context;
    sf_count_t from = cursor->at;
    count = count > 0 ? cursor_seek(count, SEEK_CUR, cursor) - from : 0;
    memcpy(into, cursor->bytes.data + from, (size_t)count);
    return count;
}

typedef struct Run {
    float value;
    size_t length;
} Run;

typedef struct Reader {
    const char *name;
    SNDFILE *file;
    SF_INFO info;
    Original *original;
    KilnArena *scratch;
    Diagnostics *diagnostics;
    Mixdown mixdown;
    Run *runs; // For each channel, the latest of equal samples.
    Scratch mixed;
} Reader;

static bool check_length(const Reader *reader, sf_count_t frames) {
    double seconds = (double)frames / reader->info.samplerate;
    if (seconds > MAX_SOUND_SECONDS) {
        const char *length =
            frames == reader->info.frames
                ? kiln_arena_print(reader->scratch, "%.1f minutes long, ", seconds / 60)
                : "";
        return sound_refuse(reader->diagnostics, reader->name, "too-long",
                            "Trim it, or cut out a part that can loop.",
                            "the sound is %sover the limit of %d minutes", length,
                            MAX_SOUND_SECONDS / 60);
    }
    return (uint64_t)frames * (uint64_t)reader->info.channels * sizeof(float) <=
               KILN_MAX_DECODED_BYTES ||
           sound_refuse(reader->diagnostics, reader->name, "too-large",
                        "Trim it, or export it in stereo at 48 kHz.",
                        "the sound is over the limit of 256 MB once decoded");
}

static bool states_length(const Reader *reader) {
    return reader->info.frames != SF_COUNT_MAX;
}

static bool check_header(const Reader *reader) {
    int rate = reader->info.samplerate;
    if ((reader->info.format & SF_FORMAT_SUBMASK) == SF_FORMAT_MPEG_LAYER_III) {
        return sound_refuse(reader->diagnostics, reader->name, "unsupported-format", CONVERT_HINT,
                            "the file is MP3 inside a WAV header, and MP3 is not read");
    }
    if (rate < MIN_SOUND_RATE || rate > MAX_SOUND_RATE) {
        return sound_refuse(reader->diagnostics, reader->name, "out-of-range",
                            "Export it again at 48 kHz.",
                            "the rate is %d Hz, outside the limits of 1 kHz and 768 kHz", rate);
    }
    return !states_length(reader) || check_length(reader, reader->info.frames);
}

static const char *name_encoding(const Reader *reader) {
    SF_FORMAT_INFO format = {reader->info.format & SF_FORMAT_SUBMASK};
    switch (format.format) {
    case SF_FORMAT_PCM_S8:
    case SF_FORMAT_PCM_U8:
        return "8-bit";
    case SF_FORMAT_PCM_16:
        return "16-bit";
    case SF_FORMAT_PCM_24:
        return "24-bit";
    case SF_FORMAT_PCM_32:
        return "32-bit";
    case SF_FORMAT_FLOAT:
        return "32-bit float";
    case SF_FORMAT_DOUBLE:
        return "64-bit float";
    default:
        return sf_command(NULL, SFC_GET_FORMAT_INFO, &format, sizeof format) == 0 ? format.name
                                                                                  : "compressed";
    }
}

static Mixdown plan_mixdown(const Reader *reader) {
    size_t channels = (size_t)reader->info.channels;
    int *speakers = KILN_NEW(reader->scratch, int, channels);
    bool named = sf_command(reader->file, SFC_GET_CHANNEL_MAP_INFO, speakers,
                            (int)(channels * sizeof *speakers));
    return mixdown_plan(channels, named ? speakers : NULL,
                        (reader->info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG,
                        reader->scratch);
}

// `mixed` starts as zeros.
static bool add_frame(Reader *reader, const float *frame, float *mixed) {
    Original *original = reader->original;
    for (size_t channel = 0; channel < original->channels; channel++) {
        float sample = frame[channel];
        if (isnan(sample) || fabsf(sample) > LOUDEST_SAMPLE) {
            return sound_refuse(reader->diagnostics, reader->name, "bad-sample",
                                "An effect has probably failed. Export it again without that.",
                                "a sample at %.3f s is %s",
                                (double)original->audio.frames / original->audio.rate,
                                isnan(sample) ? "not a number (NaN)" : "too large to be sound");
        }
        Run *run = &reader->runs[channel];
        *run = (Run){sample, sample == run->value ? run->length + 1 : 1};
        original->clipped_runs +=
            run->length == SHORTEST_CLIPPED_RUN && fabsf(sample) >= FULL_SCALE;
        for (size_t side = 0; side < reader->mixdown.channels; side++) {
            mixed[side] += sample * reader->mixdown.weights[channel][side];
        }
    }
    original->audio.frames++;
    return true;
}

static bool read_frames(Reader *reader) {
    Audio *audio = &reader->original->audio;
    size_t channels = reader->original->channels;
    float *piece = KILN_NEW(reader->scratch, float, FRAMES_AT_ONCE *channels);
    for (;;) {
        size_t count = (size_t)sf_readf_float(reader->file, piece, FRAMES_AT_ONCE);
        if (count == 0 || sf_error(reader->file) != SF_ERR_NO_ERROR) {
            return true;
        }
        if (!check_length(reader, (sf_count_t)(audio->frames + count))) {
            return false;
        }
        float *mixed =
            SCRATCH_RESERVE(&reader->mixed, float, (audio->frames + count) * audio->channels);
        if (!mixed) {
            exit_out_of_memory();
        }
        mixed += audio->frames * audio->channels;
        memset(mixed, 0, count * audio->channels * sizeof *mixed);
        for (size_t i = 0; i < count; i++) {
            if (!add_frame(reader, &piece[i * channels], &mixed[i * audio->channels])) {
                return false;
            }
        }
    }
}

static bool check_whole(const Reader *reader) {
    const Audio *audio = &reader->original->audio;
    if (sf_error(reader->file) != SF_ERR_NO_ERROR ||
        (states_length(reader) && (sf_count_t)audio->frames < reader->info.frames)) {
        return sound_refuse(reader->diagnostics, reader->name, "truncated", COPY_HINT,
                            "the file is cut short or damaged after %.3f s",
                            (double)audio->frames / audio->rate);
    }
    return audio->frames > 0 || sound_refuse(reader->diagnostics, reader->name, "empty", COPY_HINT,
                                             "the file has a header, but no sound");
}

static bool read_open_file(Reader *reader) {
    Original *original = reader->original;
    original->encoding = name_encoding(reader);
    original->channels = (size_t)reader->info.channels;
    reader->runs = KILN_NEW(reader->scratch, Run, original->channels);
    reader->mixdown = plan_mixdown(reader);
    original->mixdown = reader->mixdown.description;

    Audio *audio = &original->audio;
    *audio =
        (Audio){.channels = reader->mixdown.channels, .rate = (uint32_t)reader->info.samplerate};
    bool whole = read_frames(reader) && check_whole(reader);
    if (whole) {
        size_t count = audio->frames * audio->channels;
        audio->samples = KILN_NEW(reader->scratch, float, count);
        memcpy(audio->samples, reader->mixed.data, count * sizeof(float));
    }
    scratch_release(&reader->mixed);
    return whole;
}

bool sound_read(Original *original, const Source *source, KilnArena *scratch,
                Diagnostics *diagnostics) {
    Cursor cursor = {0};
    *original = (Original){container_check(source, &cursor.bytes, diagnostics)};
    if (!original->container) {
        return false;
    }
    SF_VIRTUAL_IO io = {cursor_length, cursor_seek, cursor_read, .tell = cursor_tell};
    Reader reader = {source->file, .original = original, .scratch = scratch,
                     .diagnostics = diagnostics};
    reader.file = sf_open_virtual(&io, SFM_READ, &reader.info, &cursor);
    if (!reader.file) {
        const char *cause = sf_strerror(NULL);
        return sound_refuse(diagnostics, source->file, "damaged", COPY_HINT,
                            "the %s file's header is damaged, or names an unknown encoding (%.*s)",
                            original->container, (int)strlen(cause) - (*cause != 0), cause);
    }
    bool read = check_header(&reader) && read_open_file(&reader);
    sf_close(reader.file);
    return read;
}
