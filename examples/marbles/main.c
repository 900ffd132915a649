// marbles: every Kiln command, for this game and its block, from validate to a registry's worker.
#include "marbles.h"

#include <kiln/studio.h>

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

// Debian's Chipmunk greets standard output as it makes its first space, and results go there.
static void hush_chipmunk(void) {
    int output = dup(STDOUT_FILENO);
    int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    cpSpaceFree(cpSpaceNew());
    fflush(stdout);
    dup2(output, STDOUT_FILENO);
    close(nowhere);
    close(output);
}

int main(int argc, char **argv) {
    const KilnTools *const tools[] = {&kiln_remote_tools, &kiln_registry_tools, NULL};
    hush_chipmunk();
    return kiln_studio_main(&(KilnStudioDesc){.game = &marbles_game, .tools = tools}, argc, argv);
}
