// runner TICKS: plays each map on its standard input with bots, and prints a line for each that has
// its name and then the hash after every tick. It needs only the C library, so that it can be built
// for any machine.
//
// A map is a line, "NAME ID SIZE", and then a pack of that many bytes. The line may end with the id
// of a film in the same pack, which is then rehearsed there.
#include "brawl/brawl.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PLAYERS = 4, SEED = 1, LONGEST_LINE = 512 };

static void print_hashes(KilnMatch *match, long ticks) {
    for (long tick = 0; tick < ticks; tick++) {
        KilnInput inputs[PLAYERS];
        for (uint32_t player = 0; player < PLAYERS; player++) {
            inputs[player] = brawl_game.bot(match, player);
        }
        brawl_game.step(match, inputs);
        printf(" %016llx", (unsigned long long)brawl_game.hash(match));
    }
}

static KilnStatus play(const char *id, const char *film, KilnBytes pack, long ticks,
                       KilnError *error) {
    KilnStage *stage = NULL;
    KilnMatch *match = NULL;
    KilnStageDesc map = {pack, id, KILN_USUAL_VARIANT};
    KilnStageDesc rehearsal = {pack,
                               id,
                               KILN_USUAL_VARIANT,
                               &(KilnPackFile){pack, "own"},
                               1,
                               .films = &(KilnItemName){"own", film},
                               1,
                               true};
    KilnStatus status = brawl_game.stage_open(film ? &rehearsal : &map, &stage, error);
    if (status == KILN_OK) {
        KilnMatchDesc desc = {.players = PLAYERS, .seed = SEED};
        status = brawl_game.match_start(stage, &desc, &match, error);
    }
    if (status == KILN_OK) {
        print_hashes(match, ticks);
    }
    brawl_game.match_end(match);
    brawl_game.stage_close(stage);
    return status;
}

int main(int argc, char **argv) {
    static uint8_t pack[KILN_MAX_PACK_BYTES];
    long ticks = argc == 2 ? strtol(argv[1], NULL, 10) : 0;
    if (ticks <= 0) {
        fputs("usage: runner TICKS <MAPS\n", stderr);
        return EXIT_FAILURE;
    }
    char line[LONGEST_LINE];
    while (fgets(line, sizeof line, stdin)) {
        const char *name = strtok(line, " ");
        const char *id = strtok(NULL, " ");
        const char *digits = strtok(NULL, " ");
        const char *film = strtok(NULL, " \n");
        size_t size = digits ? strtoul(digits, NULL, 10) : 0;
        if (size == 0 || size > sizeof pack || fread(pack, 1, size, stdin) != size) {
            fprintf(stderr, "%s: its pack is not whole\n", name);
            return EXIT_FAILURE;
        }
        KilnError error;
        fputs(name, stdout);
        if (play(id, film, (KilnBytes){pack, size}, ticks, &error) != KILN_OK) {
            fprintf(stderr, "%s: %s\n", name, error.message);
            return EXIT_FAILURE;
        }
        putchar('\n');
    }
    return EXIT_SUCCESS;
}
