// A scene: the parts of a document that never change during play, as plain data for a game.
#ifndef KILN_SCENE_H
#define KILN_SCENE_H

#include "kiln/geometry.h"
#include "kiln/pack.h"

KILN_API_BEGIN

// How bots should plan for a collider.
typedef enum KilnPassage {
    KILN_STILL, // It never moves or changes.
    KILN_RIDE,  // Board it at one of its stops, and leave it at another.
    KILN_WALK,  // Count on it where the scene has it, for as long as it is there and safe.
    KILN_WAIT,  // Count on the way through it, for as long as it is out of that way.
    KILN_AVOID, // Do not count on it.
} KilnPassage;

// Where a collider has moved to: turned about its pivot, and then offset.
typedef struct KilnStop {
    KilnVec2 offset;
    KilnFix angle;
} KilnStop;

// Something that bodies stand on and run into. Its id is its index in the scene.
typedef struct KilnCollider {
    const KilnNode *node;
    KilnPolygon polygon; // Anticlockwise. Convex, unless it is still.
    bool one_way;        // Holds up what lands on it, and blocks nothing else.
    bool boundary;       // An unseen wall of the arena.
    bool slippery;
    bool slides;      // It moves sideways from under what stands on it.
    KilnFix conveyor; // Carries what stands on it to the right, in metres a second.

    KilnPassage passage;
    KilnVec2 pivot;
    KilnBox range; // Everywhere that it can be. If left zero, all that its stops span.
    const KilnStop *stops;
    uint32_t stop_count;
    uint32_t mover; // Its index among the scene's movers.
} KilnCollider;

// A point of a collider's polygon, at a stop.
static inline KilnVec2 kiln_collider_point(const KilnCollider *collider, KilnStop stop,
                                           KilnVec2 point) {
    if (stop.angle != 0) {
        KilnVec2 arm = kiln_vec2_rotate(kiln_vec2_sub(point, collider->pivot), stop.angle);
        point = kiln_vec2_add(collider->pivot, arm);
    }
    return kiln_vec2_add(point, stop.offset);
}

typedef enum KilnZoneKind {
    // These change how bodies move. kiln_scene_forces adds them up, and a game applies them.
    KILN_ZONE_CLIMB,
    KILN_ZONE_LAUNCH,  // Gives the velocity `vector`.
    KILN_ZONE_GRAVITY, // Scales gravity by `strength`.
    KILN_ZONE_PUSH,    // Accelerates by `vector`.
    KILN_ZONE_SWIRL,   // Accelerates by `strength`, anticlockwise about its centre.
    KILN_ZONE_PULL,    // Accelerates by `strength` toward `from`, within `radius` of it.
    KILN_ZONE_LIQUID,  // Bears bodies up, and carries them at the velocity `vector`.

    // These act through effects and signals. They are listed so that bots can plan for them.
    KILN_ZONE_DANGER,
    KILN_ZONE_BOUNCE, // Throws a body that lands on it at `vector`, or if that is zero, any way.
    KILN_ZONE_PORTAL, // Puts a body's feet at `to`.
    KILN_ZONE_STAND,  // Does something for a player who goes there.
    KILN_ZONE_STRIKE, // Does something for a player who hits it.
    KILN_ZONE_SENSOR,
} KilnZoneKind;

typedef enum KilnBodyKind { KILN_BODY_PLAYER, KILN_BODY_PROP, KILN_BODY_ITEM } KilnBodyKind;

// An area. A world has each as it is now, and that depends on no body, so a game may predict it.
typedef struct KilnZone {
    const KilnNode *node;
    KilnZoneKind kind;
    KilnBox box;
    KilnBox range;  // Everywhere that the box can be. If left zero, the box.
    bool off;       // It does nothing for now. A danger is off unless it harms or warns.
    bool lasting;   // A danger that is on, and in this place, whenever hazards are.
    uint8_t spares; // A mask of KILN_KIND(KilnBodyKind): those that it leaves alone.
    KilnVec2 vector;
    KilnFix strength;

    // With a radius, a danger is only what lies that near the line between these two points.
    KilnVec2 from, to;
    KilnFix radius;
} KilnZone;

