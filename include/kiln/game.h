// What a game implements to get Kiln's tools: previews, bot play and imports that fit it.
//
// Only plain data and opaque handles cross this interface. Any function after `step` may be NULL;
// a command that needs it then says so.
#ifndef KILN_GAME_H
#define KILN_GAME_H

#include "kiln/compare.h"
#include "kiln/cosmetic.h"

KILN_API_BEGIN

enum { KILN_MAX_PLAYERS = 8, KILN_MAX_CAUSES = 16, KILN_MAX_CONTROLS = 64 };

// One map, loaded and ready for matches. Any number of threads may use it at once.
typedef struct KilnStage KilnStage;

// One match. One thread at a time may use it.
typedef struct KilnMatch KilnMatch;

// A player's controls for one tick. The game gives them their meaning.
typedef struct KilnInput {
    uint32_t buttons;
    int16_t axes[4];
} KilnInput;

// Something that a player can hold down, for input tapes to name. All that are held add up.
typedef struct KilnControl {
    const char *name;
    KilnInput input;
} KilnControl;

typedef struct KilnStageDesc {
    KilnBytes pack;
    const char *id; // Of the map.
    KilnVariant variant;
    const KilnPackFile *libraries; // Each after those that it uses.
    uint32_t library_count;

    // For checks. Unless it is zero, all memory that the stage and its matches take arrives filled
    // with this byte.
    uint8_t litter;

    // Up to KILN_MAX_FILMS that may end a round. Every player has the same, in the same order.
    const KilnItemName *films;
    uint32_t film_count;

    // For tools. Each round is the first film, from its first tick, wherever in the map that fits.
    // The first player kills the second. Round N has the film's weapon N / 2, and is mirrored if N
    // is odd and there is room.
    bool rehearsed;
} KilnStageDesc;

typedef struct KilnMatchDesc {
    uint32_t players; // Up to KILN_MAX_PLAYERS. With none, the map runs empty.
    uint32_t humans;  // A bit for each player who is not a bot.
    uint32_t mode;    // An index into the game's modes.
    uint64_t seed;

    // A round depends only on the seed and its number, so rounds can be played apart.
    uint32_t first_round;

    KilnRules rules;
    bool drawn; // Whether `draw` or `listen` will be called.

    // For each player and each kiln_weapon_index: one more than the index among the stage's films
    // of the one that their skin carries, or zero. A film takes time, so every player must have the
    // same table. It is all that a match knows of what anyone wears.
    uint8_t finishers[KILN_MAX_PLAYERS][KILN_MAX_WEAPONS];
} KilnMatchDesc;

typedef struct KilnDeath {
    KilnVec2 at;
    uint32_t cause;  // An index into the game's causes.
    uint32_t source; // One more than the index of the block that dealt it, or zero.
    uint32_t spawn;  // Where that player began.
} KilnDeath;

// How a round that is over came to have a film, or to have none.
typedef struct KilnFilmReport {
    KilnRefusal refusal;
    uint32_t film; // If one fits: its index among the stage's, where it plays, and its tick.
    KilnSpot spot;
    KilnTicks tick;
    KilnKill kill; // Unless the refusal is KILN_NO_KILL. Its nodes are the game's own.
} KilnFilmReport;

// The round in play.
typedef struct KilnRoundReport {
    bool over, timed_out;
    KilnTicks ticks;
    uint32_t spawn_count;               // The spawns that this many players rotate through.
    uint64_t used_spawns;               // A bit for the spawn of each player.
    uint64_t winning_spawns;            // A bit for the spawn of each winner.
    uint64_t first_armed_spawn;         // That of the first to pick up a weapon, if any has.
    KilnDeath deaths[KILN_MAX_PLAYERS]; // In order.
    uint32_t death_count;
    uint32_t deaths_after_hit; // Dealt by another player, at once or by a fall soon after.
    uint32_t bot_ticks, stuck_ticks;
    KilnFilmReport film;
} KilnRoundReport;

// What a match's last tick left. Valid until its next.
typedef struct KilnObservation {
    KilnBody players[KILN_MAX_PLAYERS]; // Those still in the round. Each id is a player's number.
    uint32_t player_count;
    const KilnZone *zones;    // For each of the scene's. Their nodes are the game's own.
    const KilnMotion *movers; // Likewise.
    const int16_t *signals;   // For each of the document's.
    KilnEffects effects;      // That the content had on the game.
    uint64_t props;           // A bit for each of the scene's prop markers whose prop is in play.
    const KilnWorld *world;
    const KilnOutfit *outfits[KILN_MAX_PLAYERS]; // By player's number. NULL for one who has none.
    const KilnScreening *screening; // In a drawn match, while a film plays or its marks last.
} KilnObservation;

// A place where a player can stand.
typedef struct KilnFoothold {
    KilnVec2 at;
    uint32_t region; // From any foothold of a region, a player can reach every other.
    bool safe;       // Level, still, and away from any drop or danger.
    bool reached;    // A player can get there from some spawn.
} KilnFoothold;

// A move that takes a player from one foothold to another.
typedef struct KilnRoute {
    uint32_t from, to;
    bool walked; // Otherwise jumped, dropped, climbed or ridden.
} KilnRoute;

// Lives as long as its stage.
typedef struct KilnSurvey {
    const KilnFoothold *footholds;
    const KilnRoute *routes;
    uint32_t foothold_count, route_count;
} KilnSurvey;

// What a player may ask of the picture. All zero is the game as it was designed.
typedef struct KilnComfort {
    float steadiness;  // The share of the camera's shake to leave out.
    float text_growth; // 1 makes text twice its size.
    bool no_flashes;
} KilnComfort;

