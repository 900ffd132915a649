// A scene: the parts of a document that never change during play, as plain data for a game.
#ifndef KILN_SCENE_H
#define KILN_SCENE_H

#include "kiln/geometry.h"
#include "kiln/pack.h"

// Something that bodies stand on and run into. Its id is its index in the scene.
typedef struct KilnCollider {
    const KilnNode *node;
    KilnPolygon polygon; // Anticlockwise. For one that moves, before its offset is added.
    bool one_way;        // Holds up what lands on it, and blocks nothing else.
    bool boundary;       // An unseen wall of the arena.
    bool slippery;
    KilnFix conveyor; // Carries what stands on it to the right, in metres a second.

    // One that moves lists the offsets at which it waits. It never leaves the box around them.
    const KilnVec2 *stops;
    uint32_t stop_count;
} KilnCollider;

typedef enum KilnZoneKind { KILN_ZONE_CLIMB, KILN_ZONE_LAUNCH, KILN_ZONE_GRAVITY } KilnZoneKind;

// An area that changes how bodies move. It depends on position alone, so a game may predict it.
typedef struct KilnZone {
    const KilnNode *node;
    KilnZoneKind kind;
    KilnBox box;
    KilnVec2 launch; // The velocity that a launch zone gives.
    KilnFix gravity; // The share of normal gravity in a gravity zone.
} KilnZone;

typedef enum KilnMarkerKind {
    KILN_MARKER_PLAYER,
    KILN_MARKER_EXTRA_PLAYER, // Used only when the others are too few.
    KILN_MARKER_PROP,         // The game puts a loose prop here as a round starts.
    KILN_MARKER_SUPPLY,       // Items appear here. Spawn effects say which and when.
} KilnMarkerKind;

typedef struct KilnMarker {
    const KilnNode *node;
    KilnMarkerKind kind;
    KilnVec2 at;             // Bottom centre.
    KilnVec2 size;           // Of a prop.
    const KilnNode *item;    // What a player starts with: a block of the profile, or NULL.
    const KilnPicture *look; // A prop's art, one metre tall, about its bottom centre.
    int32_t health;          // The damage that breaks a prop.
    bool explosive;
} KilnMarker;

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
} KilnFrame;

// Read-only, and safe to share between threads.
typedef struct KilnScene {
    const KilnEngine *engine;
    const KilnDocument *document;
    KilnFrame frame;
    const KilnCollider *colliders;
    const KilnZone *zones;
    const KilnMarker *markers;
    uint32_t collider_count, zone_count, marker_count;
    const uint32_t *movers; // The ids of the colliders that move.
    uint32_t mover_count;
} KilnScene;

// The document's pack must outlive the scene.
KilnStatus kiln_scene_create(const KilnEngine *engine, const KilnDocument *document,
                             KilnScene **scene, KilnError *error);
void kiln_scene_destroy(KilnScene *scene);

// The last visible, unmoving collider that holds the point and blocks from every side, or NULL.
const KilnCollider *kiln_scene_solid_at(const KilnScene *scene, KilnVec2 point);

// The zones that hold or are within a metre of the point, among others.
KilnIndices kiln_scene_zones_near(const KilnScene *scene, KilnVec2 point);

// Everywhere that a collider can be.
KilnBox kiln_collider_range(const KilnCollider *collider);

#endif
