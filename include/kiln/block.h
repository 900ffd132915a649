// Blocks, document kinds and kits: everything needed to add to what authors can write.
// docs/writing-blocks.md walks through a new block.
#ifndef KILN_BLOCK_H
#define KILN_BLOCK_H

#include "kiln/asset.h"
#include "kiln/canvas.h"
#include "kiln/step.h"

KILN_API_BEGIN

// Checking.

// A value within a block's parameters. Its JSON path is worked out only if it is reported.
typedef struct KilnPlace {
    const void *address; // NULL means the block as a whole.
    size_t size;
} KilnPlace;

#define KILN_PLACE(value) (KILN_MAKE(KilnPlace){&(value), sizeof(value)})

typedef struct KilnProblem {
    KilnPlace place;
    const char *code;    // Such as "out-of-range".
    const char *message; // A lower-case clause with no full stop.
    const char *hint;    // Whole sentences that say what to do.
    const char *allowed; // Optional.
    const char *fix;     // The one right value, as an author writes it. Optional.
    bool warning;        // The document is still valid.
    uint32_t position;   // Within a formula's text, in characters from 1.
} KilnProblem;

typedef struct KilnCheck {
    KilnArena *arena; // For the text of problems.
    const KilnNode *node;
} KilnCheck;

void kiln_check_report(KilnCheck *check, KilnProblem problem);

// kiln_document_single for a check: NULL too when that block has problems of its own.
const void *kiln_check_single(const KilnCheck *check, const KilnBlock *block);

// Whether a block of the pack being checked has had no error so far.
bool kiln_check_is_sound(const KilnCheck *check, const KilnNode *node);

// Makes a wire that counts into one that compares its signal with a constant. Returns false when
// the two do not go together, and says why if `check` is not NULL.
bool kiln_wire_compare(KilnCheck *check, const KilnDocument *document, KilnWire *wire,
                       KilnComparison comparison, const KilnQuantity *constant);

// Counted, never timed, so that a verdict does not depend on the machine.
typedef struct KilnCost {
    uint32_t shapes; // Drawn each frame, apart from those of the rigs that it refers to.
    uint32_t edges;  // Of colliders.
    uint32_t props;  // For the game to move.
    uint32_t voices;
    uint32_t nodes, timers; // Of the logic graph.
    uint32_t sinks;         // The most actions that it fires in one tick.
    KilnTicks only_at;      // The one tick in which it can fire them, or zero.
    uint32_t share;         // Of its block's quota.
    uint32_t copies;        // For a block that dresses: how many more times it draws its carrier.
} KilnCost;

// A limit that all uses of one or more blocks share.
typedef struct KilnQuota {
    const char *things; // Such as "tiles".
    uint32_t most;
} KilnQuota;

typedef struct KilnRange {
    int32_t low, high;
} KilnRange;

typedef struct KilnSlot {
    const char *name;
    KilnColor color;
} KilnSlot;

// Building a scene. What is passed in is copied, and `node` is filled in.

typedef struct KilnBuild KilnBuild;

void kiln_build_collider(KilnBuild *build, KilnCollider collider); // Points may run either way.
void kiln_build_zone(KilnBuild *build, KilnZone zone);
void kiln_build_marker(KilnBuild *build, KilnMarker marker);
void kiln_build_tag(KilnBuild *build, KilnTag tag); // Its `node` is kept, if it has one.
void kiln_build_frame(KilnBuild *build, KilnFrame frame);
void kiln_build_anchor(KilnBuild *build, KilnVec2 at);     // Where rigs attach to this block.
void kiln_build_travel(KilnBuild *build, KilnBox offsets); // All that its anchor can move by.
void kiln_build_turning(KilnBuild *build); // Its anchor turns, and takes what it carries round.
const KilnDocument *kiln_build_document(const KilnBuild *build);
const KilnEngine *kiln_build_engine(const KilnBuild *build);

// Truth tables: bit (a + 2 * b) is the output for the inputs a and b.
enum {
    KILN_GATE_A = 0xa,
    KILN_GATE_NOT_A = 0x5,
    KILN_GATE_AND = 0x8,
    KILN_GATE_OR = 0xe,
    KILN_GATE_XOR = 0x6
};

// Sets the node's signal from two wires. NULL stands for that signal as the gate before left it.
void kiln_build_gate(KilnBuild *build, uint8_t table, const KilnWire *a, const KilnWire *b);

// The descriptor.

typedef enum KilnClass {
    KILN_SIM,    // Changes the match: integer, hashed, and the same for every player.
    KILN_LOOK,   // Only drawn or heard. Its state is kept apart, and is not hashed.
    KILN_EITHER, // Sim, unless something that is look reaches it or a `.look` parameter is given.
} KilnClass;

