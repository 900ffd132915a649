// Plans the match in which a film is previewed.
#include "studio/arenas.h"
#include "studio/preview/preview.h"

#include <string.h>

enum { AFTERMATH = KILN_TICK_RATE, STORY_STILLS = 9 };

static bool refuse_options(Call *call) {
    static const char *const of_maps[] = {"bots", "idle", "tape", "overlay", "cam", "mode"};
    for (size_t i = 0; i < KILN_COUNT(of_maps); i++) {
        if (call_given(call, of_maps[i])) {
            return call_fail(call, "usage", "A film has two players and its own camera.",
                             "--%s does nothing for a film", of_maps[i]);
        }
    }
    return !call_given(call, "round") ||
           !(call_given(call, "weapon") || call_given(call, "mirror")) ||
           call_fail(call, "usage", "A film's round stands for its weapon and its side.",
                     "--round does not go with --weapon or --mirror");
}

// Unless it is told otherwise, the killer holds a weapon that has a skin.
static bool choose_round(Call *call, const Content *content, uint32_t *round) {
    const KilnFilm *film = content_film(content);
    uint32_t count = kiln_film_weapon_count(film, call->engine);
    const char **names = KILN_NEW(call->arena, const char *, count);
    uint32_t turn = 0;
    for (uint32_t i = count; i-- > 0;) {
        const KilnNode *weapon = kiln_film_weapon(film, call->engine, i);
        names[i] = weapon ? weapon->id : KILN_UNARMED;
        turn = weapon && content->skinned >> kiln_weapon_index(weapon) & 1 ? i : turn;
    }
    if (call_given(call, "weapon") && !call_choice(call, "weapon", names, count, &turn)) {
        return false;
    }
    *round = call_given(call, "round") ? *round : rehearsal_round(turn, call_given(call, "mirror"));
    const KilnNode *held = kiln_film_weapon(film, call->engine, *round / 2);
    call_set(call, "weapon", json_string(held ? held->id : KILN_UNARMED));
    return true;
}

// The first and the last tick, each cue, and then the middle of each longest wait between those.
void preview_film_story(const KilnFilm *film, Times *times) {
    KilnTicks *ticks = times->items;
    size_t count = 0;
    ticks[count++] = kiln_min(film->fitting.melt, film->length / 8);
    uint32_t every = film->cue_count / (STORY_STILLS - 3) + 1;
    for (uint32_t i = 0; i < film->cue_count; i += every) {
        KilnTicks tick = film->cues[i].moment.screen + 3;
        if (tick > ticks[count - 1] && tick < film->length - 1) {
            ticks[count++] = tick;
        }
    }
    ticks[count++] = film->length - 1;
    while (count < STORY_STILLS) {
        size_t widest = 1;
        for (size_t i = 2; i < count; i++) {
            widest = ticks[i] - ticks[i - 1] > ticks[widest] - ticks[widest - 1] ? i : widest;
        }
        if (ticks[widest] - ticks[widest - 1] < 2) {
            break;
        }
        memmove(&ticks[widest + 1], &ticks[widest], (count++ - widest) * sizeof *ticks);
        ticks[widest] = (ticks[widest - 1] + ticks[widest + 1]) / 2;
    }
    times->count = count;
}

// Unless it is told where to stop, it stops just after the hand-back.
static void fit_times(Call *call, const KilnFilm *film, Times *times) {
    if (call_given(call, "until") || call_given(call, "at")) {
        return;
    }
    times->until = film->length + AFTERMATH;
    if (!call_given(call, "every")) {
        preview_film_story(film, times);
        return;
    }
    KilnTicks step = times->count > 1 ? times->items[1] : times->until + 1;
    for (times->count = 0;
         (KilnTicks)times->count * step <= film->length && times->count < PREVIEW_MOST_STILLS;
         times->count++) {
        times->items[times->count] = (KilnTicks)times->count * step;
    }
}

bool preview_plan_film(Preview *preview, Times *times) {
    Call *call = preview->call;
    const KilnFilm *film = content_film(&preview->content);
    preview->desc.players = KILN_ROLE_COUNT;
    preview->tape.players = KILN_ROLE_COUNT;
    preview->desc.humans = KILN_KIND(KILN_ROLE_COUNT) - 1;
    fit_times(call, film, times);
    call_set(call, "length", json_integer(film->length));
    json_t *cues = json_object();
    for (uint32_t i = 0; i < film->cue_count; i++) {
        json_object_set_new(cues, film->cues[i].name, json_integer(film->cues[i].moment.screen));
    }
    call_set(call, "cues", cues);
    return refuse_options(call) &&
           choose_round(call, &preview->content, &preview->desc.first_round) &&
           content_plan_rules(call, &preview->content, &preview->desc);
}

bool preview_check_fit(Preview *preview) {
    Call *call = preview->call;
    call_set(call, "arena", json_text(call->arena, preview->content.arena.name));
    KilnRefusal refusal = call->game->report(preview->match).film.refusal;
    const char *message =
        kiln_arena_print(call->arena, "the film fits nowhere in %s", preview->content.arena.name);
    const char *hint = kiln_arena_print(
        call->arena, "%s Try another --arena, or keep its bodies lower and closer together.",
        KilnRefusal_choices[refusal].doc);
    return refusal == KILN_FITS ||
           diagnostics_add(call->diagnostics, (Diagnostic){.code = "no-fit",
                                                           .file = preview->content.file,
                                                           .message = message,
                                                           .hint = hint});
}

const char *preview_film_caption(const Preview *preview) {
    const KilnFilm *film = content_film(&preview->content);
    const char *cue = NULL;
    for (uint32_t i = 0; i < film->cue_count; i++) {
        KilnTicks since = preview->tick - film->cues[i].moment.screen;
        cue = since >= 0 && since <= KILN_TICK_RATE / 10 ? film->cues[i].name : cue;
    }
    return preview->tick >= film->length ? "handed back" : cue;
}
