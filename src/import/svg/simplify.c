// First every piece is thinned alike, by geometry, until the whole is near the budget. The rest is
// done a shape at a time, by drawing each possible change and taking the one that is least seen.
#include "import/svg/simplify.h"

#include "import/svg/thin.h"

#include <string.h>

enum { OWNER_SIDE = 384, MOST_SLACK = 120, LEAST_SLACK = 24 };

// A piece is left out at first when it shows less than this many times what thinning may alter.
#define SPECK_FACTOR 3

typedef struct Version {
    SvgPiece piece;
    Figure figure;
    uint32_t cost; // Zero when it is left out.
} Version;

typedef struct Entry {
    Version now;
    Version next;  // The cheaper version that loses least.
    double loss;   // For each shape that it saves.
    bool assessed; // Since anything near it changed.
    double seen;   // In square metres.
    SvgWindow window;
} Entry;

typedef struct Simplifying {
    KilnArena *arena;
    Entry *entries;
    size_t count;
    uint32_t shapes, budget;
    SvgOwners owners;
    SvgEasel *easel;
    const Image *wanted;
} Simplifying;

SvgFigures svg_figures(KilnArena *arena, SvgPieces pieces) {
    SvgFigures figures = {KILN_NEW(arena, Figure, pieces.count), pieces.count};
    for (size_t i = 0; i < pieces.count; i++) {
        figures.items[i] = svg_figure(arena, &pieces.items[i]);
        figures.shapes += kiln_figure_cost(&figures.items[i]);
    }
    return figures;
}

void svg_figures_draw(SvgEasel *easel, SvgFigures figures) {
    svg_easel_begin(easel, easel->whole);
    for (size_t i = 0; i < figures.count; i++) {
        kiln_figure_draw(&easel->list, &figures.items[i]);
    }
    svg_easel_end(easel);
}

static Version version_of(const Simplifying *work, SvgPiece piece) {
    Version version = {piece, svg_figure(work->arena, &piece)};
    version.cost = kiln_figure_cost(&version.figure);
    return version;
}

static double opacity_of(const SvgPiece *piece) {
    const KilnPaint *paint = &piece->paint;
    return (paint->color.a + (paint->kind == KILN_PAINT_FLAT ? paint->color : paint->end_color).a) /
           (2.0 * UINT8_MAX);
}

static void trace(cairo_t *cairo, const SvgPiece *piece) {
    for (size_t i = 0; i < piece->lines.count; i++) {
        SvgLine line = piece->lines.items[i];
        cairo_new_sub_path(cairo);
        for (size_t j = 0; j <= line.count - !line.closed; j++) {
            cairo_line_to(cairo, line.points[j % line.count].x, line.points[j % line.count].y);
        }
    }
}

// Finds what hides what, and how much of each piece shows.
static void survey(Simplifying *work, SvgPieces pieces) {
    const SvgEasel *easel = work->easel;
    size_t size = (size_t)OWNER_SIDE * OWNER_SIDE;
    uint32_t *pixels = KILN_NEW(work->arena, uint32_t, size);
    double zoom = (double)OWNER_SIDE / kiln_max(easel->whole.right, easel->whole.bottom);
    work->owners = (SvgOwners){pixels, OWNER_SIDE, .limit = pieces.limit};
    cairo_matrix_t *matrix = &work->owners.to_pixels;
    cairo_matrix_init_scale(matrix, zoom, zoom);
    cairo_matrix_multiply(matrix, &easel->to_pixels, matrix);

    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (uint8_t *)pixels, CAIRO_FORMAT_RGB24, OWNER_SIDE, OWNER_SIDE, OWNER_SIDE * sizeof *pixels);
    cairo_t *cairo = cairo_create(surface);
    cairo_set_matrix(cairo, matrix);
    cairo_set_antialias(cairo, CAIRO_ANTIALIAS_NONE);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    for (size_t i = 0; i < pieces.count; i++) {
        const SvgPiece *piece = &pieces.items[i];
        if (opacity_of(piece) < 1) {
            double area = piece->kind == FIGURE_LINE ? 0 : piece->spread.area;
            work->entries[i].seen =
                area * opacity_of(piece) +
                piece->width * (piece->width + svg_line_length(*piece->lines.items));
            continue;
        }
        KilnColor key = kiln_rgb((uint32_t)i + 1);
        cairo_set_source_rgb(cairo, key.r / 255.0, key.g / 255.0, key.b / 255.0);
        trace(cairo, piece);
        if (piece->kind != FIGURE_LINE) {
            cairo_fill_preserve(cairo);
        }
        cairo_set_line_width(cairo, piece->width);
        cairo_stroke(cairo);
    }
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    for (size_t i = 0; i < size; i++) {
        uint32_t owner = pixels[i] & 0xffffff;
        if (owner > 0 && owner <= pieces.count) {
            work->entries[owner - 1].seen += 1 / (matrix->xx * matrix->xx);
        }
    }
}

