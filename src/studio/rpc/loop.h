// The event loop that channels and runners live on: GLib's default main context.
//
// A runner forks, so the process must keep to one thread. GLib's own sources for signals and for
// children each start another, and must not be used.
#ifndef KILN_STUDIO_RPC_LOOP_H
#define KILN_STUDIO_RPC_LOOP_H

// Makes an interrupt, a hang-up or a request to terminate stop the loop, and not the process. Call
// it before making anything that must be tidied away.
void loop_catch_signals(void);

// Runs until one of those signals, or until loop_stop.
void loop_run(void);
void loop_stop(void);

#endif
