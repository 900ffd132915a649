// Slides the bare figure's outline over what is worn, to find a second figure there.
#include "gate/advantage/measure.h"

#include <math.h>

#define SURROUND 0.14F  // Metres round a figure that are clear, if it is one and not just a blot.
#define LEAST_MOVE 0.3F // Metres. What is nearer than this is the body's own glow or shadow.

enum { SEEN = 76 }; // The opacity, of 255, from which a pixel counts. A ghost is a decoy too.

static const float sizes[] = {1, 0.85F, 0.7F};

typedef struct Offset {
    int x, y;
} Offset;

typedef struct Offsets {
    Offset *items;
    size_t count;
} Offsets;

// Pixels from the middle of the photo.
typedef struct Stencil {
    Offsets figure, surround;
} Stencil;

struct Stencils {
    Stencil items[2 * KILN_COUNT(sizes)]; // Each faces both ways.
};

typedef struct Search {
    int width, height;
    const bool *marked; // By pixel: what is worn is there, and the body is not.
    Offsets marks;
} Search;

static void add(Offsets *offsets, Offset offset, KilnArena *memory) {
    offsets->items = kiln_arena_grow(memory, offsets->items, offsets->count, sizeof offset);
    offsets->items[offsets->count++] = offset;
}

static Stencil cut_stencil(const Photo *bare, KilnArena *memory) {
    int width = bare->image.width;
    int height = bare->image.height;
    int reach = (int)lroundf(SURROUND * bare->scale);
    Stencil stencil = {0};
    for (int y = 0; y < height; y++) {
        for (int x = width / 2 - height / 2; x < width / 2 + height / 2; x++) {
            Offset offset = {x - width / 2, y - height / 2};
            float beside = photo_opacity(bare, x - reach, y) + photo_opacity(bare, x + reach, y) +
                           photo_opacity(bare, x, y - reach) + photo_opacity(bare, x, y + reach);
            float touching = photo_opacity(bare, x - 1, y) + photo_opacity(bare, x + 1, y) +
                             photo_opacity(bare, x, y - 1) + photo_opacity(bare, x, y + 1);
            if (photo_opacity(bare, x, y) > 0.9F) {
                add(&stencil.figure, offset, memory);
            } else if (beside > 0.5F && touching < 1.2F && photo_opacity(bare, x, y) < 0.1F) {
                add(&stencil.surround, offset, memory);
            }
        }
    }
    return stencil;
}

static Offsets resize(Offsets offsets, float across, float down, KilnArena *memory) {
    Offsets resized = {KILN_NEW(memory, Offset, offsets.count), offsets.count};
    for (size_t i = 0; i < offsets.count; i++) {
        resized.items[i] = (Offset){(int)lroundf((float)offsets.items[i].x * across),
                                    (int)lroundf((float)offsets.items[i].y * down)};
    }
    return resized;
}

// Of every `step`th.
static float share_marked(const Search *search, Offsets offsets, Offset at, size_t step) {
    int marked = 0;
    int all = 0;
    for (size_t i = 0; i < offsets.count; i += step, all++) {
        int x = at.x + offsets.items[i].x;
        int y = at.y + offsets.items[i].y;
        marked += x >= 0 && y >= 0 && x < search->width && y < search->height &&
                  search->marked[y * search->width + x];
    }
    return all > 0 ? (float)marked / (float)all : 0;
}

// The stencil's first pixel is the top of its head, and that is tried on each mark.
static float best_fit(const Search *search, Stencil stencil, float least_move) {
    enum { GLANCE = 11 };
    Offset top = stencil.figure.items[0];
    float best = 0;
    for (const Offset *mark = search->marks.items; mark < search->marks.items + search->marks.count;
         mark++) {
        Offset at = {mark->x - top.x, mark->y - top.y};
        float moved =
            hypotf((float)at.x - (float)search->width / 2, (float)at.y - (float)search->height / 2);
        if (moved >= least_move && share_marked(search, stencil.figure, at, GLANCE) > best) {
            best = fmaxf(best, share_marked(search, stencil.figure, at, 1) -
                                   share_marked(search, stencil.surround, at, 1));
        }
    }
    return best;
}

const Stencils *decoy_stencils(const Photo *figure, KilnArena *memory) {
    Stencils *stencils = KILN_NEW(memory, Stencils, 1);
    Stencil whole = cut_stencil(figure, memory);
    for (size_t i = 0; i < KILN_COUNT(stencils->items); i++) {
        float size = sizes[i / 2];
        float across = i % 2 ? -size : size;
        stencils->items[i] = (Stencil){resize(whole.figure, across, size, memory),
                                       resize(whole.surround, across, size, memory)};
    }
    return stencils;
}

float decoy_likeness(const Stencils *stencils, const Photo *bare, const Photo *worn) {
    KilnArena scratch = tool_arena();
    Search search = {bare->image.width, bare->image.height};
    bool *marked = KILN_NEW(&scratch, bool, ((size_t)search.width * (size_t)search.height));
    search.marked = marked;
    for (int y = 0; y < search.height; y++) {
        for (int x = 0; x < search.width; x++) {
            if (image_at(&worn->image, x, y)[3] - image_at(&bare->image, x, y)[3] >= SEEN) {
                marked[y * search.width + x] = true;
                add(&search.marks, (Offset){x, y}, &scratch);
            }
        }
    }
    float best = 0;
    for (size_t i = 0; i < KILN_COUNT(stencils->items) && stencils->items[i].figure.count > 0;
         i++) {
        best = fmaxf(best, best_fit(&search, stencils->items[i], LEAST_MOVE * bare->scale));
    }
    kiln_arena_release(&scratch);
    return best;
}
