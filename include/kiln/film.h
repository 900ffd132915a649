// Films: the finishers that end a round. docs/films.md is the tour.
//
// Choosing a film, fitting it to a place and its ending are integer, and the same for every player.
// A game keeps those results and a tick in its own state. All the rest is look, and follows from
// them, so a rollback or a late join needs nothing more.
//
// A film has its own space, the set: the floor is at zero, x runs from the killer toward the
// victim, and the origin is put where the victim stood.
#ifndef KILN_FILM_H
#define KILN_FILM_H

#include "kiln/body.h"
#include "kiln/scenery.h"

KILN_API_BEGIN

enum {
    KILN_LONGEST_TAKE = 12 * KILN_TICK_RATE,
    KILN_LONGEST_FILM = 15 * KILN_TICK_RATE, // On the screen.
    KILN_LONGEST_MARK = 30 * KILN_TICK_RATE, // After the film.
    KILN_MAX_FILMS = 64,                     // To choose among.
    KILN_MAX_CUES = 32,
    KILN_MAX_CUTS = 8,
};

#define KILN_ROLES(V) \
    V(KILN_KILLER, "killer", "Who dealt the last blow.") \
    V(KILN_VICTIM, "victim", "Who took it.")
KILN_ENUM(KilnRole, KILN_ROLES);

enum { KILN_ROLE_COUNT = 2 };

static inline KilnRole kiln_other_role(KilnRole role) {
    return role == KILN_KILLER ? KILN_VICTIM : KILN_KILLER;
}

// What a film comes to, once its blocks have had their say.

#define KILN_CUE_KINDS(V) \
    V(KILN_CUE_MARK, "mark", "Only a name for its time.") \
    V(KILN_CUE_SHOT, "shot", "A round from a weapon lands.") \
    V(KILN_CUE_BLOW, "blow", "A fist or a foot lands.") \
    V(KILN_CUE_SLASH, "slash", "A blade lands.") \
    V(KILN_CUE_FALL, "fall", "A body hits the floor.")
KILN_ENUM(KilnCueKind, KILN_CUE_KINDS);

typedef struct KilnFilmCue {
    const char *name;
    KilnCueKind kind;
    KilnMoment moment;
    KilnMoment fired; // When a shot leaves its weapon. For other kinds, the same as `moment`.
    KilnRole target;
    KilnOptionalJoint wound;
    const KilnNode *sound; // NULL leaves it to its kind.
    float volume;
    bool removed; // It is neither seen nor heard, and only names its time.
} KilnFilmCue;

#define KILN_PIECE_ENDS(V) \
    V(KILN_PIECE_TUMBLES, "tumbles", "It bounces, and stays as it lands.") \
    V(KILN_PIECE_FLAT, "flat", "It bounces, and lies flat.") \
    V(KILN_PIECE_GONE, "gone", "There is no piece.")
KILN_ENUM(KilnPieceEnd, KILN_PIECE_ENDS);

typedef struct KilnCut {
    KilnJoint joint; // The victim loses its bone, and all that hangs from it.
    KilnMoment moment;
    KilnPoint velocity; // Of the piece.
    float spin;
    KilnPieceEnd end;
    KilnColor tint; // Of the piece. Its alpha is its strength.
    bool sealed;    // Both ends have the colour `cap`, and do not bleed, until `opens`.
    KilnColor cap;
    KilnMoment opens; // At the film's end, never.
} KilnCut;

#define KILN_FILM_SLOTS(V) \
    V(KILN_FILM_ROUND_END, "round-end", "Any winner with the right weapon may get it.") \
    V(KILN_FILM_SKIN, "skin", "It plays only for a killer whose premium skin carries it.") \
    V(KILN_FILM_MYTHIC, "mythic", "Now and then it takes the place of any other.")
KILN_ENUM(KilnFilmSlot, KILN_FILM_SLOTS);

