// The cells of a cosmetic's sheet that are cut from the game's own frames: arenas, a film, a card.
#include "gate/builtin.h"
#include "gate/fitting.h"
#include "studio/arenas.h"
#include "studio/wear/attire.h"
#include "studio/wear/lookbook.h"

#include <math.h>
#include <string.h>

enum { MOST_ARENAS = 6, FILM_CELLS = 3 };

#define FRAME_SIZE ((KilnPoint){1280, 720})
#define PAIR_GAP 1.3F // From the middle of an arena's cell to each of its two figures, in metres.

typedef struct Location {
    const KilnGame *game;
    KilnStage *stage;
    KilnMatch *match;
} Location;

static bool enter(Lookbook *book, KilnStageDesc stage, KilnMatchDesc match, Location *location) {
    const Preview *preview = book->preview;
    const KilnGame *game = preview->call->game;
    KilnError error;
    *location = (Location){game};
    stage.variant = preview->content.variant;
    match.seed = preview->desc.seed;
    match.drawn = true;
    return (game->stage_open(&stage, &location->stage, &error) == KILN_OK &&
            game->match_start(location->stage, &match, &location->match, &error) == KILN_OK) ||
           call_fail(preview->call, "game-failed", NULL, "%s", error.message);
}

static void leave(Location *location) {
    if (location->match) {
        location->game->match_end(location->match);
    }
    if (location->stage) {
        location->game->stage_close(location->stage);
    }
}

// The middle of the safe ground that is nearest to the middle of the view.
static KilnPoint find_ground(const Location *location, KilnPoint wanted) {
    KilnSurvey survey =
        location->game->survey ? location->game->survey(location->stage) : (KilnSurvey){0};
    KilnPoint best = wanted;
    float least = INFINITY;
    for (const KilnFoothold *spot = survey.footholds;
         spot < survey.footholds + survey.foothold_count; spot++) {
        float distance = kiln_point_length(kiln_point_sub(kiln_point(spot->at), wanted));
        uint32_t sides = 0;
        for (uint32_t i = 0; i < survey.foothold_count && spot->safe && distance < least; i++) {
            KilnVec2 other = survey.footholds[i].at;
            float apart = kiln_float(other.x - spot->at.x);
            bool under = other.y == spot->at.y && fabsf(fabsf(apart) - PAIR_GAP) < 0.4F;
            sides |= under ? 1U << (apart > 0) : 0;
        }
        if (sides == 3) {
            least = distance;
            best = kiln_point(spot->at);
        }
    }
    return best;
}

// The arena is empty, so that the camera is as far off as it goes, and two models stand in it.
static bool draw_arena(Lookbook *book, const Arena *arena, KilnRect cell) {
    Preview *preview = book->preview;
    Location location;
    bool drawn = enter(book, arena->stage, (KilnMatchDesc){0}, &location);
    if (drawn) {
        kiln_draw_list_clear(&preview->list);
        KilnView view = location.game->draw(location.match, (KilnShot){FRAME_SIZE}, &preview->list);
        KilnPicture frame = {preview->list.commands, preview->list.count, {.max = FRAME_SIZE}};
        KilnTransform world = kiln_view_transform(&view);
        KilnPoint ground = find_ground(&location, view.centre);
        KilnPoint middle = kiln_transform_apply(world, kiln_point_offset(ground, 0, 0.95F));

        KilnDrawList *list = lookbook_begin(book);
        booth_begin_fitted(list, rect_about(middle, rect_size(cell)), cell);
        kiln_draw_picture(list, &frame, kiln_translation((KilnPoint){0}));
        for (uint32_t side = 0; side < 2; side++) {
            Tableau tableau = preview->tableau;
            tableau.model.player = side % preview->booth.players;
            KilnPoint at = kiln_point_offset(ground, side ? PAIR_GAP : -PAIR_GAP, 0);
            kiln_draw_begin(
                list, kiln_group(kiln_transform_compose(world, kiln_transform(at, 0, 1, side))));
            booth_draw(&preview->booth, &tableau, list);
            kiln_draw_end(list);
        }
        kiln_draw_end(list);
        drawn = lookbook_end(
            book, cell,
            kiln_arena_print(preview->call->arena, "play size  \u00b7  %s", arena->name));
    }
    leave(&location);
    return drawn;
}