typedef enum KilnPresence {
    KILN_OPTIONAL_BLOCK,
    KILN_REQUIRED_BLOCK,
    KILN_IMPLIED_BLOCK, // Compiling adds one with its defaults to a document that has none.
} KilnPresence;

// The order in which look blocks are left out of a frame that is over its budget.
typedef enum KilnShedding {
    KILN_NEVER_SHED,
    KILN_SHED_FIRST,  // Particles.
    KILN_SHED_SECOND, // Weather and finishes.
    KILN_SHED_LAST,   // Decoration.
} KilnShedding;

// A built-in sound that a block makes by itself, in the tick that one of its signals comes to a
// value. An event makes it each time.
typedef struct KilnNoise {
    const char *sound; // NULL ends a list.
    size_t signal;     // The offset of its row in the block's state.
    int32_t value;
    bool leaving; // It is made as the signal leaves the value instead.
} KilnNoise;

#define KILN_NOISES(...) \
    .noises = (const KilnNoise[]) { \
        __VA_ARGS__, { \
            NULL \
        } \
    }
#define KILN_NOISE(sound, State, member, ...) \
    { sound, offsetof(State, member), __VA_ARGS__ }

#define KILN_VERBS(array) .verbs = (array), .verb_count = KILN_COUNT(array)

// Every function is optional. `params` and `state` point to the structs that the block declares.
struct KilnBlock {
    const char *name;
    uint16_t id; // Within its kit. Never reused.
    const char *summary;
    const char *details;
    const char *known_as;  // Other words for it that an author may search by, between commas.
    KilnClass determinism; // A look block may have no build or pose.
    const KilnType *params, *state;
    const KilnVerb *verbs;
    uint32_t verb_count;

    const char *kinds;   // The document kinds that may use it, space-separated. NULL means all.
    const char *noun;    // What references call it, such as "rig". May be several, space-separated.
    const char *section; // A key of the document that lists uses of it by their parameters alone.
    uint16_t most;       // In one document. Zero means no limit of its own.
    const KilnQuota *quota;
    KilnPresence presence;
    KilnShedding shedding;
    bool feels_hits;
    bool tempers_gore; // It leaves out its own blood and cuts where the gore level forbids them.

    // Its signals answer to its wires within the tick, so no loop of wires may be made of such
    // blocks alone. Any other block's signals are those that it left in the tick before.
    bool instant;

    // A sentence each for its reference page. NULL means that there is nothing special.
    const char *cost_rule, *tier_rule, *gore_rule, *bot_rule, *anchor;

    // What `kiln explain` says that it does. "{name}" is a parameter in words. A part in square
    // brackets is left out unless every parameter in it applies and has something to say: is not
    // empty, zero, false or a constant wire. A switch that is on adds no words of its own.
    // "[kind=a,b:...]" is only for those values of a choice or a switch. "[?a,b:...]" is only for
    // when one of those parameters has something to say, and "[!a,b:...]" for when none has. Parts
    // may nest. "{name|or}" joins a list with "or", and "{wire comparison constant}" is those three
    // as one clause. It follows the block's id, unless the block has a section.
    const char *sentence;

    // Rules that the rows cannot state. Runs only when the rows hold and references are resolved.
    void (*check)(KilnCheck *check, const void *params);

    // Warns of what is valid but unwise. Runs only for `kiln lint`, on a valid document.
    void (*lint)(KilnCheck *check, const void *params);

    // For a block that can draw: true when this use does not, unless another block refers to it.
    bool (*passive)(const void *params);

    KilnCost (*cost)(const void *params);

    // The content flags that this use needs, as a mask of KILN_KIND(flag).
    uint32_t (*implies)(const void *params);

    // For a block that pins a file. The rows that this points into should be `.fixed`.
    KilnAsset (*asset)(const void *params);

    // The names of its states from index 0, then NULL.
    const char *(*label)(const void *params, uint32_t index);

    // What one use of it calls the signal or the verb that is declared as `name`, or NULL to keep
    // that. The parameters may not have been checked.
    const char *(*alias)(const void *params, const char *name);

    // What every KilnSmall of its state stays within, which sets their size in a snapshot.
    KilnRange (*smalls)(const void *params);

    // The ids under which compiling adds a use of it to a document that refers to them, from index
    // 0, then NULL. It fills in the parameters of that use, if it is given any.
    const char *(*stock)(uint32_t index, void *params);

    // Mirrors and moves what the rows' `.space` cannot. Runs after them, before anything is
    // checked.
    void (*place)(void *params, KilnVec2 offset, bool mirrored);

