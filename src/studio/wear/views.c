#include "studio/wear/views.h"

#include "gate/fitting.h"
#include "studio/wear/attire.h"

#include <string.h>

enum { POSE_STEP = 9 };

static void add(const Booth *booth, Views *views, Tableau tableau, const char *caption) {
    views->items = kiln_arena_grow(booth->call->arena, views->items, views->count, sizeof(View));
    views->items[views->count++] = (View){tableau, caption};
}

static bool shows_in(const Booth *booth, uint32_t pose) {
    KilnOccasion occasion = booth->call->game->poses[pose].occasion;
    bool shows = false;
    for (uint32_t i = 0; attire_item(booth->outfit, i); i++) {
        const KilnCosmetic *item = attire_item(booth->outfit, i);
        shows |= kiln_cosmetic_shows(item, occasion, fitting_weapon(booth->call->engine, item));
    }
    return shows;
}

Views views_of_poses(const Booth *booth, Tableau best, size_t count) {
    const Call *call = booth->call;
    uint32_t *poses = KILN_NEW(call->arena, uint32_t, count);
    size_t found = 0;
    for (uint32_t pose = 0; pose < call->game->pose_count && found < count; pose++) {
        if (shows_in(booth, pose)) {
            poses[found++] = pose;
        }
    }
    Views views = {0};
    KilnTicks later = 0;
    for (size_t i = 0; i < count; i++) {
        Tableau tableau = best;
        KilnModelDesc *model = &tableau.model;
        model->pose = poses[i * found / count];
        model->player = (uint32_t)i % booth->players;
        later = i > 0 && poses[(i - 1) * found / count] == model->pose ? later + POSE_STEP : 0;
        model->time += later;
        const char *name = call->game->poses[model->pose].name;
        add(booth, &views, tableau,
            found < count ? kiln_arena_print(call->arena, "%s at %.2fs", name,
                                             (double)model->time / KILN_TICK_RATE)
                          : name);
    }
    return views;
}

static void add_skin(Booth *booth, const KilnCosmetic *skin, Views *views) {
    static const char *const flourishes[] = {"ammo", "impact", "hit sparks", "death burst",
                                             "feed icon"};
    const KilnEngine *engine = booth->call->engine;
    for (uint32_t i = 0; kiln_engine_weapon(engine, i); i++) {
        const KilnNode *weapon = kiln_engine_weapon(engine, i);
        if (kiln_cosmetic_skins(skin, weapon)) {
            KilnModelDesc held = {.time = BOOTH_IN_ACTION, .weapon = weapon->id, .bodiless = true};
            add(booth, views, (Tableau){held, skin}, weapon->id);
        }
    }
    for (KilnFlourishKind kind = KILN_FLOURISH_ROUND; kind <= KILN_FLOURISH_ICON; kind++) {
        if (booth_has_flourish(booth, skin, kind)) {
            add(booth, views, (Tableau){.cosmetic = skin, true, kind}, flourishes[kind]);
        }
    }
}

Views views_of_details(Booth *booth, Tableau best) {
    Views views = {0};
    for (uint32_t i = 0; attire_item(booth->outfit, i); i++) {
        const KilnCosmetic *item = attire_item(booth->outfit, i);
        if (item->slot == KILN_WEAR_WEAPON) {
            add_skin(booth, item, &views);
        } else if (item->slot == KILN_WEAR_PLATE && best.cosmetic->slot != KILN_WEAR_PLATE) {
            add(booth, &views, (Tableau){{.time = BOOTH_IN_ACTION}, item}, "plate");
        }
    }
    for (KilnDeed deed = KILN_DEED_FIRE; deed <= KILN_DEED_IDLE; deed++) {
        best.model.time = booth_reaction_time(booth, deed);
        best.model.deeds = deed == KILN_DEED_IDLE ? 0 : KILN_KIND(deed);
        best.model.pose = deed == KILN_DEED_IDLE ? fitting_pose(booth->call->game, best.cosmetic)
                                                 : best.model.pose;
        if (best.model.time > 0) {
            add(booth, &views, best,
                kiln_arena_print(booth->call->arena, "on %s", KilnDeed_choices[deed].name));
        }
    }
    return views;
}

static void add_new(const Booth *booth, Views *views, Views more) {
    for (const View *view = more.items; view < more.items + more.count; view++) {
        bool known = false;
        for (size_t i = 0; i < views->count; i++) {
            known |= strcmp(views->items[i].caption, view->caption) == 0;
        }
        if (!known) {
            add(booth, views, view->tableau, view->caption);
        }
    }
}

static bool is_like(const Tableau *view, const Tableau *best) {
    return !view->flourished && view->model.pose == best->model.pose &&
           view->model.weapon == best->model.weapon && view->model.deeds == best->model.deeds &&
           view->model.time == best->model.time;
}

Views views_of_changes(Booth *old, Booth *new, Tableau best, size_t count) {
    Views all = {0};
    add_new(new, &all, views_of_details(new, best));
    add_new(new, &all, views_of_details(old, best));
    if (best.cosmetic->slot != KILN_WEAR_PLATE) {
        add_new(new, &all, views_of_poses(new, best, new->call->game->pose_count));
    }
    uint32_t *changes = KILN_NEW(new->call->arena, uint32_t, all.count);
    for (size_t i = 0; i < all.count; i++) {
        const Tableau *tableau = &all.items[i].tableau;
        changes[i] = is_like(tableau, &best) ? 0 : booth_difference(old, new, tableau);
    }
    Views views = {0};
    add(new, &views, best, "close up");
    while (views.count < count && all.count > 0) {
        size_t most = 0;
        for (size_t i = 1; i < all.count; i++) {
            most = changes[i] > changes[most] ? i : most;
        }
        if (changes[most] == 0) {
            break;
        }
        add(new, &views, all.items[most].tableau, all.items[most].caption);
        changes[most] = 0;
    }
    return views;
}