bool lookbook_draw_arenas(Lookbook *book, KilnRect area) {
    Call *call = book->preview->call;
    Arenas arenas = call_has_option(call, "arena") && call_given(call, "arena")
                        ? (Arenas){&book->preview->content.arena, 1}
                        : arenas_stock(call);
    size_t count = arenas.count < MOST_ARENAS ? arenas.count : MOST_ARENAS;
    bool drawn = true;
    for (size_t i = 0; i < count && drawn; i++) {
        drawn = draw_arena(book, &arenas.items[i], lookbook_column(area, i, count));
    }
    return drawn;
}

// A film, loaded, and the round of its rehearsal that has the right weapon.
typedef struct Feature {
    KilnStageDesc desc;
    Content content;
    uint32_t round;
    bool own;
} Feature;

// False when it never has a weapon that the item is a skin for.
static bool cast_weapon(const Preview *preview, Feature *feature) {
    const KilnFilm *film = content_film(&feature->content);
    const KilnEngine *engine = preview->call->engine;
    const KilnCosmetic *item = preview->tableau.cosmetic;
    const KilnNode *held = booth_weapon(&preview->booth, &preview->tableau.model);
    bool found = item->slot != KILN_WEAR_WEAPON;
    for (uint32_t turn = kiln_film_weapon_count(film, engine); turn-- > 0;) {
        const KilnNode *weapon = kiln_film_weapon(film, engine, turn);
        if (weapon == held || (!found && kiln_cosmetic_skins(item, weapon))) {
            feature->round = rehearsal_round(turn, false);
            found = true;
        }
    }
    return found;
}

static bool load_feature(const Preview *preview, Feature *feature) {
    Arena film = {preview->content.file, feature->desc};
    content_release(preview->call, &feature->content);
    feature->content = (Content){.switched = true, .variant = preview->content.variant};
    return arena_open(preview->call, &film, &feature->content) && cast_weapon(preview, feature);
}

// The skin's own, or else the first of the game's that shows the item.
static bool choose_feature(const Preview *preview, Feature *feature) {
    Call *call = preview->call;
    feature->own =
        attire_find_film(call, &preview->content, preview->tableau.cosmetic, &feature->desc) &&
        load_feature(preview, feature);
    bool found = feature->own;
    for (uint32_t i = 0; i < call->game->builtin_count && !found; i++) {
        const KilnBuiltin *builtin = &call->game->builtins[i];
        if (strncmp(builtin->name, "film/", strlen("film/")) == 0) {
            const char *id = builtin_id(builtin, call->arena);
            feature->desc = (KilnStageDesc){builtin_pack(call->engine, builtin, id, call->arena),
                                            id, preview->content.variant};
            found = load_feature(preview, feature);
        }
    }
    return found;
}

static bool draw_notice(Lookbook *book, KilnRect cell, const char *caption) {
    kiln_draw_rect(lookbook_begin(book), cell, 0, kiln_flat(kiln_rgb(0x201d39)));
    return lookbook_end(book, cell, caption);
}

// For what is knocked off, that is as it flies.
static KilnTicks telling_tick(const KilnFilm *film, const KilnCosmetic *item) {
    for (const KilnFilmCue *cue = film->cues; cue < film->cues + film->cue_count; cue++) {
        bool high = cue->wound.given && cue->wound.value <= KILN_JOINT_NECK;
        if (item->rule.mode == KILN_FILM_KNOCKS_OFF && (high || cue->kind == KILN_CUE_FALL)) {
            return cue->moment.screen + KILN_TICK_RATE / 6;
        }
    }
    return rehearsal_climax(film);
}

static bool draw_frames(Lookbook *book, const Feature *feature, const Location *location,
                        KilnRect area, bool brief) {
    Preview *preview = book->preview;
    KilnArena *arena = preview->call->arena;
    const KilnFilm *film = content_film(&feature->content);
    const KilnHeader *header = &feature->content.scene->document->header;
    KilnTicks climax = rehearsal_climax(film);
    KilnTicks first = film->cue_count > 0 ? film->cues[0].moment.screen : climax;
    KilnTicks times[FILM_CELLS] = {kiln_min(first, climax / 2),
                                   telling_tick(film, preview->tableau.cosmetic),
                                   (climax + 3 * (film->length - 1)) / 4};
    bool wanted = *preview->tableau.cosmetic->film && !feature->own;
    const char *whose = feature->own ? "its film" : wanted ? "not its own film" : "film";
    const KilnInput idle[KILN_MAX_PLAYERS] = {0};
    bool drawn = true;
    KilnTicks tick = 0;
    size_t count = brief ? 1 : FILM_CELLS;
    for (size_t i = 0; i < count && drawn; i++) {
        for (; tick < times[brief ? 1 : i]; tick++) {
            location->game->step(location->match, idle);
        }
        KilnRect cell = lookbook_column(area, i, count);
        KilnRect screen = {
            .max = {FRAME_SIZE.x, FRAME_SIZE.x * rect_size(cell).y / rect_size(cell).x}};
        KilnDrawList *list = lookbook_begin(book);
        booth_begin_fitted(list, screen, cell);
        location->game->draw(location->match, (KilnShot){screen.max}, list);
        kiln_draw_end(list);
        drawn = lookbook_end(book, cell,
                             kiln_arena_print(arena, "%s  \u00b7  %s at %.1fs", whose,
                                              *header->name ? header->name : header->id,
                                              (double)tick / KILN_TICK_RATE));
    }
    return drawn;
}

