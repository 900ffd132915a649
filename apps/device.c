// kiln-device: the window behind `kiln gate --device`, tied to Brawl.
#include "brawl/brawl.h"
#include "host/device_run.h"
#include "studio/cli.h"

int main(int argc, char **argv) {
    return studio_main(&brawl_game, (const Handler[]){{&command_gate, device_run}, {0}}, argc,
                       argv);
}
