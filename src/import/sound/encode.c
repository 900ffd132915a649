// Encodes Ogg Vorbis. libsndfile could, but gives each stream a random serial number.
#include "author/diagnostics.h"
#include "author/text_buffer.h"
#include "import/sound/audio.h"

#include <vorbis/vorbisenc.h>

enum { SERIAL = 0x6b696c6e, FRAMES_AT_ONCE = 4096 };

#define QUALITY 0.5F // About 160 kbit/s for music in stereo.

typedef struct Encoder {
    vorbis_dsp_state state;
    vorbis_block block;
    ogg_stream_state stream;
    FILE *out;
} Encoder;

static void write_pages(Encoder *encoder, int (*next)(ogg_stream_state *, ogg_page *)) {
    ogg_page page;
    while (next(&encoder->stream, &page)) {
        fwrite(page.header, 1, (size_t)page.header_len, encoder->out);
        fwrite(page.body, 1, (size_t)page.body_len, encoder->out);
    }
}

static void write_headers(Encoder *encoder) {
    vorbis_comment comment;
    ogg_packet packets[3];
    vorbis_comment_init(&comment);
    vorbis_analysis_headerout(&encoder->state, &comment, &packets[0], &packets[1], &packets[2]);
    for (size_t i = 0; i < KILN_COUNT(packets); i++) {
        ogg_stream_packetin(&encoder->stream, &packets[i]);
    }
    vorbis_comment_clear(&comment);
    write_pages(encoder, ogg_stream_flush);
}

// No frames ends the stream.
static void write_frames(Encoder *encoder, Audio audio, size_t first, size_t count) {
    float **channels = vorbis_analysis_buffer(&encoder->state, (int)count);
    for (size_t i = 0; i < count * audio.channels; i++) {
        channels[i % audio.channels][i / audio.channels] =
            audio.samples[first * audio.channels + i];
    }
    vorbis_analysis_wrote(&encoder->state, (int)count);
    while (vorbis_analysis_blockout(&encoder->state, &encoder->block) == 1) {
        ogg_packet packet;
        vorbis_analysis(&encoder->block, &packet);
        ogg_stream_packetin(&encoder->stream, &packet);
        write_pages(encoder, ogg_stream_pageout);
    }
}

KilnBytes audio_encode(Audio audio, KilnArena *arena) {
    TextBuffer buffer;
    Encoder encoder = {.out = text_buffer_open(&buffer)};
    vorbis_info info;
    vorbis_info_init(&info);
    if (vorbis_encode_init_vbr(&info, (long)audio.channels, audio.rate, QUALITY) != 0 ||
        vorbis_analysis_init(&encoder.state, &info) != 0 ||
        vorbis_block_init(&encoder.state, &encoder.block) != 0 ||
        ogg_stream_init(&encoder.stream, SERIAL) != 0) {
        exit_out_of_memory();
    }
    write_headers(&encoder);
    for (size_t done = 0; done < audio.frames; done += FRAMES_AT_ONCE) {
        size_t left = audio.frames - done;
        write_frames(&encoder, audio, done, left < FRAMES_AT_ONCE ? left : FRAMES_AT_ONCE);
    }
    write_frames(&encoder, audio, 0, 0);

    ogg_stream_clear(&encoder.stream);
    vorbis_block_clear(&encoder.block);
    vorbis_dsp_clear(&encoder.state);
    vorbis_info_clear(&info);
    const char *bytes = text_buffer_close(&buffer, arena);
    return (KilnBytes){(const uint8_t *)bytes, buffer.size};
}
