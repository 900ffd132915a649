// Keeps the roster true to the disk, and says when what it holds is fit to tell.
//
// The files that changed are checked first, so that their stills need not wait. Then comes what
// depends on them.
#ifndef KILN_STUDIO_SERVE_LIVE_H
#define KILN_STUDIO_SERVE_LIVE_H

#include "studio/rpc/runner.h"
#include "studio/serve/check.h"
#include "studio/serve/roster.h"

typedef struct Live {
    // The owner fills in these, and `roster.watcher.polling`.
    void *context;
    void (*checked)(void *context); // There may be new good versions.
    void (*settled)(void *context); // All that had changed is checked, and `problems` is new.

    Roster roster;
    json_t *problems; // As when it last settled, or NULL.
    uint64_t settled_clock;

    Runner *runner; // Its own, so that a save never waits behind a client's command.
    CheckPlan plan;
    guint timer;
    bool checking, stirred, closing;
    gint64 trusted; // The monotonic time from which bad news is taken to have lasted.
} Live;

// Starts on every file of the repository that is the current folder.
void live_open(Live *live, const Call *server);
void live_stop(Live *live); // No more callbacks come, and the roster can still be read.
void live_close(Live *live);

// Has it look at the disk. It settles again, even if nothing has changed.
void live_stir(Live *live);

#endif
