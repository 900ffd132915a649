// Day, night and weather over the course of a fight.
#include "kits/map/art/weather.h"
#include "kits/common/checks.h"
#include "kits/common/keys.h"
#include "kits/map/look.h"

enum {
    FLASH_TICKS = 18,
    SHORTEST_CALM = 45, // Between strikes, which keeps them well under three a second.
    LONGEST_CALM = 150, // At full strength.
    SHORTEST_LOOP = KILN_TICK_RATE,
    QUICKEST_TURN = 20, // Ticks from day to night and no fewer, however the keys jump.
    DRIFT_UNITS = 256,  // Of a full gust in one tick.
};

#define SPELL(F, R) \
    F(R, 1, KilnTicks, at, "Its time.", .def = "0s") \
    F(R, 2, KilnFix, night, "0% is day, 45% sunset and 100% deep night.", .def = "0%") \
    F(R, 3, KilnFix, rain, "How hard it rains.", .def = "0%") \
    F(R, 4, KilnFix, snow, "How hard it snows.", .def = "0%") \
    F(R, 5, KilnFix, fog, "How thick the fog is. It never hides a fighter.", .def = "0%") \
    F(R, 6, KilnFix, lightning, "How often it strikes: 100% is about every second and a half.", \
      .def = "0%") \
    F(R, 7, KilnFix, gust, "How hard the wind looks to blow; negative is to the left.", \
      .min = "-100%", KILN_HANDED, .def = "0%") \
    F(R, 8, Ease, ease, "How it is reached from the key before.", .def = "smooth")
KILN_RECORD(Spell, SPELL);
KILN_LIST(Spells, Spell);

#define WEATHER_PARAMS(F, R) \
    F(R, 1, Spells, keys, \
      "In order of time, each with all of the weather then. It holds before the first and after " \
      "the last.", \
      .fewest = 1, .most = 32) \
    F(R, 2, KilnBool, loop, "Starts again from 0s on reaching the last key.", .def = "false") \
    F(R, 3, KilnBool, paced, "Whether the room's pace stretches it, as it does the timeline.", \
      .def = "true") \
    F(R, 4, KilnWire, run, "Its time goes on while this is on.", .def = "auto")
KILN_RECORD(WeatherParams, WEATHER_PARAMS);

#define WEATHER_STATE(F, R) \
    F(R, 1, Playback, playback, "Its clock. First, for the verbs that it shares with a curve.") \
    F(R, 2, KilnEvent, strike, "Lightning has struck.", .signal = true, \
      .phrase = "lightning strikes") \
    F(R, 3, KilnInt, night, "From 0 to 100.", .signal = true) \
    F(R, 4, KilnInt, rain, "From 0 to 100.", .signal = true) \
    F(R, 5, KilnInt, snow, "From 0 to 100.", .signal = true) \
    F(R, 6, KilnInt, fog, "From 0 to 100.", .signal = true) \
    F(R, 7, KilnInt, gust, "From -100 to 100.", .signal = true) \
    F(R, 8, Spell, shown, "The weather as it is drawn.") \
    F(R, 9, KilnInt, drift, "The sum of the gusts so far.") \
    F(R, 10, KilnFix, charge, "Ticks of full lightning since the last strike.") \
    F(R, 11, KilnInt, strikes, "How many so far.") \
    F(R, 12, KilnTicks, flash, "The time until the last has faded.")
KILN_RECORD(WeatherState, WEATHER_STATE);

static KilnTicks length_of(const WeatherParams *weather) {
    return weather->keys.items[weather->keys.count - 1].at;
}

