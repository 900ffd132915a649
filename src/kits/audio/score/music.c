// Chooses the score that a map is played to.
#include "kits/common/checks.h"

#define FADE_SECONDS 0.6F

#define MUSIC_PARAMS(F, R) \
    F(R, 1, KilnRef, score, "Such as \"builtin:score/menu\". With none, there is no music.", \
      .to = "score", .def = "") \
    F(R, 2, KilnValue, volume, "How loud it is.", .def = "100%")
KILN_RECORD(MusicParams, MUSIC_PARAMS);

static void music_check(KilnCheck *check, const void *params) {
    const MusicParams *music = params;
    if (!music->score.node) {
        kiln_check_needs(check, KILN_PLACE(music->volume), "score");
    }
    if (!check->node->document->kind->playable && music->volume.source != KILN_FROM_CONSTANT) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(music->volume), "wrong-kind",
                                               "a profile's music has a constant volume",
                                               "Let the score's layers follow the game."});
    }
}

// It is listed in the same way in every round, so the mixer lets it run on from one to the next.
static void music_listen(const KilnCanvas *canvas, const void *params, const void *state,
                         KilnSoundList *list) {
    (void)state;
    const MusicParams *music = params;
    if (music->score.node) {
        kiln_sound_add(canvas, list,
                       (KilnSound){music->score.node, kiln_canvas_value(canvas, &music->volume),
                                   .loop = true, .fade_out = FADE_SECONDS});
    }
}

const KilnBlock kiln_music = {
    .name = "music",
    .id = 31,
    .summary = "The score that a map is played to, or none.",
    .known_as = "background music, soundtrack, silence",
    .details = "A map that has no music block is played to that of the game's profile. The music "
               "runs on from one round to the next.",
    .determinism = KILN_LOOK,
    .params = &MusicParams_type,
    .kinds = "map profile",
    .most = 1,
    .cost_rule = "None of the document's voices.",
    .sentence = "[?score:plays {score}][!score:turns the music off]",
    .check = music_check,
    .listen = music_listen,
};
