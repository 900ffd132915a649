// What the parts of `kiln play` share.
#ifndef KILN_STUDIO_PLAY_H
#define KILN_STUDIO_PLAY_H

#include "gate/ground.h"
#include "gate/play.h"
#include "media/image.h"
#include "studio/content.h"

// Rounds that have been played.
typedef struct Played {
    Call *call;
    Content content;
    PlayPlan plan; // With its tally and its lengths.
    PlayReport report;
    Stretches unreachable;
} Played;

// Plays the planned rounds, once the stage is open. Reports a failure.
bool played_play(Played *played);

// Fills in the result and its text. It sorts the lengths.
void played_report(Played *played);

// Makes the image, which the caller releases whatever happens. Reports a failure.
bool played_draw_heat_map(const Played *played, Image *image);
void played_write_heat_map(const Played *played, const char *file);

// Where a spawn is, by its number in the report.
KilnVec2 played_spawn(const KilnScene *scene, uint32_t spawn);

// Plays the plan's rounds in each arena that the options name, with the content's open film in the
// pool, and reports.
void play_film(Call *call, const Content *content, PlayPlan plan);

// How a film fared in one arena.
typedef struct Venue {
    const char *name;
    uint32_t bots;
    KilnFilmReport rehearsal;
    PlayReport report;
} Venue;

// Fills in the result and its text. `rounds` were played in each.
void venues_report(Call *call, const Content *content, const Venue *venues, size_t size,
                   uint32_t rounds);

// Likewise for a cosmetic, which they wear.
void play_cosmetic(Call *call, Content *content, PlayPlan plan);

#endif
