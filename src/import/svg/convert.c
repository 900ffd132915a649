#include "import/svg/convert.h"

#include "author/written.h"
#include "import/svg/gradient.h"
#include "import/svg/simplify.h"
#include "import/svg/trace.h"

enum {
    PROOF_SIDE = 256, // In pixels, as the next is.
    TRIAL_SIDE = 128,
    MOST_PARTS = 512, // Of one rig.
    MOST_SHAPES = 20000,
    OUTLINE_COLOR = 0x1b1730,
    TRACED_CROWDING =
        2, // Art with more pieces than this for each shape of its budget is traced too.
};

#define FINE_GRADIENTS 1.5
#define COARSE_GRADIENTS 8
#define BACKGROUND_SHARE 0.97 // Of the page.

typedef struct Import {
    const SvgOptions *options;
    Notes *notes;
    SvgPage page;
    SvgRegions regions;
    SvgMarks marks;
    KilnColor background; // Clear, unless one was dropped.
    cairo_matrix_t to_metres;
    SvgBox box, page_box; // Round all the marks, in metres and on the page.
} Import;

// The drawing, or the outline behind it.
typedef struct Layer {
    SvgMarks marks;
    SvgBox box;
    SvgPieces pieces; // As drawn.
    SvgFigures figures;
} Layer;

static void drop_background(Import *import) {
    SvgMarks *marks = &import->marks;
    const SvgMark *first = marks->items;
    bool found = marks->count > 1 && first->paint.kind == KILN_PAINT_FLAT &&
                 svg_mark_is_opaque(first) &&
                 svg_region_area(&import->regions, first->region) >
                     BACKGROUND_SHARE * import->page.width * import->page.height;
    if (found && import->options->drops_background) {
        import->background = svg_flat_color(first);
        *marks = (SvgMarks){marks->items + 1, marks->count - 1};
        note_skipped(import->notes, "background", 1, "it fills the page; see --background");
    } else if (found) {
        note_choice(import->notes, "background", "it fills the page; see --background", "keep");
    }
}

static bool place_marks(Import *import) {
    KilnArena *arena = import->notes->arena;
    SvgLines edges = {0};
    for (size_t i = 0; i < import->marks.count; i++) {
        SvgLines rings = svg_region_rings(&import->regions, import->marks.items[i].region, 0);
        for (size_t j = 0; j < rings.count; j++) {
            *svg_lines_add(arena, &edges) = rings.items[j];
        }
    }
    if (edges.count == 0) {
        return false;
    }
    import->to_metres = svg_fit(edges, &import->options->fitting, import->notes);
    import->box = svg_lines_box(svg_lines_moved(arena, edges, &import->to_metres));
    import->page_box = svg_lines_box(edges);
    return true;
}

static SvgPieces make_pieces(Import *import, SvgMarks marks, SvgRecipe recipe) {
    SvgPoint size = svg_sub(import->page_box.max, import->page_box.min);
    return svg_pieces(&import->regions, marks, &import->to_metres, fmax(size.x, size.y),
                      import->options->fitting.limit, recipe);
}

static bool same_pieces(SvgPieces first, SvgPieces second) {
    bool same = first.count == second.count;
    for (size_t i = 0; same && i < first.count; i++) {
        same = first.items[i].kind == second.items[i].kind &&
               svg_lines_points(first.items[i].lines) == svg_lines_points(second.items[i].lines);
    }
    return same;
}

// The ways of simplifying that have been tried, and the one that came nearest.
typedef struct Contest {
    uint32_t budget;
    SvgEasel easel;
    Image wanted;
    SvgFigures best;
    double miss;
} Contest;

static void enter(const Import *import, Contest *contest, SvgPieces pieces) {
    if (pieces.count == 0) {
        return;
    }
    SvgEasel *easel = &contest->easel;
    SvgFigures figures =
        svg_simplify(import->notes->arena, pieces, contest->budget, easel, &contest->wanted);
    svg_figures_draw(easel, figures);
    double miss = svg_image_miss(&easel->image, &contest->wanted, easel->whole);
    if (miss < contest->miss) {
        contest->best = figures;
        contest->miss = miss;
    }
}

static void enter_tracings(Import *import, Contest *contest, bool thinned) {
    cairo_matrix_t to_page;
    cairo_matrix_multiply(&to_page, &import->to_metres, &contest->easel.to_pixels);
    cairo_matrix_invert(&to_page);
    for (int inks = SVG_MOST_INKS; inks > 1; inks /= 2) {
        SvgMarks marks = svg_trace(&import->regions, &contest->wanted, &to_page, inks);
        enter(import, contest, make_pieces(import, marks, (SvgRecipe){.thinned = thinned}));
    }
}

