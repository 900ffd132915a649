#include "media/vorbis.h"

#include <math.h>
#include <string.h>
#include <vorbis/codec.h>

enum { HEADER_PACKETS = 3, READ_SIZE = 64 * 1024 };

// Lossy coding overshoots full scale a little, and a forged file by any amount.
#define LOUDEST_SAMPLE 4.0F

const char ogg_cut_short[] = "it is cut short";
const char ogg_several_streams[] = "it holds more than one stream";
static const char *const no_memory = "there is no memory to read it";
static const char *const bad_audio = "its audio is damaged";

typedef struct Pages {
    KilnBytes unread;
    ogg_sync_state sync;
    int serial;
    long count;
    bool ended;
    const char *fault;
} Pages;

static bool fail(Pages *pages, const char *fault) {
    pages->fault = fault;
    return false;
}

static bool feed(Pages *pages) {
    size_t size = pages->unread.size < READ_SIZE ? pages->unread.size : READ_SIZE;
    char *buffer = ogg_sync_buffer(&pages->sync, (long)size);
    if (!buffer) {
        return fail(pages, no_memory);
    }
    memcpy(buffer, pages->unread.data, size);
    pages->unread = (KilnBytes){pages->unread.data + size, pages->unread.size - size};
    return ogg_sync_wrote(&pages->sync, (long)size) == 0;
}

// False at the end or on a fault. What follows the last page, such as a tag, is passed over unless
// it is another page.
static bool next_page(Pages *pages, ogg_page *page) {
    long size;
    while ((size = ogg_sync_pageseek(&pages->sync, page)) <= 0) {
        if (size < 0 && !pages->ended) {
            return fail(pages, pages->count ? "a part of it is damaged"
                                            : "it does not start with a whole Ogg page");
        }
        if (size == 0 && pages->unread.size == 0) {
            return fail(pages, pages->ended ? NULL : ogg_cut_short);
        }
        if (size == 0 && !feed(pages)) {
            return false;
        }
    }
    if (pages->count == 0) {
        pages->serial = ogg_page_serialno(page);
    }
    if (pages->ended || ogg_page_serialno(page) != pages->serial) {
        return fail(pages, ogg_several_streams);
    }
    pages->ended = ogg_page_eos(page);
    return ogg_page_pageno(page) == pages->count++ || fail(pages, "a part of it is missing");
}

const char *ogg_check_pages(KilnBytes file) {
    Pages pages = {file};
    ogg_page page;
    ogg_sync_init(&pages.sync);
    while (next_page(&pages, &page)) {
    }
    ogg_sync_clear(&pages.sync);
    return pages.fault;
}

typedef struct Reader {
    Pages pages;
    ogg_stream_state stream;
    vorbis_info info;
    vorbis_comment comment;
} Reader;

static bool next_packet(Reader *reader, ogg_packet *packet) {
    int status = 0;
    while (reader->pages.count == 0 ||
           (status = ogg_stream_packetout(&reader->stream, packet)) == 0) {
        ogg_page page;
        if (!next_page(&reader->pages, &page)) {
            return false;
        }
        if (reader->pages.count == 1 && ogg_stream_init(&reader->stream, reader->pages.serial)) {
            return fail(&reader->pages, no_memory);
        }
        if (ogg_stream_pagein(&reader->stream, &page) != 0) {
            return fail(&reader->pages, bad_audio);
        }
    }
    return status > 0 || fail(&reader->pages, bad_audio);
}

static bool open_reader(Reader *reader, KilnBytes file) {
    *reader = (Reader){{file}};
    ogg_sync_init(&reader->pages.sync);
    vorbis_info_init(&reader->info);
    vorbis_comment_init(&reader->comment);
    for (int i = 0; i < HEADER_PACKETS; i++) {
        ogg_packet packet;
        if (!next_packet(reader, &packet)) {
            return fail(&reader->pages, reader->pages.fault ? reader->pages.fault : bad_audio);
        }
        if (vorbis_synthesis_headerin(&reader->info, &reader->comment, &packet) != 0) {
            return fail(&reader->pages, i == 0 ? "it is not Vorbis" : "its header is damaged");
        }
    }
    return reader->info.rate <= INT32_MAX || fail(&reader->pages, "its header is damaged");
}

