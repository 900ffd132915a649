// Shows a round's film, and what it leaves: Kiln directs, and Brawl draws its arena and fighters.
#include "brawl/core/draw/figure.h"
#include "brawl/core/fight/pose.h"
#include "brawl/core/finale/finale.h"

#include <string.h>

KilnStatus show_open(KilnMatch *match, KilnError *error) {
    const KilnStage *stage = match->stage;
    KilnStatus status = KILN_OK;
    for (uint32_t i = 0; i < stage->film_count && match->spectacle && status == KILN_OK; i++) {
        status = kiln_screening_create(stage->films[i], match->world, &match->screenings[i], error);
    }
    return status;
}

void show_close(KilnMatch *match) {
    for (uint32_t i = 0; i < match->stage->film_count && match->screenings; i++) {
        kiln_screening_destroy(match->screenings[i]);
    }
}

KilnScreening *show_screening(const KilnMatch *match) {
    int32_t film = match->spectacle ? match->spectacle->show.film : 0;
    return film > 0 ? match->screenings[film - 1] : NULL;
}

// The two have not moved since the blow, so a film can melt from them whenever it is joined.
static KilnShowing showing_of(const KilnMatch *match) {
    const Round *round = &match->now.round;
    const Finale *finale = &round->finale;
    KilnShowing showing = {finale->spot, kiln_world_seed_named(match->world, "film")};
    for (int role = 0; role < KILN_ROLE_COUNT; role++) {
        const Fighter *fighter = &round->fighters[finale->players[role]];
        Pose pose = role == KILN_KILLER ? pose_of(match, fighter) : (Pose){0};
        KilnPosture *before = &showing.before[role];
        *before = (KilnPosture){.aim = pose.weapon_angle, .facing = fighter->facing < 0 ? -1 : 1};
        memcpy(before->joints, role == KILN_KILLER ? pose.joints : fighter->ragdoll.now,
               sizeof before->joints);
        showing.weapons[role] = profile_node(match, finale->weapons[role]);
    }
    return showing;
}

void show_follow(KilnMatch *match) {
    if (!match->spectacle) {
        return;
    }
    const Round *round = &match->now.round;
    Show *show = &match->spectacle->show;
    if (round->finale.film > 0 && (show->film == 0 || show->round != round->number)) {
        KilnShowing showing = showing_of(match);
        *show = (Show){round->finale.film, round->number};
        kiln_screening_begin(show_screening(match), &showing);
    }
    if (show->film > 0) {
        show->tick = round->finale.film > 0 ? round->finale.time + round->tick - round->decided
                                            : kiln_min(show->tick, INT32_MAX - 1) + 1;
        kiln_screening_seek(show_screening(match), show->tick);
    }
}

void show_forget(KilnMatch *match) {
    if (match->spectacle) {
        match->spectacle->show = (Show){0};
    }
}

void show_copy(KilnMatch *match, const KilnMatch *from) {
    if (show_screening(match)) {
        kiln_screening_copy(show_screening(match), show_screening(from));
    }
}

static void draw_set(const void *context, const KilnView *view, KilnDrawList *list) {
    const KilnMatch *match = context;
    const Finale *finale = &match->now.round.finale;
    kiln_scenery_draw(match->scenery, match->world, view, KILN_LAYER_SKY, KILN_LAYER_FIGHTERS,
                      list);
    kiln_draw_begin(list, kiln_group(kiln_view_transform(view)));
    draw_props(match, view, list);
    for (int32_t player = 0; player < match->players; player++) {
        if (player != finale->players[KILN_KILLER] && player != finale->players[KILN_VICTIM]) {
            draw_wake(match, player, view, list);
            draw_fighter(match, player, view, list);
        }
    }
    kiln_draw_end(list);
    kiln_scenery_draw(match->scenery, match->world, view, KILN_LAYER_OVER, KILN_LAYER_OVER, list);
}

static Figure figure_playing(const KilnMatch *match, const KilnActor *actor, KilnDrawList *list) {
    Figure figure =
        figure_of(match, match->now.round.finale.players[actor->role], *actor, KILN_ACTING, list);
    figure.wearing.no_flashes = actor->no_flashes;
    return figure;
}

static void draw_part(const void *context, const KilnActor *actor, KilnDrawList *list) {
    Figure figure = figure_playing(context, actor, list);
    draw_figure(&figure, KILN_DEPTH_WAKE, KILN_DEPTH_WEAPON);
}

static void draw_loose_weapon(const void *context, const KilnActor *actor, KilnDrawList *list) {
    Figure figure = figure_playing(context, actor, list);
    kiln_outfit_draw_weapon(figure.outfit, &figure.wearing, list);
}

static bool draw_flourish(const void *context, KilnRole role, const KilnFlourish *flourish,
                          KilnDrawList *list) {
    const KilnMatch *match = context;
    return kiln_outfit_flourish(outfit_of(match, match->now.round.finale.players[role]), flourish,
                                list);
}

KilnView show_draw(const KilnMatch *match, KilnShot shot, KilnDrawList *list) {
    KilnProjection projection = {shot.size, (float)match->now.round.tick / KILN_TICK_RATE, shot.lag,
                                 shot.comfort.steadiness, shot.comfort.no_flashes};
    return kiln_screening_draw(
        show_screening(match), projection,
        &(KilnCrew){draw_set, draw_part, match, draw_flourish, draw_loose_weapon}, list);
}

bool show_has_victim(const KilnMatch *match, int32_t player) {
    const Finale *finale = &match->now.round.finale;
    return finale_film(match) && !finale->spot.realm && player == finale->players[KILN_VICTIM];
}

void show_draw_victim(const KilnMatch *match, int32_t player, const KilnView *view,
                      KilnDrawList *list) {
    if (finale_film(match)->handoff.victim != KILN_REMAINS_GONE) {
        kiln_screening_draw_victim(show_screening(match), view,
                                   match->now.round.fighters[player].ragdoll.now,
                                   &(KilnCrew){draw_set, draw_part, match}, list);
    }
}
