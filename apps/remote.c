// kiln-remote: the commands that talk to a registry, apart from `kiln` as libcurl is slow to load.
#include "brawl/brawl.h"
#include "studio/cli.h"
#include "studio/remote/handlers.h"

int main(int argc, char **argv) {
    return studio_main(&brawl_game, remote_handlers, argc, argv);
}
