// For a command that runs until it is told to stop.
#ifndef KILN_STUDIO_STOP_H
#define KILN_STUDIO_STOP_H

#include <stdbool.h>

// From here on, an interrupt or a request to terminate only waits to be asked about. Call it before
// any thread is started.
void stop_catch(void);

// Sleeps for this long, or until there has been one. Says whether there has.
bool stop_wait(double seconds);

#endif
