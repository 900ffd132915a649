// The form of a use of a group, and the limits on groups. docs/reuse.md describes them.
#ifndef KILN_AUTHOR_GROUPS_H
#define KILN_AUTHOR_GROUPS_H

#include "kiln/type.h"

enum { MAX_GROUPS = 256, MAX_ARGUMENTS = 64, MAX_GROUP_DEPTH = 8 };

// Beside "use", which names the group, and "with", which gives its arguments.
#define USE_ROWS(F, R) \
    F(R, 1, KilnName, id, "What the ids of its blocks start with, such as \"left\".") \
    F(R, 2, KilnVec2, at, "Where the group's origin goes.", .unit = KILN_UNIT_LENGTH, \
      .def = "0m 0m") \
    F(R, 3, KilnBool, mirror, "Swaps its left and right, about its own origin.", .def = "false")
KILN_RECORD(Use, USE_ROWS);

#endif
