// Proves that a change of look has left every state as it was.
#include "gate/playtest/substance.h"
#include "studio/verify/verify.h"

#include <string.h>

// The files of the map as it was. One that lies outside the folder is found through its playtest.
static Files find_old_map(Ladder *ladder, Call *quiet, const Climber *climber, const char *id) {
    Edition *before = &ladder->before;
    for (const Climber *old = before->climbers; old < before->climbers + before->count; old++) {
        if (old->runs && strcmp(old->file->id, id) == 0) {
            return files_needed(old->file, before->files, quiet->arena);
        }
    }
    Trial trial = {0};
    if (climber->other && climber->other->file->sort == SORT_PLAYTEST) {
        climber_open(ladder, quiet, before, climber->other, &trial);
    }
    content_release(quiet, &trial.content);
    return trial.needs;
}

// Returns whether it differs from the new one, and only in look. Its stage is then open.
static bool open_restyled(Ladder *ladder, const Climber *climber, const Content *new,
                          Content *old) {
    const KilnDocument *map = new->scene->document;
    Call quiet = aside_begin(ladder->call);
    Files files = find_old_map(ladder, &quiet, climber, map->header.id);
    old->variant = new->variant;
    const KilnDocument *was = files.count > 0 && content_load_files(&quiet, files, old)
                                  ? kiln_pack_find(old->pack, map->header.id)
                                  : NULL;
    bool differs = was && (old->bytes.size != new->bytes.size ||
                           memcmp(old->bytes.data, new->bytes.data, new->bytes.size) != 0);
    bool restyled = differs && substance_is_same(was, map) &&
                    content_open_scene(&quiet, old, was) && content_open_stage(&quiet, old);
    ladder->restyle.films |= restyled && content_film(new);
    if (differs) {
        json_object_set_new(restyled ? ladder->restyle.maps : ladder->restyle.changed,
                            map->header.id, json_true());
    }
    aside_end(ladder->call, &quiet, false);
    return restyled;
}

bool restyle_prove(Ladder *ladder, Call *call, const Climber *climber, const Trial *trial) {
    Restyle *restyle = &ladder->restyle;
    const Content *new = &trial->content;
    Content old = {0};
    KilnTicks parting = -1;
    uint32_t run = 0;
    if (open_restyled(ladder, climber, new, &old)) {
        Scenario shown = trial->playtest.scenario;
        shown.match.drawn = true;
        parting = rivals_compare(call, (Rivals){{old.stage, new->stage}, {shown, shown}},
                                 ladder->threads, &run, &restyle->ticks);
        restyle->runs += run;
    }
    if (parting >= 0) {
        restyle->broken = true;
        const char *message = kiln_arena_print(
            call->arena,
            "only the look of %s has changed, but its state differs from tick %d of run %u",
            new->scene->document->header.id, parting, run);
        source_report(trial->playtest.source,
                      (Diagnostic){.code = "restyle-changed-play",
                                   .path = "/id",
                                   .message = message,
                                   .hint = "A block plays by something that it declares as look. "
                                           "`kiln diff` lists what changed."},
                      call->diagnostics);
    }
    content_release(call, &old);
    return parting < 0 && !call->failed;
}