#define KILN_RARITIES(V) \
    V(KILN_COMMON, "common", "The first of four grades.") \
    V(KILN_RARE, "rare", "The second.") \
    V(KILN_EPIC, "epic", "The third.") \
    V(KILN_LEGENDARY, "legendary", "The rarest.")
KILN_ENUM(KilnRarity, KILN_RARITIES);

#define KILN_UNARMED "unarmed" // The class of no weapon.

typedef struct KilnCasting {
    KilnFilmSlot slot;
    KilnRefs weapons; // With no weapons and no classes, it takes any.
    KilnNames classes;
    int32_t odds; // Against the others of its slot. For a mythic, in ten thousand knock-outs.
} KilnCasting;

#define KILN_SURFACES(V) \
    V(KILN_NEEDS_NOTHING, "nothing", "Any level floor will do.") \
    V(KILN_NEEDS_WALL, "wall", "A wall behind the victim.") \
    V(KILN_NEEDS_CEILING, "ceiling", "A roof over the victim.") \
    V(KILN_NEEDS_DROP, "drop", "An edge behind the victim.")
KILN_ENUM(KilnSurface, KILN_SURFACES);

typedef struct KilnFitting {
    KilnVec2 gap;  // The least and the most between the two, as the blow lands.
    KilnFix shift; // How far from the victim the origin may be put.
    KilnFix room, headroom;
    KilnSurface needs;
    const char *tag; // A kind or a use of a KilnTag that must be near, or NULL.
    KilnFix within;
    KilnTicks melt;
    bool stay;
    bool anywhere; // Where it does not fit, it plays in its realm.
} KilnFitting;

#define KILN_REMAINS(V) \
    V(KILN_REMAINS_POSED, "posed", "It stays as the take leaves it.") \
    V(KILN_REMAINS_RAGDOLL, "ragdoll", "It goes limp from there.") \
    V(KILN_REMAINS_GONE, "gone", "There is no body.")
KILN_ENUM(KilnRemains, KILN_REMAINS);

typedef struct KilnHandoff {
    KilnRemains victim;
    bool disarms;    // The killer's weapon is gone.
    KilnTicks gloat; // How long the winner has before the next round.
} KilnHandoff;

// The killer's part of a take, for some classes of weapon.
typedef struct KilnGrip {
    KilnNames classes;
    const KilnPosture *track;
} KilnGrip;

// A track has a posture for each tick of the take, and one for its end.
typedef struct KilnTake {
    KilnTicks length;
    const KilnPosture *tracks[KILN_ROLE_COUNT]; // The same for every player.
    const KilnPosture *shown;                   // The victim's, at the film's gore level.
    const KilnGrip *grips;
    uint32_t grip_count;
    KilnBox extent; // Of every joint, in all of those.
} KilnTake;

// Read-only, and lives as long as its pack.
typedef struct KilnFilm {
    const KilnDocument *document;
    const KilnBodyFigures *body;
    KilnTake take;
    KilnTicks length;      // On the screen.
    const KilnFix *clock;  // For each tick of that and its end, how many of the take's have passed.
    const KilnFix *speeds; // For each tick of the take and its end, how fast it plays.
    KilnCasting casting;
    KilnFitting fitting;
    KilnHandoff handoff;

    // These are look.
    KilnFilmCue cues[KILN_MAX_CUES]; // In order of time.
    KilnCut cuts[KILN_MAX_CUTS];     // None, below extreme gore.
    uint32_t cue_count, cut_count;
    KilnColor blood; // Of a cut that is open.
} KilnFilm;

// NULL when the document is not a film.
const KilnFilm *kiln_document_film(const KilnDocument *document);

// Choosing one.

// The knock-out that has ended a round.
typedef struct KilnKill {
    KilnVec2 feet[KILN_ROLE_COUNT];
    const KilnNode *weapon; // The killer's: a block of the profile, or NULL.
    uint32_t finisher;      // One more than the index of the film that its skin carries, or zero.
} KilnKill;

