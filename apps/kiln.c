// kiln: the Studio's commands, tied to Brawl.
#include "brawl/brawl.h"
#include "studio/cli.h"

int main(int argc, char **argv) {
    return studio_main(&brawl_game, NULL, argc, argv);
}
