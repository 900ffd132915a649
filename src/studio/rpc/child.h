// The runner's child: it binds one command's arguments, and runs it as the command line would.
//
// It prints lines of JSON: any number of {"stage", "share"}, then {"result", "text", "status"}.
#ifndef KILN_STUDIO_RPC_CHILD_H
#define KILN_STUDIO_RPC_CHILD_H

#include "studio/rpc/runner.h"

#include <sys/types.h>

_Noreturn void child_run(const Call *server, const TaskDesc *desc, int output, pid_t parent);

#endif
