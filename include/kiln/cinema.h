// What a block needs to take part in a film: its hooks, and the film at one instant.
#ifndef KILN_CINEMA_H
#define KILN_CINEMA_H

#include "kiln/block.h"
#include "kiln/film.h"

KILN_API_BEGIN

// Planning, as a pack loads.

typedef struct KilnPlanning {
    KilnCheck *check; // Its node is the block's.
    const KilnEngine *engine;
    KilnArena *arena; // The pack's.
    KilnFilm *film;

    // For `pace`: for each tick of the take and its end, how fast it plays from there, and for how
    // many ticks of the screen it first stands still.
    KilnFix *speeds;
    KilnTicks *holds;
} KilnPlanning;

// The `settle` of a kind of document that is a film.
const void *kiln_film_settle(KilnCheck *check, const KilnEngine *engine,
                             const KilnDocument *document, KilnArena *arena);

#define KILN_FILM_KIND .staged = true, .settle = kiln_film_settle

// For a `stage` hook: gives the film its bodies and its cues, from a film.take block.
void kiln_plan_take(KilnPlanning *planning, const KilnNode *take);

// For a `pace` hook: the take plays at this speed from a moment on.
void kiln_plan_speed(KilnPlanning *planning, KilnMoment from, KilnFix speed);

// For a `plan` hook. Below extreme gore the cut is checked, and then left out.
void kiln_plan_cut(KilnPlanning *planning, KilnCut cut);

// The moment that a text such as "impact+6t" names. It must name one.
KilnMoment kiln_film_moment(const KilnFilm *film, const char *text);

// How many ticks of the take have passed at a time on the screen. After the end it runs on.
float kiln_film_take_time(const KilnFilm *film, float screen);

// Reports a moment that is not after the one before it in a list.
void kiln_check_later(KilnCheck *check, const KilnMoment *moment, const KilnMoment *before);

// Reports a moment that is in screen time, in a block that makes screen time.
void kiln_check_take_time(KilnCheck *check, const KilnMoment *moment);

// The film at one time. Everything in it is a function of the showing and that time.

typedef struct KilnInstant {
    const KilnFilm *film;
    const KilnShowing *showing;
    const KilnWorld *arena;
    float floor_from, floor_to; // How far the level floor goes, each way along the set.
    struct KilnMemo *memo;      // The runtime's own.

    float screen, take; // In ticks.
    KilnActor actors[KILN_ROLE_COUNT];
    KilnRole front;   // Who is drawn over the other.
    bool head_over;   // The other's head is drawn over both.
    bool panels_over; // Panels cover the "top" layer.
    bool acting;      // The `act` hooks are running.

    // While a frame is drawn: from the screen, which counts as 10 m tall about its centre, to the
    // set. `edge` is the screen's top right corner.
    KilnTransform glass;
    KilnPoint edge;
} KilnInstant;

// The same film at another time. From within an `act` hook, no such hook has touched it.
KilnInstant kiln_instant_at(const KilnInstant *now, float screen);

// Where one of the film's elements is. NULL is the origin.
KilnTransform kiln_instant_place(const KilnInstant *now, const KilnNode *element);

// A joint, with its x axis along the joint's bone.
KilnTransform kiln_actor_joint(const KilnActor *actor, KilnJoint joint);

// The grip and the tip of what the front hand holds or would hold, with the x axis along that.
KilnTransform kiln_actor_grip(const KilnActor *actor);
KilnTransform kiln_actor_muzzle(const KilnActor *actor);

// Where a cue's blow or round lands, with the x axis the way that it travels.
KilnTransform kiln_instant_wound(const KilnInstant *now, const KilnFilmCue *cue);

// The latest round to have been fired: in flight, or where it landed. Before any, the muzzle.
KilnTransform kiln_instant_round(const KilnInstant *now);

// What one of the film's cuts has taken off, where it is now.
KilnActor kiln_instant_piece(const KilnInstant *now, const KilnCut *cut);

static inline bool kiln_instant_reached(const KilnInstant *now, KilnMoment moment) {
    return now->screen >= (float)moment.screen;
}

// A window that closes at the film's end takes in its last frame.
static inline bool kiln_instant_within(const KilnInstant *now, KilnMoment from, KilnMoment until) {
    return kiln_instant_reached(now, from) &&
           (!kiln_instant_reached(now, until) || until.screen == now->film->length);
}

// In ticks, and negative before the moment. The first stands still when the clock does.
static inline float kiln_take_since(const KilnInstant *now, KilnMoment moment) {
    return now->take - kiln_float(moment.take);
}

static inline float kiln_screen_since(const KilnInstant *now, KilnMoment moment) {
    return now->screen - (float)moment.screen;
}

// How fast the take plays. In a stop, that is how fast it will go on.
float kiln_instant_speed(const KilnInstant *now);

