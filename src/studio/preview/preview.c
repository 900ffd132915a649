// kiln preview: reads what is wanted, starts a match, and films it.
#include "studio/preview/preview.h"

#include "gate/extremes.h"
#include "gate/play.h"
#include "studio/arenas.h"
#include "studio/choices.h"
#include "studio/translate/languages.h"
#include "studio/wear/attire.h"

#include <string.h>

static Choices overlay_choices(const Call *call) {
    static const char *const names[OVERLAY_COUNT] = {"grid", "colliders", "nav", "ids"};
    (void)call;
    return (Choices){names, OVERLAY_COUNT};
}

static bool read_overlays(Preview *preview) {
    Call *call = preview->call;
    for (const char *const *name = call_list(call, "overlay"); *name; name++) {
        uint32_t index = 0;
        if (!choices_find(call, overlay_choices(call), "overlay", *name, &index)) {
            return false;
        }
        preview->overlays[index] = true;
    }
    return !preview->overlays[OVERLAY_NAV] || content_needs(call, call->game->survey, "survey");
}

static bool check_sound(Call *call) {
    bool wav = preview_wants_wav(call);
    return !call_given(call, wav ? "overlay" : "sound") ||
           call_fail(call, "usage", "The output's name decides what is made.",
                     wav ? "--overlay does nothing for a WAV file" : "--sound needs a WAV file");
}

static bool plan_match(Preview *preview, Times *times) {
    Call *call = preview->call;
    uint64_t round = 0;
    if (!call_number(call, "round", 0, PLAY_MAX_ROUNDS, &round)) {
        return false;
    }
    preview->desc.first_round = (uint32_t)round;
    preview->desc.drawn = true;
    if (content_film(&preview->content)) {
        return preview_plan_film(preview, times);
    }
    if (content_cosmetic(&preview->content) && call_given(call, "weapon")) {
        return call_fail(call, "usage", "To see one held, add --pose.",
                         "--weapon does nothing for a match, where players hold what they find");
    }
    if (!content_cosmetic(&preview->content) &&
        (call_given(call, "arena") || call_given(call, "weapon"))) {
        return call_fail(call, "usage", "Leave it out, or name one with --id.",
                         "--%s is for a film or a cosmetic",
                         call_given(call, "arena") ? "arena" : "weapon");
    }
    if (call_given(call, "tape")) {
        return call_given(call, "idle")
                   ? call_fail(call, "usage", "Give one of them.",
                               "--idle and --tape do not go together")
                   : recording_plan_tape(call, &preview->content, &preview->tape, &preview->desc);
    }
    bool planned = content_plan_match(call, &preview->content, true, &preview->desc);
    if (call_given(call, "idle")) {
        preview->tape.players = preview->desc.players;
        preview->desc.humans = (1U << preview->desc.players) - 1;
    }
    return planned;
}

// A video's last frame shows the start of its last tick, and the replay has that tick too.
static void save_replay(Preview *preview, const Times *times) {
    if (call_given(preview->call, "video") || preview_wants_wav(preview->call)) {
        while (preview->tick < times->until) {
            preview_step(preview);
        }
    }
    recording_save(preview->call, &preview->content, preview->recorder,
                   call_text(preview->call, "record"));
}

static void film_match(Preview *preview, Times *times) {
    Call *call = preview->call;
    Content *content = &preview->content;
    if (!plan_match(preview, times)) {
        return;
    }
    if (content_cosmetic(content)) {
        call_set(call, "arena", json_text(call->arena, content->arena.name));
        attire_carry_film(call, content, &preview->desc);
    }
    if (content_open_stage(call, content) && preview_start(preview) &&
        recording_begin(call, content, &preview->desc, preview->match, &preview->recorder)) {
        preview_write_request(preview, times);
        if (preview->recorder && !call->failed) {
            save_replay(preview, times);
        }
    }
}

