// What is drawn over what, for a while.
#include "kits/film/film.h"

#define OVER_PARTS(V) \
    V(OVER_KILLER, "killer", "The killer is over the victim.") \
    V(OVER_VICTIM, "victim", "The victim is over the killer.") \
    V(OVER_HEAD, "head", "The head of whoever is behind is over both.") \
    V(OVER_PANELS, "panels", "The camera's panels are over the \"top\" layer.")
KILN_ENUM(OverPart, OVER_PARTS);

#define ORDER_PARAMS(F, R) \
    F(R, 1, OverPart, over, "What comes to the front.") \
    WINDOW_ROWS(F, R, 2)
KILN_RECORD(OrderParams, ORDER_PARAMS);

static void order_act(KilnInstant *now, const void *params) {
    const OrderParams *order = params;
    if (!kiln_instant_within(now, order->from, order->until)) {
        return;
    }
    now->front = order->over == OVER_KILLER   ? KILN_KILLER
                 : order->over == OVER_VICTIM ? KILN_VICTIM
                                              : now->front;
    now->head_over |= order->over == OVER_HEAD;
    now->panels_over |= order->over == OVER_PANELS;
}

const KilnBlock kiln_film_order = {
    .name = "film.order",
    .id = 19,
    .summary = "Brings a body, a head or the panels to the front for a while.",
    .known_as = "draw order, z-order, in front, behind",
    .details = "Without it the killer is over the victim, and the \"top\" layer over the panels. "
               "Where two disagree, the later counts.",
    FILM_LOOK,
    .params = &OrderParams_type,
    .most = 12,
    .sentence = "brings the {over} to the front from {from} until {until}",
    FILM_HOOKS(.act = order_act),
};