typedef struct KilnShot {
    KilnPoint size; // In pixels.
    bool whole_map; // Otherwise the game's own camera decides.
    bool hud;
    float lag; // Shows the match this share of a tick ago, so that it is smooth at any frame rate.
    KilnComfort comfort;
} KilnShot;

// Something that a player can be shown doing alone, such as "run".
typedef struct KilnModelPose {
    const char *name;
    KilnOccasion occasion;
} KilnModelPose;

typedef struct KilnModelDesc {
    uint32_t player;    // Whose colour and loadout it has.
    uint32_t pose;      // An index into the game's poses.
    KilnTicks time;     // That it has been at it for.
    const char *weapon; // The id of the one that it holds, or NULL.
    uint32_t deeds;     // A mask of KILN_KIND(deed): it also does these, twice a second.
    bool bodiless;      // Only what it wears and holds is drawn.
} KilnModelDesc;

typedef enum KilnScope {
    KILN_WHOLE_MATCH, // All that is hashed: the map's blocks, and then the game's own state.
    KILN_GAME_ONLY,   // For two maps that are made differently, and should play alike.
} KilnScope;

// An item that the game has as code and not as a document, such as a hand-written map. Its code is
// the blocks that one kind requires, in an unlisted kit. They have no parameters.
typedef struct KilnBuiltin {
    const char *name;  // What follows "builtin:", such as "map/backyard".
    const char *title; // What players see it called.
    const char *kind;
} KilnBuiltin;

typedef struct KilnGame {
    const char *name;
    const char *build; // Named in reports.

    // The kits and built-in content that the game's engine is made with.
    KilnEngineDesc (*describe)(void);

    const char *const *modes; // The first is the default.
    uint32_t mode_count;
    const char *const *causes; // Of death.
    uint32_t cause_count;
    const KilnControl *controls;
    uint32_t control_count;
    const KilnBuiltin *builtins;
    uint32_t builtin_count;
    const KilnModelPose *poses; // The first is at rest.
    uint32_t pose_count;
    bool shows_films; // It heeds a stage's `films` and `rehearsed`, and reports on them.

    KilnStatus (*stage_open)(const KilnStageDesc *desc, KilnStage **stage, KilnError *error);
    void (*stage_close)(KilnStage *stage);

    KilnStatus (*match_start)(const KilnStage *stage, const KilnMatchDesc *desc, KilnMatch **match,
                              KilnError *error);
    void (*match_end)(KilnMatch *match);

    // Lets a match that has just started go on from where another stands, as far as its map allows,
    // so that an edit can land in the middle of a fight. The two have the same players and mode.
    void (*inherit)(KilnMatch *match, const KilnMatch *from);

    // One tick, with one input for each player. Rounds follow one another without end.
    void (*step)(KilnMatch *match, const KilnInput *inputs);

    // What a bot in this player's place would press. Call it at most once a tick.
    KilnInput (*bot)(KilnMatch *match, uint32_t player);

    KilnRoundReport (*report)(const KilnMatch *match);
    void (*observe)(const KilnMatch *match, KilnObservation *observation);
    uint64_t (*hash)(const KilnMatch *match);

    // Whether two matches differ in a declared field, and if so in which first.
    bool (*differs)(const KilnMatch *first, const KilnMatch *second, KilnScope scope,
                    KilnDifference *difference);

    // Appends the random streams that the match keeps: the map's, and then the game's own.
    void (*streams)(const KilnMatch *match, KilnStreams *streams);

    // `state` holds `state_size` bytes, and goes back into a match with the same map and
    // description, whatever look it was loaded for and whether or not it is drawn.
    size_t (*state_size)(const KilnMatch *match);
    void (*save)(const KilnMatch *match, void *state);
    void (*restore)(KilnMatch *match, const void *state);

    // As `save` and then `restore`, but through the declared fields alone, as to another machine.
    // Does nothing and returns false when those cannot hold a value: see kiln_world_overflows.
    bool (*transfer)(KilnMatch *match, const KilnMatch *from, KilnDifference *overflow);

    // For rollback: makes a match all that another is, with its bots and what it remembers for its
    // picture. The two have the same stage and description.
    void (*copy)(KilnMatch *match, const KilnMatch *from);

    // For a player who joins late, or has fallen out of step: all that is hashed, as bytes. Writing
    // fails as `transfer` does. The bytes may come from a stranger, so `resume` checks them, and
    // leaves the match as it was unless they are sound.
    bool (*snapshot)(const KilnMatch *match, KilnWriter *writer);
    KilnStatus (*resume)(KilnMatch *match, KilnBytes snapshot, KilnError *error);

    // Appends the frame, and returns the view that it used. The list is valid while the match is.
    // Credit each living player's body with kiln_draw_credit, for the gate to find it in the frame.
    KilnView (*draw)(const KilnMatch *match, KilnShot shot, KilnDrawList *list);

    // Appends the sounds of the last tick.
    void (*listen)(const KilnMatch *match, KilnSoundList *list);

    KilnSurvey (*survey)(const KilnStage *stage);

    // A player's body in the arena, in the round or out of it, for making a take from a replay.
    KilnPosture (*posture)(const KilnMatch *match, uint32_t player);

    // Changes what a player wears in a drawn match, at any time. Nothing that is hashed may depend
    // on it. The loadout is not kept, and after a failure the player wears what they did.
    KilnStatus (*dress)(KilnMatch *match, uint32_t player, const KilnLoadout *loadout,
                        KilnError *error);

    // For sheets, icons and checks: appends a player alone, in metres, facing right over the
    // origin. It restarts their outfit, and changes nothing else. Credit the body as `draw` does.
    void (*model)(KilnMatch *match, const KilnModelDesc *desc, KilnDrawList *list);
} KilnGame;

KILN_API_END

#endif
