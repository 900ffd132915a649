#include "import/svg/fade.h"

enum { MOST_PARTS = 8 }; // Of one mark. Past this, it shows through a little too much.

// Some of a mark, and the share of it that shows through those above.
typedef struct Part {
    SvgRegion region;
    double showing;
} Part;

// Of a gradient that fades, nothing is known to be hidden.
static double least_alpha(const SvgMark *mark) {
    double alpha = 1;
    for (size_t i = 0; i < mark->paint.stop_count; i++) {
        alpha = fmin(alpha, mark->paint.stops[i].color.channels[SVG_ALPHA]);
    }
    return alpha * mark->opacity;
}

static size_t cut_under(SvgRegions *regions, Part parts[MOST_PARTS], size_t count,
                        const SvgMark *over) {
    double alpha = least_alpha(over);
    for (size_t i = 0, known = count; i < known && alpha > 0; i++) {
        if ((alpha < 1 && count == MOST_PARTS) ||
            !svg_regions_meet(regions, parts[i].region, over->region)) {
            continue;
        }
        if (alpha < 1) {
            parts[count++] = (Part){svg_region_within(regions, parts[i].region, over->region),
                                    parts[i].showing * (1 - alpha)};
        }
        parts[i].region = svg_region_without(regions, parts[i].region, over->region);
    }
    return count;
}

void svg_fade_group(SvgRegions *regions, SvgMarks *marks, size_t first, double opacity) {
    size_t count = marks->count - first;
    if (count == 0) {
        return;
    }
    const SvgMark *group =
        kiln_arena_copy(regions->arena, marks->items + first, count * sizeof(SvgMark));
    marks->count = first;
    for (size_t i = 0; i < count; i++) {
        Part parts[MOST_PARTS] = {{group[i].region, 1}};
        size_t part_count = 1;
        for (size_t over = i + 1; over < count; over++) {
            part_count = cut_under(regions, parts, part_count, &group[over]);
        }
        for (const Part *part = parts; part < parts + part_count; part++) {
            SvgMark mark = group[i];
            mark.spine = part == parts && part->region == mark.region ? mark.spine : (SvgLines){0};
            mark.region = part->region;
            mark.outline = false;
            mark.opacity *= opacity * part->showing / (1 - opacity * (1 - part->showing));
            if (svg_region_parts(regions, mark.region) > 0) {
                svg_marks_add(regions->arena, marks, mark);
            }
        }
    }
}
