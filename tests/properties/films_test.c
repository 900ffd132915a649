// Seeded random valid films, of every block at the ends of its ranges, at all three gore levels.
#include "screenplay.h"

#include "brawl/core/draw/figure.h"
#include "brawl/core/finale/finale.h"
#include "document/engine.h"
#include "support/theatre.h"

#include <math.h>
#include <stdio.h>

enum { LEVELS = 3, MOST_BLOCKS = 256, TICKS_AFTER = 40, ARENA_COMMANDS = 1024 };

// One film at one level, and all that has been seen in its frames.
typedef struct Viewing {
    KilnStage *stage;
    KilnMatch *match;
    const KilnFilm *film;
    KilnDrawList list;
    KilnPoint heads[KILN_ROLE_COUNT]; // Of the last whole bodies to be drawn.
    bool blood, cuts, dropped, infinite;
} Viewing;

static bool used[MOST_BLOCKS];

static void note_art(Viewing *viewing, const KilnNode *node) {
    const KilnBlock *block = node->block;
    uint32_t flags = block->implies && !block->tempers_gore ? block->implies(node->params) : 0;
    viewing->blood |=
        flags & KILN_KIND(KILN_CONTENT_BLOOD) || strcmp(block->name, "film.blood") == 0;
    viewing->cuts |= flags & KILN_KIND(KILN_CONTENT_CUTS);
}

static bool are_finite(const void *numbers, size_t size) {
    bool finite = true;
    for (size_t i = 0; i < size / sizeof(float); i++) {
        finite &= isfinite(((const float *)numbers)[i]) != 0;
    }
    return finite;
}

#define FINITE(value) are_finite(&(value), sizeof(value))

static bool is_finite(const KilnCommand *command) {
    switch (command->kind) {
    case KILN_DRAW_CAPSULE:
        return FINITE(command->capsule);
    case KILN_DRAW_CIRCLE:
    case KILN_DRAW_GLOW:
        return FINITE(command->disc);
    case KILN_DRAW_ELLIPSE:
        return FINITE(command->ellipse);
    case KILN_DRAW_BOX:
        return FINITE(command->box);
    case KILN_DRAW_TRIANGLE:
    case KILN_DRAW_QUAD:
        return FINITE(command->corners);
    case KILN_DRAW_RING:
    case KILN_DRAW_ARC:
        return FINITE(command->arc);
    case KILN_DRAW_STAR:
        return are_finite(&command->star, offsetof(KilnStar, tips));
    case KILN_DRAW_PATH:
        return are_finite(command->path.points, command->path.count * sizeof(KilnPoint));
    case KILN_DRAW_STROKE:
        return FINITE(command->stroke.width) &&
               are_finite(command->stroke.points, command->stroke.count * sizeof(KilnPoint));
    case KILN_DRAW_TEXT:
        return FINITE(command->label.at) && FINITE(command->label.size) &&
               FINITE(command->label.max_width) && FINITE(command->label.grow);
    case KILN_DRAW_PICTURE:
        return FINITE(command->placed.transform);
    case KILN_DRAW_BEGIN_GROUP:
        return FINITE(command->group->transform) && FINITE(command->group->tone) &&
               FINITE(command->group->opacity) &&
               (!command->group->clipped || FINITE(command->group->clip));
    case KILN_DRAW_END_GROUP:
        break;
    }
    return true;
}

// A rig is known by its picture, whichever block draws that.
static void inspect(Viewing *viewing, const KilnCommand *command) {
    const KilnDocument *document = viewing->film->document;
    viewing->infinite |=
        !is_finite(command) || !FINITE(command->paint.from) || !FINITE(command->paint.to);
    viewing->blood |= command->kind < KILN_DRAW_PICTURE &&
                      memcmp(&command->paint.color, &viewing->film->blood, 3) == 0;
    if (command->kind != KILN_DRAW_PICTURE) {
        return;
    }
    const KilnPicture *picture = command->placed.picture;
    for (uint32_t i = 0; i < document->node_count; i++) {
        if (document->nodes[i].picture == picture) {
            note_art(viewing, &document->nodes[i]);
        }
    }
    for (uint32_t i = 0; i < picture->count; i++) {
        inspect(viewing, &picture->commands[i]);
    }
}

