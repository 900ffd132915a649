#include "gate/worn/commands.h"

#include "gate/proof/shape.h"

#include <string.h>

// Groups are compared by what they do, so each command can be taken by itself.
bool commands_match(const KilnCommand *first, const KilnCommand *second) {
    const Setting plain = {kiln_translation((KilnPoint){0, 0}), kiln_tone_saturate(1), 1};
    if (first->kind != second->kind || first->kind == KILN_DRAW_END_GROUP) {
        return first->kind == second->kind;
    }
    if (first->kind == KILN_DRAW_BEGIN_GROUP) {
        Setting settings[] = {setting_within(&plain, first->group),
                              setting_within(&plain, second->group)};
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): it has no padding.
        return memcmp(&settings[0], &settings[1], sizeof plain) == 0;
    }
    if (first->kind != KILN_DRAW_PICTURE) {
        return shapes_match((Shape){first, &plain}, (Shape){second, &plain});
    }
    const KilnPicture *pictures[] = {first->placed.picture, second->placed.picture};
    KilnGroup places[] = {kiln_group(first->placed.transform),
                          kiln_group(second->placed.transform)};
    bool same = pictures[0]->count == pictures[1]->count &&
                commands_match(&(KilnCommand){KILN_DRAW_BEGIN_GROUP, .group = &places[0]},
                               &(KilnCommand){KILN_DRAW_BEGIN_GROUP, .group = &places[1]});
    for (uint32_t i = 0; same && i < pictures[0]->count; i++) {
        same = commands_match(&pictures[0]->commands[i], &pictures[1]->commands[i]);
    }
    return same;
}
