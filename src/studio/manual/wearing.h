// The part of `kiln docs game` that is for cosmetics.
#ifndef KILN_STUDIO_MANUAL_WEARING_H
#define KILN_STUDIO_MANUAL_WEARING_H

#include "studio/command.h"

// Slots, anchors, poses, and the parts of each weapon. The caller owns it.
json_t *wearing_topic_describe(const Call *call);
void wearing_topic_write(FILE *out, const json_t *description);

#endif
