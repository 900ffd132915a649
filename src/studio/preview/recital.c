// Plays the sections of a source that follows the game, such as a score, with no game.
#include "document/signals.h"
#include "studio/preview/preview.h"

#include <string.h>

// A cue names a section by one more than the index of its label.
static bool find_section(Call *call, const KilnSignal *sections, const char *name, KilnCue *cue) {
    for (cue->section = 1; cue->section <= sections->label_count; cue->section++) {
        if (strcmp(sections->labels[cue->section - 1], name) == 0) {
            return true;
        }
    }
    return call_fail_unknown(call, "section", name, sections->labels, sections->label_count);
}

// A loop goes on from the section before, and changes over as it would in a match.
static void play_section(Soundtrack *track, KilnSoundList *list, KilnTicks held) {
    KilnTicks start = list->items[0].tick = list->tick;
    while (preview_has_room(track) &&
           (held > 0 ? list->tick < start + held
                     : list->tick == start || kiln_mixer_voices(track->mixer) > 0)) {
        list->count = held > 0 || list->tick == start;
        kiln_mixer_hear(track->mixer, list);
        soundtrack_tick(track);
        list->tick++;
    }
}

void preview_recite(Soundtrack *track, const KilnNode *clip, KilnTicks held, uint64_t seed,
                    json_t *sounds) {
    Call *call = track->call;
    KilnFix level = 0;
    if (!call_quantity(call, "level", call_text(call, "level"), KILN_UNIT_RATIO, "0%", "100%",
                       &level)) {
        return;
    }
    KilnSoundList list = {{{clip, .volume = 1, .loop = held > 0}}, .round = seed};
    KilnCue *cue = &list.items[0].cue;
    for (int i = 0; i < KILN_CUE_LEVELS; i++) {
        cue->levels[i] = kiln_float(level);
    }

    // The section that usually plays is the last, so it is heard first.
    KilnSignal sections = kiln_node_states(call->arena, clip);
    const char **all = KILN_NEW(call->arena, const char *, sections.label_count + 1);
    for (uint32_t i = 0; i < sections.label_count; i++) {
        all[i] = sections.labels[sections.label_count - 1 - i];
    }
    const char *const *name = call_given(call, "section") ? call_list(call, "section") : all;
    for (; *name && !call->failed && find_section(call, &sections, *name, cue); name++) {
        play_section(track, &list, held);
        json_t *entry = json_pack("{ss ss}", "id", clip->id, "section", *name);
        json_object_update_new(entry, soundtrack_measure(track, *name));
        json_array_append_new(sounds, entry);
    }
}