// From 0 at one moment to 1 at the other, in screen time.
float kiln_instant_share(const KilnInstant *now, KilnMoment from, KilnMoment until);

// 1 within a window and 0 outside it. It takes `ease` ticks of the screen to come, and as many to
// go by the window's close, unless that is the film's end.
float kiln_instant_presence(const KilnInstant *now, KilnMoment from, KilnMoment until,
                            KilnTicks ease);

// 1 during the film, and for `stays` ticks after it, of which it fades over the last half second.
float kiln_instant_lingering(const KilnInstant *now, KilnTicks stays);

// Something thrown, which bounces once and comes to rest on the level floor.
typedef struct KilnToss {
    KilnPoint from, velocity;
    float angle, spin;
    float height; // Of its middle, at rest.
    bool flat;    // It ends at a whole number of half turns.
} KilnToss;

typedef struct KilnTossed {
    KilnPoint at;
    float angle;
} KilnTossed;

// `age` is in ticks of the take.
KilnTossed kiln_instant_toss(const KilnInstant *now, KilnToss toss, float age);

// The camera.

typedef struct KilnLens {
    KilnPoint centre;
    float width; // In metres, across a frame of 16:9, or across a panel.
    float roll;  // Turns the picture anticlockwise.
} KilnLens;

enum { KILN_MAX_PANELS = 3 };

// Another camera's picture, over the main one.
typedef struct KilnPanel {
    KilnLens lens;
    KilnRect rect; // In shares of the screen, from its bottom left.
    float delay;   // It shows the film as it was this many ticks ago.
} KilnPanel;

typedef struct KilnFraming {
    KilnLens lens;
    KilnPoint shake; // In widths of the lens. A player may turn it down.
    KilnPoint slide; // Of the main picture's centre, in shares of the screen.
    KilnPanel panels[KILN_MAX_PANELS];
    uint32_t panel_count;
    float gutter; // Round each panel. This and the next are shares of the screen's height.
    float bars;   // Each of the two across the top and the bottom.
} KilnFraming;

// A lens that holds both bodies. The camera is this until some block says otherwise.
KilnLens kiln_instant_two_shot(const KilnInstant *now);

// Where a camera that follows an element looks: the mean of its last few places.
KilnPoint kiln_instant_follow(const KilnInstant *now, const KilnNode *element);

KilnLens kiln_lens_blend(KilnLens from, KilnLens to, float share);

// Changes of colour. The "top" layer has none.
typedef struct KilnGrade {
    KilnTone whole;
    KilnTone arena; // Before `whole`, as is the next.
    KilnTone cast;  // The two bodies, their pieces and their weapons.
} KilnGrade;

// Every function is optional. Those that are given no canvas can read no wire and no formula.
struct KilnFilmHooks {
    // These run as a pack loads, in this order, each for every block before the next. In `stage` no
    // moment is known yet, and in `pace` only their take times.
    void (*stage)(KilnPlanning *planning, const void *params);
    void (*pace)(KilnPlanning *planning, const void *params);
    void (*plan)(KilnPlanning *planning, const void *params);
    void (*edit)(KilnPlanning *planning, const void *params);

    // The time on the screen whose poses are shown at this one.
    float (*retime)(const void *params, float screen);

    // Changes the actors, or their order.
    void (*act)(KilnInstant *now, const void *params);

    // For an element: where it is. It carries what is attached to it.
    KilnTransform (*place)(const KilnInstant *now, const void *params);

    // The first sets the camera, and the second changes what the first of every block has left.
    void (*frame)(const KilnCanvas *canvas, const void *params, KilnFraming *framing);
    void (*reframe)(const KilnCanvas *canvas, const void *params, KilnFraming *framing);

    void (*grade)(const KilnCanvas *canvas, const void *params, KilnGrade *grade);

    // Draws a body, by way of its subject. The pieces that it has lost are part of that.
    void (*costume)(KilnCanvas *canvas, const void *params, const void *state, KilnRole role,
                    const KilnSubject *subject);

    // Changes all that is heard in a tick, the arena's loops too.
    void (*mix)(const KilnCanvas *canvas, const void *params, KilnSoundList *list);

    bool lingers; // Its `draw` is called after the film too.
};

// For a `draw`: has the game draw a body, with no costume. It does nothing after the film.
void kiln_canvas_actor(const KilnCanvas *canvas, const KilnActor *actor);

// Likewise a role's weapon, in their skin, with its grip at a place. False when the game will not.
bool kiln_canvas_weapon(const KilnCanvas *canvas, KilnRole owner, const KilnNode *weapon,
                        KilnTransform place);

// For tools: the film as it is now, and what its blocks ask of the camera.
const KilnInstant *kiln_screening_instant(const KilnScreening *screening);
KilnFraming kiln_screening_framing(const KilnScreening *screening);
const KilnWorld *kiln_screening_world(const KilnScreening *screening);

KILN_API_END

#endif
