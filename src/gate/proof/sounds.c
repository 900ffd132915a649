// Compares what both sides make heard in a tick, in any order and whichever block it comes from.
#include "gate/proof/film.h"
#include "gate/proof/worn.h"

#include <string.h>

static bool same_clip(const KilnNode *first, const KilnNode *second) {
    if (!first || !second) {
        return first == second;
    }
    return strcmp(first->id, second->id) == 0 &&
           strcmp(first->document->header.id, second->document->header.id) == 0;
}

static float pitch_of(const KilnSound *sound) {
    return sound->pitch == 0 ? 1 : sound->pitch;
}

static bool same_cue(const KilnCue *first, const KilnCue *second) {
    bool same = first->section == second->section;
    for (int i = 0; i < KILN_CUE_LEVELS; i++) {
        same &= first->levels[i] == second->levels[i];
    }
    return same;
}

static bool same_sound(const KilnSound *first, const KilnSound *second) {
    return same_clip(first->clip, second->clip) && first->tick == second->tick &&
           first->volume == second->volume && first->pan == second->pan &&
           pitch_of(first) == pitch_of(second) && first->loop == second->loop &&
           first->bus.given == second->bus.given && first->bus.value == second->bus.value &&
           first->low_pass == second->low_pass && first->high_pass == second->high_pass &&
           first->offset == second->offset && first->length == second->length &&
           first->fade_in == second->fade_in && first->fade_out == second->fade_out &&
           first->duck == second->duck && first->hush == second->hush &&
           same_cue(&first->cue, &second->cue);
}

// Leaves in both lists only the sounds that the other lacks.
static void cancel_out(KilnSoundList *first, KilnSoundList *second) {
    for (uint32_t i = first->count; i-- > 0;) {
        for (uint32_t j = 0; j < second->count; j++) {
            if (same_sound(&first->items[i], &second->items[j])) {
                first->items[i] = first->items[--first->count];
                second->items[j] = second->items[--second->count];
                break;
            }
        }
    }
}

static const char *describe(KilnArena *arena, const KilnSoundList *list) {
    const KilnSound *sound = list->items;
    if (list->count == 0) {
        return "nothing";
    }
    return kiln_arena_print(arena, "%s from tick %d, volume %.4f, pan %.4f, pitch %.4f",
                            sound->clip ? sound->clip->id : "silence", (int)sound->tick,
                            (double)sound->volume, (double)sound->pan, (double)pitch_of(sound));
}

static bool sounds(const KilnNode *node) {
    return node->block->listen != NULL;
}

// `extra` has the sounds that only the document makes. With none, a film's block is late.
static const KilnNode *find_source(const Duet *duet, const KilnSoundList *extra) {
    const KilnDocument *document = duet->sides[DOCUMENT].scene->document;
    bool of_film = duet_is_of_films(duet);
    if (duet_is_of_cosmetics(duet)) {
        return blame_voice(duet);
    }
    if (extra->count == 0) {
        const KilnInstant *now = of_film ? instant_of(duet, DOCUMENT) : NULL;
        return now ? own_node(duet, blame_absence(now, sounds)) : NULL;
    }
    uint32_t source = extra->items[0].source - (of_film ? KILN_FILM_SOURCE : 0);
    return source < document->node_count ? &document->nodes[source] : NULL;
}

bool sounds_differ(Duet *duet) {
    KilnSoundList lists[SIDES];
    for (int side = 0; side < SIDES; side++) {
        lists[side].count = 0;
        duet->game->listen(duet->sides[side].match, &lists[side]);
    }
    duet->result->sounds += lists[DOCUMENT].count;
    cancel_out(&lists[DOCUMENT], &lists[BUILTIN]);
    if (lists[DOCUMENT].count + lists[BUILTIN].count == 0) {
        return false;
    }
    return duet_differ(duet, (Mismatch){"sound",
                                        "a sound",
                                        {describe(duet->arena, &lists[DOCUMENT]),
                                         describe(duet->arena, &lists[BUILTIN])},
                                        find_source(duet, &lists[DOCUMENT])});
}