static void inspect_frame(Viewing *viewing) {
    KilnDrawList *list = &viewing->list;
    viewing->dropped |= list->dropped > 0;
    for (uint32_t i = 0; i < list->count; i++) {
        KilnOrigin origin = list->origins[i];
        inspect(viewing, &list->commands[i]);
        if (origin.film && origin.block > 0 && list->commands[i].kind < KILN_DRAW_BEGIN_GROUP) {
            note_art(viewing, &viewing->film->document->nodes[origin.block - 1]);
        }
    }
    kiln_draw_list_clear(list);
}

static void draw_no_arena(const void *context, const KilnView *view, KilnDrawList *list) {
    (void)context;
    (void)view;
    (void)list;
}

// A head that is drawn again, over the other body, is no piece.
static void watch_actor(const void *context, const KilnActor *actor, KilnDrawList *list) {
    Viewing *viewing = (Viewing *)context;
    KilnPoint head = actor->joints[KILN_JOINT_HEAD];
    KilnPoint *last = &viewing->heads[actor->role];
    if (actor->bones == KILN_WHOLE_BODY) {
        *last = head;
    } else {
        viewing->cuts |=
            actor->bones != KILN_KIND(KILN_JOINT_HEAD) || head.x != last->x || head.y != last->y;
    }
    Figure figure = figure_of(viewing->match, NOBODY, *actor, KILN_ACTING, list);
    draw_figure(&figure, KILN_DEPTH_WAKE, KILN_DEPTH_WEAPON);
}

// With no arena, the frame must fit in the capacity that the film asks for itself.
static void watch_film(Viewing *viewing, float lag) {
    KilnScreening *screening = show_screening(viewing->match);
    KilnCrew crew = {draw_no_arena, watch_actor, viewing};
    KilnDrawList whole = viewing->list;
    viewing->list.capacity = kiln_film_capacity(viewing->film, 0);
    viewing->list.data_capacity = whole.data_capacity / whole.capacity * viewing->list.capacity;
    if (finale_is_playing(viewing->match)) {
        kiln_screening_draw(screening, (KilnProjection){{640, 360}, .lag = lag}, &crew,
                            &viewing->list);
    } else {
        KilnView view = {{640, 360}, .scale = 20};
        kiln_screening_draw_marks(screening, &view, &viewing->list);
        kiln_screening_draw_victim(screening, &view,
                                   viewing->match->now.round.fighters[KILN_VICTIM].ragdoll.now,
                                   &crew, &viewing->list);
    }
    inspect_frame(viewing);
    viewing->list = whole;
}

static void watch_tick(Viewing *viewing, KilnTicks tick, bool every_frame) {
    const KilnActor *actors = kiln_screening_instant(show_screening(viewing->match))->actors;
    viewing->cuts |= (actors[KILN_KILLER].bones & actors[KILN_VICTIM].bones) != KILN_WHOLE_BODY;
    if (every_frame || tick % 5 == 0) {
        watch_film(viewing, tick % 2 ? 0.4F : 0);
    }
    if (tick % 20 == 0) {
        brawl_game.draw(viewing->match, (KilnShot){{640, 360}}, &viewing->list);
        brawl_game.listen(viewing->match, &(KilnSoundList){0});
        inspect_frame(viewing);
    }
}

static void viewing_open(Viewing *viewing, KilnBytes pack, KilnGore gore, int seed,
                         KilnArena *arena) {
    KilnMatchDesc desc = {2, 3, .seed = (uint64_t)seed, .first_round = (uint32_t)seed / 2 % 18,
                          .drawn = true};
    viewing->stage =
        theatre_stage(pack, "film", (KilnVariant){gore, (KilnTier)(seed / 3 % 3)}, (KilnBytes){0});
    viewing->film = viewing->stage->films[0];
    assert_int_equal(brawl_game.match_start(viewing->stage, &desc, &viewing->match, NULL), KILN_OK);
    uint32_t capacity = kiln_film_capacity(viewing->film, ARENA_COMMANDS);
    assert_true(kiln_draw_list_init(&viewing->list, arena, capacity));
    viewing->list.origins = KILN_NEW(arena, KilnOrigin, capacity);
}

