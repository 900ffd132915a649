#include "gate/exact/blame.h"

#include <inttypes.h>
#include <string.h>

typedef struct Cause {
    const char *code;
    const char *first, *second; // What follows each of the two values.
    const char *hint;
} Cause;

// A circumstance in which two runs differ.
typedef struct Suspect {
    size_t offset, size;
    Cause cause;
} Suspect;

#define CIRCUMSTANCE(member) \
    offsetof(Circumstances, member), sizeof(((Circumstances *)NULL)->member)
#define LOOK(member, where) \
    CIRCUMSTANCE(variant.member), \
        .cause.code = "reads-look", .cause.first = "in the usual variant", \
        .cause.second = (where), \
        .cause.hint = "The " #member " differs between the players of one match, so only drawing " \
                      "and sound may read it."

// The first changes nothing, and so finds what differs even between runs that are alike.
static const Suspect suspects[] = {
    {0,
     0,
     {"runs-differ", "in one run", "in another just like it",
      "Look for a static or global variable, an address or a clock. Keep all that changes in the "
      "rows of state, and seed random numbers with kiln_world_seed."}},
    {CIRCUMSTANCE(litter),
     {"reads-fresh-memory", "in one run", "when fresh memory holds other bytes",
      "Give every local variable, and all memory that is allocated, a value before it is read."}},
    {CIRCUMSTANCE(shown),
     {"changed-by-showing", "unseen", "when the match is drawn and heard",
      "Drawing and sound must not write to state or draw from its streams, and a step must not "
      "read what they keep. Give them a stream of their own, from kiln_world_seed."}},
    {LOOK(tier, "on another tier")},
    {LOOK(gore, "at another level of gore")},
    {LOOK(platform, "on another platform")},
    {LOOK(season, "in another season")},
    {LOOK(language, "in another language")},
};

static const Cause unknown = {
    "runs-differ", "in one run", "in another, with another look",
    "No one difference between the runs explains it. Look for a static variable that is set once, "
    "and for anything of the variant that a step reads."};

static const Cause replay_causes[] = {
    [FAULT_RESTORE] = {"state-not-saved", "as played", "when the tick is restored and played again",
                       "Something that the step reads is not in the state: a static, or what is "
                       "worked out from earlier ticks, such as how far a part has just moved. Keep "
                       "it in a row of state."},
    [FAULT_TRANSFER] = {"state-not-declared", "as played",
                        "when the tick is played again from the declared fields",
                        "The state has a member that is not among its rows, so no snapshot or hash "
                        "has it. Add a row for it."},
    [FAULT_RANGE] = {"state-out-of-range", "as played", "is the limit of its declared range",
                     "No snapshot can hold it. Keep it within the range, widen the block's "
                     "`smalls`, or make it a KilnInt."},
};

static const Cause *find_cause(GateWork *work, const Lockstep *lockstep, const Parting *parting) {
    if (parting->fault != FAULT_RUNS) {
        return &replay_causes[parting->fault];
    }
    for (const Suspect *suspect = suspects; suspect < suspects + KILN_COUNT(suspects); suspect++) {
        Lockstep trial = {lockstep->match, parting->tick, lockstep->first, lockstep->first,
                          lockstep->frame};
        memcpy((char *)&trial.second + suspect->offset,
               (const char *)&lockstep->second + suspect->offset, suspect->size);
        Parting again;
        if (lockstep_play(work, &trial, &again) && again.fault != FAULT_NONE) {
            return &suspect->cause;
        }
    }
    return &unknown;
}

static const char *describe(GateWork *work, const Parting *parting, const Cause *cause) {
    KilnArena *arena = work->arena;
    const KilnDifference *difference = &parting->difference;
    const KilnNode *node = parting->node;
    const char *subject =
        kiln_arena_print(arena, "at tick %d, %s of %s", parting->tick, difference->where.field,
                         node ? kiln_arena_print(arena, "%s (%s)", node->id, node->block->name)
                              : work->gate->game->name);
    if (parting->draws[0] != parting->draws[1]) {
        return kiln_arena_print(arena, "%s makes %d draw%s %s, and %d %s", subject,
                                parting->draws[0], parting->draws[0] == 1 ? "" : "s", cause->first,
                                parting->draws[1], cause->second);
    }
    return kiln_arena_print(arena, "%s is %s %s, and %s %s", subject, difference->values[0],
                            cause->first, difference->values[1], cause->second);
}

void blame_parting(GateWork *work, const Lockstep *lockstep, const Parting *parting) {
    const Gate *gate = work->gate;
    const Cause *cause = find_cause(work, lockstep, parting);
    const char *hint = kiln_arena_print(
        work->arena, "The fault is in %s, and not in the document. %s",
        parting->node ? "the block's code" : "the code of the game or of a block", cause->hint);
    const char *arguments = kiln_arena_print(work->arena, "--only determinism --seed %" PRIu64 "%s",
                                             gate->seed, gate->fast ? " --fast" : "");
    gate_find(work, (GateFinding){
                        cause->code, describe(work, parting, cause), hint, .node = parting->node,
                        .run = &(GateRun){lockstep->first.variant, lockstep->match, 1,
                                          gate_usual_run(work, 0).arena},
                        .tick = parting->tick, .command = "gate", .arguments = arguments});
}
