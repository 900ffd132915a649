// What the parts of `kiln preview` and `kiln replay` share.
#ifndef KILN_STUDIO_PREVIEW_H
#define KILN_STUDIO_PREVIEW_H

#include "gate/look/sight.h"
#include "render/cpu/raster.h"
#include "studio/preview/soundtrack.h"
#include "studio/recording.h"
#include "studio/wear/booth.h"

enum { PREVIEW_MOST_STILLS = 64, PREVIEW_LONGEST = 600 * KILN_TICK_RATE };

Choices sight_choices(const Call *call);

// clang-format off

// A command that has these has --output and --until too.
#define OPTIONS_FILM \
    {"at", "TIME,...", "When to take stills. If left out, at 2s, or through all of a film.", .repeats = true}, \
    {"every", "TIME", "Take a still this often, from the start."}, \
    {"video", NULL, "Make an MP4 instead. Needs ffmpeg."}, \
    {"no-sound", NULL, "Leave the video silent."}, \
    {"size", "WxH", "Of each picture, a contact sheet too.", "1280x720"}, \
    {"cam", "game|fit", "The game's own camera, or all that the map's frame lets it see.", "game"}, \
    {"sees", "SIGHT", "As seen with this colour vision.", "typical", .choices = sight_choices}, \
    {"no-hud", NULL, "Leave out the score and the clock."}

// clang-format on

typedef struct Times {
    KilnTicks longest; // Set it before reading. It is also where a missing --until stops.
    KilnTicks until;
    KilnTicks items[PREVIEW_MOST_STILLS]; // Rising.
    size_t count;
} Times;

typedef enum Overlay {
    OVERLAY_GRID,
    OVERLAY_COLLIDERS,
    OVERLAY_NAV,
    OVERLAY_IDS,
    OVERLAY_COUNT
} Overlay;

// A match being filmed.
typedef struct Preview {
    Call *call;
    Content content;
    KilnMatchDesc desc;
    KilnShot shot;
    bool overlays[OVERLAY_COUNT];

    Tape tape; // Its players come first, and bots take the other places.
    TapeHead head;
    Recorder *recorder; // Or NULL.

    // Or NULL. Once started, it gives the match in place of those. The content and the description
    // then follow its leg, and the content has no stage.
    Playback *playback;

    // For a cosmetic alone. Once it is open, each frame is of the tableau, and there is no match.
    Booth booth;
    Tableau tableau;
    KilnRect area;      // What a frame shows of it, in metres.
    KilnColor backdrop; // With no alpha, there is none.
    bool unlit;         // That is flat.

    KilnMatch *match;
    KilnTicks tick;
    Fonts *fonts;
    Raster *raster;
    KilnDrawList list;
    Image image;
    Sight sight;
} Preview;

// Starts the match, once the content's stage is open. Finish it whatever has failed.
bool preview_start(Preview *preview);
void preview_finish(Preview *preview);

// For a film: plans its match and the times that were left out, and once that has started, reports
// that it fits nowhere.
bool preview_plan_film(Preview *preview, Times *times);
bool preview_check_fit(Preview *preview);
void preview_film_story(const KilnFilm *film, Times *times); // The stills that tell it.

// The cue that a film's frame is at, or NULL.
const char *preview_film_caption(const Preview *preview);

// Whether the options ask to see a cosmetic in a match. If not, preview_cosmetic does the rest.
bool preview_wants_match(const Call *call);
void preview_cosmetic(Preview *preview, Times *times);

// Opens the booth and chooses the tableau. The pose and the weapon are names, or NULL for the best.
bool preview_pose(Preview *preview, const char *pose, const char *weapon);
void preview_draw_pose(Preview *preview, KilnTicks tick); // Into the list.

// Plays one tick. Returns false when a replay can go no further, which its playback explains.
bool preview_step(Preview *preview);

// Reads OPTIONS_FILM, --output and --until, or reports a bad one and returns false.
bool preview_read_request(Preview *preview, Times *times);
void preview_write_request(Preview *preview, const Times *times);

// Plays on to a tick, and leaves its frame in the list and the image. These report a failure.
bool preview_shoot(Preview *preview, KilnTicks tick);
bool preview_rasterise(Preview *preview, const KilnDrawList *list, Image *image);

// Refuses an output that has the name of a file which one of the assets was imported from.
bool preview_spare_originals(Call *call, const Content *content);

bool preview_read_size(Call *call, KilnPoint *size); // That of --size.
bool preview_write_png(Call *call, const Image *image, const char *file);

// `times` rise. One gives a still; more give a still each, and a contact sheet in `file`.
void preview_write_stills(Preview *preview, const KilnTicks *times, size_t count, const char *file);
void preview_write_video(Preview *preview, KilnTicks length, const char *file);

// Whether --output names a WAV file, and whether that is to be of sounds and not of a match.
bool preview_wants_wav(const Call *call);
bool preview_wants_audition(const Call *call, const Content *content);

// Writes the sound of the tick that the match is at.
void preview_hear(Preview *preview, Soundtrack *track);
void preview_write_wav(Preview *preview, KilnTicks length, const char *file);

// Plays the content's sounds in turn. One that loops is held for `held` ticks.
void preview_audition(Call *call, const Content *content, KilnTicks held);

// What an example asks of its picture.
typedef struct Thumb {
    const KilnBlock *block;    // That it is an example of.
    KilnTicks at;              // Negative for the usual.
    bool empty;                // A map has no players.
    const char *pose, *weapon; // Of a cosmetic's wearer, or NULL.
} Thumb;

// A small still: of a whole map with its fewest players, of a film, or of a cosmetic close up.
bool preview_write_thumbnail(Call *call, const Source *source, Thumb thumb, const char *file);

// Adds an entry to `sounds` for each section that --section names. Each is played through once, or
// else is asked for during `held` ticks.
void preview_recite(Soundtrack *track, const KilnNode *clip, KilnTicks held, uint64_t seed,
                    json_t *sounds);

// These report a failure and return false: a track at its limit, and --section or --level.
bool preview_has_room(Soundtrack *track);
bool preview_refuse_sections(Call *call);

void preview_draw_overlays(Preview *preview, const KilnView *view);

#endif