// No one recipe suits all art, so each is tried and the nearest picture wins.
static SvgFigures simplify(Import *import, const Layer *layer, uint32_t budget) {
    static const SvgRecipe recipes[] = {
        {INFINITY, .loose = true},
        {COARSE_GRADIENTS, .loose = true},
        {COARSE_GRADIENTS},
    };
    bool thinned = budget <= FIGURE_MOST_POINTS / FIGURE_POINTS_PER_SHAPE;
    Contest contest = {budget,
                       svg_easel_open(import->notes->arena, layer->box, TRIAL_SIDE,
                                      2 * layer->figures.shapes + budget),
                       .miss = INFINITY};
    svg_figures_draw(&contest.easel, layer->figures);
    contest.wanted = contest.easel.image;
    contest.easel.image = svg_easel_image(&contest.easel);

    SvgPieces last = {0};
    for (size_t i = 0; i < KILN_COUNT(recipes); i++) {
        SvgRecipe recipe = recipes[i];
        recipe.thinned = thinned;
        SvgPieces pieces = make_pieces(import, layer->marks, recipe);
        pieces = pieces.count > 0 ? pieces : layer->pieces;
        if (!same_pieces(pieces, last)) {
            enter(import, &contest, pieces);
        }
        last = pieces;
    }
    if (layer->pieces.count > TRACED_CROWDING * (size_t)budget) {
        enter_tracings(import, &contest, thinned);
    }
    image_release(&contest.wanted);
    svg_easel_close(&contest.easel);
    return contest.best;
}

// The figures are turned back to the page's own way up, as librsvg draws a turned page less well.
static double measure_likeness(const Import *import, SvgFigures figures) {
    SvgBox page = import->page_box;
    SvgBox upright = {{page.min.x, -page.max.y}, {page.max.x, -page.min.y}};
    SvgEasel easel = svg_easel_open(import->notes->arena, upright, PROOF_SIDE, figures.shapes);
    Image wanted = svg_easel_image(&easel);
    cairo_matrix_t to_pixels = easel.to_pixels;
    cairo_matrix_scale(&to_pixels, 1, -1);
    svg_page_draw(&import->page, &to_pixels, &wanted);

    cairo_matrix_t back = import->to_metres;
    cairo_matrix_invert(&back);
    svg_easel_begin(&easel, easel.whole);
    kiln_draw_begin(&easel.list, kiln_group((KilnTransform){{(float)back.xx, (float)-back.yx},
                                                            {(float)back.xy, (float)-back.yy},
                                                            {(float)back.x0, (float)-back.y0}}));
    for (size_t i = 0; i < figures.count; i++) {
        kiln_figure_draw(&easel.list, &figures.items[i]);
    }
    kiln_draw_end(&easel.list);
    svg_easel_end(&easel);
    if (import->background.a > 0) {
        svg_image_back(&wanted, import->background);
        svg_image_back(&easel.image, import->background);
    }
    double likeness = svg_image_likeness(&easel.image, &wanted);
    image_release(&wanted);
    svg_easel_close(&easel);
    return likeness;
}

static json_t *rig_block(const char *id, json_t *parts) {
    return json_pack("{ss ss s{so}}", "b", "rig", "id", id, "p", "parts", parts);
}

// What is too much for one rig goes in layers, which the main one draws in turn.
static json_t *rig_blocks(KilnArena *arena, SvgFigures figures) {
    json_t *blocks = json_array();
    json_t *layers = json_array();
    json_t *parts = layers;
    for (size_t i = 0; i < figures.count; i++) {
        if (figures.count > MOST_PARTS && i % MOST_PARTS == 0) {
            const char *id = kiln_arena_print(arena, "layer-%zu", i / MOST_PARTS + 1);
            parts = json_array();
            json_array_append_new(blocks, rig_block(id, parts));
            json_array_append_new(layers, json_pack("{ss ss}", "kind", "rig", "rig", id));
        }
        json_array_append_new(parts, written_record(arena, &Figure_type, &figures.items[i]));
    }
    json_array_insert_new(blocks, 0, rig_block("main", layers));
    return blocks;
}

static Layer make_layer(Import *import, SvgMarks marks, SvgBox box) {
    SvgPieces pieces = make_pieces(import, marks, (SvgRecipe){FINE_GRADIENTS});
    return (Layer){marks, box, pieces, svg_figures(import->notes->arena, pieces)};
}

