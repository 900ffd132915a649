// The handlers of kiln-registry.
#ifndef KILN_REGISTRY_COMMANDS_H
#define KILN_REGISTRY_COMMANDS_H

#include "studio/command.h"

void run_registry(Call *call);
void run_worker(Call *call);
void run_backup(Call *call);
void run_restore(Call *call);

// Reports a number of seconds, as in "90s" or "7d", that is not from `least` to `most`.
bool call_duration(Call *call, const char *name, int64_t least, int64_t most, int64_t *seconds);

#endif