static void weather_check(KilnCheck *check, const void *params) {
    const WeatherParams *weather = params;
    bool locked = kiln_map_night_is_locked(check->node->document);
    for (uint32_t i = 0; i < weather->keys.count; i++) {
        const Spell *key = &weather->keys.items[i];
        if (i > 0 && key->at <= key[-1].at) {
            kiln_check_report(check, (KilnProblem){KILN_PLACE(key->at), "unsorted",
                                                   "this key is no later than the one before it",
                                                   "List keys in order."});
        }
        if (locked && key->night > 0) {
            kiln_check_report(check, (KilnProblem){KILN_PLACE(key->night), "no-effect",
                                                   "map.look has locked this map to night",
                                                   "Remove one of the two.", .warning = true});
        }
    }
    if (weather->keys.count == 1) {
        kiln_check_needs(check, KILN_PLACE(weather->loop), "a second key");
        kiln_check_needs(check, KILN_PLACE(weather->paced), "a second key");
        kiln_check_needs(check, KILN_PLACE(weather->run), "a second key");
    } else if (weather->loop && length_of(weather) < SHORTEST_LOOP) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(weather->loop), "out-of-range",
                                               "a loop of under a second would flicker",
                                               "Put the last key at 1s or later."});
    }
}

static Climate climate_of(const Spell *spell) {
    return (Climate){kiln_float(spell->night),     kiln_float(spell->rain),
                     kiln_float(spell->snow),      kiln_float(spell->fog),
                     kiln_float(spell->lightning), kiln_float(spell->gust)};
}

static KilnCost weather_cost(const void *params) {
    const WeatherParams *weather = params;
    Spell most = {0};
    for (uint32_t i = 0; i < weather->keys.count; i++) {
        const Spell *key = &weather->keys.items[i];
        most.night = kiln_max(most.night, key->night);
        most.rain = kiln_max(most.rain, key->rain);
        most.snow = kiln_max(most.snow, key->snow);
        most.fog = kiln_max(most.fog, key->fog);
        most.lightning = kiln_max(most.lightning, key->lightning);
        most.gust = kiln_max(most.gust, kiln_abs(key->gust));
    }
    Climate worst = climate_of(&most);
    return (KilnCost){.shapes = kiln_weather_shapes(&worst)};
}

// An ease that overshoots is held at its key, so that no amount leaves its range or its cost.
static Spell spell_at(const WeatherParams *weather, KilnTicks time) {
    time = weather->loop ? time % length_of(weather) : time;
    const Spell *to = weather->keys.items;
    while (to->at < time && to + 1 < weather->keys.items + weather->keys.count) {
        to++;
    }
    if (to == weather->keys.items || to->at <= time) {
        return *to;
    }
    const Spell *from = to - 1;
    KilnFix share =
        kiln_min(kiln_ease(to->ease, kiln_div(time - from->at, to->at - from->at)), KILN_ONE);
    return (Spell){.night = kiln_lerp(from->night, to->night, share),
                   .rain = kiln_lerp(from->rain, to->rain, share),
                   .snow = kiln_lerp(from->snow, to->snow, share),
                   .fog = kiln_lerp(from->fog, to->fog, share),
                   .lightning = kiln_lerp(from->lightning, to->lightning, share),
                   .gust = kiln_lerp(from->gust, to->gust, share)};
}

static int32_t percent(KilnFix share) {
    return (share * 100 + kiln_sign(share) * KILN_ONE / 2) / KILN_ONE;
}

// Moves what is shown toward the keys, by at most `most`.
static void follow_keys(const KilnStep *step, const WeatherParams *weather, WeatherState *now,
                        KilnFix most) {
    int32_t pace = weather->paced ? kiln_pace_percent(step->rules.pace) : 100;
    Spell wanted = spell_at(weather, kiln_scale(now->playback.time, 100, pace));
    bool locked = kiln_map_night_is_locked(step->scene->document);
    Spell *shown = &now->shown;
    shown->night = kiln_approach(shown->night, locked ? 0 : wanted.night, most);
    shown->rain = kiln_approach(shown->rain, wanted.rain, most);
    shown->snow = kiln_approach(shown->snow, wanted.snow, most);
    shown->fog = kiln_approach(shown->fog, wanted.fog, most);
    shown->lightning = kiln_approach(shown->lightning, wanted.lightning, most);
    shown->gust = kiln_approach(shown->gust, wanted.gust, most);

    now->night = locked ? 100 : percent(shown->night);
    now->rain = percent(shown->rain);
    now->snow = percent(shown->snow);
    now->fog = percent(shown->fog);
    now->gust = percent(shown->gust);
}

