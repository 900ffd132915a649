// Checks what a film leaves: its marks and nothing else, and the game's own screen.
#include "document/gore.h"
#include "gate/look/checks.h"
#include "kiln/cinema.h"

#define LOWEST_AIR 1.2F // Metres over the floor. Blood that is left must be below it.
#define AIR_SIDE 12.0F
#define MOST_COVER 0.1F // Of the screen, by all that is left.

static void check_leftovers(Watch *watch) {
    const KilnDrawList *list = &watch->frame.list;
    for (const KilnOrigin *origin = list->origins; origin < list->origins + list->count; origin++) {
        const KilnNode *node =
            origin->film && origin->block ? &watch->map->nodes[origin->block - 1] : NULL;
        const KilnFilmHooks *hooks = node ? node->block->film : NULL;
        if (node && !(hooks && (hooks->lingers || hooks->costume))) {
            LookFault fault =
                watch_fault(watch, "film-left-over", node, frame_world(&watch->frame));
            fault.message = "it is still drawn after the film has ended";
            fault.hint = "From then on the game should draw only kiln_screening_draw_marks and "
                         "kiln_screening_draw_victim.";
            watch_add(watch, fault);
        }
    }
}

// A film that needs a wall may leave blood on it.
static void check_blood(Watch *watch, KilnSpot spot) {
    KilnPoint corner = kiln_point_offset(kiln_point(spot.origin), -AIR_SIDE / 2, LOWEST_AIR);
    KilnRect air = {corner, kiln_point_offset(corner, AIR_SIDE, AIR_SIDE)};
    const KilnDocument *film = watch->map;
    for (const KilnNode *node = film->nodes; node < film->nodes + film->node_count; node++) {
        if (!(kiln_node_gore(node) & KILN_KIND(KILN_CONTENT_BLOOD)) ||
            watch->film->fitting.needs == KILN_NEEDS_WALL) {
            continue;
        }
        lens_draw(&watch->lens, &watch->frame,
                  (Pick){.map = true, .block = node->index + 1, .film = true}, air, &watch->patch);
        if (image_cover(&watch->patch) > 0) {
            LookFault fault = watch_fault(watch, "blood-in-air", node, air);
            fault.warning = true;
            fault.message = "blood is left in mid-air after the film";
            fault.hint = "Put the mark on the floor, or have film.fit ask for a wall.";
            watch_add(watch, fault);
        }
    }
}

// The next round is played among it.
static void check_cover(Watch *watch) {
    KilnRect view = frame_world(&watch->frame);
    lens_draw(&watch->lens, &watch->frame, (Pick){.map = true, .film = true}, view, &watch->screen);
    if (image_cover(&watch->screen) > MOST_COVER) {
        const KilnNode *node = lens_blame(&watch->lens, &watch->frame, watch->map, 0,
                                          watch->frame.list.count, view, &watch->screen);
        LookFault fault = watch_fault(watch, "marks-cover", node, view);
        fault.message = "what the film leaves covers over a tenth of the screen";
        fault.hint = "Make it smaller, or let it go with the film: set its `stays` to 0s.";
        watch_add(watch, fault);
    }
}

// It draws in the earlier frame, which the screen's check is done with for this tick.
static void check_hud(Watch *watch) {
    KilnDrawList *list = &watch->earlier.list;
    kiln_draw_list_clear(list);
    watch->desc.game->draw(watch->match, (KilnShot){watch->frame.view.size, .hud = true}, list);
    if (list->count <= watch->frame.list.count) {
        LookFault fault = watch_fault(watch, "no-hud", NULL, frame_world(&watch->frame));
        fault.warning = true;
        fault.message = "the score and the clock are not back after the film";
        fault.hint = "The game should draw its own screen again from the film's last tick on.";
        watch_add(watch, fault);
    }
}

void check_after_film(Watch *watch) {
    check_leftovers(watch);
    check_blood(watch, watch->desc.game->report(watch->match).film.spot);
    check_cover(watch);
    check_hud(watch);
}