// The silhouette of what is opaque, grown all round, to go behind the art.
static Layer make_outline(Import *import) {
    KilnArena *arena = import->notes->arena;
    double width = import->options->fitting.outline;
    SvgRegion *solid = KILN_NEW(arena, SvgRegion, import->marks.count);
    size_t count = 0;
    for (size_t i = 0; width > 0 && i < import->marks.count; i++) {
        if (svg_mark_is_opaque(&import->marks.items[i])) {
            solid[count++] = import->marks.items[i].region;
        }
    }
    if (count == 0) {
        note_skipped(import->notes, "outline", width > 0, "nothing in the drawing is opaque");
        return (Layer){.box = import->box};
    }
    KilnColor color = kiln_rgb(OUTLINE_COLOR);
    SvgStop *ink = KILN_NEW(arena, SvgStop, 1);
    ink->color = (SvgColor){{color.r / 255.0, color.g / 255.0, color.b / 255.0, 1}};
    SvgRegion grown =
        svg_region_rounded(&import->regions, svg_region_union(&import->regions, solid, count),
                           width / svg_stretch(&import->to_metres));
    SvgMarks marks = {0};
    svg_marks_add(arena, &marks, (SvgMark){grown, {KILN_PAINT_FLAT, ink, 1}, 1});
    return make_layer(import, marks, svg_box_grown(import->box, width));
}

// The outline has a quarter of the budget, and more only if the art does not need it.
static void meet_budget(Import *import, Layer *outline, Layer *body) {
    uint32_t budget = import->options->budget;
    uint32_t spare = budget > body->figures.shapes ? budget - body->figures.shapes : 0;
    uint32_t share = spare > budget / 4 ? spare : budget / 4;
    if (share == 0) {
        note_skipped(import->notes, "outline", outline->figures.count > 0,
                     "the budget has no room for it");
        outline->figures = (SvgFigures){0};
    } else if (outline->figures.shapes > share) {
        outline->figures = simplify(import, outline, share);
    }
    if (outline->figures.shapes + body->figures.shapes > budget) {
        body->figures = simplify(import, body, budget - outline->figures.shapes);
    }
}

static SvgFigures stack(KilnArena *arena, SvgFigures back, SvgFigures front) {
    SvgFigures both = {KILN_NEW(arena, Figure, back.count + front.count), back.count + front.count,
                       back.shapes + front.shapes};
    for (size_t i = 0; i < both.count; i++) {
        both.items[i] = i < back.count ? back.items[i] : front.items[i - back.count];
    }
    return both;
}

static bool make_art(SvgArt *art, Import *import) {
    Notes *notes = import->notes;
    drop_background(import);
    Layer body = place_marks(import) ? make_layer(import, import->marks, import->box) : (Layer){0};
    if (body.pieces.count == 0) {
        return note_error(notes, "empty",
                          "Put shapes with a fill or a stroke on its page. Text must be converted "
                          "to outlines, and images traced.",
                          "it draws nothing that a rig can keep");
    }
    Layer outline = make_outline(import);
    uint32_t drawn = outline.figures.shapes + body.figures.shapes;
    if (import->options->budget > 0) {
        meet_budget(import, &outline, &body);
    } else if (drawn > MOST_SHAPES) {
        return note_error(notes, "too-costly",
                          "Give --budget, such as --budget 500, to simplify it.",
                          "it takes %u shapes, which is %u over the %d that an import may have",
                          drawn, drawn - MOST_SHAPES, MOST_SHAPES);
    }
    SvgFigures figures = stack(notes->arena, outline.figures, body.figures);
    note_skipped(notes, "tangled path", import->regions.failures,
                 "its outline could not be worked out; simplify it in your editor");
    *art = (SvgArt){rig_blocks(notes->arena, figures), drawn, figures.shapes, outline.box,
                    measure_likeness(import, body.figures)};
    cairo_matrix_multiply(&art->to_metres, &import->page.to_page, &import->to_metres);
    return true;
}

bool svg_convert(SvgArt *art, const char *text, const SvgOptions *options, Notes *notes) {
    Import import = {options, notes, .regions = svg_regions_begin(notes->arena)};
    bool made = svg_page_open(&import.page, text, options->color, notes) &&
                svg_marks_read(&import.marks, &import.page, &import.regions, notes) &&
                make_art(art, &import);
    svg_page_close(&import.page);
    svg_regions_release(&import.regions);
    return made;
}