// A closed line has its first point twice.
static size_t spare_points(const SvgPiece *piece) {
    return 1 + (piece->kind == FIGURE_LINE && piece->lines.items[0].closed);
}

// Points are paid for in batches.
static size_t batches_of(const SvgPiece *piece) {
    return 1 + (svg_lines_points(piece->lines) + spare_points(piece) - 1) / FIGURE_POINTS_PER_SHAPE;
}

static Version thinned_to(const Simplifying *work, SvgPiece piece, size_t index, size_t batches) {
    size_t most = batches * FIGURE_POINTS_PER_SHAPE - spare_points(&piece);
    piece.lines = svg_thin(work->arena, &piece, most, INFINITY, &work->owners, index);
    return version_of(work, piece);
}

static void thin_alike(Simplifying *work, SvgPieces pieces) {
    uint32_t room =
        work->budget + (uint32_t)kiln_clamp((int32_t)work->budget, LEAST_SLACK, MOST_SLACK);
    size_t largest = 0;
    for (size_t i = 0; i < work->count; i++) {
        work->entries[i].now = version_of(work, pieces.items[i]);
        largest = work->entries[i].seen > work->entries[largest].seen ? i : largest;
    }
    double tolerance = pow(work->owners.to_pixels.xx, -2) / 16;
    do {
        work->shapes = 0;
        for (size_t i = 0; i < work->count; i++) {
            Version *now = &work->entries[i].now;
            // Pieces of one size go a few at a time, so that a mosaic does not vanish at once.
            double stagger = 1 + fmod((double)i * 0.618, 1);
            if (i != largest && work->entries[i].seen * stagger < SPECK_FACTOR * tolerance) {
                now->cost = 0;
            } else if (now->cost > 1) {
                now->piece.lines =
                    svg_thin(work->arena, &now->piece, 0, tolerance, &work->owners, i);
                *now = version_of(work, now->piece);
            }
            work->shapes += now->cost;
        }
        tolerance *= work->shapes > 3 * room ? 1.5 : 1.15;
    } while (work->shapes > room && isfinite(tolerance));

    // Each gets back the points that its last batch has room for.
    work->shapes = 0;
    for (size_t i = 0; i < work->count; i++) {
        Version *now = &work->entries[i].now;
        if (now->cost > 0 && now->piece.kind != FIGURE_ELLIPSE) {
            *now = thinned_to(work, pieces.items[i], i, batches_of(&now->piece));
        }
        work->shapes += now->cost;
    }
}