// In the order in which they are found, so a later one means that a film came nearer to playing.
#define KILN_REFUSALS(V) \
    V(KILN_FITS, "fits", "It plays.") \
    V(KILN_NO_KILL, "no-kill", "The round did not end with one player's blow to another.") \
    V(KILN_NO_FILM, "no-film", "There are no films.") \
    V(KILN_WRONG_WEAPON, "weapon", "It is for other weapons.") \
    V(KILN_WRONG_SKIN, "skin", "The killer's skin does not carry it.") \
    V(KILN_NOT_DRAWN, "odds", "It is a mythic, and its number did not come up.") \
    V(KILN_WRONG_GAP, "gap", "The two were too near, or too far apart.") \
    V(KILN_NO_GROUND, "ground", "The victim was high in the air, or over a pit.") \
    V(KILN_NO_FLOOR, "floor", "The level, still floor is too short.") \
    V(KILN_NO_ROOM, "room", "A wall, a roof or a ledge is in the way.") \
    V(KILN_UNSAFE, "hazard", "A hazard or a liquid is in the way.") \
    V(KILN_NO_SURFACE, "surface", "What it needs is not near.")
KILN_ENUM(KilnRefusal, KILN_REFUSALS);

enum { KILN_REFUSAL_COUNT = KILN_NO_SURFACE + 1 };

// Where a film plays. A game keeps it in its state.
#define KILN_SPOT(F, R) \
    F(R, 1, KilnVec2, origin, "Of the set, on the floor.") \
    F(R, 2, KilnBool, mirrored, "The set's x runs to the left.") \
    F(R, 3, KilnFix, stay, "How far along the set the killer is from where the take has them.") \
    F(R, 4, KilnBool, realm, "It does not fit, so it plays in a void and changes nothing.")
KILN_RECORD(KilnSpot, KILN_SPOT);

static inline KilnVec2 kiln_spot_point(KilnSpot spot, KilnVec2 point) {
    return KILN_MAKE(KilnVec2){spot.origin.x + (spot.mirrored ? -point.x : point.x),
                               spot.origin.y + point.y};
}

// Whether a spot could be one of an arena's, for state that has come from another machine.
bool kiln_spot_is_sound(KilnSpot spot);

bool kiln_film_takes_weapon(const KilnFilm *film, const KilnNode *weapon);

// The game's weapons that it takes, in the profile's order, and last NULL if it takes none. After
// the count of them, they go round again.
uint32_t kiln_film_weapon_count(const KilnFilm *film, const KilnEngine *engine);
const KilnNode *kiln_film_weapon(const KilnFilm *film, const KilnEngine *engine, uint32_t turn);

// Finds room for it in an arena as that stands now, whatever the weapon and the skin.
KilnRefusal kiln_film_fit(const KilnFilm *film, const KilnWorld *arena, const KilnKill *kill,
                          KilnSpot *spot);

typedef struct KilnFilmChoice {
    KilnRefusal refusal; // Of the film that came nearest to playing.
    uint32_t film;       // An index, if one fits.
    KilnSpot spot;
} KilnFilmChoice;

// Draws lots among up to KILN_MAX_FILMS that suit the kill, until one fits.
KilnFilmChoice kiln_film_choose(const KilnFilm *const *films, uint32_t count,
                                const KilnWorld *arena, const KilnKill *kill, uint64_t seed);

// The killer's track for a weapon, which may be NULL.
const KilnPosture *kiln_film_grip(const KilnFilm *film, const KilnNode *weapon);

// A body at a tick of the take, in the arena. At the take's length, that is how it is handed back.
KilnPosture kiln_film_posture(const KilnFilm *film, KilnSpot spot, const KilnNode *weapon,
                              KilnRole role, KilnTicks tick);

// Showing one.

