#include "gate/census.h"

#include <string.h>

enum { MOST_COMMANDS = 65536 };

Census census_tally(const KilnDocument *document, KilnColors sought, KilnArena *arena) {
    Census census = {kiln_document_film(document), kiln_document_cosmetic(document),
                     .sought = sought, .source_count = document->node_count + 1};
    census.shapes = KILN_NEW(arena, uint32_t, census.source_count);
    census.stained = KILN_NEW(arena, bool, census.source_count);
    return census;
}

Census census_create(const KilnDocument *document, KilnColors sought, KilnArena *arena) {
    Census census = census_tally(document, sought, arena);
    kiln_draw_list_init(&census.list, arena, MOST_COMMANDS);
    census.list.origins = KILN_NEW(arena, KilnOrigin, census.list.capacity);
    return census;
}

bool colors_hold(KilnColors colors, KilnColor color, int32_t tolerance) {
    for (uint32_t i = 0; i < colors.count && color.a > 0; i++) {
        KilnColor held = colors.items[i];
        if (kiln_abs(color.r - held.r) <= tolerance && kiln_abs(color.g - held.g) <= tolerance &&
            kiln_abs(color.b - held.b) <= tolerance) {
            return true;
        }
    }
    return false;
}

static bool has_area(KilnTransform transform) {
    KilnRect unit = kiln_rect_transform((KilnRect){{0, 0}, {1, 1}}, transform);
    return unit.max.x > unit.min.x && unit.max.y > unit.min.y;
}

static void count_shape(Census *census, uint32_t source, KilnPaint paint) {
    KilnColor end = paint.kind == KILN_PAINT_FLAT ? paint.color : paint.end_color;
    if (paint.color.a > 0 || end.a > 0) {
        census->shapes[source]++;
        int32_t tolerance = (census->film || census->worn) && source > 0 ? FILM_BLOOD_TOLERANCE : 0;
        census->stained[source] |= colors_hold(census->sought, paint.color, tolerance) ||
                                   colors_hold(census->sought, end, tolerance);
    }
}

static void count_glaze(Census *census, uint32_t source, const KilnGlaze *glaze) {
    for (const KilnWash *wash = glaze->washes; wash < glaze->washes + glaze->count; wash++) {
        bool single = wash->kind == KILN_WASH_FLAT || wash->kind == KILN_WASH_BAND;
        for (size_t i = 0; i < (single ? 1 : KILN_COUNT(wash->colors)) && wash->strength > 0; i++) {
            census->stained[source] |=
                colors_hold(census->sought, wash->colors[i], FILM_BLOOD_TOLERANCE);
        }
    }
}

// A picture's commands have no origins of their own, and take `source`.
static void count_commands(Census *census, const KilnCommand *commands, uint32_t count,
                           const KilnOrigin *origins, uint32_t source) {
    uint32_t hidden = 0; // Groups that are open, from the outermost that cannot be seen.
    for (uint32_t i = 0; i < count; i++) {
        const KilnCommand *command = &commands[i];
        if (origins) {
            bool own = origins[i].film == census->film && origins[i].worn == census->worn;
            source = own ? origins[i].block : 0;
        }
        if (command->kind == KILN_DRAW_BEGIN_GROUP) {
            const KilnGroup *group = command->group;
            hidden += hidden > 0 || group->opacity <= 0 || !has_area(group->transform);
            if (hidden == 0 && group->glaze) {
                count_glaze(census, source, group->glaze);
            }
        } else if (command->kind == KILN_DRAW_END_GROUP) {
            hidden -= hidden > 0;
        } else if (hidden == 0 && command->kind != KILN_DRAW_PICTURE) {
            count_shape(census, source, command->paint);
        } else if (hidden == 0 && has_area(command->placed.transform)) {
            const KilnPicture *picture = command->placed.picture;
            count_commands(census, picture->commands, picture->count, NULL, source);
        }
    }
}

void census_count(Census *census, const KilnDrawList *frame) {
    memset(census->shapes, 0, census->source_count * sizeof *census->shapes);
    memset(census->stained, 0, census->source_count * sizeof *census->stained);
    count_commands(census, frame->commands, frame->count, frame->origins, 0);
}

void census_take(Census *census, const KilnGame *game, const KilnMatch *match) {
    kiln_draw_list_clear(&census->list);
    game->draw(match, (KilnShot){{1280, 720}, .whole_map = true}, &census->list);
    census_count(census, &census->list);
}
