// kiln game, as help and completion know it. It runs in kiln-game, whose handler is in src/host.
#include "studio/arenas.h"
#include "studio/choices.h"
#include "studio/delivery/commands.h"
#include "studio/recording.h"

static const Option options[] = {
    {"quick", NULL, "Skip the menus, and fight for as long as you like."},
    OPTION_ID,
    OPTION_ARENA(
        "Where a film that is given alone is rehearsed. The first that it fits if left out."),
    {"wear", "ITEM,...",
     "Cosmetics, as ids, files or builtin:cosmetic/NAME. Those among the operands if left out.",
     .repeats = true},
    {"dress-bots", NULL, "Have the bots wear what you do."},
    {"bots", "N", "How many bots join: 3 if left out, or none with --tape."},
    {"seed", "N", "Of the first match. Random if left out, or 1 with --tape."},
    OPTION_MODE,
    OPTIONS_RULES,
    {"tape", "FILE", "Skip the menus, and let a tape have the controls."},
    {"record", "FILE", "On leaving, save the last match as a replay, whose name ends in .sbr."},
    {"until", "TIME", "Leave once a match has been played for this long."},
    {"screenshot", "FILE", "On leaving, save the last frame as a PNG.", .picture = true},
    {"size", "WxH", "Of the window.", "1280x720"},
    {"renderer", "auto|gl|cpu", "With auto, the CPU draws unless GL has a GPU behind it.", "auto"},
    {"fps", "N", "The most frames a second, from 5 to 1000. The display's own rate if left out."},
    {"timings", NULL, "Show the time that each phase of a frame takes. F3 does too."},
    {"no-sound", NULL, "Leave the audio device alone."},
    {"settings", "FILE", "Keep options and controls here, instead of in your data folder."},
    {"host", NULL, "Skip the menus, and host a room."},
    {"join", "CODE|HOST:PORT", "Skip the menus, and join a room."},
    {"relay", "HOST:PORT", "Have rooms go through this `kiln relay`, and be known by codes."},
    {"listen", "HOST:PORT", "Where a room is hosted when there is no relay.", "0.0.0.0:8772"},
    {"name", "NAME", "What the others in a room see you called.", "Player"},
    {"delay", "TIME", "In a room, from a press to its effect: 0t to 10t.", "2t"},
    {"wait", "N", "With --host: start once this many are in the room, with any --bots."},
    {"headless", NULL,
     "In a room: have no window, let a bot play for you, and leave after a match."},
    OPTIONS_SUBSCRIPTION,
    {0},
};

const Command command_game = {"game",
                              "[DOC...|PACK|REPLAY]",
                              0,
                              ANY_NUMBER,
                              "Play in a window. A file that you save is swapped in at once.",
                              options,
                              .program = "game"};