bool kiln_zone_touches(const KilnZone *zone, KilnBox box);

typedef enum KilnMarkerKind {
    KILN_MARKER_PLAYER,
    KILN_MARKER_EXTRA_PLAYER, // Used only when the others are too few.
    KILN_MARKER_PROP,         // The game puts a loose prop here as a round starts.
    KILN_MARKER_SUPPLY,       // Items appear here. Spawn effects say which and when.
} KilnMarkerKind;

enum { KILN_MAX_PROPS = 64 }; // Markers of that kind in one scene.

typedef struct KilnMarker {
    const KilnNode *node;
    KilnMarkerKind kind;
    KilnVec2 at;             // Bottom centre.
    KilnVec2 size;           // Of a prop.
    const KilnNode *item;    // What a player starts with: a block of the profile, or NULL.
    const KilnPicture *look; // A prop's art, one metre tall, about its bottom centre.
    int32_t health;          // The damage that breaks a prop.
    bool explosive;
    bool reserved; // A prop that stays out of the round until an effect releases it.
} KilnMarker;

// What a block is to a film that looks for somewhere to play.
typedef struct KilnTag {
    const KilnNode *node; // The block that is tagged.
    const char *kind;
    int32_t tier; // How much it stands out, from 1, the most.
    bool hazard;
    const char *const *uses;
    uint32_t use_count;
    KilnBox box; // What it covers. If left zero, all of the block.
} KilnTag;

// The arena's extent, and what the camera may and must show.
typedef struct KilnFrame {
    KilnBox bounds;
    KilnBox view;  // The camera's centre and zoom keep it within this where they can.
    KilnBox focus; // Always in view, when `focused`.
    KilnBox kill;  // A body outside it is out.
    bool focused;
    bool follow; // The camera closes in on the players, instead of showing the whole view.
    int32_t min_players, max_players;
    const char *badge; // A size for menus to show.
    const KilnNode *node;
} KilnFrame;

// Read-only, and safe to share between threads.
typedef struct KilnScene {
    const KilnEngine *engine;
    const KilnDocument *document;
    KilnFrame frame;
    const KilnCollider *colliders;
    const KilnZone *zones; // As they are before anything moves.
    const KilnMarker *markers;
    const KilnTag *tags;
    uint32_t collider_count, zone_count, marker_count, tag_count;
    const uint32_t *movers; // The ids of the colliders that are not still.
    uint32_t mover_count;
    bool feels_hits; // Some block answers to being hit.
} KilnScene;

// The document's pack must outlive the scene.
KilnStatus kiln_scene_create(const KilnEngine *engine, const KilnDocument *document,
                             KilnScene **scene, KilnError *error);
void kiln_scene_destroy(KilnScene *scene);

// The last visible, still collider that holds the point and blocks from every side, or NULL.
const KilnCollider *kiln_scene_solid_at(const KilnScene *scene, KilnVec2 point);

// A box around all of a node's colliders, zones and props before they move, or else its anchor.
KilnBox kiln_scene_bounds(const KilnScene *scene, const KilnNode *node);

// What the zones at one place do to a body there.
typedef struct KilnForces {
    KilnFix gravity; // The share of normal.
    KilnVec2 push;   // Metres a second, each second.
    KilnFix depth;   // Of its feet in a liquid, or zero.
    KilnVec2 flow;   // That liquid's velocity.
    const KilnZone *ladder, *pad;
} KilnForces;

// `zones` are a world's, or the scene's own.
KilnForces kiln_scene_forces(const KilnScene *scene, const KilnZone *zones, KilnVec2 feet,
                             KilnBodyKind kind);

KILN_API_END

#endif
