// What the parts of `kiln verify` share.
#ifndef KILN_STUDIO_VERIFY_H
#define KILN_STUDIO_VERIFY_H

#include "studio/playtest/trial.h"

typedef enum Rung { RUNG_SPEC, RUNG_BOOT, RUNG_PLAY, RUNG_FRAMES, RUNG_COUNT } Rung;

extern const char *const rung_names[RUNG_COUNT];
Choices rung_choices(const Call *call);

// One file of a content folder.
typedef struct Climber {
    const File *file;
    const char *place;           // Its path from the folder.
    bool runs, film, worn;       // The first is for a map, a film or a cosmetic.
    const struct Climber *other; // The same item in the other version, or NULL.

    const Diagnostic *fault; // The first that stopped it, or NULL.
    Rung fell_at;
} Climber;

// One version of the folder.
typedef struct Edition {
    Checkout checkout;
    Files files;
    Climber *climbers;
    size_t count;
} Edition;

// The proof that maps which differ only in look play as they did.
typedef struct Restyle {
    json_t *maps;    // Their ids, as keys.
    json_t *changed; // Likewise for those that differ in more.
    bool films;      // Some of `maps` are films.
    uint64_t runs, ticks;
    bool broken;
} Restyle;

typedef struct Ladder {
    Call *call;
    uint32_t threads;
    uint64_t seed;
    Rung top;
    const char *against; // NULL without an earlier version.
    Edition now, before;

    json_t *rungs;
    Rung climbed; // How many rungs are green.
    Restyle restyle;
} Ladder;

bool climber_has_rung(const Climber *climber, Rung rung);

// Reports what is wrong and returns false. What it measured is added to `details`.
bool climber_try(Ladder *ladder, Call *call, Edition *edition, const Climber *climber, Rung rung,
                 json_t *details);

// Opens a playtest, or a map or a film with a scenario in which its fewest players stand still.
bool climber_open(const Ladder *ladder, Call *call, Edition *edition, const Climber *climber,
                  Trial *trial);

// Plays a scenario on two stages. Gives the first tick whose states differ, with its run, or else
// -1. It adds up the ticks that were compared.
typedef struct Rivals {
    const KilnStage *stages[2];
    Scenario scenarios[2];
} Rivals;
KilnTicks rivals_compare(Call *call, Rivals rivals, uint32_t threads, uint32_t *run,
                         uint64_t *ticks);

// If the trial's map was only restyled, reports any tick that is not as it was, and returns false.
bool restyle_prove(Ladder *ladder, Call *call, const Climber *climber, const Trial *trial);

// The look checks, over a fight on a map or in a cosmetic, or over a film, whose stage is open.
bool frames_check(Call *call, const Trial *trial, json_t *details);

// Adds the whole report to the result.
void ladder_report(Ladder *ladder);

#endif