// The options with which the gate's findings show what it saw.
static bool read_stress(Call *call, Content *content) {
    uint64_t extreme = 0;
    if (call_given(call, "provoke") && !call_given(call, "pose")) {
        return call_fail(call, "usage", "Add --pose.", "--provoke is for a cosmetic in one pose");
    }
    if (call_given(call, "extreme") && content->worn.item_count == 0) {
        return call_fail(call, "usage", "Leave it out.", "--extreme is for a cosmetic");
    }
    bool valid = call_number(call, "extreme", 0, MOST_EXTREMES, &extreme);
    content->extreme = (uint32_t)extreme;
    return valid;
}

static void show(Preview *preview, Times *times) {
    Call *call = preview->call;
    bool worn = content_cosmetic(&preview->content);
    if (worn && !preview_wants_match(call)) {
        preview_cosmetic(preview, times);
    } else if (call_given(call, "pose") || call_given(call, "icon")) {
        call_fail(call, "usage", "Leave it out, or name a cosmetic with --id.",
                  "--%s is for a cosmetic", call_given(call, "pose") ? "pose" : "icon");
    } else {
        film_match(preview, times);
    }
}

static void run(Call *call) {
    Preview preview = {.call = call};
    Content *content = &preview.content;
    Times times = {.longest = PREVIEW_LONGEST};
    bool loaded = preview_read_request(&preview, &times) && read_overlays(&preview) &&
                  check_sound(call) && content_open(call, content) &&
                  preview_spare_originals(call, content);
    if (loaded && preview_wants_audition(call, content)) {
        preview_audition(call, content, times.until);
    } else if (loaded && preview_refuse_sections(call) && content_choose_shown(call, content) &&
               languages_check_asked(call, content) && attire_choose(call, content) &&
               read_stress(call, content)) {
        show(&preview, &times);
    }
    preview_finish(&preview);
}

static const Option options[] = {
    {"output", "FILE", "The still, the contact sheet of several, the video, or a WAV file.",
     .letter = 'o', .required = true, .picture = true},
    OPTIONS_FILM,
    {"until", "TIME", "When --every, --video and a WAV file stop, or how long a loop is heard.",
     "8s"},
    {"sound", "ID", "For a WAV file: only this sound of the document, or a built-in."},
    {"section", "NAME,...", "For a score: the sections to hear, in turn. All if left out.",
     .repeats = true},
    {"level", "SHARE", "For a score: the level of all its layers.", "100%"},
    {"overlay", "NAME,...", "What to draw on top.", .repeats = true, .choices = overlay_choices},
    OPTIONS_LOOK,
    OPTION_ARENA("For a film or a cosmetic: the map to show it in, and not a stock arena."),
    {"weapon", "ID", "What a film's killer or a cosmetic's wearer holds, or \"unarmed\"."},
    {"pose", "NAME", "For a cosmetic: its wearer alone, doing this.", .choices = pose_choices},
    {"provoke", NULL, "With --pose: it also does all that can be reacted to, twice a second."},
    {"extreme", "N", "Hold what is worn as the gate does: 1 has all on and at its most.", "0"},
    {"icon", NULL, "For a cosmetic: its shop icon, on nothing. 512x512 if --size is left out."},
    OPTION_WEAR,
    {"bots", "N", "How many fight, or 0 for an empty map. If left out 4, or none with a tape."},
    {"idle", NULL, "Put players who press nothing in the bots' places."},
    OPTION_TAPE,
    OPTION_RECORD,
    {"round", "N", "Start at this round of what `kiln play` plays.", "0"},
    OPTION_SEED,
    OPTION_MODE,
    OPTIONS_RULES,
    OPTION_ID,
    {0},
};

const Command command_preview = {
    "preview",
    "DOC...|PACK",
    1,
    ANY_NUMBER,
    "Show a map in play, a film or a cosmetic, as stills or a video, or render sound.",
    options,
    run};
