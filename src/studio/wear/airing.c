#include "studio/wear/airing.h"

#include "gate/play.h"
#include "studio/wear/attire.h"

#include <string.h>

enum { GLANCE_GAP = 10, FRAME_COMMANDS = 1 << 15 };

static uint32_t count_figures(const KilnCommand *command) {
    if (command->kind != KILN_DRAW_PICTURE) {
        return command->kind < KILN_DRAW_PICTURE;
    }
    const KilnPicture *picture = command->placed.picture;
    uint32_t count = 0;
    for (uint32_t i = 0; i < picture->count; i++) {
        count += count_figures(&picture->commands[i]);
    }
    return count;
}

static uint32_t count_worn(const KilnGame *game, const KilnMatch *match, KilnDrawList *list) {
    memset(list->origins, 0, list->count * sizeof *list->origins);
    kiln_draw_list_clear(list);
    game->draw(match, (KilnShot){{1280, 720}, .hud = true}, list);
    uint32_t count = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        count += list->origins[i].worn ? count_figures(&list->commands[i]) : 0;
    }
    return count;
}

bool airing_play(Call *call, const Content *content, const KilnMatchDesc *desc, KilnTicks longest,
                 Airing *airing) {
    const KilnGame *game = call->game;
    KilnMatch *match = NULL;
    KilnError error;
    if (game->match_start(content->stage, desc, &match, &error) != KILN_OK) {
        return call_fail(call, "game-failed", NULL, "%s", error.message);
    }
    KilnArena scratch = tool_arena();
    KilnDrawList list;
    kiln_draw_list_init(&list, &scratch, FRAME_COMMANDS);
    list.origins = KILN_NEW(&scratch, KilnOrigin, FRAME_COMMANDS);
    bool ready = !desc->drawn || attire_dress(call, content, match, desc->players);
    *airing = (Airing){0};
    for (; ready && airing->ticks < longest && !game->report(match).over; airing->ticks++) {
        play_tick(game, match, game->bot ? desc->players : 0);
        if (desc->drawn && airing->ticks % GLANCE_GAP == 0) {
            uint32_t drawn = count_worn(game, match, &list);
            airing->drawn = drawn > airing->drawn ? drawn : airing->drawn;
        }
    }
    airing->hash = game->hash(match);
    game->match_end(match);
    kiln_arena_release(&scratch);
    return ready;
}

bool airing_refuse(Call *call, const Content *content) {
    return diagnostics_add(
        call->diagnostics,
        (Diagnostic){.code = "changed-play",
                     .file = content->file,
                     .message = "a match in which it is worn is not the same as a bare one",
                     .hint =
                         "The game is at fault: nothing that it hashes may depend on an outfit."});
}
