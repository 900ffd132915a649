// kiln, and each program of its family: the Studio's commands, tied to Brawl. The build names the
// tools that a program has, and only one with a window has Brawl's screens.
#include "brawl/brawl.h"
#include "kiln/studio.h"

#ifndef TOOLS
#define TOOLS NULL
#endif
#ifndef APP
#define APP NULL
#endif

int main(int argc, char **argv) {
    const KilnTools *const tools[] = {TOOLS, NULL};
    return kiln_studio_main(&(KilnStudioDesc){&brawl_game, APP, tools, "kiln"}, argc, argv);
}
