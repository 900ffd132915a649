// Runs a game's screens in a window: `kiln game`.
#ifndef KILN_HOST_HOST_H
#define KILN_HOST_HOST_H

#include "kiln/app.h"
#include "studio/command.h"

extern const Command command_game;

typedef struct Host Host;

// Reports why it cannot, and then gives NULL.
Host *host_open(Call *call, const KilnApp *app);

// Takes input, plays the ticks that are due after this many seconds, and draws. False once it is
// time to leave.
bool host_frame(Host *host, double elapsed);

// Saves what was asked for, and fills in the call's result.
void host_close(Host *host);

#endif
