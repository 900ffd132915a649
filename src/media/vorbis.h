// Reads Ogg Vorbis files, which may be damaged or made to mislead.
#ifndef KILN_MEDIA_VORBIS_H
#define KILN_MEDIA_VORBIS_H

#include "kiln/asset.h"

// Two of the faults that follow, for callers that have other advice for them.
extern const char ogg_cut_short[], ogg_several_streams[];

// Checks that the bytes are exactly one Ogg stream, of any codec, with no page damaged or missing.
// This and the next two give NULL, or else a clause that says what is wrong with the file.
const char *ogg_check_pages(KilnBytes file);

// Counts what the packets hold, so a header cannot overstate the length. Much quicker than
// decoding.
const char *vorbis_measure(KilnBytes file, KilnAudioFormat *format);

// Fills `samples` with `frames * channels` numbers, frame by frame, if the file has that format.
const char *vorbis_decode(KilnBytes file, KilnAudioFormat format, float *samples);

#endif
