// Tells a sound file's format by its bytes, and whether it is all there.
#include "import/sound/read.h"
#include "media/vorbis.h"

#include <string.h>

enum { RIFF_HEADER = 12, CHUNK_HEADER = 8, TAG_HEADER = 10, PAGE_HEADER = 27 };

// A program that writes to a pipe cannot know the length, and states one of 2 GB or more.
#define UNKNOWN_LENGTH 0x7f000000U

typedef struct Signature {
    size_t offset;
    const char *text;
    const char *name;
} Signature;

static const Signature strangers[] = {
    {8, "AIFF", "AIFF"},
    {8, "AIFC", "AIFF"},
    {8, "AVI ", "an AVI video"},
    {4, "ftyp", "MP4 or M4A"},
    {0, "\x1a\x45\xdf\xa3", "WebM or Matroska"},
    {0, "\x30\x26\xb2\x75", "Windows Media"},
    {0, "riff", "Wave64"},
    {0, "caff", "Core Audio (CAF)"},
    {0, ".snd", "Sun AU"},
    {0, "wvpk", "WavPack"},
    {0, "MAC ", "Monkey's Audio"},
    {0, "#!AMR", "AMR"},
    {0, "MThd", "MIDI"},
    {0, "Extended Module", "a tracker module"},
    {0, "IMPM", "a tracker module"},
};

static bool has(KilnBytes bytes, size_t offset, const char *text) {
    return bytes.size >= offset + strlen(text) &&
           memcmp(bytes.data + offset, text, strlen(text)) == 0;
}

// An ID3 tag usually starts an MP3 file, but some programs put one before any format.
static KilnBytes without_tag(KilnBytes bytes) {
    if (!has(bytes, 0, "ID3") || bytes.size < TAG_HEADER) {
        return bytes;
    }
    size_t size = 0;
    for (size_t i = TAG_HEADER - 4; i < TAG_HEADER; i++) {
        size = size << 7 | (bytes.data[i] & 0x7f);
    }
    size += TAG_HEADER;
    return size < bytes.size ? (KilnBytes){bytes.data + size, bytes.size - size} : bytes;
}

static const char *name_stranger(KilnBytes bytes, bool tagged) {
    for (size_t i = 0; i < KILN_COUNT(strangers); i++) {
        if (has(bytes, strangers[i].offset, strangers[i].text)) {
            return strangers[i].name;
        }
    }
    // An MPEG frame starts with eleven ones, two bits of version and two of layer.
    bool framed = bytes.size > 1 && bytes.data[0] == 0xff && (bytes.data[1] & 0xe0) == 0xe0 &&
                  bytes.data[1] < 0xfe;
    return framed && (bytes.data[1] & 0x06) == 0 ? "AAC" : framed || tagged ? "MP3" : NULL;
}

static bool refuse_stranger(const Source *source, KilnBytes bytes, Diagnostics *diagnostics) {
    const char *name = name_stranger(bytes, strncmp(source->text, "ID3", 3) == 0);
    if (name) {
        return sound_refuse(diagnostics, source->file, "unsupported-format", CONVERT_HINT,
                            "the file is %s, and only WAV, Ogg and FLAC are read", name);
    }
    if (has(bytes, 0, "version https://git-lfs")) {
        return sound_refuse(diagnostics, source->file, "unknown-format",
                            "Fetch the sound with `git lfs pull`.",
                            "the file is a Git LFS pointer, and not the sound that it stands for");
    }
    return sound_refuse(diagnostics, source->file, "unknown-format",
                        "A format is told by a file's bytes, and not by its name. " CONVERT_HINT,
                        "the file is not WAV, Ogg or FLAC");
}

static uint32_t number_at(KilnBytes bytes, size_t offset) {
    bool big_endian = has(bytes, 0, "RIFX");
    uint32_t number = 0;
    for (size_t i = 0; i < 4; i++) {
        number = number << 8 | bytes.data[offset + (big_endian ? i : 3 - i)];
    }
    return number;
}

static bool check_wav(const Source *source, KilnBytes bytes, Diagnostics *diagnostics) {
    // RF64 states the data's length in a chunk of its own, after that of the whole file.
    enum { LONG_LENGTH = RIFF_HEADER + CHUNK_HEADER + 8 };
    for (size_t next = RIFF_HEADER; next + CHUNK_HEADER <= bytes.size;) {
        size_t stated = number_at(bytes, next + 4);
        size_t held = bytes.size - next - CHUNK_HEADER;
        if (has(bytes, next, "data")) {
            bool elsewhere = has(bytes, RIFF_HEADER, "ds64") && next >= LONG_LENGTH + 4;
            stated = elsewhere ? number_at(bytes, LONG_LENGTH) : stated;
            if (stated == 0 && held > 0) {
                return sound_refuse(diagnostics, source->file, "damaged",
                                    "It was probably not closed after recording. " CONVERT_HINT,
                                    "the header states no sound, though %zu bytes follow it", held);
            }
            return stated <= held || stated >= UNKNOWN_LENGTH ||
                   sound_refuse(diagnostics, source->file, "truncated", COPY_HINT,
                                "the file is cut short: it has %zu of its %zu bytes of sound", held,
                                stated);
        }
        next += CHUNK_HEADER + stated + stated % 2;
    }
    // Some programs leave out the padding between chunks, which libsndfile can get past.
    return number_at(bytes, 4) <= bytes.size ||
           sound_refuse(diagnostics, source->file, "truncated", COPY_HINT,
                        "the file is cut short before its sound begins");
}

static bool check_ogg(const Source *source, KilnBytes bytes, Diagnostics *diagnostics) {
    const char *fault = ogg_check_pages(bytes);
    if (fault == ogg_several_streams) {
        return sound_refuse(diagnostics, source->file, "unsupported-format", CONVERT_HINT,
                            "the Ogg file cannot be read whole, as %s", fault);
    }
    if (fault) {
        return sound_refuse(diagnostics, source->file,
                            fault == ogg_cut_short ? "truncated" : "damaged", COPY_HINT,
                            "the Ogg file cannot be read, as %s", fault);
    }
    size_t packet = PAGE_HEADER + bytes.data[PAGE_HEADER - 1];
    return has(bytes, packet, "\001vorbis") || has(bytes, packet, "OpusHead") ||
           sound_refuse(diagnostics, source->file, "unsupported-format", CONVERT_HINT,
                        "the Ogg file holds %s, and not Vorbis or Opus",
                        has(bytes, packet + 1, "FLAC")     ? "FLAC"
                        : has(bytes, packet, "Speex")      ? "Speex"
                        : has(bytes, packet + 1, "theora") ? "video"
                                                           : "something unknown");
}

const char *container_check(const Source *source, KilnBytes *bytes, Diagnostics *diagnostics) {
    *bytes = without_tag((KilnBytes){(const uint8_t *)source->text, source->size});
    if (has(*bytes, 8, "WAVE") &&
        (has(*bytes, 0, "RIFF") || has(*bytes, 0, "RIFX") || has(*bytes, 0, "RF64"))) {
        return check_wav(source, *bytes, diagnostics) ? "WAV" : NULL;
    }
    if (has(*bytes, 0, "OggS")) {
        return check_ogg(source, *bytes, diagnostics) ? "Ogg" : NULL;
    }
    if (has(*bytes, 0, "fLaC")) {
        return "FLAC";
    }
    if (bytes->size == 0) {
        sound_refuse(diagnostics, source->file, "empty", COPY_HINT, "the file is empty");
    } else {
        refuse_stranger(source, *bytes, diagnostics);
    }
    return NULL;
}
