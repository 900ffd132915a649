// Menus. A screen lists its rows afresh for each thing that a player does, and acts as it lists
// them; drawing then reads the rows that it left.
#ifndef BRAWL_MENU_H
#define BRAWL_MENU_H

#include "brawl/app/hands.h"

// Screens are laid out on a page of this size, which is scaled to fit the window.
#define PAGE_WIDTH 1280.0F
#define PAGE_HEIGHT 720.0F

enum { MOST_VISIBLE_ROWS = 16 };

typedef enum RowKind { ROW_BUTTON, ROW_CHOICE, ROW_METER, ROW_CELLS } RowKind;

typedef struct Row {
    RowKind kind;
    const char *label;
    const char *values[KILN_MAX_BINDINGS]; // A choice and a meter have one, and cells have each.
    float share;                           // Of a meter.
} Row;

// Where the rows go on the page: from the top left, across and then down.
typedef struct Grid {
    KilnRect area;
    float pitch; // From one line of rows to the next.
    uint32_t columns;
} Grid;

// What came of an intent, for the sound that answers it.
typedef enum Cue { CUE_NONE, CUE_MOVE, CUE_ACCEPT, CUE_BACK, CUE_DENY, CUE_JOIN, CUE_COUNT } Cue;

typedef struct Menu {
    Grid grid;
    uint32_t count, focus;
    uint32_t cell;               // Within the row in focus.
    uint32_t first;              // Of those that are in sight.
    Row rows[MOST_VISIBLE_ROWS]; // From `first` on.
    Intent intent;               // Until a row takes it.
    Cue cue;
} Menu;

void menu_begin(Menu *menu, Grid grid, Intent intent);

// Each of these adds a row, and returns whether the player has just pressed or changed it.
bool menu_button(Menu *menu, const char *label);
bool menu_cells(Menu *menu, const char *label, const char *const values[KILN_MAX_BINDINGS]);

// A choice goes round, and a meter stops at its ends. `value` is the text for `*chosen`.
bool menu_choice(Menu *menu, const char *label, const char *value, uint32_t *chosen,
                 uint32_t count);
bool menu_meter(Menu *menu, const char *label, const char *value, uint32_t *chosen, uint32_t count);

// Moves the focus, if no row took the intent.
void menu_end(Menu *menu);

uint32_t menu_capacity(const Menu *menu);
KilnRect menu_row_rect(const Menu *menu, uint32_t index);

// The part of a row that shows its value or its cells.
KilnRect menu_value_rect(KilnRect row);

// Focuses what is under a point of the page. Returns what a click there would mean.
Intent menu_point(Menu *menu, KilnPoint at);

#endif
