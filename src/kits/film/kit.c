// The film kit: the blocks that a finisher is made of.
#include "kiln/cinema.h"
#include "kits/kits.h"

#define BLOCKS(B) \
    B(kiln_pose) \
    B(kiln_motion) \
    B(kiln_film_take) \
    B(kiln_film_point) \
    B(kiln_film_rule) \
    B(kiln_camera) \
    B(kiln_clock) \
    B(kiln_grade) \
    B(kiln_film_cast) \
    B(kiln_film_fitting) \
    B(kiln_film_weaponprop) \
    B(kiln_film_prop) \
    B(kiln_film_mark) \
    B(kiln_film_cut) \
    B(kiln_film_blood) \
    B(kiln_film_soul) \
    B(kiln_film_trackedit) \
    B(kiln_film_posefix) \
    B(kiln_film_order) \
    B(kiln_film_handoff) \
    B(kiln_cam_path) \
    B(kiln_cam_ride) \
    B(kiln_cam_handheld) \
    B(kiln_cam_snap) \
    B(kiln_cam_freeze) \
    B(kiln_fx_impact) \
    B(kiln_fx_speed) \
    B(kiln_fx_ring) \
    B(kiln_fx_ghosts) \
    B(kiln_fx_transition) \
    B(kiln_fx_screen) \
    B(kiln_time_stutter) \
    B(kiln_snd_beat) \
    B(kiln_snd_layers) \
    B(kiln_snd_silence) \
    B(kiln_snd_slowmo)

BLOCKS(KILN_DECLARE_BLOCK)
static const KilnBlock *const blocks[] = {BLOCKS(KILN_LIST_BLOCK)};

static const KilnKind film = {"film", 1, "A finisher that ends a round.", KILN_FILM_KIND};
static const KilnKind motion = {"motion", 2, "Poses, recorded motion and takes that films share.",
                                .catalogue = true};
static const KilnKind *const kinds[] = {&film, &motion};

const KilnKit kiln_film_kit = {"film", 1, blocks, KILN_COUNT(blocks), kinds, KILN_COUNT(kinds)};
