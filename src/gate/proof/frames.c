// Compares both sides' draw lists shape by shape, however their pictures and groups are nested.
#include "gate/proof/film.h"
#include "gate/proof/worn.h"

enum { MOST_COMMANDS = 65536, AFTERMATH_SCALE = 64 }; // The second is in pixels a metre.

// A list of commands that is being read, and the setting that it is read in.
typedef struct Level {
    const KilnCommand *next, *end;
    Setting setting;
    const KilnGlaze *glaze;
} Level;

// Yields a draw list's shapes in painting order.
typedef struct Walk {
    const KilnDrawList *list;
    Level levels[KILN_MAX_DRAW_DEPTH + 1];
    uint32_t depth, origin;
} Walk;

typedef struct Frames {
    KilnDrawList lists[SIDES];
} Frames;

static void walk_begin(Walk *walk, const KilnDrawList *list) {
    Setting screen = {kiln_translation((KilnPoint){0, 0}),
                      kiln_tone_saturate(1),
                      1,
                      {{0, 0}, {PROOF_WIDTH, PROOF_HEIGHT}}};
    walk->list = list;
    walk->levels[0] = (Level){list->commands, list->commands + list->count, screen};
    walk->depth = 0;
}

static void skip_group(Level *level) {
    for (uint32_t open = 1; open > 0; level->next++) {
        open += level->next->kind == KILN_DRAW_BEGIN_GROUP;
        open -= level->next->kind == KILN_DRAW_END_GROUP;
    }
}

// A renderer skips what lies too deep, and so does this.
static void enter(Walk *walk, const KilnCommand *command) {
    Level *outer = &walk->levels[walk->depth];
    bool group = command->kind == KILN_DRAW_BEGIN_GROUP;
    if (walk->depth == KILN_MAX_DRAW_DEPTH) {
        if (group) {
            skip_group(outer);
        }
    } else if (group) {
        walk->levels[++walk->depth] =
            (Level){outer->next, outer->end, setting_within(&outer->setting, command->group),
                    command->group->glaze ? command->group->glaze : outer->glaze};
    } else {
        const KilnPicture *picture = command->placed.picture;
        Level *inner = &walk->levels[++walk->depth];
        *inner = (Level){picture->commands, picture->commands + picture->count, outer->setting,
                         outer->glaze};
        inner->setting.transform =
            kiln_transform_compose(outer->setting.transform, command->placed.transform);
    }
}

// Its command is NULL after the last. It is valid until the next is asked for.
static Shape walk_on(Walk *walk) {
    for (;;) {
        Level *level = &walk->levels[walk->depth];
        if (level->next == level->end) {
            if (walk->depth == 0) {
                return (Shape){0};
            }
            walk->depth--;
            continue;
        }
        const KilnCommand *command = level->next++;
        if (level->end == walk->levels[0].end) {
            walk->origin = (uint32_t)(command - walk->list->commands);
        }
        if (command->kind == KILN_DRAW_END_GROUP) {
            walk->levels[--walk->depth].next = level->next;
        } else if (command->kind == KILN_DRAW_BEGIN_GROUP || command->kind == KILN_DRAW_PICTURE) {
            enter(walk, command);
        } else {
            return (Shape){command, &level->setting, walk->origin, level->glaze};
        }
    }
}

static void draw_side(Duet *duet, int side) {
    KilnDrawList *list = &duet->frames->lists[side];
    kiln_draw_list_clear(list);
    if (duet->draw) {
        duet->draw(duet, side, list);
        return;
    }
    KilnScreening *aftermath = duet->sides[side].aftermath;
    if (aftermath) {
        KilnPoint origin = kiln_point(kiln_screening_instant(aftermath)->showing->spot.origin);
        KilnView view = {{PROOF_WIDTH, PROOF_HEIGHT}, origin, AFTERMATH_SCALE};
        kiln_draw_begin(list, kiln_group(kiln_view_transform(&view)));
        kiln_screening_draw_marks(aftermath, &view, list);
        kiln_draw_end(list);
        return;
    }
    KilnShot shot = {{PROOF_WIDTH, PROOF_HEIGHT}, .hud = true, duet->lag, duet->comfort};
    duet->game->draw(duet->sides[side].match, shot, list);
}

