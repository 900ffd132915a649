// Joins boxes that share a whole side: sorted by row and then by place, such boxes are neighbours.
#include "import/boxes.h"

#include "kiln/math.h"

#include <stdlib.h>
#include <string.h>

enum {
    FIRST_CAPACITY = 64,
    MAX_UNMERGED = 128 * 1024,
    SEAM_MILLIMETRES = 1, // The gap that rounding can leave between neighbours.
};

static LevelBox transposed(LevelBox box) {
    return (LevelBox){{box.min.y, box.min.x}, {box.max.y, box.max.x}};
}

static void transpose_all(BoxSet *set) {
    for (size_t i = 0; i < set->count; i++) {
        set->items[i] = transposed(set->items[i]);
    }
}

static int compare_by_row(const void *first, const void *second) {
    const LevelBox *a = first;
    const LevelBox *b = second;
    if (a->min.y != b->min.y) {
        return a->min.y - b->min.y;
    }
    return a->max.y != b->max.y ? a->max.y - b->max.y : a->min.x - b->min.x;
}

// Lengthens `run` to the right to take in the box, if together they make a rectangle.
static bool extend(LevelBox *run, LevelBox box) {
    bool same_row = run->min.y == box.min.y && run->max.y == box.max.y;
    if (!same_row || box.min.x < run->min.x || box.min.x > run->max.x + SEAM_MILLIMETRES) {
        return false;
    }
    run->max.x = kiln_max(run->max.x, box.max.x);
    return true;
}

static void join_rows(BoxSet *set) {
    qsort(set->items, set->count, sizeof *set->items, compare_by_row);
    size_t runs = 1;
    for (size_t i = 1; i < set->count; i++) {
        if (!extend(&set->items[runs - 1], set->items[i])) {
            set->items[runs++] = set->items[i];
        }
    }
    set->count = runs;
}

void boxes_merge(BoxSet *set) {
    // Parts of tiles that join upward may then match the whole tile beside them.
    for (int round = 0; round < 2 && set->count > 1; round++) {
        if (set->across) {
            join_rows(set);
        }
        if (set->upward) {
            transpose_all(set);
            join_rows(set);
            transpose_all(set);
        }
    }
}

bool boxes_add(BoxSet *set, LevelBox box, KilnArena *arena) {
    if (set->across && set->count > 0 && extend(&set->items[set->count - 1], box)) {
        return true;
    }
    if (set->count == MAX_UNMERGED) {
        boxes_merge(set);
        if (set->count > MAX_UNMERGED / 2) {
            return false;
        }
    }
    if (set->count == set->capacity) {
        set->capacity = set->capacity ? set->capacity * 2 : FIRST_CAPACITY;
        LevelBox *larger = KILN_NEW(arena, LevelBox, set->capacity);
        set->items = set->count ? memcpy(larger, set->items, set->count * sizeof box) : larger;
    }
    set->items[set->count++] = box;
    return true;
}
