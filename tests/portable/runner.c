// runner TICKS: plays each map on its standard input with bots, and prints a line for each that has
// its name and then the hash after every tick. It needs only the C library, so that it can be built
// for any machine.
//
// A map is a line, "NAME ID SIZE", and then a pack of that many bytes. The line may end with the id
// of a film in the same pack, which is then rehearsed there. Or it may end with "+" and the ids of
// cosmetics in that pack, which every player wears. Each hash then has that of their signals after
// a colon.
#include "brawl/brawl.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PLAYERS = 4, SEED = 1, LONGEST_LINE = 512 };

static uint64_t hash_outfits(const KilnMatch *match) {
    KilnObservation seen;
    brawl_game.observe(match, &seen);
    uint64_t hash = KILN_HASH_START;
    for (uint32_t player = 0; player < PLAYERS; player++) {
        for (uint32_t item = 0; kiln_outfit_world(seen.outfits[player], item); item++) {
            const KilnWorld *world = kiln_outfit_world(seen.outfits[player], item);
            for (uint32_t i = 0; i < kiln_world_scene(world)->document->signal_count; i++) {
                hash = kiln_hash_number(hash, (uint16_t)kiln_world_signals(world)[i]);
            }
        }
    }
    return hash;
}

static void print_hashes(KilnMatch *match, long ticks, bool dressed) {
    for (long tick = 0; tick < ticks; tick++) {
        KilnInput inputs[PLAYERS];
        for (uint32_t player = 0; player < PLAYERS; player++) {
            inputs[player] = brawl_game.bot(match, player);
        }
        brawl_game.step(match, inputs);
        printf(" %016llx", (unsigned long long)brawl_game.hash(match));
        if (dressed) {
            printf(":%016llx", (unsigned long long)hash_outfits(match));
        }
    }
}

static KilnStatus play(const char *id, const char *film, KilnBytes pack, const KilnLoadout *worn,
                       long ticks, KilnError *error) {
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
        KilnMatchDesc desc = {.players = PLAYERS, .seed = SEED, .drawn = worn->item_count > 0};
        status = brawl_game.match_start(stage, &desc, &match, error);
    }
    for (uint32_t player = 0; player < PLAYERS && worn->item_count > 0 && status == KILN_OK;
         player++) {
        status = brawl_game.dress(match, player, worn, error);
    }
    if (status == KILN_OK) {
        print_hashes(match, ticks, worn->item_count > 0);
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
        KilnItemName items[KILN_MAX_WORN];
        KilnLoadout worn = {&(KilnPackFile){{pack, size}, "own"}, items, 1};
        for (const char *item; worn.item_count < KILN_MAX_WORN && (item = strtok(NULL, " \n"));) {
            items[worn.item_count++] = (KilnItemName){"own", item};
        }
        KilnError error;
        fputs(name, stdout);
        if (play(id, worn.item_count > 0 ? NULL : film, (KilnBytes){pack, size}, &worn, ticks,
                 &error) != KILN_OK) {
            fprintf(stderr, "%s: %s\n", name, error.message);
            return EXIT_FAILURE;
        }
        putchar('\n');
    }
    return EXIT_SUCCESS;
}
