#include "import/svg/fit.h"

enum { ROWS = 48, SHRINKINGS = 400 };

// In radii of the head.
#define HAT_WIDTH 1.85 // Of the part that the head goes into.
#define HAT_BRIM 2.15  // The least that its widest part may be.
#define HAT_SINK 0.5   // Any more would hide the eyes.

#define BRIM_SHARE 0.6   // Of its greatest width. What hangs lower and is narrower is a strap.
#define STALK_SHARE 0.25 // Of the same. What is higher and narrower is a plume or an aerial.
#define LEVEL_ENOUGH (20 * SVG_TURN / 360)
#define LONG_ENOUGH 1.3 // Its length over its breadth.

// From the left of the art to its right, in each of some level strips from the bottom up.
typedef struct Profile {
    double left[ROWS], right[ROWS];
    SvgBox box;
    int widest;
} Profile;

static double width_at(const Profile *profile, int row) {
    return fmax(profile->right[row] - profile->left[row], 0);
}

static double height_of(const Profile *profile, double row) {
    return svg_lerp(profile->box.min, profile->box.max, row / ROWS).y;
}

static Profile profile_of(SvgLines edges) {
    Profile profile = {.box = svg_lines_box(edges)};
    for (int row = 0; row < ROWS; row++) {
        double y = height_of(&profile, row + 0.5);
        profile.left[row] = profile.box.max.x;
        profile.right[row] = profile.box.min.x;
        for (const SvgLine *ring = edges.items; ring < edges.items + edges.count; ring++) {
            for (size_t i = 0, before = ring->count - 1; i < ring->count; before = i++) {
                SvgPoint a = ring->points[before];
                SvgPoint b = ring->points[i];
                if ((a.y <= y) != (b.y <= y)) {
                    double x = svg_lerp(a, b, (y - a.y) / (b.y - a.y)).x;
                    profile.left[row] = fmin(profile.left[row], x);
                    profile.right[row] = fmax(profile.right[row], x);
                }
            }
        }
        profile.widest =
            width_at(&profile, row) > width_at(&profile, profile.widest) ? row : profile.widest;
    }
    return profile;
}

static cairo_matrix_t turning(const SvgFitting *fitting, double angle) {
    cairo_matrix_t matrix;
    cairo_matrix_init_rotate(&matrix, angle);
    cairo_matrix_scale(&matrix, fitting->mirrored ? -1 : 1, -1);
    return matrix;
}

// Guns are drawn level, and stay so. A blade that is drawn aslant is laid down, and its widest
// part, the guard, is taken to be nearer the hand.
static double aiming_angle(SvgLines edges, const SvgFitting *fitting, Notes *notes) {
    cairo_matrix_t level = turning(fitting, 0);
    SvgMoments spread = svg_lines_moments(svg_lines_moved(notes->arena, edges, &level));
    if (fabs(spread.angle) < LEVEL_ENOUGH || spread.radii.x < LONG_ENOUGH * spread.radii.y) {
        return 0;
    }
    cairo_matrix_t upright = turning(fitting, SVG_TURN / 4 - spread.angle);
    Profile profile = profile_of(svg_lines_moved(notes->arena, edges, &upright));
    double angle =
        remainder((profile.widest < ROWS / 2 ? 0 : SVG_TURN / 2) - spread.angle, SVG_TURN);
    note_choice(notes, "angle",
                "it then points right, with its widest part at the grip; see --angle", "%.0fdeg",
                angle * 360 / SVG_TURN);
    return angle;
}

// A point of the art, the place where that goes, and the scale about it.
typedef struct Pinning {
    SvgPoint pin, place;
    double scale;
} Pinning;

// Its middle is measured above the brim, where a hat is about as wide as a head.
static Pinning pin_hat(const Profile *profile, const SvgFitting *fitting) {
    int brim = 0;
    while (width_at(profile, brim) < BRIM_SHARE * width_at(profile, profile->widest)) {
        brim++;
    }
    int body = brim + (ROWS - brim) * 3 / 5;
    bool stalk = width_at(profile, body) < STALK_SHARE * width_at(profile, profile->widest);
    while (stalk && body > brim &&
           width_at(profile, body) < BRIM_SHARE * width_at(profile, profile->widest)) {
        body--;
    }
    double width = fmax(width_at(profile, body), width_at(profile, profile->widest) / 2);
    SvgPoint pin = {(profile->left[body] + profile->right[body]) / 2, height_of(profile, brim)};
    return (Pinning){pin,
                     {0, -HAT_SINK * fitting->head},
                     fitting->head *
                         fmax(HAT_WIDTH / width, HAT_BRIM / width_at(profile, profile->widest))};
}

static Pinning pin_art(SvgLines edges, const SvgFitting *fitting) {
    Profile profile = profile_of(edges);
    SvgPoint size = svg_sub(profile.box.max, profile.box.min);
    SvgPoint room = svg_sub(fitting->room.max, fitting->room.min);
    Pinning pinning = {svg_lerp(profile.box.min, profile.box.max, 0.5),
                       svg_lerp(fitting->room.min, fitting->room.max, 0.5),
                       fmin(room.x / size.x, room.y / size.y)};
    if (fitting->seat == SVG_WORN && width_at(&profile, profile.widest) > 0) {
        pinning = pin_hat(&profile, fitting);
    } else if (fitting->seat == SVG_HELD) {
        pinning.pin.x = profile.box.min.x;
        pinning.place.x = fitting->room.min.x;
        pinning.scale = room.x / size.x;
    }
    return pinning;
}

static bool stays_within(SvgBox box, Pinning pinning, SvgBox limit) {
    SvgPoint min = svg_along(pinning.place, svg_sub(box.min, pinning.pin), pinning.scale);
    SvgPoint max = svg_along(pinning.place, svg_sub(box.max, pinning.pin), pinning.scale);
    return svg_box_holds(limit, min) && svg_box_holds(limit, max);
}

cairo_matrix_t svg_fit(SvgLines edges, const SvgFitting *fitting, Notes *notes) {
    double angle = fitting->turned             ? fitting->angle
                   : fitting->seat == SVG_HELD ? aiming_angle(edges, fitting, notes)
                                               : fitting->usual_angle;
    cairo_matrix_t matrix = turning(fitting, angle);
    edges = svg_lines_moved(notes->arena, edges, &matrix);
    SvgBox box = svg_lines_box(edges);
    double side = fmax(box.max.x - box.min.x, box.max.y - box.min.y);

    Pinning pinning = pin_art(edges, fitting);
    pinning.place = svg_along(pinning.place, fitting->offset, 1);
    if (fitting->size > 0) {
        pinning.scale = fitting->size / side;
    } else {
        SvgBox limit = svg_box_grown(fitting->limit, -fitting->outline);
        const char *why = "it suits the place; see --size";
        for (int i = 0; i < SHRINKINGS && !stays_within(box, pinning, limit); i++) {
            pinning.scale *= 0.99;
            why = "any larger would reach too far from its anchor";
        }
        note_choice(notes, "size", why, "%.0fcm", side * pinning.scale * 100);
    }
    SvgPoint origin = svg_along(pinning.place, pinning.pin, -pinning.scale);
    cairo_matrix_t placing = {pinning.scale, 0, 0, pinning.scale, origin.x, origin.y};
    cairo_matrix_multiply(&matrix, &matrix, &placing);
    return matrix;
}