// Gives what is wrong, or NULL. Low gore is seen in every frame, and the others in a sample.
static const char *watch(Viewing viewings[LEVELS]) {
    for (KilnTicks tick = 0; tick < viewings[0].film->length + TICKS_AFTER; tick++) {
        for (Viewing *viewing = viewings; viewing < viewings + LEVELS; viewing++) {
            if (brawl_game.hash(viewing->match) != brawl_game.hash(viewings[0].match)) {
                return "the match differs between gore levels";
            }
            if (show_screening(viewing->match)) {
                watch_tick(viewing, tick, viewing == &viewings[KILN_GORE_LOW]);
            }
            if (viewing->dropped || viewing->infinite) {
                return viewing->dropped ? "a frame does not fit" : "a number is not finite";
            }
        }
        for (int level = 0; level < LEVELS; level++) {
            brawl_game.step(viewings[level].match, (KilnInput[KILN_MAX_PLAYERS]){0});
        }
    }
    return viewings[KILN_GORE_LOW].blood     ? "low gore has blood"
           : viewings[KILN_GORE_LOW].cuts    ? "low gore has a cut"
           : viewings[KILN_GORE_MEDIUM].cuts ? "medium gore has a cut"
                                             : NULL;
}

static void note_blocks(const KilnEngine *engine, const KilnDocument *document) {
    for (uint32_t i = 0; i < engine->block_count; i++) {
        for (uint32_t j = 0; j < document->node_count; j++) {
            used[i] |= strcmp(document->nodes[j].block->name, engine->blocks[i]->name) == 0;
        }
    }
}

// A block that pins a file cannot be made up.
static void assert_every_block_was_used(const KilnEngine *engine) {
    for (uint32_t i = 0; i < engine->block_count; i++) {
        const KilnBlock *block = engine->blocks[i];
        if (!used[i] && !block->asset &&
            kiln_block_allowed(block, kiln_engine_kind(engine, "film"))) {
            fail_msg("no film had a %s", block->name);
        }
    }
}

// KILN_SEED plays one film, and prints it first.
TEST(no_valid_film_breaks_the_ladder_the_match_or_a_frame) {
    const char *only = getenv("KILN_SEED");
    int first = only ? (int)strtol(only, NULL, 10) : 0;
    int count = only ? 1 : test_repeats(24, 3000);
    int bloody = 0;
    int cut = 0;
    KilnEngine *engine = brawl_engine();
    assert_true(engine->block_count <= MOST_BLOCKS);
    for (int seed = first; seed < first + count; seed++) {
        KilnArena arena = {0};
        json_t *film = invent_film(engine, seed, &arena);
        if (only) {
            json_dumpf(film, stdout, JSON_COMPACT);
            fflush(stdout);
        }
        KilnBytes pack = compile_json(engine, film, &arena);
        Viewing viewings[LEVELS] = {0};
        for (int level = 0; level < LEVELS; level++) {
            viewing_open(&viewings[level], pack, (KilnGore)level, seed, &arena);
        }
        const char *fault = watch(viewings);
        if (fault) {
            fail_msg("KILN_SEED=%d: %s", seed, fault);
        }
        bloody += viewings[KILN_GORE_MEDIUM].blood;
        cut += viewings[KILN_GORE_EXTREME].cuts;
        if (show_screening(viewings[0].match)) {
            note_blocks(engine, viewings[0].film->document);
        }
        for (int level = 0; level < LEVELS; level++) {
            brawl_game.match_end(viewings[level].match);
            brawl_game.stage_close(viewings[level].stage);
        }
        json_decref(film);
        kiln_arena_release(&arena);
    }

    // The same eyes do find gore where it is allowed.
    assert_true(only || (bloody >= count / 4 && cut >= count / 2));
    if (getenv("KILN_SOAK") && !only) {
        assert_every_block_was_used(engine);
    }
    kiln_engine_destroy(engine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_valid_film_breaks_the_ladder_the_match_or_a_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
