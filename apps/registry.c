// kiln-registry: `kiln registry` and `kiln worker`, tied to Brawl.
#include "brawl/brawl.h"
#include "registry/commands.h"
#include "studio/cli.h"

int main(int argc, char **argv) {
    return studio_main(&brawl_game, registry_handlers, argc, argv);
}
