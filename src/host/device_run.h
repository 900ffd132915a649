// `kiln gate --device`: plays a report's scenarios in a window, and attaches what it measured.
#ifndef KILN_HOST_DEVICE_RUN_H
#define KILN_HOST_DEVICE_RUN_H

#include "studio/command.h"

extern const Command command_gate;

void device_run(Call *call);

#endif
