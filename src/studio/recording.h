// --tape and --record, for the commands that play a match.
#ifndef KILN_STUDIO_RECORDING_H
#define KILN_STUDIO_RECORDING_H

#include "gate/tape.h"
#include "studio/content.h"

#define OPTION_TAPE \
    { "tape", "FILE", "What players press, and when." }
#define OPTION_RECORD \
    { "record", "FILE", "Save the match as a replay, whose name ends in .sbr." }

bool recording_is_replay_name(const char *file);

// These report a failure and return false.

bool recording_check_name(Call *call); // That after --record, if it is given.
bool recording_read_tape(Call *call, Tape *tape);

// Reads --tape, if it is given, and seats its players and then --bots, if that is. It also does
// what content_plan_rules does.
bool recording_plan_tape(Call *call, const Content *content, Tape *tape, KilnMatchDesc *desc);

// With --record, makes a recorder whose first leg is a match that has just started on the
// content's stage. Without, it leaves the recorder NULL.
bool recording_begin(Call *call, const Content *content, const KilnMatchDesc *desc,
                     const KilnMatch *match, Recorder **recorder);

// Loads a leg of the replay that is the call's first operand, with its films and cosmetics among
// the libraries. Their assets are looked for beside the replay. Release the content either way.
bool recording_load_leg(Call *call, const ReplayLeg *leg, Content *content);

// Writes all that has been recorded, with the content's assets beside it, and lists the files. A
// damaged replay of that name is set aside first, and a recording that a limit has stopped gets a
// warning.
bool recording_save(Call *call, const Content *content, const Recorder *recorder, const char *file);

#endif