// The frame is drawn again, this time noting which block draws what, unless it did so before.
static KilnOrigin find_origin(Duet *duet, Shape shape) {
    KilnDrawList *list = &duet->frames->lists[DOCUMENT];
    if (!shape.command) {
        return (KilnOrigin){0};
    }
    if (!list->origins) {
        list->origins = KILN_NEW(duet->arena, KilnOrigin, list->capacity);
        draw_side(duet, DOCUMENT);
    }
    return list->origins[shape.origin];
}

static uint32_t count_shapes(const KilnDrawList *list) {
    Walk walk;
    uint32_t count = 0;
    for (walk_begin(&walk, list); walk_on(&walk).command;) {
        count++;
    }
    return count;
}

// A camera has a moment at nearly every cue, and has been compared already.
static bool draws(const KilnNode *node) {
    bool camera = node->block->film && node->block->film->frame;
    return (node->block->draw || node->block->dress) && !camera;
}

// When a film or a cosmetic has too few shapes, the one that stands in their place is not to blame.
static const KilnNode *find_owner(Duet *duet, const Shape shapes[SIDES]) {
    const KilnDrawList *lists = duet->frames->lists;
    const KilnNode *nodes = duet->sides[DOCUMENT].scene->document->nodes;
    KilnOrigin origin = find_origin(duet, shapes[DOCUMENT]);
    bool fewer = count_shapes(&lists[DOCUMENT]) < count_shapes(&lists[BUILTIN]);
    if (duet_is_of_cosmetics(duet)) {
        return origin.worn && !fewer ? blame_garment(duet, &nodes[origin.block - 1], shapes) : NULL;
    }
    if (!duet_is_of_films(duet)) {
        return origin.block ? &nodes[origin.block - 1] : NULL;
    }
    const KilnInstant *now = instant_of(duet, DOCUMENT);
    if (fewer) {
        const KilnNode *absent = blame_absence(now, draws);
        if (absent) {
            return own_node(duet, absent);
        }
    }
    return origin.block && origin.film ? &nodes[origin.block - 1]
                                       : own_node(duet, blame_finish(now, origin.block > 0));
}

static bool report(Duet *duet, const Shape shapes[SIDES]) {
    Mismatch mismatch = {"drawing", "a shape"};
    for (int side = 0; side < SIDES; side++) {
        mismatch.values[side] =
            shapes[side].command ? shape_describe(shapes[side], duet->arena) : "nothing";
    }
    mismatch.node = find_owner(duet, shapes);
    return duet_differ(duet, mismatch);
}

// A shape that is out of view is passed over when the other side has no match for it.
bool frames_differ(Duet *duet) {
    if (!duet->frames) {
        duet->frames = KILN_NEW(duet->arena, Frames, 1);
        kiln_draw_list_init(&duet->frames->lists[DOCUMENT], duet->arena, MOST_COMMANDS);
        kiln_draw_list_init(&duet->frames->lists[BUILTIN], duet->arena, MOST_COMMANDS);
        if (duet_is_of_cosmetics(duet)) {
            duet->frames->lists[DOCUMENT].origins =
                KILN_NEW(duet->arena, KilnOrigin, MOST_COMMANDS);
        }
    }
    const KilnOrigin *origins = duet->frames->lists[DOCUMENT].origins;
    Walk walks[SIDES];
    Shape shapes[SIDES];
    for (int side = 0; side < SIDES; side++) {
        draw_side(duet, side);
        walk_begin(&walks[side], &duet->frames->lists[side]);
        shapes[side] = walk_on(&walks[side]);
    }
    while (shapes[DOCUMENT].command || shapes[BUILTIN].command) {
        bool both = shapes[DOCUMENT].command && shapes[BUILTIN].command &&
                    shapes_match(shapes[DOCUMENT], shapes[BUILTIN]);
        bool moved = false;
        duet->result->worn_shapes += both && origins && origins[shapes[DOCUMENT].origin].worn;
        for (int side = 0; side < SIDES; side++) {
            if (both || (!moved && shapes[side].command && !shape_is_in_view(shapes[side]))) {
                shapes[side] = walk_on(&walks[side]);
                moved = true;
            }
        }
        if (!moved) {
            return report(duet, shapes);
        }
        duet->result->shapes += both;
    }
    return false;
}
