// kiln-game: the window behind `kiln game`, tied to Brawl.
#include "brawl/brawl.h"
#include "host/host.h"
#include "studio/cli.h"

static void run(Call *call) {
    host_run(call, &brawl_app);
}

int main(int argc, char **argv) {
    return studio_main(&brawl_game, (const Handler[]){{&command_game, run}, {0}}, argc, argv);
}