static const char *close_reader(Reader *reader) {
    vorbis_comment_clear(&reader->comment);
    vorbis_info_clear(&reader->info);
    ogg_stream_clear(&reader->stream);
    ogg_sync_clear(&reader->pages.sync);
    return reader->pages.fault;
}

// Each packet but the first finishes the half of a block that it shares with the one before. The
// stated length may leave out the end of that, and no more than a long block.
static bool count_frames(Reader *reader, int32_t *frames) {
    int64_t held = 0;
    int64_t stated = 0;
    long previous = 0;
    ogg_packet packet;
    while (next_packet(reader, &packet)) {
        long block = vorbis_packet_blocksize(&reader->info, &packet);
        if (block <= 0) {
            return fail(&reader->pages, bad_audio);
        }
        held += previous ? (previous + block) / 4 : 0;
        previous = block;
        stated = packet.granulepos;
    }
    if (reader->pages.fault) {
        return false;
    }
    if (stated < 0 || stated > held || stated > INT32_MAX ||
        held - stated > vorbis_info_blocksize(&reader->info, 1)) {
        return fail(&reader->pages, "it states a length that its audio does not have");
    }
    *frames = (int32_t)stated;
    return true;
}

const char *vorbis_measure(KilnBytes file, KilnAudioFormat *format) {
    Reader reader;
    if (open_reader(&reader, file) && count_frames(&reader, &format->frames)) {
        format->channels = reader.info.channels;
        format->rate = (int32_t)reader.info.rate;
    }
    return close_reader(&reader);
}

static float tamed(float sample) {
    return isnan(sample) ? 0 : fminf(fmaxf(sample, -LOUDEST_SAMPLE), LOUDEST_SAMPLE);
}

static bool synthesise(Reader *reader, vorbis_block *block, int32_t frames, float *samples) {
    static const char *const wrong_length = "it is not as long as was expected";
    ogg_packet packet;
    while (next_packet(reader, &packet)) {
        if (vorbis_synthesis(block, &packet) != 0 || vorbis_synthesis_blockin(block->vd, block)) {
            return fail(&reader->pages, bad_audio);
        }
        float **channels;
        int count = vorbis_synthesis_pcmout(block->vd, &channels);
        if (count > frames) {
            return fail(&reader->pages, wrong_length);
        }
        for (int frame = 0; frame < count; frame++) {
            for (int channel = 0; channel < reader->info.channels; channel++) {
                *samples++ = tamed(channels[channel][frame]);
            }
        }
        frames -= count;
        vorbis_synthesis_read(block->vd, count);
    }
    return !reader->pages.fault && (frames == 0 || fail(&reader->pages, wrong_length));
}

static void decode(Reader *reader, KilnAudioFormat format, float *samples) {
    vorbis_dsp_state state;
    vorbis_block block;
    if (reader->info.channels != format.channels || reader->info.rate != format.rate) {
        fail(&reader->pages, "it has not the channels and the rate that were expected");
    } else if (vorbis_synthesis_init(&state, &reader->info) != 0) {
        fail(&reader->pages, "its header is damaged");
    } else {
        vorbis_block_init(&state, &block);
        synthesise(reader, &block, format.frames, samples);
        vorbis_block_clear(&block);
        vorbis_dsp_clear(&state);
    }
}

const char *vorbis_decode(KilnBytes file, KilnAudioFormat format, float *samples) {
    Reader reader;
    if (open_reader(&reader, file)) {
        decode(&reader, format, samples);
    }
    return close_reader(&reader);
}