    // For a palette: its slots from index 0, then false. Of two with one name, the first counts.
    bool (*slot)(const KilnNode *node, uint32_t index, KilnSlot *slot);

    // For a block that differs by season or language: sets each of them from index 0, then false.
    bool (*edition)(const KilnNode *node, uint32_t index, KilnVariant *variant);

    // Draws the node's own picture as its pack loads, after those of the nodes that it refers to.
    void (*sketch)(KilnDrawList *list, const void *params);

    void (*build)(KilnBuild *build, const void *params);

    // For a block whose one signal is a pure function of its wires. It is instant, and its state
    // only declares that signal.
    void (*gates)(KilnBuild *build, const void *params);

    // State starts as zero. In `start` there are no bodies, and no block has given a signal yet.
    void (*start)(KilnStep *step, const void *params, void *state);
    void (*step)(KilnStep *step, const void *params, void *state);

    // Must depend on nothing but its arguments.
    void (*pose)(KilnPose *pose, const void *params, const void *state);

    // For a curve or a driver, which must be instant if it has state: a number in metres, seconds
    // or turns, and for a curve the unit of that number.
    KilnFix (*sample)(const KilnSampling *sampling, const void *params, const void *state);
    KilnUnit (*yields)(const void *params);

    // For a driver of a position: where its target is, which would otherwise be at `rest`.
    KilnPoint (*locate)(const KilnCanvas *canvas, const void *params, const void *state,
                        KilnPoint rest);

    // Scenery that never changes, but moves with its anchor. Called once for each layer, and kept.
    void (*paint)(KilnCanvas *canvas, const void *params);

    // Works out, once, whatever `draw` needs. NULL means that the arena had no memory.
    const void *(*prepare)(KilnCanvas *canvas, const void *params);

    // Called for each layer of each frame, after the node's painted scenery has been added.
    void (*draw)(KilnCanvas *canvas, const void *params, const void *state);

    // Draws the node's carrier, in place of that block's drawing itself. It is called even when
    // it has been shed, as it may be hiding its carrier.
    void (*dress)(KilnCanvas *canvas, const void *params, const void *state,
                  const KilnSubject *subject);

    // Changes the colour of all scenery but the "fighters" and "top" layers, in this frame.
    KilnTone (*tone)(const KilnCanvas *canvas, const void *params, const void *state);

    // Changes the camera's view.
    void (*aim)(const KilnCanvas *canvas, const void *params, const void *state, KilnView *view);

    // Lists what it makes heard in this tick.
    void (*listen)(const KilnCanvas *canvas, const void *params, const void *state,
                   KilnSoundList *list);

    const KilnNoise *noises;          // Heard from the middle of its parts.
    const KilnVoicing *voicing;       // For a block that is a source of sound.
    const KilnFilmHooks *film;        // For one that takes part in a film. See kiln/cinema.h.
    const struct KilnWearHooks *wear; // For one that is part of a cosmetic. See kiln/wear.h.

    // For a block that can be shed: false in a frame in which it draws nothing.
    bool (*busy)(const KilnCanvas *canvas, const void *params, const void *state);
};

struct KilnKind {
    const char *name;
    uint16_t id; // Within its kit. Never reused.
    const char *summary;
    bool playable;  // A game can play it; otherwise it is shared by other documents.
    bool groups;    // Its groups are kept in its pack, for other documents to use.
    bool profile;   // A game's own description of itself: builtin references name its blocks.
    bool catalogue; // Builtin references name its blocks too.
    bool follows;   // It is not playable, and yet its wires and formulas can read the game.
    bool staged;    // It is not playable, and yet it runs: for a time, in an arena, as a film does.
    bool worn;      // It is not playable, and yet it runs: on a player, as a cosmetic does.

    // Optional. Works out what a whole document comes to, in the arena, after its blocks' checks.
    // It may report problems, and then give NULL.
    const void *(*settle)(KilnCheck *check, const KilnEngine *engine, const KilnDocument *document,
                          KilnArena *arena);
};

// Whether its documents have scenes and worlds.
static inline bool kiln_kind_runs(const KilnKind *kind) {
    return kind->playable || kind->staged || kind->worn;
}

struct KilnKit {
    const char *name;
    uint32_t version; // Rises with each addition. A pack records the one that it was made with.
    const KilnBlock *const *blocks;
    uint32_t block_count;
    const KilnKind *const *kinds;
    uint32_t kind_count;
    bool unlisted; // Packs that use it load, but authors are not offered it and cannot name it.
};

KILN_API_END

#endif
