// What the parts of the host share.
#ifndef KILN_HOST_STATE_H
#define KILN_HOST_STATE_H

#include "host/bout.h"
#include "host/closet.h"
#include "host/devices.h"
#include "host/display.h"
#include "host/feed.h"
#include "host/host.h"
#include "host/notices.h"
#include "host/online.h"
#include "host/peephole.h"
#include "host/programme.h"
#include "host/speaker.h"
#include "host/timings.h"
#include "host/wardrobe.h"
#include "host/watch.h"

// What the command line asks for.
typedef struct Request {
    DisplayDesc display;
    uint32_t frame_rate; // Zero is the display's.
    KilnTicks until;     // Zero is for ever.
    bool quick;
    Replay replay; // With no legs, there is none.
} Request;

// Of one bundle's files.
typedef struct Reloads {
    Operands operands;
    Watch watch;
    uint64_t fingerprint; // Of the latest load, good or not.
    Source piped;         // An operand of "-" can be read only once.
    Bundle broken;        // An edit that failed, and that may be only half written.
    double broken_for;
} Reloads;

struct Host {
    KilnHost face; // First, as the app is given only this.
    Call *call;
    const KilnApp *app;
    KilnScreens *screens;
    Request request;

    Shelf shelf;
    Bout bout;
    Reloads reloads;
    Reloads *worn_reloads; // For each of the shelf's bundles that is worn.
    json_t *reload_log;
    Feed feed;
    Closet closet;
    Wardrobe wardrobe;
    Online online;
    KilnVariant variant;
    uint64_t next_seed;
    const char *system_language;
    bool rehearsing;     // The user's film, until the match is stopped.
    char last_film[128]; // The id of the last to end a round, or "".

    const char *data_folder;   // Ends in a slash.
    const char *settings_file; // NULL when it must not be written.
    json_t *saved_settings;

    Fonts *fonts;
    Display display;
    Devices devices;
    Speaker speaker;
    KilnDrawList list;
    Notices notices;
    Timings timings;
    Peephole peephole;

    double owed; // Ticks that are due: under one, between frames.
    const char *title;
    bool shows_timings, told_of_fonts, told_of_glyphs, told_of_crowding, leaving;
};

static inline const Content *host_chosen_content(const Host *host) {
    return &host->shelf.slots[host->face.map].bundle->content;
}

// request.c. Reads the options and the operands, and reports what is wrong with them.
bool host_read_request(Host *host);

// frame.c. For Devices.
void host_sense(void *context, KilnSense sense);

// services.c. A face with only its functions.
extern const KilnHost host_services;

KilnStatus host_start(Host *host, KilnMatchDesc desc, KilnError *error);

// Call it once a match has started on the chosen map.
void host_enter_match(Host *host);

// Brings the face's maps and match up to date.
void host_show_state(Host *host);

// Has the fonts follow the variant's.
void host_set_language(Host *host);

// Call it before destroying a stage or a match.
void host_forget(Host *host);

// Tells the player of something that the game goes on without, now and in the result.
void host_warn(Host *host, const char *code, const char *hint, const char *format, ...)
    KILN_PRINTF(4);

// The same for a job's diagnostics. It ends the job, and lists the files that it wrote.
void host_end_job(Host *host, Job *job);

// Warns of what the match in play asks for and its map does not offer.
void host_check_map(Host *host);

// films.c

// That of the match in play, or with none, that which a match on the chosen map would have.
Programme host_programme(const Host *host);
Programme host_chosen_programme(const Host *host); // The second, whatever is in play.

// The same for any map, with `own` in place of the user's bundle.
Programme host_programme_with(const Host *host, const Bundle *own, Slot slot);

// These two are for the programme of the match in play, and report to the call.
void host_load_clips(Host *host, Call *call);
bool host_save_recording(Host *host, Call *call, const char *file);

// Whether the command line asks for a rehearsal, and its arena. Reports a failure.
bool host_wants_rehearsal(const Host *host);
bool host_plan_rehearsal(Host *host);

// Lists the match's films in the result, and warns of one that is rehearsed and does not fit.
void host_check_films(Host *host);

// Once a frame. Notes the film that has ended this round, and gives its bundle or NULL.
const Bundle *host_follow_film(Host *host);

// Moves a match that is the window's own to the films that there are now and what skins carry, if
// it can.
bool host_recast(Host *host);

// reload.c
bool host_load_leg(const Host *host, Job *job, Content *content); // Of the replay that is playing.
void host_load_leg_clips(Host *host);
bool host_load_operands(Host *host, Bundle *bundle);
bool host_load_worn(Host *host, Reloads *reloads, Bundle *bundle);
void host_reload(Host *host, double elapsed);
void host_end_reloads(Host *host);

#endif
