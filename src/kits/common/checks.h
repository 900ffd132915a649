// Questions that several blocks' checks ask about their own node.
#ifndef KILN_KITS_COMMON_CHECKS_H
#define KILN_KITS_COMMON_CHECKS_H

#include "kiln/block.h"

// Whether any action of its document tells the node to do this.
bool kiln_node_is_told(const KilnNode *node, const char *verb);

// Reports a parameter that has been set, though it does nothing without `needed`, which is not.
void kiln_check_needs(KilnCheck *check, KilnPlace parameter, const char *needed);

// The same for a field of a record that lies within the parameters.
void kiln_check_part_needs(KilnCheck *check, const KilnType *type, const void *record,
                           KilnPlace parameter, const char *needed);

#endif