static bool overlap(SvgWindow a, SvgWindow b) {
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

// With room for its corners to move out as it is thinned.
static SvgWindow window_of(const Simplifying *work, const SvgPiece *piece) {
    SvgBox box = svg_lines_box(piece->lines);
    double margin = piece->width / 2 + svg_distance(box.min, box.max) / 8;
    return svg_easel_window(work->easel, svg_box_grown(box, margin));
}

static double miss_with(Simplifying *work, const Entry *entry, const Version *version) {
    svg_easel_begin(work->easel, entry->window);
    for (const Entry *other = work->entries; other < work->entries + work->count; other++) {
        const Version *shown = other == entry ? version : &other->now;
        if (shown->cost > 0 && overlap(other->window, entry->window)) {
            kiln_figure_draw(&work->easel->list, &shown->figure);
        }
    }
    svg_easel_end(work->easel);
    return svg_image_miss(&work->easel->image, work->wanted, entry->window);
}

static bool can_be_ellipse(const Simplifying *work, const SvgPiece *piece) {
    return piece->kind == FIGURE_POLYGON &&
           svg_ellipse_is_within(piece->spread, work->owners.limit);
}

static Version as_ellipse(const Simplifying *work, SvgPiece piece) {
    piece.kind = FIGURE_ELLIPSE;
    piece.width = 0;
    return version_of(work, piece);
}

static void assess(Simplifying *work, Entry *entry) {
    SvgPiece piece = entry->now.piece;
    Version options[4] = {0}; // The first leaves it out.
    size_t count = 1;
    if (piece.kind != FIGURE_ELLIPSE && batches_of(&piece) > 1) {
        options[count++] =
            thinned_to(work, piece, (size_t)(entry - work->entries), batches_of(&piece) - 1);
    }
    if (piece.kind != FIGURE_LINE && piece.width > 0) {
        piece.width = 0;
        options[count++] = version_of(work, piece);
    }
    if (can_be_ellipse(work, &piece) && entry->now.cost > 1) {
        options[count++] = as_ellipse(work, piece);
    }
    double miss = miss_with(work, entry, &entry->now);
    entry->loss = INFINITY;
    entry->assessed = true;
    for (size_t i = entry->now.cost == work->shapes; i < count; i++) {
        double saved = fmin((double)entry->now.cost - options[i].cost, work->shapes - work->budget);
        double loss = saved > 0 ? (miss_with(work, entry, &options[i]) - miss) / saved : INFINITY;
        if (loss < entry->loss) {
            entry->loss = loss;
            entry->next = options[i];
        }
    }
}

// A loss that is out of date is worked out again only once it seems the least.
static void shed(Simplifying *work) {
    while (work->shapes > work->budget) {
        Entry *least = NULL;
        for (Entry *entry = work->entries; entry < work->entries + work->count; entry++) {
            if (entry->now.cost > 0 && (!least || entry->loss < least->loss)) {
                least = entry;
            }
        }
        if (!least) {
            return;
        }
        if (!least->assessed) {
            assess(work, least);
            continue;
        }
        work->shapes -= least->now.cost - least->next.cost;
        least->now = least->next;
        least->loss = -INFINITY;
        for (Entry *entry = work->entries; entry < work->entries + work->count; entry++) {
            entry->assessed = false;
        }
    }
}

// An ellipse costs no more than a few points, and may be nearer.
static void polish(Simplifying *work) {
    for (Entry *entry = work->entries; entry < work->entries + work->count; entry++) {
        if (entry->now.cost > 0 && can_be_ellipse(work, &entry->now.piece)) {
            Version round = as_ellipse(work, entry->now.piece);
            if (miss_with(work, entry, &round) < miss_with(work, entry, &entry->now)) {
                work->shapes -= entry->now.cost - round.cost;
                entry->now = round;
            }
        }
    }
}

SvgFigures svg_simplify(KilnArena *arena, SvgPieces pieces, uint32_t budget, SvgEasel *easel,
                        const Image *wanted) {
    Simplifying work = {arena,          KILN_NEW(arena, Entry, pieces.count),
                        pieces.count,   .budget = budget,
                        .easel = easel, .wanted = wanted};
    survey(&work, pieces);
    thin_alike(&work, pieces);
    for (size_t i = 0; i < work.count; i++) {
        work.entries[i].window = window_of(&work, &pieces.items[i]);
        work.entries[i].loss = -INFINITY;
    }
    shed(&work);
    polish(&work);

    SvgFigures figures = {KILN_NEW(arena, Figure, work.count), 0, work.shapes};
    for (size_t i = 0; i < work.count; i++) {
        if (work.entries[i].now.cost > 0) {
            figures.items[figures.count++] = work.entries[i].now.figure;
        }
    }
    return figures;
}
