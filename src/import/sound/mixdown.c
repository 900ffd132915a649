// Folds surround sound into stereo, with the weights of ITU-R BS.775.
#include "import/sound/read.h"

#include <math.h>
#include <sndfile.h>

enum { MOST_KNOWN_CHANNELS = 8 };

// A letter for each speaker: the front left and right, a centre, the low-frequency effects, and
// any other on the left and on the right. A format has one order for each number of channels.
static const char *const wav_orders[MOST_KNOWN_CHANNELS + 1] = {[3] = "LRC", "LRlr",    "LRClr",
                                                                "LRCElr",    "LRCEClr", "LRCElrlr"};
static const char *const vorbis_orders[MOST_KNOWN_CHANNELS + 1] = {
    [3] = "LCR", "LRlr", "LCRlr", "LCRlrE", "LCRlrCE", "LCRlrlrE"};

static char letter_of(int speaker) {
    switch (speaker) {
    case SF_CHANNEL_MAP_LEFT:
    case SF_CHANNEL_MAP_FRONT_LEFT:
        return 'L';
    case SF_CHANNEL_MAP_RIGHT:
    case SF_CHANNEL_MAP_FRONT_RIGHT:
        return 'R';
    case SF_CHANNEL_MAP_LFE:
        return 'E';
    case SF_CHANNEL_MAP_REAR_LEFT:
    case SF_CHANNEL_MAP_SIDE_LEFT:
    case SF_CHANNEL_MAP_FRONT_LEFT_OF_CENTER:
    case SF_CHANNEL_MAP_TOP_FRONT_LEFT:
    case SF_CHANNEL_MAP_TOP_REAR_LEFT:
        return 'l';
    case SF_CHANNEL_MAP_REAR_RIGHT:
    case SF_CHANNEL_MAP_SIDE_RIGHT:
    case SF_CHANNEL_MAP_FRONT_RIGHT_OF_CENTER:
    case SF_CHANNEL_MAP_TOP_FRONT_RIGHT:
    case SF_CHANNEL_MAP_TOP_REAR_RIGHT:
        return 'r';
    default:
        return 'C';
    }
}

Mixdown mixdown_plan(size_t channels, const int *speakers, bool vorbis_order, KilnArena *arena) {
    Mixdown mixdown = {2, kiln_arena_alloc(arena, channels, sizeof *mixdown.weights)};
    if (channels <= 2) {
        mixdown.channels = channels;
        mixdown.weights[0][0] = 1;
        mixdown.weights[channels - 1][1] = 1;
        return mixdown;
    }
    if (!speakers && channels > MOST_KNOWN_CHANNELS) {
        mixdown.channels = 1;
        mixdown.description = "averaged into mono, as the file does not say where each belongs";
        for (size_t i = 0; i < channels; i++) {
            mixdown.weights[i][0] = 1 / (float)channels;
        }
        return mixdown;
    }

    mixdown.description = "mixed down to stereo";
    for (size_t i = 0; i < channels; i++) {
        int letter = speakers ? letter_of(speakers[i])
                              : (vorbis_order ? vorbis_orders : wav_orders)[channels][i];
        float half_power = (float)M_SQRT1_2;
        mixdown.weights[i][0] = letter == 'L' ? 1 : letter == 'l' || letter == 'C' ? half_power : 0;
        mixdown.weights[i][1] = letter == 'R' ? 1 : letter == 'r' || letter == 'C' ? half_power : 0;
        if (letter == 'E') {
            mixdown.description = "mixed down to stereo, without the low-frequency effects channel";
        }
    }
    return mixdown;
}
