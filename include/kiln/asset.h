// Assets: the files that a pack pins by hash, and keeps outside itself so that packs can share
// them.
//
// Kiln reads no files. A host lists what a pack declares, and fetches, checks and decodes each.
#ifndef KILN_ASSET_H
#define KILN_ASSET_H

#include "kiln/pack.h"

KILN_API_BEGIN

// For the assets of one pack together. Their files count towards KILN_MAX_PACK_BYTES.
enum { KILN_MAX_DECODED_BYTES = 256 * 1024 * 1024 };

enum { KILN_MAX_PROVENANCE_LENGTH = 300, KILN_MAX_FILE_NAME_LENGTH = 255 }; // In characters.

#define KILN_ASSET_FILE(F, R) \
    F(R, 1, KilnText, hash, "The SHA-256 of its bytes, in lower-case hexadecimal.", \
      .fewest = KILN_HASH_DIGITS, .most = KILN_HASH_DIGITS) \
    F(R, 2, KilnInt, bytes, "Its size.", .min = "1", .max = "5242880") \
    F(R, 3, KilnText, name, "What the file that it was imported from was called.", \
      .most = KILN_MAX_FILE_NAME_LENGTH, .def = "")
KILN_RECORD(KilnAssetFile, KILN_ASSET_FILE);

#define KILN_AI_USE(V) \
    V(KILN_AI_UNSTATED, "unstated", "Nobody has said.") \
    V(KILN_AI_NO, "no", "It was made without generative AI.") \
    V(KILN_AI_YES, "yes", "Generative AI made some or all of it.")
KILN_ENUM(KilnAiUse, KILN_AI_USE);

// Empty text is unstated.
#define KILN_PROVENANCE(F, R) \
    F(R, 1, KilnText, author, "Who made it.", .most = KILN_MAX_PROVENANCE_LENGTH, .def = "") \
    F(R, 2, KilnText, licence, "The terms on which it is used, such as \"CC0-1.0\".", \
      .most = KILN_MAX_PROVENANCE_LENGTH, .def = "") \
    F(R, 3, KilnText, source, "Where it came from, such as a web address.", \
      .most = KILN_MAX_PROVENANCE_LENGTH, .def = "") \
    F(R, 4, KilnAiUse, ai, "Whether AI made it.", .def = "unstated")
KILN_RECORD(KilnProvenance, KILN_PROVENANCE);

// At most five minutes at the highest rate.
#define KILN_AUDIO_FORMAT(F, R) \
    F(R, 1, KilnInt, frames, "Its length, in samples of each channel.", .min = "1", \
      .max = "14400000") \
    F(R, 2, KilnInt, channels, "1 for mono, 2 for stereo.", .min = "1", .max = "2") \
    F(R, 3, KilnInt, rate, "Frames a second.", .min = "8000", .max = "48000")
KILN_RECORD(KilnAudioFormat, KILN_AUDIO_FORMAT);

typedef enum KilnMedia { KILN_MEDIA_VORBIS } KilnMedia;

// What one block declares. It all lives as long as the block's pack.
typedef struct KilnAsset {
    KilnMedia media;
    const KilnAssetFile *file;
    const KilnProvenance *provenance;
    const KilnAudioFormat *audio; // For a sound.
    const KilnNode *node;
    bool repeat; // The asset before it has the same hash.
} KilnAsset;

typedef struct KilnAssets {
    const KilnAsset *items; // In order of hash.
    uint32_t count;
    uint64_t bytes, decoded_bytes; // A file that several blocks declare counts once.
} KilnAssets;

// Those of its libraries are not among them.
KilnAssets kiln_pack_assets(const KilnPack *pack);

const char *kiln_media_type(KilnMedia media);      // Such as "audio/ogg".
const char *kiln_media_extension(KilnMedia media); // With no dot. A file is named HASH.EXTENSION.

KILN_API_END

#endif
