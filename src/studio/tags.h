// What each element of a map is: as its author tagged it, or else as its parts suggest.
#ifndef KILN_STUDIO_TAGS_H
#define KILN_STUDIO_TAGS_H

#include "kiln/scene.h"

#include <jansson.h>

// An array with one for each element, in the document's order.
json_t *tags_json(const KilnScene *scene);

#endif
