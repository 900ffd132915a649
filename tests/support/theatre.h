// A film that is written in the test, rehearsed by Brawl on a wide, level floor.
#ifndef KILN_TESTS_THEATRE_H
#define KILN_TESTS_THEATRE_H

#include "support/gallery.h"

#include "kiln/film_art.h"

// Two seconds long. The killer stands at -1.5 m, aiming. At tick 60, "impact", a shot hits the head
// of the victim, who stood at 0 m. At tick 90, "down", the victim is lying with the hip at 1 m.
#define TAKE_WITH(more) \
    BLOCK("film.take", "take", \
          "'length':'2s','cues':[{'kind':'shot','name':'impact','at':'1s','wound':'head'}," \
          "{'kind':'fall','name':'down','at':'1.5s'}]," \
          "'killer':[{'at':'start','pose':'builtin:pose/aim'}]," \
          "'victim':[{'at':'impact','pose':'builtin:pose/stand'}," \
          "{'at':'down','pose':'builtin:pose/" \
          "down-back','x':'1m','ease':'linear','skid':true}]" more)
#define TAKE TAKE_WITH("")

// That take, with no melt into it, and then these blocks.
#define FILM(...) MAP(TAKE, BLOCK("film.fit", "fit", "'melt':'0s'"), __VA_ARGS__)

typedef struct TheatreDesc {
    KilnVariant variant;
    uint32_t round; // Of the rehearsal: odd ones are mirrored.
    uint64_t seed;
    const char *more; // Further keys of the document, such as ",'timeline':[...]".
    Blocks map;       // In place of the level floor.
} TheatreDesc;

// At medium gore, on the high tier. Give it more members, such as `.round = 1`.
#define SCREENED(...) ((TheatreDesc){{KILN_GORE_MEDIUM, KILN_TIER_HIGH}, __VA_ARGS__})
#define AT_GORE(level) ((TheatreDesc){{(level), KILN_TIER_HIGH}})
#define FOR_TIER(level) ((TheatreDesc){{KILN_GORE_MEDIUM, (level)}})

enum { THEATRE_WIDTH = 1280, THEATRE_HEIGHT = 720 };

typedef struct Theatre {
    KilnMatch *match;
    const KilnFilm *film;
    KilnComfort comfort; // For the frames that are drawn.
    float lag;           // Likewise: they show the film this share of a tick ago.
} Theatre;

// Starts the film at its first tick, and closes the one before it.
Theatre *theatre_open(Blocks blocks, TheatreDesc desc);
int theatre_close(void **state);

// The codes of a film's errors and warnings, joined by spaces, and the message of the first.
const char *theatre_problems(Blocks blocks);
const char *theatre_complaint(void);

// The value that the first would be repaired with, or "".
const char *theatre_repair(void);

// Plays on to this tick of the screen, which may be after the film.
const KilnInstant *theatre_run_to(KilnTicks tick);

KilnFraming theatre_framing(void);

// "ID.SIGNAL" of the film, in this tick.
int theatre_signal(const char *name);

// The frame's shapes in painting order, in pixels: those that one block drew, or for NULL all.
Marks theatre_draw(const char *id);

// Where a point of the set is on the screen, by the main camera, in a film that is not mirrored.
KilnPoint theatre_pixel(KilnPoint point);

// All that is heard in this tick, the game's music too.
KilnSoundList theatre_listen(void);

// The first of a list's sounds whose clip has this id, or NULL.
const KilnSound *sound_called(const KilnSoundList *sounds, const char *id);

// The stage on which Brawl rehearses a film of a pack, in a map's pack or else on the level floor.
KilnStage *theatre_stage(KilnBytes pack, const char *id, KilnVariant variant, KilnBytes map);

#endif