bool lookbook_draw_film(Lookbook *book, KilnRect area, bool brief) {
    Preview *preview = book->preview;
    Call *call = preview->call;
    Feature feature = {0};
    Location location = {0};
    bool drawn = false;
    if (rehearsal_lacks(call->game) || !choose_feature(preview, &feature)) {
        drawn = !call->failed && draw_notice(book, area, "no film shows it");
    } else {
        KilnStageDesc stage = rehearsal_stage(&feature.desc, &preview->content.arena, call->arena);
        KilnMatchDesc match = {KILN_ROLE_COUNT, KILN_KIND(KILN_ROLE_COUNT) - 1,
                               .first_round = feature.round};
        drawn = enter(book, stage, match, &location) &&
                attire_dress(call, &preview->content, location.match, match.players) &&
                (call->game->report(location.match).film.refusal == KILN_FITS
                     ? draw_frames(book, &feature, &location, area, brief)
                     : draw_notice(book, area, "the film fits nowhere in this arena"));
    }
    leave(&location);
    content_release(call, &feature.content);
    return drawn;
}

// What holds the commands that cosmetics drew, in pixels.
static KilnRect find_worn(const KilnDrawList *frame, KilnArena *arena) {
    KilnDrawList worn = {.commands = KILN_NEW(arena, KilnCommand, frame->count)};
    for (uint32_t i = 0; i < frame->count; i++) {
        if (frame->origins[i].worn || frame->commands[i].kind >= KILN_DRAW_BEGIN_GROUP) {
            worn.commands[worn.count++] = frame->commands[i];
        }
    }
    return kiln_draw_list_bounds(&worn, 0);
}

// Only the game knows where its cards are, so one player wears the plate alone, and it is looked
// for.
bool lookbook_draw_card(Lookbook *book, const KilnCosmetic *plate, KilnRect cell) {
    Preview *preview = book->preview;
    Call *call = preview->call;
    Content alone = preview->content;
    KilnStageDesc item = content_own_desc(&alone);
    item.id = plate->document->header.id;
    alone.worn = (KilnLoadout){0};
    fitting_add(&alone.worn, &item, call->arena);

    Location location;
    uint32_t players = (uint32_t)alone.fewest;
    bool drawn = enter(book, content_stage_desc(&alone),
                       (KilnMatchDesc){players, KILN_KIND(players) - 1}, &location) &&
                 attire_dress(call, &alone, location.match, 1);
    if (drawn) {
        const KilnInput idle[KILN_MAX_PLAYERS] = {0};
        for (KilnTicks tick = 0; tick < BOOTH_IN_ACTION; tick++) {
            call->game->step(location.match, idle);
        }
        KilnDrawList *frame = &preview->list;
        kiln_draw_list_clear(frame);
        frame->origins = KILN_NEW(call->arena, KilnOrigin, frame->capacity);
        call->game->draw(location.match, (KilnShot){FRAME_SIZE, .hud = true}, frame);
        KilnRect found = find_worn(frame, call->arena);
        KilnPicture picture = {frame->commands, frame->count, {.max = FRAME_SIZE}};
        frame->origins = NULL;

        KilnRect area = rect_is_empty(found) ? picture.bounds : rect_scaled(found, 1.4F);
        KilnDrawList *list = lookbook_begin(book);
        booth_begin_fitted(list, area, cell);
        kiln_draw_picture(list, &picture, kiln_translation((KilnPoint){0}));
        kiln_draw_end(list);
        drawn = lookbook_end(book, cell, "on a player's card");
    }
    leave(&location);
    return drawn;
}