static KilnRandom strike_stream(const KilnWorld *world, const KilnNode *node, int32_t strikes) {
    return kiln_hash_number(kiln_world_seed(world, node), (uint64_t)strikes);
}

static void weather_start(KilnStep *step, const void *params, void *state) {
    follow_keys(step, params, state, KILN_ONE);
}

static void weather_step(KilnStep *step, const void *params, void *state) {
    const WeatherParams *weather = params;
    WeatherState *now = state;
    kiln_playback_step(step, &weather->run, &now->playback);
    follow_keys(step, weather, now, KILN_ONE / QUICKEST_TURN);
    now->drift = kiln_saturate((int64_t)now->drift + kiln_mul(now->shown.gust, DRIFT_UNITS));

    KilnRandom random = strike_stream(step->world, step->node, now->strikes);
    now->flash = kiln_max(now->flash - 1, 0);
    now->charge += now->shown.lightning;
    if (now->charge >= kiln_random_between(&random, SHORTEST_CALM, LONGEST_CALM) * KILN_ONE) {
        now->strike = true;
        now->strikes++;
        now->charge = 0;
        now->flash = FLASH_TICKS;
    }
}

static Climate climate_now(const KilnCanvas *canvas, const WeatherState *now) {
    Climate climate = climate_of(&now->shown);
    climate.drift = (float)now->drift / (DRIFT_UNITS * KILN_TICK_RATE);
    climate.flash = canvas->view && canvas->view->no_flashes ? 0 : (float)now->flash / FLASH_TICKS;
    climate.strike = strike_stream(canvas->world, canvas->node, now->strikes);
    return climate;
}

static void weather_draw(KilnCanvas *canvas, const void *params, const void *state) {
    (void)params;
    Climate climate = climate_now(canvas, state);
    kiln_weather_draw(canvas, &climate);
}

static KilnTone weather_tone(const KilnCanvas *canvas, const void *params, const void *state) {
    (void)params;
    Climate climate = climate_now(canvas, state);
    return kiln_weather_tone(&climate);
}

static bool weather_busy(const KilnCanvas *canvas, const void *params, const void *state) {
    (void)params;
    Climate climate = climate_now(canvas, state);
    return kiln_weather_shapes(&climate) > 0 || climate.flash > 0;
}

const KilnBlock kiln_map_weather = {
    .name = "map.weather",
    .id = 35,
    .summary = "Day and night, rain, snow, fog, lightning and gusts, over the course of a fight.",
    .known_as = "storm, blizzard, mist, sunset, time of day",
    .details =
        "It is only seen: a wind that pushes is a map.field. An amount that a key leaves out "
        "is 0% at that key, and none goes from nothing to full in under a third of a second. "
        "Strikes are at least 0.75s apart. When map.look locks the map to night, that holds "
        "whatever the keys say. Its signals can drive other look blocks, such as thunder on "
        "`strike`. Night dims your own art too, so paint that much brighter than it should look.",
    .determinism = KILN_LOOK,
    .params = &WeatherParams_type,
    .state = &WeatherState_type,
    KILN_VERBS(kiln_playback_verbs),
    .kinds = "map",
    .most = 1,
    .shedding = KILN_SHED_SECOND,
    .cost_rule = "By its heaviest keys, and under 400 shapes with everything at full. In a frame "
                 "that is over its budget only the light is kept.",
    .tier_rule = "Low draws 40% of the rain, snow and gusts, and medium 70%.",
    .sentence = "sets the light and the weather over time[, over and over{loop}][, while {run}]",
    .check = weather_check,
    .cost = weather_cost,
    .start = weather_start,
    .step = weather_step,
    .draw = weather_draw,
    .tone = weather_tone,
    .busy = weather_busy,
};
