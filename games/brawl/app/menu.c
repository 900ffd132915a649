#include "brawl/app/menu.h"

#include <math.h>

#define ROW_GAP 6.0F
#define CARD_GAP 22.0F
#define VALUE_SHARE 0.48F

void menu_begin(Menu *menu, Grid grid, Intent intent) {
    menu->grid = grid;
    menu->count = 0;
    menu->intent = intent;
}

// Returns the intent that the row takes: either of the two, if it is in focus.
static Intent add_row(Menu *menu, Row row, Intent from, Intent to) {
    uint32_t index = menu->count++;
    if (index >= menu->first && index - menu->first < MOST_VISIBLE_ROWS) {
        menu->rows[index - menu->first] = row;
    }
    Intent intent = menu->intent;
    if (index != menu->focus || (intent != from && intent != to)) {
        return INTENT_NONE;
    }
    menu->intent = INTENT_NONE;
    menu->cue = intent == INTENT_ACCEPT ? CUE_ACCEPT : CUE_MOVE;
    return intent;
}

bool menu_button(Menu *menu, const char *label) {
    return add_row(menu, (Row){ROW_BUTTON, label}, INTENT_ACCEPT, INTENT_ACCEPT);
}

bool menu_cells(Menu *menu, const char *label, const char *const values[KILN_MAX_BINDINGS]) {
    if (menu->count == menu->focus &&
        (menu->intent == INTENT_LEFT || menu->intent == INTENT_RIGHT)) {
        menu->cell = menu->intent == INTENT_RIGHT;
        menu->cue = CUE_MOVE;
    }
    return add_row(menu, (Row){ROW_CELLS, label, {values[0], values[1]}}, INTENT_ACCEPT,
                   INTENT_ACCEPT);
}

bool menu_choice(Menu *menu, const char *label, const char *value, uint32_t *chosen,
                 uint32_t count) {
    if (menu->count == menu->focus && menu->intent == INTENT_ACCEPT) {
        menu->intent = INTENT_RIGHT;
    }
    Intent intent = add_row(menu, (Row){ROW_CHOICE, label, {value}}, INTENT_LEFT, INTENT_RIGHT);
    if (intent) {
        *chosen = (*chosen + (intent == INTENT_LEFT ? count - 1 : 1)) % count;
    }
    return intent;
}

bool menu_meter(Menu *menu, const char *label, const char *value, uint32_t *chosen,
                uint32_t count) {
    Row row = {ROW_METER, label, {value}, (float)*chosen / (float)(count - 1)};
    Intent intent = add_row(menu, row, INTENT_LEFT, INTENT_RIGHT);
    if (intent && *chosen == (intent == INTENT_LEFT ? 0 : count - 1)) {
        menu->cue = CUE_DENY;
        return false;
    }
    if (intent) {
        *chosen = intent == INTENT_LEFT ? *chosen - 1 : *chosen + 1;
    }
    return intent;
}

uint32_t menu_capacity(const Menu *menu) {
    const Grid *grid = &menu->grid;
    uint32_t lines = (uint32_t)fmaxf((grid->area.max.y - grid->area.min.y) / grid->pitch, 1);
    uint32_t most = MOST_VISIBLE_ROWS / grid->columns;
    return (lines < most ? lines : most) * grid->columns;
}

static uint32_t moved_focus(const Menu *menu) {
    uint32_t columns = menu->grid.columns;
    uint32_t last = menu->count - 1;
    uint32_t focus = menu->focus < last ? menu->focus : last;
    switch (menu->intent) {
    case INTENT_UP:
        return focus >= columns ? focus - columns : last;
    case INTENT_DOWN:
        if (focus / columns == last / columns) {
            return focus % columns;
        }
        return focus + columns < last ? focus + columns : last;
    case INTENT_LEFT:
        return columns > 1 ? (focus + last) % menu->count : focus;
    case INTENT_RIGHT:
        return columns > 1 ? (focus + 1) % menu->count : focus;
    default:
        return focus;
    }
}

void menu_end(Menu *menu) {
    if (menu->count == 0) {
        return;
    }
    uint32_t focus = moved_focus(menu);
    menu->cue = focus != menu->focus && menu->intent ? CUE_MOVE : menu->cue;
    menu->focus = focus;

    // Scrolls by whole lines, no further than it must, and never past the end.
    int32_t columns = (int32_t)menu->grid.columns;
    int32_t shown = (int32_t)menu_capacity(menu) / columns;
    int32_t line = (int32_t)focus / columns;
    int32_t lines = ((int32_t)menu->count + columns - 1) / columns;
    int32_t top = kiln_clamp((int32_t)menu->first / columns, line - shown + 1, line);
    menu->first = (uint32_t)(kiln_max(kiln_min(top, lines - shown), 0) * columns);
}

KilnRect menu_row_rect(const Menu *menu, uint32_t index) {
    const Grid *grid = &menu->grid;
    float gap = grid->columns > 1 ? CARD_GAP : ROW_GAP;
    float across = (grid->area.max.x - grid->area.min.x + gap) / (float)grid->columns;
    uint32_t line = (index - menu->first) / grid->columns;
    float left = grid->area.min.x + across * (float)(index % grid->columns);
    float top = grid->area.max.y - grid->pitch * (float)line;
    return (KilnRect){{left, top - grid->pitch + gap}, {left + across - gap, top}};
}

KilnRect menu_value_rect(KilnRect row) {
    row.min.x = row.max.x - (row.max.x - row.min.x) * VALUE_SHARE;
    row.max.x -= 8;
    return row;
}

Intent menu_point(Menu *menu, KilnPoint at) {
    for (uint32_t i = menu->first; i < menu->count && i < menu->first + menu_capacity(menu); i++) {
        KilnRect rect = menu_row_rect(menu, i);
        if (at.x < rect.min.x || at.x > rect.max.x || at.y < rect.min.y || at.y > rect.max.y) {
            continue;
        }
        menu->cue = menu->focus != i ? CUE_MOVE : menu->cue;
        menu->focus = i;

        KilnRect value = menu_value_rect(rect);
        bool right = at.x > (value.min.x + value.max.x) / 2;
        RowKind kind = menu->rows[i - menu->first].kind;
        menu->cell = kind == ROW_CELLS ? right : menu->cell;
        if (kind == ROW_BUTTON || kind == ROW_CELLS || at.x < value.min.x) {
            return INTENT_ACCEPT;
        }
        return right ? INTENT_RIGHT : INTENT_LEFT;
    }
    return INTENT_NONE;
}
