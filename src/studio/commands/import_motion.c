// kiln import motion, whose handler is in kiln-motion.
#include "studio/command.h"

static const Option options[] = {
    {"output", "DOC", "Where to write it.", .letter = 'o', .required = true},
    {"as", "film|motion", "A whole film, or a take and its motion for films to share.", "film"},
    {"from", "TIME", "Where in the file to start. Worked out if left out."},
    {"to", "TIME", "Where to stop. Likewise."},
    {"animation", "NAME", "The one to take, or its number. The longest if left out."},
    {"up", "x|y|z|-x|-y|-z", "The axis that points up. Worked out if left out."},
    {"view", "ANGLE", "Seen from the actor's right at 0deg, and their front at 90deg. Likewise."},
    {"joint", "PART=NAME", "A part's joint, as in left-wrist=Bone12. Likewise.", .repeats = true},
    {"killer", "N", "For a replay: a player, from 0. If left out, who dealt the knock-out."},
    {"victim", "N", "For a replay: another. If left out, the last to fall in the first round."},
    {"id", "ID", "The document's id. Made from the file's name if left out."},
    {"force", NULL, "Replace the file if it exists."},
    {0},
};

const Command command_import_motion = {
    "import motion",
    "FILE",
    1,
    1,
    "Make a film from BVH, FBX or glTF motion, or from a replay.",
    options,
    .program = "motion"};
