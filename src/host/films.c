// Which films the window's match has, and which of them is on.
#include "host/state.h"

#include "studio/arenas.h"
#include "studio/recording.h"

#include <glib.h>

// The pool.

static const KilnDocument *find_film(const Bundle *bundle, const char *id) {
    for (uint32_t i = 0; id && i < bundle->film_count; i++) {
        if (strcmp(bundle->films[i]->header.id, id) == 0) {
            return bundle->films[i];
        }
    }
    return NULL;
}

// An edit may have renamed it, so this is asked anew each time.
static const KilnDocument *rehearsed_film(const Call *call, const Bundle *own) {
    const KilnDocument *film = find_film(own, call_text(call, "id"));
    film = film ? film : find_film(own, own->content.subject);
    return film || own->film_count == 0 ? film : own->films[0];
}

// A tape goes without the built-in films, as it does in the other commands that take one.
Programme host_programme_with(const Host *host, const Bundle *own, Slot slot) {
    Programme programme = {slot.bundle, slot.index};
    if (host->rehearsing && own->film_count > 0) {
        programme.reels[programme.reel_count++] = (Reel){own, rehearsed_film(host->call, own)};
        programme.rehearsed = true;
        return programme;
    }
    const KilnRoomView *room = host->online.room ? kiln_room_view(host->online.room) : NULL;
    size_t count = shelf_bundle_count(&host->shelf);
    count -= host->bout.tape.players > 0 ? host->shelf.builtin_count : 0;
    for (size_t i = 0; i < count; i++) {
        const Bundle *bundle = i == 0 ? own : shelf_bundle(&host->shelf, i);
        if (!bundle->pulled && (!room || kiln_room_set_has(&room->shared, bundle->hash.hex))) {
            programme_add(&programme, bundle);
        }
    }
    return programme;
}

Programme host_chosen_programme(const Host *host) {
    return host_programme_with(host, &host->shelf.own, host->shelf.slots[host->face.map]);
}

Programme host_programme(const Host *host) {
    const KilnRoomView *room = host->online.room ? kiln_room_view(host->online.room) : NULL;
    Programme planned;
    bool shared = room && room->confirmed &&
                  online_read_plan(&host->shelf, &room->plan, &planned, NULL) == KILN_OK;
    return shared ? planned : host_chosen_programme(host);
}

// Their assets.

// The user's own sounds stay loaded whatever is played, so that a missing one is warned of once.
void host_load_clips(Host *host, Call *call) {
    Programme programme = host_programme(host);
    const Bundle *own = &host->shelf.own;
    KilnArena scratch = tool_arena();
    Content all = programme_content(&programme, own->job ? own : programme.bundle, &scratch);
    wardrobe_add_content(host, &all, &scratch);
    speaker_load_clips(&host->speaker, call, &all);
    kiln_arena_release(&scratch);
}

bool host_save_recording(Host *host, Call *call, const char *file) {
    Programme programme = host_programme(host);
    const Bundle *own = &host->shelf.own;
    const Bundle *base = programme_uses(&programme, own) ? own : programme.bundle;
    Content all = programme_content(&programme, base, call->arena);
    wardrobe_add_content(host, &all, call->arena);
    return recording_save(call, &all, host->bout.recorder, file);
}

// Rehearsing.

bool host_wants_rehearsal(const Host *host) {
    const Call *call = host->call;
    const Bundle *own = &host->shelf.own;
    if (call_given(call, "id")) {
        return find_film(own, call_text(call, "id")) != NULL;
    }
    // A film that comes with a cosmetic is played in a fight, unless it was given first.
    bool film_first = own->cosmetic_count == 0 || find_film(own, own->content.subject);
    return own->map_count == 0 && own->film_count > 0 && film_first && !call_given(call, "tape") &&
           !call_given(call, "host") && !call_given(call, "join");
}

static bool choose_arena(Host *host, Arena *arena) {
    Call *call = host->call;
    Content film = host->shelf.own.content;
    film.variant.mirror = false;
    bool chosen = content_open_scene(call, &film, rehearsed_film(call, &host->shelf.own)) &&
                  arena_choose(call, &film, arena);
    kiln_scene_destroy(film.scene);
    return chosen;
}

bool host_plan_rehearsal(Host *host) {
    static const char *const others[] = {"bots", "mirror", "tape", "host", "join"};
    Call *call = host->call;
    for (size_t i = 0; i < KILN_COUNT(others); i++) {
        if (call_given(call, others[i])) {
            return call_fail(call, "usage", "Leave it out, or name a map to play the film in.",
                             "--%s does not go with a film that is rehearsed", others[i]);
        }
    }
    const char *lacking = rehearsal_lacks(call->game);
    Arena arena;
    if (!content_needs(call, !lacking, lacking) || !choose_arena(host, &arena) ||
        !shelf_find_arena(&host->shelf, call, &arena, &host->face.map)) {
        return false;
    }
    call_set(call, "arena", json_text(call->arena, arena.name));
    host->rehearsing = host->request.quick = true;
    host->face.plan.players = KILN_ROLE_COUNT;
    return true;
}

void host_check_films(Host *host) {
    Programme programme = host_programme(host);
    json_t *ids = json_array();
    for (uint32_t i = 0; i < programme.reel_count; i++) {
        json_array_append_new(ids, json_string(programme.reels[i].film->header.id));
    }
    call_set(host->call, "films", ids);

    KilnRefusal refusal =
        programme.rehearsed ? host->call->game->report(host->face.match).film.refusal : KILN_FITS;
    if (refusal != KILN_FITS) {
        host_warn(host, "no-fit", KilnRefusal_choices[refusal].doc, "%s fits nowhere in %s",
                  programme.reels[0].film->header.id, programme.bundle->ids[programme.map]);
    }
}

// Following the match.

// A room's shown match may have guessed wrong, so its confirmed one is asked.
const Bundle *host_follow_film(Host *host) {
    const KilnGame *game = host->call->game;
    const KilnMatch *match =
        host->online.room ? kiln_room_view(host->online.room)->confirmed : host->face.match;
    KilnRoundReport report = match && game->report ? game->report(match) : (KilnRoundReport){0};
    if (!game->shows_films || !report.over || report.film.refusal != KILN_FITS) {
        return NULL;
    }
    const Playback *playback = &host->bout.playback;
    if (playback->replay) {
        const KilnItemName *films = playback->replay->legs[playback->leg].stage.films;
        g_strlcpy(host->last_film, films[report.film.film].id, sizeof host->last_film);
        return NULL;
    }
    Reel reel = host_programme(host).reels[report.film.film];
    if (reel.film) { // A match that is about to be stopped may have more than its programme.
        g_strlcpy(host->last_film, reel.film->header.id, sizeof host->last_film);
    }
    return reel.bundle;
}

bool host_recast(Host *host) {
    Programme programme = host_chosen_programme(host);
    KilnStageDesc stage = programme_stage(&programme, host->variant);
    KilnMatchDesc before = host->bout.desc;
    wardrobe_fill_finishers(host, &programme, &host->bout.desc);
    host_forget(host);
    if (bout_swap(&host->bout, &stage, &(KilnError){0}) != KILN_OK) {
        host->bout.desc = before;
        return false;
    }
    host_show_state(host);
    host_check_films(host);
    return true;
}