// A body in one frame, or a piece of one, for the game to draw. Its space is the set.
typedef struct KilnActor {
    KilnRole role;
    KilnPoint joints[KILN_JOINT_COUNT];
    uint32_t bones; // A mask of the joints whose bones are there. The head's is the head.
    float facing;   // 1 or -1.
    float aim;      // Of its weapon, upward from straight ahead.
    KilnFace face;
    bool hidden;
    const KilnNode *weapon; // In its front hand, or NULL. A victim has none by default.
    float flash;            // Of that weapon's muzzle, from 1 as it fires down to 0.

    // While a crew draws it: the film, and whether the player has asked for no sudden light.
    const struct KilnInstant *instant;
    bool no_flashes;
} KilnActor;

struct KilnFlourish;

// What the game draws for a film. Each may be called several times in a frame.
typedef struct KilnCrew {
    // All but the two actors, in pixels, as for kiln_scenery_draw.
    void (*draw_arena)(const void *context, const KilnView *view, KilnDrawList *list);
    void (*draw_actor)(const void *context, const KilnActor *actor, KilnDrawList *list);
    const void *context;

    // Optional: kiln_outfit_flourish, with the outfit of whoever has the role.
    bool (*flourish)(const void *context, KilnRole role, const struct KilnFlourish *flourish,
                     KilnDrawList *list);

    // Optional: kiln_outfit_draw_weapon, for an actor's weapon that is out of their hand.
    void (*draw_weapon)(const void *context, const KilnActor *actor, KilnDrawList *list);
} KilnCrew;

// One playing of a film.
typedef struct KilnShowing {
    KilnSpot spot;
    uint64_t seed;
    const KilnNode *weapons[KILN_ROLE_COUNT];
    KilnPosture before[KILN_ROLE_COUNT]; // In the arena, as it starts. It melts from these.
} KilnShowing;

// All that it takes to draw and hear one film in one arena. Nothing allocates after its creation.
typedef struct KilnScreening KilnScreening;

// The film's pack and the arena must outlive it.
KilnStatus kiln_screening_create(const KilnFilm *film, const KilnWorld *arena,
                                 KilnScreening **screening, KilnError *error);
void kiln_screening_destroy(KilnScreening *screening);

// Goes to the film's first tick.
void kiln_screening_begin(KilnScreening *screening, const KilnShowing *showing);

// Goes to any tick on the screen, or past the film's end, where only what it leaves is drawn.
// Forward costs a step for each tick. Backward starts again.
void kiln_screening_seek(KilnScreening *screening, KilnTicks tick);

// For rollback: makes `copy`, a screening of the same film, all that `screening` is.
void kiln_screening_copy(KilnScreening *copy, const KilnScreening *screening);

typedef struct KilnProjection {
    KilnPoint size;   // In pixels.
    float time;       // The arena's, in seconds, as the film began.
    float lag;        // Shows it this share of a tick ago.
    float steadiness; // The share of the camera's shake to leave out.
    bool no_flashes;
} KilnProjection;

// Appends a whole frame, and returns the main camera's view of the arena, less its roll.
KilnView kiln_screening_draw(KilnScreening *screening, KilnProjection projection,
                             const KilnCrew *crew, KilnDrawList *list);

// After the film, in the arena's metres: its marks and props, for as long as they last.
void kiln_screening_draw_marks(KilnScreening *screening, const KilnView *view, KilnDrawList *list);

// Likewise, the victim as the film left it, with its finish and its pieces, at these joints.
void kiln_screening_draw_victim(KilnScreening *screening, const KilnView *view,
                                const KilnVec2 joints[KILN_JOINT_COUNT], const KilnCrew *crew,
                                KilnDrawList *list);

// The list has what the arena sounds like. Keeps its loops, and adds the film's tick.
void kiln_screening_listen(const KilnScreening *screening, KilnSoundList *list);

// The commands that a frame may take, given those of a frame of the arena.
uint32_t kiln_film_capacity(const KilnFilm *film, uint32_t arena);

KILN_API_END

#endif
